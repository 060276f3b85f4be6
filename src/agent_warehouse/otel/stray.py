"""Finds the messages and usage that some instrumentations put elsewhere in a span."""

from typing import Any

from agent_warehouse.otel.content import objects, parsed
from agent_warehouse.otel.conventions import kind_of
from agent_warehouse.otel.otlp import Json

_INPUTS, _OUTPUTS = "gen_ai.input.messages", "gen_ai.output.messages"
_ROLES = {f"gen_ai.{role}.message": role for role in ("system", "user", "assistant", "tool")}
_BLOCK_TYPES = ("text", "image", "image_url", "document", "tool_use", "tool_result")


def gathered(span: Json) -> Json:
    """The span's attributes, with gaps filled from wherever else it holds the same facts."""
    attributes: Json = span["attributes"]
    found: Json = {}
    if events := span["events"]:
        found |= _of_tool(events) if kind_of(attributes) == "tool" else _from_events(events)
    if "gen_ai.prompt.0.role" in attributes or "gen_ai.completion.0.role" in attributes:
        found |= _from_numbered(attributes)
    if span.get("droppedAttributesCount"):
        found |= _from_bodies(attributes)
    return found | attributes if found else attributes


def _from_events(events: list[Json]) -> Json:
    """GenAI's one event for a call's details, or its older event for each message."""
    found: Json = {}
    inputs = []
    for event in events:
        name, sent = str(event.get("name")), event["attributes"]
        if name == "gen_ai.client.inference.operation.details":
            found |= sent
        elif name == "gen_ai.choice":
            answer = _message("assistant", sent.get("message"), sent.get("finish_reason"))
            found.setdefault(_OUTPUTS, [answer])
        elif name in _ROLES:
            inputs.append(_message(_ROLES[name], sent.get("content")))
    return {_INPUTS: inputs} | found if inputs else found


def _of_tool(events: list[Json]) -> Json:
    """Strands Agents records a tool's input and output as if they were messages."""
    sent = {str(event.get("name")): event["attributes"] for event in events}
    return {
        "input.value": sent.get("gen_ai.tool.message", {}).get("content"),
        "output.value": sent.get("gen_ai.choice", {}).get("message"),
    }


def _from_numbered(attributes: Json) -> Json:
    """OpenLLMetry's gen_ai.prompt.N and gen_ai.completion.N."""
    found: Json = {}
    for prefix, name in (("gen_ai.prompt", _INPUTS), ("gen_ai.completion", _OUTPUTS)):
        messages: list[Json] = []
        while f"{(place := f'{prefix}.{len(messages)}')}.role" in attributes:
            fields = (f"{place}.{field}" for field in ("role", "content", "finish_reason"))
            messages.append(_message(*map(attributes.get, fields)))
        if messages:
            found[name] = messages
    return found


def _from_bodies(attributes: Json) -> Json:
    """A long chat overruns OpenInference's limit of attributes, but not OpenAI's own bodies."""
    request, response = (_object(attributes.get(name)) for name in ("input.value", "output.value"))
    usage = _object(response.get("usage"))
    sent = objects(request.get("messages"))
    if sent and not {"role", "content"} <= sent[-1].keys():  # Not in OpenAI's shape.
        sent = []
    found = {
        _INPUTS: [_message(one.get("role"), one.get("content")) for one in sent],
        _OUTPUTS: [
            _message(
                "assistant", _object(one.get("message")).get("content"), one.get("finish_reason")
            )
            for one in objects(response.get("choices"))
        ],
        "llm.token_count.prompt": usage.get("prompt_tokens"),
        "llm.token_count.completion": usage.get("completion_tokens"),
        "llm.token_count.prompt_details.cache_read": _object(
            usage.get("prompt_tokens_details")
        ).get("cached_tokens"),
        "llm.token_count.completion_details.reasoning": _object(
            usage.get("completion_tokens_details")
        ).get("reasoning_tokens"),
    }
    return {name: value for name, value in found.items() if value not in (None, [])}


def _message(role: Any, content: Any, finish_reason: Any = None) -> Json:
    """In GenAI's shape. The content is a text, or a provider's list of blocks."""
    blocks = objects(content)
    # A person may well type a JSON list, but not one of blocks.
    if any(map(_is_block, blocks)):
        texts = [block["text"] for block in blocks if "text" in block]
    else:
        texts = [content]
    parts = [{"type": "text", "content": text} for text in texts]
    return {"role": role, "parts": parts, "finish_reason": finish_reason}


def _is_block(item: Json) -> bool:
    """OpenAI's and Anthropic's have a type. Bedrock's have one key, which names it."""
    is_bedrocks = len(item) == 1 and item.keys() <= {"text", "toolUse", "toolResult"}
    return is_bedrocks or item.get("type") in _BLOCK_TYPES


def _object(value: Any) -> Json:
    value = parsed(value)
    return value if isinstance(value, dict) else {}
