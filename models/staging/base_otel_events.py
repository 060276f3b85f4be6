from typing import Any

from agent_warehouse.engine import Frame, engine_for
from agent_warehouse.otel.events import SCHEMA, map_traces


def model(dbt: Any, session: Any) -> Frame:
    dbt.config(materialized="by_load")
    engine = engine_for(session)
    spans = dbt.ref("raw_lines").filter("trace_id is not null")
    new_spans = spans.filter(dbt.changed_rows)
    if not engine.collect(new_spans.select("trace_id").limit(1)).num_rows:
        return engine.from_arrow(SCHEMA.empty_table())
    # A late parent can change its children's session, user and agent, so the trace is mapped whole.
    traces = engine.query(
        """
        select trace_id, _line_id, _load_id, loaded_at, payload
        from {spans} as spans
        where trace_id in (select new_spans.trace_id from {new_spans} as new_spans)
        """,
        spans=spans,
        new_spans=new_spans,
    )
    return engine.map_groups(traces, "trace_id", "_line_id", map_traces, SCHEMA, holds_gil=True)
