"""Reads the rows of a Parquet file, or of any Arrow table, as events."""

from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

import pyarrow as pa

from agent_warehouse.errors import UserError
from agent_warehouse.formats.csv_tables import column_name
from agent_warehouse.formats.lenient_json import BadJsonError, parse
from agent_warehouse.landing.content import check_expansion
from agent_warehouse.landing.rows import Record
from agent_warehouse.landing.sources import Source
from agent_warehouse.landing.table_rows import record_of_cells, require_event_type
from agent_warehouse.landing.times import unknown_order

_BATCH_ROWS = 256


def read_parquet(file: IO[bytes], source: Source) -> Iterator[Record]:
    import pyarrow.parquet as pq

    parquet = pq.ParquetFile(file, buffer_size=2**20, pre_buffer=False)
    require_event_type(parquet.schema_arrow.names)
    groups = map(parquet.metadata.row_group, range(parquet.num_row_groups))
    check_expansion(source, sum(group.total_byte_size for group in groups))
    row_number = 1
    for batch in parquet.iter_batches(_BATCH_ROWS, use_threads=False):
        yield from records_of_rows(batch, row_number)
        row_number += len(batch)


def records_of_rows(rows: pa.RecordBatch | pa.Table, first_number: int) -> Iterator[Record]:
    """One record for each row."""
    names = [column_name(heading) for heading in rows.schema.names]
    columns = list(map(_values, names, rows.columns))
    for number, values in enumerate(zip(*columns, strict=True), first_number):
        cells = {
            name: value.decode(errors="replace") if isinstance(value, bytes) else value
            for name, value in zip(names, values, strict=True)
            if value is not None
        }
        yield record_of_cells(number, cells, names, unknown_order)


def _values(name: str, column: pa.Array) -> list[Any]:
    if name == "event_properties" and _is_variant(column.type):
        raise UserError("holds event_properties as a VARIANT. Cast it to JSON and export again.")
    if pa.types.is_timestamp(column.type):
        column = column.cast(pa.timestamp("us"), safe=False).cast(pa.string())
    values: list[Any] = column.to_pylist(maps_as_pydicts="lossy")
    if name == "event_properties" and _has_json(column.type):
        return [_parsed(value, column.type) for value in values]
    return values


def _is_variant(kind: pa.DataType) -> bool:
    """Arrow does not decode one, and gives the struct in which Parquet stores it."""
    stored = getattr(kind, "storage_type", kind)
    fields = stored if pa.types.is_struct(stored) else ()
    return any(field.name == "metadata" and field.type == pa.binary() for field in fields)


def _has_json(kind: pa.DataType) -> bool:
    parts = (kind.field(index).type for index in range(kind.num_fields))
    return isinstance(kind, pa.JsonType) or any(map(_has_json, parts))


def _parsed(value: Any, kind: pa.DataType) -> Any:
    """Arrow gives each part that is typed as JSON as its text, quotation marks and all."""
    if value is None:
        return None
    if isinstance(kind, pa.JsonType):
        with suppress(BadJsonError):
            return parse(value)
    elif pa.types.is_map(kind):
        return {key: _parsed(item, kind.item_type) for key, item in value.items()}
    elif pa.types.is_struct(kind):
        return {field.name: _parsed(value[field.name], field.type) for field in kind}
    elif isinstance(value, list):
        return [_parsed(item, kind.value_type) for item in value]
    return value
