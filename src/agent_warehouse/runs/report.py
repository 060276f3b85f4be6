"""What there is to say about a saved run, whatever form it is shown in."""

from dataclasses import dataclass
from typing import Literal

import duckdb

from agent_warehouse.evaluators.judgements import TOOL_CALLS
from agent_warehouse.runs import store
from agent_warehouse.runs.outcome import Outcome, shortfalls
from agent_warehouse.runs.parameters import REFERENCE, SIGNAL_OF_COMPLETENESS
from agent_warehouse.runs.shares import Overlap, change_interval
from agent_warehouse.runs.store import Run

_MOST_REASONS = 3
# Other evaluators may quote a conversation, so only a reason that recurs is shown for them.
_FIXED_WORDING = {SIGNAL_OF_COMPLETENESS, REFERENCE, TOOL_CALLS}


@dataclass(frozen=True)
class Reason:
    metric_name: str
    is_failure: bool  # Or else the records were not judged.
    record_count: int
    text: str


@dataclass(frozen=True)
class Change:
    metric_name: str
    baseline_share: float
    change: float
    change_low: float
    change_high: float
    gained_count: int
    lost_count: int
    shared_count: int
    verdict: Literal["better", "worse", "within chance"]


@dataclass(frozen=True)
class Report:
    run: Run
    outcomes: list[Outcome]
    reasons: list[Reason]
    baseline: Run | None
    changes: list[Change]
    notes: list[str]

    @property
    def shortfalls(self) -> list[str]:
        return shortfalls(self.run.parameters, self.outcomes)


def report_on(
    connection: duckdb.DuckDBPyConnection, run: Run, baseline: Run | None = None
) -> Report:
    outcomes = store.outcomes(connection, run)
    notes = (run.notes or "").splitlines()
    (kept,) = connection.execute(
        "select count(*) from main.evaluation_run_records where run_id = ?", [run.run_id]
    ).fetchall()[0]
    if kept < run.record_count:
        notes.append(f"Erased since, and still in the counts: {run.record_count - kept:,} records.")
    if mixed := [each.metric_name for each in outcomes if ", " in (each.evaluator_version or "")]:
        notes.append(
            f"More than one version of an evaluator judged {', '.join(mixed)}. "
            "A build brings the stored results up to date."
        )
    if baseline is None and run.parameters.baseline_run_id:
        baseline = store.by_id(connection, run.parameters.baseline_run_id)

    changes = []
    earlier = {o.metric_name: o for o in store.outcomes(connection, baseline)} if baseline else {}
    overlaps = _overlaps(connection, run, baseline) if baseline else {}
    judged_otherwise = []
    for outcome in outcomes:
        if before := earlier.get(outcome.metric_name):
            change = _change(outcome, before, overlaps.get(outcome.metric_name, Overlap()))
            changes += [change] if change else []
            if change and baseline and _judge_of(run, outcome) != _judge_of(baseline, before):
                judged_otherwise.append(outcome.metric_name)
    if judged_otherwise:
        notes.append(
            "The baseline had another evaluator, version or rule for "
            f"{', '.join(judged_otherwise)}, so a change may be the judge's and not the agent's."
        )
    return Report(run, outcomes, _reasons(connection, run, outcomes), baseline, changes, notes)


def _judge_of(run: Run, outcome: Outcome) -> tuple[object, ...]:
    asked = run.parameters
    passing = next(metric.passing for metric in asked.metrics if metric.name == outcome.metric_name)
    tools = set(asked.read_only_tools), set(asked.changing_tools)
    return outcome.evaluator_name, outcome.evaluator_version, passing, tools


def _change(now: Outcome, before: Outcome, overlap: Overlap) -> Change | None:
    if now.share is None or before.share is None:
        return None
    low, high = change_interval(now.share, before.share, overlap)
    return Change(
        now.metric_name,
        before.share.value,
        now.share.value - before.share.value,
        low,
        high,
        overlap.gained,
        overlap.lost,
        overlap.size,
        "better" if low > 0 else "worse" if high < 0 else "within chance",
    )


def _overlaps(connection: duckdb.DuckDBPyConnection, run: Run, baseline: Run) -> dict[str, Overlap]:
    rows = connection.execute(
        """
        select
            metric_name,
            count(*) filter (earlier.is_successful and later.is_successful),
            count(*) filter (not earlier.is_successful and later.is_successful),
            count(*) filter (earlier.is_successful and not later.is_successful),
            count(*) filter (not earlier.is_successful and not later.is_successful)
        from main.evaluation_run_scores as later
        join main.evaluation_run_scores as earlier using (session_id, metric_name)
        where later.run_id = ? and earlier.run_id = ?
        group by metric_name
        """,
        [run.run_id, baseline.run_id],
    ).fetchall()
    return {name: Overlap(*counts) for name, *counts in rows}


def _reasons(
    connection: duckdb.DuckDBPyConnection, run: Run, outcomes: list[Outcome]
) -> list[Reason]:
    """For each metric, the commonest reasons for failure, and the commonest for no verdict."""
    rows = connection.execute(
        """
        select metric_name, is_successful is not null as is_failure, count(*) as size, reason
        from main.evaluation_run_scores
        where run_id = $run_id and is_successful is not true and reason is not null
        group by metric_name, is_failure, reason
        qualify
            row_number() over (partition by metric_name, is_failure order by size desc, reason)
            <= if(is_failure, $most, 1)
        order by is_failure desc, size desc, reason
        """,
        {"run_id": run.run_id, "most": _MOST_REASONS},
    ).fetchall()
    return [
        reason
        for outcome in outcomes
        for reason in (Reason(*row) for row in rows if row[0] == outcome.metric_name)
        if outcome.evaluator_name in _FIXED_WORDING or reason.record_count > 1
    ]
