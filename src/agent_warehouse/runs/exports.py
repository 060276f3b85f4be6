"""Writes a run out: a summary for people, JSON for programs, CSV for spreadsheets."""

import csv
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any, TextIO

import duckdb
import orjson

from agent_warehouse.errors import UserError
from agent_warehouse.runs.blocks import markdown, show
from agent_warehouse.runs.report import Report
from agent_warehouse.runs.store import Run
from agent_warehouse.runs.summary import summary
from agent_warehouse.warehouse.connection import each_row

_FORMULA_STARTS = ("=", "+", "-", "@")


def write_files(
    connection: duckdb.DuckDBPyConnection,
    report: Report,
    csv_file: Path | None,
    markdown_file: Path | None,
) -> None:
    for path in filter(None, (csv_file, markdown_file)):
        _refuse_to_replace_an_input(connection, report.run, path.expanduser())
    if csv_file:
        with _opened(csv_file) as file:
            write_csv(connection, report.run, file)
    if markdown_file:
        with _opened(markdown_file) as file:
            file.write(markdown(summary(report)))


def _refuse_to_replace_an_input(
    connection: duckdb.DuckDBPyConnection, run: Run, path: Path
) -> None:
    databases = connection.sql("select path from duckdb_databases()").fetchall()
    inputs = [run.parameters.reference_file, *(name for (name,) in databases)]
    if path.resolve() in {Path(name).expanduser().resolve() for name in inputs if name}:
        raise UserError(f"{path} is what this run reads. Name another file to write.")


def _opened(path: Path) -> TextIO:
    """In place, not by a rename: it may be /dev/stdout, or a file that a CI runner holds open."""
    path = path.expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.open("w", encoding="utf-8", newline="")


def print_report(report: Report, as_json: bool) -> None:
    if as_json:
        print_json(_as_dict(report))
    else:
        show(summary(report))


def print_json(content: Any) -> None:
    options = orjson.OPT_INDENT_2 | orjson.OPT_NAIVE_UTC | orjson.OPT_APPEND_NEWLINE
    sys.stdout.buffer.write(orjson.dumps(content, option=options))


def run_as_dict(run: Run) -> dict[str, Any]:
    fields = {name: value for name, value in vars(run).items() if name != "notes"}
    return fields | {"parameters": run.parameters.model_dump(mode="json")}


def _as_dict(report: Report) -> dict[str, Any]:
    changes = {change.metric_name: asdict(change) for change in report.changes}
    metrics = {
        outcome.metric_name: outcome.as_row()
        | {
            "spanned_thresholds": {b.label: b.minimum_percent for b in outcome.spanned_bands},
            "reasons": [r for r in report.reasons if r.metric_name == outcome.metric_name],
            "against_baseline": changes.get(outcome.metric_name),
        }
        for outcome in report.outcomes
    }
    return run_as_dict(report.run) | {
        "baseline_run_id": report.baseline and report.baseline.run_id,
        "shortfalls": report.shortfalls,
        "notes": report.notes,
        "metrics": metrics,
    }


def write_csv(connection: duckdb.DuckDBPyConnection, run: Run, file: TextIO) -> None:
    """A row for each record: its scores, then their reasons. An empty score was not judged."""
    names = [metric.name for metric in run.parameters.metrics]
    writer = csv.writer(file)
    writer.writerow(map(spreadsheet_safe, ["session_id", *names, *(f"{n}_reason" for n in names)]))
    records = connection.execute(
        """
        select
            session_id,
            list(score order by list_position($names, metric_name)),
            list(reason order by list_position($names, metric_name))
        from main.evaluation_run_scores
        where run_id = $run_id
        group by session_id
        order by session_id
        """,
        {"run_id": run.run_id, "names": names},
    )
    writer.writerows(
        [spreadsheet_safe(session_id), *scores, *map(spreadsheet_safe, reasons)]
        for session_id, scores, reasons in each_row(records)
    )


def spreadsheet_safe(text: str | None) -> str | None:
    """A spreadsheet would run a cell that starts like a formula. An apostrophe keeps it text."""
    is_risky = text and (text.lstrip().startswith(_FORMULA_STARTS) or text[0] in "\t\r\n")
    return f"'{text}" if is_risky else text
