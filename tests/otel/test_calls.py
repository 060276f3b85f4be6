"""Which model spans are one call."""

import pytest
from otel.spans import CHAT, LLM, events, landed, responses, span, usage


@pytest.mark.parametrize(
    ("spans", "tokens"),
    [
        ([span("1", "", CHAT | usage(5)), span("2", "1"), span("3", "2", CHAT | usage(5))], 5),
        ([span("1", "", CHAT), span("2", "1", CHAT), span("3", "2", CHAT | usage(5))], 5),
        ([span("1", "", CHAT), span("2", "1", CHAT), span("3", "1", CHAT | usage(5))], 5),
        ([span("1", "", CHAT | usage(7)), *(span(n, "1", CHAT | usage(5)) for n in "23")], 7),
    ],
)
def test_nested_model_spans_are_one_call(spans, tokens):
    assert [event["Input Tokens"] for event in responses(landed(*spans))] == [tokens]


def model(name):
    return {"gen_ai.request.model": name}


def calls(*spans):
    """Spans of one instrumentation, or pairs of an instrumentation's name and a span."""
    scoped = [each if isinstance(each, tuple) else ("", each) for each in spans]
    lines = [landed(each)[0] | {"scope": {"name": scope}} for scope, each in scoped]
    return sorted((each["Model Name"], each["Input Tokens"]) for each in responses(lines))


@pytest.mark.parametrize(
    ("inner", "ms", "count"),
    [
        (model("gpt-4o-mini") | usage(6), (1, 9), 2),
        (model("gpt-4o") | usage(5), (11, 19), 2),
        (model("gpt-4o-mini") | usage(5), (1, 9), 1),
        (model("openai/gpt-4o-2024-05-13") | usage(6), (1, 9), 1),
        (model("prod-chat") | usage(6), (1, 9), 1),
    ],
)
def test_a_model_span_under_another_may_be_another_call(inner, ms, count):
    outer = span("1", "", CHAT | model("gpt-4o") | usage(5))
    assert len(calls(outer, span("2", "1"), span("3", "2", CHAT | inner, ms=ms))) == count


@pytest.mark.parametrize(
    ("outer", "figure", "total"),
    [(usage(12), "Input Tokens", 12), ({"llm.cost.total": 0.5}, "Cost USD", 0.5)],
)
def test_an_outer_spans_total_accounts_for_every_attempt(outer, figure, total):
    lines = landed(
        span("1", "", CHAT | model("gpt-4o") | outer),
        span("2", "1", CHAT | model("gpt-4o-mini") | usage(5), ms=(1, 4)),
        span("3", "1", CHAT | model("gpt-4o") | usage(7), ms=(5, 9)),
    )
    assert [each[figure] for each in responses(lines)] == [total]


def test_an_outer_span_that_reports_no_tokens_takes_the_inner_ones():
    outer = span("1", "", CHAT | model("alias") | usage(0))
    assert calls(outer, span("2", "1", CHAT | model("real") | usage(5))) == [("real", 5)]


def test_a_deployments_name_gives_way_to_the_models():
    outer = span("1", "", CHAT | model("prod-chat") | usage(5))
    assert calls(outer, span("2", "1", CHAT | model("gpt-4o") | usage(5))) == [("gpt-4o", 5)]


def test_two_attempts_with_equal_usage_are_both_paid_for():
    attempts = [("client", span(n, "1", CHAT | model("m") | usage(5))) for n in "23"]
    assert calls(span("1", "", CHAT), *attempts) == [("m", 5), ("m", 5)]


def test_each_paid_attempt_is_a_call_and_the_last_is_the_answer():
    spans = [
        span("1", "", CHAT | model("small")),
        span("9", "1", CHAT | model("small") | usage(5), ms=(1, 4)),
        span("3", "1", LLM | {"llm.model_name": "large", "llm.token_count.prompt": 7}, ms=(5, 9)),
    ]
    found = sorted(events(*spans), key=lambda event: event["time"])
    assert [event.get("Model Name") for event in found] == [None, "small", "large"]
    twin = span("4", "1", CHAT | model("small") | usage(5), ms=(2, 3))
    assert calls(*spans, ("client", twin)) == [("large", 7), ("small", 5)]


@pytest.mark.parametrize(
    ("other", "count"),
    [
        (model("claude-sonnet-4-20250514"), 1),
        (model("prod-chat"), 1),
        (model("claude-haiku-4-5"), 2),
        (model("claude-sonnet-4-0") | {"session.id": "other"}, 2),
    ],
)
def test_twins_share_a_model_and_a_session(other, count):
    one = span("1", "", CHAT | model("claude-sonnet-4-0") | usage(5) | {"session.id": "one"})
    assert len(calls(one, ("client", span("2", "", CHAT | usage(5) | other, ms=(1, 9))))) == count


@pytest.mark.parametrize(
    ("scope", "tokens", "ms", "count"),
    [
        ("client", 5, (1, 9), 2),
        ("chain", 5, (1, 9), 4),
        ("client", 6, (1, 9), 4),
        ("client", 5, (1, 11), 4),
    ],
)
def test_two_instrumentations_record_two_parallel_calls(scope, tokens, ms, count):
    outer = landed(*(span(n, "9", CHAT | usage(5)) for n in "12"))
    inner = landed(*(span(n, "8", CHAT | usage(tokens), ms=ms) for n in "34"))
    lines = [line | {"scope": {"name": "chain"}} for line in outer]
    lines += [line | {"scope": {"name": scope}} for line in inner]
    assert len(responses(lines)) == count
