"""Reads what a model was given and what it said, in either convention."""

from functools import lru_cache
from typing import Any, NamedTuple

import orjson

from agent_warehouse.formats.lenient_json import BadJsonError, parse
from agent_warehouse.otel.otlp import Json

# What OpenInference and Strands Agents write in place of text that they are told to hide.
_HIDDEN = ("__REDACTED__", "[REDACTED]")


class Message(NamedTuple):
    role: Any
    text: str | None  # None without a text part; empty when the text was not captured
    finish_reason: str | None = None


def first_and_last_input(attributes: Json) -> tuple[Message, Message] | None:
    """Every call repeats the whole history, so only its ends are news. None if not captured."""
    if sent := objects(attributes.get("gen_ai.input.messages")):
        return _genai_message(sent[0]), _genai_message(sent[-1])
    # An attribute limit can drop the start of a long history, so the numbers may have gaps.
    numbers = [
        int(number)
        for key in attributes
        if key.startswith("llm.input_messages.")
        and key.endswith(".message.role")
        and (number := key.split(".", 3)[2]).isdecimal()
    ]
    if not numbers:
        return None
    return (
        _openinference_message(attributes, f"llm.input_messages.{min(numbers)}.message."),
        _openinference_message(attributes, f"llm.input_messages.{max(numbers)}.message."),
    )


def is_prompt(message: Message) -> bool:
    # Anthropic returns tool results under the role `user`, but without a text part.
    return message.role == "user" and message.text is not None


def output(attributes: Json) -> Message:
    if sent := objects(attributes.get("gen_ai.output.messages")):
        return _genai_message(sent[0])
    return _openinference_message(attributes, "llm.output_messages.0.message.")


def system_instructions(attributes: Json) -> str | None:
    return _text_of_parts(attributes.get("gen_ai.system_instructions"))


def tool_definitions(attributes: Json) -> str | None:
    """The tools on offer, as JSON text in the taxonomy's shape."""
    if sent := attributes.get("gen_ai.tool.definitions"):
        return _definitions(as_text(sent))
    schemas: list[str] = []
    while schema := attributes.get(f"llm.tools.{len(schemas)}.tool.json_schema"):
        schemas.append(as_text(schema))
    return _definitions(f"[{','.join(schemas)}]") if schemas else None


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else orjson.dumps(value).decode()


def is_captured(value: Any) -> bool:
    return value is not None and value not in _HIDDEN


@lru_cache(maxsize=256)
def _definitions(sent: str) -> str | None:
    # OpenAI nests a tool under `function`, and Anthropic calls its parameters `input_schema`.
    tools = [(objects([tool.get("function")]) or [tool])[0] for tool in objects(sent)]
    definitions = [
        {
            "name": tool.get("name"),
            "description": tool.get("description"),
            "parameters": tool.get("parameters") or tool.get("input_schema"),
        }
        for tool in tools
    ]
    try:
        return as_text(definitions) if definitions else None
    except orjson.JSONEncodeError:  # nested deeper than any real schema
        return None


def parsed(value: Any) -> Any:
    """A value that was sent as such or as JSON text. Text cut by a length limit gives None."""
    try:
        return parse(value) if isinstance(value, str) else value
    except BadJsonError:
        return None


def objects(value: Any) -> list[Json]:
    value = parsed(value)
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _genai_message(message: Json) -> Message:
    text, reason = _text_of_parts(message.get("parts")), message.get("finish_reason")
    return Message(message.get("role"), text, reason if isinstance(reason, str) else None)


def _text_of_parts(parts: Any) -> str | None:
    return _joined([part.get("content") for part in objects(parts) if part.get("type") == "text"])


def _openinference_message(attributes: Json, prefix: str) -> Message:
    if prefix + "tool_call_id" in attributes:
        return Message("tool", None)
    texts = [attributes[prefix + "content"]] if prefix + "content" in attributes else []
    number = 0
    while (part := f"{prefix}contents.{number}.message_content.") and (
        part + "type" in attributes or part + "text" in attributes
    ):
        if part + "text" in attributes:
            texts.append(attributes[part + "text"])
        number += 1
    return Message(attributes.get(prefix + "role"), _joined(texts))


def _joined(texts: list[Any]) -> str | None:
    captured = [text for text in texts if isinstance(text, str) and is_captured(text)]
    return "\n".join(captured) if texts else None
