"""Version comparisons and cost changes, on events whose answers can be worked out on paper."""

import pytest
from harness import Warehouse, event, product_event, write_events
from scipy import stats

pytestmark = pytest.mark.slow

WEEK = 7 * 86400
OLD_LATENCIES, NEW_LATENCIES = [100, 140, 90, 200, 120], [300, 900, 450, 380, 700, 520]
# Each week changes one thing: (model, calls, input tokens, output tokens).
WEEKS = [
    [("small", 2, 1000, 100)],
    [("small", 4, 1000, 100)],
    [("small", 3, 1000, 100), ("large", 1, 1000, 100)],
    [("small", 3, 1000, 300), ("large", 1, 1000, 100)],
    [("small", 3, 1000, 300), ("large", 1, 1000, 100), ("unpriced", 9, 1000, 100)],
    [],
    [("large", 1, 1000, 100)],
]
PRICES = [
    {"model": "small", "input_usd_per_mtok": 1000, "output_usd_per_mtok": 10_000},
    {"model": "large", "input_usd_per_mtok": 5000, "output_usd_per_mtok": 50_000},
    {
        "model": "large",
        "valid_from": "2026-11-02",
        "input_usd_per_mtok": 10_000,
        "output_usd_per_mtok": 100_000,
    },
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    events = [
        event(
            "AI Response", f"{week}-{model}-{call}", week * WEEK, Agent_ID="spender",
            Model_Name=model, Input_Tokens=read, Output_Tokens=written,
        )
        for week, usage in enumerate(WEEKS)
        for model, calls, read, written in usage
        for call in range(calls)
    ]  # fmt: skip
    # The later version is seen first, and sorts first as text.
    events += [
        event("AI Response", f"{version}-{n}", second, Agent_Version=version, Latency_Ms=latency)
        for version, second, latencies in [
            ("v1.10", 0, NEW_LATENCIES), ("v1.9.2", 60, OLD_LATENCIES), ("v2", 90, [10]),
        ]
        for n, latency in enumerate(latencies)
    ]  # fmt: skip
    # Commit hashes as versions, of which the first happens to have no letter.
    events += [
        event(
            "AI Response", f"{sha}-{n}", second, Agent_ID="steady", Agent_Version=sha,
            Latency_Ms=0.1,
        )
        for sha, second, count in [("4815162", 0, 6), ("a3f9c01", 60, 5)]
        for n in range(count)
    ]  # fmt: skip
    events += [
        event("AI Response", version, second, Agent_ID="patched", Agent_Version=version)
        for second, version in enumerate(["dev", "1.4", "hotfix", "1.3", "1.5"])
    ]
    events += [event("Score", f"old-{n}", 70, Agent_Version="v1.9.2", Score_Value=1) for n in "abc"]
    events.append(product_event("Page Viewed", 6 * WEEK + 86400))
    folder = tmp_path_factory.mktemp("changes")
    warehouse = Warehouse(folder / "changes.duckdb")
    warehouse.build(write_events(folder / "events.jsonl", events), vars={"model_prices": PRICES})
    return warehouse


def test_each_cause_of_a_change_in_spend_lands_in_its_own_effect(built):
    assert built.rows(
        "select change_usd, volume_effect_usd, model_mix_effect_usd, tokens_per_call_effect_usd, "
        "price_effect_usd, is_complete from cost_changes_weekly order by week_date"
    ) == [
        (4, 4, 0, 0, 0, True),
        (8, 0, 8, 0, 0, True),
        (6, 0, 0, 6, 0, True),
        (10, 0, 0, 0, 10, True),
        (-32, -32, 0, 0, 0, True),
        (20, 20, 0, 0, 0, False),
    ]


def test_versions_are_ordered_by_number_and_means_get_welchs_interval(built):
    welch = stats.ttest_ind(NEW_LATENCIES, OLD_LATENCIES, equal_var=False).confidence_interval()
    low, high = (pytest.approx(end, abs=0.5) for end in welch)
    assert built.rows(
        "select previous_version, version, difference_low, difference_high, verdict "
        "from version_comparisons where agent_id = 'support' and metric_name = 'latency_ms' "
        "order by version_number"
    ) == [("v1.9.2", "v1.10", low, high, "worse"), ("v1.10", "v2", None, None, "unclear")]


def test_feedback_on_sessions_that_were_not_loaded_is_in_no_comparison(built):
    assert built.rows(
        "select distinct previous_session_count from version_comparisons "
        "where agent_id = 'support' and version = 'v1.10' and metric_name = 'error_rate'"
    ) == [(len(OLD_LATENCIES),)]


def test_equal_sessions_differ_by_nothing_and_a_hash_is_no_version_number(built):
    assert built.rows(
        "select previous_version, version, difference, verdict from version_comparisons "
        "where agent_id = 'steady' and metric_name = 'latency_ms'"
    ) == [("4815162", "a3f9c01", 0, "unclear")]


def test_a_version_without_a_number_follows_those_seen_before_it(built):
    assert built.rows(
        "select previous_version, version from version_comparisons "
        "where agent_id = 'patched' and metric_name = 'error_rate' order by version_number"
    ) == [("dev", "1.3"), ("1.3", "1.4"), ("1.4", "hotfix"), ("hotfix", "1.5")]


def test_a_missing_token_count_or_cost_is_not_taken_for_zero(warehouse, tmp_path):
    calls = [("first", 0, 1000, 1), ("unpriced", 0, 1000, None), ("second", WEEK, 2000, 2)]
    events = [
        each
        for name, second, tokens, cost in calls
        for each in [
            event("User Message", name, second, text="Where is my order?"),
            event("AI Response", name, second + 1, Total_Tokens=tokens, Cost_USD=cost),
            event("Score", name, second + 2, Score_Value=1),
        ]
    ]
    warehouse.build(write_events(tmp_path / "events.jsonl", events))

    assert warehouse.rows(
        "select tokens_per_call_effect_usd, price_effect_usd from cost_changes_weekly"
    ) == [(1, 0)]
    assert warehouse.rows(
        "select completed_count, cost_per_completed_task_usd from task_costs_daily order by 2"
    ) == [(2, 1), (1, 2)]


def test_free_answers_and_missing_tokens_are_no_change_of_price(warehouse, tmp_path):
    usual = {"Input_Tokens": 1000, "Cost_USD": 1}
    others = [usual, {"Cost_USD": 1}, usual | {"Cost_USD": 0, "Was_Cached": True}]
    events = [
        event("AI Response", f"s{week}", week * WEEK, Model_Name="m", **call)
        for week, other in enumerate(others)
        for call in (usual, other)
    ]
    warehouse.build(write_events(tmp_path / "events.jsonl", events), select="+cost_changes_weekly")
    assert warehouse.rows(
        "select tokens_per_call_effect_usd, price_effect_usd from cost_changes_weekly "
        "order by week_date"
    ) == [(0, 0), (-1, 0)]


def answer(warehouse, question):
    warehouse.dbt("compile", "--select", question)
    [query] = warehouse.target.glob(f"compiled/*/analyses/{question}.sql")
    return warehouse.rows(query.read_text())


def test_the_costliest_tenants_include_calls_with_no_session(warehouse, tmp_path):
    events = [
        event("AI Response", None, 0, Customer_Org_ID="batch", Cost_USD=100),
        event("AI Response", "s", 0, Customer_Org_ID="small", Cost_USD=2),
        product_event("Page Viewed", 5 * WEEK),
    ]
    warehouse.build(write_events(tmp_path / "events.jsonl", events))
    assert answer(warehouse, "q16_costliest_tenants") == [
        ("batch", 100, 0, None),
        ("small", 2, 1, 2),
    ]


def test_a_greeting_does_not_count_as_an_answer_in_the_worked_question(warehouse, tmp_path):
    events = [
        event("AI Response", "s", 0),
        event("User Message", "s", 1),
        product_event("Plan Upgraded", 2),
    ]
    warehouse.build(write_events(tmp_path / "events.jsonl", events), select="+events")
    assert answer(warehouse, "q03_asked_answered_upgraded") == [(1, 0, 0)]
