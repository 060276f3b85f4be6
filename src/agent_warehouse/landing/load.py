"""Reads sources into the rows of one load. It runs wherever the engine runs its workers."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from agent_warehouse.landing import messages
from agent_warehouse.landing.content import Opener
from agent_warehouse.landing.file_reader import FileReader
from agent_warehouse.landing.history import History, Reading
from agent_warehouse.landing.rows import SCHEMA, Record, record_batch
from agent_warehouse.landing.sources import Source

_TASK_BYTES = 8 * 2**20
_TASK_FILES = 500
_BATCH_BYTES = 4 * 2**20
_PROGRESS_SECONDS = 10

FILE_ROW = Record(None, "file", None)


class NumberedSource(NamedTuple):
    number: int
    source: Source


@dataclass
class Load:
    load_id: int
    loaded_at: datetime
    history: History
    first_file_number: int
    is_sample: bool = False
    stores_text: bool = True
    privacy_filter: Callable[[pa.RecordBatch], pa.RecordBatch] | None = None
    _file_count: int = 0
    _reported_at: float = field(default_factory=time.time)

    def tasks(self, sources: Sequence[Source]) -> list[list[NumberedSource]]:
        """Small files share a task, so that they share batches."""
        self._file_count = len(sources)
        tasks: list[list[NumberedSource]] = []
        size = 0
        for number, source in enumerate(sources, self.first_file_number):
            if not tasks or size >= _TASK_BYTES or len(tasks[-1]) >= _TASK_FILES:
                tasks.append([])
                size = 0
            tasks[-1].append(NumberedSource(number, source))
            size += source.size
        return tasks

    def read(self, task: Iterable[NumberedSource]) -> Iterator[pa.RecordBatch]:
        with Opener() as opener:
            batches = chain.from_iterable(self._file_rows(*item, opener) for item in task)
            yield from map(self.private, _coalesced(batches))

    def private(self, rows: pa.RecordBatch) -> pa.RecordBatch:
        return self.privacy_filter(rows) if self.privacy_filter else rows

    def rows(
        self, records: pa.RecordBatch, name: str, first_id: int, manifest: Reading | None = None
    ) -> pa.RecordBatch:
        count = len(records)
        return pa.record_batch(
            [
                pa.array(np.full(count, self.load_id, np.int32)),
                pa.array(np.arange(first_id, first_id + count)),
                pa.array(np.full(count, np.datetime64(self.loaded_at, "us"))),
                pa.repeat(pa.scalar(name, pa.string()), count),
                *records.columns,
                pa.nulls(count, pa.string()),
                pa.repeat(pa.scalar(manifest and manifest.as_json(), pa.string()), count),
            ],
            schema=SCHEMA,
        )

    def _file_rows(self, number: int, source: Source, opener: Opener) -> Iterator[pa.RecordBatch]:
        """The records that are new, then the manifest row."""
        first_id = number << 32
        file = FileReader(source, opener, self.history)
        for batch in file.new_records():
            yield self.rows(batch, source.name, first_id + file.digest.count - len(batch))
            self._report(number, file.digest.count)
        reading = replace(
            file.reading(first_id), is_sample=self.is_sample, stores_text=self.stores_text
        )
        if reading.error:
            messages.warn(f"{source.name} {reading.error} The next build will try it again.")
        if file.is_vain_retry():
            return
        last_id = first_id + reading.record_count
        if file.unfinished is not None:
            yield self.rows(file.unfinished, source.name, last_id)
        yield self.rows(record_batch([FILE_ROW]), source.name, last_id + 1, reading)

    def _report(self, number: int, line_count: int) -> None:
        if time.time() - self._reported_at >= _PROGRESS_SECONDS:
            self._reported_at = time.time()
            position = number - self.first_file_number + 1
            messages.tell(f"Loading file {position:,} of {self._file_count:,}, line {line_count:,}")


def _coalesced(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    held: list[pa.RecordBatch] = []
    size = 0
    for batch in batches:
        held.append(batch)
        size += batch.get_total_buffer_size()
        if size >= _BATCH_BYTES:
            yield pa.concat_batches(held)
            held, size = [], 0
    if held:
        yield pa.concat_batches(held)
