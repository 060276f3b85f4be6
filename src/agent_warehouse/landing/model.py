"""Plans a load from the settings, the list of files and what the warehouse already holds."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pydantic

from agent_warehouse.engine import Engine, Frame, engine_for
from agent_warehouse.errors import UserError
from agent_warehouse.formats import utc
from agent_warehouse.landing import messages
from agent_warehouse.landing.events_table import TABLE_FILE_NUMBERS, new_table_rows
from agent_warehouse.landing.history import History
from agent_warehouse.landing.load import Load
from agent_warehouse.landing.rows import SCHEMA
from agent_warehouse.landing.sources import Source, find_files, with_members
from agent_warehouse.privacy import landing_filter
from agent_warehouse.project import SAMPLE_EVENTS


def new_lines(
    dbt: Any, session: Any, *, loads_sample: bool, events_table: str | None, store_text: Any
) -> Frame:
    """The rows that this build adds to `raw_lines`."""
    engine = engine_for(session)
    landed = (
        engine.table(str(dbt.this))
        if dbt.is_incremental
        else engine.from_arrow(SCHEMA.empty_table())
    )
    load = _next_load(engine, landed, store_text)
    pattern = str(SAMPLE_EVENTS) if loads_sample and not events_table else os.getenv("AGENT_EVENTS")
    files = _files(pattern, load.history) if pattern else []
    load.is_sample = is_sample_load(files, bool(events_table), load.history)
    sources = new_sources(files, load.history)
    if not events_table:
        return engine.map_items(load.tasks(sources), load.read, SCHEMA)
    table_rows = new_table_rows(engine, events_table, landed, load)
    later_load = replace(load, first_file_number=load.first_file_number + TABLE_FILE_NUMBERS)
    file_rows = engine.map_items(later_load.tasks(sources), later_load.read, SCHEMA)
    return engine.query("select * from {a} union all select * from {b}", a=table_rows, b=file_rows)


def new_sources(files: Sequence[Source], history: History) -> list[Source]:
    changed = (file for file in files if not history.has_loaded(file))
    return [part for file in changed for part in with_members(file) if not history.has_loaded(part)]


def _next_load(engine: Engine, landed: Frame, store_text: Any) -> Load:
    sql = "select _load_id, _line_id, kind, manifest from {lines} where kind in ('file', 'erasure')"
    rows = engine.collect(engine.query(sql, lines=landed)).sort_by("_line_id").to_pylist()
    last = rows[-1] if rows else {"_load_id": 0, "_line_id": 0}
    erasures = [row["manifest"] for row in rows if row["kind"] == "erasure"]
    history = History(row["manifest"] for row in rows if row["kind"] == "file")
    stores_text = should_store_text(store_text, history)
    return Load(
        load_id=last["_load_id"] + 1,
        loaded_at=utc.now(),
        history=history,
        first_file_number=(last["_line_id"] >> 32) + 1,
        stores_text=stores_text,
        privacy_filter=landing_filter(erasures, stores_text),
    )


def should_store_text(setting: Any, history: History) -> bool:
    """Unset, it is as in the last load, so that forgetting the var once stores no text."""
    if setting in ("", None):
        if not history.stored_text:
            messages.tell(
                "Storing no text, as in the last load. To store it, set store_text: true."
            )
        return history.stored_text
    try:
        return pydantic.TypeAdapter(bool).validate_python(setting)
    except pydantic.ValidationError:
        raise UserError(f"store_text must be true or false, not {setting!r}.") from None


def _files(pattern: str, history: History) -> list[Source]:
    files = find_files(pattern)
    if not files:
        problem = f"The path {pattern} matches no file of events."
        if not history.latest:
            raise UserError(f"{problem} Name a file, a folder or a glob.")
        messages.warn(problem)
    return files


def is_sample_load(files: Sequence[Source], has_table: bool, history: History) -> bool:
    """Whether this load is the bundled sample, which must never share a warehouse with others."""
    sample = str(SAMPLE_EVENTS.resolve())
    loading = {file.path == sample for file in files} | ({False} if has_table else set())
    held = {reading.is_sample for reading in history.latest.values()}
    if len(loading) > 1:
        raise UserError(f"The sample cannot be loaded with other events. Leave out {sample}.")
    if len(loading | held) > 1:
        raise UserError(
            f"This warehouse holds {'the sample' if True in held else 'your own events'}, and the "
            "sample never mixes with other events. Set AGENT_WAREHOUSE to another file."
        )
    return True in loading
