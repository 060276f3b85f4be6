"""Instants as the warehouse holds them: in UTC, with no zone attached."""

from datetime import UTC, datetime


def now() -> datetime:
    return _without_zone(datetime.now(UTC))


def parse(text: str) -> datetime:
    """An ISO 8601 day or time, which is in UTC unless it has an offset. Raises ValueError."""
    return _without_zone(datetime.fromisoformat(text.strip().upper().removesuffix(" UTC")))


def _without_zone(instant: datetime) -> datetime:
    return instant.astimezone(UTC).replace(tzinfo=None) if instant.tzinfo else instant
