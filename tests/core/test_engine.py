from datetime import UTC, datetime, timedelta

import duckdb
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_warehouse.closing import EXPORT_LAG, as_of
from agent_warehouse.engine import base, engine_for
from agent_warehouse.engine.arrow_feeds import ROW_GROUP
from agent_warehouse.engine.threads import flat_map
from agent_warehouse.errors import UserError

UNORDERED = {"preserve_insertion_order": False}


@given(st.lists(st.integers(0, 9)), st.integers(1, 5))
def test_batches_keep_every_row_and_cut_no_group(keys, chunk):
    table = pa.table({"key": pa.array(sorted(keys), pa.int64())})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(base, "BATCH_ROWS", 3)
        batches = [t["key"].to_pylist() for t in base.whole_groups(table.to_batches(chunk), "key")]
    assert [key for batch in batches for key in batch] == sorted(keys)
    assert sum(len(set(batch)) for batch in batches) == len(set(keys))
    assert all(len(set(batch[3 + chunk :])) <= 1 for batch in batches)


def test_workers_stop_when_the_reader_does():
    taken = []
    results = flat_map(lambda item: [taken.append(item)], range(10_000), threads=2)
    next(results)
    results.close()
    assert len(taken) < 100


def test_a_failure_in_a_stream_is_raised_as_itself_and_writes_nothing():
    def read(item):
        yield pa.record_batch({"n": [item]})
        raise UserError("bad file")

    connection = duckdb.connect()
    engine = engine_for(connection.cursor())
    frame = engine.map_items([1, 2], read, pa.schema({"n": pa.int64()}))
    with pytest.raises(UserError, match="bad file"):
        engine.write(frame, "new", ["create table kept as select * from new"])
    assert connection.sql("show tables").fetchall() == []


def test_mapped_rows_are_stored_in_whole_groups(tmp_path):
    engine = engine_for(duckdb.connect(tmp_path / "a.duckdb", config=UNORDERED))
    numbers = engine.query("select range as n from range(700_000)")
    frame = engine.map_groups(numbers, "n", "n", lambda rows: rows, pa.schema({"n": pa.int64()}))
    engine.write(frame, "new", ["create table kept as select * from new"])

    sizes = engine.connection.sql(
        "select sum(count) from pragma_storage_info('kept') where segment_type = 'BIGINT'"
        " group by row_group_id order by 1 desc"
    )
    assert [size for (size,) in sizes.fetchall()] == [ROW_GROUP] * 5 + [700_000 % ROW_GROUP]
    assert engine.connection.sql("select count(distinct n) from kept").fetchall() == [(700_000,)]


def test_idle_sessions_are_judged_at_the_newest_event_within_the_export_lag():
    now = datetime.now(UTC).replace(tzinfo=None)
    hour = timedelta(hours=1)
    assert as_of(None, now - hour) == now - hour
    assert now - EXPORT_LAG <= as_of(None, now - 99 * hour) < now - 2 * hour
    assert now <= as_of(None, now + 99 * hour) < now + hour


@pytest.mark.parametrize(
    "text", ["2026-10-05T09:00:00Z", "2026-10-05 09:00:00 UTC", "2026-10-05 11:00+02:00"]
)
def test_as_of_can_be_set(text):
    assert as_of(text, None) == datetime(2026, 10, 5, 9)


def test_an_unreadable_as_of_is_named():
    with pytest.raises(UserError, match="AGENT_AS_OF is 'soon'"):
        as_of("soon", None)
