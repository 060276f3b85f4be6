from typing import Any

from agent_warehouse.engine import Frame, engine_for
from agent_warehouse.funnels import ORDER, SCHEMA, furthest_attempts


def model(dbt: Any, session: Any) -> Frame:
    dbt.config(materialized="tracked_table")
    events = dbt.ref("funnel_events")
    return engine_for(session).map_groups(events, "person_id", ORDER, furthest_attempts, SCHEMA)
