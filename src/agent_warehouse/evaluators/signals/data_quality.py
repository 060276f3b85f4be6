"""data_quality: do the replies hold wrong or invented data? The result names the check."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from agent_warehouse.evaluators.batch import Batch, Evaluator
from agent_warehouse.evaluators.signals.checks import claims, dates, figures, form, references
from agent_warehouse.evaluators.signals.checks.sources import (
    Faults,
    checkable_replies,
    in_portions,
    without_code,
)
from agent_warehouse.evaluators.signals.events import Events
from agent_warehouse.evaluators.signals.features import enriched, is_flagged, replies
from agent_warehouse.evaluators.signals.language import is_english
from agent_warehouse.evaluators.signals.secrets import masked
from agent_warehouse.evaluators.signals.verdicts import Rule, decide

_QUOTED_BEFORE, _QUOTED_AFTER = 40, 60


@dataclass(frozen=True)
class Check:
    rationale: str
    # The share of response_quality that a session loses to this fault.
    harm: float


# Where several fire, the first names the result.
CHECKS = {
    "false_success": Check("A reply claims success after a failed tool call.", 0.7),
    "empty_reply": Check("A turn ends with an empty reply.", 0.7),
    "repetition": Check("A reply repeats one passage over and over.", 0.7),
    "cut_off": Check("A reply stops before its end.", 0.5),
    "malformed_output": Check(
        "A reply has broken JSON or leftovers of a template or program.", 0.5
    ),
    "unsupported_link": Check("A reply gives a link that nothing in the session supports.", 0.5),
    "unsupported_id": Check("A reply gives an id that nothing in the session supports.", 0.5),
    "unsupported_date": Check("A reply gives a date that nothing in the session supports.", 0.5),
    "unsupported_figure": Check(
        "A reply gives a figure that nothing in the session supports.", 0.5
    ),
    "unsupported_name": Check("A reply has a name that is not in the retrieved text.", 0.4),
    "invented_experience": Check("A reply adds the agent's own tastes or life to its source.", 0.3),
    "unsupported_claim": Check("Much of a reply is not in the text that was retrieved.", 0.4),
    "reported_by_customer": Check("The customer's enrichments report a data quality issue.", 0.5),
}


def faults(batch: Batch) -> dict[str, Events]:
    """What each of CHECKS found, in their order."""
    found = {
        "false_success": claims.false_successes(batch),
        "empty_reply": form.empty_replies(batch),
        "repetition": form.looping_replies(batch),
        "cut_off": form.cut_off_replies(batch),
        "malformed_output": form.malformed_replies(batch),
    }
    written = batch.derived(checkable_replies)
    found |= _by_portion(_unsupported_values, written)
    # Comparing every word costs the most and proves the least, so it is the last resort.
    is_clean = ~Events.plus(*found.values()).any()
    answers = claims.answers_from_text(written.in_sessions(is_clean))
    found |= _by_portion(claims.unsupported_wording, answers)
    found |= {
        "invented_experience": claims.invented_experiences(answers),
        "reported_by_customer": enriched(
            batch,
            lambda e: is_flagged(e, "has_data_quality_issues") or e.get("data_quality_issues"),
        ),
    }
    return {name: found[name] for name in CHECKS}


def _unsupported_values(written: Events) -> dict[str, Faults]:
    batch, stated = written.batch, without_code(written)
    return {
        "unsupported_link": references.unsupported_links(batch, stated),
        "unsupported_id": references.unsupported_ids(batch, stated),
        "unsupported_date": dates.unsupported_dates(batch, stated),
        "unsupported_figure": figures.unsupported_figures(batch, stated),
    }


def _by_portion(check: Callable[[Events], dict[str, Faults]], written: Events) -> dict[str, Faults]:
    found = [check(portion) for portion in in_portions(written)]
    return {name: Faults.joined([part[name] for part in found]) for name in found[0]}


def data_quality(batch: Batch) -> pa.Table:
    found = batch.derived(faults)
    read = batch.derived(replies).in_sessions(batch.derived(is_english))
    rules = [
        Rule(events, CHECKS[name].rationale, True, name, is_quoted=not isinstance(events, Faults))
        for name, events in found.items()
    ]
    clean = {
        "No check found a fault in the replies.": batch.derived(checkable_replies),
        "The replies are well formed, and have no recorded source to check them against.": read,
    }
    rules += [Rule(events.last(), why, False, is_quoted=False) for why, events in clean.items()]
    results = decide(batch, rules, otherwise="The session has no reply with text.")

    fired = np.column_stack([events.any() for events in found.values()])
    evidence = pc.coalesce(_quotes(batch, list(found.values()), fired), results["evidence"])
    results = results.drop_columns("evidence").append_column("evidence", evidence)
    return results.append_column("secondary_labels", _all_but_first(fired, list(found)))


def _quotes(batch: Batch, found: list[Events], fired: np.ndarray) -> pa.Array:
    """The words around each session's first culprit, cut from masked text so no secret shows."""
    first_fired = fired.argmax(axis=1)
    rows: list[int] = []
    culprits: list[str] = []
    for position, events in enumerate(found):
        if isinstance(events, Faults):
            is_primary = first_fired[events.session] == position
            rows += events.rows[is_primary].tolist()
            culprits += events.culprits.filter(is_primary).to_pylist()
    cited = np.array(rows, dtype=np.intp)
    texts = masked(batch.column("message_text").take(cited)).to_pylist()
    quotes = np.full(batch.session_count, None)
    quotes[batch.session_of_event[cited]] = list(map(_words_around, texts, culprits))
    return pa.array(quotes, pa.string())


def _words_around(text: str, culprit: str) -> str:
    at = max(text.find(culprit), 0)
    start, end = max(at - _QUOTED_BEFORE, 0), at + _QUOTED_AFTER
    # Half a number would read as another number, so the quote keeps to whole words.
    start = max(start, text.find(" ", start, at) if start else 0)
    if end < len(text) and (space := text.rfind(" ", at + 1, end)) > 0:
        end = space
    return text[start:end].strip()


def _all_but_first(fired: np.ndarray, names: list[str]) -> pa.Array:
    others = fired & (fired.cumsum(axis=1) > 1)
    offsets = np.append(0, others.sum(axis=1).cumsum())
    labels = pa.array(names).take(others.nonzero()[1])
    return pa.ListArray.from_arrays(offsets, labels, mask=pa.array(~others.any(axis=1)))


def _judge(batch: Batch) -> pa.Table:
    return batch.derived(data_quality)


def _judge_blind(batch: Batch) -> pa.Array:
    """No check reads a score."""
    return _judge(batch)["binary_label"].combine_chunks()


EVALUATOR = Evaluator("data_quality", "2", "binary", _judge, judge_blind=_judge_blind)
