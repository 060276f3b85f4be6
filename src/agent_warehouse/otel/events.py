"""Turns whole traces into `[Agent]` events in the HTTP API shape."""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

import orjson
import pyarrow as pa

from agent_warehouse.otel import content, conventions
from agent_warehouse.otel.calls import merge_calls
from agent_warehouse.otel.conventions import first, pick
from agent_warehouse.otel.otlp import Json, span_key
from agent_warehouse.otel.tree import Step, resolve

SCHEMA = pa.schema(
    {
        "_load_id": pa.int32(),
        "_line_id": pa.int64(),
        "loaded_at": pa.timestamp("us"),
        "trace_id": pa.string(),
        "payload": pa.string(),
    }
)

_EVENT_TYPES = {
    "llm": "[Agent] AI Response",
    "tool": "[Agent] Tool Call",
    "embedding": "[Agent] Embedding",
}
_STATUS_ERROR = (2, "2", "STATUS_CODE_ERROR")


def map_traces(lines: pa.Table) -> pa.Table:
    """SCHEMA rows for the raw span lines of whole traces, sorted by trace and then by arrival."""
    columns = (lines[name].to_pylist() for name in ("trace_id", "_load_id", "payload"))
    newest_rows, line_ids, payloads = [], [], []
    row = -1
    for _, group in groupby(zip(*columns, strict=True), key=itemgetter(0)):
        trace = list(group)
        row += len(trace)
        load_id = trace[-1][1]
        for event in trace_events(orjson.loads(payload) for _, _, payload in trace):
            newest_rows.append(row)
            line_ids.append(_line_id(event["insert_id"], load_id))
            payloads.append(orjson.dumps(event).decode())
    newest = lines.select(["_load_id", "loaded_at", "trace_id"]).take(
        pa.array(newest_rows, pa.int64())
    )
    return pa.table(
        [newest["_load_id"], line_ids, newest["loaded_at"], newest["trace_id"], payloads],
        names=SCHEMA.names,
    ).cast(SCHEMA)


def trace_events(spans: Iterable[Json]) -> Iterator[Json]:
    steps = resolve(spans)
    merge_calls(steps)
    # What each step's children take for their parent: itself, if it gives events.
    handed_down: dict[Step, str | None] = {}
    for step in steps:
        parent_id = handed_down[step.parent] if step.parent else step.span["parentSpanId"] or None
        handed_down[step] = step.span["spanId"] if step.gives_events else parent_id
        if step.gives_events:
            yield from _events(step, parent_id)


def _line_id(insert_id: str, load_id: int) -> int:
    """Negative, so that it never meets the id of a raw line."""
    digest = hashlib.blake2b(f"{insert_id} {load_id}".encode(), digest_size=8).digest()
    return -1 - (int.from_bytes(digest) >> 1)


def _events(step: Step, parent_span_id: str | None) -> Iterator[Json]:
    assert step.kind is not None
    span, attributes, start, end = step.span, step.attributes, step.start, step.end
    key = span_key(span)
    shared = {
        "[Agent] Session ID": step.session_id,
        "[Agent] Trace ID": span["traceId"],
        "[Agent] Agent ID": step.agent_id,
        "[Agent] Parent Agent ID": step.parent_agent_id,
        "[Agent] Context": attributes.get("metadata"),
        **pick(span["resource"], conventions.RESOURCE),
    }
    properties = {
        **shared,
        "[Agent] Span ID": span["spanId"],
        "[Agent] Parent Span ID": parent_span_id,
        "[Agent] Span Kind": None if step.kind == "embedding" else step.kind,
        "[Agent] Latency Ms": (end - start) / 1e6 if end >= start else None,
        **_outcome(span),
        **pick(attributes, conventions.FIGURES[step.kind]),
    }
    for name, payload in pick(attributes, conventions.PAYLOADS[step.kind]).items():
        if content.is_captured(payload):
            properties[name] = content.as_text(payload)

    if step.kind == "llm":
        inputs = content.first_and_last_input(attributes)
        # Without captured messages every call may be a prompt; the turn rule merges tool loops.
        if not step.is_earlier_attempt and (inputs is None or content.is_prompt(inputs[1])):
            prompt = {
                **shared,
                "[Agent] Message ID": f"{key}-prompt",
                "[Agent] Message Source": "agent" if step.parent_agent_id else "user",
                "$llm_message": _message(inputs[1].text if inputs else None),
            }
            # Rounded up, or it would sort before an answer that ended in the same millisecond.
            asked = min(start + 999_999, max(start, end))
            yield _event(step, "[Agent] User Message", f"{key}-prompt", asked, prompt)
        properties["[Agent] Message ID"] = key
        properties |= _response(attributes, inputs[0] if inputs else None)
    elif step.kind == "tool":
        properties["[Agent] Invocation ID"] = key
        properties["[Agent] Tool Success"] = not properties["[Agent] Is Error"]
        properties.setdefault("[Agent] Tool Name", span.get("name"))
    elif step.kind != "embedding":
        properties["[Agent] Span Name"] = span.get("name")
    yield _event(step, _EVENT_TYPES.get(step.kind, "[Agent] Span"), key, end, properties)


def _outcome(span: Json) -> Json:
    if span["status"].get("code") not in _STATUS_ERROR:
        return {"[Agent] Is Error": False}
    raised = [event["attributes"] for event in span["events"] if event.get("name") == "exception"]
    exception = raised[-1] if raised else {}
    return {
        "[Agent] Is Error": True,
        "[Agent] Error Type": span["attributes"].get("error.type")
        or exception.get("exception.type"),
        "[Agent] Error Message": exception.get("exception.message")
        or span["status"].get("message"),
    }


def _response(attributes: Json, first_input: content.Message | None) -> Json:
    output = content.output(attributes)
    reason = first(attributes, conventions.FINISH_REASON) or output.finish_reason
    if isinstance(reason, list):
        reason = reason[0] if reason else None
    system_prompt = content.system_instructions(attributes)
    if not system_prompt and first_input and first_input.role in ("system", "developer"):
        system_prompt = first_input.text
    seconds = attributes.get(conventions.SECONDS_TO_FIRST_CHUNK)
    return {
        "$llm_message": _message(output.text),
        "[Agent] Finish Reason": "tool_calls" if reason == "tool_call" else reason,
        "[Agent] System Prompt": system_prompt or None,
        "[Agent] Tool Definitions": content.tool_definitions(attributes),
        "[Agent] TTFB Ms": seconds * 1e3 if isinstance(seconds, int | float) else None,
    }


def _message(text: str | None) -> Json | None:
    return {"text": text} if text else None


def _event(step: Step, event_type: str, insert_id: str, nanoseconds: int, properties: Json) -> Json:
    return {
        "event_type": event_type,
        "insert_id": insert_id,
        "time": nanoseconds // 1_000_000,
        "user_id": step.user_id,
        "event_properties": {
            name: value for name, value in properties.items() if value is not None
        },
    }
