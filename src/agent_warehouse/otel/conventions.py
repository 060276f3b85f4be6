"""Which span attribute gives which event property, in the GenAI and OpenInference conventions.

Where several attributes give one property, the first that a span has wins.
"""

from typing import Any, Literal

from agent_warehouse.otel.otlp import Json

Kind = Literal["llm", "tool", "embedding", "agent", "span"]
Names = tuple[str, ...]

KIND = (
    "[Agent] Span Kind",
    "amplitude.span.kind",
    "gen_ai.operation.name",
    "openinference.span.kind",
    "llm.request.type",
)
_KINDS: dict[str, Kind] = {
    "llm": "llm",
    "chat": "llm",
    "completion": "llm",
    "text_completion": "llm",
    "generate_content": "llm",
    "tool": "tool",
    "execute_tool": "tool",
    "embedding": "embedding",
    "embeddings": "embedding",
    "agent": "agent",
    "invoke_agent": "agent",
}

SESSION_ID = ("gen_ai.conversation.id", "session.id")
USER_ID = ("enduser.id", "user.id")
AGENT_NAME = ("gen_ai.agent.name", "agent.name")
MODEL_NAME = (
    "gen_ai.response.model",
    "llm.model_name",
    "embedding.model_name",
    "gen_ai.request.model",
)
PROVIDER = ("gen_ai.provider.name", "llm.provider", "gen_ai.system", "llm.system")
COST = ("llm.cost.total", "gen_ai.usage.cost")
FINISH_REASON = ("gen_ai.response.finish_reasons", "llm.finish_reason")
SECONDS_TO_FIRST_CHUNK = "gen_ai.response.time_to_first_chunk"
INPUT_TOKENS = ("gen_ai.usage.input_tokens", "llm.token_count.prompt", "gen_ai.usage.prompt_tokens")
OUTPUT_TOKENS = (
    "gen_ai.usage.output_tokens",
    "llm.token_count.completion",
    "gen_ai.usage.completion_tokens",
)

RESOURCE: dict[str, Names] = {
    "[Agent] Agent Version": ("service.version",),
    "[Agent] Env": ("deployment.environment.name", "deployment.environment"),
}

_MODEL: dict[str, Names] = {
    "[Agent] Model Name": MODEL_NAME,
    "[Agent] Provider": PROVIDER,
    "[Agent] Input Tokens": INPUT_TOKENS,
    "[Agent] Cost USD": COST,
}

# Agent spans repeat their children's tokens, so only model spans give any.
FIGURES: dict[Kind, dict[str, Names]] = {
    "llm": {
        **_MODEL,
        "[Agent] Output Tokens": OUTPUT_TOKENS,
        "[Agent] Cache Read Tokens": (
            "gen_ai.usage.cache_read.input_tokens",
            "llm.token_count.prompt_details.cache_read",
            "gen_ai.usage.cache_read_input_tokens",
        ),
        "[Agent] Cache Creation Tokens": (
            "gen_ai.usage.cache_write.input_tokens",
            "gen_ai.usage.cache_creation.input_tokens",
            "llm.token_count.prompt_details.cache_write",
            "gen_ai.usage.cache_creation_input_tokens",
            "gen_ai.usage.cache_write_input_tokens",
        ),
        "[Agent] Reasoning Tokens": (
            "gen_ai.usage.reasoning.output_tokens",
            "llm.token_count.completion_details.reasoning",
            "gen_ai.usage.reasoning_tokens",
        ),
        "[Agent] Temperature": ("gen_ai.request.temperature",),
        "[Agent] Top P": ("gen_ai.request.top_p",),
        "[Agent] Max Output Tokens": ("gen_ai.request.max_tokens",),
        "[Agent] Is Streaming": ("gen_ai.request.stream",),
    },
    "embedding": {
        **_MODEL,
        "[Agent] Embedding Dimensions": ("gen_ai.embeddings.dimension.count",),
    },
    "tool": {"[Agent] Tool Name": ("gen_ai.tool.name", "tool.name")},
    "agent": {},
    "span": {},
}

_STATES: dict[str, Names] = {
    "[Agent] Input State": ("input.value", "gen_ai.retrieval.query.text"),
    "[Agent] Output State": ("output.value", "gen_ai.retrieval.documents"),
}

PAYLOADS: dict[Kind, dict[str, Names]] = {
    "llm": {},
    "embedding": {},
    "tool": {
        "[Agent] Tool Input": ("gen_ai.tool.call.arguments", "input.value"),
        "[Agent] Tool Output": ("gen_ai.tool.call.result", "output.value"),
    },
    "agent": _STATES,
    "span": _STATES,
}


def first(attributes: Json, names: Names) -> Any:
    for name in names:
        if name in attributes and (value := attributes[name]) is not None and value != "":
            return value
    return None


def pick(attributes: Json, properties: dict[str, Names]) -> Json:
    return {
        name: value
        for name, sources in properties.items()
        if (value := first(attributes, sources)) is not None
    }


def kind_of(attributes: Json) -> Kind | None:
    """None for a span that is no step of an agent, such as the web request around one."""
    named = first(attributes, KIND)
    return None if named is None else _KINDS.get(str(named).lower(), "span")
