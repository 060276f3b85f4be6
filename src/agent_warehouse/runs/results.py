"""Gathers evaluators' results for a run's sessions: stored ones, or else judged on the spot."""

from collections.abc import Iterator, Mapping
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from agent_warehouse.engine import engine_for
from agent_warehouse.engine.base import whole_groups
from agent_warehouse.errors import UserError
from agent_warehouse.evaluators import registry, tool_calls
from agent_warehouse.evaluators.batch import EVENT_SCHEMA, RESULT_SCHEMA, Batch, conformed
from agent_warehouse.evaluators.custom.recipe import Inputs, Recipe
from agent_warehouse.evaluators.custom.settings import parse

_EVENTS = "main_evaluators.int_evaluator_events"
_JUDGEMENTS = "main_evaluators.int_judgements"
_SESSIONS = "main_evaluators.int_evaluator_sessions"
_VERSION = pa.field("evaluator_version", pa.string())
_SESSION_RESULTS = pa.schema(
    [("session_id", pa.string()), *RESULT_SCHEMA, _VERSION, ("has_failed", pa.bool_())]
)
_CALL_RESULTS = tool_calls.SCHEMA.append(_VERSION)
_PROBLEM_SIGNALS = ("user_friction", "data_quality", "negative_feedback")


class Results:
    """A build judges closed sessions only, and only with the evaluators that it was given."""

    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        session_ids: list[str],
        built_with: Mapping[str, Any],
        config: Mapping[str, Any],
    ) -> None:
        self._connection = connection
        self._session_ids = set(session_ids)
        self._built_with, self._config = built_with, config
        built, added = (
            {each.name: each for each in parse(variables.get("custom_evaluators"))}
            for variables in (built_with, config)
        )
        self._custom = built | added
        self._as_built = built.keys() - added.keys()
        self._name_sessions("run_sessions", self._session_ids)

    def of_sessions(self, evaluator_name: str) -> pa.Table:
        # A stored result stands unless --config defines the evaluator in another way.
        wanted = self._recipe(evaluator_name) if self._new_settings(evaluator_name) else None
        stored = self._connection.sql(
            f"""
            select
                *,
                session_id in (
                    select session_id from {_JUDGEMENTS}
                    where evaluator_name = $1 and _fingerprint is null
                ) as has_failed
            from main.evaluator_results semi join run_sessions using (session_id)
            where
                origin = 'warehouse'
                and evaluator_name = $1
                and evaluator_version = coalesce($2, evaluator_version)
            """,
            params=[evaluator_name, wanted and wanted.version],
        ).to_arrow_table()
        tables = [conformed(stored, _SESSION_RESULTS)]
        if due := self._session_ids - set(stored["session_id"].to_pylist()):
            recipe = wanted or self._recipe(evaluator_name)
            if recipe is None:
                raise self._unknown(evaluator_name)
            evaluator = recipe.make()
            for batch in self.batches(due):
                rows = evaluator.judge(batch).append_column("session_id", batch.session_ids)
                if "is_final" in rows.column_names:
                    rows = rows.append_column("has_failed", pc.invert(rows["is_final"]))
                tables.append(conformed(versioned(rows, evaluator.version), _SESSION_RESULTS))
        return pa.concat_tables(tables)

    def of_calls(self) -> pa.Table:
        stored = self._connection.sql(
            "select * from main.tool_call_evaluations semi join run_sessions using (session_id)"
        ).to_arrow_table()
        with_calls = self._connection.sql("""
            select session_id from main.session_records semi join run_sessions using (session_id)
            where tool_call_count > 0
        """).fetchall()
        due = {row[0] for row in with_calls} - set(stored["session_id"].unique().to_pylist())
        judged = [versioned(tool_calls.judge(b), tool_calls.VERSION) for b in self.batches(due)]
        return pa.concat_tables(conformed(table, _CALL_RESULTS) for table in [stored, *judged])

    def batches(self, session_ids: set[str]) -> Iterator[Batch]:
        if not session_ids:
            return
        self._name_sessions("due_sessions", session_ids)
        events = self._connection.sql(f"""
            select * from {_EVENTS} semi join due_sessions using (session_id)
            order by session_id, event_number
        """)
        for table in whole_groups(events.to_arrow_reader(2048), "session_id"):
            yield Batch(conformed(table, EVENT_SCHEMA))

    def detects_problem(self, evaluator_name: str) -> bool:
        custom = self._custom.get(evaluator_name)
        return custom.detects_problem if custom else evaluator_name in _PROBLEM_SIGNALS

    def evaluator_names(self) -> list[str]:
        stored = self._connection.sql(
            "select distinct evaluator_name from main.evaluator_results where origin = 'warehouse'"
        ).fetchall()
        return sorted({row[0] for row in stored} | self._custom.keys())

    def _recipe(self, name: str) -> Recipe | None:
        """Only this one is prepared, so that another's missing file cannot stop the run."""
        engine = engine_for(self._connection)
        inputs = Inputs(engine, engine.table(_SESSIONS), engine.table(_EVENTS))
        variables = {**self._built_with, **self._new_settings(name)}
        return next(iter(registry.recipes(variables, inputs, name=name)), None)

    def _new_settings(self, name: str) -> Mapping[str, Any]:
        """A custom evaluator that --config does not name stays as the build had it."""
        return {} if name in self._as_built else self._config

    def _unknown(self, name: str) -> UserError:
        names = self.evaluator_names()
        known = f" The evaluators are {', '.join(names)}." if names else ""
        return UserError(f"There is no metric or evaluator {name!r}.{known}")

    def _name_sessions(self, view: str, session_ids: set[str]) -> None:
        ids = pa.array(session_ids, pa.string())
        self._connection.register(view, pa.table({"session_id": ids}))


def versioned(table: pa.Table, version: str) -> pa.Table:
    return table.append_column(_VERSION, pa.repeat(version, len(table)))
