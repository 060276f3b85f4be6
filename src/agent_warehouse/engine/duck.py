"""The engine interface on a DuckDB connection."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from itertools import chain
from typing import Any, ClassVar, TypeVar
from uuid import uuid4

import duckdb
import pyarrow as pa

from agent_warehouse.engine.arrow_feeds import Spool, Stream
from agent_warehouse.engine.base import Frame, sort_columns, whole_groups
from agent_warehouse.engine.processes import InProcesses
from agent_warehouse.engine.threads import flat_map

T = TypeVar("T")

FETCH_ROWS = 2048
# Each worker holds a batch, so more of them would raise peak memory for little gain.
WORKERS = min(os.cpu_count() or 1, 4)
# Readers share the GIL, so there are few. DuckDB compresses in bursts, so they read ahead.
_READERS = min(WORKERS, 2)
_BATCHES_AHEAD = 24


class DuckDBEngine:
    # Each connection's streams, until its model is written.
    _streams: ClassVar[dict[Any, list[Stream]]] = {}

    def __init__(self, connection: Any) -> None:
        self.connection = connection

    def table(self, name: str) -> Frame:
        return self.connection.sql(f"select * from {name}")

    def query(self, sql: str, **frames: Frame) -> Frame:
        for name, frame in frames.items():
            sql = sql.replace(f"{{{name}}}", f"({frame.sql_query()})")
        return self.connection.sql(sql)

    def collect(self, frame: Frame) -> pa.Table:
        return frame.to_arrow_table()

    def keep(self, frame: Frame) -> Frame:
        name = _new_name()
        self.connection.execute(f"create temp table {name} as {frame.sql_query()}").fetchall()
        return self.table(name)

    def from_arrow(self, table: pa.Table) -> Frame:
        return self._register(table)

    def map_items(
        self,
        items: Sequence[T],
        function: Callable[[T], Iterable[pa.RecordBatch]],
        schema: pa.Schema,
    ) -> Frame:
        stream = Stream(flat_map(function, items, _READERS, _BATCHES_AHEAD), schema)
        self._streams.setdefault(self.connection, []).append(stream)
        return self._register(stream)

    def map_groups(
        self,
        frame: Frame,
        key: str,
        order_by: str | Sequence[str],
        function: Callable[[pa.Table], pa.Table],
        schema: pa.Schema,
        *,
        holds_gil: bool = False,
        slices: Iterable[str] = (),
    ) -> Frame:
        order = ", ".join(sort_columns(key, order_by))
        parts = [frame.filter(condition) for condition in slices] or [frame]
        rows = chain.from_iterable(part.order(order).to_arrow_reader(FETCH_ROWS) for part in parts)
        processes = InProcesses(function)
        call = processes if holds_gil else function
        batches = whole_groups(rows, key)
        results = flat_map(lambda table: [call(table.combine_chunks())], batches, WORKERS)
        # A connection cannot write while it streams, so the results wait on disk.
        with processes, closing(results):
            return self._register(Spool(results, schema))

    def write(self, frame: Frame, view: str, statements: Sequence[str]) -> None:
        """Runs a materialization's statements, in which `view` names the frame."""
        streams = self._streams.pop(self.connection, [])
        try:
            self.connection.execute(f"create or replace temp view {view} as {frame.sql_query()}")
            self.connection.execute(";\n".join(["begin", *statements, "commit"]))
        except duckdb.Error as error:
            raise next((stream.error for stream in streams if stream.error), error) from None
        finally:
            for stream in streams:
                stream.batches.close()

    def _register(self, rows: object) -> Frame:
        name = _new_name()
        self.connection.register(name, rows)
        return self.table(name)


def _new_name() -> str:
    return f"rows_{uuid4().hex}"
