"""The kind `keywords`: labels from words and regular expressions."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from agent_warehouse.evaluators.batch import RESULT_SCHEMA, Batch, Evaluator
from agent_warehouse.evaluators.custom.recipe import Context, Recipe, version_of
from agent_warehouse.evaluators.custom.settings import Keywords, mistake
from agent_warehouse.evaluators.custom.texts import NO_TEXT, spoken
from agent_warehouse.evaluators.signals.verdicts import quotes

# RE2's \b knows only ASCII letters. Scripts from Thai on put no space between words.
_SPACED_LETTER = r"0-9A-Za-z\u00c0-\u0dff\u1e00-\u1fff"
_NO_LETTER = "[^" + re.sub(r"\\u(....)", r"\\x{\1}", _SPACED_LETTER) + "]"


def recipe(settings: Keywords, context: Context) -> Recipe:
    groups = settings.labels or {word: [word] for word in settings.keywords or []}
    patterns = {label: _pattern(settings, words) for label, words in groups.items()}
    version, judge = version_of(settings, patterns), partial(_judge, settings, patterns)
    made = Evaluator(settings.name, version, settings.output_type, judge, settings.selection_mode)
    return Recipe(settings.name, version, lambda: made)


def _pattern(settings: Keywords, words: Sequence[str]) -> str:
    patterns = [_word_pattern(word) for word in words]
    for word, pattern in zip(words, patterns, strict=True):
        try:
            pc.match_substring_regex(pa.array([""]), pattern)
        except pa.ArrowInvalid as error:
            field = "labels" if settings.labels else "keywords"
            raise mistake(settings, field, f"{word} is not in RE2 syntax. {error}") from None
    return "(?i)" + "|".join(f"(?:{pattern})" for pattern in patterns)


def _word_pattern(word: str) -> str:
    """`/…/` is a regular expression, `word*` a prefix, and anything else a whole word."""
    if len(word) > 2 and word[0] == word[-1] == "/":
        return word[1:-1]
    pattern = r"\s+".join(map(re.escape, (word.rstrip("*") or word).split()))
    pattern = re.sub("['\u2019]", "['\u2019]", pattern)
    if re.match(f"[{_SPACED_LETTER}]", word[0]):
        pattern = f"(?:^|{_NO_LETTER}){pattern}"
    if re.match(f"[{_SPACED_LETTER}]", word[-1]):
        if word[-1] in "eE" and len(word) > 2:
            pattern = pattern[:-1] + "(?:e|es|ed|ing|eing)"
        else:
            pattern += "(?:s|d)?" if word[-1] in "eE" else "(?:s|es|ed|ing)?"
        pattern += f"(?:$|{_NO_LETTER})"
    return pattern


def _judge(settings: Keywords, patterns: dict[str, str], batch: Batch) -> pa.Table:
    texts = spoken(batch, settings.read)
    matches = [texts.matching(pattern) for pattern in patterns.values()]
    counts = np.column_stack([events.count() for events in matches])
    # The label found in most messages comes first, and among equals the one listed first.
    ranks = np.argsort(-counts, axis=1, kind="stable")
    labels = np.array(list(patterns), dtype=object)
    rows = [
        _result(settings, labels[rank[: np.count_nonzero(count)]].tolist(), len(labels))
        if has_text
        else {"rationale": NO_TEXT}
        for rank, count, has_text in zip(ranks, counts, texts.any(), strict=True)
    ]
    for position, events in enumerate(matches):
        cited = events.in_sessions(ranks[:, 0] == position).first()
        numbers = cited.column("event_number").to_pylist()
        for session, quote, number in zip(cited.session, quotes(cited), numbers, strict=True):
            rows[session].update(evidence=quote.as_py(), evidence_event_number=number)
    return pa.Table.from_pylist(rows, RESULT_SCHEMA)


def _result(settings: Keywords, found: list[str], label_count: int) -> dict[str, Any]:
    rationale = f"Found keywords for: {', '.join(found)}." if found else "Found no keyword."
    if settings.output_type == "binary":
        return {"rationale": rationale, "binary_label": bool(found)}
    if settings.output_type == "score":
        return {"rationale": rationale, "score": len(found) / label_count}
    return {
        "rationale": rationale,
        "primary_label": found[0] if found else settings.otherwise,
        "secondary_labels": found[1:] if settings.selection_mode == "multiple" else None,
    }
