"""Refuses a warehouse that a newer release has built. The macro check_format_version records it."""

import duckdb

from agent_warehouse.errors import UserError

FORMAT_VERSION = 1


def check_format_version(connection: duckdb.DuckDBPyConnection) -> None:
    try:
        rows = connection.sql("select format_version from main_raw.warehouse_format").fetchall()
    except duckdb.CatalogException:
        return  # A new file, or a published copy.
    refuse_newer_format(max((version for (version,) in rows), default=FORMAT_VERSION))


def refuse_newer_format(found: int) -> None:
    if found > FORMAT_VERSION:
        raise UserError(
            f"This warehouse has format version {found}, and this release reads up to "
            f"{FORMAT_VERSION}. It was built by a newer release: upgrade agent-warehouse."
        )
