"""Opens a DuckDB warehouse, waiting a little for one that is in use."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import duckdb
import tenacity

from agent_warehouse.errors import UserError
from agent_warehouse.warehouse.format_version import check_format_version
from agent_warehouse.warehouse.location import PUBLICATION_TABLE, is_parquet_copy, require_duckdb

LOCK_WAIT_SECONDS = 10.0


class WarehouseBusyError(UserError):
    """Another process holds the file."""


def connect(
    path: Path, *, write: bool = False, wait_seconds: float = LOCK_WAIT_SECONDS
) -> duckdb.DuckDBPyConnection:
    """Open a DuckDB file or a Parquet copy. Close it soon: even a reader keeps builds out."""
    require_duckdb(path, "this command", " `agent-warehouse publish marts.duckdb` makes one.")
    if is_parquet_copy(path):
        connection = duckdb.connect()
        for file in path.glob("*.parquet"):
            connection.read_parquet(str(file)).create_view(file.stem)
    else:
        # Without the prefix, DuckDB takes a CSV or JSON file for a database of one table.
        opener = partial(duckdb.connect, f"duckdb:{path.absolute()}", read_only=not write)
        connection = open_when_free(path, opener, wait_seconds)
    connection.execute("set timezone = 'UTC'")
    return connection


def is_published_copy(connection: duckdb.DuckDBPyConnection) -> bool:
    """Not if it has landed events: a copy that was since built on is a warehouse."""
    columns = connection.sql("select table_name, column_name from duckdb_columns()").fetchall()
    return (PUBLICATION_TABLE, "includes_text") in columns and "raw_lines" not in dict(columns)


@contextmanager
def expecting_a_whole_build() -> Iterator[None]:
    try:
        yield
    except duckdb.CatalogException as error:
        raise UserError(
            "This warehouse is not fully built. Run `agent-warehouse build`."
        ) from error


def each_row(result: duckdb.DuckDBPyConnection) -> Iterator[tuple[Any, ...]]:
    """The rows of the query that was last executed, without holding them all."""
    while rows := result.fetchmany(2048):
        yield from rows


def open_when_free(
    path: Path,
    opener: Callable[[], duckdb.DuckDBPyConnection],
    wait_seconds: float = LOCK_WAIT_SECONDS,
) -> duckdb.DuckDBPyConnection:
    """Wait briefly for a file that another process holds, and refuse one of a newer format."""
    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(WarehouseBusyError),
        stop=tenacity.stop_after_delay(wait_seconds),
        wait=tenacity.wait_fixed(0.1),
        reraise=True,
    )
    connection = retrying(_open, path, opener)
    try:
        check_format_version(connection)
    except UserError:
        connection.close()
        raise
    return connection


def _open(path: Path, opener: Callable[[], duckdb.DuckDBPyConnection]) -> duckdb.DuckDBPyConnection:
    try:
        return opener()
    except duckdb.Error as error:
        cause = str(error).splitlines()[0]
        # DuckDB has no error type for a lock. These are its words on Unix and on Windows.
        if "Could not set lock" in cause or "already open in" in str(error):
            holder = re.search(r" \(PID \d+\)", str(error))
            raise WarehouseBusyError(
                f"{path} is in use by another process{holder[0] if holder else ''}. Let the build "
                "finish or close the program that holds it, then try again. Point BI tools at a "
                "copy made by `agent-warehouse publish`."
            ) from error
        raise UserError(f"Cannot open the warehouse {path}: {cause}") from error
