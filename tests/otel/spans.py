"""Builders of OTLP/JSON."""

import json

from agent_warehouse.otel import split_request
from agent_warehouse.otel.events import trace_events

START_MS = 1_793_577_600_000
CHAT = {"gen_ai.operation.name": "chat"}
LLM = {"openinference.span.kind": "LLM"}
TOOL = {"gen_ai.operation.name": "execute_tool"}


def any_value(value):
    if isinstance(value, list):
        return {"arrayValue": {"values": [any_value(item) for item in value]}}
    if isinstance(value, dict):
        return {"kvlistValue": {"values": key_values(value)}}
    name = {str: "stringValue", bool: "boolValue", int: "intValue", float: "doubleValue"}
    return {name[type(value)]: str(value) if type(value) is int else value}


def key_values(attributes):
    return [{"key": key, "value": any_value(value)} for key, value in attributes.items()]


def span(span_id, parent="", attributes=(), *, ms=(0, 10), **fields):
    return {
        "traceId": "ab12",
        "spanId": span_id,
        "parentSpanId": parent,
        "name": f"span {span_id}",
        "startTimeUnixNano": f"{START_MS + ms[0]}000000",
        "endTimeUnixNano": f"{START_MS + ms[1]}000000",
        "attributes": key_values(dict(attributes)),
        **fields,
    }


def agent(name):
    return {"gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": name}


def said(role, text, part_type="text"):
    return {"role": role, "parts": [{"type": part_type, "content": text}]}


def chat(*messages):
    return CHAT | {"gen_ai.input.messages": json.dumps(messages)}


def request(*spans, resource=()):
    held = {
        "resource": {"attributes": key_values(dict(resource))},
        "scopeSpans": [{"spans": spans}],
    }
    return {"resourceSpans": [held]}


def landed(*spans, resource=()):
    return [json.loads(line) for *_, line in split_request(request(*spans, resource=resource))]


def flat(event):
    """An event's envelope and properties in one dict, without the `[Agent] ` prefix."""
    properties = {name.removeprefix("[Agent] "): v for name, v in event["event_properties"].items()}
    return properties | event | {"type": event["event_type"].removeprefix("[Agent] ")}


def events(*spans, resource=()):
    return [flat(event) for event in trace_events(landed(*spans, resource=resource))]


def usage(tokens):
    return {"gen_ai.usage.input_tokens": tokens}


def responses(lines):
    return [event for event in map(flat, trace_events(lines)) if event["type"] == "AI Response"]
