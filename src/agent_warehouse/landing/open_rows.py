"""Follows a CSV file's last row when no line break ends it.

CSV does not mark a cell's end, so such an open row may be whole or cut short. It lands like any
other. If the row in its place later starts the same way and says more, that row replaces it.
"""

import hashlib
from dataclasses import replace

from agent_warehouse.landing.history import Reading

# A line id's lower half is its position in its file.
_POSITIONS = 2**32


class OpenRows:
    """Sees the events of one reading. `previous` is the last reading of the same file."""

    def __init__(self, previous: Reading | None) -> None:
        self._old = previous or Reading(name="", path="", stamp="")
        self._whole_position: int | None = None
        self._open: tuple[int, int, str] | None = None

    def see(self, position: int, text: str, payload: bytes, is_open: bool) -> None:
        old = self._old
        if old.open_line_id and old.open_mark and position == old.open_line_id % _POSITIONS:
            old_start, old_payload = old.open_mark.split()
            is_same_start = _digest(_comparable(text)[: old.open_size]) == old_start
            if is_same_start and _digest(payload) != old_payload:
                self._whole_position = position
        if is_open:
            row = _comparable(text)
            self._open = position, len(row), f"{_digest(row)} {_digest(payload)}"

    def noted_in(self, reading: Reading, first_id: int) -> Reading:
        """Rows before `known_count` were not landed again, so they have no id of this reading."""
        old, whole = self._old, self._whole_position
        line_id, size, mark = old.open_line_id, old.open_size, old.open_mark
        if whole is not None:
            whole_id = first_id + whole if whole >= reading.known_count else None
            reading = replace(reading, cut_line_id=line_id, whole_line_id=whole_id)
            line_id = size = mark = None
        if self._open and self._open[0] >= reading.known_count:
            position, size, mark = self._open
            line_id = first_id + position
        return replace(reading, open_line_id=line_id, open_size=size, open_mark=mark)


def _comparable(text: str) -> bytes:
    """A cut inside a character garbles all that is not ASCII."""
    return text.encode("ascii", "ignore")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
