"""Lands the rows of a table that a parent dbt project already has (the var `events_table`)."""

import re
from functools import partial

import numpy as np
import pyarrow as pa

from agent_warehouse.engine import Engine, Frame
from agent_warehouse.errors import UserError
from agent_warehouse.formats.csv_tables import column_name
from agent_warehouse.formats.row_keys import row_key
from agent_warehouse.landing.arrow_rows import records_of_rows
from agent_warehouse.landing.history import Reading
from agent_warehouse.landing.load import FILE_ROW, Load
from agent_warehouse.landing.rows import SCHEMA, record_batch
from agent_warehouse.landing.table_rows import require_event_type

# Rows are numbered within buckets, so that no one worker must see them all. Each bucket takes
# the file number of one ASCII code.
TABLE_FILE_NUMBERS = 128

_NESTED_JSON = re.compile(r"^(MAP|STRUCT)\(.* JSON\b")
_NEW_ROWS = """
    select
        {readable},
        row_key,
        ascii(md5(row_key)) as bucket,
        row_number() over (partition by ascii(md5(row_key)) order by row_key) as ordinal
    from (select *, {key} as row_key from {{events}} as events ({columns})) as keyed
    where not exists (select 1 from {{landed}} as landed where landed.row_key = keyed.row_key)
"""


def new_table_rows(engine: Engine, name: str, landed: Frame, load: Load) -> Frame:
    """The rows whose key has not landed yet."""
    try:
        events = engine.table(name)
        headings = list(events.columns)
        require_event_type(headings)
    except Exception as error:  # Each engine has its own exception for a missing table.
        raise UserError(f"events_table {name}: {str(error).splitlines()[0]}") from None
    # The engines quote names differently, so the columns go by position.
    columns = [f"c{index}" for index in range(len(headings))]
    key = row_key(dict(zip(map(column_name, headings), columns, strict=True)))
    # DuckDB hands over the JSON values in a map or a struct as mere text, quotation marks and all.
    readable = (
        f"to_json({column}) as {column}" if _NESTED_JSON.search(str(kind)) else column
        for column, kind in zip(columns, events.dtypes, strict=True)
    )
    sql = _NEW_ROWS.format(key=key, columns=", ".join(columns), readable=", ".join(readable))
    rows = engine.query(sql, events=events, landed=landed)
    return engine.map_groups(
        rows, "row_key", "ordinal", partial(_lines, load, name, headings), SCHEMA
    )


def _lines(load: Load, name: str, headings: list[str], rows: pa.Table) -> pa.Table:
    cells = rows.select(range(len(headings))).rename_columns(headings)
    records = [record._replace(line_number=None) for record in records_of_rows(cells, 1)]
    # Even ids, so that a manifest row can follow any of them.
    buckets, ordinals = (
        rows[column].to_numpy().astype(np.int64) for column in ("bucket", "ordinal")
    )
    ids = ((load.first_file_number + buckets) << 32) + 2 * ordinals
    lines = pa.Table.from_batches([load.rows(record_batch(records), name, 0)])
    for column, values in (("_line_id", pa.array(ids)), ("row_key", rows["row_key"])):
        field = SCHEMA.field(column)
        lines = lines.set_column(SCHEMA.get_field_index(column), field, values.cast(field.type))
    kept = [load.private(batch) for batch in lines.to_batches()]
    if any(map(len, kept)):
        manifest = Reading(name=name, path=name, stamp="", stores_text=load.stores_text)
        kept.append(load.rows(record_batch([FILE_ROW]), name, int(ids.max()) + 1, manifest))
    return pa.Table.from_batches(kept, SCHEMA)
