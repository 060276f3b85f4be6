"""Starts a run, or runs a saved one again."""

import sys
from contextlib import redirect_stdout
from pathlib import Path

import duckdb

from agent_warehouse.building.config import last_build_vars, read_config
from agent_warehouse.errors import UserError
from agent_warehouse.formats.csv_tables import read_list
from agent_warehouse.runs import store
from agent_warehouse.runs.effects import Effects
from agent_warehouse.runs.parameters import Parameters
from agent_warehouse.runs.reference import References, read_reference
from agent_warehouse.runs.results import Results
from agent_warehouse.runs.scoring import score
from agent_warehouse.runs.selection import choose_sessions
from agent_warehouse.runs.store import Run


def start(connection: duckdb.DuckDBPyConnection, name: str, parameters: Parameters) -> Run:
    lists: dict[str, list[str]] = {}
    references: References = {}
    if file := parameters.sessions_file:
        lists[file] = read_list(Path(file), "session_id")
    if file := parameters.reference_file:
        references = read_reference(Path(file))
        lists[file] = list(references)
    session_ids, notes = choose_sessions(connection, parameters, lists)
    references = {id_: references[id_] for id_ in session_ids if id_ in references}
    return _run(connection, name, parameters, session_ids, references, notes, None)


def copy(connection: duckdb.DuckDBPyConnection, original: Run, name: str | None) -> Run:
    """The same records and expected calls, whatever the filters and files would give today."""
    session_ids, references = store.records(connection, original)
    if not session_ids:
        raise UserError(f"Every record of run {original.run_id} has been erased.")
    name = original.name if name is None else name
    return _run(connection, name, original.parameters, session_ids, references, [], original)


def _run(
    connection: duckdb.DuckDBPyConnection,
    name: str,
    parameters: Parameters,
    session_ids: list[str],
    references: References,
    notes: list[str],
    original: Run | None,
) -> Run:
    if not name.strip():
        raise UserError("A run needs a name.")
    config = read_config(Path(parameters.config_file) if parameters.config_file else None)
    # A warehouse that was built before 0.2.3 records only the command line's vars.
    built_with = last_build_vars(connection)
    results = Results(connection, session_ids, built_with.get("judged_with", built_with), config)
    effects = Effects(parameters.read_only_tools, parameters.changing_tools)
    # What a user's evaluator prints must stay out of the JSON on standard output.
    with redirect_stdout(sys.stderr):
        scores, outcomes = score(connection, parameters, session_ids, results, references, effects)
    notes = [*notes, *effects.notes(references)]
    return store.save(
        connection, name, parameters, notes, session_ids, references, scores, outcomes, original
    )
