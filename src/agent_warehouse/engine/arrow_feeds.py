"""Hands DuckDB more Arrow rows than fit in memory."""

import tempfile
import weakref
from collections.abc import Generator, Iterable, Iterator

import pyarrow as pa

from agent_warehouse.engine.base import BATCH_BYTES

# The rows that DuckDB stores together.
ROW_GROUP = 122_880


class Stream:
    """Batches for DuckDB to pull. It reports a failure as text, so the exception is kept here."""

    def __init__(self, batches: Generator[pa.RecordBatch, None, None], schema: pa.Schema) -> None:
        self.batches, self.schema = batches, schema
        self.error: Exception | None = None

    def _read(self) -> Generator[pa.RecordBatch, None, None]:
        try:
            yield from self.batches
        except Exception as error:
            self.error = error
            raise

    def __arrow_c_schema__(self) -> object:
        return self.schema.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return pa.RecordBatchReader.from_batches(self.schema, self._read()).__arrow_c_stream__()


class Spool:
    """Tables for DuckDB to read any number of times, in a file that has no name to leave behind."""

    def __init__(self, tables: Iterable[pa.Table], schema: pa.Schema) -> None:
        self.file, self.schema = tempfile.TemporaryFile(), schema  # noqa: SIM115
        weakref.finalize(self, self.file.close)
        with pa.ipc.new_file(self.file, schema) as writer:
            for group in _row_groups(tables, schema):
                writer.write_table(group.combine_chunks())
        self.reader = pa.ipc.open_file(self.file)

    def __arrow_c_schema__(self) -> object:
        return self.schema.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        batches = map(self.reader.get_batch, range(self.reader.num_record_batches))
        return pa.RecordBatchReader.from_batches(self.schema, batches).__arrow_c_stream__()


def _row_groups(tables: Iterable[pa.Table], schema: pa.Schema) -> Iterator[pa.Table]:
    """Otherwise each thread ends on part of a group, and DuckDB rewrites those as it closes."""
    held = schema.empty_table()
    for table in tables:
        held = pa.concat_tables([held, table.select(schema.names).cast(schema)])
        while len(held) >= ROW_GROUP or held.nbytes >= BATCH_BYTES:
            yield held[:ROW_GROUP]
            held = held[ROW_GROUP:]
    yield held
