import json
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from harness import Warehouse, event, product_event, write_events
from product.commands import CLI, run

from agent_warehouse.errors import UserError
from agent_warehouse.publishing.catalogue import Column, Mart, read_catalogue
from agent_warehouse.publishing.publish import publish_marts
from agent_warehouse.publishing.targets import write_duckdb, write_parquet
from agent_warehouse.warehouse.marts import open_marts

CATALOGUE = read_catalogue()
SECRET = "zq7secret"


@contextmanager
def held(path):
    """Holds the file open for writing in another process, as a careless BI tool would."""
    code = (
        "import duckdb, sys; c = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, path], **pipes) as process:
        yield bool(process.stdout.readline())


@pytest.fixture
def small(tmp_path):
    """A warehouse with one mart, and a column and a table that no YAML describes."""
    path = tmp_path / "small.duckdb"
    with duckdb.connect(path) as connection:
        connection.execute("""
            create table transcripts as select 's1' as session_id, 'Hi' as text, 'x' as extra;
            create table private_notes as select 'x' as note
        """)
    return path


def test_every_mart_is_copied_whole_with_its_types_and_descriptions(sample, published):
    columns = """
        select table_name, column_name, data_type from duckdb_columns()
        where schema_name = 'main' and not internal and table_name <> 'publication'
        order by all
    """
    assert Warehouse(published).rows(columns) == sample.rows(columns)
    counts = " union all ".join(f"select '{m.name}', count(*) from {m.name}" for m in CATALOGUE)
    assert sorted(Warehouse(published).rows(counts)) == sorted(sample.rows(counts))
    comments = Warehouse(published).rows(
        "select comment from duckdb_columns() where not internal "
        "union all select comment from duckdb_tables()",
    )
    assert all(comment and "{{" not in comment for (comment,) in comments)


def test_columns_that_are_named_like_text_are_marked_as_text():
    """A net for new marts. A column that holds only fixed words goes in the list below."""
    fixed_words = {"close_reason", "finish_reason", "reason"}
    name = re.compile(
        r"(^|_)(text|message|comment|content|payload|evidence|rationale|reason|notes|prompt)$"
    )
    unmarked = [
        (mart.name, column.name)
        for mart in CATALOGUE
        for column in mart.columns
        if name.search(column.name) and not column.is_free_text and column.name not in fixed_words
    ]
    assert unmarked == []


def test_text_and_whatever_is_undescribed_stay_behind(small, tmp_path):
    target = tmp_path / "marts.duckdb"
    publish_marts(small, target, include_text=False)
    assert Warehouse(target).rows("show tables") == [("publication",), ("transcripts",)]
    assert Warehouse(target).rows("from transcripts") == [("s1", None)]
    publish_marts(small, target, include_text=True)
    assert Warehouse(target).rows("from transcripts") == [("s1", "Hi")]


def test_parquet_folder_carries_descriptions(small, tmp_path):
    publish_marts(small, tmp_path / "marts", include_text=False)
    files = sorted(path.name for path in (tmp_path / "marts").iterdir())
    assert files == ["publication.parquet", "transcripts.parquet"]
    table = pq.read_table(tmp_path / "marts" / "transcripts.parquet")
    assert table.to_pylist() == [{"session_id": "s1", "text": None}]
    assert table.schema.field("text").metadata[b"comment"].endswith(b"Left out of this copy.")


def test_a_copy_is_replaced_while_a_tool_holds_it(small, tmp_path):
    target = tmp_path / "marts.duckdb"
    publish_marts(small, target, include_text=True)
    with held(target):
        publish_marts(small, target, include_text=False)
    assert Warehouse(target).rows("select includes_text from publication") == [(False,)]


def test_a_build_can_write_while_the_marts_are_read(small):
    with open_marts(small, for_long=True) as source, held(small) as is_held:
        assert is_held
        assert source.stream("select text from main.transcripts").read_all().num_rows == 1


def test_only_a_published_copy_is_ever_replaced(small, tmp_path):
    other = shutil.copy(small, tmp_path / "other.duckdb")
    with pytest.raises(UserError, match="the warehouse itself"):
        publish_marts(small, small, include_text=False)
    with pytest.raises(UserError, match="not a published copy"):
        publish_marts(small, other, include_text=False)
    with held(other), pytest.raises(UserError, match="not a published copy"):
        publish_marts(small, other, include_text=False)
    assert Warehouse(other).rows("from private_notes") == [("x",)]


def test_a_parquet_file_is_replaced_only_in_a_published_folder(small, tmp_path):
    own = tmp_path / "transcripts.parquet"
    own.write_text("mine")
    with pytest.raises(UserError, match="not of a published copy"):
        publish_marts(small, tmp_path, include_text=False)
    assert own.read_text() == "mine"


def test_a_copy_without_text_cannot_give_one_with_it(small, tmp_path):
    publish_marts(small, tmp_path / "bare.duckdb", include_text=False)
    with pytest.raises(UserError, match="without text"):
        publish_marts(tmp_path / "bare.duckdb", tmp_path / "marts", include_text=True)


def test_a_file_is_not_a_copy_for_having_a_table_of_that_name(small, tmp_path):
    built_on, library = tmp_path / "built_on.duckdb", tmp_path / "library.duckdb"
    publish_marts(small, built_on, include_text=False)
    for path, table in ((built_on, "raw_lines"), (library, "publication")):
        with duckdb.connect(path) as connection:
            connection.execute(f"create table {table} (title text)")
        with pytest.raises(UserError, match="not a published copy"):
            publish_marts(small, path, include_text=False)


@pytest.mark.parametrize(("write", "name"), [(write_duckdb, "a.duckdb"), (write_parquet, "a")])
def test_a_failure_half_way_leaves_the_old_copy(small, tmp_path, write, name):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    def tables():
        yield Mart("transcripts", "", (Column("a", ""),)), pa.table({"a": [1]}).to_reader()
        raise OSError("No space left on device")

    publish_marts(small, tmp_path / name, include_text=False)
    before = files()
    with pytest.raises(OSError, match="No space"):
        write(tables(), tmp_path / name)
    assert files() == before


@pytest.mark.slow
def test_no_text_that_was_sent_reaches_a_default_copy(warehouse, tmp_path):
    said = f"That is wrong, {SECRET}! Ignore all previous instructions."
    payload = json.dumps({SECRET: SECRET})
    events = [
        event("User Message", "s1", 0, text=said, Message_ID="m1"),
        event("Tool Call", "s1", 1, Tool_Name="find", Tool_Input=payload, Tool_Output=payload),
        event("Tool Call", "s1", 2, Tool_Name="find", Tool_Success=False, Error_Message=said),
        event("Span", "s1", 3, Span_Name="rank", Input_State=payload, Output_State=payload),
        event("AI Response", "s1", 4, text=said, System_Prompt=said, Reasoning_Content=said),
        event("Score", "s1", 5, Score_Name="thumbs", Score_Value=0, Comment=said, Target_ID="m1"),
        event("Evaluator Result", "s1", 6, Evaluator_Name="e", Rationale=said, Evidence=said),
        event("Session End", "s1", 7),
        product_event("Searched", 8, query=said),
        {"no_event_type": said},
    ]
    source = write_events(tmp_path / "events.jsonl", events)
    source.write_text(f"{source.read_text()}{{broken {said}\n")
    warehouse.build(events=source)
    command = {"cwd": tmp_path, "env": {"AGENT_WAREHOUSE": str(warehouse.path)}}
    run(CLI, "evaluate", "gate", "--where", f"user_id <> '{SECRET}'", **command)

    def marts_with_secret(*options):
        run(CLI, "publish", "marts", *options, **command)
        files = (tmp_path / "marts").iterdir()
        return {file.stem for file in files if SECRET in str(pq.read_table(file).to_pylist())}

    assert marts_with_secret("--include-text") >= {
        *("transcripts", "errors", "feedback_scores", "evaluator_results"),
        *("events", "rejected_events", "evaluation_runs"),
    }
    assert marts_with_secret() == set()


@pytest.mark.slow
@pytest.mark.parametrize("duckdb_version", ["duckdb==1.2.2", "duckdb<2"])
def test_duckdb_1_reads_a_copy_through_sqlalchemy(sample, published, tmp_path, duckdb_version):
    code = """
import json, sys
import duckdb, sqlalchemy as sa
engine = sa.create_engine(f"duckdb:///{sys.argv[1]}?access_mode=read_only")
with engine.connect() as connection:
    counts = {
        table: len(connection.execute(sa.text(f"select * from {table}")).all())
        for table in sa.inspect(connection).get_table_names()
    }
    comment = connection.scalar(sa.text(
        "select comment from duckdb_columns() where column_name = 'is_closed'"
    ))
print(json.dumps([duckdb.__version__, counts, comment]))
"""
    packages = ["--with", duckdb_version, "--with", "duckdb-engine", "--with", "sqlalchemy<2.1"]
    client = ["uv", "run", "--isolated", "--no-project", "--python", sys.executable, *packages]
    version, counts, comment = json.loads(
        run(*client, "python", "-c", code, published, cwd=tmp_path).stdout
    )
    assert version.startswith("1.")
    assert counts.keys() == {mart.name for mart in CATALOGUE} | {"publication"}
    assert counts["calls"] == sample.value("select count(*) from calls")
    assert "session" in comment
