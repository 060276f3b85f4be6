"""Decides, from its columns and its origin, what an erasure keeps of each table."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from agent_warehouse.formats.csv_tables import column_name
from agent_warehouse.formats.row_keys import row_key
from agent_warehouse.privacy.erased import FLOAT_ID
from agent_warehouse.privacy.footprint import RAW_LINES

BUILD_STATE = "main_raw.build_state"
OUR_MODELS = "model.agent_warehouse."
# Models that an erasure must not run: they would load, pay for answers or move the clock.
LEFT_AS_BUILT = ("raw_lines", "llm_answers", "int_as_of", "build_settings")
# These keep their rows. Every other model starts empty, so no aggregate of the old rows is copied.
CARRIED_OVER = (*LEFT_AS_BUILT, "int_judgements")

_THEIR_KEYS = f"select row_key from {RAW_LINES} where _line_id in (from their_lines)"
_TABLES = f"""
    select
        table_name,
        schema_name || '.' || table_name,
        format('"{{}}"."{{}}"', replace(schema_name, '"', '""'), replace(table_name, '"', '""')),
        list(column_name order by column_index),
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


def _is_theirs(headings: list[str]) -> str:
    if "_line_id" in headings:
        return "_line_id in (from their_lines)"
    columns = {column_name(each): '"{}"'.format(each.replace('"', '""')) for each in headings}

    def is_in(name: str, ids: str) -> str:
        if name not in columns:
            return "false"
        text = f"cast({columns[name]} as string)"
        whole = f"regexp_extract({text}, '{FLOAT_ID.pattern}', 1)"
        return f"({text} in ({ids}) or {whole} in ({ids}))"

    anonymous = " or ".join(
        [
            is_in("session_id", "from their_sessions"),
            is_in("device_id", "from their_devices"),
            is_in("person_id", "from their_users union from their_devices"),
        ]
    )
    is_unnamed = f"coalesce(cast({columns.get('user_id', 'null')} as string), '') = ''"
    by_ids = f"if({is_unnamed}, {anonymous}, {is_in('user_id', 'from their_users')})"
    # An events table names the agent's session only inside its properties.
    return (
        f"{by_ids} or {row_key(columns)} in ({_THEIR_KEYS})" if "event_type" in columns else by_ids
    )
