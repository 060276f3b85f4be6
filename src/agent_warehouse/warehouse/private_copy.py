"""Long reads go to a private copy of the warehouse, because any reader keeps builds out."""

import shutil
from contextlib import suppress
from pathlib import Path

import duckdb

from agent_warehouse.warehouse.connection import connect

CATALOG = "copied"


def scratch_database(folder: Path) -> duckdb.DuckDBPyConnection:
    """An empty database in memory, which spills to `folder`."""
    connection = duckdb.connect(
        config={"temp_directory": str(folder), "autoinstall_known_extensions": False}
    )
    connection.execute("set global timezone = 'UTC'")
    return connection


def attach_copy(
    connection: duckdb.DuckDBPyConnection, source: Path, folder: Path, wait_seconds: float
) -> None:
    """Copy the warehouse into `folder`, as it stands between builds, and attach it as CATALOG."""
    copy, log = folder / "copy.duckdb", folder / "copy.duckdb.wal"
    copied_state = None
    while copied_state != state_of(source):
        # Opening it for a moment shows that no build is under way; copying bytes takes no lock.
        with connect(source, wait_seconds=wait_seconds):
            copied_state = state_of(source)
        shutil.copyfile(source, copy)
        log.unlink(missing_ok=True)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{source}.wal", log)
    connection.execute(f"attach {duckdb.ConstantExpression(str(copy))} as {CATALOG} (read_only)")
    # Where an open file can be deleted, not even `kill -9` leaves conversations behind.
    with suppress(PermissionError):
        copy.unlink()
        log.unlink(missing_ok=True)


def state_of(source: Path) -> tuple[int, ...]:
    """Changes whenever the data does. It starts with the time of the last change."""
    stats = [source.stat()]
    with suppress(FileNotFoundError):
        stats.append(Path(f"{source}.wal").stat())
    return (max(stat.st_mtime_ns for stat in stats), *(stat.st_size for stat in stats))
