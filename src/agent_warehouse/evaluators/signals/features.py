"""What several signals need to know about a batch. Ask for each through `batch.derived`."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
import orjson

from agent_warehouse.evaluators.batch import Batch
from agent_warehouse.evaluators.signals.events import Events, of_kind
from agent_warehouse.evaluators.signals.wording.closing import PLEASANTRY

Enrichment = dict[str, Any]


def responses(batch: Batch) -> Events:
    """Model calls, failed and delegated ones included, without cost top-ups."""
    events = of_kind(batch, "ai_response")
    return events.where(~events.flag("is_cost_top_up"))


def replies(batch: Batch) -> Events:
    """Responses with text for the person: the root agent's, or else those it delegated."""
    written = batch.derived(responses).with_text()
    own = written.where(~written.flag("is_delegated"))
    return own.plus(written.in_sessions(~own.any()))


def requests(batch: Batch) -> Events:
    """People's messages, with or without text.

    A User Message after a response in the same turn is a tool result or a repeat that the SDK
    sent during a tool loop. Nobody typed it.
    """
    events = of_kind(batch, "user_message")
    events = events.where(~events.flag("is_delegated"))
    turns = np.asarray(batch.column("turn_number").fill_null(0))
    response = events.previous(batch.derived(responses))
    return events.where((response < 0) | (turns[response] != turns[events.rows]))


def messages(batch: Batch) -> Events:
    """People's messages that have text."""
    return batch.derived(requests).with_text()


def substantive_messages(batch: Batch) -> Events:
    """People's messages that say more than hello, thanks or yes."""
    return batch.derived(messages).not_matching(PLEASANTRY)


def tool_calls(batch: Batch) -> Events:
    return of_kind(batch, "tool_call").reading("tool_name")


def scores(batch: Batch) -> Events:
    return of_kind(batch, "score").reading("comment")


def unscored(events: Events) -> Events:
    return events.without(events.batch.derived(scores))


def users_scores(batch: Batch) -> Events:
    given = batch.derived(scores)
    return given.where(given.is_one_of("evaluation_source", "user"))


def ratings(batch: Batch) -> Events:
    """Users' scores on a known scale."""
    given = batch.derived(users_scores)
    return given.where(~np.isnan(given.values("score_fraction", np.nan)))


def low_ratings(batch: Batch) -> Events:
    given = batch.derived(ratings)
    return given.where(given.values("score_fraction", np.nan) < 0.5)


def high_ratings(batch: Batch) -> Events:
    given = batch.derived(ratings)
    return given.where(given.values("score_fraction", np.nan) > 0.5)


def enrichments(batch: Batch) -> dict[int, Enrichment]:
    """The customer's enrichments by row. One that is not a JSON object says nothing."""
    events = of_kind(batch, "session_end", "session_enrichment").reading("enrichments").with_text()
    parsed = {}
    for row, text in zip(events.rows.tolist(), events.text.to_pylist(), strict=True):
        with suppress(orjson.JSONDecodeError):
            parsed[row] = orjson.loads(text)
    return {row: value for row, value in parsed.items() if isinstance(value, dict)}


def enriched(batch: Batch, holds: Callable[[Enrichment], object]) -> Events:
    """The events with an enrichment for which `holds` is true."""
    rows = [row for row, value in batch.derived(enrichments).items() if holds(value)]
    return Events(batch, np.array(rows, dtype=np.intp))


def is_flagged(said: Enrichment, flag: str) -> bool:
    return str(said.get(flag)).lower() == "true"


def fraction(value: object) -> float:
    """An enrichment's score from 0 to 1. Anything else is NaN, which fails every comparison."""
    return float(value) if isinstance(value, int | float) and 0 <= value <= 1 else np.nan
