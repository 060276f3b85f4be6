"""Walks through a batch's sessions and puts each call to the checks."""

from collections.abc import Iterator
from datetime import date
from functools import cache
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from agent_warehouse.evaluators.batch import Batch
from agent_warehouse.evaluators.signals.language import is_english
from agent_warehouse.evaluators.tool_calls.call import Call, parse_arguments
from agent_warehouse.evaluators.tool_calls.choice import judge_choice
from agent_warehouse.evaluators.tool_calls.conversation import Conversation
from agent_warehouse.evaluators.tool_calls.definitions import Tool, parse_tool, parse_toolset
from agent_warehouse.evaluators.tool_calls.profiles import Offer, offer_of
from agent_warehouse.evaluators.tool_calls.shape import judge_shape
from agent_warehouse.evaluators.tool_calls.values import judge_values
from agent_warehouse.evaluators.tool_calls.verdict import Verdict

VERSION = "2"
CHECKS = {
    "tool_choice": "tool_choice_reason",
    "keys_complete": "keys_reason",
    "values_correct": "values_reason",
    "format_correct": "format_reason",
}
SCHEMA = pa.schema(
    [("session_id", pa.string()), ("event_number", pa.int32())]
    + [
        field
        for check, reason in CHECKS.items()
        for field in [(check, pa.bool_()), (reason, pa.string())]
    ]
    + [("tool_calling", pa.bool_())]
)

Rows = NDArray[np.intp]
_NO_DEFINITIONS: Verdict = None, "The tools that were offered are unknown."
_ROLES = ("user_message", "ai_response", "tool_call")
_USER, _REPLY, _CALL = range(3)
_EPOCH = date(1970, 1, 1).toordinal()


def judge(batch: Batch) -> pa.Table:
    """One SCHEMA row for each tool call, in the batch's order."""
    calls = np.flatnonzero(_is_kind(batch, "tool_call"))
    columns = {name: batch.column(name).take(calls) for name in ("session_id", "event_number")}
    # Few calls differ in their verdicts, so each distinct set of them is kept once.
    verdicts: dict[tuple[Verdict, ...], int] = {}
    judged = _judge_calls(batch, calls) if len(calls) else ()
    codes = pa.array([verdicts.setdefault(each, len(verdicts)) for each in judged], pa.int32())
    for position, (check, reason) in enumerate(CHECKS.items()):
        columns[check] = pa.array([each[position][0] for each in verdicts], pa.bool_()).take(codes)
        columns[reason] = pa.array([each[position][1] for each in verdicts], pa.string()).take(
            codes
        )
    return with_tool_calling(pa.table(columns))


def with_tool_calling(checks: pa.Table) -> pa.Table:
    """The checks in SCHEMA, with tool_calling worked out from its three parts."""
    is_well_formed = pc.and_kleene(checks["keys_complete"], checks["format_correct"])
    tool_calling = pc.and_kleene(is_well_formed, checks["values_correct"])
    return pa.table([*checks.select(SCHEMA.names[:-1]).columns, tool_calling], schema=SCHEMA)


def _judge_calls(batch: Batch, calls: Rows) -> Iterator[tuple[Verdict, ...]]:
    sessions = batch.session_of_event
    turns = np.asarray(batch.column("turn_number").fill_null(0))
    turn_keys = sessions * (turns.max() + 1) + turns
    _, turn_of_call, counts = np.unique(turn_keys[calls], return_inverse=True, return_counts=True)
    names = list(_values(batch.column("tool_name").fill_null(""), calls))
    session_tools: dict[int, set[str]] = {}
    for session, name in zip(sessions[calls].tolist(), names, strict=True):
        session_tools.setdefault(session, set()).add(name)
    days = np.asarray(batch.column("occurred_at"))[calls].astype("datetime64[D]").astype(int)

    for (conversation, output), session, name, text, day, count, (offer, tool) in zip(
        _conversations(batch, calls, turns),
        sessions[calls].tolist(),
        names,
        _values(batch.column("tool_input"), calls),
        (days + _EPOCH).tolist(),
        counts[turn_of_call].tolist(),
        _definitions(batch, calls, names, turn_keys),
        strict=True,
    ):
        arguments, unreadable = parse_arguments(text, tool)
        call = Call(tool, arguments, output, day, conversation, count == 1, session_tools[session])
        if unreadable:
            unknown: Verdict = None, unreadable[1]
            keys, values, form = unknown, unknown, unreadable
        else:
            (keys, form), values = judge_shape(tool, arguments), judge_values(call)
        if not offer or not name:
            choice = _NO_DEFINITIONS
        elif tool.name not in offer.profiles:
            choice = False, f"{name} is not among the tools that were offered."
        else:
            choice = judge_choice(call, offer, values[0])
        yield choice, keys, values, form


def _conversations(
    batch: Batch, calls: Rows, turns: NDArray[np.int32]
) -> Iterator[tuple[Conversation, str | None]]:
    """For each call, its session's conversation as it stood just before, and its output."""
    sessions = batch.session_of_event
    last_call = np.full(batch.session_count, -1)
    last_call[sessions[calls]] = calls
    texts = [batch.column(name) for name in ("message_text", "tool_output", "output_state")]
    roles = np.select([_is_kind(batch, kind) for kind in _ROLES], list(range(len(_ROLES))), -1)
    is_needed = np.logical_or.reduce([roles == _CALL, *(text.is_valid() for text in texts)])
    rows = np.flatnonzero(is_needed & (np.arange(len(sessions)) <= last_call[sessions]))
    prompts, in_english = _prompts(batch), batch.derived(is_english).tolist()

    current, conversation = -1, Conversation((), True)
    for session, role, turn, message, output, state in zip(
        sessions[rows].tolist(),
        roles[rows].tolist(),
        turns[rows].tolist(),
        *(_values(text, rows) for text in texts),
        strict=True,
    ):
        text = message or output or state
        if session != current:
            current = session
            conversation = Conversation(prompts.get(session, ()), in_english[session])
        if role == _CALL:
            yield conversation, text
        if not text:
            continue
        if role == _USER:
            conversation.hear(text, turn)
        elif role == _REPLY:
            conversation.reply(text)
        else:
            conversation.result(text)


def _prompts(batch: Batch) -> dict[int, set[str]]:
    """Each session's system prompts. They are reported with a reply, so after its calls."""
    column = batch.column("system_prompt")
    rows = np.flatnonzero(column.is_valid())
    prompts: dict[int, set[str]] = {}
    for session, text in zip(batch.session_of_event[rows], _values(column, rows), strict=True):
        prompts.setdefault(session, set()).add(text)
    return prompts


def _definitions(
    batch: Batch, calls: Rows, names: list[str], turn_keys: Rows
) -> Iterator[tuple[Offer | None, Tool]]:
    """For each call, the tools offered on its agent's nearest reply, and the one it called."""
    definitions = pc.dictionary_encode(batch.column("tool_definitions"))
    toolsets = [parse_toolset(text) for text in definitions.dictionary.to_pylist()] + [None]
    codes = np.append(definitions.indices.fill_null(-1), -1)
    agents = pc.dictionary_encode(pc.fill_null_forward(batch.column("agent_id")).fill_null(""))
    speakers = batch.session_of_event * len(agents.dictionary) + np.asarray(agents.indices)

    size = len(speakers)
    carriers = np.flatnonzero(codes >= 0)
    carriers = carriers[np.argsort(speakers[carriers], kind="stable")]
    places = np.searchsorted(speakers[carriers] * size + carriers, speakers[calls] * size + calls)
    carriers = np.append(carriers, -1)
    before, after = (
        np.where(speakers[rows] == speakers[calls], rows, -1)
        for rows in (carriers[places - 1], carriers[places])
    )
    is_after_nearer = (turn_keys[before] != turn_keys[calls]) & (
        turn_keys[after] == turn_keys[calls]
    )
    nearer = codes[np.where(is_after_nearer, after, before)].tolist()
    further = codes[np.where(is_after_nearer, before, after)].tolist()

    @cache
    def find(name: str, schema: str | None, first: int, second: int) -> tuple[Offer | None, Tool]:
        toolset, other = toolsets[first], toolsets[second]
        # Definitions that were cut off may have held the tool.
        if other and not (toolset and toolset.find(name)) and (first < 0 or other.find(name)):
            toolset = other
        tool = toolset.find(name) if toolset else None
        if not tool or (schema and not tool.schema):
            tool = parse_tool(tool.name if tool else name, schema)
        return offer_of(toolset) if toolset else None, tool

    return map(find, names, _values(batch.column("tool_input_schema"), calls), nearer, further)


def _is_kind(batch: Batch, kind: str) -> NDArray[np.bool_]:
    return np.asarray(pc.equal(batch.column("event_kind"), kind))


def _values(column: pa.Array, rows: Rows) -> Iterator[Any]:
    """A few at a time, so that each is still in the processor's cache when it is read."""
    parts = np.array_split(rows, len(rows) // 1024 + 1)
    return chain.from_iterable(column.take(part).to_numpy(False).tolist() for part in parts)
