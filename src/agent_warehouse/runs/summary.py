"""Lays a report out once, as blocks, for the terminal and for Markdown alike."""

from collections.abc import Iterator
from math import floor

from agent_warehouse.runs.blocks import Block, Grid, Heading
from agent_warehouse.runs.outcome import Outcome
from agent_warehouse.runs.parameters import PARTS_OF_TOOL_CALLING
from agent_warehouse.runs.report import Report
from agent_warehouse.runs.store import Run

_LONGEST_REASON = 200


def summary(report: Report) -> Iterator[Block]:
    run = report.run
    yield Heading(f"Run {run.run_id}, {run.name}: {run.record_count:,} records")
    yield Grid(
        ["Metric", "Successful", "Share", "95% interval", "Not judged", "Label", "Action"],
        [_metric_row(outcome) for outcome in report.outcomes],
    )
    # The parts of tool_calling would only repeat what is said of it.
    shown = [
        outcome
        for outcome in report.outcomes
        if outcome.metric_name not in PARTS_OF_TOOL_CALLING
        or outcome.metric_name in run.parameters.deciding_metrics
    ]
    for outcome in shown:
        if spanned := outcome.spanned_bands:
            listed = " and ".join(f"{band.label} ({band.minimum_percent:g}%)" for band in spanned)
            yield f"{outcome.metric_name}: the interval spans the threshold for {listed}."
    names = [outcome.metric_name for outcome in shown]
    for is_failure, title in [(True, "Commonest reasons for failure"), (False, "Why not judged")]:
        if rows := [
            [reason.metric_name, f"{reason.record_count:,}", reason.text[:_LONGEST_REASON]]
            for reason in report.reasons
            if reason.is_failure == is_failure and reason.metric_name in names
        ]:
            yield Heading(title)
            yield Grid(["Metric", "Records", "Reason"], rows)
    if report.baseline:
        yield Heading(f"Against run {report.baseline.run_id}, {report.baseline.name}")
        yield _changes(report) if report.changes else "No metric was judged in both runs."
    yield from report.notes
    if label := run.parameters.required_label:
        deciding = ", ".join(run.parameters.deciding_metrics)
        yield Heading(
            f"Gate passed: {deciding} reached {label}."
            if run.has_passed
            else f"Gate failed: {label} is required, but {'; '.join(report.shortfalls)}."
        )


def provenance(report: Report) -> Iterator[Block]:
    """How a run came about: its parameters that are not the defaults, and its evaluators."""
    run = report.run
    facts = {
        "created_at": f"{run.created_at} UTC",
        "archived_at": run.archived_at and f"{run.archived_at} UTC",
        "copied_from_run_id": run.copied_from_run_id,
        **run.parameters.model_dump(mode="json", exclude_defaults=True, exclude={"bands"}),
        "chosen_metrics": run.parameters.chosen_metrics,
        "evaluators": ", ".join(
            dict.fromkeys(
                f"{outcome.evaluator_name} {outcome.evaluator_version}"
                for outcome in report.outcomes
                if outcome.evaluator_version
            )
        ),
    }
    yield Grid(["Parameter", "Value"], [[name, _plain(v)] for name, v in facts.items() if v])


def _plain(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{name}={_plain(each)}" for name, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(_plain, value))
    return f"{value:g}" if isinstance(value, float) else str(value)


def listing(runs: list[tuple[Run, Outcome]]) -> Grid:
    """Each run with the outcome of its task completeness."""
    return Grid(
        ["Id", "Name", "Created (UTC)", "Records", "Completeness", "Gate", ""],
        [
            [
                str(run.run_id),
                run.name,
                f"{run.created_at:%Y-%m-%d %H:%M}",
                f"{run.record_count:,}",
                f"{_percent(done.share.value)} {done.band.label}"
                if done.share and done.band
                else "",
                {True: "passed", False: "failed", None: ""}[run.has_passed],
                "archived" if run.archived_at else "",
            ]
            for run, done in runs
        ],
    )


def _metric_row(outcome: Outcome) -> list[str]:
    share, band, unjudged = outcome.share, outcome.band, f"{outcome.unjudged_count:,}"
    if share is None or band is None:
        return [outcome.metric_name, "0/0", "", "", unjudged, "Not judged", ""]
    return [
        outcome.metric_name,
        f"{share.successful:,}/{share.judged:,}",
        _percent(share.value),
        "{:.1%}-{:.1%}".format(*share.interval),
        unjudged,
        band.label,
        band.action,
    ]


def _percent(share: float) -> str:
    """Rounded down, so that 89.96% does not read as a threshold that it missed."""
    return f"{floor(round(share * 1000, 6)) / 10:.1f}%"


def _changes(report: Report) -> Grid:
    return Grid(
        ["Metric", "Was", "Change", "95% interval", "Verdict", "Records in both"],
        [
            [
                change.metric_name,
                _percent(change.baseline_share),
                f"{100 * change.change:+z.1f} points",
                f"{100 * change.change_low:+z.1f} to {100 * change.change_high:+z.1f}",
                change.verdict,
                f"{change.shared_count:,}: {change.gained_count:,} up, {change.lost_count:,} down"
                if change.shared_count
                else "0",
            ]
            for change in report.changes
        ],
    )
