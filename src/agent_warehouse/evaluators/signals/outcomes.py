"""What the customer's own enrichments say of how a session turned out."""

import math

from agent_warehouse.evaluators.signals.features import Enrichment, fraction, is_flagged

_FAILED_OUTCOMES = {"abandoned", "escalated", "error", "failed", "failure", "unresolved"}
_PARTIAL_OUTCOMES = {"partial", "partial_success", "partially_completed", "partially_resolved"}
_GOOD_OUTCOMES = {"completed", "resolved", "success", "successful", "task_completed"}


def is_failure(said: Enrichment) -> bool:
    if is_flagged(said, "has_task_failure") or _outcome(said) in _FAILED_OUTCOMES:
        return True
    return _rubric(said) < 0.5 and _outcome(said) not in _GOOD_OUTCOMES | _PARTIAL_OUTCOMES


def is_partial(said: Enrichment) -> bool:
    return _outcome(said) in _PARTIAL_OUTCOMES


def is_success(said: Enrichment) -> bool:
    return _outcome(said) in _GOOD_OUTCOMES or _rubric(said) >= 0.5


def is_answered(said: Enrichment) -> bool:
    return _outcome(said) == "response_provided"


def _outcome(said: Enrichment) -> str:
    return str(said.get("overall_outcome")).lower().replace(" ", "_")


def _rubric(said: Enrichment) -> float:
    rubrics = said.get("rubrics")
    for rubric in rubrics if isinstance(rubrics, list) else []:
        if isinstance(rubric, dict) and rubric.get("name") == "task_completion":
            return fraction(rubric.get("score"))
    return math.nan
