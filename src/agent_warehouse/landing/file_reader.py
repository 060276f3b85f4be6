"""Reads one source, leaving out a start that an earlier load has landed.

So a file that grew, was completed, touched, copied or renamed adds only its new records to raw.
"""

from collections.abc import Iterator
from itertools import chain

import pyarrow as pa
import stringzilla

from agent_warehouse.errors import UserError
from agent_warehouse.landing.content import Opener
from agent_warehouse.landing.history import History, Reading
from agent_warehouse.landing.limits import MAX_LEADING_REJECTS
from agent_warehouse.landing.open_rows import OpenRows
from agent_warehouse.landing.readers import read_source
from agent_warehouse.landing.records import UNFINISHED
from agent_warehouse.landing.sources import Source


class Digest:
    """A running hash of records, however they are cut into batches."""

    def __init__(self) -> None:
        self._hasher = stringzilla.Hasher()
        self.count = 0

    def add(self, batch: pa.RecordBatch) -> "Digest":
        payloads = batch["payload"]
        _, offsets, data = payloads.buffers()
        bounds = memoryview(offsets).cast("i")[payloads.offset :]
        self._hasher.update(memoryview(data)[bounds[0] : bounds[len(batch)]])
        self.count += len(batch)
        return self

    def __str__(self) -> str:
        return str(self._hasher.hexdigest())


class FileReader:
    def __init__(self, source: Source, opener: Opener, history: History) -> None:
        self._source, self._opener, self._history = source, opener, history
        self._previous = history.latest.get(source.name)
        self._open_rows = OpenRows(self._previous)
        self.digest = Digest()
        # Kept out of the digest, so that the line is read again once the rest of it is written.
        self.unfinished: pa.RecordBatch | None = None
        self._first_digest: str | None = None
        self._known_count = 0
        self._error: str | None = None

    def new_records(self) -> Iterator[pa.RecordBatch]:
        batches = self._whole_records()
        if (first := next(batches, None)) is None:
            return
        self._first_digest = str(Digest().add(first[:1]))
        batches = chain([first], batches)
        if earlier := self._history.starting_with(self._source, self._first_digest):
            batches = self._after(earlier, batches)
        for batch in filter(len, batches):
            self.digest.add(batch)
            yield batch

    def reading(self, first_id: int) -> Reading:
        """What to record, once `new_records` has ended."""
        reading = Reading(
            name=self._source.name,
            path=self._source.file_name,
            stamp=self._source.stamp,
            record_count=self.digest.count,
            known_count=self._known_count,
            first_digest=self._first_digest,
            digest=str(self.digest),
            error=self._error,
            is_unchanged=self._has_same_outcome() and self.unfinished is None,
        )
        return self._open_rows.noted_in(reading, first_id)

    def is_vain_retry(self) -> bool:
        """Whether an unreadable file is just as it was, so that nothing need be recorded."""
        previous = self._previous
        return bool(previous and previous.stamp == self._source.stamp and self._has_same_outcome())

    def _has_same_outcome(self) -> bool:
        previous = self._previous
        outcome = (str(self.digest), self._error)
        return previous is not None and (previous.digest, previous.error) == outcome

    def _after(
        self, earlier: Reading, batches: Iterator[pa.RecordBatch]
    ) -> Iterator[pa.RecordBatch]:
        """What follows the records of `earlier`, or everything if the file starts otherwise."""
        for batch in batches:
            wanted = earlier.record_count - self.digest.count
            self.digest.add(batch[:wanted])
            if len(batch) >= wanted:
                if str(self.digest) != earlier.digest:
                    break
                self._known_count = earlier.record_count
                return chain([batch[wanted:]], batches)
        self.digest = Digest()
        return self._whole_records()

    def _whole_records(self) -> Iterator[pa.RecordBatch]:
        self._error = self.unfinished = None
        leading_rejects: int | None = 0
        try:
            for batch in read_source(self._source, self._opener, self._open_rows):
                if batch["reason"].null_count:
                    leading_rejects = None
                if (batch["reason"][-1].as_py() or "").endswith(UNFINISHED):
                    batch, self.unfinished = batch[:-1], batch[-1:]
                if len(batch):
                    yield batch
                if leading_rejects is not None:
                    leading_rejects += len(batch)
                    if leading_rejects >= MAX_LEADING_REJECTS:
                        raise UserError(f"has no event in its first {MAX_LEADING_REJECTS:,} lines.")
        except UserError as error:
            self._error = str(error)
