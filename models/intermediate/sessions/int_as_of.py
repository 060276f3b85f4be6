import os
from typing import Any

from agent_warehouse.closing import as_of
from agent_warehouse.engine import Frame, engine_for

# The last closing time that has passed stands for the clock, so that later models are left alone
# until another session closes.
CLOSED_THROUGH = """
select 1 as id, max(closes_at) as closed_through
from {sessions}
where not has_ended and closes_at <= timestamp '%s'
"""


def model(dbt: Any, session: Any) -> Frame:
    dbt.config(materialized="by_key", unique_key="id")
    engine = engine_for(session)
    newest = engine.query("select max(occurred_at) from {events}", events=dbt.ref("stg_events"))
    instant = as_of(os.environ.get("AGENT_AS_OF"), engine.collect(newest)[0][0].as_py())
    row = engine.query(CLOSED_THROUGH % instant, sessions=dbt.ref("int_sessions"))
    if not dbt.is_incremental:
        return row
    stored = engine.table(str(dbt.this))
    return engine.query("select * from {row} except select * from {stored}", row=row, stored=stored)
