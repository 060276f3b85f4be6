import runpy
from datetime import UTC, date, datetime, time, timedelta

import pyarrow as pa
import pytest
import yaml
from genai_prices import Usage, calc_price, types
from genai_prices.data import providers
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_warehouse.errors import UserError
from agent_warehouse.prices.model_identity import bundled_list
from agent_warehouse.prices.model_prices import price_models
from agent_warehouse.prices.own_prices import parse_own_prices
from agent_warehouse.prices.schedule import Price, schedule
from agent_warehouse.project import ROOT

DAY = date(2026, 11, 2)


@pytest.fixture(scope="module")
def price_list():
    return bundled_list()


def ranges(price_list, provider, model_name, own=()):
    names = pa.table({"provider": pa.array([provider], pa.string()), "model_name": [model_name]})
    return price_models(names, price_list, parse_own_prices(yaml.dump(list(own)))).to_pylist()


def in_force(rows, day=DAY, tokens=1000):
    matches = [
        row
        for row in rows
        if row["valid_from"] <= day < row["valid_to"]
        and row["min_input_tokens"] <= tokens <= row["max_input_tokens"]
    ]
    assert len(matches) <= 1
    return matches[0] if matches else None


def own(model, rate, **terms):
    return {"model": model, "input_usd_per_mtok": rate, "output_usd_per_mtok": 2 * rate, **terms}


def test_seeds_are_what_the_script_writes(tmp_path):
    runpy.run_path(str(ROOT / "scripts" / "refresh_prices.py"))["main"](tmp_path)
    for name in ("list_prices.csv", "price_providers.csv"):
        assert (tmp_path / name).read_text() == (ROOT / "seeds" / name).read_text()


def names_in(rule):
    match rule:
        case types.ClauseOr(rules) | types.ClauseAnd(rules):
            return [name for part in rules for name in names_in(part)]
        case types.ClauseRegex():
            return []
    return list(vars(rule).values())


def compare_with_package(price_list, provider, name):
    """Price calls on both sides of every change of date and tier. Returns how many."""
    try:
        model = calc_price(Usage(), name, provider_id=provider).model
    except LookupError:
        return 0
    rows = ranges(price_list, provider, name)
    if not rows:
        assert model.get_prices(datetime.combine(DAY, time(12))).input_mtok is None, name
    days = {DAY} | {row["valid_from"] - timedelta(back) for row in rows[1:] for back in (0, 1)}
    lengths = {1000, 3_000_000} | {
        row["min_input_tokens"] - less for row in rows if row["min_input_tokens"] for less in (0, 1)
    }
    calls = [(day, n, row) for day in days for n in lengths if (row := in_force(rows, day, n))]
    for day, tokens, row in calls:
        expected = calc_price(
            Usage(
                input_tokens=tokens, cache_read_tokens=300, cache_write_tokens=70, output_tokens=11
            ),
            name,
            provider_id=provider,
            genai_request_timestamp=datetime.combine(day, time(12), UTC),
        )
        cost = (
            (tokens - 370) * row["input_usd_per_mtok"]
            + 300 * row["cache_read_usd_per_mtok"]
            + 70 * row["cache_write_usd_per_mtok"]
            + 11 * row["output_usd_per_mtok"]
        ) / 1e6
        assert row["priced_model"] == expected.model.id, name
        assert cost == pytest.approx(float(expected.input_price + expected.output_price)), name
    return len(calls)


@pytest.mark.parametrize(
    "provider",
    [
        pytest.param(p, id=p.id, marks=() if p.id in ("anthropic", "google") else pytest.mark.slow)
        for p in providers
        if any(model.get_prices(datetime(2026, 11, 2)).input_mtok for model in p.models)
    ],
)
def test_every_listed_name_costs_what_genai_prices_says(price_list, provider):
    names = {name for model in provider.models for name in (model.id, *names_in(model.match))}
    dated = {f"{name}-20260115" for name in names}
    assert sum(compare_with_package(price_list, provider.id, name) for name in names | dated)


@pytest.mark.parametrize(
    ("provider", "model_name", "priced_model"),
    [
        ("openai", "openai:gpt-4.1", "gpt-4.1"),
        ("OpenAI", " GPT-4o ", "gpt-4o"),
        ("openai", "gpt-4o-mini", "gpt-4o-mini"),
        ("openai", "gpt-4o-2024-05-13", "gpt-4o-2024-05-13"),
        ("openai", "gpt-4o-2031-01-01", "gpt-4o"),
        ("openai", "ft:gpt-4o-mini-2024-07-18:acme::9abc", "ft:gpt-4o-mini"),
        (None, "ft:gpt-4o-mini-2024-07-18:acme::9abc", "ft:gpt-4o-mini"),
        ("gemini", "models/gemini-2.5-flash", "gemini-2.5-flash"),
        ("azure-openai", "gpt-4.1-2025-04-14", "gpt-4.1"),
        ("anthropic", "us.anthropic.claude-sonnet-4-20250514-v1:0", "claude-sonnet-4-0"),
        ("bedrock", "us.amazon.nova-pro-v1:0", "amazon.nova-pro-v1:0"),
        (None, "claude-sonnet-4-5", "claude-sonnet-4-5"),
        (None, "text-embedding-3-small", "text-embedding-3-small"),
        ("my-gateway", "groq/llama-3.3-70b-versatile", "llama-3.3-70b-versatile"),
        ("openai", "claude-sonnet-4-5", "claude-sonnet-4-5"),
        ("openrouter", "openrouter/anthropic/claude-sonnet-4.5", "anthropic/claude-sonnet-4.5"),
        ("anthropic", "bedrock/us.anthropic.claude-sonnet-4-5-20250929-v1:0", "claude-sonnet-4-5"),
        ("openai", "gpt-4o-homemade", None),
        ("in-house", "harbor-chat-7b", None),
        ("ollama", "deepseek-r1", None),
        ("litellm", "ollama/deepseek-r1", None),
        ("groq", "claude-sonnet-4-5", None),
        ("openai", "whisper-1", None),
        (None, "", None),
    ],
)
def test_names_find_their_model(price_list, provider, model_name, priced_model):
    row = in_force(ranges(price_list, provider, model_name))
    assert (row and row["priced_model"]) == priced_model


PROFILE = "us.anthropic.claude-sonnet-4-20250514-v1:0"


@pytest.mark.parametrize(
    ("sent", "plain"),
    [
        ((None, "groq/openai/gpt-oss-120b"), ("groq", "openai/gpt-oss-120b")),
        (("groq", "groq/openai/gpt-oss-120b"), ("groq", "openai/gpt-oss-120b")),
        (("groq.chat", "openai/gpt-oss-120b"), ("groq", "openai/gpt-oss-120b")),
        ((None, f"arn:aws:bedrock:us-east-1:1:inference-profile/{PROFILE}"), ("aws", PROFILE)),
    ],
)
def test_a_wrapped_name_has_its_sellers_price(price_list, sent, plain):
    rates = [in_force(ranges(price_list, *name))["input_usd_per_mtok"] for name in (sent, plain)]
    assert rates[0] == rates[1]


@pytest.mark.parametrize(
    ("provider", "model_name", "entry"),
    [
        ("bedrock", PROFILE, own("claude-sonnet-4-20250514", 1)),
        ("bedrock", PROFILE, own("claude-sonnet-4", 1)),
        ("openrouter", "openai/gpt-4o", own("gpt-4o", 1)),
        ("vertex", "claude-opus-4-1@20250805", own("claude-opus-4-1", 1)),
        ("anthropic", "claude-3-5-haiku-20241022", own("claude-3-5-haiku", 1)),
        (None, "azure/gpt-4.1", own("gpt-4.1", 1, provider="azure")),
        ("litellm", "azure/gpt-4.1", own("gpt-4.1", 1, provider="litellm")),
    ],
)
def test_own_price_may_use_any_plainer_form(price_list, provider, model_name, entry):
    assert in_force(ranges(price_list, provider, model_name, [entry]))["input_usd_per_mtok"] == 1


def test_a_gateways_own_price_beats_the_makers_which_no_self_hosted_model_gets(price_list):
    name = "anthropic/claude-sonnet-4-5"
    entries = [own(name, 7, provider="anthropic"), own(name, 1, provider="portkey")]
    assert in_force(ranges(price_list, "portkey", name, entries))["input_usd_per_mtok"] == 1
    assert ranges(price_list, "vllm", name, entries) == []


def test_own_price_holds_for_its_days_and_the_list_price_for_the_rest(price_list):
    deal = own("GPT-4o", 1, valid_from=DAY, valid_to="2026-12-01")
    rows = ranges(price_list, "openai", "gpt-4o-2024-08-06", [deal])
    days = [DAY - timedelta(1), DAY, date(2026, 12, 1)]
    assert [in_force(rows, day)["input_usd_per_mtok"] for day in days] == [2.5, 1, 2.5]
    assert in_force(rows)["cache_read_usd_per_mtok"] == 1


def test_own_price_leaves_a_dated_model_with_its_own_list_price_alone(price_list):
    rows = ranges(price_list, "openai", "gpt-4o-2024-05-13", [own("gpt-4o", 1)])
    assert in_force(rows)["input_usd_per_mtok"] == 5


@pytest.mark.parametrize(
    ("provider", "tokens", "rate"),
    [("aws", 10, 3), ("other", 10, 1), (None, 99, 1), (None, 100, 2)],
)
def test_own_prices_by_provider_and_tier(price_list, provider, tokens, rate):
    prices = [
        own("harbor", 3, provider="Bedrock"),
        own("harbor", 1),
        own("harbor", 2, min_input_tokens=100),
    ]
    row = in_force(ranges(price_list, provider, "harbor-2026-01-05", prices), tokens=tokens)
    assert (row["priced_model"], row["input_usd_per_mtok"]) == ("harbor", rate)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"gpt-4o": 1}, "model_prices.*list"),
        ([own("a", 1), own("b", -1)], "entry 2.*input_usd_per_mtok.*greater than"),
        ([{"model": "a", "input_usd_per_mtok": 1}], "entry 1.*output_usd_per_mtok.*required"),
        ([own("a", 1, cached=1)], "entry 1.*cached"),
        ([own("a", 1, valid_from="03/04/2026")], "entry 1.*valid_from"),
        ([own("a", 1, valid_from=DAY, valid_to=DAY)], "later than valid_from"),
        ([own("a", 1), own("A", 2)], "entries 1 and 2"),
    ],
)
def test_a_mistake_names_the_entry_and_field(setting, message):
    with pytest.raises(UserError, match=message):
        parse_own_prices(yaml.dump(setting))


DAYS = st.dates(DAY, DAY + timedelta(5))


@settings(max_examples=50)
@given(st.lists(st.tuples(DAYS, DAYS, st.integers(0, 3)), max_size=5), DAYS, st.integers(0, 4))
def test_exactly_one_range_matches_a_call_that_any_price_covers(terms, day, tokens):
    prices = [
        Price(input_usd_per_mtok=1, valid_from=start, valid_to=end, min_input_tokens=shortest)
        for start, end, shortest in terms
    ]
    covered = any(start <= day < end and shortest <= tokens for start, end, shortest in terms)
    assert bool(in_force(list(schedule(prices)), day, tokens)) == covered
