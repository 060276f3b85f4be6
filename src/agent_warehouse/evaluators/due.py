"""Works out which judgements are missing, stale or no longer wanted.

A judgement is fresh while its evaluator's version and its session's fingerprint are those that
it was stored with.
"""

from collections.abc import Mapping

import pyarrow as pa

from agent_warehouse.engine import Engine, Frame
from agent_warehouse.evaluators.custom.recipe import Inputs
from agent_warehouse.evaluators.judgements import SCHEMA, TOOL_CALLS

# A flag for each evaluator, since DuckDB cannot spill a list of names that it is gathering.
_HAS_FRESH = "bool_or(versions.place = %d) as has_%d"
_FLAG = "case when %s and not coalesce(fresh.has_%d, false) then '1' else '0' end"
_DUE = """
    select * from (
        select sessions.*, concat(%(flags)s) as due_flags
        from {sessions} as sessions
        left join (
            select stored.session_id, stored._fingerprint, %(has_fresh)s
            from {stored} as stored
            inner join {versions} as versions
                on stored.evaluator_name = versions.evaluator_name
                and stored.evaluator_version = versions.evaluator_version
            group by stored.session_id, stored._fingerprint
        ) as fresh
            on sessions.session_id = fresh.session_id and sessions.fingerprint = fresh._fingerprint
        where sessions.is_closed
    ) as flagged
    where due_flags like '%%1%%'
"""
_RETIRED = """
    select distinct stored.session_id, stored.evaluator_name
    from {stored} as stored
    left join {versions} as versions on stored.evaluator_name = versions.evaluator_name
    left join {wanted} as wanted on stored.session_id = wanted.session_id
    where stored.evaluator_version is not null
        and coalesce(substr(wanted.due_flags, versions.place, 1), '0') = '0'
"""


def due_sessions(inputs: Inputs, versions: Mapping[str, str], stored: Frame | None) -> Frame:
    """The closed sessions that lack a fresh judgement. `due_flags` has a 1 or 0 for each name."""
    engine, places = inputs.engine, list(enumerate(versions, 1))
    flags = (
        _FLAG % ("sessions.tool_call_count > 0" if name == TOOL_CALLS else "true", place)
        for place, name in places
    )
    has_fresh = (_HAS_FRESH % (place, place) for place, _ in places)
    return engine.query(
        _DUE % {"flags": ", ".join(flags), "has_fresh": ", ".join(has_fresh)},
        sessions=inputs.sessions,
        stored=engine.from_arrow(SCHEMA.empty_table()) if stored is None else stored,
        versions=_numbered(engine, versions),
    )


def retired(inputs: Inputs, versions: Mapping[str, str], stored: Frame) -> Frame:
    """The keys of the stored judgements that a first build would not make."""
    return inputs.engine.query(
        _RETIRED,
        stored=stored,
        versions=_numbered(inputs.engine, versions),
        wanted=due_sessions(inputs, versions, None),
    )


def _numbered(engine: Engine, versions: Mapping[str, str]) -> Frame:
    rows = [
        {"evaluator_name": name, "evaluator_version": version, "place": place}
        for place, (name, version) in enumerate(versions.items(), 1)
    ]
    return engine.from_arrow(pa.Table.from_pylist(rows))
