"""Write marts as a DuckDB file or a Parquet folder, so that no reader sees half of one."""

import shutil
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from agent_warehouse.errors import UserError
from agent_warehouse.formats.drafts import draft_of
from agent_warehouse.publishing.catalogue import Mart
from agent_warehouse.warehouse.connection import WarehouseBusyError, connect, is_published_copy
from agent_warehouse.warehouse.location import is_parquet_copy

# BI tools that embed DuckDB 1.2 must be able to open a copy.
_OLDEST_CLIENT: dict[str, Any] = {"storage_compatibility_version": "v1.2.0"}

Tables = Iterable[tuple[Mart, pa.RecordBatchReader]]


def write_duckdb(tables: Tables, target: Path) -> None:
    with draft_of(target) as draft:
        _check_replaceable(target, scratch=draft.with_suffix(".held"))
        with duckdb.connect(draft, config=_OLDEST_CLIENT) as connection:
            for mart, rows in tables:
                connection.from_arrow(rows).create(mart.name)
                comments = {f'table "{mart.name}"': mart.description} | {
                    f'column "{mart.name}"."{column.name}"': column.description
                    for column in mart.columns
                }
                connection.execute(
                    ";".join(
                        f"comment on {subject} is {duckdb.ConstantExpression(text)}"
                        for subject, text in comments.items()
                    )
                )
            # Closing would write the log into the file too, but hide a full disk.
            connection.execute("checkpoint")
        # A client that wrote to the old copy left this log, which must not replay on the new one.
        Path(f"{target}.wal").unlink(missing_ok=True)


def write_parquet(tables: Tables, target: Path) -> None:
    """No file is replaced until all are written."""
    with ExitStack() as drafts:
        for mart, rows in tables:
            path = target / f"{mart.name}.parquet"
            if path.exists() and not is_parquet_copy(target):
                raise UserError(f"{path} is not of a published copy. Publish to another folder.")
            fields = [
                field.with_metadata({"comment": column.description})
                for field, column in zip(rows.schema, mart.columns, strict=True)
            ]
            schema = pa.schema(fields, metadata={"comment": mart.description})
            draft = drafts.enter_context(draft_of(path))
            with pq.ParquetWriter(draft, schema, compression="zstd") as writer:
                for batch in rows:
                    writer.write_batch(batch)


def _check_replaceable(target: Path, scratch: Path) -> None:
    if not target.exists() or target.stat().st_size == 0:
        return
    try:
        is_copy = _opens_as_a_copy(target)
    except WarehouseBusyError:
        # A BI tool that opened it for writing keeps us out, but not out of a copy.
        is_copy = _opens_as_a_copy(shutil.copyfile(target, scratch))
    if not is_copy:
        raise UserError(f"{target} is not a published copy. Delete it, or publish to another path.")


def _opens_as_a_copy(path: Path) -> bool:
    try:
        with connect(path, wait_seconds=0) as connection:
            return is_published_copy(connection)
    except WarehouseBusyError:
        raise
    except UserError:
        return False
