"""Where the money goes, and why the bill changed."""

import altair as alt
import streamlit as st

from agent_warehouse.dashboard.formats import label_of
from agent_warehouse.dashboard.marts import Behind
from agent_warehouse.dashboard.widgets import (
    CHART_HEIGHT,
    breakdown,
    card,
    daily_bars,
    linked_table,
    marts,
    or_empty,
    tiles,
)

BILLED = Behind("calls", "cost_source is not null")
DIMENSIONS = ["model_name", "provider", "agent_id", "agent_version", "customer_org_id"]
EFFECTS = ["volume", "model_mix", "tokens_per_call", "price"]

with or_empty():
    tiles(
        marts().row("""
            select
                sum(cost_usd) as cost_usd,
                coalesce(sum(call_count), 0) as call_count,
                sum(total_tokens) as token_count,
                sum(cache_savings_usd) as cache_savings_usd,
                coalesce(sum(unpriced_call_count), 0) as unpriced_call_count
            from {cost_daily}
        """),
        {
            "cost_usd": ("With a cost", Behind("calls", "cost_usd > 0")),
            "unpriced_call_count": ("Without a price", Behind("calls", "cost_source = 'unpriced'")),
        },
    )

dimension = st.segmented_control(
    "Split by", DIMENSIONS, default=DIMENSIONS[0], format_func=label_of, required=True
)
left, right = st.columns(2)
with left, card("Spend a day", "Click a bar for its sessions"):
    daily_bars("Spend", BILLED, "event_date", dimension, "sum(cost_usd) as cost_usd")
with (
    right,
    card(
        "Why spend changed",
        "Each whole week against the one before. The parts add up to the dot",
        empty="This needs two whole weeks of events, the later one starting within the dates.",
    ),
):
    weeks = marts().query(f"""
        select
            cast(week_date as string) as week,
            change_usd as change,
            {", ".join(f'{name}_effect_usd as "{label_of(name)}"' for name in EFFECTS)}
        from {{cost_changes_weekly}}
        where is_complete
    """)
    base = alt.Chart(weeks, height=CHART_HEIGHT).encode(
        alt.X("week:O", title=None).axis(labelAngle=0)
    )
    parts = (
        base.transform_fold([label_of(name) for name in EFFECTS], as_=["part", "usd"])
        .mark_bar()
        .encode(
            alt.Y("usd:Q", title=None).axis(format="$,.4~r"),
            alt.Color("part:N", title=None).legend(orient="top"),
            tooltip=["part:N", alt.Tooltip("usd:Q", format="$,.4~r")],
        )
    )
    total = base.mark_circle(color="black", size=90, opacity=1, stroke="white").encode(
        y="change:Q", tooltip=[alt.Tooltip("change:Q", format="$,.4~r")]
    )
    st.altair_chart(parts + total)

with card("Spend", "Calls with no price are counted, and left out of spend"):
    breakdown(
        "Spend",
        BILLED,
        [dimension],
        """
        sum(cost_usd) as cost_usd,
        count(*) filter (not is_cost_top_up) as call_count,
        sum(input_tokens) as input_tokens,
        sum(output_tokens) as output_tokens,
        sum(reported_cost_usd) as reported_cost_usd,
        sum(list_cost_usd) as list_cost_usd,
        sum(cache_savings_usd) as cache_savings_usd,
        count(*) filter (cost_source = 'unpriced') as unpriced_call_count
        """,
    )
# That mart follows fewer filters than sessions do.
IN_TASK_COSTS = """exists (
    from {task_costs_daily} as days
    where days.session_date = session_records.session_date
        and days.agent_id is not distinct from root_agent_name
)"""
with card("Cost of a completed task", "What judged sessions cost, over the tasks they completed"):
    linked_table(
        marts().query("""
            select
                agent_id as root_agent_name,
                sum(judged_cost_usd) / nullif(sum(priced_completed_count), 0)
                    as per_completed_task_usd,
                sum(completed_count) as completed_count,
                sum(judged_count) as judged_count,
                sum(failed_cost_usd) as spent_on_failures_usd
            from {task_costs_daily}
            group by all
            order by per_completed_task_usd desc
        """),
        "Not completed",
        Behind("session_records", f"not is_task_completed and {IN_TASK_COSTS}", is_filtered=False),
        ["root_agent_name"],
    )
