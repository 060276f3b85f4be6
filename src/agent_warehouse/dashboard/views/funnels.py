"""Where people drop out, and whether they come back."""

from typing import Any

import altair as alt
import streamlit as st

from agent_warehouse.dashboard.marts import Behind
from agent_warehouse.dashboard.widgets import (
    CHART_HEIGHT,
    MAX_ROWS,
    card,
    choose,
    lines,
    linked_table,
    marts,
    or_empty,
    show_sessions,
    table,
)

STEP_COLUMNS = "step_number as step, step_name, user_count, conversion_rate, dropped_count"
FUNNEL_SESSIONS = "session_records inner join funnel_users using (person_id)"


def show_dropped(step: dict[str, Any]) -> None:
    """Nobody drops out before step 1, so that row leads to everyone who entered."""
    number, name = step["step"], step["step_name"]
    title = f"People who dropped out before {name}" if number > 1 else f"People who reached {name}"
    people = {"funnel_name": funnel} | ({"furthest_step": number - 1} if number > 1 else {})
    if "segment" in step:
        title, people = f"{title}: {step['segment']}", people | {"segment": step["segment"]}
    show_sessions(title, Behind(FUNNEL_SESSIONS, equal=people, is_filtered=False))


with card("Funnel", "People, by their furthest attempt", empty="Define one in the var `funnels`."):
    funnel = choose(
        "Funnel", marts().query("select distinct funnel_name from funnel_steps order by all")
    )
    steps = marts().query(
        f"select {STEP_COLUMNS} from {{funnel_steps}} where funnel_name = $funnel order by step",
        funnel=funnel,
    )
    left, right = st.columns([2, 3])
    left.altair_chart(
        alt.Chart(steps, height=alt.Step(36))
        .mark_bar()
        .transform_calculate(label="datum.step + '. ' + datum.step_name")
        .encode(
            alt.X("user_count:Q", title=None),
            alt.Y("label:N", title=None, sort=None).axis(labelLimit=220),
        )
    )
    with right:
        table(steps, ("Sessions", show_dropped))
    with st.expander("By segment"), or_empty("This funnel has no `breakdown`."):
        segments = marts().query(
            f"""
            select segment, {STEP_COLUMNS} from {{funnel_segments}}
            where funnel_name = $funnel
            order by max(user_count) over (partition by segment) desc, segment, step
            limit {MAX_ROWS}
            """,
            funnel=funnel,
        )
        table(segments, ("Sessions", show_dropped))

with card(
    "Retention",
    "Only periods that are complete",
    empty="No cohort from these dates has a complete period. See the var `retentions`.",
):
    retention = choose(
        "Definition", marts().query("select distinct retention_name from retention order by all")
    )
    cohorts = marts().query(
        """
        select
            cast(cohort_date as string) as cohort,
            period, period_number, cohort_size, retention_rate
        from {retention}
        where retention_name = $retention and is_complete and period_number <= 12
        qualify dense_rank() over (order by cohort_date desc) <= 12
        """,
        retention=retention,
    )
    left, right = st.columns(2)
    cells = alt.Chart(cohorts, height=CHART_HEIGHT).encode(
        alt.X(
            "period_number:O", title=f"{cohorts['period'][0].capitalize()}s since the start"
        ).axis(labelAngle=0),
        alt.Y("cohort:O", title=None),
        tooltip=["cohort:O", "cohort_size:Q"],
    )
    left.altair_chart(
        cells.mark_rect().encode(alt.Color("retention_rate:Q", legend=None).scale(domain=[0, 1]))
        + cells.mark_text().encode(
            alt.Text("retention_rate:Q", format=".0%"),
            color=alt.condition(
                "datum.retention_rate > 0.5", alt.value("white"), alt.value("black")
            ),
        )
    )
    with right:
        curves = marts().query(
            """
            select
                period_number,
                case when is_overall then 'everyone' else coalesce(segment, 'unknown') end as name,
                retention_rate
            from {retention_curves}
            where retention_name = $retention
            qualify row_number() over (partition by period_number order by cohort_size desc) <= 8
            """,
            retention=retention,
        )
        lines(curves, series="name")

left, right = st.columns(2)
with left, card("Where people give up", "Closed sessions, by their last turn"):
    linked_table(
        marts().query(f"""
            select
                agent_id as root_agent_name,
                turn_number as turn_count,
                session_count as reached_count,
                gave_up_count,
                gave_up_rate
            from {{turn_progress}}
            order by gave_up_count desc, agent_id, turn_number
            limit {MAX_ROWS}
        """),
        "Gave up",
        Behind("session_records", "not is_task_completed", is_filtered=False),
        ["root_agent_name", "turn_count"],
    )
with (
    right,
    card("Weekly active people", "Whole weeks", empty="No whole week starts in these dates."),
):
    lines(
        marts().query("""
            select period_date, agent_id, active_user_count from {active_users}
            where period = 'week' and is_complete
        """),
        series="agent_id",
    )
