"""What every evaluator takes and gives."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

T = TypeVar("T")
OutputType = Literal["binary", "classification", "score"]
SelectionMode = Literal["single", "multiple"]

# The columns are those of stg_events and int_session_events, where they are described.
EVENT_SCHEMA = pa.schema(
    {
        "session_id": pa.string(),
        "event_number": pa.int32(),
        "turn_number": pa.int32(),
        "event_kind": pa.string(),
        "occurred_at": pa.timestamp("us"),
        "agent_id": pa.string(),
        "agent_description": pa.string(),
        "locale": pa.string(),
        "is_delegated": pa.bool_(),
        "is_cost_top_up": pa.bool_(),
        "is_error": pa.bool_(),
        "error_message": pa.string(),
        "message_text": pa.string(),
        "is_regeneration": pa.bool_(),
        "is_edit": pa.bool_(),
        "was_copied": pa.bool_(),
        "finish_reason": pa.string(),
        "asks_for_tool": pa.bool_(),
        "system_prompt": pa.string(),
        "tool_definitions": pa.string(),
        "tool_name": pa.string(),
        "tool_input": pa.string(),
        "tool_input_schema": pa.string(),
        "tool_output": pa.string(),
        "span_name": pa.string(),
        "output_state": pa.string(),
        "score_name": pa.string(),
        "score_fraction": pa.float64(),
        "evaluation_source": pa.string(),
        "comment": pa.string(),
        "abandonment_turn": pa.int64(),
        "enrichments": pa.string(),
    }
)

# An evaluator may leave out the columns that it has no use for.
RESULT_SCHEMA = pa.schema(
    {
        "binary_label": pa.bool_(),
        "primary_label": pa.string(),
        "secondary_labels": pa.list_(pa.string()),
        "score": pa.float64(),
        "rationale": pa.string(),
        "evidence": pa.string(),
        "evidence_event_number": pa.int32(),
    }
)


class Batch:
    """The events of some whole sessions, sorted by session and then by event number."""

    def __init__(self, events: pa.Table) -> None:
        self.events = events.combine_chunks()
        self._derived: dict[Callable[[Batch], Any], Any] = {}

    @cached_property
    def session_of_event(self) -> NDArray[np.intp]:
        """For each event, the position of its session in the batch."""
        positions = pc.dictionary_encode(self.column("session_id")).indices
        return np.asarray(positions, dtype=np.intp)

    @cached_property
    def first_events(self) -> NDArray[np.intp]:
        """For each session, the row of its first event."""
        return np.flatnonzero(np.diff(self.session_of_event, prepend=-1))

    @property
    def session_ids(self) -> pa.Array:
        return self.column("session_id").take(self.first_events)

    @property
    def session_count(self) -> int:
        return len(self.first_events)

    def column(self, name: str) -> pa.Array:
        column = self.events[name]
        return column.chunk(0) if column.num_chunks else column.combine_chunks()

    def derived(self, function: Callable[["Batch"], T]) -> T:
        """`function(self)`, worked out once however many evaluators ask for it."""
        if function not in self._derived:
            self._derived[function] = function(self)
        result: T = self._derived[function]
        return result

    def release(self) -> None:
        """Frees what was derived. It refers back to the batch, so it would stay for a long time."""
        self._derived.clear()


@dataclass(frozen=True)
class Evaluator:
    """`judge` gives one RESULT_SCHEMA row for each session of a batch, in the batch's order.

    With no `output_type`, each result has the type of the value that it holds.
    """

    name: str
    version: str
    output_type: OutputType | None
    judge: Callable[[Batch], pa.Table]
    selection_mode: SelectionMode = "single"
    model: str | None = None
    # Each session's label or score had it no Score events, so that it can be compared with them.
    judge_blind: Callable[[Batch], pa.Array] | None = None


def conformed(table: pa.Table, schema: pa.Schema) -> pa.Table:
    """The table in exactly that schema, with null for the columns that it lacks."""
    columns = [
        table[field.name] if field.name in table.column_names else pa.nulls(len(table), field.type)
        for field in schema
    ]
    return pa.table(columns, schema=schema)
