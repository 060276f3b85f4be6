"""From spans to events, without a warehouse."""

import json
from datetime import datetime

import orjson
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from otel.spans import (
    CHAT,
    LLM,
    START_MS,
    TOOL,
    agent,
    chat,
    events,
    key_values,
    landed,
    request,
    responses,
    said,
    span,
    usage,
)

from agent_warehouse.otel import conventions, split_request
from agent_warehouse.otel.events import map_traces, trace_events
from agent_warehouse.privacy.text import span_without_text


def test_a_model_span_gives_the_prompt_at_its_start_and_the_response_at_its_end():
    attributes = chat(said("system", "Be brief."), said("user", "old"), said("user", "new")) | {
        "gen_ai.output.messages": [said("assistant", "Done.")],
        "gen_ai.request.model": "gpt-4o",
        "gen_ai.response.model": "gpt-4o-2024-08-06",
        "gen_ai.response.finish_reasons": ["tool_call"],
        "gen_ai.response.time_to_first_chunk": 0.25,
        "gen_ai.usage.input_tokens": 2**40,
        "gen_ai.usage.cache_creation.input_tokens": 7,
    }
    prompt, response = events(span("1", "", attributes), resource={"service.version": "1.5.0"})
    assert (prompt["time"], prompt["$llm_message"]) == (START_MS, {"text": "new"})
    expected = {
        "time": START_MS + 10,
        "Latency Ms": 10,
        "TTFB Ms": 250,
        "$llm_message": {"text": "Done."},
        "System Prompt": "Be brief.",
        "Model Name": "gpt-4o-2024-08-06",
        "Finish Reason": "tool_calls",
        "Input Tokens": 2**40,
        "Cache Creation Tokens": 7,
        "Agent Version": "1.5.0",
    }
    assert {name: response[name] for name in expected} == expected


def test_openinference_messages_are_in_numeric_order_and_may_have_gaps():
    attributes = LLM | {
        "llm.input_messages.9.message.role": "assistant",
        "llm.input_messages.10.message.role": "user",
        "llm.input_messages.10.message.contents.0.message_content.type": "image",
        "llm.input_messages.10.message.contents.1.message_content.text": "What is this?",
        "llm.tools.0.tool.json_schema": '{"name": "a", "input_schema": {"type": "object"}}',
        "llm.tools.1.tool.json_schema": '{"type": "function", "function": {"name": "b"}}',
    }
    prompt, response = events(span("1", "", attributes))
    assert prompt["$llm_message"] == {"text": "What is this?"}
    tools = [
        (tool["name"], tool["parameters"]) for tool in json.loads(response["Tool Definitions"])
    ]
    assert tools == [("a", {"type": "object"}), ("b", None)]


@pytest.mark.parametrize(
    ("attributes", "has_prompt"),
    [
        (chat(said("user", "42", "tool_call_response")), False),
        (chat(said("user", "hi"), said("tool", "42")), False),
        (CHAT, True),
        (CHAT | {"gen_ai.input.messages": '[{"role":"user","par'}, True),
        (
            LLM
            | {
                "llm.input_messages.0.message.role": "user",
                "llm.input_messages.0.message.content": "__REDACTED__",
            },
            True,
        ),
    ],
)
def test_tool_results_are_no_prompt_and_uncaptured_prompts_have_no_text(attributes, has_prompt):
    found = events(span("1", "", attributes))
    assert [event["type"] for event in found] == ["User Message"] * has_prompt + ["AI Response"]
    assert "$llm_message" not in found[0]


@pytest.mark.parametrize(
    ("attributes", "event_type"),
    [
        ({"amplitude.span.kind": "tool"}, "Tool Call"),
        ({"[Agent] Span Kind": "llm"}, "AI Response"),
        (CHAT | {"amplitude.span.kind": "span"}, "Span"),
        ({"openinference.span.kind": "EMBEDDING"}, "Embedding"),
        ({"gen_ai.operation.name": "retrieval"}, "Span"),
    ],
)
def test_kinds_route_spans(attributes, event_type):
    assert events(span("1", "", attributes))[-1]["type"] == event_type


def test_tokens_count_once_under_an_agent_and_over_a_clients_own_span():
    tokens = {"gen_ai.usage.input_tokens": 100}
    found = events(
        span("1", "", agent("bot") | tokens),
        span("2", "1", LLM | {"llm.token_count.prompt": 100}),
        span("3", "2", CHAT | tokens | {"gen_ai.response.time_to_first_chunk": 0.5}),
    )
    (response,) = (event for event in found if "Input Tokens" in event)
    assert (response["Span ID"], response["Input Tokens"], response["TTFB Ms"]) == ("2", 100, 500)


def span_event(name, **attributes):
    return {"name": f"gen_ai.{name}", "attributes": key_values(attributes)}


ELSEWHERE = {
    "numbered": span(
        "1",
        attributes={
            "llm.request.type": "chat",
            "gen_ai.usage.prompt_tokens": 5,
            "gen_ai.prompt.0.role": "user",
            "gen_ai.prompt.0.content": "Why?",
            "gen_ai.completion.0.role": "assistant",
            "gen_ai.completion.0.content": "Because.",
        },
    ),
    "message events": span(
        "1",
        attributes=CHAT | usage(5),
        events=[
            span_event("user.message", content='[{"text": "Why?"}]'),
            span_event("choice", message="Because."),
        ],
    ),
    "details event": span(
        "1",
        attributes=CHAT | usage(5),
        events=[
            span_event("client.inference.operation.details", **{f"gen_ai.{side}.messages": [sent]})
            for side, sent in [("input", said("user", "Why?")), ("output", said("ai", "Because."))]
        ],
    ),
    "past the attribute limit": span(
        "1",
        attributes=LLM
        | {
            "input.value": json.dumps({"messages": [{"role": "user", "content": "Why?"}]}),
            "output.value": json.dumps(
                {"choices": [{"message": {"content": "Because."}}], "usage": {"prompt_tokens": 5}}
            ),
            "llm.input_messages.0.message.role": "assistant",
        },
        droppedAttributesCount=3,
    ),
}


@pytest.mark.parametrize("name", ELSEWHERE)
def test_messages_and_usage_are_found_elsewhere_in_a_span(name):
    prompt, response = events(ELSEWHERE[name])
    assert [event["$llm_message"]["text"] for event in (prompt, response)] == ["Why?", "Because."]
    [bare] = map(span_without_text, landed(ELSEWHERE[name]))
    assert "Why?" not in json.dumps(bare) and "Because." not in json.dumps(bare)
    assert response["Input Tokens"] == responses([bare])[0]["Input Tokens"] == 5


@pytest.mark.parametrize(
    "last",
    [
        {"type": "human", "data": {"content": "Why?"}},
        {"role": "user", "blocks": [{"text": "Why?"}]},
        {"role": "user", "content": '[{"id": 1, "type": "refund"}]'},
    ],
)
def test_a_request_body_never_hides_the_prompt(last):
    text = last.get("content", "Why?")
    attributes = LLM | {
        "input.value": json.dumps({"messages": [last]}),
        "llm.input_messages.40.message.role": "user",
        "llm.input_messages.40.message.content": text,
    }
    prompt, _ = events(span("1", "", attributes, droppedAttributesCount=2))
    assert prompt["$llm_message"] == {"text": text}


def test_a_tools_input_and_output_may_be_span_events():
    sent = [span_event("tool.message", content='{"id": 7}'), span_event("choice", message="Sent.")]
    [call] = events(span("1", "", TOOL, events=sent))
    assert (call["Tool Input"], call["Tool Output"]) == ('{"id": 7}', "Sent.")
    [bare] = map(span_without_text, landed(span("1", "", TOOL, events=sent)))
    assert "Sent." not in json.dumps(bare)


def test_a_details_event_places_its_span_with_or_without_text():
    details = CHAT | {"gen_ai.conversation.id": "chat-1"}
    [line] = landed(span("1", events=[span_event("client.inference.operation.details", **details)]))
    for version in (line, span_without_text(line)):
        assert [event["Session ID"] for event in responses([version])] == ["chat-1"]


def test_a_question_follows_an_answer_that_ended_in_the_same_millisecond():
    now = START_MS * 1_000_000
    _, answer, question, _ = events(
        span("1", "", CHAT, ms=(-5, 0), endTimeUnixNano=now + 100),
        span("2", "", CHAT, startTimeUnixNano=now + 200),
    )
    assert answer["time"] < question["time"]


def test_ids_and_agents_come_from_the_nearest_ancestor():
    *_, prompt, response = events(
        span("1", "", {"session.id": "outer", "user.id": 7}),
        span("2", "1", agent("lead") | {"gen_ai.conversation.id": "inner"}),
        span("3", "2", {"openinference.span.kind": "AGENT"}, name="helper"),
        span("4", "3"),
        span("5", "4", CHAT),
    )
    assert (response["Session ID"], response["user_id"]) == ("inner", "7")
    assert (response["Agent ID"], response["Parent Agent ID"]) == ("helper", "lead")
    assert (response["Parent Span ID"], prompt["Message Source"]) == ("3", "agent")


def test_a_session_falls_back_to_the_resource_then_the_rest_of_the_trace_then_its_id():
    tool, named = span("1", "9", TOOL), span("2", "9", {"session.id": "sibling"})
    assert events(tool, named, resource={"session.id": "process"})[0]["Session ID"] == "process"
    assert events(tool, named)[0]["Session ID"] == "sibling"
    assert events(tool)[0]["Session ID"] == "ab12"


@pytest.mark.parametrize("code", [2, "2", "STATUS_CODE_ERROR"])
def test_a_failed_tool_keeps_its_error(code):
    raised = {"exception.type": "TimeoutError", "exception.message": "timed out"}
    exception = {"name": "exception", "attributes": key_values(raised)}
    (call,) = events(span("1", "", TOOL, status={"code": code}, events=[exception]))
    assert (call["Is Error"], call["Tool Success"]) == (True, False)
    assert (call["Error Type"], call["Error Message"]) == ("TimeoutError", "timed out")


def test_a_very_deep_trace_is_resolved():
    chain = [span(f"a{number}", f"a{number + 1}", TOOL) for number in range(5_000)]
    found = events(*chain, span("a5000", "", {"session.id": "root"}))
    assert [event["Session ID"] for event in found] == ["root"] * 5_000


def test_half_an_emoji_in_the_history_costs_no_text():
    prompt, _ = events(span("1", "", chat(said("user", "Thanks \ud83d"), said("user", "More?"))))
    assert prompt["$llm_message"] == {"text": "More?"}


def test_deeply_nested_messages_and_tools_cost_no_event():
    deep = "[" * 400 + "]" * 400
    attributes = {
        "gen_ai.tool.definitions": f'[{{"parameters": {deep}}}]',
        "gen_ai.output.messages": f'[{{"parts": [{{"type": "text", "content": {deep}}}]}}]',
    }
    assert events(span("1", "", CHAT | attributes))[-1]["type"] == "AI Response"


def test_a_bad_span_costs_no_other():
    sent = request(
        span("0000"), {"spanId": "1"}, None, span("1", startTimeUnixNano="x"), span("AB")
    )
    assert [line[:2] for line in split_request(sent)] == [(None, None)] * 4 + [("ab12", "ab")]
    with pytest.raises(ValueError, match="not an OTLP request"):
        next(split_request({"resourceSpans": [3]}))


def test_a_trace_is_dated_by_its_newest_load_and_each_rendition_has_its_own_keys():
    child, parent = map(json.dumps, landed(span("1", "2", TOOL), span("2", "", agent("bot"))))
    times = [datetime(2026, 11, 2), datetime(2026, 11, 3)]
    lines = pa.table(
        {
            "trace_id": ["ab12"] * 2,
            "_load_id": [1, 2],
            "loaded_at": times,
            "payload": [child, parent],
        }
    )
    early, late = map_traces(lines[:1]).to_pylist(), map_traces(lines).to_pylist()
    assert [(row["_load_id"], row["loaded_at"]) for row in late] == [(2, times[1])] * 2
    assert len({row["_line_id"] for row in early + late if row["_line_id"] < 0}) == 3


span_ids = st.sampled_from("123456")
shapes = st.sampled_from([{}, CHAT, TOOL, agent("a"), agent("b"), {"session.id": "s"}])


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.dictionaries(span_ids, st.tuples(span_ids, shapes)), st.randoms())
def test_order_repeats_and_cycles_lose_nothing(links, random):
    spans = [span(span_id, *link) for span_id, link in links.items()]
    found = events(*spans)
    assert events(*random.sample(spans * 2, 2 * len(spans))) == found
    tools = {span_id for span_id, (_, shape) in links.items() if shape == TOOL}
    assert {event["Span ID"] for event in found if event["type"] == "Tool Call"} == tools


names = st.sampled_from(
    [
        *conventions.KIND[2:],
        *conventions.SESSION_ID,
        *conventions.FINISH_REASON,
        conventions.SECONDS_TO_FIRST_CHUNK,
        "gen_ai.input.messages",
        "gen_ai.output.messages",
        "gen_ai.tool.definitions",
        "llm.input_messages.0.message.role",
        "llm.input_messages.0.message.content",
        "llm.tools.0.tool.json_schema",
        "gen_ai.prompt.0.role",
        "gen_ai.prompt.0.content",
        "input.value",
        "output.value",
    ]
)
values = st.recursive(
    st.sampled_from(["", "user", "text", "[1]", "{", 3, 0.5, True]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["role", "parts", "type", "function", "messages", "usage"]), inner
        )
    ),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.dictionaries(names, values))
def test_attributes_of_any_type_cost_no_event(attributes):
    (line,) = landed(
        span("1", "", attributes | {"amplitude.span.kind": "llm"}, droppedAttributesCount=1)
    )
    for version in (line, span_without_text(line)):
        found = orjson.loads(orjson.dumps(list(trace_events([version]))))
        assert found[-1]["event_type"] == "[Agent] AI Response"
