"""What earlier loads read, from the manifest row that each left for each file."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import orjson

from agent_warehouse.landing.sources import Source


@dataclass(frozen=True, slots=True)
class Reading:
    """One reading of one source. `raw_lines.manifest` holds it as JSON."""

    name: str
    path: str
    stamp: str
    is_sample: bool = False
    stores_text: bool = True
    # The records read whole, and how many at their start were in the warehouse already.
    record_count: int = 0
    known_count: int = 0
    first_digest: str | None = None
    digest: str | None = None
    error: str | None = None
    # The file was only touched, so the audit has nothing to say of it.
    is_unchanged: bool = False
    # A CSV row that may be cut short, and an earlier one that a row of this reading replaces.
    open_line_id: int | None = None
    open_size: int | None = None
    open_mark: str | None = None
    cut_line_id: int | None = None
    whole_line_id: int | None = None

    def as_json(self) -> str:
        return orjson.dumps(self).decode()


class History:
    def __init__(self, manifests: Iterable[str] = ()) -> None:
        """`manifests` are in order of arrival."""
        readings = [Reading(**orjson.loads(manifest)) for manifest in manifests]
        self.stored_text = readings[-1].stores_text if readings else True
        self.latest = {reading.name: reading for reading in readings}
        self._by_start = {reading.first_digest: reading for reading in self.latest.values()}
        self._errors: dict[tuple[str, str], list[str | None]] = defaultdict(list)
        for reading in self.latest.values():
            self._errors[reading.path, reading.stamp].append(reading.error)

    def has_loaded(self, source: Source) -> bool:
        """Whether a file, with all its members, or one member was read as it is now."""
        if source.member is not None:
            reading = self.latest.get(source.name)
            return reading is not None and reading.stamp == source.stamp and not reading.error
        errors = self._errors.get((source.file_name, source.stamp))
        return errors is not None and not any(errors)

    def starting_with(self, source: Source, first_digest: str) -> Reading | None:
        """The reading that a source may continue: its own, or that of a file it was copied from."""
        own = self.latest.get(source.name)
        return own if own and own.first_digest == first_digest else self._by_start.get(first_digest)
