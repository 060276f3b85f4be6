"""What `build` says when it has finished."""

import shlex
from pathlib import Path

from agent_warehouse.warehouse.location import DEFAULT_PATH, DEMO_PATH, is_spark
from agent_warehouse.warehouse.marts import open_marts

_TOTALS = """
    select *
    from (
        select
            coalesce(sum(kept_count), 0) as events,
            coalesce(sum(rejected_count), 0) as rejected
        from main.load_audit
    ) as loads
    cross join (
        select count(*) as sessions, count(*) filter (where not is_closed) as open_sessions
        from main.session_records
    ) as sessions
    cross join (
        select sum(cost_usd) as spend, coalesce(sum(unpriced_call_count), 0) as unpriced
        from main.cost_daily
    ) as costs
"""


def summarize(warehouse: Path) -> str:
    with open_marts(warehouse, for_long=False) as source:
        [totals] = source.stream(_TOTALS).read_all().to_pylist()
    spend = "unknown" if totals["spend"] is None else dollars(totals["spend"])
    if totals["unpriced"]:
        spend += f" (calls left out for want of a price: {totals['unpriced']:,})"
    rejected = f"{totals['rejected']:,}" + (" (see rejected_events)" if totals["rejected"] else "")
    steps = "\n".join(f"  {step}" for step in _next_steps(warehouse))
    return (
        f"Built {warehouse}\n"
        f"  Events          {totals['events']:,}\n"
        f"  Sessions        {totals['sessions']:,} ({totals['open_sessions']:,} still open)\n"
        f"  Spend           {spend}\n"
        f"  Rejected lines  {rejected}\n"
        f"Try next:\n{steps}"
    )


def dollars(amount: float) -> str:
    """To the cent, except that a small amount is never shown as $0.00."""
    return f"${amount:,.2f}" if amount == 0 or abs(amount) >= 0.1 else f"${amount:.4f}"


def _next_steps(warehouse: Path) -> list[str]:
    is_found = warehouse == DEFAULT_PATH or (warehouse == DEMO_PATH and not DEFAULT_PATH.exists())
    option = "" if is_found else f" --warehouse {shlex.quote(str(warehouse))}"
    if is_spark(warehouse):
        verbs = [f"publish marts.duckdb{option}", "dashboard --warehouse marts.duckdb"]
        return [f"agent-warehouse {verb}" for verb in verbs]
    verbs = ["dashboard", "evaluate first-run", "publish marts.duckdb"]
    steps = [f"agent-warehouse {verb}{option}" for verb in verbs]
    return [*steps, "agent-warehouse build --events PATH"] if warehouse == DEMO_PATH else steps
