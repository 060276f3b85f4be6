"""`agent-warehouse runs`"""

import os
import sys
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agent_warehouse.cli.options import (
    BaselineOption,
    CsvOption,
    JsonOption,
    MarkdownOption,
    WarehouseOption,
)

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from agent_warehouse.runs.store import Run

RunArgument = Annotated[
    str, typer.Argument(metavar="RUN", help="A run's id, or a name for the newest run that has it.")
]

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def _runs(context: typer.Context, warehouse: WarehouseOption = None) -> None:
    """List, show, export, copy and archive saved evaluation runs."""
    if context.invoked_subcommand is None:
        list_runs(warehouse=warehouse)
    elif warehouse:
        # --warehouse may stand on either side of the verb.
        os.environ["AGENT_WAREHOUSE"] = str(warehouse)


@app.command("list")
def list_runs(
    include_archived: Annotated[bool, typer.Option("--all", help="Archived runs too.")] = False,
    as_json: JsonOption = False,
    warehouse: WarehouseOption = None,
) -> None:
    """List the runs, the newest first."""
    from agent_warehouse.runs import blocks, exports, store, summary

    with _opened(warehouse) as connection:
        runs = [r for r in store.all_runs(connection) if include_archived or not r.archived_at]
        if as_json:
            exports.print_json([exports.run_as_dict(run) for run in runs])
        elif runs:
            blocks.show([summary.listing([(r, store.outcomes(connection, r)[0]) for r in runs])])
        else:
            print("There are no runs to list. `agent-warehouse evaluate NAME` makes one.")


@app.command()
def show(
    run: RunArgument,
    baseline: BaselineOption = None,
    as_json: JsonOption = False,
    warehouse: WarehouseOption = None,
) -> None:
    """Show a run's parameters and results."""
    from agent_warehouse.runs import blocks, exports, store, summary
    from agent_warehouse.runs.report import report_on

    with _opened(warehouse) as connection:
        earlier = None if baseline is None else store.find(connection, baseline)
        report = report_on(connection, store.find(connection, run), earlier)
    exports.print_report(report, as_json)
    if not as_json:
        blocks.show(summary.provenance(report))


@app.command()
def export(
    run: RunArgument,
    csv: CsvOption = None,
    markdown: MarkdownOption = None,
    as_json: JsonOption = False,
    warehouse: WarehouseOption = None,
) -> None:
    """Write a run out. With no option, its CSV is printed."""
    from agent_warehouse.runs import exports, store
    from agent_warehouse.runs.report import report_on

    with _opened(warehouse) as connection:
        report = report_on(connection, store.find(connection, run))
        exports.write_files(connection, report, csv, markdown)
        if as_json:
            exports.print_report(report, as_json)
        elif not (csv or markdown):
            exports.write_csv(connection, report.run, sys.stdout)


@app.command()
def copy(
    run: RunArgument,
    name: Annotated[str | None, typer.Argument(help="The copy's name, if not the same.")] = None,
    csv: CsvOption = None,
    markdown: MarkdownOption = None,
    as_json: JsonOption = False,
    warehouse: WarehouseOption = None,
) -> None:
    """Score a run's records again, with its parameters, as a new run."""
    from agent_warehouse.runs import running, store

    with _opened(warehouse, write=True) as connection:
        copied = running.copy(connection, store.find(connection, run), name)
        finish(connection, copied, csv, markdown, as_json)


@app.command()
def archive(
    run: RunArgument,
    undo: Annotated[bool, typer.Option("--undo", help="List the run again.")] = False,
    warehouse: WarehouseOption = None,
) -> None:
    """Take a run off the list. It stays in the tables."""
    from agent_warehouse.runs import store

    with _opened(warehouse, write=True) as connection:
        found = store.find(connection, run, prefer_archived=undo)
        store.set_archived(connection, found, not undo)
    print(f"Run {found.run_id} is {'listed again' if undo else 'archived'}.")


def finish(
    connection: "DuckDBPyConnection",
    run: "Run",
    csv: Path | None,
    markdown: Path | None,
    as_json: bool,
) -> None:
    """Report a new run, write its files, and only then fail if it is a gate that was not passed."""
    from agent_warehouse.runs import exports
    from agent_warehouse.runs.report import report_on

    report = report_on(connection, run)
    exports.write_files(connection, report, csv, markdown)
    exports.print_report(report, as_json)
    if run.has_passed is False:
        raise typer.Exit(1)


def _opened(
    warehouse: Path | None, write: bool = False
) -> AbstractContextManager["DuckDBPyConnection"]:
    from agent_warehouse.runs import store
    from agent_warehouse.warehouse import locate

    return store.opened(locate(warehouse), write=write)
