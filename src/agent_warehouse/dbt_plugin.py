"""Has dbt open the warehouse as the command line does: it waits for a held file, then explains."""

from functools import partial
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.exceptions import DbtRuntimeError

from agent_warehouse.errors import UserError
from agent_warehouse.warehouse.connection import open_when_free

_RESERVED_NAMES = ("main", "system", "temp")


class Plugin(BasePlugin):
    _first_connection: duckdb.DuckDBPyConnection | None = None

    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        """Called just before dbt connects. The file is held until then, so no one slips in."""
        if creds.database.lower() in _RESERVED_NAMES:
            raise DbtRuntimeError(
                f"DuckDB reserves the name {creds.database}. Call the warehouse something else."
            )
        opener = partial(duckdb.connect, creds.path, config=config)
        try:
            self._first_connection = open_when_free(Path(creds.path), opener)
        except UserError as error:
            raise DbtRuntimeError(str(error)) from None

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        if self._first_connection is not None:
            self._first_connection.close()
