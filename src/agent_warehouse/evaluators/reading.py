"""Ways to read the events of the sessions that are due, and as little other text as can be.

They only save time and memory: without them the same sessions get the same judgements.
"""

import re
from collections.abc import Iterator

import pyarrow as pa

from agent_warehouse.engine import Engine, Frame

# About what DuckDB sorts within its default memory limit.
SLICE_EVENTS = 1_000_000
# Events that were not loaded in time order are scanned again for every slice.
MOST_SLICES = 16

_SLICES = """
    select
        min(started_at) as first_start,
        max(started_at) as last_start,
        max(last_event_at) as last_event,
        min(started_at) = (select min(started_at) from {sessions} as sessions) as is_oldest
    from (
        select
            started_at,
            last_event_at,
            ceil(
                sum(event_count) over (order by started_at)
                / greatest(%d, ceil(sum(event_count) over () / %d))
            ) as slice
        from {sessions} as sessions
        where session_id in (select due.session_id from {due} as due)
    ) as placed
    group by slice
"""


def by_name(engine: Engine, events: Frame, session_ids: pa.ChunkedArray) -> Frame:
    """Naming a few sessions lets the engine skip all other text, which a join does not.

    It is left out where an id would need escaping.
    """
    ids = session_ids.unique().to_pylist()
    if not all(re.fullmatch(r"[\w .:/@|=+#-]+", session_id) for session_id in ids):
        return events
    listed = ", ".join(f"'{session_id}'" for session_id in ids)
    return engine.query(f"select * from {{all}} as e where session_id in ({listed})", all=events)


def by_time(engine: Engine, sessions: Frame, due: Frame) -> Iterator[str]:
    """Conditions that part many sessions' events by when each session started.

    Events are stored roughly in time order, so each condition skips most of them.
    """
    query = engine.query(_SLICES % (SLICE_EVENTS, MOST_SLICES), sessions=sessions, due=due)
    slices = engine.collect(query).to_pylist()
    if len(slices) == 1 and slices[0]["is_oldest"]:
        return
    for times in slices:
        yield (
            "session_started_at between timestamp '{first_start}' and timestamp '{last_start}'"
            " and occurred_at between timestamp '{first_start}' and timestamp '{last_event}'"
        ).format(**times)
