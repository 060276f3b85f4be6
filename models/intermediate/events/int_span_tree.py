from typing import Any

from agent_warehouse.engine import Frame, engine_for
from agent_warehouse.hierarchy.span_tree import SCHEMA, span_tree

# Only steps that name a parent, or that one may name, have a place in a tree.
NESTED_STEPS = """
select _line_id, session_id, event_number, trace_id, span_id, parent_span_id,
    occurred_at, latency_ms
from {events}
where is_step and coalesce(span_id, parent_span_id) is not null
"""


def model(dbt: Any, session: Any) -> Frame:
    dbt.config(materialized="by_session")
    engine = engine_for(session)
    events = dbt.ref("int_session_events").filter(dbt.changed_rows)
    steps = engine.query(NESTED_STEPS, events=events)
    return engine.map_groups(steps, "session_id", "event_number", span_tree, SCHEMA)
