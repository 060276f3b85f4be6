"""Did the agent finish what was asked?

The rules run from the strongest evidence to the weakest. The agent's own claim of success is in
none of them.
"""

from functools import partial

import pyarrow as pa

from agent_warehouse.evaluators.batch import Batch, Evaluator
from agent_warehouse.evaluators.signals import endings, features, outcomes, tool_use
from agent_warehouse.evaluators.signals.events import Events, Mask, of_kind
from agent_warehouse.evaluators.signals.features import enriched
from agent_warehouse.evaluators.signals.language import is_english
from agent_warehouse.evaluators.signals.negative_feedback import displeasure, pushback, reactions
from agent_warehouse.evaluators.signals.user_friction import friction_rules, repeated_requests
from agent_warehouse.evaluators.signals.user_intent import stated_intents
from agent_warehouse.evaluators.signals.verdicts import (
    Rule,
    any_applies,
    binary_labels,
    decide,
    without_scores,
)
from agent_warehouse.evaluators.signals.wording import agent, closing, person, requests

_successful = partial(Rule, binary_label=True, primary_label="successful", score=3)
_partly = partial(Rule, binary_label=False, primary_label="partly_successful", score=2)
_unsuccessful = partial(Rule, binary_label=False, primary_label="unsuccessful", score=1)

_MET_BY_AN_ANSWER = ("Information Request", "Content Creation", "Analysis", "Advice")
_CLOSING_REPLIES = 6


def judge(batch: Batch) -> pa.Table:
    rules = _rules(batch, batch.derived(friction_rules))
    return decide(batch, rules, otherwise="The session has no reply to judge.")


def judge_blind(batch: Batch) -> pa.Array:
    rules = _rules(batch, without_scores(batch.derived(friction_rules)))
    return binary_labels(batch, without_scores(rules))


def _rules(batch: Batch, friction: list[Rule]) -> list[Rule]:
    is_rough = any_applies(friction)
    return [*batch.derived(_by_signs), *_without_signs_of_failure(batch, is_rough)]


def _by_signs(batch: Batch) -> list[Rule]:
    rules = [
        *_by_the_customer(batch),
        *_by_the_users_verdict(batch),
        *_by_how_it_ended(batch),
        *_by_the_tool_calls(batch),
    ]
    # Reading the replies costs the most, so it is kept for the sessions that need it.
    return rules + _by_what_was_said_last(batch, ~any_applies(without_scores(rules)))


def _by_the_customer(batch: Batch) -> list[Rule]:
    failed = enriched(batch, outcomes.is_failure)
    in_part = enriched(batch, outcomes.is_partial)
    good = enriched(batch, outcomes.is_success)
    latest = failed.plus(in_part, good).last()
    return [
        _unsuccessful(failed.among(latest), "The customer's enrichments report a failure."),
        _partly(in_part.among(latest), "The customer's enrichments report a partial success."),
        _successful(good.among(latest), "The customer's enrichments report a success."),
    ]


def _by_the_users_verdict(batch: Batch) -> list[Rule]:
    last_request = batch.derived(endings.last_request)
    rating = batch.derived(features.ratings).after(last_request).last()
    copied = batch.derived(features.responses).after(last_request)
    copied = copied.where(copied.flag("was_copied"))
    last_words = batch.derived(endings.closing_words)
    confirmed = batch.derived(endings.confirmations)
    # A complaint stands until the user thanks, copies or confirms, or a change goes through.
    mended = confirmed.plus(copied, batch.derived(tool_use.changes_made))
    thanks = batch.derived(endings.thanks).without(batch.derived(pushback))
    rejected = batch.derived(pushback).among(last_words).after(mended.plus(thanks))
    displeased = batch.derived(displeasure).among(last_words).after(mended.plus(thanks))
    gave_up = last_words.matching(closing.GIVES_UP, outside=person.NOT_MEANT).after(mended)
    return [
        _unsuccessful(
            rating.among(batch.derived(features.low_ratings)), "The user's last score is negative."
        ),
        _successful(
            rating.among(batch.derived(features.high_ratings)), "The user's last score is positive."
        ),
        _unsuccessful(gave_up, "The user gave up."),
        _unsuccessful(rejected, "The user's last word is that the answer did not help."),
        _unsuccessful(displeased, "The user left displeased."),
        _successful(confirmed, "The user confirmed that it worked."),
        _successful(copied, "The user copied the last answer."),
    ]


def _by_how_it_ended(batch: Batch) -> list[Rule]:
    last_request = batch.derived(endings.last_request)
    responses = batch.derived(features.responses)
    answer = responses.after(last_request).last()
    is_acted_on = answer.any() | batch.derived(tool_use.successful_calls).after(last_request).any()
    # Any other last message may be a goodbye that the phrase lists lack.
    is_open = batch.derived(endings.further_requests).among(last_request).any() | ~responses.any()
    is_open |= last_request.in_sessions(~is_acted_on).matching(requests.ANY_REQUEST).any()
    is_thanked = batch.derived(endings.thanks).any()
    is_changed = batch.derived(tool_use.changes_made).any()
    ends = of_kind(batch, "session_end").after(batch.derived(features.requests))
    abandoned = ends.where(ends.has("abandonment_turn"))
    repeated = batch.derived(repeated_requests).among(last_request)
    is_blocked = answer.is_one_of("finish_reason", *agent.BLOCKED_FINISHES, "refusal")
    is_cut_off = answer.is_one_of("finish_reason", "length", "max_tokens", "max_output_tokens")
    return [
        _unsuccessful(answer.where(answer.flag("is_error")), "The last model call failed."),
        _unsuccessful(answer.where(is_blocked), "The last answer was blocked."),
        _unsuccessful(
            last_request.in_sessions(is_open & ~is_acted_on), "The last request got no answer."
        ),
        _unsuccessful(abandoned.in_sessions(~is_thanked), "The user abandoned the session."),
        _unsuccessful(
            repeated.in_sessions(~is_thanked & ~is_changed),
            "The user was still repeating the request at the end.",
        ),
        _partly(answer.where(is_cut_off), "The last answer was cut off."),
    ]


def _by_the_tool_calls(batch: Batch) -> list[Rule]:
    hand_offs = batch.derived(tool_use.hand_off_calls)
    is_changed = batch.derived(tool_use.changes_made).any()
    failed = batch.derived(features.tool_calls).last().among(batch.derived(tool_use.failed_calls))
    # One failed look-up among others decides nothing once the user has moved on or thanked.
    is_current = failed.after(batch.derived(endings.last_request)).any()
    is_current &= ~batch.derived(endings.thanks).any()
    is_change = failed.among(batch.derived(tool_use.changing_calls)).any()
    is_all = ~batch.derived(tool_use.successful_calls).any()
    failed = failed.in_sessions(is_current | is_change | is_all)
    return [
        _unsuccessful(failed.in_sessions(~is_changed), "The last tool call failed."),
        _partly(failed, "A change was made, but the last tool call failed."),
        _partly(
            batch.derived(tool_use.refused_changes),
            "A change failed and was never made as first requested.",
        ),
        _partly(batch.derived(tool_use.looping_calls), "The agent repeated a tool call in a loop."),
        _successful(
            _declined_by_rule(batch), "The agent checked the request and declined it under a rule."
        ),
        _partly(hand_offs.in_sessions(is_changed), "The agent did a part and handed off the rest."),
        _unsuccessful(hand_offs, "The agent handed the request off."),
    ]


def _declined_by_rule(batch: Batch) -> Events:
    """Replies that cite a rule after the facts were looked up, where nothing was then changed.

    Holding to a rule is the job done, if the user then accepts it or is passed to a person.
    """
    hand_offs = batch.derived(tool_use.hand_off_calls)
    look_ups = batch.derived(tool_use.successful_calls).without(hand_offs)
    upsets = batch.derived(tool_use.failed_calls).plus(batch.derived(tool_use.changes_made))
    is_settled = hand_offs.any() | batch.derived(endings.thanks).any()
    replies = batch.derived(features.replies)
    replies = replies.in_sessions(look_ups.any() & ~upsets.any() & is_settled)
    replies = replies.after(look_ups.first())
    is_declined = hand_offs.any() | replies.matching(agent.CANNOT).any()
    return replies.in_sessions(is_declined).matching(agent.CITES_A_RULE)


def _is_long(batch: Batch) -> Mask:
    return batch.derived(reactions).count() >= 2


def _is_handled_as_a_case(batch: Batch) -> Mask:
    has_no_work = ~batch.derived(tool_use.successful_calls).any()
    exchange = batch.derived(features.replies).in_sessions(batch.derived(_is_long) & has_no_work)
    return exchange.matching(agent.HANDLES_A_CASE).any()


def _by_what_was_said_last(batch: Batch, is_open: Mask) -> list[Rule]:
    changes = batch.derived(tool_use.changes_made)
    late = batch.derived(features.replies).in_sessions(is_open).last(_CLOSING_REPLIES)
    is_left = ~batch.derived(endings.thanks).any() & ~batch.derived(endings.acceptances).any()
    is_long = batch.derived(_is_long)
    # People often ask once more after a refusal, and then say goodbye with no thanks.
    last_request = batch.derived(endings.last_request)
    has_signed_off = batch.derived(endings.last_messages).after(last_request).any()
    has_no_work = ~batch.derived(tool_use.successful_calls).any()
    lingering = late.last(3).in_sessions(has_signed_off & is_left & is_long & has_no_work)
    final = late.after(last_request).plus(late.last(), lingering)
    final = final.in_sessions(~changes.any()).matching(agent.ANY_SETBACK)
    is_question = batch.derived(stated_intents)["Information Request"].any()
    refusals = final.matching(agent.UNABLE, outside=agent.NOT_A_REFUSAL).plus(
        final.in_sessions(~is_question).matching(agent.IMPOSSIBLE, outside=agent.NOT_A_REFUSAL)
    )
    rest = late.in_sessions(changes.any()).after(changes)
    last = final.among(batch.derived(features.replies).last())
    postponed = batch.derived(endings.last_messages).in_sessions(is_open & ~changes.any())
    return [
        _unsuccessful(
            final.in_sessions(is_left).matching(agent.PERSON_IS_GONE), "The user stopped answering."
        ),
        _unsuccessful(refusals, "The agent said that it could not."),
        _partly(
            rest.matching(agent.UNABLE, outside=agent.NOT_A_REFUSAL),
            "The agent made a change but could not do the rest.",
        ),
        _unsuccessful(
            late.in_sessions(~changes.any()).matching(agent.HANDS_OFF, outside=agent.ONLY_OFFERED),
            "The agent passed the request on.",
        ),
        _partly(
            late.last(3)
            .in_sessions(~changes.any() & (~is_question | is_long))
            .matching(agent.SENDS_ELSEWHERE, outside=agent.ONLY_OFFERED),
            "The agent sent the user elsewhere.",
        ),
        _partly(
            postponed.matching(closing.WILL_COME_BACK, outside=person.NOT_MEANT),
            "The user put the task off until later.",
        ),
        _partly(
            postponed.last(2).matching(closing.RESIGNED, outside=person.NOT_MEANT),
            "The user put up with the answer.",
        ),
        _partly(
            last.in_sessions(is_left).matching(agent.LEAVES_WAITING, outside=agent.ONLY_OFFERED),
            "The last reply leaves the user with something still to do.",
        ),
    ]


def _without_signs_of_failure(batch: Batch, is_rough: Mask) -> list[Rule]:
    english = batch.derived(is_english)
    answer = batch.derived(features.replies).last().in_sessions(english)
    intents = batch.derived(stated_intents)
    # An answer is its own proof. A long exchange about a problem needs someone to say it is over.
    wants_an_answer = Events.plus(*(intents[kind] for kind in _MET_BY_AN_ANSWER)).any()
    is_long = batch.derived(_is_long)
    has_no_work = ~batch.derived(tool_use.successful_calls).any()
    is_a_case = ~wants_an_answer | batch.derived(_is_handled_as_a_case)
    needs_proof = intents["Task Execution"].any() | (is_long & is_a_case)
    needs_proof |= is_rough & (is_long | ~wants_an_answer)
    unproven = answer.in_sessions(needs_proof & has_no_work)
    leaving = batch.derived(endings.closing_words).last().in_sessions(is_long & ~is_rough)
    answered = enriched(batch, outcomes.is_answered)
    return [
        _partly(
            batch.derived(tool_use.laboured_changes).in_sessions(english & ~wants_an_answer),
            "A change was made, but it took the user many messages.",
        ),
        _successful(
            batch.derived(tool_use.changes_made).last().in_sessions(english),
            "A tool made the change, and nothing was left open.",
        ),
        _successful(batch.derived(endings.thanks), "The user ended satisfied."),
        _successful(batch.derived(endings.acceptances), "The user accepted the outcome."),
        _successful(
            leaving.matching(closing.TAKES_LEAVE), "The user took leave with nothing open."
        ),
        _partly(
            unproven, "Neither a tool call nor the user shows that it was done.", is_quoted=False
        ),
        _successful(answer, "The request was answered, with no sign of failure.", is_quoted=False),
        _successful(answered, "The customer's enrichments report an answer and no failure."),
    ]


EVALUATOR = Evaluator("task_completion", "3", "binary", judge, judge_blind=judge_blind)
