"""Works out which judgements are missing or stale, and reads only those sessions' text, once.

A judgement is fresh while its evaluator's version and its session's fingerprint are those that
it was stored with.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

import pyarrow as pa

from agent_warehouse.engine import Engine, Frame
from agent_warehouse.evaluators import reading, tool_calls
from agent_warehouse.evaluators.batch import RESULT_SCHEMA
from agent_warehouse.evaluators.custom import llm
from agent_warehouse.evaluators.custom.recipe import Inputs, Recipe
from agent_warehouse.evaluators.custom.texts import NO_TEXT
from agent_warehouse.evaluators.judgements import SCHEMA, TOOL_CALLS, judge_batch
from agent_warehouse.formats import utc

_WANTED = f"""
    select sessions.*, versions.*
    from {{sessions}} as sessions
    cross join {{versions}} as versions
    where sessions.is_closed
        and (versions.evaluator_name <> '{TOOL_CALLS}' or sessions.tool_call_count > 0)
"""
_DUE = """
    select * from {wanted} as wanted
    where not exists (
        select 1 from {stored} as stored
        where stored.session_id = wanted.session_id
            and stored.evaluator_name = wanted.evaluator_name
            and stored.evaluator_version = wanted.evaluator_version
            and stored._fingerprint = wanted.fingerprint
    )
"""
_RETIRED = """
    select distinct session_id, evaluator_name from {stored} as stored
    where evaluator_version is not null and not exists (
        select 1 from {wanted} as wanted
        where wanted.session_id = stored.session_id
            and wanted.evaluator_name = stored.evaluator_name
    )
"""
# A flag for each evaluator, since DuckDB cannot spill a list of names that it is gathering.
_FLAG = "cast(max(case when names.place = %d then 1 else 0 end) as string)"
_DUE_SESSIONS = """
    select due.session_id, due.started_at, due.event_count, due.fingerprint, concat(%s) as due_flags
    from {due} as due
    inner join {names} as names on due.evaluator_name = names.evaluator_name
    group by due.session_id, due.started_at, due.event_count, due.fingerprint
"""
_COUNTS = "select due_flags, count(*) as session_count from {due} as due group by due_flags"
_EVENTS_TO_JUDGE = """
    select
        events.*,
        case when events.event_number = 1 then due.fingerprint end as fingerprint,
        case when events.event_number = 1 then due.due_flags end as due_flags
    from {events} as events
    inner join {due} as due
        on events.session_id = due.session_id and events.session_started_at = due.started_at
"""
_FEW_SESSIONS = 2500
# Without a final answer the fingerprint stays null, so that the next build looks again.
_FROM_ANSWERS = f"""
    select
        due.session_id,
        due.evaluator_name,
        due.evaluator_version,
        case when answers.is_final or not due.has_text then due.fingerprint end as _fingerprint,
        judges.evaluator_model,
        judges.output_type,
        judges.selection_mode,
        case
            when due.has_text then coalesce(answers.rationale, judges.why_not_asked)
            else '{NO_TEXT}'
        end as rationale,
        {", ".join(f"answers.{name}" for name in RESULT_SCHEMA.names if name != "rationale")},
        answers._evaluated_at
    from {{due}} as due
    inner join {{judges}} as judges on due.evaluator_name = judges.evaluator_name
    left join (
        select
            *,
            row_number() over (
                partition by session_id, evaluator_name, evaluator_version, _fingerprint
                order by _load_id desc
            ) as recency
        from {{answers}} as answers
    ) as answers
        on due.session_id = answers.session_id
        and due.evaluator_name = answers.evaluator_name
        and due.evaluator_version = answers.evaluator_version
        and due.fingerprint = answers._fingerprint
        and answers.recency = 1
"""


def changed_judgements(
    inputs: Inputs, recipes: Sequence[Recipe], answers: Frame, stored: Frame | None
) -> Frame:
    """The rows that replace stored ones. A row with no version retires a judgement."""
    engine = inputs.engine
    judges = [recipe for recipe in recipes if isinstance(recipe, llm.Judge)]
    local = [recipe for recipe in recipes if recipe not in judges]
    versions = {**_versions(local), TOOL_CALLS: tool_calls.VERSION}
    parts = [engine.from_arrow(SCHEMA.empty_table())]

    judged = judge(inputs, due_judgements(inputs, versions, stored), local, SCHEMA)
    if judged is not None:
        parts.append(judged)
    if judges:
        due = due_judgements(inputs, _versions(judges), stored)
        described = engine.from_arrow(pa.Table.from_pylist([each.described() for each in judges]))
        parts.append(engine.query(_FROM_ANSWERS, due=due, judges=described, answers=answers))
    if stored is not None:
        wanted = due_judgements(inputs, versions | _versions(judges), None)
        parts.append(engine.query(_RETIRED, wanted=wanted, stored=stored))
    return _union(engine, parts)


def due_judgements(inputs: Inputs, versions: Mapping[str, str], stored: Frame | None) -> Frame:
    """A row for each closed session and evaluator that has no fresh judgement in `stored`."""
    engine = inputs.engine
    table = pa.table({"evaluator_name": [*versions], "evaluator_version": [*versions.values()]})
    wanted = engine.query(_WANTED, sessions=inputs.sessions, versions=engine.from_arrow(table))
    return wanted if stored is None else engine.query(_DUE, wanted=wanted, stored=stored)


def judge(inputs: Inputs, due: Frame, recipes: Sequence[Recipe], schema: pa.Schema) -> Frame | None:
    """The judgements that `due` lists, or None if it is empty."""
    engine, events = inputs.engine, inputs.events
    names = [*(recipe.name for recipe in recipes), TOOL_CALLS]
    due = engine.keep(_by_session(engine, due, names))
    counts = engine.collect(engine.query(_COUNTS, due=due)).to_pydict()
    if not counts["due_flags"]:
        return None
    evaluators = [
        recipe.make()
        for place, recipe in enumerate(recipes)
        if any(flags[place] == "1" for flags in counts["due_flags"])
    ]
    slices: Iterable[str] = ()
    if sum(counts["session_count"]) < _FEW_SESSIONS:
        events = reading.by_name(engine, events, due)
    else:
        slices = reading.by_time(engine, due)
    events = engine.query(_EVENTS_TO_JUDGE, events=events, due=due)
    function = partial(judge_batch, names, evaluators, utc.now(), schema)
    # LLM judges wait rather than compute, and must share one count of their calls.
    is_local = not any(isinstance(recipe, llm.Judge) for recipe in recipes)
    return engine.map_groups(
        events, "session_id", "event_number", function, schema, holds_gil=is_local, slices=slices
    )


def _by_session(engine: Engine, due: Frame, names: Sequence[str]) -> Frame:
    """A row for each session, whose `due_flags` has a 1 or 0 for each name."""
    places = list(range(len(names)))
    numbered = engine.from_arrow(pa.table({"evaluator_name": names, "place": places}))
    flags = ", ".join(_FLAG % place for place in places)
    return engine.query(_DUE_SESSIONS % flags, due=due, names=numbered)


def _versions(recipes: Sequence[Recipe]) -> dict[str, str]:
    return {recipe.name: recipe.version for recipe in recipes}


def _union(engine: Engine, parts: Sequence[Frame]) -> Frame:
    """All their rows, with null for the columns that a part lacks."""
    frames = {f"part_{number}": part for number, part in enumerate(parts)}
    selects = []
    for alias, part in frames.items():
        columns = (name if name in part.columns else f"null as {name}" for name in SCHEMA.names)
        selects.append(f"select {', '.join(columns)} from {{{alias}}} as {alias}")
    return engine.query(" union all ".join(selects), **frames)
