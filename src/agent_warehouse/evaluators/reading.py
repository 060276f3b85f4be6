"""Ways to read the events of the sessions that are due, and as little other text as can be.

They only save time and memory: without them the same sessions get the same judgements.
"""

import re
from collections.abc import Iterator

from agent_warehouse.engine import Engine, Frame

# Each slice is sorted in the memory that the last one freed.
SLICE_EVENTS = 200_000
# Events that were not loaded in time order are scanned again for every slice.
MOST_SLICES = 16

_SLICES = """
    select min(started_at) as first_start, max(started_at) as last_start
    from (
        select
            started_at,
            ceil(
                sum(event_count) over (order by started_at)
                / greatest(%d, ceil(sum(event_count) over () / %d))
            ) as slice
        from {due} as due
    ) as placed
    group by slice
"""


def by_name(engine: Engine, events: Frame, due: Frame) -> Frame:
    """Naming a few sessions lets the engine skip all other text, which a join does not.

    It is left out where an id would need escaping.
    """
    ids = engine.collect(due)["session_id"].to_pylist()
    if not all(re.fullmatch(r"[\w .:/@|=+#-]+", session_id) for session_id in ids):
        return events
    listed = ", ".join(f"'{session_id}'" for session_id in ids)
    return engine.query(f"select * from {{all}} as e where session_id in ({listed})", all=events)


def by_time(engine: Engine, due: Frame) -> Iterator[str]:
    """Conditions that part many sessions' events by when each session started.

    Events are stored roughly in time order, so each condition skips most of them.
    """
    slices = engine.collect(engine.query(_SLICES % (SLICE_EVENTS, MOST_SLICES), due=due))
    for times in slices.to_pylist():
        yield (
            "session_started_at between timestamp '{first_start}' and timestamp '{last_start}'"
        ).format(**times)
