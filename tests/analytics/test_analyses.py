"""Each question in analyses/, on the sample, against its events or the story that it tells."""

import gzip
import json
from collections import Counter
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from agent_warehouse.project import SAMPLE_EVENTS

approx = pytest.approx


@pytest.fixture(scope="module")
def answer(sample):
    sample.dbt("compile", "--select", "path:analyses")

    def run(number):
        [query] = sample.target.glob(f"compiled/*/analyses/q{number:02}_*.sql")
        return pd.DataFrame(sample.records(query.read_text()))

    return run


@pytest.fixture(scope="module")
def lines():
    with gzip.open(SAMPLE_EVENTS, "rt") as file:
        return [json.loads(line) for line in file]


@pytest.fixture(scope="module")
def events(lines):
    """The sample as pandas reads it, with no help from the warehouse."""
    frame = pd.json_normalize([line for line in lines if "event_type" in line])
    frame = frame.drop_duplicates("insert_id").rename(columns=lambda c: c.split("[Agent] ")[-1])
    return frame.assign(
        kind=frame.event_type.str.removeprefix("[Agent] "),
        time=pd.to_datetime(frame.time, unit="ms"),
        person=frame.groupby("device_id").user_id.transform("first").fillna(frame.device_id),
    )


@pytest.fixture(scope="module")
def responses(events):
    return events[events.kind == "AI Response"]


@pytest.fixture(scope="module")
def sessions(sample):
    return pd.DataFrame(sample.records("from session_records"))


def test_completion_by_week(answer, sessions):
    support = sessions[sessions.root_agent_name == "support-agent"]
    weekly = support.groupby(support.started_at.dt.isocalendar().week).is_task_completed.mean()
    row = answer(1).set_index("agent_id").loc["support-agent"]
    assert list(row) == approx([weekly[48], weekly[47]])


def test_a_good_first_session_brings_people_back(answer):
    rates = answer(2).set_index("first_session").retention_rate
    assert rates["completed"] > 2 * rates["failed"] > 0


def test_asked_answered_upgraded(answer, events, responses):
    answers = responses[(responses["Is Error"] == 0) & responses["Parent Agent ID"].isna()]
    first = answers[answers["Finish Reason"] != "tool_calls"].groupby("person").time.min()
    waits = (events[events.kind == "Plan Upgraded"].set_index("person").time - first).dropna()
    assert list(answer(3).iloc[0]) == [
        events[events.kind == "User Message"].person.nunique(),
        len(first),
        waits.between(timedelta(0), timedelta(7)).sum(),
    ]


def test_turn_of_giving_up(answer, sessions):
    failed = sessions[sessions.is_task_completed == 0]
    counts = answer(4).set_index(["agent_id", "turn_number"]).gave_up_count
    assert dict(counts) == Counter(zip(failed.root_agent_name, failed.turn_count, strict=True))


def test_topics_by_discontent(answer, sessions):
    topics = answer(5).query("evaluator_name == 'user_intent'").set_index("topic")
    edited = (sessions.edit_count > 0).groupby(sessions.user_intent).mean()
    assert len(topics) > 1
    assert dict(topics.edited_rate) == approx(dict(edited[topics.index]))


def test_weekly_users(answer, events):
    asked = events[events["Message Source"] == "user"]
    weeks = asked.time.dt.to_period("W").dt.start_time.dt.date
    found = answer(6).set_index(["week_date", "agent_id"])
    assert dict(found.active_user_count) == dict(
        asked.groupby([weeks, "Agent ID"]).person.nunique()
    )
    assert dict(found.new_user_count.groupby("agent_id").sum()) == dict(
        asked.groupby("Agent ID").person.nunique()
    )


def test_recent_errors(answer, events):
    recent = events[events.time >= events.time.max() - timedelta(1)]
    found = answer(8).groupby("error_type").error_count.sum()
    assert dict(found) == dict(recent["Error Type"].value_counts())


def test_latency_by_model(answer, responses):
    days = responses.groupby([responses.time.dt.date, "Model Name"])
    found = answer(9)
    assert list(found.p95_ms) == approx(list(days["Latency Ms"].quantile(0.95)))
    assert list(found.ttfb_p50_ms) == approx(list(days["TTFB Ms"].median()), nan_ok=True)


def test_failing_tools(answer, events):
    tools = events.groupby("Tool Name")
    found = answer(10).set_index("tool_name")
    assert dict(found.error_count) == dict(tools["Is Error"].sum())
    assert dict(found.p95_ms) == approx(dict(tools["Latency Ms"].quantile(0.95)))


def test_one_session_in_order(answer, events):
    worst = events.groupby("Session ID")["Is Error"].sum().astype(int).idxmax()
    steps = events[(events["Session ID"] == worst) & ~events.kind.isin(["Score", "Session End"])]
    assert list(answer(11).latency_ms) == approx(list(steps["Latency Ms"]), nan_ok=True)


def test_the_latest_deploy_is_slower(answer):
    latency = answer(12).query("metric_name == 'latency_ms'")
    assert set(zip(latency.git_sha, latency.verdict, strict=True)) == {("e52a90c", "worse")}


def test_repeated_tool_calls(answer, events):
    repeats = events.groupby(["Session ID", "Trace ID", "Tool Name", "Tool Input"]).size()
    found = answer(13)
    assert sorted(zip(found.session_id, found.call_count, strict=True)) == sorted(
        (key[0], count) for key, count in repeats.items() if count >= 3
    )


def test_last_load(answer, lines, events):
    assert dict(answer(14).to_numpy()) == {
        "kept": len(events),
        "duplicate": len(lines) - len(events) - 2,
        "rejected: no event_type": 2,
    }


def test_spend_last_month(answer, responses):
    reported = responses[responses.time.dt.month == 11].groupby("Provider")["Cost USD"].sum()
    found = answer(15).groupby("provider").cost_usd.sum()
    assert list(found[["anthropic", "azure"]]) == approx(list(reported[["anthropic", "azure"]]))


def test_costliest_tenants(answer, events, sessions):
    november = sessions[sessions.started_at.dt.month == 11]
    costs = november.groupby("customer_org_id").cost_usd.sum().nlargest(10)
    people = events[events.time.dt.month == 11].groupby("Customer Org ID").person.nunique()
    found = answer(16)
    assert list(found.customer_org_id) == list(costs.index)
    assert list(found.cost_per_user_usd) == approx(list(costs / people[costs.index]))


def test_the_ended_discount_shows_as_price(answer, responses):
    week = responses[responses.time.between("2026-11-23", "2026-11-30")]
    row = answer(17).iloc[0]
    assert row.week_date == date(2026, 11, 23)
    discount = 0.2 * week[week.Provider == "azure"]["Cost USD"].sum()
    assert row.price_effect_usd == approx(discount, abs=1e-3)


def test_cost_per_completed_task(answer, sessions):
    is_counted = sessions.is_task_completed.notna() & sessions.cost_usd.notna()
    judged = sessions[is_counted].groupby("root_agent_name")
    failed = sessions[sessions.is_task_completed == 0].groupby("root_agent_name")
    found = answer(18)
    per_task = judged.cost_usd.sum() / judged.is_task_completed.sum()
    assert list(found.cost_per_completed_task_usd) == approx(list(per_task))
    assert list(found.failed_cost_usd) == approx(list(failed.cost_usd.sum()))


def test_cache_savings(answer, events):
    november = events[events.time.dt.month == 11]
    [row] = answer(19).itertuples()
    assert row.cache_savings_usd > 0
    assert row.cache_read_share == approx(
        november["Cache Read Tokens"].sum() / november["Input Tokens"].sum()
    )


def test_unpriced_models(answer, responses):
    calls = responses[(responses.Provider == "in-house") & responses["Input Tokens"].notna()]
    tokens = (calls["Input Tokens"] + calls["Output Tokens"]).sum()
    assert answer(20).to_numpy().tolist() == [["in-house", "shop-help-8b", len(calls), tokens]]


def test_reported_against_list_cost(answer):
    [row] = answer(21).itertuples()
    assert (row.provider, row.last_date) == ("azure", date(2026, 11, 22))
    assert row.relative_difference == approx(-0.2, abs=1e-3)


def test_completion_between_versions(answer, sessions):
    support = sessions[sessions.root_agent_name == "support-agent"]
    old, new = (
        s.dropna().astype(int) for _, s in support.groupby("agent_version").is_task_completed
    )
    was, now = (stats.binomtest(s.sum(), len(s)).proportion_ci(method="wilson") for s in (old, new))
    gap = new.mean() - old.mean()
    row = answer(22).set_index("agent_id").loc["support-agent"]
    assert (row.previous_session_count, row.session_count) == (len(old), len(new))
    assert row.difference_low == approx(gap - np.hypot(new.mean() - now.low, was.high - old.mean()))
    assert row.difference_high == approx(
        gap + np.hypot(now.high - new.mean(), old.mean() - was.low)
    )
    assert row.verdict == "better"


def test_agreement_with_users(answer, events):
    rated = events.groupby("Session ID")[["Score Value", "Enrichments"]].first().dropna()
    is_good = rated.Enrichments.map(lambda text: json.loads(text)["quality_score"] > 0.5)
    agreement = answer(23).set_index("evaluator_name").agreement_share
    assert agreement["quality_score"] == approx((is_good == rated["Score Value"]).mean())
    assert agreement["task_completion"] > 0.75


def test_prompts_grow_with_the_turn(answer, responses):
    found = answer(24)
    assert found.session_count[0] == responses["Session ID"].nunique()
    assert found.input_tokens_per_response[:4].is_monotonic_increasing


def test_delegation(answer, events):
    delegating = events[events["Parent Agent ID"].notna()]["Session ID"].nunique()
    [row] = answer(25).query("delegates").itertuples()
    assert row.root_agent_name == "support-agent"
    assert row.session_count == approx(delegating, abs=1)  # One may still be open.
    assert 0 < row.completion_rate < 1


def test_people_and_tenants_account_for_every_session(sample, events, sessions):
    for mart, count in [("people", events.person.nunique()), ("tenants", 14)]:
        [totals] = sample.rows(f"select count(*), sum(session_count), sum(cost_usd) from {mart}")
        assert totals == approx((count, len(sessions), sessions.cost_usd.sum()))
