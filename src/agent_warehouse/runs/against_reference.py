"""Judges sessions and their calls against the calls that a reference expects."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from agent_warehouse.evaluators import tool_calls
from agent_warehouse.evaluators.batch import Batch
from agent_warehouse.evaluators.signals.tool_use import failed_calls
from agent_warehouse.evaluators.tool_calls.call import parse_arguments
from agent_warehouse.evaluators.tool_calls.definitions import parse_tool
from agent_warehouse.evaluators.tool_calls.sessions import CHECKS, with_tool_calling
from agent_warehouse.evaluators.tool_calls.verdict import Verdict
from agent_warehouse.runs.effects import Effects
from agent_warehouse.runs.matching import MadeCall, differences, pair_up
from agent_warehouse.runs.parameters import PARTS_OF_TOOL_CALLING
from agent_warehouse.runs.reference import ExpectedCall, References

VERSION = "4"
COMPLETENESS_SCHEMA = pa.schema(
    {"session_id": pa.string(), "score": pa.int32(), "reason": pa.string()}
)
_AS_EXPECTED: Verdict = True, "The call is as the reference expects."


def judge(
    batch: Batch, references: References, effects: Effects | None = None
) -> tuple[pa.Table, pa.Table]:
    """Completeness for each session, and a `tool_calls.SCHEMA` row for each call.

    Every session of the batch must be in the references.
    """
    effects = effects or Effects()
    effects.read_definitions(batch)
    is_reply = np.asarray(pc.equal(batch.column("event_kind"), "ai_response"))
    answered = set(batch.session_of_event[is_reply & ~np.asarray(batch.column("is_error"))])
    calls = tool_calls.judge(batch).to_pylist()
    unjudged = iter(calls)
    sessions = []
    for position, (session_id, made) in enumerate(_made_calls(batch)):
        expected = references[session_id]
        score, reason = _completeness(expected, made, effects, position in answered)
        sessions.append({"session_id": session_id, "score": score, "reason": reason})
        for verdicts, row in zip(_call_verdicts(expected, made, effects), unjudged, strict=False):
            for check, verdict in verdicts.items():
                row[check], row[CHECKS[check]] = verdict
    return (
        pa.Table.from_pylist(sessions, COMPLETENESS_SCHEMA),
        with_tool_calling(pa.Table.from_pylist(calls, tool_calls.SCHEMA)),
    )


def _made_calls(batch: Batch) -> Iterator[tuple[str, list[MadeCall]]]:
    made: list[list[MadeCall]] = [[] for _ in range(batch.session_count)]
    rows = np.flatnonzero(pc.equal(batch.column("event_kind"), "tool_call"))
    failed = set(batch.derived(failed_calls).rows)
    names, inputs = (batch.column(c).take(rows).to_pylist() for c in ("tool_name", "tool_input"))
    for row, name, text in zip(rows, names, inputs, strict=True):
        name = name or "(unnamed)"
        arguments, unreadable = parse_arguments(text, parse_tool(name, None))
        call = MadeCall(name, None if unreadable else arguments, row in failed)
        made[batch.session_of_event[row]].append(call)
    return zip(batch.session_ids.to_pylist(), made, strict=True)


def _completeness(
    expected: list[ExpectedCall], made: list[MadeCall], effects: Effects, is_answered: bool
) -> tuple[int | None, str]:
    required = [call for call in expected if effects.changes(call.name)]
    changes = [call for call in made if effects.changes(call.name) and not call.has_failed]
    pairs = pair_up(required, changes)
    missed = [call.name for n, call in enumerate(required) if n not in set(pairs.values())]
    extra = [call for n, call in enumerate(changes) if n not in pairs]
    for call in extra:
        if call.name not in missed:
            return 1, f"{call.name} made a change that the reference does not expect."
        if call.arguments is not None:
            return 1, f"{call.name} was called with other arguments than the reference's."
    # What is left may be the missed calls, whose inputs were not recorded.
    unread = Counter(call.name for call in extra)
    if surplus := list(unread - Counter(missed)):
        return 1, f"{surplus[0]} was called more often than the reference expects."
    if unmade := list(Counter(missed) - unread):
        return 2 if pairs else 1, f"The expected call to {unmade[0]} was not made, or failed."
    if extra:
        return None, f"The input of {extra[0].name} was not recorded."
    if not is_answered and all(call.has_failed for call in made):
        return 1, "The agent never answered."
    return 3, "Every expected change was made, and no other."


def _call_verdicts(
    expected: list[ExpectedCall], made: list[MadeCall], effects: Effects
) -> Iterator[dict[str, Verdict]]:
    """For each call, the verdicts that the reference settles. The usual ones stand for the rest."""
    pairs = pair_up(expected, made)
    paired = set(pairs.values())
    expected_names = {call.name for call in expected}
    is_on_course = any(call.name in expected_names for call in made)
    for position, call in enumerate(made):
        if call.name not in expected_names:
            is_wrong = effects.changes(call.name) or not is_on_course
            reason = f"The reference expects no call to {call.name}."
            yield {"tool_choice": (False, reason)} if is_wrong else {}
            continue
        # A look-up beyond those listed is no fault; a change must be one of those listed.
        candidates = [
            each
            for n, each in enumerate(expected)
            if each.name == call.name
            and (n not in paired or pairs.get(position) == n or effects.changes(call.name))
        ]
        verdicts = {"tool_choice": _AS_EXPECTED}
        if candidates and call.arguments is not None:
            verdicts |= _argument_verdicts(candidates, call.name, call.arguments)
        yield verdicts


def _argument_verdicts(
    candidates: list[ExpectedCall], name: str, arguments: dict[str, Any]
) -> dict[str, Verdict]:
    closest = min((differences(each, arguments) for each in candidates), key=lambda d: d.size)
    verdicts = dict.fromkeys(PARTS_OF_TOOL_CALLING, _AS_EXPECTED)
    for check, parameters, fault in [
        ("keys_complete", closest.unexpected, "is not in the reference"),
        ("keys_complete", closest.missing, "is missing"),
        ("values_correct", closest.other_value, "differs from the reference"),
        ("format_correct", closest.other_type, "has another type than in the reference"),
    ]:
        if parameters:
            verdicts[check] = False, f"{name}: `{parameters[0]}` {fault}."
    return verdicts
