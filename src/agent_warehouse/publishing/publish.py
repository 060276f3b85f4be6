"""Choose what leaves the warehouse."""

from dataclasses import replace
from itertools import chain
from pathlib import Path

import pyarrow as pa

from agent_warehouse.errors import UserError
from agent_warehouse.formats import utc
from agent_warehouse.publishing.catalogue import Column, Mart, read_catalogue
from agent_warehouse.publishing.targets import write_duckdb, write_parquet
from agent_warehouse.warehouse.location import PUBLICATION_TABLE
from agent_warehouse.warehouse.marts import open_marts

_DUCKDB_SUFFIXES = {".duckdb", ".ddb", ".db"}
_PUBLICATION = Mart(
    PUBLICATION_TABLE,
    "One row about this copy of the marts.",
    (
        Column("published_at", "When the copy was made, in UTC."),
        Column("includes_text", "False if every free-text column was left null."),
    ),
)


def publish_marts(warehouse: Path, target: Path, *, include_text: bool) -> list[str]:
    """Copy the marts to a DuckDB file or a Parquet folder, and return their names."""
    if target.exists() and target.samefile(warehouse):
        raise UserError(f"{target} is the warehouse itself. Publish to another path.")
    is_duckdb = target.suffix.lower() in _DUCKDB_SUFFIXES
    if target.exists() and target.is_dir() == is_duckdb:
        raise UserError(
            f"{target} is in the way: publish writes a file named *.duckdb, or a Parquet folder."
        )
    with open_marts(warehouse, for_long=True) as source:
        columns = source.columns()
        if include_text and "includes_text" in columns.get(PUBLICATION_TABLE, ()):
            said = source.stream(f"select includes_text from main.{PUBLICATION_TABLE}").read_all()
            if not all(said["includes_text"].to_pylist()):
                raise UserError(f"{warehouse} is a copy without text. Publish from the warehouse.")
        marts = _built_marts(columns, include_text)
        if not marts:
            raise UserError(f"{warehouse} has no marts in its schema main. Build it first.")
        now = utc.now().replace(microsecond=0)
        about = pa.table({"published_at": [now], "includes_text": [include_text]}).to_reader()
        tables = ((mart, source.stream(_query(mart, include_text))) for mart in marts)
        write = write_duckdb if is_duckdb else write_parquet
        write(chain(tables, [(_PUBLICATION, about)]), target.resolve())
    return [mart.name for mart in marts]


def _built_marts(built: dict[str, list[str]], include_text: bool) -> list[Mart]:
    """The described marts and columns that this warehouse has."""

    def noted(column: Column) -> Column:
        if include_text or not column.is_free_text:
            return column
        return replace(column, description=f"{column.description} Left out of this copy.")

    return [
        replace(mart, columns=tuple(noted(c) for c in mart.columns if c.name in built[mart.name]))
        for mart in read_catalogue()
        if mart.name in built
    ]


def _query(mart: Mart, include_text: bool) -> str:
    # A column that is left out stays, as nulls of its type, so that one query fits any copy.
    columns = (
        f"case when false then {column.name} end as {column.name}"
        if column.is_free_text and not include_text
        else column.name
        for column in mart.columns
    )
    return f"select {', '.join(columns)} from main.{mart.name}"
