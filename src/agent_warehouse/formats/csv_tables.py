"""Reads CSV tables as people and spreadsheets save them.

The separator, letter case and spacing of the header, a byte-order mark, title rows above the
header, repeated headers and empty rows make no difference.
"""

import csv
import io
import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from agent_warehouse.errors import UserError

SEPARATORS = ",;\t|"
MAX_TITLE_LINES = 50
MAX_LINES_READ_AGAIN = 1000
MAX_CELL_CHARACTERS = 64 * 2**20

csv.field_size_limit(MAX_CELL_CHARACTERS)


@dataclass(frozen=True, slots=True)
class Row:
    """One row. `cells` has every named column, in snake case; its values are stripped."""

    line_number: int
    cells: dict[str, str]
    text: str
    is_short: bool = False
    problem: str | None = None


def read_table(path: Path, required: Collection[str]) -> list[Row]:
    """The rows of a small file whose header has the `required` columns."""
    lines = read_lines(path)
    try:
        rows = list(parse_table(lines, required))
    except UserError as error:
        raise UserError(f"{path} {error}") from None
    for row in rows:
        if row.problem:
            raise UserError(f"{path}, line {row.line_number}: {row.problem}")
    return rows


def read_list(path: Path, column: str) -> list[str]:
    """One column of a small table, or the lines of a file that is a bare list with no header."""
    values = [line.strip(SEPARATORS + ' "\n') for line in read_lines(path)]
    # Ids such as auth0|123 hold a bar, so that alone does not make a table.
    is_bare = not any(mark in value for value in values for mark in SEPARATORS if mark != "|")
    headings = (cell for line in values[:MAX_TITLE_LINES] for cell in line.split("|"))
    if not is_bare or column in map(column_name, headings):
        values = [row.cells[column] for row in read_table(path, [column])]
    return [value for value in values if value]


def read_lines(path: Path) -> list[str]:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None
    if content.startswith(b"PK\x03\x04"):
        raise UserError(f"{path} is a workbook or a zip. Save it as CSV.")
    return list(io.StringIO(decoded(content), newline=None))


def decoded(content: bytes) -> str:
    """Text as its byte-order mark declares, or else in UTF-8 or as Excel on Windows saves it."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def column_name(heading: str) -> str:
    """`Session ID`, `SESSION_ID` and `sessionId` are all `session_id`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", heading)
    return re.sub(r"[\W_]+", "_", words).strip("_").lower()


def parse_table(lines: Iterable[str], required: Collection[str]) -> Iterator[Row]:
    """Streams the rows below the header. A broken row has a `problem` and costs no other row."""
    numbered = enumerate(lines, start=1)
    separator, headings = _find_header(numbered, required)
    names = [column_name(heading) for heading in headings]
    width = max(index for index, name in enumerate(names, start=1) if name)
    for line_number, text, values in _split_rows(numbered, separator):
        if values is None:
            problem = "a quotation mark is not closed, or not doubled inside a quoted cell."
            yield Row(line_number, dict.fromkeys(names, ""), text, problem=problem)
        elif any(values[len(names) :]):
            problem = (
                f"the row has {len(values)} cells and the header {len(names)}. "
                f"Put quotation marks around a cell that holds {separator!r}."
            )
            yield Row(line_number, dict.fromkeys(names, ""), text, problem=problem)
        elif any(values) and values != headings:
            cells = dict(zip(names, values + [""] * len(names), strict=False))
            cells.pop("", None)
            yield Row(line_number, cells, text, is_short=len(values) < width)


def _find_header(
    lines: Iterator[tuple[int, str]], required: Collection[str]
) -> tuple[str, list[str]]:
    for _, line in islice(lines, MAX_TITLE_LINES):
        for separator in sorted(SEPARATORS, key=line.count, reverse=True):
            headings = [cell.strip().strip('"') for cell in line.split(separator)]
            names = [column_name(heading) for heading in headings]
            if all(name in names for name in required):
                if repeated := [name for name in required if names.count(name) > 1]:
                    raise UserError(f"has more than one column named {repeated[0]}.")
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
                return separator, [cell.strip() for cell in cells]
    raise UserError(f"has no header row that names {' and '.join(required)}.")


def _split_rows(
    lines: Iterator[tuple[int, str]], separator: str
) -> Iterator[tuple[int, str, list[str] | None]]:
    """Each row's first line number, its text, and its cells unless its quoting is broken."""
    taken: list[tuple[int, str]] = []
    put_back: deque[tuple[int, str]] = deque()

    def feed() -> Iterator[str]:
        while line := (put_back.popleft() if put_back else next(lines, None)):
            taken.append(line)
            yield line[1].rstrip(" \r\n") + "\n"

    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=separator, skipinitialspace=True, strict=True
            ):
                text = "".join(line for _, line in taken)
                yield taken[0][0], text, [cell.strip() for cell in cells]
                taken.clear()
            return
        except csv.Error:
            # An open quotation mark swallows the lines after it, so those are read again.
            broken = taken[:1] if len(taken) <= MAX_LINES_READ_AGAIN else taken
            yield taken[0][0], "".join(line for _, line in broken), None
            put_back.extendleft(reversed(taken[len(broken) :]))
            taken.clear()
