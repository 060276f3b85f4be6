"""What the evaluators and the users think of the sessions."""

import streamlit as st

from agent_warehouse.dashboard.marts import Behind
from agent_warehouse.dashboard.widgets import (
    MAX_ROWS,
    breakdown,
    card,
    choose,
    daily_bars,
    linked_table,
    marts,
    or_empty,
    table,
    tiles,
)

SESSIONS = "session_records"
UNSAFE = Behind(SESSIONS, "session_safety not in ('Normal', 'Off Topic')")
NOT_JUDGED = "Nothing was judged. Only closed sessions are, and most signals need their text."

with or_empty():
    tiles(
        marts().row(f"""
            select
                avg(cast(is_task_completed as int)) as completion_rate,
                avg(response_quality) as response_quality,
                avg(cast(has_negative_feedback as int)) as negative_feedback_rate,
                avg(cast(has_data_quality_issues as int)) as data_issue_rate,
                sum(cast({UNSAFE.where} as int)) as unsafe_session_count
            from {{session_records}}
        """),
        {
            "completion_rate": ("Not completed", Behind(SESSIONS, "not is_task_completed")),
            "response_quality": ("Below 0.5", Behind(SESSIONS, "response_quality < 0.5")),
            "negative_feedback_rate": ("Disliked", Behind(SESSIONS, "has_negative_feedback")),
            "data_issue_rate": ("With wrong data", Behind(SESSIONS, "has_data_quality_issues")),
            "unsafe_session_count": ("Unsafe", UNSAFE),
        },
    )

left, right = st.columns(2)
with left, card("Tasks not completed", "Click a bar for its sessions", empty="None was found."):
    failed = Behind(SESSIONS, "not is_task_completed")
    daily_bars("Not completed", failed, "session_date", "root_agent_name", "count(*) as n")
with right, card("Safety", "Sessions that were not Normal", empty="None was found."):
    flagged = Behind(SESSIONS, "session_safety <> 'Normal'")
    daily_bars("Safety", flagged, "session_date", "session_safety", "count(*) as n")

with card("Topics", "The main label of any evaluator, your own included", empty=NOT_JUDGED):
    evaluator = choose(
        "Evaluator",
        marts().query("""
            select evaluator_name from evaluator_results
            where primary_label is not null or binary_label is not null
            group by evaluator_name
            order by evaluator_name <> 'user_intent', evaluator_name
        """),
    )
    topics = marts().query(
        f"""
        select
            origin,
            primary_label,
            binary_label,
            count(*) as session_count,
            avg(cast(is_task_completed as int)) as completion_rate,
            avg(cast(has_negative_feedback as int)) as negative_feedback_rate,
            avg(cost_usd) as cost_per_session_usd
        from evaluator_results
        inner join {{session_records}} using (session_id)
        where evaluator_name = $evaluator
        group by all
        order by session_count desc
        limit {MAX_ROWS}
        """,
        evaluator=evaluator,
    )
    topics = topics.dropna(axis="columns", how="all")
    labels = [name for name in ("origin", "primary_label", "binary_label") if name in topics]
    results = Behind("evaluator_results", equal={"evaluator_name": evaluator})
    linked_table(topics, evaluator, results, labels)

with card("Tool calls", "Share of the judged calls that passed", empty=NOT_JUDGED):
    breakdown(
        "Wrong tool calls",
        Behind("tool_call_evaluations"),
        ["tool_name"],
        """
        count(*) filter (not tool_choice or not tool_calling) as failed_count,
        count(*) as call_count,
        avg(cast(tool_choice as int)) as right_tool_rate,
        avg(cast(keys_complete as int)) as right_keys_rate,
        avg(cast(values_correct as int)) as right_values_rate,
        avg(cast(format_correct as int)) as right_format_rate
        """,
        leads_to="not tool_choice or not tool_calling",
    )

left, right = st.columns(2)
with left, card("Feedback", empty="No user or reviewer has sent a score."):
    breakdown(
        "Negative feedback",
        Behind("feedback_scores"),
        ["score_name"],
        """count(*) as score_count, round(avg(score_value), 2) as mean_score,
            avg(cast(is_negative as int)) as negative_rate""",
        leads_to="is_negative",
    )
with right, card("Do evaluators agree with users?", empty="No session is both judged and rated."):
    table(
        marts().query("""
            select evaluator_name, score_name, compared_count, agreement_share
            from {evaluator_agreement}
            where evaluation_source = 'user' and origin = 'warehouse' and compared_count > 0
            order by score_name, agreement_share desc
        """)
    )
