from typing import Any

from agent_warehouse.engine import Frame, engine_for
from agent_warehouse.hierarchy.agent_chains import SCHEMA, agent_chains

HAND_OVERS = """
select session_id, parent_agent_id, agent_id, min(event_number) as event_number
from {events}
where parent_agent_id <> agent_id
group by session_id, parent_agent_id, agent_id
"""


def model(dbt: Any, session: Any) -> Frame:
    dbt.config(materialized="by_session")
    engine = engine_for(session)
    events = dbt.ref("int_session_events").filter(dbt.changed_rows)
    hand_overs = engine.query(HAND_OVERS, events=events)
    return engine.map_groups(hand_overs, "session_id", "event_number", agent_chains, SCHEMA)
