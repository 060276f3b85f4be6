"""Reads JSON that is not one value a line: arrays, request bodies and pretty-printed objects.

A streaming parser would give no line numbers and would stop at the first broken event. This
steps over the wrapping, cuts out one value at a time, and after a broken one finds the next.
"""

import codecs
import json
import re
from collections.abc import Iterable, Iterator

from agent_warehouse.errors import UserError
from agent_warehouse.landing.limits import MAX_LINE_BYTES
from agent_warehouse.landing.records import records_of_text, too_long
from agent_warehouse.landing.rows import Record

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_MEMBER = rf'(?!"event_type"){_STRING}\s*:\s*(?:{_STRING}|\{{[^{{}}]*+\}}|[\w.+-]++)\s*'
_GAP = re.compile(r"[\s,\0\ufeff]*+")
_LIST_START = re.compile(rf'\[|\{{\s*(?:{_MEMBER},\s*)*?"events"\s*:\s*\[')
_LIST_END = re.compile(rf"\](?:\s*(?:,\s*{_MEMBER})*(?:,\s*)?\}})?")
_LOOKAHEAD = 2**16

_DECODER = json.JSONDecoder(strict=False, parse_int=len)


def read_json_documents(content: Iterable[bytes]) -> Iterator[Record]:
    text = _Text(content)
    in_list = False
    while (gap := text.skip_gap()) is not None:
        if edge := (_LIST_END if in_list else _LIST_START).match(text.buffer, text.position):
            text.take(edge.end())
            in_list = not in_list
            continue
        line_number = text.line_number
        value, is_cut = text.take_value(_next_value(gap, in_list))
        if len(value) > MAX_LINE_BYTES:
            yield too_long(line_number, value)
        else:
            yield from records_of_text(line_number, value, is_cut=is_cut)
    if in_list:
        raise UserError("is truncated: it ends before its list of events does.")


def _next_value(gap: str, in_list: bool) -> re.Pattern[str]:
    """Where a broken value ends, to judge by how its start was laid out."""
    if not in_list:
        return re.compile(r'\n(?=[^\s}"])|\}(?=\{)')
    if "\n" not in gap:
        return re.compile(r"\}(?=\s*,\s*\{)|\](?=[\s}]*\Z)|\n(?=\{)")
    indent = len(gap.rpartition("\n")[2])
    return re.compile(rf"\n(?=[ \t]{{{indent}}}\{{|[ \t]{{0,{indent}}}\])")


class _Text:
    """A window on a stream of text."""

    def __init__(self, content: Iterable[bytes]) -> None:
        self._blocks = codecs.iterdecode(content, "utf-8", "replace")
        self.buffer = ""
        self.position = 0
        self.line_number = 1

    def take(self, end: int) -> str:
        taken = self.buffer[self.position : end]
        self.position = end
        self.line_number += taken.count("\n")
        return taken

    def skip_gap(self) -> str | None:
        """The spaces and commas before the next value, or None at the end of the file."""
        while True:
            has_more = True
            while has_more and len(self.buffer) - self.position < _LOOKAHEAD:
                has_more = self._read_more()
            gap = _GAP.match(self.buffer, self.position)
            taken = self.take(gap.end() if gap else self.position)
            if self.position < len(self.buffer):
                return taken
            if not has_more:
                return None

    def take_value(self, next_value: re.Pattern[str]) -> tuple[str, bool]:
        """The text of the value that starts here, and whether the file ends inside it."""
        while True:
            ran_out = False
            try:
                end = _DECODER.raw_decode(self.buffer, self.position)[1]
                if self.buffer[self.position] in '{["':
                    return self.take(end), False
            except json.JSONDecodeError as error:
                # The longest token that can be cut short and not be a string is -Infinity.
                ran_out = error.msg.startswith("Unterminated") or len(self.buffer) - error.pos < 10
                if ran_out and self._has_room() and self._read_more():
                    continue
            except RecursionError:
                pass
            broken, is_last = self._take_broken(next_value)
            return broken, is_last and ran_out

    def _take_broken(self, next_value: re.Pattern[str]) -> tuple[str, bool]:
        start = ""
        while not (found := next_value.search(self.buffer, self.position + 1)):
            if not self._has_room():
                dropped = self.take(len(self.buffer) - 1)
                start = start or dropped
            if not self._read_more():
                rest = self.take(len(self.buffer))
                return start or rest, True
        rest = self.take(found.end() if found[0] == "}" else found.start())
        return start or rest, False

    def _has_room(self) -> bool:
        return len(self.buffer) - self.position <= MAX_LINE_BYTES + 1

    def _read_more(self) -> bool:
        """Doubles the unread text, so that a long value is scanned a few times at most."""
        parts = [self.buffer[self.position :]]
        wanted = min(len(parts[0]), MAX_LINE_BYTES - len(parts[0]))
        for block in self._blocks:
            parts.append(block)
            wanted -= len(block)
            if wanted < 0:
                break
        if len(parts) > 1:
            self.buffer, self.position = "".join(parts), 0
        return len(parts) > 1
