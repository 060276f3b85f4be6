"""Erases people by writing the warehouse again without them, and swapping the files.

A deleted row stays in DuckDB's freed blocks, so their rows are never written to the new file.
"""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import duckdb

from agent_warehouse.building.config import last_build_vars
from agent_warehouse.errors import UserError
from agent_warehouse.formats.drafts import draft_of, remove_drafts
from agent_warehouse.privacy.erased import record
from agent_warehouse.privacy.footprint import RAW_LINES, find_footprint
from agent_warehouse.privacy.tables import (
    BUILD_STATE,
    CARRIED_OVER,
    LEFT_AS_BUILT,
    OUR_MODELS,
    plan_tables,
)
from agent_warehouse.warehouse.connection import connect
from agent_warehouse.warehouse.location import require_duckdb

_RUNS = '"main"."evaluation_runs"'
# A saved --where may name them. A run's counts name nobody, and stay.
_RUNS_WITHOUT_IDS = f"""(
    select * replace (
        if(
            exists (
                from (from their_users union all from their_devices union all from their_sessions)
                where contains(parameters ->> 'where', replace(id, '''', ''''''))
            ),
            json_merge_patch(parameters, '{{"where": "(erased)"}}'),
            parameters
        ) as parameters
    )
    from {_RUNS}
)"""


class Erasure:
    def __init__(self, path: Path, old: duckdb.DuckDBPyConnection, users: Sequence[str]) -> None:
        self._path, self._old = path, old
        self._variables = last_build_vars(old)
        _check_staged(old)
        self._footprint = find_footprint(old, users)
        self._tables = plan_tables(old)

    def preview(self) -> dict[str, int]:
        """How much of each thing will go."""
        found = self._footprint
        shared = found.sessions - found.ids["session"]
        counts = {
            "events": len(found.event_lines),
            "spans": len(found.span_lines),
            "rejected lines": len(found.rejected_lines),
            "sessions": len(found.ids["session"]),
            "sessions shared with others, who keep their part": len(shared),
            "devices": len(found.ids["device"]),
        }
        for table in self._tables:
            if table.name == "llm_answers" or not table.is_model:
                counts[f"rows of {table.full_name}"] = self._count(table.relation, table.is_theirs)
        return {name: count for name, count in counts.items() if count}

    def input_files(self) -> list[str]:
        """Where their lines came from, but for an `events_table` that is erased with the rest."""
        tables = {name.lower() for table in self._tables for name in (table.name, table.full_name)}
        return sorted(name for name in self._footprint.file_names if name.lower() not in tables)

    def carry_out(self) -> bool:
        """All or nothing. Returns whether the rebuild used the same models as the last build."""
        from agent_warehouse.building.runner import run_dbt

        remove_drafts(self._path)
        with draft_of(self._path) as draft:
            self._copy_others(draft)
            with connect(draft, write=True) as new:
                self._prepare_rebuild(new)
            run_dbt(
                ["run", "--exclude", *LEFT_AS_BUILT], warehouse=draft, variables=self._variables
            )
            with connect(draft, write=True) as new:
                is_same = _has_same_models(self._old, new)
                # Closing would write the log into the file too, but hide a full disk.
                new.execute("checkpoint")
            shutil.copymode(self._path, draft)
            # A killed build leaves the rows that it spilled here.
            shutil.rmtree(f"{self._path}.tmp", ignore_errors=True)
            if os.name == "nt":  # Windows cannot replace an open file.
                self._old.close()
        return is_same

    def _count(self, relation: str, condition: str) -> int:
        [(count,)] = self._old.sql(f"select count(*) from {relation} where {condition}").fetchall()
        return int(count)

    def _copy_others(self, draft: Path) -> None:
        [(source, storage)] = self._old.sql("""
            select replace(database_name, '"', '""'), rtrim(tags['storage_version'], '+')
            from duckdb_databases()
            where database_name = current_database()
        """).fetchall()
        file = duckdb.ConstantExpression(str(draft))
        self._old.execute(
            f"attach {file} as erasure_draft (read_write, storage_version '{storage}')"
        )
        self._old.execute(f'copy from database "{source}" to erasure_draft (schema)')
        for table in self._tables:
            if not table.is_rebuilt:
                rows = _RUNS_WITHOUT_IDS if table.relation == _RUNS else table.relation
                self._old.execute(
                    f"insert into erasure_draft.{table.relation} "
                    f"select * from {rows} where ({table.is_theirs}) is not true"
                )
        self._old.execute("checkpoint erasure_draft; detach erasure_draft")

    def _prepare_rebuild(self, new: duckdb.DuckDBPyConnection) -> None:
        new.execute(
            f"""
            insert into {RAW_LINES} by name
            select
                coalesce(max(_load_id), 0) as _load_id,
                ((coalesce(max(_line_id), 0) >> 32) + 1) << 32 as _line_id,
                current_localtimestamp() as loaded_at,
                'erasure' as kind,
                ? as manifest
            from {RAW_LINES}
            """,
            [record(self._footprint.ids)],
        )
        # A model with no state is built whole.
        new.execute(
            f"delete from {BUILD_STATE} where node_id like 'model.%' and node_id not in ?",
            [[OUR_MODELS + name for name in CARRIED_OVER]],
        )


@contextmanager
def plan_erasure(path: Path, users: Sequence[str]) -> Iterator[Erasure]:
    """Keeps builds out meanwhile, since what they loaded would be lost in the swap."""
    require_duckdb(path, "erase")
    if not all(user.strip() for user in users):
        raise UserError("A user id cannot be empty.")
    path = path.resolve()
    try:
        # The log of a killed build holds rows too, and must not replay on the new file.
        with connect(path, write=True) as connection:
            connection.execute("checkpoint")
        with connect(path) as old:
            yield Erasure(path, old, users)
    except (duckdb.Error, UserError) as error:
        raise UserError(f"Nothing was erased. {str(error).splitlines()[0]}") from error


def _check_staged(connection: duckdb.DuckDBPyConnection) -> None:
    load_ids = connection.execute(
        f"select load_id from {BUILD_STATE} where node_id in ?",
        [[OUR_MODELS + "raw_lines", OUR_MODELS + "base_duplicates"]],
    ).fetchall()
    if len(load_ids) != 2 or load_ids[0] != load_ids[1]:
        raise UserError("The last build did not finish. Build again, then erase.")


def _has_same_models(old: duckdb.DuckDBPyConnection, new: duckdb.DuckDBPyConnection) -> bool:
    """A model that only an earlier release had does not count: its table is left empty."""
    sql = f"select node_id, definition from {BUILD_STATE}"
    rebuilt = dict(new.sql(sql).fetchall())
    return all(
        rebuilt.get(node_id) == definition
        for node_id, definition in old.sql(sql).fetchall()
        if node_id in rebuilt or not node_id.startswith(OUR_MODELS)
    )
