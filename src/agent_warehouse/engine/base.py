"""What every engine offers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar

import pyarrow as pa
import pyarrow.compute as pc

T = TypeVar("T")

# The engine's own lazy relation, as `dbt.ref` returns it.
Frame: TypeAlias = Any

# Large enough to repay what a batch costs to set up, such as compiling its patterns.
BATCH_ROWS = 100_000
BATCH_BYTES = 64 * 2**20


class Engine(Protocol):
    def table(self, name: str) -> Frame: ...

    def query(self, sql: str, **frames: Frame) -> Frame:
        """Portable SQL, in which `{name}` stands for the frame of that name."""

    def collect(self, frame: Frame) -> pa.Table:
        """The rows of a frame that is small enough for one process."""

    def keep(self, frame: Frame) -> Frame:
        """The same rows, worked out once however often they are read."""

    def from_arrow(self, table: pa.Table) -> Frame: ...

    def map_items(
        self,
        items: Sequence[T],
        function: Callable[[T], Iterable[pa.RecordBatch]],
        schema: pa.Schema,
    ) -> Frame:
        """What `function` yields for each item, in parallel and in any order. Read it once."""

    def map_groups(
        self,
        frame: Frame,
        key: str,
        order_by: str | Sequence[str],
        function: Callable[[pa.Table], pa.Table],
        schema: pa.Schema,
        *,
        holds_gil: bool = False,
        slices: Iterable[str] = (),
    ) -> Frame:
        """What `function` returns for bounded, sorted batches of whole groups.

        `holds_gil` says that it runs enough Python to repay starting processes for it.
        `slices`, if any, are conditions that part the groups between them. An engine on one
        machine sorts one slice at a time, so that the sort need not spill.
        """


def whole_groups(batches: Iterable[pa.RecordBatch], key: str) -> Iterator[pa.Table]:
    """Cuts rows that are sorted by `key` into bounded tables, never through a group."""
    held: list[pa.RecordBatch] = []
    rows = size = 0
    for batch in batches:
        if not batch.num_rows:
            continue
        if rows >= BATCH_ROWS or size >= BATCH_BYTES:
            cut = pc.index(pc.not_equal(batch[key], held[-1][key][-1]), True).as_py()
            if cut >= 0:
                yield pa.Table.from_batches([*held, batch[:cut]])
                batch, held, rows, size = batch[cut:], [], 0, 0
        held.append(batch)
        rows += batch.num_rows
        size += batch.nbytes
    if held:
        yield pa.Table.from_batches(held)


def sort_columns(key: str, order_by: str | Sequence[str]) -> list[str]:
    return [key, order_by] if isinstance(order_by, str) else [key, *order_by]
