"""What a run was asked to do. It is saved with the run, so that a copy can do it again."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from pydantic import BaseModel

from agent_warehouse.errors import UserError
from agent_warehouse.runs.shares import Band

COMPLETENESS = "task_completeness"
SIGNAL_OF_COMPLETENESS = "task_completion"
# The evaluator of the built-in metrics when a run has expected calls.
REFERENCE = "reference"
PARTS_OF_TOOL_CALLING = ["keys_complete", "values_correct", "format_correct"]
# Each metric of tool calls, and its column in tool_call_evaluations.
TOOL_METRICS = {"tool_performance": "tool_choice", "tool_calling": "tool_calling"} | {
    part: part for part in PARTS_OF_TOOL_CALLING
}
BUILT_IN = [COMPLETENESS, *TOOL_METRICS]
_OTHER_NAMES = {"tool_choice": "tool_performance", SIGNAL_OF_COMPLETENESS: COMPLETENESS}


@dataclass(frozen=True)
class Metric:
    """`evaluator` is None for a built-in metric. `passing` is the result that is a success."""

    name: str
    evaluator: str | None = None
    passing: str | None = None

    def __str__(self) -> str:
        replacement = f"={self.evaluator}" if self.evaluator not in (None, self.name) else ""
        return f"{self.name}{replacement}{f':{self.passing}' if self.passing else ''}"

    @classmethod
    def parse(cls, text: str) -> "Metric":
        """NAME, EVALUATOR[:PASSING] or NAME=EVALUATOR[:PASSING]."""
        head, _, passing = (part.strip() for part in text.partition(":"))
        name, _, evaluator = (part.strip() for part in head.partition("="))
        name = metric_name(name)
        if not name or name == "session_id" or (name in BUILT_IN and passing and not evaluator):
            raise UserError(
                f"--metric {text}: write METRIC, EVALUATOR:PASSING or METRIC=EVALUATOR."
            )
        return cls(name, evaluator or (None if name in BUILT_IN else name), passing or None)


class Parameters(BaseModel):
    agents: list[str] = []
    versions: list[str] = []
    since: date | None = None
    until: date | None = None
    where: str | None = None
    sessions_file: str | None = None
    sample: int | None = None
    seed: int = 0
    include_open: bool = False
    reference_file: str | None = None
    read_only_tools: list[str] = []
    changing_tools: list[str] = []
    config_file: str | None = None
    chosen_metrics: list[Metric] = []
    thresholds: dict[str, list[float]] = {}
    bands: list[Band] = []
    baseline_run_id: int | None = None
    required_label: str | None = None
    min_records: int = 30

    @property
    def metrics(self) -> list[Metric]:
        """The built-in metrics or what replaces them, then the others that were chosen."""
        built_in = {name: Metric(name) for name in BUILT_IN}
        return list((built_in | {each.name: each for each in self.chosen_metrics}).values())

    @property
    def deciding_metrics(self) -> list[str]:
        return [metric.name for metric in self.chosen_metrics] or [COMPLETENESS]

    def bands_of(self, metric: str) -> list[Band]:
        """From the best label to the worst."""
        if metric not in self.thresholds:
            return self.bands
        moved = zip(self.bands, [*self.thresholds[metric], 0], strict=True)
        return [replace(band, minimum_percent=minimum) for band, minimum in moved]


def metric_name(text: str) -> str:
    """A built-in metric may be typed in any case, with spaces or hyphens."""
    plain = re.sub(r"[ -]", "_", text.strip().lower())
    return _OTHER_NAMES.get(plain, plain if plain in BUILT_IN else text.strip())


def parse_metrics(texts: Sequence[str]) -> list[Metric]:
    listed = []
    for text in texts:
        # After a colon, commas separate the labels that pass.
        names, colon, labels = text.partition(":")
        *earlier, last = names.split(",")
        listed += [*earlier, last + colon + labels]
    metrics = list(dict.fromkeys(map(Metric.parse, listed)))
    counts = Counter(metric.name for metric in metrics)
    if repeated := [name for name, count in counts.items() if count > 1]:
        raise UserError(f"--metric names {repeated[0]} twice. Name each one: NAME=EVALUATOR.")
    return metrics


def parse_label(text: str, bands: Sequence[Band]) -> str:
    labels = {band.label.lower(): band.label for band in bands}
    if text.strip().lower() not in labels:
        raise UserError(f"--require takes one of {', '.join(labels.values())}, not {text!r}.")
    return labels[text.strip().lower()]


def parse_thresholds(
    texts: Sequence[str], metrics: Sequence[Metric], bands: Sequence[Band]
) -> dict[str, list[float]]:
    """[METRIC=]95,80,60: the least percentage for each label but the worst."""
    thresholds: dict[str, list[float]] = {}
    names = [metric.name for metric in metrics]
    # Those for every metric come first, so that one metric's own overrule them.
    for text in sorted(texts, key=lambda text: "=" in text):
        name, _, listed = text.rpartition("=")
        if name and metric_name(name) not in names:
            raise UserError(f"--threshold {text}: start with one of {', '.join(names)}, then =.")
        try:
            percents = [float(each.strip(" %")) for each in listed.split(",")]
        except ValueError:
            percents = []
        # 0.9,0.7,0.5 is refused: read as percentages, it would pass nearly anything.
        is_falling = all(above >= below for above, below in pairwise([100, *percents, 0]))
        if len(percents) != len(bands) - 1 or not is_falling or percents[0] <= 1:
            labels = ", ".join(band.label for band in bands[:-1])
            raise UserError(
                f"--threshold {text}: give the least percentage for {labels}, in that order, "
                f"such as {name or COMPLETENESS}=95,80,60."
            )
        thresholds |= dict.fromkeys([metric_name(name)] if name else names, percents)
    return thresholds
