"""Judges the sessions that are due, reading only their text, and that once."""

from collections.abc import Iterable, Sequence
from functools import partial

import pyarrow as pa

from agent_warehouse.engine import Engine, Frame
from agent_warehouse.evaluators import reading, tool_calls
from agent_warehouse.evaluators.batch import RESULT_SCHEMA
from agent_warehouse.evaluators.custom import llm
from agent_warehouse.evaluators.custom.recipe import Inputs, Recipe
from agent_warehouse.evaluators.custom.texts import NO_TEXT
from agent_warehouse.evaluators.due import due_sessions, retired
from agent_warehouse.evaluators.judgements import SCHEMA, TOOL_CALLS, judge_batch
from agent_warehouse.formats import utc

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
        judge.evaluator_name,
        judge.evaluator_version,
        case when answers.is_final or not due.has_text then due.fingerprint end as _fingerprint,
        judge.evaluator_model,
        judge.output_type,
        judge.selection_mode,
        case
            when due.has_text then coalesce(answers.rationale, judge.why_not_asked)
            else '{NO_TEXT}'
        end as rationale,
        {", ".join(f"answers.{name}" for name in RESULT_SCHEMA.names if name != "rationale")},
        answers._evaluated_at
    from {{due}} as due
    cross join {{judge}} as judge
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
        and judge.evaluator_name = answers.evaluator_name
        and judge.evaluator_version = answers.evaluator_version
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

    judged = judge(inputs, due_sessions(inputs, versions, stored), local, SCHEMA)
    if judged is not None:
        parts.append(judged)
    for each in judges:
        due = due_sessions(inputs, _versions([each]), stored)
        described = engine.from_arrow(pa.Table.from_pylist([each.described()]))
        parts.append(engine.query(_FROM_ANSWERS, due=due, judge=described, answers=answers))
    if stored is not None:
        parts.append(retired(inputs, versions | _versions(judges), stored))
    return _union(engine, parts)


def judge(inputs: Inputs, due: Frame, recipes: Sequence[Recipe], schema: pa.Schema) -> Frame | None:
    """None if nothing is due. The flags of `due` are for `recipes`, then perhaps for tool calls."""
    engine, events = inputs.engine, inputs.events
    names = [*(recipe.name for recipe in recipes), TOOL_CALLS]
    due = engine.keep(due)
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
