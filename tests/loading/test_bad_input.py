"""A bad line costs only itself, and a bad file is named with its cause."""

import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from loading.landed import errors, event, events, jsonl, land, rejects
from loading.test_forms import (
    EVENTS,
    FORMS,
    LINES,
    ROWS,
    as_csv,
    as_parquet,
    parquet_from_duckdb,
    zipped,
)

from agent_warehouse.formats.lenient_json import MAX_NESTING, NOT_JSON, TOO_DEEP
from agent_warehouse.landing import content, file_reader, json_documents, json_lines, records

FIRST, SECOND, THIRD = LINES.splitlines(keepends=True)
SCORE = {"event_type": "[Agent] Score"}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("oops", NOT_JSON),
        ("[1, 2]", records.NOT_AN_OBJECT),
        ("null", records.NOT_AN_OBJECT),
        ('{"api_key": "SECRET", "events": [{"event_ty', NOT_JSON),
        ('[{"event_type": "a", "user', NOT_JSON),
        ('[{"event_type": "a"},', NOT_JSON),
        ("[", NOT_JSON),
        ('{"apiKey": "SECRET"}', records.NO_EVENT_TYPE),
        ("api_key=SECRET&event=1", NOT_JSON),
        ('"{\\"api_key\\": \\"SECRET\\"}"', records.NOT_AN_OBJECT),
        ('{"event_type": "a", "event_properties": "{"}', "event_properties is not valid JSON"),
        pytest.param('{"a":' * 100_000, TOO_DEEP, id="deep"),
    ],
)
@pytest.mark.parametrize("position", [0, 1])
def test_broken_line_is_set_aside(tmp_path, line, reason, position):
    lines = [FIRST, SECOND, THIRD]
    lines.insert(position, line + "\n")
    rows = land(tmp_path / "a.jsonl", "".join(lines))
    assert (events(rows), rejects(rows)) == (EVENTS, [(position + 1, reason)])
    assert "SECRET" not in str(rows)


@pytest.mark.parametrize("start", ['[{"a', '{"events": [{"a'])
def test_lines_load_below_a_cut_list_however_many_others_are_broken(tmp_path, start):
    rows = land(tmp_path / "a.jsonl", f"{start}\n" + '{"a\n' * 30 + LINES)
    assert (events(rows), len(rejects(rows))) == (EVENTS, 31)


@pytest.mark.parametrize("name", ["array.json", "pretty.json", "one-a-line.json", "jq.json"])
@pytest.mark.parametrize("broken", [0, 1, 2])
@pytest.mark.parametrize("damage", ["{}", '"{}'])
def test_broken_element_costs_no_other(tmp_path, name, broken, damage):
    uuid = EVENTS[broken]["uuid"]
    rows = land(tmp_path / name, FORMS[name].replace(f'"{uuid}"', damage.format(uuid)))
    assert events(rows) == EVENTS[:broken] + EVENTS[broken + 1 :]
    assert ([reason for _, reason in rejects(rows)], errors(rows)) == ([NOT_JSON], [])


@pytest.mark.parametrize("line", ['a,"open\r\n', "a,b\r\n", "a,b,c,d,e,f\r\n"])
def test_broken_csv_row_costs_no_other(tmp_path, line):
    header, *lines = as_csv(ROWS).splitlines(keepends=True)
    rows = land(tmp_path / "a.csv", "".join([header, lines[0], line, *lines[1:]]))
    assert (events(rows), [number for number, _ in rejects(rows)]) == (EVENTS, [3])


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        (rb"cut \ud83d", "cut \ufffd"),
        (rb"\uDE00 \ud83d\ude00 \\ud83d", "\ufffd 😀 \\ud83d"),
        (rb"a\u0000b", "a\0b"),
        (b"a\0b", "a\0b"),
        (b"cut \xf0\x9f", "cut \ufffd"),
    ],
)
@pytest.mark.parametrize("wrapping", [b"%b\n", b"[%b]"])
def test_awkward_text_costs_no_event(tmp_path, sent, kept, wrapping):
    line = json.dumps(event(1, "TEXT")).encode().replace(b"TEXT", sent)
    assert events(land(tmp_path / "a.json", wrapping % line)) == [event(1, kept)]


def test_nesting_is_refused_just_past_the_limit(tmp_path):
    def nested(depth):
        return '{"event_type":"a","b":' + "[" * (depth - 1) + "1" + "]" * (depth - 1) + "}\n"

    rows = land(tmp_path / "a.jsonl", nested(MAX_NESTING) + nested(MAX_NESTING + 1))
    assert (len(events(rows)), rejects(rows)) == (1, [(2, TOO_DEEP)])


@pytest.mark.parametrize("write", [jsonl, json.dumps, lambda values: json.dumps(values, indent=1)])
@pytest.mark.parametrize("position", [0, 1, 3])
def test_line_past_the_size_limit_costs_no_other(tmp_path, monkeypatch, write, position):
    monkeypatch.setattr(content, "BLOCK_BYTES", 1000)
    for reader in (json_lines, json_documents):
        monkeypatch.setattr(reader, "MAX_LINE_BYTES", 5000)
    values = [*EVENTS[:position], event(9, "x" * 300_000), *EVENTS[position:]]
    rows = land(tmp_path / "a.json", write(values))
    assert (events(rows), errors(rows)) == (EVENTS, [])
    assert [reason for _, reason in rejects(rows)] == [records.TOO_LONG]
    assert len(str(rows)) < 10_000


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a.json": data})])
def test_file_that_expands_too_far_lands_nothing(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(content, "EXPANSION_ALLOWANCE_BYTES", 1000)
    rows = land(tmp_path / "a", pack(FIRST.encode() + b" " * 3_000_000))
    assert events(rows) == []
    assert "expands to more than" in errors(rows)[0]


def test_long_file_of_something_else_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(content, "BLOCK_BYTES", 100)
    monkeypatch.setattr(file_reader, "MAX_LEADING_REJECTS", 100)
    rows = land(tmp_path / "a.jsonl", "x\n" * 1000)
    assert len(rejects(rows)) == 100
    assert "has no event in its first" in errors(rows)[0]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.zip", FORMS["export.zip"][:-30], "truncated zip"),
        ("a.parquet", FORMS["bigquery.parquet"][:-30], "cannot be read"),
        ("checksum.json.gz", FORMS["events.JSON.GZ"][:-8] + bytes(8), "cannot be read"),
        ("a.xlsx", zipped({"xl/workbook.xml": "<x/>"}), "save it as CSV"),
        ("a.png", b"\x89PNG\0\0", "not JSON, CSV or Parquet"),
        ("other.csv", "session_id,turns\ns,1\n", "no header row that names event_type"),
        ("other.parquet", as_parquet([{"a": 1}]), "no event_type column"),
        ("twice.json.gz", gzip.compress(FORMS["events.JSON.GZ"]), "gzipped twice"),
        ("variant.parquet", parquet_from_duckdb("event_properties::json::variant"), "VARIANT"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_file_is_named_and_others_load(tmp_path, name, data, cause):
    land(tmp_path / name, data)
    (tmp_path / "good.jsonl").write_text(LINES)
    rows = land(tmp_path)
    assert events(rows) == EVENTS
    (error,) = errors(rows)
    assert cause in error


@pytest.mark.parametrize(
    "content",
    [
        "event_type,[Agent] Session ID\n[Agent] Score,s1\n",
        "event_type,uuid\n[Agent] Score,1\n",
        jsonl([SCORE | {"event_properties.[Agent] Session ID": "s1"}]),
        jsonl([SCORE | {"properties": {"[Agent] Session ID": "s1"}}]),
        as_parquet([SCORE | {"event_properties": [{"key": "[Agent] Session ID", "value": "s1"}]}]),
    ],
    ids=["flat table", "no column", "flat JSON", "other name", "list"],
)
def test_agent_event_is_not_loaded_without_its_properties(tmp_path, content):
    rows = land(tmp_path / "a", content)
    assert [reason for _, reason in rejects(rows)] == [records.PROPERTIES_ELSEWHERE]


def test_event_that_has_no_properties_is_kept(tmp_path):
    sent = [SCORE, EVENTS[0], {"event_type": "Paid"}]
    assert events(land(tmp_path / "a.jsonl", jsonl(sent))) == sent


def test_pretty_array_below_a_comment_loses_only_the_comment(tmp_path):
    rows = land(tmp_path / "a.json", "// October\n" + FORMS["pretty.json"])
    assert (events(rows), rejects(rows)) == (EVENTS, [(1, NOT_JSON)])


# One stray byte turns the rest of a UTF-16 table into its header, which leaves no row to count.
@settings(max_examples=300)
@given(
    st.sampled_from(sorted(FORMS.keys() - {"excel.txt"})),
    st.floats(0, 1),
    st.integers(0, 9),
    st.binary(max_size=4),
)
def test_damaged_file_is_always_accounted_for(tmp_path_factory, name, share, removed, added):
    data = FORMS[name] if isinstance(FORMS[name], bytes) else FORMS[name].encode()
    at = round(len(data) * share)
    rows = land(tmp_path_factory.getbasetemp() / name, data[:at] + added + data[at + removed :])
    assert rows[-1]["kind"] == "file"
    assert len(rows) > 1 or errors(rows)
