"""Finds every raw line that belongs to some people."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from itertools import groupby
from operator import itemgetter

import orjson
import pyarrow as pa
from duckdb import DuckDBPyConnection

from agent_warehouse.otel.otlp import span_key
from agent_warehouse.otel.tree import resolve
from agent_warehouse.privacy.erased import KINDS, Erased, Kind, ids_of, record
from agent_warehouse.warehouse.connection import each_row

RAW_LINES = "main_raw.raw_lines"


@dataclass
class Footprint:
    # What is theirs alone, and so can be refused whenever it is loaded again.
    ids: dict[Kind, set[str]] = field(default_factory=lambda: {kind: set() for kind in KINDS})
    # Their own sessions, and other people's that lose a line.
    sessions: set[str] = field(default_factory=set)
    event_lines: set[int] = field(default_factory=set)
    span_lines: set[int] = field(default_factory=set)
    rejected_lines: set[int] = field(default_factory=set)
    file_names: set[str] = field(default_factory=set)

    @property
    def lines(self) -> set[int]:
        return self.event_lines | self.span_lines | self.rejected_lines

    @property
    def erased(self) -> Erased:
        return Erased([record(self.ids)])


def find_footprint(connection: DuckDBPyConnection, users: Sequence[str]) -> Footprint:
    """It also gives the connection the views their_lines, _users, _devices and _sessions."""
    footprint = Footprint()
    footprint.ids["user"].update(users)
    _add_events(connection, footprint)
    _add_spans(connection, footprint)
    _add_rejected_lines(connection, footprint)
    for name, values, kind in (
        ("lines", footprint.lines, pa.int64()),
        ("users", footprint.ids["user"], pa.string()),
        ("devices", footprint.ids["device"], pa.string()),
        ("sessions", footprint.sessions, pa.string()),
    ):
        connection.register(f"their_{name}", pa.table({"id": pa.array(values, kind)}))
    _add_stray_keys(connection, footprint)
    return footprint


def _add_events(connection: DuckDBPyConnection, footprint: Footprint) -> None:
    sql = files(__package__).joinpath("footprint.sql").read_text(encoding="utf-8")
    found = connection.sql(sql, params={"users": list(footprint.ids["user"])}).to_arrow_table()
    line_ids, sessions, own_sessions, own_devices = (
        set(column.drop_null().to_pylist()) for column in found.columns
    )
    # Negative ids are events made from spans. It is the spans that must go.
    footprint.event_lines = {line_id for line_id in line_ids if line_id > 0}
    footprint.sessions = sessions
    footprint.ids["session"], footprint.ids["device"] = own_sessions, own_devices


def _add_spans(connection: DuckDBPyConnection, footprint: Footprint) -> None:
    users, sessions = footprint.ids["user"], footprint.ids["session"]
    rows = connection.execute(
        f"select trace_id, _line_id, payload from {RAW_LINES} where kind = 'span' "
        "order by trace_id, _line_id"
    )
    for trace_id, trace in groupby(each_row(rows), key=itemgetter(0)):
        spans = {line_id: orjson.loads(payload) for _, line_id, payload in trace}
        steps = resolve(spans.values())
        theirs = {
            span_key(step.span)
            for step in steps
            if step.user_id in users or (step.user_id is None and step.session_id in sessions)
        }
        footprint.span_lines |= {line for line, span in spans.items() if span_key(span) in theirs}
        if len(theirs) == len(steps):
            footprint.ids["trace"].add(trace_id)


def _add_rejected_lines(connection: DuckDBPyConnection, footprint: Footprint) -> None:
    erased = footprint.erased
    sql = f"""
        select _line_id, payload from {RAW_LINES}
        where payload is not null and (kind = 'rejected' or _line_id in (
            select _line_id from main_staging.base_events where reject_reason is not null
        ))
    """
    footprint.rejected_lines = {
        line_id
        for line_id, payload in each_row(connection.execute(sql))
        if erased.is_named_in(payload)
    }


def _add_stray_keys(connection: DuckDBPyConnection, footprint: Footprint) -> None:
    """Some lines bear none of their ids, such as a reviewer's score of one of their messages."""
    erased = footprint.erased
    sql = f"select kind, payload, file_name from {RAW_LINES} where _line_id in (from their_lines)"
    for kind, payload, file_name in each_row(connection.execute(sql)):
        footprint.file_names.add(file_name)
        if (ids := ids_of(kind, payload)) and not erased.owns(ids):
            footprint.ids["event"].add(ids.event)
