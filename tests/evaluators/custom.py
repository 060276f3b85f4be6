"""Make a custom evaluator from its settings, with small tables in place of a warehouse."""

import duckdb

from agent_warehouse.engine import engine_for
from agent_warehouse.evaluators.batch import RESULT_SCHEMA, conformed
from agent_warehouse.evaluators.custom.recipe import Inputs
from agent_warehouse.evaluators.registry import recipes

_EVENTS = """
    select *, min(occurred_at) over (partition by session_id) as session_started_at from {events}
"""
_SESSIONS = """
    select
        session_id,
        min(occurred_at) as started_at,
        count(*) as event_count,
        count(*) filter (where event_kind = 'tool_call') as tool_call_count,
        true as is_closed,
        count(message_text) > 0 as has_text,
        cast(count(*) as string) as fingerprint
    from {events}
    group by session_id
"""


def inputs_of(batch):
    engine = engine_for(duckdb.connect())
    events = engine.query(_EVENTS, events=engine.from_arrow(batch.events))
    return Inputs(engine, engine.query(_SESSIONS, events=events), events)


def recipe(batch, folder="", **settings):
    variables = {"custom_evaluators": [{"name": "mine", **settings}], "config_dir": str(folder)}
    return recipes(variables, inputs_of(batch))[-1]


def results(batch, folder="", **settings):
    judged = recipe(batch, folder, **settings).make().judge(batch)
    return conformed(judged, RESULT_SCHEMA).to_pylist()


def column(name, batch, folder="", **settings):
    return [row[name] for row in results(batch, folder, **settings)]
