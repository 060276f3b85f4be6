"""What identifies a row of an events table, for landing it once and for erasing it."""

from collections.abc import Mapping


def row_key(columns: Mapping[str, str]) -> str:
    """SQL for its uuid, or else a hash of all its cells. `columns` has each one's SQL by name."""
    cells = {name: f"cast({column} as string)" for name, column in columns.items()}
    content_hash = f"md5(concat_ws('|', {', '.join(cells.values())}))"
    return f"coalesce(nullif({cells.get('uuid', 'null')}, ''), {content_hash})"
