"""Parses one piece of JSON into records. Ordinary event lines never come this way."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import orjson

from agent_warehouse.formats.lenient_json import TOO_DEEP, BadJsonError, parse
from agent_warehouse.landing.limits import MAX_LINE_BYTES
from agent_warehouse.landing.rows import Record
from agent_warehouse.landing.times import (
    EVENT_TIMES,
    TIMES,
    DayOrder,
    UnclearTimeError,
    standard_time,
    unknown_order,
)
from agent_warehouse.otel import UNUSABLE_SPAN, split_request

NOT_AN_OBJECT = "not a JSON object"
NO_EVENT_TYPE = "no event_type"
PROPERTIES_ELSEWHERE = "its properties are not one JSON object in event_properties"
TOO_LONG = f"longer than {MAX_LINE_BYTES // 2**20} MiB"
# rejected_events matches this ending of a reason.
UNFINISHED = "the file ends in the middle of this line"

EXCERPT_CHARACTERS = 1000
API_KEY_NAMES = ("api_key", "API_KEY", "apiKey")

# A data frame's gaps, and the words that parse as themselves.
_NO_PROPERTIES = ("", "NA", "NaN", "Infinity", "-Infinity")
_API_KEY = re.compile(r"""(api_?key[\\"'\s]*+[:=,;][\\"'\s]*+)[^\\"',;}&\s]+""", re.IGNORECASE)
# A crash can leave NULs around a line, and joining files leaves byte-order marks inside.
_PADDING = " \t\r\n\0\x1a\x1e\ufeff"


def records_of_text(line_number: int, text: str, *, is_cut: bool = False) -> list[Record]:
    """`is_cut` says that the file ends here with no line break, so more may yet be written."""
    text = text.strip(_PADDING)
    if not text:
        return []
    try:
        value = parse(text)
    except BadJsonError as error:
        reason = f"{error}: {UNFINISHED}" if is_cut else str(error)
        return [rejected(line_number, text, reason)]
    try:
        return list(records_of_value(line_number, value))
    except (orjson.JSONEncodeError, RecursionError):
        return [rejected(line_number, text, TOO_DEEP)]


def records_of_value(line_number: int, value: Any) -> Iterator[Record]:
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        for item in value:
            yield from records_of_value(line_number, item)
    elif not isinstance(value, dict):
        yield rejected(line_number, as_text(value), NOT_AN_OBJECT)
    elif "resourceSpans" in value:
        yield from _spans(line_number, value)
    elif isinstance(value.get("events"), list) and "event_type" not in value:
        for item in value["events"]:
            yield from records_of_value(line_number, item)
    else:
        yield event_record(line_number, value)


def event_record(
    line_number: int, event: dict[str, Any], is_day_first: DayOrder = unknown_order
) -> Record:
    """One event in any envelope. Warehouses unload upper-case names, and properties as text."""
    if "EVENT_TYPE" in event:
        event = {name.lower(): value for name, value in event.items()}
    for name in API_KEY_NAMES:
        event.pop(name, None)
    if not (isinstance(event.get("event_type"), str) and event["event_type"].strip()):
        return rejected(line_number, as_text(event), NO_EVENT_TYPE)
    for name in ("event_properties", "user_properties"):
        try:
            while isinstance(text := event.get(name), str):
                event[name] = None if text.strip() in _NO_PROPERTIES else parse(text.strip())
        except BadJsonError as error:
            if name == "event_properties":
                return rejected(line_number, as_text(event), f"event_properties is {error}")
    properties = event.get("event_properties")
    if isinstance(properties, dict):
        # A map of texts holds the message as text too.
        if isinstance(message := properties.get("$llm_message"), str):
            with suppress(BadJsonError):
                properties["$llm_message"] = parse(message)
    # Kept without them, the event would count again once it is exported rightly.
    elif is_agents(event) and as_text(event).count("[Agent] ") > 1:
        return rejected(line_number, as_text(event), PROPERTIES_ELSEWHERE)
    for name in TIMES:
        if isinstance(event.get(name), str):
            try:
                event[name] = standard_time(event[name], is_day_first)
            except UnclearTimeError as error:
                # Kept with a wrong date, the event would make its mended copy a duplicate.
                if name in EVENT_TIMES:
                    return rejected(line_number, as_text(event), str(error))
    return Record(line_number, "event", orjson.dumps(event, default=str))


def is_agents(event: dict[str, Any]) -> bool:
    return str(event.get("event_type")).lower().startswith("[agent]")


def rejected(line_number: int, content: str, reason: str) -> Record:
    masked = _API_KEY.sub(r"\1***", content.replace("\0", ""))
    return Record(line_number, "rejected", masked.encode(), reason)


def too_long(line_number: int, start: str) -> Record:
    return rejected(line_number, start[:EXCERPT_CHARACTERS], TOO_LONG)


def as_text(value: Any) -> str:
    return orjson.dumps(value, default=str).decode()


def _spans(line_number: int, request: dict[str, Any]) -> Iterator[Record]:
    try:
        for trace_id, span_id, payload in split_request(request):
            if trace_id is None:
                yield rejected(line_number, payload.decode(), UNUSABLE_SPAN)
            else:
                yield Record(line_number, "span", payload, None, trace_id, span_id)
    except ValueError as error:
        yield rejected(line_number, as_text(request), str(error))
