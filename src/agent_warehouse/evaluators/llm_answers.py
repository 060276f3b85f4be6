"""Asks the llm judges what their cache does not hold yet, within each one's cap."""

import sys
from collections.abc import Sequence

import pyarrow as pa

from agent_warehouse.engine import Frame
from agent_warehouse.evaluators.custom import llm
from agent_warehouse.evaluators.custom.recipe import Inputs, Recipe
from agent_warehouse.evaluators.judgements import SESSION_SCHEMA
from agent_warehouse.evaluators.judging import due_judgements, judge

SCHEMA = SESSION_SCHEMA.append(llm.ANSWER_SCHEMA.field("is_final"))

# Sessions that keep failing go last, so that they cannot use up the cap.
_NEXT = """
    select due.session_id, due.started_at, due.event_count, due.fingerprint, due.evaluator_name
    from {due} as due
    left join (
        select session_id, evaluator_name, evaluator_version, count(*) as failure_count
        from {answers} as answers
        where not is_final
        group by session_id, evaluator_name, evaluator_version
    ) as failures
        on due.session_id = failures.session_id
        and due.evaluator_name = failures.evaluator_name
        and due.evaluator_version = failures.evaluator_version
    where due.has_text
    order by coalesce(failures.failure_count, 0), due.started_at desc, due.session_id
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
    chosen = []
    for each in judges:
        if not llm.endpoint(each.settings):
            print(f"Custom evaluator {each.name}: {llm.NO_ENDPOINT}", file=sys.stderr)
            continue
        due = due_judgements(inputs, {each.name: each.version}, final)
        first = engine.query(f"{_NEXT} limit {each.settings.max_calls}", due=due, answers=answers)
        chosen.append(engine.collect(first))
    if not any(map(len, chosen)):
        return nothing
    asked = judge(inputs, engine.from_arrow(pa.concat_tables(chosen)), judges, SCHEMA)
    return engine.query(_AS_NEXT_LOAD, asked=asked, answers=answers)
