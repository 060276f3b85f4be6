"""Runs evaluators on one batch, and lays their results out as int_judgements stores them."""

from collections.abc import Sequence
from datetime import datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from agent_warehouse.evaluators import tool_calls
from agent_warehouse.evaluators.batch import (
    EVENT_SCHEMA,
    RESULT_SCHEMA,
    Batch,
    Evaluator,
    conformed,
)
from agent_warehouse.evaluators.signals import features

# The judge of tool calls is stored under this name, beside the evaluators of sessions.
TOOL_CALLS = "tool_calls"


def _texts(*names: str) -> pa.Schema:
    return pa.schema(dict.fromkeys(names, pa.string()))


SESSION_SCHEMA = pa.unify_schemas(
    [
        _texts("session_id", "evaluator_name", "evaluator_version", "_fingerprint"),
        pa.schema({"_evaluated_at": pa.timestamp("us")}),
        _texts("evaluator_model", "output_type", "selection_mode"),
        RESULT_SCHEMA,
    ]
)
SCHEMA = pa.unify_schemas(
    [
        SESSION_SCHEMA,
        pa.schema({"was_judged_blind": pa.bool_(), "blind_value": pa.float64()}),
        _texts("invocation_id", "tool_name"),
        tool_calls.SCHEMA,
    ]
)
_INPUT_SCHEMA = pa.unify_schemas([EVENT_SCHEMA, _texts("invocation_id", "fingerprint")])


def judge_batch(
    names: Sequence[str],
    evaluators: Sequence[Evaluator],
    now: datetime,
    schema: pa.Schema,
    events: pa.Table,
) -> pa.Table:
    """Each session's first event has its `fingerprint`, and `due_flags`: a 1 or 0 for each name."""
    whole = Batch(conformed(events, _INPUT_SCHEMA))
    flags = events["due_flags"].take(whole.first_events)
    by_name = {evaluator.name: evaluator for evaluator in evaluators}
    # Evaluators that are due for the same sessions share a batch, and what is derived from it.
    batches = {np.ones(whole.session_count, dtype=bool).tobytes(): whole}
    judgements = []
    for place, name in enumerate(names):
        is_due = np.array(pc.equal(pc.utf8_slice_codeunits(flags, place, place + 1), "1"))
        if not is_due.any():
            continue
        if name == TOOL_CALLS:  # Sessions without calls yield no rows, so they may stay in.
            is_due |= ~whole.derived(features.tool_calls).any()
        if (key := is_due.tobytes()) not in batches:
            batches[key] = Batch(whole.events.filter(is_due[whole.session_of_event]))
        batch = batches[key]
        rows = _of_tool_calls(batch) if name == TOOL_CALLS else _of_sessions(by_name[name], batch)
        judgements.append(conformed(_with(rows, evaluator_name=name, _evaluated_at=now), schema))
    for batch in batches.values():
        batch.release()
    return pa.concat_tables(judgements)


def _of_sessions(evaluator: Evaluator, batch: Batch) -> pa.Table:
    results = evaluator.judge(batch)
    if evaluator.judge_blind and (is_rated := batch.derived(features.ratings).any()).any():
        values = pc.if_else(is_rated, evaluator.judge_blind(batch).cast(pa.float64()), None)
        results = _with(results, was_judged_blind=pa.array(is_rated), blind_value=values)
    fingerprints = batch.column("fingerprint").take(batch.first_events)
    if "has_failed" in results.column_names:  # Without its fingerprint, it is due again.
        fingerprints = pc.if_else(
            results["has_failed"].combine_chunks().is_null(), fingerprints, None
        )
    return _with(
        results,
        session_id=batch.session_ids,
        _fingerprint=fingerprints,
        evaluator_version=evaluator.version,
        evaluator_model=evaluator.model,
        output_type=evaluator.output_type or _output_types(results),
        selection_mode=evaluator.selection_mode,
    )


def _output_types(results: pa.Table) -> pa.Array:
    columns = {"binary": "binary_label", "classification": "primary_label", "score": "score"}
    holds = [results[name].combine_chunks().is_valid() for name in columns.values()]
    return pc.case_when(pc.make_struct(*holds), *columns)


def _of_tool_calls(batch: Batch) -> pa.Table:
    calls = batch.derived(features.tool_calls).rows
    first_events = batch.first_events[batch.session_of_event[calls]]
    return _with(
        tool_calls.judge(batch),
        _fingerprint=batch.column("fingerprint").take(first_events),
        evaluator_version=tool_calls.VERSION,
        invocation_id=batch.column("invocation_id").take(calls),
        tool_name=batch.column("tool_name").take(calls),
    )


def _with(table: pa.Table, **columns: object) -> pa.Table:
    for name, values in columns.items():
        is_array = isinstance(values, pa.Array)
        table = table.append_column(name, values if is_array else pa.repeat(values, len(table)))
    return table
