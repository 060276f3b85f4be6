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
        self._old_id = previous.open_line_id if previous else None
        self._old_mark = previous.open_mark if previous else None
        self._whole_position: int | None = None
        self._open_position: int | None = None
        self._open_mark: str | None = None

    def see(self, position: int, text: str, payload: bytes, is_open: bool) -> None:
        # Only its ASCII is compared, since a cut inside a character garbles the rest.
        row = text.encode("ascii", "ignore")
        if self._old_id and self._old_mark and position == self._old_id % _POSITIONS:
            size, old_row, old_payload = self._old_mark.split()
            if _digest(row[: int(size)]) == old_row and _digest(payload) != old_payload:
                self._whole_position = position
        if is_open:
            self._open_position = position
            self._open_mark = f"{len(row)} {_digest(row)} {_digest(payload)}"

    def noted_in(self, reading: Reading, first_id: int) -> Reading:
        def line_id(position: int | None) -> int | None:
            """None unless this reading landed the row."""
            if position is None or position < reading.known_count:
                return None
            return first_id + position

        if self._whole_position is None:
            reading = replace(reading, open_line_id=self._old_id, open_mark=self._old_mark)
        else:
            whole_id = line_id(self._whole_position)
            reading = replace(reading, cut_line_id=self._old_id, whole_line_id=whole_id)
        if open_id := line_id(self._open_position):
            reading = replace(reading, open_line_id=open_id, open_mark=self._open_mark)
        return reading


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
