"""Inputs and settings that reach every mart, and the comparison of two published copies."""

import csv
import gzip
import shutil

import pyarrow.parquet as pq
from analytics import scenario
from core import test_rules
from harness import DATA, event, write_events

ENV = {"AGENT_AS_OF": "2026-12-31T00:00:00Z", "TZ": "America/Lima"}
BAD_LINES = [
    "not JSON",
    '{"event_type": "cut off',
    '{"event_type": "a"} and more',
    "{'event_type': 'single quotes'}",
    '{"user_id": "no type"}',
    '{"event_type": "odd", "time": 1791190800, "event_properties": "text"}',
    '{"event_type": "odd", "time": 1791190800, "event_properties": {"a": [1, {"b": 2.50}]}}',
]
GROWING = "event_type,time,user_id\nPaid,1791190800,user-123"


def settings(folder, judge_url):
    (folder / "my_checks.py").write_text("def length(events):\n    return len(events)\n")
    with (DATA / "sdk-events" / "python.expected.csv").open() as file:
        labels = [f"{r['session_id']},{r['turn_count'] == '1'}\n" for r in csv.DictReader(file)]
    (folder / "labels.csv").write_text("".join(["session_id,label\n", *labels]))
    examples = {"money": ["a refund", "my invoice"], "parcels": ["my order", "late delivery"]}
    return scenario.SETTINGS | {
        "retentions": scenario.RETENTIONS[::11],
        "funnels": scenario.SETTINGS["funnels"][1::2],
        "score_scales": {"csat": {"worst": 1, "best": 5}},
        "config_dir": str(folder),
        "custom_evaluators": [
            {"name": "length", "kind": "python", "function": "my_checks:length"},
            {"name": "orders", "kind": "keywords", "keywords": ["order", "refund"]},
            {"name": "topic", "kind": "examples", "examples": examples},
            {"name": "brief", "kind": "learned", "labels_file": "labels.csv"},
            {"name": "tone", "kind": "llm", "prompt": "Polite?", "base_url": judge_url},
        ],
    }


def write_first_load(folder):
    _copy([*DATA.glob("cases/*/*.jsonl"), *DATA.glob("cases/*/load1/*")], folder)
    _write_alternate_lines(folder, 0)
    # An event with no readable time takes its load's, which no two warehouses share.
    timed = (e for e in test_rules.events() if e.get("time") not in (None, "yesterday"))
    write_events(folder / "rules.jsonl", timed)
    write_events(folder / "dirty.jsonl", _dirty_events())
    write_events(folder / "product.jsonl", scenario.seeded_events())
    write_events(folder / "moves.jsonl", [event("User Message", "moves", 400 * 86400)])
    (folder / "bad.jsonl").write_text("".join(f"{line}\n" for line in BAD_LINES))
    (folder / "growing.csv").write_text(GROWING[:-2])


def write_second_load(folder):
    _copy(DATA.glob("cases/*/load2/*"), folder)
    _write_alternate_lines(folder, 1)
    # This moves its session to an earlier date, and leaves the later one empty.
    write_events(folder / "moved.jsonl", [event("User Message", "moves", 0)])
    (folder / "growing.csv").write_text(GROWING)


def _dirty_events():
    for time in ["2026-10-05T11:00+02:00", "2026-10-05  09:00:00"]:
        yield event("User Message", "dirty", envelope={"time": time})
    yield event("AI Response", "dirty", Latency_Ms="7d", Context="{'a': 1}", Tags='["a"] b')


def _copy(paths, folder):
    for path in paths:
        copy = folder / path.relative_to(DATA)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)


def _write_alternate_lines(folder, first):
    for path in [*DATA.glob("sdk-events/*.gz"), *DATA.glob("otlp/*.gz")]:
        lines = gzip.decompress(path.read_bytes()).splitlines(keepends=True)
        (folder / f"{first}-{path.stem}").write_bytes(b"".join(lines[first::2]))


def cells(path):
    """A published mart's column types and its rows, without the bookkeeping columns."""
    table = pq.read_table(path)
    table = table.select([name for name in table.column_names if not name.startswith("_")])
    rows = [{name: _plain(value) for name, value in row.items()} for row in table.to_pylist()]
    for row in rows:
        # A learned evaluator's version comes from the engine's own hash of its sessions.
        if row.get("evaluator_name") == "brief":
            row.pop("evaluator_version", None)
    types = [str(kind).replace(" not null", "") for kind in table.schema.types]
    return types, sorted(rows, key=repr)


def _plain(value):
    if isinstance(value, float):
        # The engines add and take roots in different orders, which shows in the last bits.
        return float(f"{value:.11g}") + 0.0
    return value
