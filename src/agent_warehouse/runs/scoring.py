"""Turns evaluators' results into a score for each record and metric."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from agent_warehouse.errors import UserError
from agent_warehouse.evaluators import tool_calls
from agent_warehouse.evaluators.custom.llm import OVER_CAP
from agent_warehouse.evaluators.judgements import TOOL_CALLS
from agent_warehouse.evaluators.tool_calls.sessions import CHECKS
from agent_warehouse.runs import against_reference
from agent_warehouse.runs.effects import Effects
from agent_warehouse.runs.outcome import Outcome, require_certain_pass
from agent_warehouse.runs.parameters import (
    BUILT_IN,
    COMPLETENESS,
    PARTS_OF_TOOL_CALLING,
    REFERENCE,
    SIGNAL_OF_COMPLETENESS,
    TOOL_METRICS,
    Metric,
    Parameters,
    metric_name,
)
from agent_warehouse.runs.reference import References
from agent_warehouse.runs.results import Results, versioned

_COMPLETENESS_SCORES = {"successful": 3, "partly_successful": 2, "unsuccessful": 1}
_PASSING_BY_DEFAULT = {"session_safety": "Normal", "response_quality": "0.5"}


class _Judged(NamedTuple):
    """`scores` has session_id, score, reason and evaluator_version."""

    metric: Metric
    evaluator_name: str
    scores: pa.Table
    reason_if_absent: str = "The session has no events to judge."


def score(
    connection: duckdb.DuckDBPyConnection,
    parameters: Parameters,
    session_ids: list[str],
    results: Results,
    references: References,
    effects: Effects,
) -> tuple[pa.Table, list[Outcome]]:
    """The rows of evaluation_run_scores, and each metric's outcome."""
    ids = pa.array(session_ids, pa.string())
    tables, outcomes, failures = [], [], {}
    for metric, evaluator_name, judged, reason_if_absent in _judge(
        connection, parameters, results, references, effects
    ):
        rows = judged.take(pc.index_in(ids, judged["session_id"].cast(pa.string())))
        scores = rows["score"].cast(pa.int32())
        is_successful = pc.equal(scores, 3 if metric.name == COMPLETENESS else 1)
        reasons = pc.if_else(rows["session_id"].is_null(), reason_if_absent, rows["reason"])
        columns = {"session_id": ids, "metric_name": pa.repeat(metric.name, len(ids))}
        columns |= {"score": scores, "is_successful": is_successful, "reason": reasons}
        tables.append(pa.table(columns))
        if "has_failed" in rows.column_names:
            errors = reasons.filter(rows["has_failed"]).to_pylist()
            failures[metric.name] = [error for error in errors if error != OVER_CAP]
        versions = sorted(judged["evaluator_version"].unique().drop_null().to_pylist())
        outcomes.append(
            Outcome(
                parameters.bands_of(metric.name),
                metric.name,
                evaluator_name,
                ", ".join(versions) or None,
                successful_count=pc.sum(is_successful, min_count=0).as_py(),
                judged_count=len(ids) - scores.null_count,
                unjudged_count=scores.null_count,
            )
        )
    require_certain_pass(parameters, outcomes, failures)
    return pa.concat_tables(tables), outcomes


def _judge(
    connection: duckdb.DuckDBPyConnection,
    parameters: Parameters,
    results: Results,
    references: References,
    effects: Effects,
) -> Iterator[_Judged]:
    completeness, calls = None, None
    if references:
        completeness, calls = _against(results, references, effects)
    for metric in parameters.metrics:
        if metric.evaluator is None and metric.name in TOOL_METRICS:
            calls = results.of_calls() if calls is None else calls
            scores = _roll_up(connection, calls, TOOL_METRICS[metric.name])
            judge = REFERENCE if references else TOOL_CALLS
            yield _Judged(metric, judge, scores, "The session has no tool calls.")
        elif metric.evaluator is None and completeness is not None:
            yield _Judged(metric, REFERENCE, completeness)
        else:
            name = metric.evaluator or SIGNAL_OF_COMPLETENESS
            yield _Judged(metric, name, _scores(metric, name, results))


def _against(results: Results, references: References, effects: Effects) -> list[pa.Table]:
    version = f"{against_reference.VERSION}+{tool_calls.VERSION}"
    sessions = [against_reference.COMPLETENESS_SCHEMA.empty_table()]
    calls = [tool_calls.SCHEMA.empty_table()]
    for batch in results.batches(set(references)):
        of_sessions, of_calls = against_reference.judge(batch, references, effects)
        sessions.append(of_sessions)
        calls.append(of_calls)
    return [versioned(pa.concat_tables(tables), version) for tables in (sessions, calls)]


def _roll_up(connection: duckdb.DuckDBPyConnection, calls: pa.Table, check: str) -> pa.Table:
    """A session passes when all its judged calls do. Its reason is that of the first to fail."""
    reason = CHECKS.get(check) or "case {} end".format(
        " ".join(
            f"when {p} is not distinct from {check} then {CHECKS[p]}" for p in PARTS_OF_TOOL_CALLING
        )
    )
    connection.register("judged_calls", calls)
    return connection.sql(f"""
        select
            session_id,
            bool_and({check}) as score,
            case
                when bool_and({check}) then 'Every call that could be judged passed.'
                else first({reason} order by {check} nulls last, event_number)
            end as reason,
            max(evaluator_version) as evaluator_version
        from judged_calls
        group by session_id
    """).to_arrow_table()


def _scores(metric: Metric, evaluator: str, results: Results) -> pa.Table:
    found = results.of_sessions(evaluator)
    passing = metric.passing or _PASSING_BY_DEFAULT.get(evaluator)
    _refuse_metrics_as_labels(metric, found, results)
    columns = ["binary_label", "primary_label", "secondary_labels", "score"]
    rows = zip(*(found[name].to_pylist() for name in columns), strict=True)
    is_completeness = metric.name == COMPLETENESS
    detects_problem = results.detects_problem(evaluator)
    try:
        scores = [_score(is_completeness, detects_problem, passing, *row) for row in rows]
    except ValueError as error:
        option = Metric(metric.name, evaluator, str(error))
        raise UserError(f"Say which result of {evaluator} passes: --metric {option}") from None
    return pa.table(
        {
            "session_id": found["session_id"],
            "score": pa.array(scores, pa.int32()),
            "reason": found["rationale"],
            "evaluator_version": found["evaluator_version"],
            "has_failed": found["has_failed"],
        }
    )


def _refuse_metrics_as_labels(metric: Metric, found: pa.Table, results: Results) -> None:
    """In `safety:Normal,tool_calling` the second metric would drop out of the gate unseen."""
    if later := (metric.passing or "").split(",")[1:]:
        given = {label.casefold() for label in found["primary_label"].drop_null().to_pylist()}
        names = {*BUILT_IN, *results.evaluator_names()}
        for label in map(str.strip, later):
            if metric_name(re.split("[:=]", label)[0]) in names and label.casefold() not in given:
                raise UserError(f"--metric {metric}: give {label} a --metric of its own.")


def _score(
    is_completeness: bool,
    detects_problem: bool,
    passing: str | None,
    binary: bool | None,
    label: str | None,
    other_labels: list[str] | None,
    number: float | None,
) -> int | None:
    """Raises ValueError, with the form that `passing` must have, if it does not fit the result."""
    if is_completeness and passing is None and label in _COMPLETENESS_SCORES:
        return _COMPLETENESS_SCORES[label]
    if binary is not None:
        wanted = (passing or str(not detects_problem)).lower()
        if wanted not in ("true", "false"):
            raise ValueError("true or :false")
        is_successful = binary == (wanted == "true")
    elif label is not None:
        if passing is None:
            raise ValueError("LABEL")
        labels = {each.casefold() for each in [label, *(other_labels or [])]}
        is_successful = any(each.strip().casefold() in labels for each in passing.split(","))
    elif number is not None:
        if not (passing or "").removeprefix("-").replace(".", "", 1).isdecimal():
            raise ValueError("LEAST_FAILING_SCORE" if detects_problem else "LEAST_SCORE")
        is_successful = (number >= float(passing or "")) != detects_problem
    else:
        return None
    return (3 if is_successful else 1) if is_completeness else int(is_successful)
