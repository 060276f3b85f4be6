"""Every form of the same events lands the same payloads."""

import csv
import gzip
import io
import json
import zipfile
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from harness import DATA, session_differences
from hypothesis import given, settings
from hypothesis import strategies as st
from loading.landed import errors, event, events, jsonl, land, manifests, rejects

from agent_warehouse.landing.json_documents import read_json_documents
from agent_warehouse.landing.json_lines import read_json_lines

EVENTS = [event(1), event(2, 'José said "hi", \\ twice\n{[ 😀'), event(3)]
LINES = jsonl(EVENTS)
ROWS = [item | {"event_properties": json.dumps(item["event_properties"])} for item in EVENTS]
SNOWFLAKE_ROWS = [
    {name.upper(): value for name, value in item.items()}
    | {"EVENT_PROPERTIES": json.dumps(item["event_properties"], indent=2, ensure_ascii=False)}
    for item in EVENTS
]


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def as_csv(rows, **dialect):
    buffer = io.StringIO()
    writer = csv.DictWriter(buffer, list(rows[0]), **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return buffer.getvalue()


def as_parquet(rows):
    buffer = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(rows), buffer)
    return buffer.getvalue()


def parquet_from_duckdb(properties):
    rows = duckdb.connect().from_arrow(pa.Table.from_pylist(ROWS))
    with TemporaryDirectory() as folder:
        path = Path(folder, "a.parquet")
        rows.select(f"* replace ({properties} as event_properties)").to_parquet(str(path))
        return path.read_bytes()


def timed(row, zone=None):
    return row | {"event_time": datetime.fromisoformat(row["event_time"]).replace(tzinfo=zone)}


FORMS = {
    "plain.jsonl": LINES,
    "no-extension": LINES,
    "unended.jsonl": LINES.rstrip(),
    "WINDOWS.JSONL": "\ufeff" + LINES.replace("\n", "\r\n \r\n"),
    "old-mac.jsonl": LINES.replace("\n", "\r"),
    "powershell.jsonl": LINES.replace("\n", "\r\n").encode("utf-16"),
    "joined.jsonl": "".join("\ufeff" + jsonl([item]) for item in EVENTS),
    "firehose": LINES.replace("\n", ""),
    "catted.jsonl": jsonl(EVENTS[:1]) + jsonl(EVENTS[1:2]).rstrip() + jsonl(EVENTS[2:]),
    "array.json": json.dumps(EVENTS),
    "pretty.json": json.dumps(EVENTS, indent=2),
    "one-a-line.json": "[\n" + ",\n".join(map(json.dumps, EVENTS)) + "\n]\n",
    "jq.json": "\n".join(json.dumps(item, indent=2) for item in EVENTS),
    "body.json": json.dumps({"api_key": "SECRET", "events": EVENTS}),
    "pretty-body.json": json.dumps(
        {"events": EVENTS, "options": {"min_id_length": 1}, "api_key": "SECRET"}, indent=4
    ),
    "typed-body.json": '{"events": [\n' + LINES.replace("}\n", "},\n") + "],\n}\n",
    "bodies.jsonl": jsonl({"api_key": "SECRET", "events": [item]} for item in EVENTS),
    "bodies.json": json.dumps([{"api_key": "SECRET", "events": EVENTS}], indent=1),
    "keyed.jsonl": jsonl(item | {"api_key": "SECRET"} for item in EVENTS),
    "camel-keyed.jsonl": jsonl(item | {"apiKey": "SECRET"} for item in EVENTS),
    "events.JSON.GZ": gzip.compress(LINES.encode()),
    "members.json.gz": b"".join(gzip.compress(jsonl([item]).encode()) for item in EVENTS),
    "unpacked-by-browser.json.gz": LINES,
    "export.zip": zipped(
        {
            "1/1_2026-10-13_9#0.json.gz": gzip.compress(jsonl(EVENTS[:2]).encode()),
            "1/1_2026-10-13_9#1.json": jsonl(EVENTS[2:]),
            "__MACOSX/1/._1_2026-10-13_9#0.json.gz": b"\0\5",
            "1/.ipynb_checkpoints/1_2026-10-13_9#1-checkpoint.json": LINES,
            "1/_metadata": b"PAR1",
        }
    ),
    "hidden.zip": zipped({".local/app/events.jsonl": LINES}),
    "bigquery.json": jsonl(ROWS),
    "snowflake.json": jsonl(SNOWFLAKE_ROWS),
    "bigquery.csv": as_csv(ROWS),
    "data_0_0_0.csv.gz": gzip.compress(as_csv(SNOWFLAKE_ROWS).encode()),
    "excel.csv": "\ufeffOctober;;\r\n;;\r\n" + as_csv(ROWS, delimiter=";") + ";;;;\r\n",
    "excel.txt": as_csv(ROWS, delimiter="\t").encode("utf-16"),
    "bigquery.parquet": as_parquet([timed(row, UTC) for row in ROWS]),
    "snowflake.parquet": as_parquet(SNOWFLAKE_ROWS),
    "structs.parquet": as_parquet([timed(item) for item in EVENTS]),
    "json-map.parquet": parquet_from_duckdb("event_properties::json::map(text, json)"),
    "text-map.parquet": parquet_from_duckdb("event_properties::json::map(text, text)"),
    "json-fields.parquet": parquet_from_duckdb(
        'event_properties::json::struct("[Agent] Session ID" json, "$llm_message" json)'
    ),
    "events.parquet.gzip": gzip.compress(as_parquet(ROWS)),
    "parquet.zip": zipped({"000000000000": as_parquet(ROWS)}),
}


@pytest.mark.parametrize("name", FORMS)
def test_form_lands_the_same_events(tmp_path, name):
    rows = land(tmp_path / name, FORMS[name])
    assert (events(rows), rejects(rows), errors(rows)) == (EVENTS, [], [])
    assert "SECRET" not in str(rows)


def test_csv_saved_by_excel_on_windows_keeps_its_accents_and_spoils_no_other_row(tmp_path):
    rows = "event_type,user_id\r\nPaid,“Zoë” €\r\n".encode("cp1252") + "Paid,李\r\n".encode()
    assert [item["user_id"] for item in events(land(tmp_path / "a.csv", rows))] == ["“Zoë” €", "李"]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_zip_members_of_one_name_all_land(tmp_path):
    for item in EVENTS:
        with zipfile.ZipFile(tmp_path / "a.zip", "a") as archive:
            archive.writestr("events.jsonl", jsonl([item]))
    assert events(land(tmp_path)) == EVENTS


@pytest.mark.parametrize("gap", ["NA", "NaN", "Infinity"])
def test_a_gap_in_place_of_properties_costs_no_event(tmp_path, gap):
    rows = land(tmp_path / "a.csv", f"event_type,event_properties\nPaid,{gap}\n")
    assert events(rows) == [{"event_type": "Paid", "event_properties": None}]


def test_values_are_numbered_by_the_line_on_which_they_start(tmp_path):
    text = FORMS["pretty-body.json"]
    starts = [number for number, line in enumerate(text.split("\n"), 1) if line == " " * 8 + "{"]
    assert [row["line_number"] for row in land(tmp_path / "a.json", text)[:-1]] == starts


@settings(max_examples=40)
@given(st.integers(1, 400), st.sampled_from(["plain.jsonl", "pretty-body.json", "array.json"]))
def test_where_blocks_are_cut_makes_no_difference(size, name):
    def read(blocks):
        if name.endswith(".json"):
            return list(read_json_documents(blocks))
        return [row for batch in read_json_lines(blocks) for row in batch.to_pylist()]

    data = FORMS[name].encode()
    assert read([data[start : start + size] for start in range(0, len(data), size)]) == read([data])


def test_array_larger_than_a_block_is_streamed(tmp_path):
    many = [event(number, "é" * 700) for number in range(2000)]
    assert events(land(tmp_path / "a.json", json.dumps(many, ensure_ascii=False))) == many


def test_s3_folder_gives_only_its_event_files(tmp_path):
    folder = tmp_path / "export [1] é*" / "complete"
    (folder / ".draft").mkdir(parents=True)
    for name in ("complete", "1_2026-10-13_9_complete", "-7_2026-10-13_9.json.gz", ".draft/a.json"):
        (folder / name).write_text('{"merged_amplitude_id": 1}\n')
    (folder / "1_2026-10-13_9#0.json.gz").write_bytes(FORMS["events.JSON.GZ"])
    (folder / "loop").symlink_to(folder.parent)
    for pattern in (folder.parent, folder / "*.gz", folder.parent / "**" / "*.json.gz"):
        rows = land(pattern)
        assert (events(rows), len(manifests(rows))) == (EVENTS, 1)


def test_otlp_request_lands_a_row_per_span(tmp_path):
    good = {"traceId": "AB", "spanId": "01", "endTimeUnixNano": "1790000000000000000"}
    request = {"resourceSpans": [{"scopeSpans": [{"spans": [good, {"name": "no ids"}]}]}]}
    rows = land(tmp_path / "traces.jsonl", jsonl([request]))
    assert [(row["kind"], row["trace_id"], row["span_id"]) for row in rows[:-1]] == [
        ("span", "ab", "01"),
        ("rejected", None, None),
    ]


@pytest.mark.parametrize(
    "spelling",
    [
        "2026/10/13 09:30",
        "10/13/2026 9:30 AM",
        "13/10/2026 09:30:00",
        "13.10.2026 09:30",
        "13-Oct-26 09:30",
        "Tue, 13 Oct 2026 11:30:00 GMT+0200",
        "2026-10-13 02:30:00.000 -0700",
        "46308.3958333333",
    ],
)
@pytest.mark.parametrize("write", [as_csv, jsonl, json.dumps])
def test_time_is_made_standard(tmp_path, spelling, write):
    row = (ROWS if write is as_csv else EVENTS)[0] | {"event_time": spelling}
    (landed,) = events(land(tmp_path / "a", write([row])))
    assert datetime.fromisoformat(landed["event_time"]) == datetime(2026, 10, 13, 9, 30, tzinfo=UTC)


def test_rare_spelling_is_read_wherever_it_is_in_a_file(tmp_path):
    rare = event(0) | {"event_time": "13.10.2026 09:30"}
    landed = events(land(tmp_path / "a.jsonl", LINES * 500 + jsonl([rare]) + LINES))
    assert landed[-4:] == [rare | {"event_time": "2026-10-13T09:30:00+00:00"}, *EVENTS]


@pytest.mark.parametrize(
    ("spelling", "cause"),
    [
        ("01/02/2026 09:30", "either way round"),
        ("1.79E+12", "rounded"),
        ("09:30.2", "lacks part of its date"),
        ("2026-10-13 09:30 CST", "zone"),
    ],
)
@pytest.mark.parametrize("write", [as_csv, jsonl, json.dumps])
def test_ambiguous_time_is_refused_with_its_cause(tmp_path, spelling, cause, write):
    row = (ROWS if write is as_csv else EVENTS)[0] | {"event_time": spelling}
    ((_, reason),) = rejects(land(tmp_path / "a", write([row])))
    assert cause in reason


@pytest.mark.parametrize(
    "text",
    [
        "yesterday",
        "n/a",
        "0",
        "-1",
        "123",
        "2026-13-45",
        "",
        "2026-10-05 09:30 +9999",
        "9:" + "9" * 40,
    ],
)
def test_text_that_is_no_time_at_all_costs_no_event(tmp_path, text):
    sent = [event(1) | {"event_time": text}]
    assert events(land(tmp_path / "a.jsonl", jsonl(sent))) == sent


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*"0123456789 -+:/.,TZe", "2026", "10", "9" * 12, "Oct", "PM"])))
def test_no_time_costs_another_line(parts):
    lines = jsonl([event(1) | {"event_time": "".join(parts)}, event(2)])
    assert sum(map(len, read_json_lines([lines.encode()]))) == 2


def test_one_clear_date_settles_the_order_of_its_column(tmp_path):
    rows = [ROWS[0] | {"event_time": time} for time in ("01/02/2026 09:30", "13/02/2026 09:30")]
    landed = events(land(tmp_path / "a.csv", as_csv(rows)))
    assert [item["event_time"][:10] for item in landed] == ["2026-02-01", "2026-02-13"]


@pytest.mark.slow
def test_real_events_spread_over_every_envelope_give_the_true_sessions(warehouse, tmp_path):
    lines = gzip.decompress((DATA / "sdk-events/python.jsonl.gz").read_bytes()).splitlines()
    sent = [json.loads(line) for line in lines]

    def unloaded(part, spell):
        return [
            {
                "UUID": item["insert_id"],
                "EVENT_TYPE": item["event_type"],
                "USER_ID": item.get("user_id"),
                "EVENT_TIME": spell(datetime.fromtimestamp(item["time"] / 1000, UTC)),
                "EVENT_PROPERTIES": json.dumps(item["event_properties"], indent=2),
            }
            for item in sent[part::6]
        ]

    files = {
        "a.parquet": as_parquet(unloaded(0, lambda time: time)),
        "b.csv": as_csv(unloaded(1, lambda time: f"{time:%Y-%m-%d %H:%M:%S.%f} UTC")).encode(),
        "c.txt": as_csv(unloaded(2, lambda time: f"{time:%d %B %Y %I:%M:%S.%f %p}")).encode(
            "utf-16"
        ),
        "d.zip": zipped({"1.json.gz": gzip.compress(jsonl(unloaded(3, str)).encode())}),
        "e.json": json.dumps({"api_key": "SECRET", "events": sent[4::6]}, indent=2).encode(),
        "f.jsonl": jsonl(item | {"time": item["time"] / 1000} for item in sent[5::6]).encode(),
    }
    (tmp_path / "events").mkdir()
    for name, content in files.items():
        (tmp_path / "events" / name).write_bytes(content)
    warehouse.build(tmp_path / "events")

    assert session_differences(warehouse, DATA / "sdk-events/python.expected.csv") == []
    assert warehouse.rows("select * from invalid_values") == []
    assert warehouse.value("select sum(line_count - rejected_count) from load_audit") == len(sent)
