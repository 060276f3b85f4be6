"""`agent-warehouse evaluate`"""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from agent_warehouse.cli.options import (
    BaselineOption,
    ConfigOption,
    CsvOption,
    JsonOption,
    MarkdownOption,
    WarehouseOption,
)
from agent_warehouse.cli.runs import finish
from agent_warehouse.errors import UserError

Texts = list[str] | None


def _option(metavar: str, help_text: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, metavar=metavar, help=help_text, **more)


def _day(help_text: str, *names: str) -> Any:
    return _option("YYYY-MM-DD", help_text, *names, formats=["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d"])


def evaluate(
    name: Annotated[str, typer.Argument(help="What to save the run as. A name can be reused.")],
    agent: Annotated[Texts, _option("ID", "Only sessions with this root agent.")] = None,
    version: Annotated[
        Texts, _option("TEXT", "Only this agent version.", "--version", "--agent-version")
    ] = None,
    since: Annotated[datetime | None, _day("The first session date.", "--since", "--from")] = None,
    until: Annotated[datetime | None, _day("The last session date.", "--until", "--to")] = None,
    where: Annotated[str | None, _option("SQL", "A condition on session_records.")] = None,
    sessions: Annotated[
        Path | None,
        _option(
            "FILE", "Only these ids: one a line, or a session_id column.", "--sessions", "--ids"
        ),
    ] = None,
    sample: Annotated[int | None, _option("N", "A random N of those that match.", min=1)] = None,
    seed: Annotated[int, _option("N", "Decides the sample.")] = 0,
    include_open: Annotated[
        bool, typer.Option("--include-open", help="Score open sessions too, as of test traffic.")
    ] = False,
    reference: Annotated[
        Path | None, _option("FILE", "Score the sessions in this file against its expected calls.")
    ] = None,
    read_only: Annotated[Texts, _option("TOOL", "This tool only reads. * is a wildcard.")] = None,
    changes: Annotated[Texts, _option("TOOL", "This tool changes something.")] = None,
    metric: Annotated[
        Texts,
        _option(
            "METRIC",
            "What --require looks at: a built-in metric, any EVALUATOR[:PASSING], "
            "or METRIC=EVALUATOR[:PASSING] to replace a built-in one.",
            show_default="task_completeness",
        ),
    ] = None,
    threshold: Annotated[
        Texts,
        _option("[METRIC=]90,70,50", "The least percentages for Excellent, Good and Moderate."),
    ] = None,
    baseline: BaselineOption = None,
    require: Annotated[
        str | None, _option("LABEL", "Exit with 1 below Excellent, Good, Moderate or Poor.")
    ] = None,
    min_records: Annotated[int, _option("N", "Fewer judged records never pass.", min=1)] = 30,
    csv: CsvOption = None,
    markdown: MarkdownOption = None,
    as_json: JsonOption = False,
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
) -> None:
    """Score sessions and say whether the agent may ship.

    Options that take a name can be given more than once. The exit code is 0, or 1 if --require is
    not met, or 2 on an error.
    """
    from agent_warehouse.runs import running, store
    from agent_warehouse.runs.parameters import (
        Parameters,
        parse_label,
        parse_metrics,
        parse_thresholds,
    )
    from agent_warehouse.warehouse import locate

    if (read_only or changes) and not reference:
        raise UserError("--read-only and --changes apply only with --reference.")
    with store.opened(locate(warehouse, allow_demo=require is None), write=True) as connection:
        bands = store.default_bands(connection)
        parameters = Parameters(
            agents=agent or [],
            versions=version or [],
            since=since.date() if since else None,
            until=until.date() if until else None,
            where=where,
            sessions_file=str(sessions) if sessions else None,
            sample=sample,
            seed=seed,
            include_open=include_open,
            reference_file=str(reference) if reference else None,
            read_only_tools=read_only or [],
            changing_tools=changes or [],
            config_file=str(config.absolute()) if config else None,
            chosen_metrics=parse_metrics(metric or []),
            bands=bands,
            baseline_run_id=None if baseline is None else store.find(connection, baseline).run_id,
            required_label=None if require is None else parse_label(require, bands),
            min_records=min_records,
        )
        parameters.thresholds = parse_thresholds(threshold or [], parameters.metrics, bands)
        finish(connection, running.start(connection, name, parameters), csv, markdown, as_json)
