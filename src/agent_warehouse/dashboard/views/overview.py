"""How much the agents are used, what they cost and how often they succeed."""

import streamlit as st

from agent_warehouse.dashboard.marts import Behind
from agent_warehouse.dashboard.widgets import (
    breakdown,
    card,
    daily_bars,
    lines,
    marts,
    or_empty,
    tiles,
)

OUTCOMES = """
    avg(cast(is_task_completed as int)) as completion_rate,
    avg(cast(has_user_friction as int)) as friction_rate,
    avg(cast(has_technical_failure as int)) filter (where not is_feedback_only) as error_rate
"""
SESSIONS = Behind("session_records")

with or_empty():
    tiles(
        marts().row(f"""
            select
                count(*) as session_count,
                count(distinct person_id) as person_count,
                (select sum(cost_usd) from {{cost_daily}}) as cost_usd,
                {OUTCOMES}
            from {{session_records}}
        """),
        {
            "session_count": ("All sessions", SESSIONS),
            "completion_rate": ("Not completed", Behind(SESSIONS.mart, "not is_task_completed")),
            "friction_rate": ("With friction", Behind(SESSIONS.mart, "has_user_friction")),
            "error_rate": ("With errors", Behind(SESSIONS.mart, "has_technical_failure")),
        },
    )

left, right = st.columns(2)
with left, card("Sessions a day", "Click a bar for its sessions"):
    daily_bars("Sessions", SESSIONS, "session_date", "root_agent_name", "count(*) as session_count")
with right, card("Outcomes", "Share of the sessions that could be judged"):
    lines(marts().query(f"select session_date, {OUTCOMES} from {{session_records}} group by all"))

with card("Agents", "A session counts under the agent that it entered through"):
    breakdown(
        "Agent",
        SESSIONS,
        ["root_agent_name", "agent_version"],
        f"""count(*) as session_count, {OUTCOMES}, avg(avg_latency_ms) as latency_ms,
            avg(cost_usd) as cost_per_session_usd""",
    )
with card("Tenants"):
    breakdown(
        "Tenant",
        SESSIONS,
        ["customer_org_id"],
        f"""count(*) as session_count, count(distinct person_id) as person_count, {OUTCOMES},
            sum(cost_usd) as cost_usd""",
    )
