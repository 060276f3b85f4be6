"""Read a warehouse's marts as Arrow streams. Only this file knows which engine holds them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

import duckdb
import pyarrow as pa

from agent_warehouse.warehouse.connection import LOCK_WAIT_SECONDS, connect
from agent_warehouse.warehouse.location import is_spark, require_spark
from agent_warehouse.warehouse.private_copy import CATALOG, attach_copy, scratch_database

BATCH_ROWS = 20_000


class MartSource(Protocol):
    def columns(self) -> dict[str, list[str]]:
        """The column names of each table and view in the schema `main`."""

    def stream(self, query: str) -> pa.RecordBatchReader:
        """The rows of a query in portable SQL, in bounded batches."""


class DuckDBSource:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self._connection = connection

    def columns(self) -> dict[str, list[str]]:
        return dict(
            self._connection.sql("""
                select table_name, list(column_name)
                from duckdb_columns()
                where database_name = current_database() and schema_name = 'main' and not internal
                group by table_name
            """).fetchall()
        )

    def stream(self, query: str) -> pa.RecordBatchReader:
        return self._connection.sql(query).to_arrow_reader(BATCH_ROWS)


@contextmanager
def open_marts(warehouse: Path, *, for_long: bool) -> Iterator[MartSource]:
    """A long read goes to a private copy, which is worth making so as not to keep builds out."""
    if is_spark(warehouse):
        require_spark(warehouse)
        from agent_warehouse.spark.marts import SparkSource

        yield SparkSource(warehouse)
    elif for_long:
        with (
            TemporaryDirectory(prefix="agent-warehouse-") as folder,
            scratch_database(Path(folder)) as connection,
        ):
            attach_copy(connection, warehouse, Path(folder), LOCK_WAIT_SECONDS)
            connection.execute(f"use {CATALOG}")
            yield DuckDBSource(connection)
    else:
        with connect(warehouse) as connection:
            yield DuckDBSource(connection)
