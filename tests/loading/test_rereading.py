"""What a file adds to raw when it is met again."""

import gzip
import json
import os
import uuid

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from loading.landed import Raw, errors, event, events, jsonl, manifests, rejects
from loading.test_forms import EVENTS, FORMS, LINES, zipped

from agent_warehouse.formats.lenient_json import NOT_JSON
from agent_warehouse.landing.records import UNFINISHED


def loaded(path, text):
    path.write_text(text)
    raw = Raw()
    raw.land(path)
    return raw


def test_grown_file_adds_only_its_new_lines(tmp_path):
    raw = loaded(tmp_path / "a.jsonl", jsonl(EVENTS[:2]))
    (tmp_path / "a.jsonl").write_text(LINES)
    rows = raw.land(tmp_path)
    assert (events(rows), rows[0]["line_number"]) == (EVENTS[2:], 3)
    assert manifests(rows)[0]["known_count"] == 2


def test_changed_file_is_read_whole_though_size_and_time_are_the_same(tmp_path):
    path = tmp_path / "a.jsonl"
    raw, before = loaded(path, LINES), path.stat()
    path.write_text(LINES.replace("id-2", "id-7"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert [item["uuid"] for item in events(raw.land(path))] == ["id-1", "id-7", "id-3"]


def test_touched_or_copied_file_adds_no_line(tmp_path):
    raw = loaded(tmp_path / "a.jsonl", LINES)
    os.utime(tmp_path / "a.jsonl", (1, 1))
    (tmp_path / "b.jsonl.gz").write_bytes(gzip.compress(LINES.encode()))
    rows = raw.land(tmp_path)
    assert [row["kind"] for row in rows] == ["file", "file"]
    assert [manifest["is_unchanged"] for manifest in manifests(rows)] == [True, False]
    assert raw.land(tmp_path) == []


def test_half_written_line_lands_once_it_is_whole(tmp_path):
    raw = loaded(tmp_path / "a.jsonl", LINES[:-20])
    assert (events(raw.rows), rejects(raw.rows)) == (EVENTS[:2], [(3, f"{NOT_JSON}: {UNFINISHED}")])
    (tmp_path / "a.jsonl").write_text(LINES)
    assert events(raw.land(tmp_path)) == EVENTS[2:]


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("uuid", [str(uuid.UUID(int=number)) for number in (1, 2**127)]),
        ("time", ["1791883800000", "1791883801000"]),
        ("event_time", ["2026-10-13 09:30:00", "2026-10-13 09:31:00"]),
    ],
)
def test_csv_read_at_any_point_of_its_last_cell_doubles_no_event(tmp_path, column, cells):
    text = f"event_type,{column}\n" + "\n".join(f"Paid,{cell}" for cell in cells)
    path, raw = tmp_path / "a.csv", Raw()
    for end in range(text.rindex("Paid"), len(text) + 1):
        path.write_text(text[:end])
        raw.land(path)
    assert [item[column] for item in events(raw.rows)] == cells
    assert all(reason.endswith(UNFINISHED) for _, reason in rejects(raw.rows))


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("user_id", ["user-12", "user-1"]),
        ("user_id", [*["ann"] * 200, ""]),
        ("amount", [*["42"] * 200, "4"]),
        ("insert_id", ["event-11", "event-10", "event-9"]),
        ("insert_id", ["", str(uuid.UUID(int=1)), ""]),
        ("event_time", ["2026-10-13 09:30:00.250", "2026-10-13 09:31:00.5"]),
        ("event_time", ["2026-10-13 09:30:00.250", "2026-10-13 09:31:00"]),
        ("event_type", ["Checkout Started", "Checkout"]),
    ],
)
def test_csv_with_no_last_line_break_keeps_a_short_last_cell(tmp_path, column, cells):
    first = "device_id" if column == "event_type" else "event_type"
    text = f"{first},{column}\n" + "\n".join(f"Paid,{cell}" for cell in cells)
    assert len(events(loaded(tmp_path / "a.csv", text).rows)) == len(cells)


@settings(max_examples=60)
@given(st.sets(st.integers(20, 70), max_size=5), st.sampled_from(["", "\n", "\r\n"]))
def test_csv_read_at_any_points_keeps_only_its_whole_rows(tmp_path_factory, cuts, ending):
    people = ["zoë-müller", "zoë", "user-123", "ann"]
    data = ("event_type,user_id\n" + "\n".join(f"Paid,{name}" for name in people) + ending).encode()
    path, raw = tmp_path_factory.mktemp("growing") / "a.csv", Raw()
    for end in [*sorted(cuts), None, None]:
        path.write_bytes(data[:end])
        raw.land(path)
    cut = {manifest["cut_line_id"] for manifest in manifests(raw.rows)}
    kept = events(row for row in raw.rows if row["_line_id"] not in cut)
    assert {item.get("user_id") for item in kept} == set(people)


@pytest.mark.parametrize("later", ["Paid,bob", "Paid,ann \n", "Paid,ann,\nPaid,bob", "Paid,ann,x"])
def test_an_open_row_is_replaced_only_by_more_of_itself(tmp_path, later):
    raw = loaded(tmp_path / "a.csv", "event_type,user_id\nPaid,ann")
    (tmp_path / "a.csv").write_text(f"event_type,user_id\n{later}")
    assert manifests(raw.land(tmp_path))[0]["cut_line_id"] is None


def test_truncated_file_is_tried_again_without_growing_raw(tmp_path):
    many = [event(number) for number in range(300)]
    whole, path, raw = gzip.compress(jsonl(many).encode()), tmp_path / "a.json.gz", Raw()
    path.write_bytes(whole[: len(whole) // 2])
    assert errors(raw.land(path)) == ["is truncated."]
    assert 0 < len(events(raw.rows)) < len(many)
    assert raw.land(path) == []
    path.write_bytes(whole)
    assert errors(raw.land(path)) == []
    assert events(raw.rows) == many


def test_bad_member_does_not_make_its_zip_load_again(tmp_path):
    path, raw = tmp_path / "a.zip", Raw()
    path.write_bytes(zipped({"good.json": LINES, "bad.json.gz": FORMS["events.JSON.GZ"][:15]}))
    rows = raw.land(path)
    assert (events(rows), errors(rows)) == (EVENTS, ["is truncated."])
    assert rows[-1]["file_name"] == f"{path}/bad.json.gz"
    assert raw.land(path) == []


@settings(max_examples=80)
@given(
    st.sampled_from(
        ["plain.jsonl", "pretty.json", "body.json", "events.JSON.GZ", "bigquery.csv", "export.zip"]
    ),
    st.lists(st.floats(0, 1), max_size=4),
)
def test_file_read_while_it_is_written_loses_nothing(tmp_path_factory, name, shares):
    path, raw = tmp_path_factory.mktemp("growing") / name, Raw()
    data = FORMS[name] if isinstance(FORMS[name], bytes) else FORMS[name].encode()
    for share in [*sorted(shares), 1]:
        path.write_bytes(data[: round(len(data) * share)])
        raw.land(path)
    assert {json.dumps(item) for item in events(raw.rows)} == set(LINES.splitlines())
    assert len({row["_line_id"] for row in raw.rows}) == len(raw.rows)
    assert raw.land(path) == []
