"""Ranges of UTC hours, which include both ends as the Export API's do."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from agent_warehouse.closing import EXPORT_LAG
from agent_warehouse.errors import UserError
from agent_warehouse.formats import utc

HOUR = timedelta(hours=1)


class Hours(NamedTuple):
    first: datetime
    last: datetime

    def __str__(self) -> str:
        return f"{spelled(self.first)}-{spelled(self.last)}"

    @property
    def length(self) -> int:
        return (self.last - self.first) // HOUR + 1

    def halves(self) -> tuple["Hours", "Hours"]:
        middle = self.first + self.length // 2 * HOUR
        return Hours(self.first, middle - HOUR), Hours(middle, self.last)

    def days(self) -> Iterator["Hours"]:
        first = self.first
        while first <= self.last:
            last = min(first.replace(hour=23), self.last)
            yield Hours(first, last)
            first = last + HOUR

    def without(self, others: Iterable["Hours"]) -> Iterator["Hours"]:
        first = self.first
        for other in sorted(others):
            if first <= (last := min(other.first - HOUR, self.last)):
                yield Hours(first, last)
            first = max(first, other.last + HOUR)
        if first <= self.last:
            yield Hours(first, self.last)


def merged(ranges: Iterable[Hours]) -> list[Hours]:
    joined: list[Hours] = []
    for hours in sorted(ranges):
        if joined and hours.first <= joined[-1].last + HOUR:
            joined[-1] = Hours(joined[-1].first, max(joined[-1].last, hours.last))
        else:
            joined.append(hours)
    return joined


def spelled(hour: datetime) -> str:
    return f"{hour:%Y%m%dT%H}"


def parse_hour(text: str, *, hour_of_bare_date: int = 0) -> datetime:
    try:
        moment = utc.parse(text)
    except ValueError as error:
        raise UserError(
            f"Cannot read {text!r} as a date or an hour. Write 2026-11-02 or 2026-11-02T13, in UTC."
        ) from error
    is_bare_date = len(text.strip()) <= len("2026-11-02")
    return _whole_hour(moment.replace(hour=hour_of_bare_date) if is_bare_date else moment)


def newest_ready_hour(now: datetime) -> datetime:
    return _whole_hour(now - EXPORT_LAG)


def _whole_hour(moment: datetime) -> datetime:
    return moment.replace(minute=0, second=0, microsecond=0)
