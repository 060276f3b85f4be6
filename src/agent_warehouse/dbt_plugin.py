"""Opens the warehouse for dbt: it waits for a held file, and sets the file up for wide rows."""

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
# Half of DuckDB's default. Each thread holds a group of rows uncompressed until it is full.
ROW_GROUP_SIZE = 61_440
_FILE_TO_ATTACH = """
    select database_name, path from duckdb_databases()
    where database_name = current_database() and type = 'duckdb' and path is not null
        and not readonly and current_setting('enable_external_access')
"""


class Plugin(BasePlugin):
    _first_connection: duckdb.DuckDBPyConnection | None = None

    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        """Called just before dbt connects. The file is held until then, so no one slips in."""
        if creds.database.lower() in _RESERVED_NAMES:
            raise DbtRuntimeError(
                f"DuckDB reserves the name {creds.database}. Call the warehouse something else."
            )
        opener = partial(_connect, creds.path, config)
        try:
            self._first_connection = open_when_free(Path(creds.path), opener)
        except UserError as error:
            raise DbtRuntimeError(str(error)) from None

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        if self._first_connection is not None:
            self._first_connection.close()


def _connect(path: str, config: dict[str, Any]) -> duckdb.DuckDBPyConnection:
    """DuckDB takes a row group size only in `attach`, so the file is attached a second time."""
    connection = duckdb.connect(path, config=config)
    try:
        for name, file in connection.sql(_FILE_TO_ATTACH).fetchall():
            database = '"{}"'.format(name.replace('"', '""'))
            connection.execute(f"""
                attach ':memory:' as _elsewhere;
                use _elsewhere;
                detach {database};
                attach {duckdb.ConstantExpression(file)} as {database}
                    (row_group_size {ROW_GROUP_SIZE});
                use {database};
                detach _elsewhere
            """).fetchall()
    except duckdb.Error:
        connection.close()
        raise
    return connection
