"""A write that stops at any of its steps, and is then made again, loses and doubles nothing."""

import itertools
import shutil
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pytest

pytest.importorskip("pyspark")

from agent_warehouse.engine import engine_for
from agent_warehouse.spark.folder import Folder
from agent_warehouse.spark.session import open_store
from agent_warehouse.spark.store import Store, Write

pytestmark = pytest.mark.slow

COLUMNS = "session_id string, _load_id int"
FIRST = [("stays", 1), ("moves", 1), ("neighbour", 1)]
SECOND = [("moves", 2)]
REPLACED = [("moves", 2), ("neighbour", 1), ("stays", 1)]


class KilledError(BaseException):
    pass


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return open_store(tmp_path_factory.mktemp("store") / "it's a warehouse")


def date_sessions(store, **days):
    rows = [(session, f"2026-10-{day:02}") for session, day in days.items()]
    events = store.session.createDataFrame(rows, "session_id string, occurred_at string")
    events.createOrReplaceTempView("events")


def first_load(store, name, strategy):
    date_sessions(store, stays=1, moves=9, neighbour=2)
    state = {"node_id": name, "revision": "1"}
    write = Write(f"tests.{name}", strategy, state, unique_key="session_id", events="events")
    store.write(store.session.createDataFrame(FIRST, COLUMNS), write)
    date_sessions(store, stays=1, moves=2, neighbour=2)
    return write


def second_load(store, first, whole):
    """As a build would: a model with no state is rebuilt whole, and landed lines stay landed."""
    write, rows = replace(first, state=first.state | {"revision": "2"}), whole
    if first.strategy == "append_only":
        store.session.catalog.refreshTable(first.name)
        write = replace(write, is_incremental=True)
        rows = [row for row in SECOND if row not in stored(store, first)]
    elif store.folder.state(first.state["node_id"]):
        changed = "_load_id > 1" if first.strategy == "by_load" else "session_id = 'moves'"
        write, rows = replace(write, is_incremental=True, changed_rows=changed), SECOND
    store.write(store.session.createDataFrame(rows, COLUMNS), write)


def stored(store, write):
    return sorted(store.session.table(write.name).select("session_id", "_load_id").collect())


def stop_at_rename(patch, number):
    count = itertools.count()

    def stopping(move):
        def moved(path, target):
            if next(count) == number:
                raise KilledError
            return move(path, target)

        return moved

    patch.setattr(Path, "rename", stopping(Path.rename))
    patch.setattr(Path, "replace", stopping(Path.replace))


@pytest.mark.parametrize("strategy", ["append_only", "by_load", "by_session", "by_key"])
def test_a_write_may_stop_at_any_step(store, strategy):
    whole = REPLACED if strategy in ("by_session", "by_key") else sorted(FIRST + SECOND)
    for step in itertools.count():
        first = first_load(store, f"{strategy}_{step}", strategy)
        try:
            with pytest.MonkeyPatch.context() as patch:
                stop_at_rename(patch, step)
                second_load(store, first, whole)
            break
        except KilledError:
            second_load(store, first, whole)
        finally:
            assert stored(store, first) == whole
            assert store.folder.state(first.state["node_id"])["revision"] == "2"
    assert step > 1


def test_only_touched_dates_are_rewritten_and_an_emptied_one_is_dropped(store):
    first = first_load(store, "dates", "by_session")
    table = store.folder.table(first.name)
    before = {*table.glob("*/*.parquet")}
    second_load(store, first, REPLACED)
    assert sorted(path.name[-2:] for path in table.glob("*=*")) == ["01", "02"]
    assert {file.parent.name[-2:] for file in before if file.exists()} == {"01"}


def test_a_copied_folder_reads_its_own_files(store, tmp_path):
    first = first_load(store, "copied", "append_only")
    ignored = shutil.ignore_patterns("catalogue", "scratch")
    copy = Store(
        store.session, Folder(shutil.copytree(store.folder.path, tmp_path / "c", ignore=ignored))
    )
    second_load(store, first, [])
    copy.restore_catalogue()
    assert stored(copy, first) == sorted(FIRST)
    store.restore_catalogue()
    assert stored(store, first) == sorted(FIRST + SECOND)


def test_groups_stay_whole_after_a_join_that_becomes_a_broadcast(store):
    def sessions_of(batch):
        return batch.select(["session_id"]).group_by("session_id").aggregate([])

    session, engine = store.session, engine_for(store.session)
    events = session.range(400, numPartitions=4).selectExpr("string(id % 10) as session_id", "id")
    due = session.range(10).selectExpr("string(id) as session_id")
    settings = {
        "spark.sql.autoBroadcastJoinThreshold": "-1",
        "spark.sql.adaptive.autoBroadcastJoinThreshold": "2000",
        "spark.sql.adaptive.coalescePartitions.enabled": "false",
    }
    schema = pa.schema({"session_id": pa.string()})
    try:
        for name, value in settings.items():
            session.conf.set(name, value)
        joined = events.join(due, "session_id")
        assert engine.map_groups(joined, "session_id", "id", sessions_of, schema).count() == 10
    finally:
        for name in settings:
            session.conf.unset(name)
