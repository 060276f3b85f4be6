"""Measure the evaluators on labelled sessions, beside simple baselines.

docs/accuracy.md describes the folder and holds the figures.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

import baselines
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import typer
from labelled import read_batch, read_labels
from scipy.stats import binomtest

from agent_warehouse.evaluators import signals, tool_calls
from agent_warehouse.evaluators.batch import Batch
from agent_warehouse.evaluators.custom import examples
from agent_warehouse.evaluators.custom.session_model import SessionModel
from agent_warehouse.runs import against_reference
from agent_warehouse.runs.reference import read_reference

RESAMPLES = 2000
SIGNALS = {signal.name: signal for signal in signals.built_in({})}
COLUMNS = ("set", "evaluator", "n", "figure", "95% interval", "null", "baseline")


@dataclass(frozen=True)
class Measure:
    """`labels` has a row for each thing judged. Predictions are found by its index."""

    name: str
    labels: pd.DataFrame
    predicted: "pd.Series[Any]"
    baseline_name: str = ""
    baseline: "pd.Series[Any] | None" = None


@dataclass(frozen=True)
class LabelledSet:
    folder: Path

    @cached_property
    def batch(self) -> Batch:
        return read_batch(self.folder)

    @cached_property
    def events(self) -> pd.DataFrame:
        return pd.DataFrame(self.batch.events.to_pandas())

    def labels(self, evaluator: str, key: str = "session_id") -> pd.DataFrame:
        return read_labels(self.folder, evaluator).set_index(key)

    def by_session(self, values: pa.Array) -> "pd.Series[Any]":
        return pd.Series(values.to_pylist(), self.batch.session_ids.to_pylist())

    def signal(self, name: str, column: str = "binary_label") -> "pd.Series[Any]":
        return self.by_session(SIGNALS[name].judge(self.batch)[column])


def task_completion(data: LabelledSet) -> Iterator[Measure]:
    labels = data.labels("task_completion")
    baseline = baselines.success_phrase(data.events)
    yield Measure(
        "task_completion", labels, data.signal("task_completion"), "success phrase", baseline
    )

    if (reference := data.folder / "reference.jsonl").exists():
        sessions, _ = against_reference.judge(data.batch, read_reference(reference))
        is_complete = data.by_session(pc.equal(sessions["score"], 3))
        yield Measure("completeness with a reference", labels, is_complete)

    in_order = labels.loc[data.batch.session_ids.to_pylist()]
    groups = in_order["group_id"].tolist()
    given = pa.table(
        [data.batch.session_ids, in_order["label"].tolist(), groups],
        ["session_id", "label", "group_id"],
    )
    # Each labelled session gets its label from a model that never saw its group.
    predicted = SessionModel(data.batch, given, "classification", "single").judge(data.batch)[
        "primary_label"
    ]
    baseline_labels = baselines.tfidf_in_folds(data.events, in_order["label"], groups)
    yield Measure("`learned`", labels, data.by_session(predicted), "TF-IDF", baseline_labels)

    completed = labels[labels["label"] == "true"].assign(label="false")
    yield Measure("data_quality quiet when completed", completed, data.signal("data_quality"))


def user_friction(data: LabelledSet) -> Iterator[Measure]:
    labels, baseline = data.labels("user_friction"), baselines.complaint_word(data.events)
    yield Measure("user_friction", labels, data.signal("user_friction"), "complaint word", baseline)


def data_quality(data: LabelledSet) -> Iterator[Measure]:
    labels = data.labels("data_quality")
    baseline = baselines.at_best_threshold(baselines.new_word_share(data.events), labels["label"])
    yield Measure("data_quality", labels, data.signal("data_quality"), "new words, tuned", baseline)


def user_intent(data: LabelledSet) -> Iterator[Measure]:
    given = pd.read_csv(data.folder / "examples.csv", dtype=str, keep_default_na=False)
    judge = examples.fit(given["text"].tolist(), given["label"].tolist())
    predicted = data.by_session(judge(data.batch)["primary_label"])
    baseline = baselines.tfidf(given, data.events)
    yield Measure("`examples`", data.labels("user_intent"), predicted, "TF-IDF", baseline)


def tool_choice(data: LabelledSet) -> Iterator[Measure]:
    labels = data.labels("tool_choice", "target_id")
    baseline = baselines.at_best_threshold(baselines.request_overlap(data.events), labels["label"])
    predicted = _by_call(data, "tool_choice")
    yield Measure("tool_choice", labels, predicted, "shared words, tuned", baseline)


def tool_calling(data: LabelledSet) -> Iterator[Measure]:
    labels, baseline = data.labels("tool_calling", "target_id"), baselines.fits_schema(data.events)
    yield Measure("tool_calling", labels, _by_call(data, "tool_calling"), "schema check", baseline)


def _by_call(data: LabelledSet, metric: str) -> "pd.Series[Any]":
    calls = data.events[data.events["event_kind"] == "tool_call"]
    return pd.Series(
        data.batch.derived(tool_calls.judge)[metric].to_pylist(), calls["invocation_id"]
    )


MEASURES = (task_completion, user_friction, data_quality, user_intent, tool_choice, tool_calling)


def measures(data: LabelledSet) -> Iterator[Measure]:
    """Those that the set has labels for. No set is meant to hold an unsafe session."""
    labelled = pd.read_csv(data.folder / "labels.csv", dtype=str)
    for measure in MEASURES:
        if measure.__name__ in set(labelled["evaluator"]):
            yield from measure(data)
    sessions = labelled.drop_duplicates("session_id").set_index("session_id").assign(label="Normal")
    yield Measure("session_safety Normal", sessions, data.signal("session_safety", "primary_label"))


def balanced_accuracy(
    labels: pd.DataFrame, predicted: "pd.Series[Any]"
) -> tuple[float, float, float]:
    """Mean recall over the labels, where null is wrong, and its 95% interval.

    Sessions of one group are alike, so the bootstrap draws whole groups.
    """
    answers = predicted.reindex(labels.index).map(str).str.lower()
    is_right = answers == labels["label"].str.lower()
    table = is_right.groupby([labels["group_id"], labels["label"]]).agg(["sum", "size"])
    right, size = (table[column].unstack(fill_value=0).to_numpy() for column in ("sum", "size"))
    chances = np.full(len(size), 1 / len(size))
    draws = np.random.default_rng(0).multinomial(len(size), chances, RESAMPLES).astype(float)
    with np.errstate(invalid="ignore"):  # A draw may miss a label.
        resampled = np.nanmean((draws @ right) / (draws @ size), axis=1)
    low, high = np.quantile(resampled, [0.025, 0.975])
    if low == high:  # With no mistake to draw, the bootstrap would claim certainty.
        low, high = binomtest(int(right.sum()), len(labels)).proportion_ci()
    return np.mean(right.sum(axis=0) / size.sum(axis=0)), low, high


def row(set_name: str, measure: Measure, labels: pd.DataFrame) -> tuple[object, ...]:
    figure, low, high = balanced_accuracy(labels, measure.predicted)
    nulls = measure.predicted.reindex(labels.index).isna().sum()
    baseline = ""
    if measure.baseline is not None:
        baseline = f"{balanced_accuracy(labels, measure.baseline)[0]:.3f} ({measure.baseline_name})"
    interval = f"{low:.3f} to {high:.3f}"
    return set_name, measure.name, len(labels), f"{figure:.3f}", interval, nulls, baseline


def main(
    folder: Annotated[Path, typer.Argument(help="A labelled set, or a folder of them.")],
    slices: Annotated[bool, typer.Option(help="Add a row for each slice of slices.csv.")] = False,
) -> None:
    """Print each evaluator's balanced accuracy as a Markdown table."""
    sets = sorted(path.parent for path in folder.rglob("labels.csv"))
    if not sets:
        raise typer.BadParameter(f"there is no labels.csv under {folder}")
    _print_row(COLUMNS)
    _print_row(("---",) * len(COLUMNS))
    for path in sets:
        for measure in measures(LabelledSet(path)):
            _print_row(row(path.name, measure, measure.labels))
            if slices and "slice" in measure.labels:
                for name, labels in measure.labels.groupby("slice"):
                    _print_row(row(f"{path.name}: {name}", measure, labels))


def _print_row(cells: tuple[object, ...]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    typer.run(main)
