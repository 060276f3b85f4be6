"""The marts that the pages read, taken anew after each build."""

import threading
import time
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from agent_warehouse.errors import UserError
from agent_warehouse.warehouse.connection import WarehouseBusyError
from agent_warehouse.warehouse.location import is_parquet_copy
from agent_warehouse.warehouse.marts import DuckDBSource
from agent_warehouse.warehouse.private_copy import CATALOG, attach_copy, scratch_database, state_of

# Views that pages read whole are run once, here. The rest are read a session at a time.
_STORED = {"calls", "errors", "feedback_scores", "session_records"}
_POLL_SECONDS = 2


class Snapshot:
    """The marts as they stood at one moment."""

    def __init__(self, source: Path) -> None:
        self.changed_at = datetime.fromtimestamp(state_of(source)[0] / 1e9, UTC)
        self._spill = TemporaryDirectory(prefix="agent-warehouse-", ignore_cleanup_errors=True)
        self.connection = scratch_database(Path(self._spill.name))
        if is_parquet_copy(source):
            for file in source.glob("*.parquet"):
                self.connection.read_parquet(str(file)).create(file.stem)
        else:
            self._load_copy(source)
        self.columns = DuckDBSource(self.connection).columns()

    def _load_copy(self, source: Path) -> None:
        attach_copy(self.connection, source, Path(self._spill.name), wait_seconds=0)
        for name, kind in self.connection.sql(f"""
            select table_name, table_type from information_schema.tables
            where table_catalog = '{CATALOG}' and table_schema = 'main'
        """).fetchall():
            stored_as = "table" if kind == "VIEW" and name in _STORED else "view"
            # A failed or partial build can leave a view broken. Only its own cards should suffer.
            with suppress(duckdb.BinderException, duckdb.CatalogException):
                self.connection.execute(
                    f'create {stored_as} "{name}" as from {CATALOG}.main."{name}"'
                )


class Follower:
    """Holds the newest snapshot, and takes another after each build."""

    def __init__(self, source: Path) -> None:
        self.source = source
        self.snapshot: Snapshot | None = None
        self.problem: UserError | None = None
        self._tried: tuple[int, ...] | None = None

    def refresh(self) -> None:
        """A failure leaves the last snapshot in use, and is kept in `problem`."""
        try:
            if (state := state_of(self.source)) != self._tried:
                self._tried = state
                self.snapshot, self.problem = Snapshot(self.source), None
        except WarehouseBusyError as error:
            self.problem, self._tried = error, None
        except UserError as error:
            self.problem = error
        except (OSError, duckdb.Error) as error:
            self.problem = UserError(f"Cannot take a copy of {self.source}: {error}")

    def follow(self) -> None:
        while True:
            time.sleep(_POLL_SECONDS)
            self.refresh()


@cache
def follower_of(source: Path) -> Follower:
    follower = Follower(source)
    follower.refresh()
    threading.Thread(target=follower.follow, daemon=True).start()
    return follower
