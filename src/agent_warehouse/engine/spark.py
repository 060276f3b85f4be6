"""The engine interface on a Spark session. Functions run on the executors."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar
from uuid import uuid4

import pyarrow as pa
from pyspark.sql import functions as sql
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema

from agent_warehouse.engine.base import Frame, sort_columns, whole_groups

T = TypeVar("T")
Batches = Iterable[pa.RecordBatch]

# The column that partitions tables of sessions. It is the store's, not the model's.
SESSION_DATE = "_session_date"


class SparkEngine:
    def __init__(self, session: Any) -> None:
        self.session = session

    def table(self, name: str) -> Frame:
        return self.session.table(name).drop(SESSION_DATE)

    def query(self, sql: str, **frames: Frame) -> Frame:
        for name, frame in frames.items():
            view = f"rows_{uuid4().hex}"
            frame.createTempView(view)
            sql = sql.replace(f"{{{name}}}", view)
        return self.session.sql(sql)

    def collect(self, frame: Frame) -> pa.Table:
        table = frame.toArrow()
        return table.cast(as_on_duckdb(table.schema))

    def keep(self, frame: Frame) -> Frame:
        return frame.cache()

    def from_arrow(self, table: pa.Table) -> Frame:
        return self.session.createDataFrame(table, from_arrow_schema(table.schema, False))

    def map_items(
        self, items: Sequence[T], function: Callable[[T], Batches], schema: pa.Schema
    ) -> Frame:
        def run(numbers: Batches) -> Iterator[pa.RecordBatch]:
            for batch in numbers:
                for number in batch["id"].to_pylist():
                    yield from function(items[number])

        numbers = self.session.range(len(items), numPartitions=max(len(items), 1))
        return _map_batches(numbers, run, schema)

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
        def run(batches: Batches) -> Iterator[pa.RecordBatch]:
            for table in whole_groups(batches, key):
                yield from function(table.cast(as_on_duckdb(table.schema))).to_batches()

        order = map(sql.asc_nulls_last, sort_columns(key, order_by))
        # Not by the key itself: after a join on it Spark drops the shuffle as needless, and then
        # splits the groups if it turns that join into a broadcast.
        gathered = frame.repartition(sql.xxhash64(key))
        return _map_batches(gathered.sortWithinPartitions(*order), run, schema)


def as_on_duckdb(schema: pa.Schema) -> pa.Schema:
    """Spark marks its times as UTC and knows some columns are never null. DuckDB does neither."""
    return pa.schema(
        (field.name, pa.timestamp("us") if pa.types.is_timestamp(field.type) else field.type)
        for field in schema
    )


def _map_batches(frame: Frame, function: Callable[[Batches], Batches], schema: pa.Schema) -> Frame:
    columns = from_arrow_schema(schema, prefer_timestamp_ntz=False)
    exact = to_arrow_schema(columns, timezone="UTC")

    def run(batches: Batches) -> Iterator[pa.RecordBatch]:
        for batch in function(batches):
            yield batch.select(exact.names).cast(exact)

    return frame.mapInArrow(run, columns)
