"""Takes conversation text out of events and spans, and leaves what the figures are made from."""

import re
from functools import lru_cache
from typing import Any

import orjson

from agent_warehouse.formats.csv_tables import column_name
from agent_warehouse.formats.lenient_json import BadJsonError, parse
from agent_warehouse.otel import content, conventions
from agent_warehouse.otel.otlp import Json
from agent_warehouse.otel.stray import gathered
from agent_warehouse.privacy.erased import event_key

# Properties that hold what was said, or may quote it.
_TEXT_PROPERTY = re.compile(
    r"""\$llm_message.* | \[agent\]\ (
        system\ prompt | reasoning\ content | tool\ (input|output|calls|definitions)
        | (input|output)\ state | error\ message | stack\ trace | comment | attachments
        | message\ labels | topic\ summary | improvement\ opportunities | task\ failure\ reason
        | detected\ .* | .*rationale | .*evidence
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_ENRICHMENTS = "[Agent] Enrichments"
_TEXT_ENRICHMENTS = {
    "task_failure_reason",
    "negative_feedback_phrases",
    "data_quality_issues",
    "rationale",
    "evidence",
    "improvement_opportunities",
    "custom_metadata",
    "message_labels",
}

# Instrumentations keep adding attributes that hold text, so spans keep only what is known not to.
_SPAN_ATTRIBUTES = {
    *conventions.KIND,
    *conventions.SESSION_ID,
    *conventions.USER_ID,
    *conventions.AGENT_NAME,
    *conventions.FINISH_REASON,
    conventions.SECONDS_TO_FIRST_CHUNK,
    *(name for names in conventions.RESOURCE.values() for name in names),
    "error.type",
    "exception.type",
    *(name for figures in conventions.FIGURES.values() for row in figures.values() for name in row),
}
_SPAN_FIELDS = (
    "traceId",
    "spanId",
    "parentSpanId",
    "name",
    "kind",
    "startTimeUnixNano",
    "endTimeUnixNano",
    "scope",
)


def event_without_text(event: Json) -> Json:
    envelope = {name: value for name, value in event.items() if not _is_text_column(name)}
    sent = event.get("event_properties")
    if not isinstance(sent, dict):
        return envelope | {"event_properties": {}}
    kept = {name: value for name, value in sent.items() if not _TEXT_PROPERTY.fullmatch(name)}
    if _ENRICHMENTS in kept:
        kept[_ENRICHMENTS] = _enrichments_without_text(kept[_ENRICHMENTS])
    if kept.get("[Agent] Content Mode") == "full":
        kept["[Agent] Content Mode"] = "metadata_only"
    bare = envelope | {"event_properties": kept}
    if event_key(bare) != (key := event_key(event)):
        # Two events that differ only in their text must not become duplicates.
        bare["insert_id"] = key
    return bare


@lru_cache(maxsize=1024)
def _is_text_column(name: str) -> bool:
    """A table may repeat a property in a column of its own, such as agent_tool_input."""
    words = column_name(name).removeprefix("event_properties_").replace("_", " ")
    as_property = words.replace("agent ", "[agent] ", 1).replace("llm message", "$llm_message")
    return bool(_TEXT_PROPERTY.fullmatch(as_property))


def span_without_text(span: Json) -> Json:
    sent = gathered(span)
    attributes = _known(sent)
    # The turn rule needs to know who spoke last, and why the model stopped.
    inputs = content.first_and_last_input(sent)
    if inputs and not content.is_prompt(inputs[1]):
        attributes["gen_ai.input.messages"] = [{"role": "tool"}]
    if reason := content.output(sent).finish_reason:
        attributes["gen_ai.output.messages"] = [{"finish_reason": reason}]
    return {name: span[name] for name in _SPAN_FIELDS if name in span} | {
        "attributes": attributes,
        "resource": _known(span["resource"]),
        "status": {"code": span["status"].get("code")},
        "events": [
            {"name": "exception", "attributes": _known(event["attributes"])}
            for event in span["events"]
            if event.get("name") == "exception"
        ],
    }


def _known(attributes: Json) -> Json:
    return {name: value for name, value in attributes.items() if name in _SPAN_ATTRIBUTES}


def _enrichments_without_text(sent: Any) -> str | None:
    try:
        enrichments = parse(sent) if isinstance(sent, str) else sent
        return content.as_text(_pruned(enrichments)) if isinstance(enrichments, dict) else None
    except (BadJsonError, orjson.JSONEncodeError, RecursionError):
        return None


def _pruned(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _pruned(item) for key, item in value.items() if key not in _TEXT_ENRICHMENTS}
    return [_pruned(item) for item in value] if isinstance(value, list) else value
