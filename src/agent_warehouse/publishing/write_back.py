"""Our Session Records and Evaluator Results, as events for Amplitude's HTTP API."""

import uuid
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from duckdb import DuckDBPyConnection

from agent_warehouse.warehouse.connection import each_row, expecting_a_whole_build

Event = dict[str, Any]

# Each property's name after `[Agent] `, and the SQL that gives its value.
_SHARED = {
    "Session ID": "session_id",
    "Agent ID": "root_agent_name",
    "Agent Version": "agent_version",
    "Customer Org ID": "customer_org_id",
    "Env": "environment",
    "Evaluation Source": "'ai'",
}
_RECORD = _SHARED | {
    "Evaluated At": "epoch_ms(closed_at)",
    "Close Reason": "close_reason",
    "Context": "cast(to_json(context) as string)",
    "Turn Count": "turn_count",
    "Session Total Tokens": "total_tokens",
    "Session Cost USD": "cost_usd",
    "Session Avg Latency Ms": "avg_latency_ms",
    "Models Used": "models_used",
    "Root Agent Name": "root_agent_name",
    "Agent Chain Depth": "agent_chain_depth",
    "Agent Chain": "agent_chain",
    "Has Technical Failure": "has_technical_failure",
    "Technical Error Count": "technical_error_count",
    "Has Negative Feedback": "has_negative_feedback",
    "User Score": "user_score",
    "Task Completed": "case is_task_completed when true then 'True' when false then 'False' end",
    "Quality Score": "response_quality",
    "Has User Friction": "has_user_friction",
    "User Intent": "user_intent",
    "Session Safety": "session_safety",
    "Has Data Quality Issues": "has_data_quality_issues",
}
_RESULT = _SHARED | {
    "Evaluated At": "epoch_ms(_evaluated_at)",
    "Evaluator Name": "evaluator_name",
    "Evaluator Version": "evaluator_version",
    "Evaluator Model": "evaluator_model",
    "Evaluator Output Type": "output_type",
    "Binary Label": "binary_label",
    "Primary Label": "primary_label",
    "Secondary Label": "secondary_labels",
    "Selection Mode": "selection_mode",
    "Score Value": "score",
    "Rationale": "if($include_text, rationale, null)",
    "Evidence": "if($include_text, evidence, null)",
}
_JUDGED = """
    inner join (
        select * from main.evaluator_results
        where origin = 'warehouse'
            and (binary_label is not null or primary_label is not null or score is not null)
    ) using (session_id)
"""
_NAMESPACE = uuid.uuid5(uuid.NAMESPACE_OID, "agent-warehouse")


def events(
    connection: DuckDBPyConnection, *, since: datetime | None, include_text: bool
) -> Iterator[Event]:
    """A record for each closed session, then a result for each evaluator that judged one."""
    with expecting_a_whole_build():
        yield from _events(connection, "[Agent] Session Record", _RECORD, "", since=since)
        yield from _events(
            connection,
            "[Agent] Evaluator Result",
            _RESULT,
            _JUDGED,
            since=since,
            include_text=include_text,
        )


def _events(
    connection: DuckDBPyConnection,
    event_type: str,
    properties: dict[str, str],
    join: str,
    **parameters: Any,
) -> Iterator[Event]:
    names = [f"[Agent] {name}" for name in properties]
    rows = connection.execute(
        f"""
        select
            session_id,
            {"evaluator_name" if join else "''"} as evaluator,
            user_id,
            -- The API needs a user or a device, and a trace may name neither. Sent together they
            -- would be taken for one person, though no event may have paired them.
            if(user_id is null, coalesce(device_id, session_id), null),
            -- Not the closing time: that would move the newest event when the file is loaded.
            epoch_ms(ended_at),
            {", ".join(properties.values())}
        from main.session_records {join}
        where is_closed and ($since is null or closed_at >= $since)
        order by session_id, evaluator
        """,
        parameters,
    )
    for session_id, evaluator, user_id, device_id, time, *values in each_row(rows):
        yield _known(
            {
                "event_type": event_type,
                "insert_id": str(uuid.uuid5(_NAMESPACE, f"{session_id}\0{evaluator}")),
                "time": time,
                "user_id": user_id,
                "device_id": device_id,
                "event_properties": _known(dict(zip(names, values, strict=True))),
            }
        )


def _known(values: Event) -> Event:
    return {name: value for name, value in values.items() if value is not None and value != []}
