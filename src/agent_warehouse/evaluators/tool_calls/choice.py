"""Judges whether the tool that was called is the one to call."""

import re

from agent_warehouse.evaluators.tool_calls.actions import READ
from agent_warehouse.evaluators.tool_calls.call import Call
from agent_warehouse.evaluators.tool_calls.profiles import VAGUE, Fit, Offer, fit_of
from agent_warehouse.evaluators.tool_calls.values import is_unfounded
from agent_warehouse.evaluators.tool_calls.verdict import NO_REQUEST, Verdict
from agent_warehouse.evaluators.tool_calls.words import any_within

_SUITS: Verdict = True, "The tool suits the request."
_IS_A_STEP: Verdict = True, "The call is a step that follows from the conversation."
_NOT_ENGLISH: Verdict = None, "The request's words cannot be compared with the definitions'."

_QUESTION = re.compile(r"\s*(?:what|which|where|when|who|why|how|is|are|does|did)\b", re.IGNORECASE)
# These ask for a person or an explanation, which few tools return.
_OPEN_QUESTION = re.compile(r"\s*(?:who|why|explain|how (?:to|do|does|can))\b", re.IGNORECASE)
_CLEAR_EVIDENCE = 0.8


def judge_choice(call: Call, offer: Offer, are_values_right: bool | None) -> Verdict:
    conversation, name = call.conversation, call.tool.name
    if not conversation.request:
        return NO_REQUEST
    is_question = _QUESTION.match(conversation.request) is not None
    fit = fit_of(offer, name, offer.words & conversation.request_stems, is_question)
    rival = fit.rival

    # "What is your refund policy?" is for a search, not for the tool that makes refunds.
    is_unrivalled = rival is None or (is_question and READ not in rival.actions)
    if fit.profile.is_open_ended and are_values_right and is_unrivalled:
        return _SUITS
    is_whole_answer = call.is_alone and conversation.is_opening
    if is_whole_answer and not rival and are_values_right is False and is_unfounded(call):
        return False, f"The request does not give what {name} needs."
    if rival is None and _is_evident(call, fit, are_values_right):
        return _SUITS
    if not is_whole_answer or (rival and rival.name in call.session_tools):
        return _judge_step(call, fit, are_values_right)
    return _judge_poor_fit(call, fit, are_values_right)


def _judge_poor_fit(call: Call, fit: Fit, are_values_right: bool | None) -> Verdict:
    """A first turn's only call, when the request's words do not point to its tool."""
    profile, match, rival, _ = fit
    conversation, name = call.conversation, profile.name
    if not conversation.is_english:
        # A tool whose arguments come out of the request suits it, in any language.
        is_copied = any(word in conversation.request.lower() for word in call.sent_stems)
        return _SUITS if is_copied and are_values_right else _NOT_ENGLISH
    if rival:
        if call.output and READ in profile.actions - rival.actions and match.named:
            return None, f"{name} may be a look-up before {rival.name}, which was never called."
        return False, f"{rival.name} suits the request better than {name}."
    if _is_answer_related(call):
        return _SUITS
    return False, f"Neither {name} nor another offered tool suits the request."


def _is_evident(call: Call, fit: Fit, are_values_right: bool | None) -> bool:
    """Whether the words make it more likely than not that the tool suits."""
    profile, match, _, evidence = fit
    # A wrong value tells against a tool only where the request does not name it outright.
    if are_values_right is False and (match.unnamed or not match.named):
        evidence -= 1.0
    if are_values_right and not match.named and not profile.id_names.isdisjoint(call.arguments):
        # "Any news on A-771?" names nothing but the thing that the tool takes.
        evidence += 1.5
    if match.unnamed and evidence >= 0 and _OPEN_QUESTION.match(call.conversation.request):
        evidence -= 1.2
    if not 0 <= evidence < _CLEAR_EVIDENCE:
        return evidence > 0
    # A close case turns on the request's words that neither the tool nor the call accounts for.
    unexplained = call.conversation.request_stems - profile.words - VAGUE - call.sent_stems
    return evidence >= 0.2 * len(unexplained)


def _judge_step(call: Call, fit: Fit, are_values_right: bool | None) -> Verdict:
    """A call among others, or in a later turn, where "yes, go ahead" may be the whole request."""
    conversation, (profile, match, rival, _) = call.conversation, fit
    if match.named or (are_values_right and READ in profile.actions):
        return _IS_A_STEP
    if any_within(profile.topic, conversation.last_reply):  # The agent proposed it.
        return _IS_A_STEP
    if rival and call.is_alone and rival.name not in call.session_tools:
        return False, f"{rival.name} suits the request better than {profile.name}."
    if match.described or not profile.topic.isdisjoint(conversation.earlier_request_stems):
        return _IS_A_STEP
    if are_values_right and conversation.last_result:
        return _IS_A_STEP
    if are_values_right is False and conversation.is_english:
        return False, f"Nothing in the conversation calls for {profile.name}."
    return None, f"Words do not show whether {profile.name} was called for."


def _is_answer_related(call: Call) -> bool:
    """Whether the result speaks of what was asked, beyond echoing the arguments."""
    output = (call.output or "")[:4000].lower()
    asked = call.conversation.request_stems - VAGUE - call.sent_stems
    return any_within(asked, output, shortest=4)
