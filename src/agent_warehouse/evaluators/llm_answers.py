"""Asks the llm judges what their cache does not hold yet, within each one's cap."""

import sys
from collections.abc import Sequence

import pyarrow as pa

from agent_warehouse.engine import Frame
from agent_warehouse.evaluators.custom import llm
from agent_warehouse.evaluators.custom.recipe import Inputs, Recipe
from agent_warehouse.evaluators.due import due_sessions
from agent_warehouse.evaluators.judgements import SESSION_SCHEMA
from agent_warehouse.evaluators.judging import judge

SCHEMA = SESSION_SCHEMA.append(llm.ANSWER_SCHEMA.field("is_final"))

# Sessions that keep failing go last, so that they cannot use up the cap.
_NEXT = """
    select due.*
    from {due} as due
    left join (
        select session_id, count(*) as failure_count
        from {answers} as answers
        inner join {judge} as judge using (evaluator_name, evaluator_version)
        where not is_final
        group by session_id
    ) as failures on due.session_id = failures.session_id
    where due.has_text
    order by coalesce(failures.failure_count, 0), due.started_at desc, due.session_id
    limit %d
"""
_AS_NEXT_LOAD = """
    select cast(loads.newest + 1 as int) as _load_id, asked.*
    from {asked} as asked
    cross join (select coalesce(max(_load_id), 0) as newest from {answers} as answers) as loads
"""


def new_answers(inputs: Inputs, recipes: Sequence[Recipe], stored: Frame | None) -> Frame:
    judges = [recipe for recipe in recipes if isinstance(recipe, llm.Judge)]
    engine = inputs.engine
    nothing = engine.from_arrow(SCHEMA.insert(0, pa.field("_load_id", pa.int32())).empty_table())
    answers = nothing if stored is None else stored
    final = engine.query("select * from {answers} as answers where is_final", answers=answers)
    asked = []
    for each in judges:
        if not llm.endpoint(each.settings):
            print(f"Custom evaluator {each.name}: {llm.NO_ENDPOINT}", file=sys.stderr)
            continue
        chosen = engine.query(
            _NEXT % each.settings.max_calls,
            due=due_sessions(inputs, {each.name: each.version}, final),
            answers=answers,
            judge=engine.from_arrow(pa.Table.from_pylist([each.described()])),
        )
        if (judged := judge(inputs, chosen, [each], SCHEMA)) is not None:
            asked.append(engine.collect(judged))
            print(f"Custom evaluator {each.name}: {_summary(each, asked[-1])}", file=sys.stderr)
    if not asked:
        return nothing
    rows = engine.from_arrow(pa.concat_tables(asked))
    return engine.query(_AS_NEXT_LOAD, asked=rows, answers=answers)


def _summary(judge: llm.Judge, asked: pa.Table) -> str:
    failures = [row["rationale"] for row in asked.to_pylist() if not row["is_final"]]
    summary = f"got answers for {len(asked) - len(failures):,} of {len(asked):,} sessions."
    if len(asked) == judge.settings.max_calls:
        summary += " That is max_calls, so any others wait for the next build."
    return " ".join([summary, *failures[:1]])
