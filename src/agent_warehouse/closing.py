"""The instant at which idle sessions are judged closed."""

from datetime import datetime, timedelta

from agent_warehouse.errors import UserError
from agent_warehouse.formats import utc

# An export holds an hour's events up to three hours after they were sent.
EXPORT_LAG = timedelta(hours=3)


def as_of(setting: str | None, newest_event: datetime | None) -> datetime:
    """AGENT_AS_OF if set, else the newest event, kept between EXPORT_LAG ago and now. In UTC."""
    if setting:
        try:
            return utc.parse(setting)
        except ValueError:
            raise UserError(
                f"AGENT_AS_OF is {setting!r}, which is not a time such as 2026-11-30T12:00:00Z."
            ) from None
    now = utc.now()
    earliest = now - EXPORT_LAG
    return min(max(newest_event or earliest, earliest), now)
