"""Funnels and retention worked out the slow, obvious way."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from itertools import combinations, permutations
from zoneinfo import ZoneInfo

WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


def furthest_attempt(events, step_count, order, window):
    """The positions at which one unit reached each step: empty if it never entered.

    `events` is a sorted list of (time, the set of steps matched from 0, whether it is excluded).
    """
    attempts = []
    for start, (started_at, matched, _) in enumerate(events):
        if not (matched if order == "any" else 0 in matched):
            continue
        in_time = [i for i in range(start, len(events)) if events[i][0] - started_at <= window]
        reached = []
        for depth in range(1, step_count + 1):
            if order == "any":
                paths = permutations([i for i in in_time if events[i][1]], depth)
            elif order == "this":
                paths = ((start, *rest) for rest in combinations(in_time[1:], depth - 1))
            else:
                paths = [in_time[:depth]] if len(in_time) >= depth else []
            ends = [max(p) for p in paths if all(k in events[i][1] for k, i in enumerate(p))]
            if not ends:
                break
            reached.append(min(ends))
        finish = reached[-1] if len(reached) == step_count else len(events)
        if not any(events[i][2] for i in in_time[1:] if i < finish):
            attempts.append(reached)
    return max(attempts, key=len, default=[])


def retention(starts, returns, data_end, definition, zone="UTC", first_weekday="monday"):
    """{(cohort date, period): (size, retained, is complete)} from lists of (person, UTC time)."""
    period, is_rolling = definition["period"], definition["clock"] == "rolling"

    def local_date(at):
        return at.replace(tzinfo=UTC).astimezone(ZoneInfo(zone)).date()

    def bucket(at):
        day = local_date(at)
        while (period == "week" and WEEKDAYS[day.weekday()] != first_weekday) or (
            period == "month" and day.day != 1
        ):
            day -= timedelta(1)
        return day

    def periods(start, later):
        if is_rolling and period == "day":
            hours = [datetime(at.year, at.month, at.day, at.hour) for at in (start, later)]
            return (hours[1] - hours[0]) // timedelta(1)
        if is_rolling:
            return (local_date(later) - local_date(start)).days // {"week": 7, "month": 30}[period]
        first, last = bucket(start), bucket(later)
        if period == "month":
            return (last.year - first.year) * 12 + last.month - first.month
        return (last - first).days // {"day": 1, "week": 7}[period]

    cohorts, seen = defaultdict(dict), set()
    for person, at in sorted(starts, key=lambda start: start[1]):
        if definition["cohort"] == "every" or person not in seen:
            cohorts[bucket(at)].setdefault(person, at)
        seen.add(person)

    rows = {}
    for cohort_date, members in cohorts.items():
        back = [
            (person, periods(members[person], at))
            for person, at in returns
            if person in members and at >= members[person]
        ]
        for number in range(periods(min(members.values()), data_end) + 1):
            retained = {
                person
                for person, n in back
                if n == number or (n > number and definition["mode"] == "on_or_after")
            }
            is_complete = all(periods(at, data_end) > number for at in members.values())
            rows[cohort_date, number] = (len(members), len(retained), is_complete)
    return rows
