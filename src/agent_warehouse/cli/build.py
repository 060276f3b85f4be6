"""`agent-warehouse build`"""

from typing import Annotated

import typer

from agent_warehouse.cli.options import ConfigOption, WarehouseOption


def build(
    events: Annotated[
        str | None,
        typer.Option(
            envvar="AGENT_EVENTS",
            metavar="PATH",
            help="A file, a folder (read recursively) or a quoted glob.",
        ),
    ] = None,
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
) -> None:
    """Load new events and bring every table up to date.

    With neither --events nor --warehouse, it builds the bundled sample into demo.duckdb.
    """
    from agent_warehouse.building.config import read_config

    # A mistake in the settings is reported before dbt's slow import.
    variables = read_config(config)

    from agent_warehouse.building.runner import run_dbt
    from agent_warehouse.building.summary import summarize
    from agent_warehouse.warehouse.location import built_path

    warehouse = warehouse and warehouse.expanduser()
    run_dbt(["build"], warehouse=warehouse, events=events, variables=variables)
    print(summarize(built_path(warehouse, events)))
