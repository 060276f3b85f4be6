"""Saves runs in the warehouse and finds them again. dbt creates the tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import duckdb
import pyarrow as pa

from agent_warehouse.errors import UserError
from agent_warehouse.formats import utc
from agent_warehouse.runs.outcome import Outcome, has_passed
from agent_warehouse.runs.parameters import Parameters
from agent_warehouse.runs.reference import EXPECTED_CALLS, References
from agent_warehouse.runs.shares import Band
from agent_warehouse.warehouse.connection import connect, expecting_a_whole_build, is_published_copy
from agent_warehouse.warehouse.location import require_duckdb

Connection = duckdb.DuckDBPyConnection


@dataclass(frozen=True)
class Run:
    parameters: Parameters
    run_id: int
    name: str
    created_at: datetime
    record_count: int
    has_passed: bool | None
    copied_from_run_id: int | None
    archived_at: datetime | None
    notes: str | None


@contextmanager
def opened(warehouse: Path, *, write: bool = False) -> Iterator[Connection]:
    require_duckdb(warehouse, "a run")
    with connect(warehouse, write=write) as connection, expecting_a_whole_build():
        if is_published_copy(connection):
            raise UserError(f"{warehouse} is a published copy. Runs need the warehouse itself.")
        yield connection


def default_bands(connection: Connection) -> list[Band]:
    rows = connection.sql("""
        select label, minimum_percent, action
        from main_reference.verdict_bands
        order by minimum_percent desc
    """)
    return [Band(*row) for row in rows.fetchall()]


def all_runs(connection: Connection) -> list[Run]:
    """The newest first."""
    rows = connection.sql("""
        select
            parameters, run_id, run_name, created_at, record_count, has_passed,
            copied_from_run_id, archived_at, notes
        from main.evaluation_runs
        order by run_id desc
    """).fetchall()
    return [Run(Parameters.model_validate_json(parameters), *rest) for parameters, *rest in rows]


def find(connection: Connection, wanted: str, prefer_archived: bool = False) -> Run:
    """The newest run of that name (an archived one only if there is no other), or of that id."""
    runs = sorted(all_runs(connection), key=lambda run: bool(run.archived_at) != prefer_archived)
    found = [run for run in runs if run.name == wanted]
    found += [run for run in runs if str(run.run_id) == wanted]
    if not found:
        raise UserError(f"There is no run {wanted!r}. `agent-warehouse runs` lists them.")
    return found[0]


def by_id(connection: Connection, run_id: int) -> Run:
    return next(run for run in all_runs(connection) if run.run_id == run_id)


def records(connection: Connection, run: Run) -> tuple[list[str], References]:
    rows = connection.execute(
        "select session_id, expected_calls from main.evaluation_run_records where run_id = ?",
        [run.run_id],
    ).fetchall()
    references = {id_: EXPECTED_CALLS.validate_json(calls) for id_, calls in rows if calls}
    return sorted(id_ for id_, _ in rows), references


def outcomes(connection: Connection, run: Run) -> list[Outcome]:
    rows = connection.execute(
        """
        select
            metric_name, evaluator_name, evaluator_version, successful_count, judged_count,
            unjudged_count
        from main.evaluation_run_metrics
        where run_id = ?
        """,
        [run.run_id],
    ).fetchall()
    by_name = {row[0]: row for row in rows}
    return [
        Outcome(run.parameters.bands_of(metric.name), *by_name[metric.name])
        for metric in run.parameters.metrics
    ]


def save(
    connection: Connection,
    name: str,
    parameters: Parameters,
    notes: list[str],
    session_ids: list[str],
    references: References,
    scores: pa.Table,
    results: list[Outcome],
    copied_from: Run | None,
) -> Run:
    """All of a run or none of it."""
    expected = {id_: EXPECTED_CALLS.dump_json(calls).decode() for id_, calls in references.items()}
    run = {
        "run_name": name,
        "created_at": _now(),
        "parameters": parameters.model_dump_json(),
        "notes": "\n".join(notes) or None,
        "record_count": len(session_ids),
        "required_label": parameters.required_label,
        "has_passed": has_passed(parameters, results),
        "copied_from_run_id": copied_from and copied_from.run_id,
    }
    tables = {
        "evaluation_runs": pa.Table.from_pylist([run]),
        "evaluation_run_metrics": pa.Table.from_pylist([each.as_row() for each in results]),
        "evaluation_run_records": pa.table(
            {"session_id": session_ids, "expected_calls": list(map(expected.get, session_ids))}
        ),
        "evaluation_run_scores": scores,
    }
    connection.begin()
    run_id = 1 + max((run.run_id for run in all_runs(connection)), default=0)
    for table, rows in tables.items():
        connection.register("new_rows", rows)
        connection.execute(
            f"insert into main.{table} by name select ? as run_id, * from new_rows", [run_id]
        )
    connection.commit()
    return by_id(connection, run_id)


def set_archived(connection: Connection, run: Run, is_archived: bool) -> None:
    connection.execute(
        "update main.evaluation_runs set archived_at = ? where run_id = ?",
        [(run.archived_at or _now()) if is_archived else None, run.run_id],
    )


def _now() -> datetime:
    return utc.now().replace(microsecond=0)
