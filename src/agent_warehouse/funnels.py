"""Follows people through funnels, in time that grows with their events and not with its square.

The input is `funnel_events`: each event with a bit for every step that it matches. An event is
known by its position in the sorted batch, and the batch's length stands for "never".
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Positions = NDArray[np.int64]
Flags = NDArray[np.bool_]

# Within a person. Events that tie on time and kind are taken in the order of the funnel's steps.
ORDER = (
    "funnel_name", "held_value", "occurred_at", "event_rank", "first_step", "step_mask", "segment",
    "is_excluded",
)  # fmt: skip
SCHEMA = pa.schema(
    {
        "funnel_name": pa.string(),
        "person_id": pa.string(),
        "held_value": pa.string(),
        "segment": pa.string(),
        "step_count": pa.int32(),
        "step_number": pa.int32(),
        "furthest_step": pa.int32(),
        "entered_at": pa.timestamp("us"),
        "reached_at": pa.timestamp("us"),
        "ms_from_previous": pa.int64(),
    }
)


def furthest_attempts(events: pa.Table) -> pa.Table:
    """A row for each step of each person's furthest attempt; among equals, the earliest."""
    names = events["funnel_name"]
    funnels = (events.filter(pc.equal(names, name)) for name in pc.unique(names))
    return pa.concat_tables([SCHEMA.empty_table(), *map(_follow, funnels)])


def _follow(events: pa.Table) -> pa.Table:
    funnel = events.slice(0, 1).to_pylist()[0]
    masks = events["step_mask"].to_numpy()
    matches = [(masks >> bit) & 1 == 1 for bit in range(funnel["step_count"])]
    times = events["occurred_at"].cast(pa.int64()).to_numpy() // 1000
    is_new_unit = _changes(events["person_id"]) | _changes(events["held_value"])
    units = np.cumsum(is_new_unit, dtype=np.int64)

    # An attempt may begin at step 1, or in any order at any step, and must be over by its end.
    starts = np.flatnonzero(masks if funnel["step_order"] == "any" else matches[0])
    ends = _window_ends(units, times, starts, funnel["window_ms"])
    follow = {"this": _in_this_order, "exact": _in_exact_order, "any": _in_any_order}
    steps = np.array(list(follow[funnel["step_order"]](matches, starts)))
    depths = (steps < ends).sum(axis=0)

    excluded = _nth_from(events["is_excluded"].to_numpy(), starts + 1)
    is_clean = excluded >= np.minimum(steps[-1], ends)
    attempts = np.flatnonzero(is_clean & (depths > 0))
    attempts = attempts[np.lexsort((-depths[attempts], units[starts[attempts]]))]
    best = attempts[np.diff(units[starts[attempts]], prepend=-1) > 0]

    step, column = np.nonzero(steps[:, best] < ends[best])
    attempt = best[column]
    entry, reached, previous = steps[0, attempt], steps[step, attempt], steps[step - 1, attempt]
    previous = np.where(step == 0, reached, previous)
    return pa.table(
        {
            **{name: events[name].take(entry) for name in SCHEMA.names[:5]},
            "step_number": step + 1,
            "furthest_step": depths[attempt],
            "entered_at": events["occurred_at"].take(entry),
            "reached_at": events["occurred_at"].take(reached),
            "ms_from_previous": pa.array(times[reached] - times[previous], mask=step == 0),
        }
    ).cast(SCHEMA)


def _in_this_order(matches: list[Flags], starts: Positions) -> Iterator[Positions]:
    reached = starts
    yield reached
    for is_match in matches[1:]:
        reached = _nth_from(is_match, reached + 1)
        yield reached


def _in_exact_order(matches: list[Flags], starts: Positions) -> Iterator[Positions]:
    never = len(matches[0])
    for offset, reached in enumerate(_in_this_order(matches, starts)):
        yield np.where(reached == starts + offset, reached, never)


def _in_any_order(matches: list[Flags], starts: Positions) -> Iterator[Positions]:
    """Where steps 1 to k can each have an event of their own.

    By Hall's theorem they can once every n of them match n events between them. Only steps that
    compete for the same events need trying together.
    """
    reached = starts
    groups: list[list[Flags]] = []
    for is_match in matches:
        competes = [any((is_match & other).any() for other in group) for group in groups]
        rivals = [
            s for group, shares in zip(groups, competes, strict=True) if shares for s in group
        ]
        groups = [group for group, shares in zip(groups, competes, strict=True) if not shares]
        groups.append([*rivals, is_match])
        for count in range(len(rivals) + 1):
            for others in combinations(rivals, count):
                either = np.logical_or.reduce([is_match, *others])
                reached = np.maximum(reached, _nth_from(either, starts, count + 1))
        yield reached


def _nth_from(flags: Flags, positions: Positions, n: int = 1) -> Positions:
    """The nth flagged event at or after each position."""
    flagged = np.append(np.flatnonzero(flags), len(flags))
    return flagged.take(np.searchsorted(flagged, positions) + n - 1, mode="clip")


def _window_ends(units: Positions, times: Positions, starts: Positions, window: int) -> Positions:
    """The first event that is too late for each start, or is someone else's."""
    # One clock for all: long pauses are cut short, and each unit begins after one.
    pauses = np.minimum(np.diff(times, prepend=times[0]), window + 1)
    clock = np.cumsum(np.where(np.diff(units, prepend=0) > 0, window + 1, pauses))
    return np.searchsorted(clock, clock[starts] + window, side="right")


def _changes(column: pa.ChunkedArray) -> Flags:
    """Whether each value differs from the one before."""
    values = column.fill_null("")
    return np.append(True, pc.not_equal(values[1:], values[:-1]).to_numpy())
