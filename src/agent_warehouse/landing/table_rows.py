"""Turns the rows of a BigQuery or Snowflake events table into events of the Export API's shape."""

import re
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from typing import Any

import orjson

from agent_warehouse.errors import UserError
from agent_warehouse.formats.csv_tables import Row, column_name, decoded, parse_table
from agent_warehouse.formats.lenient_json import TOO_DEEP
from agent_warehouse.landing import records
from agent_warehouse.landing.json_lines import whole_lines
from agent_warehouse.landing.limits import MAX_LINE_BYTES
from agent_warehouse.landing.open_rows import OpenRows
from agent_warehouse.landing.rows import Record
from agent_warehouse.landing.times import EVENT_TIMES, DayOrder, day_order

# How unloads write null. Snowflake's default is \N, or \\N once escaped.
_NULLS = {"", "\\N", "\\\\N", "NULL", "null"}

_KEYS_AND_TIMES = {"uuid", "insert_id", *EVENT_TIMES}
# A UUID, epoch milliseconds, or a time up to its seconds. Other values may be whole at any length.
_FIXED_FORM = re.compile(
    r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d{13}$|\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d",
    re.IGNORECASE,
)
_FORM_CHARACTERS = 36
_ROWS_COMPARED = 1000


def read_csv(content: Callable[[], Iterable[bytes]], open_rows: OpenRows) -> Iterator[Record]:
    def rows() -> Iterator[Row]:
        return parse_table(_text_lines(content()), ["event_type"])

    @cache
    def is_day_first() -> bool | None:
        return day_order(row.cells.get(name, "") for row in rows() for name in EVENT_TIMES)

    last_cells: deque[str] = deque(maxlen=_ROWS_COMPARED)
    for position, row in enumerate(rows()):
        is_unended = not row.text.endswith(("\n", "\r"))
        name, last_cell = next(reversed(row.cells.items()))
        if row.problem or row.is_short:
            record = _broken(row, row.problem or "the row has fewer cells than the header.")
        elif is_unended and _looks_cut(last_cell, last_cells):
            record = _broken(row, f"{name} looks cut short (if it is whole, add a line break).")
        else:
            cells = {name: cell for name, cell in row.cells.items() if cell not in _NULLS}
            record = record_of_cells(row.line_number, cells, row.cells, is_day_first)
            if name in _KEYS_AND_TIMES:
                last_cells.append(last_cell[:_FORM_CHARACTERS])
        if record.payload and not record.reason:
            open_rows.see(position, row.text, record.payload, is_unended)
        elif is_unended and record.reason:
            record = record._replace(reason=f"{record.reason.rstrip('.')}: {records.UNFINISHED}")
        yield record


def _broken(row: Row, reason: str) -> Record:
    # Nothing in a broken row's text marks which cell is the key.
    return records.rejected(row.line_number, "" if "api_key" in row.cells else row.text, reason)


def _looks_cut(cell: str, above: Collection[str]) -> bool:
    """Whether a file's last cell is only the start of the fixed form that those above it have.

    Such a row is not landed as an open one, because its file may never be completed.
    """
    completed = (_FIXED_FORM.match(cell + other[len(cell) :]) for other in above)
    return bool(above) and all(form and form.end() > len(cell) for form in completed)


def require_event_type(headings: Iterable[str]) -> None:
    if "event_type" not in map(column_name, headings):
        raise UserError("has no event_type column.")


def record_of_cells(
    number: int, cells: dict[str, Any], columns: Collection[str], is_day_first: DayOrder
) -> Record:
    """`cells` are the row's values that are not null, and `columns` all that its table has."""
    if "event_properties" not in columns and records.is_agents(cells):
        return records.rejected(number, records.as_text(cells), records.PROPERTIES_ELSEWHERE)
    try:
        record = records.event_record(number, cells, is_day_first)
    except orjson.JSONEncodeError:
        return records.rejected(number, repr(cells), TOO_DEEP)
    if record.payload and len(record.payload) > MAX_LINE_BYTES:
        return records.too_long(number, record.payload.decode())
    return record


def _text_lines(content: Iterable[bytes]) -> Iterator[str]:
    for data, is_too_long in whole_lines(content):
        if is_too_long:
            raise UserError(f"has a line that is {records.TOO_LONG}.")
        # A line at a time, so that a stray byte spoils no other row.
        yield from map(decoded, data.splitlines(keepends=True))
