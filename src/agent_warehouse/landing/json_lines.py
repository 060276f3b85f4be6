"""Reads JSON Lines without parsing them, which staging does once and much faster.

Whole blocks are searched for signs that a line needs more, and only those lines are parsed here.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import stringzilla
from numpy.typing import NDArray

from agent_warehouse.errors import UserError
from agent_warehouse.formats.lenient_json import MAX_NESTING, NOT_JSON
from agent_warehouse.landing.json_documents import read_json_documents
from agent_warehouse.landing.limits import MAX_LINE_BYTES
from agent_warehouse.landing.records import (
    API_KEY_NAMES,
    EXCERPT_CHARACTERS,
    records_of_text,
    too_long,
)
from agent_warehouse.landing.rows import RECORDS, Record, record_batch
from agent_warehouse.landing.times import unusual_times

_SIGNS = (
    # A secret to drop.
    *map(str.encode, API_KEY_NAMES),
    # Many events or spans in one line.
    *(b'"events"', b"resourceSpans"),
    # A row unloaded from a warehouse.
    *(b'"EVENT_TYPE"', b'_properties":"', b'_properties": "'),
    # Text that the engines' JSON parsers may refuse.
    *(b"\\ud", b"\\uD", b"\0"),
)


class Block(NamedTuple):
    """Whole lines. Only the file's last line may lack its line break."""

    data: bytes
    # Then `data` is only the start of one line.
    is_too_long: bool = False


def read_json_lines(content: Iterable[bytes]) -> Iterator[pa.RecordBatch]:
    line_number = 1
    for data, is_too_long in whole_lines(content):
        if is_too_long:
            yield record_batch([too_long(line_number, data.decode(errors="replace"))])
            line_number += 1
        elif not data.endswith(b"\n"):
            yield record_batch(_parsed(line_number, data, is_cut=True))
        else:
            lines = stringzilla.Str(data).split("\n", keepseparator=True)[:-1]
            offsets = np.cumsum([0, *map(len, lines)], dtype=np.int32)
            yield _records(data, offsets, line_number)
            line_number += len(lines)


def whole_lines(content: Iterable[bytes]) -> Iterator[Block]:
    """Cuts content again at line breaks, never holding more of a line than the limit."""
    held: list[bytes] = []
    size = 0
    for data in content:
        first_end, last_end = data.find(b"\n") + 1, data.rfind(b"\n") + 1
        was_too_long = size > MAX_LINE_BYTES
        size += first_end or len(data)
        if size > MAX_LINE_BYTES:
            if not was_too_long:
                yield Block(held[0][:EXCERPT_CHARACTERS], is_too_long=True)
            held = []
            data, last_end = data[first_end:], last_end - first_end
            if not first_end:
                continue
        if last_end:
            yield Block(b"".join([*held, memoryview(data)[:last_end]]))
            held = []
        if first_end:
            size = len(data) - last_end
        if last_end < len(data):
            held.append(data[last_end:])
    if held:
        yield Block(b"".join(held))


def _records(data: bytes, offsets: NDArray[np.int32], first_number: int) -> pa.RecordBatch:
    count = len(offsets) - 1
    lines = pa.StringArray.from_buffers(count, pa.py_buffer(offsets), pa.py_buffer(data))
    payloads = pc.ascii_trim_whitespace(lines)
    numbers = pa.array(np.arange(first_number, first_number + count))
    nulls = pa.nulls(count, pa.string())
    batch = pa.record_batch(
        [numbers, pa.repeat("event", count), payloads, nulls, nulls, nulls], schema=RECORDS
    )
    is_plain = _is_plain(data, offsets, lines)
    if is_plain.all():
        return batch
    is_blank = pc.binary_length(payloads).to_numpy() == 0
    parsed = [
        record
        for index in np.flatnonzero(~is_plain & ~is_blank).tolist()
        for record in _parsed(first_number + index, data[offsets[index] : offsets[index + 1]])
    ]
    return pa.concat_batches([batch.filter(is_plain), record_batch(parsed)]).sort_by("line_number")


def _parsed(line_number: int, line: bytes, *, is_cut: bool = False) -> list[Record]:
    records = records_of_text(line_number, line.decode(errors="replace"), is_cut=is_cut)
    if records and (records[0].reason or "").startswith(NOT_JSON):
        # Joining files leaves two events on a line if the first file had no last line break.
        with suppress(UserError):
            parts = [part._replace(line_number=line_number) for part in read_json_documents([line])]
            if len(parts) > 1 and not any(part.reason for part in parts):
                return parts
    return records


def _is_plain(data: bytes, offsets: NDArray[np.int32], lines: pa.Array) -> NDArray[np.bool_]:
    """Which lines look like one event that can be stored as it is."""
    codes = np.frombuffer(data, np.uint8)
    is_plain: NDArray[np.bool_] = codes[offsets[:-1]] == ord("{")
    is_plain &= _most_brackets(codes, offsets) <= MAX_NESTING
    for sign in _SIGNS:
        found = stringzilla.find(data, sign)
        while found >= 0:
            index = int(offsets.searchsorted(np.int32(found), "right")) - 1
            is_plain[index] = False
            found = stringzilla.find(data, sign, int(offsets[index + 1]))
    is_plain &= _has_usual_properties(data, offsets, lines)
    is_plain[offsets.searchsorted(list(unusual_times(data)), "right") - 1] = False
    try:
        lines.validate(full=True)
    except pa.ArrowInvalid:
        is_plain[:] = False
    return is_plain


def _has_usual_properties(
    data: bytes, offsets: NDArray[np.int32], lines: pa.Array
) -> NDArray[np.bool_]:
    """A line names them once, unless it is a product's event that has none."""
    pieces = stringzilla.Str(data).split('"event_properties"', keepseparator=True)[:-1]
    counts = np.diff(np.cumsum([*map(len, pieces)]).searchsorted(offsets, "right"))
    is_usual: NDArray[np.bool_] = counts == 1
    if (lack := counts == 0).any():
        is_usual[lack] = ~np.asarray(pc.match_substring(lines.filter(lack), "[Agent] "))
    return is_usual


def _most_brackets(codes: NDArray[np.uint8], offsets: NDArray[np.int32]) -> NDArray[np.int64]:
    """An upper bound on each line's nesting: its `[` and `{`, counted 64 bytes at a time."""
    folded = codes | 0x20
    bits = np.packbits(np.equal(folded, ord("{"), out=folded.view(bool)))
    words = np.concatenate([np.zeros(8, np.uint8), bits, np.zeros(16 - len(bits) % 8, np.uint8)])
    before: NDArray[np.int64] = np.bitwise_count(words.view(np.uint64)).cumsum(dtype=np.int64)
    return before[offsets[1:] // 64 + 1] - before[offsets[:-1] // 64]
