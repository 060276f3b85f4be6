"""Finds a model in the price seeds from its name as a sender spelled it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from operator import itemgetter
from typing import Any

from agent_warehouse.prices.schedule import Price

Row = Mapping[str, Any]

_LAST_DATE = re.compile(r"[-@]20\d\d-?\d\d-?\d\d$")
# What to drop from a name that matches nothing, step by step.
_SIMPLIFICATIONS = (
    (re.compile(r"^(?!ft:)[^.:/]+:"), ""),  # openai:gpt-4.1
    (re.compile(r"^[^/]*/"), ""),  # groq/openai/gpt-oss-120b
    (re.compile(r"^.*/"), ""),
    (re.compile(r"^(?:[a-z-]+\.){1,2}(?=[a-z])(.+?)(?:-v\d+(?::\w+)*)?$"), r"\1"),  # Bedrock
    (_LAST_DATE, ""),  # last, as a dated name can have its own price
)
_PREFIX = re.compile(r"(?:arn:)?([^:/]+)[:/]")
_COMPACT_DATE = re.compile(r"-(20\d\d)(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(?=[-:]|$)")
# Bedrock resells other makers' models, and OpenAI's client is used to call everyone's.
_CARRY_OTHER_MAKERS = ("aws", "openai")
# The maker's list price says nothing about a model on one's own hardware.
_SELF_HOSTED = re.compile(r"ollama|vllm|lm.?studio|llama.?cpp|^local|self.?hosted|in.?house")
_PRICE_FIELDS = {price_field.name for price_field in fields(Price)}


def spellings(model_name: str) -> list[str]:
    """The name in lower case, then ever plainer forms of it."""
    names = [model_name.strip().lower()]
    for pattern, replacement in _SIMPLIFICATIONS:
        names.append(pattern.sub(replacement, names[-1]))
    return list(dict.fromkeys(names))


def _prefix(model_name: str) -> str:
    found = _PREFIX.match(model_name.strip().lower())
    return found[1] if found else ""


@dataclass
class ListedModel:
    name: str
    pattern: str | None
    prices: list[Price] = field(default_factory=list)

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern or f"^{re.escape(self.name.lower())}$")


class PriceList:
    """The rows of the seeds `price_providers` and `list_prices`, ready for look-ups."""

    def __init__(self, providers: Iterable[Row], prices: Iterable[Row]) -> None:
        in_order = itemgetter("match_order")
        self._providers = {row["provider"]: row for row in sorted(providers, key=in_order)}
        self._models: dict[str, dict[int, ListedModel]] = defaultdict(dict)
        for row in sorted(prices, key=in_order):
            model = self._models[row["provider"]].setdefault(
                row["match_order"], ListedModel(row["model"], row["model_pattern"])
            )
            given = {name: row[name] for name in _PRICE_FIELDS if row.get(name) is not None}
            model.prices.append(Price(**{"input_usd_per_mtok": None} | given))

    def provider_id(self, provider: str) -> str:
        """The list's name for a provider (`aws` for `Bedrock`), else the name in lower case."""
        name = provider.strip().lower()
        # Vercel's AI SDK adds the API to the name: groq.chat.
        for form in (name, name.partition(".")[0]):
            if found := form if form in self._providers else self._search("provider_pattern", form):
                return found
        return name

    def providers_of(self, provider: str | None, model_name: str) -> list[str]:
        """The provider as sent and then, behind a gateway, the one in the model's name."""
        sent = self.provider_id(provider or "")
        is_gateway = sent not in self._providers and not _SELF_HOSTED.search(sent)
        return [sent, self.provider_id(_prefix(model_name))] if is_gateway else [sent]

    def find(self, provider: str | None, model_name: str) -> tuple[ListedModel | None, list[str]]:
        """The listed model, if any, and the spellings that stand for the same model."""
        names = spellings(model_name)
        for seller in self._sellers(self.provider_id(provider or ""), names):
            for name in names:
                if model := self._find_at(seller, name):
                    # Without its date, the name may be that of another model.
                    if self._find_at(seller, _LAST_DATE.sub("", name)) not in (None, model):
                        names = list(filter(_LAST_DATE.search, names))
                    return model, names
        return None, names

    def _sellers(self, provider: str, names: list[str]) -> Iterator[str]:
        """Whose lists to search: the provider's, then those that the model's name points to."""
        if provider in self._providers:
            yield provider
            if provider not in _CARRY_OTHER_MAKERS:
                return
        prefix = _prefix(names[0])
        if _SELF_HOSTED.search(provider) or _SELF_HOSTED.search(prefix):
            return
        if (named := self.provider_id(prefix)) in self._providers:
            yield named
        yield from filter(None, (self._search("model_pattern", name) for name in names))
        # No rule points to OpenAI's embeddings and fine-tunes.
        yield "openai"

    def _search(self, column: str, name: str) -> str | None:
        matches = (
            provider
            for provider, row in self._providers.items()
            if row[column] and re.search(row[column], name)
        )
        return next(matches, None)

    def _find_at(self, provider: str, name: str) -> ListedModel | None:
        """The rule of genai-prices: the provider's models, then its fallbacks', in order."""
        fallbacks = (self._providers[provider]["fallback_providers"] or "").split()
        matches = (
            model
            for spelling in dict.fromkeys([name, _COMPACT_DATE.sub(r"-\1-\2-\3", name)])
            for seller in (provider, *fallbacks)
            for model in self._models[seller].values()
            if model.regex.search(spelling)
        )
        return next(matches, None)
