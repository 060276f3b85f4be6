"""Decides, from its columns and its origin, what an erasure keeps of each table."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection

BUILD_STATE = "main_raw.build_state"
OUR_MODELS = "model.agent_warehouse."
# Models that an erasure must not run: they would load, pay for answers or move the clock.
LEFT_AS_BUILT = ("raw_lines", "llm_answers", "int_as_of", "build_settings")
# These keep their rows. Every other model starts empty, so no aggregate of the old rows is copied.
CARRIED_OVER = (*LEFT_AS_BUILT, "int_judgements")

_TABLES = f"""
    select
        table_name,
        schema_name || '.' || table_name,
        format('"{{}}"."{{}}"', replace(schema_name, '"', '""'), replace(table_name, '"', '""')),
        list(lower(column_name)),
        starts_with(schema_name, 'main')
        and '{OUR_MODELS}' || table_name in (select node_id from {BUILD_STATE})
    from duckdb_tables() inner join duckdb_columns() using (database_name, schema_name, table_name)
    where database_name = current_database()
    group by schema_name, table_name
    order by min(duckdb_tables.table_oid)
"""


@dataclass(frozen=True)
class Table:
    name: str
    full_name: str
    relation: str
    is_rebuilt: bool
    is_model: bool
    is_theirs: str  # a SQL condition on its rows


def plan_tables(connection: DuckDBPyConnection) -> list[Table]:
    """Every table in the file, the user's own included. `find_footprint` must have run."""
    return [
        Table(
            name,
            full_name,
            relation,
            is_model and name not in CARRIED_OVER,
            is_model,
            _is_theirs(columns),
        )
        for name, full_name, relation, columns, is_model in connection.sql(_TABLES).fetchall()
    ]


def _is_theirs(columns: list[str]) -> str:
    if "_line_id" in columns:
        return "_line_id in (from their_lines)"
    conditions = [
        f"cast({key}_id as string) in (from their_{key}s)"
        for key in ("session", "device")
        if f"{key}_id" in columns
    ]
    if "person_id" in columns:
        conditions.append(
            "cast(person_id as string) in (from their_users union from their_devices)"
        )
    anonymous = " or ".join(conditions) or "false"
    if "user_id" not in columns:
        return anonymous
    return f"if(user_id is null, {anonymous}, cast(user_id as string) in (from their_users))"
