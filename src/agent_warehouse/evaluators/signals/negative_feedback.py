"""Did the user say, by a score or in words, that they were dissatisfied?"""

import math

import pyarrow as pa

from agent_warehouse.evaluators.batch import Batch, Evaluator
from agent_warehouse.evaluators.signals.events import Events
from agent_warehouse.evaluators.signals.features import (
    enriched,
    fraction,
    is_flagged,
    low_ratings,
    messages,
    ratings,
    responses,
    substantive_messages,
    users_scores,
)
from agent_warehouse.evaluators.signals.language import is_english
from agent_warehouse.evaluators.signals.verdicts import Rule, binary_labels, decide, without_scores
from agent_warehouse.evaluators.signals.wording import person


def displeasure(batch: Batch) -> Events:
    return batch.derived(messages).matching(person.DISPLEASED, outside=person.NOT_MEANT)


def reactions(batch: Batch) -> Events:
    """Messages written after the agent first answered the person's request."""
    opening = batch.derived(substantive_messages).first()
    answer = batch.derived(responses).after(opening).first()
    return batch.derived(messages).in_sessions(answer.any()).after(answer)


def rejections(batch: Batch) -> Events:
    return batch.derived(reactions).matching(person.PUSHBACK, outside=person.NOT_MEANT)


def pushback(batch: Batch) -> Events:
    # A session can open with a rejection, when the app starts a new one for each request.
    openers = batch.derived(substantive_messages).first()
    return batch.derived(rejections).plus(
        openers.matching(person.REJECTS_ANSWER, outside=person.NOT_MEANT)
    )


def complaint_rules(batch: Batch) -> list[Rule]:
    comments = batch.derived(users_scores).with_text()
    flagged = enriched(
        batch,
        lambda said: (
            is_flagged(said, "has_negative_feedback") or said.get("negative_feedback_phrases")
        ),
    )
    return [
        Rule(batch.derived(low_ratings), "The user gave a negative score.", True),
        Rule(batch.derived(displeasure), "The user voiced displeasure.", True),
        Rule(batch.derived(pushback), "The user said an answer was wrong or did not help.", True),
        Rule(
            comments.matching(person.DISPLEASED, outside=person.NOT_MEANT),
            "The user voiced displeasure in a score's comment.",
            True,
        ),
        Rule(flagged, "The customer's enrichments flag negative feedback.", True),
    ]


def calm_rules(batch: Batch) -> list[Rule]:
    """What shows that a session without a complaint was judged, and not merely unreadable."""
    # The flags are false by default, so only a score or an outcome shows that anyone looked.
    assessed = enriched(
        batch,
        lambda said: (
            not math.isnan(fraction(said.get("sentiment_score"))) or said.get("overall_outcome")
        ),
    )
    read = batch.derived(messages).in_sessions(batch.derived(is_english))
    return [
        Rule(read.last(), "The user showed no dissatisfaction.", False, is_quoted=False),
        Rule(batch.derived(ratings), "The user's scores are not negative.", False),
        Rule(assessed, "The customer's enrichments show no dissatisfaction.", False),
    ]


def _rules(batch: Batch) -> list[Rule]:
    return batch.derived(complaint_rules) + batch.derived(calm_rules)


def judge(batch: Batch) -> pa.Table:
    return decide(batch, _rules(batch), otherwise="No person wrote or gave a score in the session.")


def judge_blind(batch: Batch) -> pa.Array:
    return binary_labels(batch, without_scores(_rules(batch)))


EVALUATOR = Evaluator("negative_feedback", "2", "binary", judge, judge_blind=judge_blind)
