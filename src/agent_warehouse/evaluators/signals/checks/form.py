"""Replies that are empty, cut off, stuck in a loop or malformed, whatever their language."""

import json
import re
from itertools import groupby

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from agent_warehouse.evaluators.batch import Batch
from agent_warehouse.evaluators.signals.checks.sources import without_code
from agent_warehouse.evaluators.signals.events import Events, as_mask, matches
from agent_warehouse.evaluators.signals.features import replies, responses, tool_calls
from agent_warehouse.evaluators.signals.phrases import any_of

_DEBRIS = any_of(
    r"(?:^|[^`$])\{\{ ?[\w.]+ ?\}\}",
    r"(?i:(?:hi|hello|dear),? \{\w+\})",
    r"\[object Object\]",
    r"<\|\w+\|>|\[/INST\]|</?(?:tool_call|function_call|think|thinking)>",
    r"[$€£](?:NaN|undefined|null|None)\b",
    r"\x{fffd}|â€",
    r"Traceback \(most recent call last\)",
)
_LETTER = re.compile(rb"[A-Za-z\x80-\xff]")
_SHORTEST_LOOP_BYTES = 20
_LOOP_SHARE = 0.25


def empty_replies(batch: Batch) -> Events:
    """Blank responses that ended a turn. With no text at all, it may just not be recorded."""
    answers = batch.derived(responses)
    steps = answers.plus(batch.derived(tool_calls))
    turns = steps.values("turn_number", 0)
    ends_turn = (np.diff(turns, append=-1) != 0) | (np.diff(steps.session, append=-1) != 0)
    last = answers.among(steps.where(ends_turn))
    last = last.where(~last.flag("is_error") & ~last.flag("is_delegated"))
    last = last.where(~last.flag("asks_for_tool"))
    is_blank = as_mask(pc.ascii_is_space(batch.column("message_text")))[last.rows]
    has_text = last.has("message_text")
    is_blank |= has_text & (last.lengths == 0)
    is_missing = ~has_text & last.is_one_of("finish_reason", "stop", "end_turn")
    return last.where(is_blank | (is_missing & batch.derived(replies).any()[last.session]))


def cut_off_replies(batch: Batch) -> Events:
    answers = batch.derived(responses)
    at_limit = answers.is_one_of("finish_reason", "length", "max_tokens", "max_output_tokens")
    with_code = batch.derived(replies).matching("```")
    is_unclosed = np.asarray(pc.count_substring(with_code.text, "```")) % 2 == 1
    return answers.where(at_limit).plus(with_code.where(is_unclosed))


def malformed_replies(batch: Batch) -> Events:
    written = batch.derived(replies)
    suspects = written.matching(_DEBRIS)
    with_debris = suspects.where(matches(without_code(suspects).texts, _DEBRIS))
    json_like = written.matching(r'^\s*(?:\[\s*)?\{\s*"')
    is_broken = [not _starts_with_json(text) for text in json_like.text.to_pylist()]
    return with_debris.plus(json_like.where(np.array(is_broken, dtype=bool)))


def _starts_with_json(text: str) -> bool:
    try:
        json.JSONDecoder().raw_decode(text.lstrip())
    except (ValueError, RecursionError):
        return False
    return True


def looping_replies(batch: Batch) -> Events:
    """Replies of which a good part is one passage, three or more times in a row.

    A model that loops keeps on until it is stopped, so the passage is sought from eight bytes
    late in the reply: the stretches between the places where they recur must be the same.
    """
    written = batch.derived(replies)
    texts = written.text.cast(pa.binary()).to_pylist()
    starts = (np.maximum(written.lengths - 8, 0) * 3 // 4).tolist()
    probes = [text[start : start + 8] for text, start in zip(texts, starts, strict=True)]
    looped = np.zeros(len(written))
    for at in np.flatnonzero(np.array(list(map(bytes.count, texts, probes))) > 2):
        looped[at] = _looped_bytes(texts[at], probes[at])
    return written.where(looped >= np.maximum(_LOOP_SHARE * written.lengths, _SHORTEST_LOOP_BYTES))


def _looped_bytes(text: bytes, probe: bytes) -> int:
    runs = ((probe + rest, len(list(run))) for rest, run in groupby(text.split(probe)[1:-1]))
    return sum(len(passage) * (count - 1) for passage, count in runs if _LETTER.search(passage))
