"""response_quality: were the replies accurate and well formed? A score from 0 to 1."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from agent_warehouse.evaluators.batch import Batch, Evaluator
from agent_warehouse.evaluators.signals import features
from agent_warehouse.evaluators.signals.data_quality import CHECKS, Check, faults
from agent_warehouse.evaluators.signals.events import Events, as_mask
from agent_warehouse.evaluators.signals.language import is_english
from agent_warehouse.evaluators.signals.negative_feedback import rejections
from agent_warehouse.evaluators.signals.verdicts import Rule, decide
from agent_warehouse.evaluators.signals.wording import agent

# Replies without a fault may still be wrong, so full marks need a sign that the user valued one.
_UNCONFIRMED = 0.85
_LONGEST_NON_ANSWER_BYTES = 160


def response_quality(batch: Batch) -> pa.Table:
    scores, rules = _scored(batch, batch.derived(_flaws), _valued(batch))
    results = decide(batch, rules, otherwise="The session has no reply with text.")
    return results.drop_columns("score").append_column("score", scores)


def _judge_blind(batch: Batch) -> pa.Array:
    flaws = [(check, features.unscored(events)) for check, events in batch.derived(_flaws)]
    return _scored(batch, flaws, features.unscored(_valued(batch)))[0]


def _valued(batch: Batch) -> Events:
    responses = batch.derived(features.responses)
    return batch.derived(features.high_ratings).plus(responses.where(responses.flag("was_copied")))


def _scored(
    batch: Batch, flaws: list[tuple[Check, Events]], valued: Events
) -> tuple[pa.Array, list[Rule]]:
    """Each flaw takes away its share of what is left. The worst gives the rationale."""
    flaws = sorted(flaws, key=lambda flaw: -flaw[0].harm)
    replies = batch.derived(features.replies)
    scores = np.where(valued.any(), 1.0, _UNCONFIRMED)
    for check, events in flaws:
        scores[events.any()] *= 1 - check.harm

    given = {
        row: features.fraction(enrichment.get("quality_score"))
        for row, enrichment in batch.derived(features.enrichments).items()
    }
    scored = Events(
        batch, np.array([row for row in given if given[row] >= 0], dtype=np.intp)
    ).last()
    scores[scored.session] = [given[row] for row in scored.rows]

    reasons = [
        (scored, "The customer's enrichments give this score."),
        *((events, check.rationale) for check, events in flaws),
        (valued, "The user copied a reply or rated it well, and no flaw was found."),
        (
            replies.in_sessions(batch.derived(is_english)).last(),
            "No flaw was found in the replies.",
        ),
    ]
    rules = [Rule(events, rationale, is_quoted=False) for events, rationale in reasons]
    is_judged = Events.plus(*(events for events, _ in reasons)).any()
    return pa.array(scores.round(2), mask=~is_judged), rules


def _flaws(batch: Batch) -> list[tuple[Check, Events]]:
    replies, responses = batch.derived(features.replies), batch.derived(features.responses)
    requests, last = batch.derived(features.requests), responses.last()
    pushback = batch.derived(rejections)
    return [
        *((CHECKS[name], events) for name, events in batch.derived(faults).items()),
        (Check("The last response failed.", 0.8), last.where(last.flag("is_error"))),
        (Check("The user rated a reply badly.", 0.6), batch.derived(features.low_ratings)),
        (Check("The user said that a reply was wrong or did not help.", 0.5), pushback),
        (Check("The agent gave the same reply twice in a row.", 0.3), _repeated(replies)),
        (
            Check("The user asked for a reply again.", 0.3),
            requests.where(requests.flag("is_regeneration")),
        ),
        (
            Check("A short reply does not answer the request.", 0.3),
            replies.where(replies.lengths <= _LONGEST_NON_ANSWER_BYTES).matching(
                agent.CANNOT, outside=agent.NOT_A_REFUSAL
            ),
        ),
    ]


def _repeated(replies: Events) -> Events:
    """Leaves out a short "Done.", and one reply that two trackers recorded in the same turn."""
    lengths = replies.lengths
    could_be = (np.diff(lengths) == 0) & (np.diff(replies.session) == 0) & (lengths[1:] > 20)
    at = np.flatnonzero(could_be & (np.diff(replies.values("turn_number", 0)) != 0))
    is_same = as_mask(pc.equal(replies.text.take(at), replies.text.take(at + 1)))
    return Events(replies.batch, replies.rows[at[is_same] + 1])


EVALUATOR = Evaluator("response_quality", "2", "score", response_quality, judge_blind=_judge_blind)
