"""Did the user show dissatisfaction, in words or by what they did?"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from agent_warehouse.evaluators.batch import Batch, Evaluator
from agent_warehouse.evaluators.signals.endings import confirmations, last_messages, thanks
from agent_warehouse.evaluators.signals.events import Events, Mask, as_mask, matches
from agent_warehouse.evaluators.signals.features import (
    enriched,
    fraction,
    messages,
    replies,
    requests,
    responses,
    substantive_messages,
)
from agent_warehouse.evaluators.signals.negative_feedback import (
    calm_rules,
    complaint_rules,
    reactions,
)
from agent_warehouse.evaluators.signals.tool_use import changes_made
from agent_warehouse.evaluators.signals.verdicts import (
    Rule,
    any_applies,
    binary_labels,
    decide,
    without_scores,
)
from agent_warehouse.evaluators.signals.wording import agent, closing, person
from agent_warehouse.evaluators.tokens import Corpus, seen_before

_LOW_SENTIMENT = 0.35
_SIGNS_NEEDED = 2
_NEGATIVES_IN_A_SIGN = 3
# Anyone who writes enough shows a few signs, so a long session needs more.
_BYTES_FOR_A_SIGN = 300
_SHORTEST_QUESTION_BYTES = 12
_LONGEST_REWORDED_BYTES = 120


def repeated_requests(batch: Batch) -> Events:
    """Messages that ask again for what the agent has already answered."""
    asked = batch.derived(substantive_messages)
    asked = asked.where((asked.lengths >= _SHORTEST_QUESTION_BYTES) & ~asked.flag("is_edit"))
    asked = asked.in_sessions(asked.count() > 1)
    gist = _gist(asked.text)
    # An app resends a message after a failed call, and some send each twice. Only a message that
    # was answered can be asked again, so its gist counts from the answer on.
    answers = batch.derived(responses)
    answers = answers.where(~answers.flag("is_error"))
    answer = np.append(answers.rows, -1)[np.searchsorted(answers.rows, asked.rows)]
    is_answered = (answer >= 0) & (batch.session_of_event[answer] == asked.session)
    is_repeat = seen_before(
        batch.session_of_event, gist, asked.rows, gist[is_answered], answer[is_answered]
    )
    return asked.where(is_repeat).not_matching(person.GOES_ON)


def _gist(texts: pa.Array) -> NDArray[np.uint64]:
    """A key that is equal for equal texts, and for short ones with the same content words."""
    keys = np.asarray(pc.dictionary_encode(texts).indices).astype(np.uint64)
    is_short = pc.less_equal(pc.binary_length(texts), _LONGEST_REWORDED_BYTES)
    plain = pc.replace_substring(texts.filter(is_short), "\u2019", "'")
    words = Corpus(plain).words
    words = words[~words.is_in(person.FILLER_WORDS.split())]
    sums = np.zeros(len(plain), dtype=np.uint64)
    np.add.at(sums, words.text, words.key * (words.key >> np.uint64(7)))
    # Words are read in ASCII only, so other texts must be equal as a whole.
    is_worded = (np.bincount(words.text, minlength=len(plain)) > 0) & as_mask(
        pc.string_is_ascii(plain)
    )
    keys[np.flatnonzero(as_mask(is_short))[is_worded]] = sums[is_worded]
    return keys


def _mild_rules(batch: Batch, is_open: Mask) -> list[Rule]:
    """For the open sessions, which show no plainer friction."""
    reacting = batch.derived(reactions).in_sessions(is_open)
    said = batch.derived(messages).in_sessions(reacting.any())
    signs = said.matching(person.UNEASY, outside=person.NOT_MEANT)
    is_pleased = batch.derived(thanks).any() | batch.derived(confirmations).any()
    uneasy = _adding_up(signs, is_pleased)
    # Displeasure has endless wordings, but this course of events is much the same in all.
    is_cold = ~is_pleased & (reacting.count() > 1) & ~batch.derived(changes_made).any()
    objections = _objections(batch.derived(last_messages).in_sessions(is_cold), signs)
    return [
        Rule(uneasy, "The user showed signs of impatience or confusion.", True),
        Rule(objections, "The user objected to bad news and left without thanks.", True),
    ]


def _objections(closing_messages: Events, signs: Events) -> Events:
    """Those that answer a refusal or an apology with a "but", a "why" or the like."""
    found = closing_messages.matching(person.NEGATIVE).plus(signs.among(closing_messages))
    said = found.batch.derived(messages)
    answers = found.batch.derived(replies).in_sessions(found.any())
    answers = answers.where(np.isin(answers.previous(said), found.previous(said)))
    return found.where(found.previous(answers.matching(agent.LETS_DOWN)) > found.previous(said))


def _adding_up(signs: Events, is_pleased: Mask) -> Events:
    """The signs of the sessions that have enough of them."""
    batch = signs.batch
    has_reacted = signs.among(batch.derived(reactions)).any()
    said = batch.derived(messages).in_sessions(signs.any() & (has_reacted | ~is_pleased))
    meant = pc.replace_substring_regex(said.text, person.NOT_MEANT, ";")
    is_impatient = said.where(matches(meant, person.IMPATIENT)).any()
    # In an opening message, milder words only describe the problem.
    signs = signs.in_sessions(has_reacted | is_impatient)
    # The agent's soothing words answer a tone that the lists may have missed.
    is_soothed = batch.derived(replies).in_sessions(signs.any()).matching(agent.SOOTHES).any()
    mild, faint = (
        np.bincount(said.session, pc.count_substring_regex(meant, pattern), batch.session_count)
        for pattern in (person.UNEASY, person.NEGATIVE)
    )
    total = mild + faint / _NEGATIVES_IN_A_SIGN + is_impatient + is_soothed
    needed = np.maximum(_SIGNS_NEEDED, said.bytes_by_session() / _BYTES_FOR_A_SIGN)
    return signs.in_sessions(total >= needed)


def friction_rules(batch: Batch) -> list[Rule]:
    asked = batch.derived(requests)
    edits = asked.where(asked.flag("is_edit"))
    flagged = enriched(
        batch,
        lambda said: (
            said.get("user_friction") or fraction(said.get("sentiment_score")) < _LOW_SENTIMENT
        ),
    )
    wants_a_person = batch.derived(reactions).matching(
        person.WANTS_A_PERSON, outside=person.NOT_MEANT
    )
    gives_up = batch.derived(reactions).last(2).matching(closing.GIVES_UP, outside=person.NOT_MEANT)
    rules = [
        *batch.derived(complaint_rules),
        Rule(flagged, "The customer's enrichments show friction or low sentiment.", True),
        Rule(asked.where(asked.flag("is_regeneration")), "The user regenerated an answer.", True),
        # One edit is as likely to mend a typing mistake.
        Rule(edits.in_sessions(edits.count() > 1), "The user kept editing their request.", True),
        Rule(batch.derived(repeated_requests), "The user had to repeat a request.", True),
        Rule(wants_a_person, "The user asked for a person instead.", True),
        Rule(gives_up, "The user gave up.", True),
    ]
    return rules + _mild_rules(batch, ~any_applies(without_scores(rules)))


def _rules(batch: Batch) -> list[Rule]:
    return batch.derived(friction_rules) + batch.derived(calm_rules)


def judge(batch: Batch) -> pa.Table:
    return decide(batch, _rules(batch), otherwise="No person wrote or gave a score in the session.")


def judge_blind(batch: Batch) -> pa.Array:
    return binary_labels(batch, without_scores(_rules(batch)))


EVALUATOR = Evaluator("user_friction", "3", "binary", judge, judge_blind=judge_blind)
