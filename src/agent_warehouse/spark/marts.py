"""A Spark warehouse's marts, for `publish` and the summary of a build."""

from collections.abc import Iterator
from pathlib import Path
from uuid import uuid4

import pyarrow as pa
import pyarrow.dataset as ds

from agent_warehouse.engine.spark import as_on_duckdb
from agent_warehouse.errors import UserError
from agent_warehouse.spark.folder import is_warehouse
from agent_warehouse.spark.session import open_store
from agent_warehouse.warehouse.marts import BATCH_ROWS


class SparkSource:
    def __init__(self, warehouse: Path) -> None:
        if not is_warehouse(warehouse):
            raise UserError(f"{warehouse} is a folder, but not a Spark warehouse.")
        self._store = open_store(warehouse)
        views = self._store.folder.views()
        if views and not any(map(self._store.session.catalog.tableExists, views)):
            raise UserError(f"{warehouse} has moved or lost its catalogue. Build it again first.")

    def columns(self) -> dict[str, list[str]]:
        session = self._store.session
        if not session.catalog.databaseExists("main"):
            return {}
        tables = session.sql("show tables in main").filter("not isTemporary").collect()
        return {row.tableName: session.table(f"main.{row.tableName}").columns for row in tables}

    def stream(self, query: str) -> pa.RecordBatchReader:
        """The executors write the rows, so that the driver never holds them."""
        folder = self._store.folder
        path = folder.scratch / uuid4().hex
        self._store.session.sql(query).write.parquet(str(path))
        files = ds.dataset(path)

        def batches() -> Iterator[pa.RecordBatch]:
            yield from files.to_batches(
                batch_size=BATCH_ROWS, fragment_readahead=1, batch_readahead=1
            )
            folder.discard(path)

        rows = pa.RecordBatchReader.from_batches(files.schema, batches())
        return rows.cast(as_on_duckdb(files.schema))
