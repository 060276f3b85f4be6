"""Options that several verbs share."""

from pathlib import Path
from typing import Annotated

import typer

WarehouseOption = Annotated[
    Path | None,
    typer.Option(
        "--warehouse",
        envvar="AGENT_WAREHOUSE",
        metavar="FILE",
        help="The warehouse's DuckDB file.",
        show_default="warehouse.duckdb",
    ),
]

ConfigOption = Annotated[
    Path | None,
    typer.Option(
        "--config",
        metavar="FILE",
        help="A YAML file of settings (dbt vars), such as funnels and custom evaluators.",
    ),
]

BaselineOption = Annotated[
    str | None, typer.Option(metavar="RUN", help="Show what got better or worse since this run.")
]
CsvOption = Annotated[
    Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Write a row for each record.")
]
MarkdownOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", dir_okay=False, help="Write a summary for a pull request."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")]
