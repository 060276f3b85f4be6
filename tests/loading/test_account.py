"""What a build says of its input, and when it refuses to run."""

import gzip
import json

import duckdb
import pytest
from harness import event, write_events
from loading.landed import jsonl

from agent_warehouse import warehouse as warehouse_file
from agent_warehouse.errors import UserError
from agent_warehouse.landing.history import History, Reading
from agent_warehouse.landing.model import is_sample_load
from agent_warehouse.landing.sources import Source, find_files
from agent_warehouse.project import SAMPLE_EVENTS
from agent_warehouse.warehouse.format_version import FORMAT_VERSION

AUDIT = """
    select parse_filename(file_name), line_count, kept_count, duplicate_count, rejected_count
    from load_audit order by _load_id, file_name
"""
REJECTED = "select line_number, reason, content from rejected_events order by line_number"


def load(warehouse, events=None, **settings):
    return warehouse.build(events, select="+rejected_events", **settings)


def test_every_line_of_the_sample_is_accounted_for(sample):
    lines = gzip.decompress(SAMPLE_EVENTS.read_bytes()).splitlines()
    kept = sample.value("select count(*) from main_staging.stg_events")
    rejected = sample.rows(REJECTED)
    repeated = len(lines) - len(set(lines))
    assert sample.rows(AUDIT) == [(SAMPLE_EVENTS.name, len(lines), kept, repeated, len(rejected))]
    assert rejected
    assert all(json.loads(lines[number - 1]) == json.loads(text) for number, _, text in rejected)


def test_warehouse_records_the_format_that_the_command_line_reads(sample):
    assert sample.rows("from main_raw.warehouse_format") == [(FORMAT_VERSION,)]


def test_command_line_refuses_a_newer_format(tmp_path):
    with duckdb.connect(tmp_path / "new.duckdb") as connection:
        connection.execute(
            "create schema main_raw;"
            f"create table main_raw.warehouse_format as select {FORMAT_VERSION + 1} format_version"
        )
    with pytest.raises(UserError, match="upgrade agent-warehouse"):
        warehouse_file.connect(tmp_path / "new.duckdb")


def test_sample_never_mixes_with_other_events():
    sample, own = find_files(str(SAMPLE_EVENTS)), [Source("/own.jsonl", 1, "")]

    def holding(is_sample):
        return History([Reading("a", "a", "", is_sample).as_json()])

    assert is_sample_load(sample, False, holding(True))
    assert not is_sample_load(own, False, holding(False))
    for mix in [
        (sample, False, holding(False)),
        (own, False, holding(True)),
        ([], True, holding(True)),
        (sample + own, False, History()),
    ]:
        with pytest.raises(UserError, match="sample"):
            is_sample_load(*mix)


@pytest.mark.slow
def test_audit_and_summary_follow_a_folder_through_its_faults(warehouse, tmp_path):
    first, second = event("AI Response", "s", Input_Tokens="many"), event("User Message", "s")
    folder = tmp_path / "events"
    log = write_events(folder / "a.jsonl", [first, first, {"user_id": "u"}])
    text = log.read_text() + '\n{"api_key": "SECRET", oops\n{"event_type": }\n' + jsonl([second])
    log.write_text(text[:-9])
    (folder / "b.json.gz").write_bytes(b"\x1f\x8b\x08")

    assert (
        "Loaded 6 lines from 2 files: 1 kept, 1 duplicate, 4 rejected (see rejected_events). "
        "1 event had a value that did not fit its type (see invalid_values). "
        f"1 file could not be read to the end: {folder / 'b.json.gz'} (see load_audit)."
    ) in load(warehouse, folder).stdout
    assert b"SECRET" not in warehouse.path.read_bytes()

    log.write_text(text)
    assert "b.json.gz is truncated" in load(warehouse, folder).stdout
    assert warehouse.rows(AUDIT) == [
        ("a.jsonl", 6, 1, 1, 4),
        ("b.json.gz", 0, 0, 0, 0),
        ("a.jsonl", 6, 1, 5, 0),
    ]
    assert warehouse.rows(REJECTED) == [
        (3, "no event_type", '{"user_id": "u"}'),
        (5, "not valid JSON", '{"api_key": "***", oops'),
        (6, "not valid JSON", '{"event_type": }'),
    ]

    (folder / "c.jsonl").write_text("{oops}\n")
    all_bad = load(warehouse, folder, check=False)
    assert all_bad.returncode
    assert "Nothing in the input was usable" in all_bad.stdout
    assert "Nothing new to load." in load(warehouse, folder).stdout


@pytest.mark.slow
def test_build_explains_why_it_cannot_start(warehouse, tmp_path):
    def refusal(events=None):
        result = warehouse.build(events, select="raw_lines", check=False)
        assert result.returncode
        assert "Traceback" not in result.stdout
        return result.stdout

    assert "missing matches no file" in refusal(tmp_path / "missing")
    with duckdb.connect(warehouse.path) as connection:
        assert "is in use by another process" in refusal()
        connection.execute("update main_raw.warehouse_format set format_version = 99")
    assert "format version 99" in refusal()


@pytest.mark.slow
def test_events_table_lands_each_row_once(warehouse, tmp_path):
    def add_rows(*rows):
        with duckdb.connect(warehouse.path) as connection:
            connection.execute(
                'create table if not exists sent (UUID text, EVENT_TYPE text, "$insert_id" text,'
                " EVENT_TIME timestamptz default '2026-10-05 11:00+02', EVENT_PROPERTIES json)"
            )
            connection.executemany("insert into sent values (?, ?, ?, default, ?)", rows)

    settings = {"vars": {"events_table": "main.sent"}}
    properties = '{"[Agent] Session ID": "s"}'
    add_rows(("1", "[Agent] User Message", None, properties), (None, "Paid", "a", None))
    load(warehouse, **settings)
    add_rows((None, "Paid", "b", None), ("2", None, None, None))
    load(warehouse, write_events(tmp_path / "a.jsonl", [event("Score", "s")]), **settings)

    assert warehouse.rows(AUDIT) == [
        ("main.sent", 2, 2, 0, 0),
        ("a.jsonl", 1, 1, 0, 0),
        ("main.sent", 2, 1, 0, 1),
    ]
    assert warehouse.rows(
        "select session_id, hour(occurred_at) from main_staging.base_events where uuid = '1'"
    ) == [("s", 9)]


@pytest.mark.slow
def test_events_table_may_hold_properties_as_duckdb_infers_them(warehouse):
    with duckdb.connect(warehouse.path) as connection:
        connection.execute("""
            create table sent as
            select
                '[Agent] Score' as event_type,
                map {'[Agent] Session ID': '"s"'::json} as event_properties
        """)
    load(warehouse, vars={"events_table": "main.sent"})
    assert warehouse.rows("select session_id from main_staging.base_events") == [("s",)]
