"""What the privacy filter lets into raw_lines."""

import json
import pickle

import pyarrow as pa
import pytest
from harness import DATA, event, product_event, write_events
from loading.landed import events, jsonl, land
from otel.spans import TOOL, flat, request, span

from agent_warehouse.errors import UserError
from agent_warehouse.landing.history import History
from agent_warehouse.landing.model import should_store_text
from agent_warehouse.landing.rows import SCHEMA
from agent_warehouse.otel.events import map_traces
from agent_warehouse.privacy import landing_filter
from agent_warehouse.privacy.erased import Erased, record

ERASURE = record({"user": ["zoë", "42", "user-1"], "device": ["phone"], "session": ["sess-hers"]})


def filtered(rows, erasures=(), store_text=True):
    # Spark sends the filter to its executors.
    keep = pickle.loads(pickle.dumps(landing_filter(erasures, store_text)))
    return keep(pa.RecordBatch.from_pylist(rows, SCHEMA)).to_pylist()


def test_the_filter_is_idle_by_default_and_a_misspelt_setting_is_refused():
    assert landing_filter([], should_store_text("", History())) is None
    with pytest.raises(UserError, match="store_text must be true or false"):
        should_store_text("flase", History())


@pytest.mark.slow
def test_text_stays_out_when_a_later_build_forgets_the_setting(warehouse, tmp_path):
    for word, settings in [
        ("first", {"store_text": False}),
        ("forgotten", None),
        ("asked for", {"store_text": True}),
    ]:
        path = write_events(tmp_path / word, [event("User Message", "s", text=word)])
        warehouse.build(path, select="+base_events", vars=settings)
    texts = warehouse.rows("select message_text from main_staging.base_events order by _line_id")
    assert texts == [(None,), (None,), ("asked for",)]


def test_an_erased_persons_lines_go_and_other_peoples_stay(tmp_path):
    on_phone = {"device_id": "phone"}
    hers = [
        product_event("Viewed", user="zoë"),
        product_event("Viewed", user=42),
        product_event("Viewed", user=None, envelope=on_phone),
        event("AI Response", "sess-hers", user=None, Latency_Ms=float("nan")),
        product_event("Viewed", user=42.0),
        product_event("Viewed", user=float("nan"), envelope=on_phone),
        event("Score", "sess-hers", user="reviewer"),
        event("Score", None, user="reviewer", Target_Type="session", Target_ID="sess-hers"),
    ]
    others = [
        product_event("Viewed", user="user-10"),
        product_event("Viewed", user="bob", envelope=on_phone),
        event("User Message", "sess-his", user=None, text="Ask user-1"),
    ]
    rows = filtered(land(tmp_path / "a.jsonl", jsonl(hers + others)), [ERASURE])
    assert events(rows) == others
    assert rows[-1]["kind"] == "file"


def test_a_new_trace_goes_whole_though_only_its_root_names_the_person(tmp_path):
    spans = span("1", "2", TOOL), span("2", "", {"user.id": "zoë"}), span("3", traceId="cd34")
    rows = filtered(land(tmp_path / "a.jsonl", jsonl([request(*spans)])), [ERASURE])
    assert [row["span_id"] for row in rows if row["kind"] == "span"] == ["3"]


@pytest.mark.parametrize(
    ("line", "is_named"),
    [
        ('{"user_id":"zo\\u00eb","event_', True),
        ('ext": "hi"}, "user_id": 42, "ti', True),
        ('{\\"[Agent] Session ID\\": \\"sess-hers\\"', True),
        ("2026-11-02,user-1,hello", True),
        ("2026-11-02;42.0;hello", True),
        ('{"user_id":"user-10","time":42', False),
    ],
)
def test_a_broken_line_is_matched_on_whole_ids(line, is_named):
    assert Erased([ERASURE]).is_named_in(line) == is_named


def test_no_text_is_left_in_events_or_broken_lines(tmp_path):
    enrichments = {
        "quality_score": 0.5,
        "rubrics": [{"score": 1, "evidence": [{"quote": "SECRET"}]}],
    }
    sent = [
        event("User Message", "s", text="SECRET", Content_Mode="full"),
        event("Tool Call", "s", Tool_Name="f", Tool_Input="SECRET", Error_Message="SECRET"),
        event("AI Response", "s", Tool_Calls="SECRET", Reasoning_Content="SECRET", Input_Tokens=3),
        event(
            "Score",
            "s",
            Comment="SECRET",
            envelope={"agent_comment": "SECRET", "llm_message_text": "SECRET"},
        ),
        event("Session Record", "s", User_Intent_Rationale="SECRET"),
        event("Session End", "s", Enrichments=json.dumps(enrichments)),
        {"text": "SECRET"},
    ]
    content = jsonl(sent) + '{"event_type": "SECRET\n{"event_type": SECRET}\n'
    rows = filtered(land(tmp_path / "a.jsonl", content), store_text=False)
    assert "SECRET" not in repr(rows)
    assert [row["line_number"] for row in rows if row["kind"] == "rejected"] == [7, 8, 9]
    message, call, response, *_, end = map(flat, events(rows))
    assert (message["Content Mode"], call["Tool Name"]) == ("metadata_only", "f")
    assert response["Input Tokens"] == 3
    assert json.loads(end["Enrichments"]) == {"quality_score": 0.5, "rubrics": [{"score": 1}]}


def test_a_resource_keeps_only_what_figures_are_made_from(tmp_path):
    sent = request(span("1"))
    attributes = {"process.command_args": "SECRET", "service.version": "1.5"}
    sent["resourceSpans"][0]["resource"] = {
        "attributes": [{"key": k, "value": {"stringValue": v}} for k, v in attributes.items()]
    }
    row, _ = filtered(land(tmp_path / "a.jsonl", jsonl([sent])), store_text=False)
    assert json.loads(row["payload"])["resource"] == {"service.version": "1.5"}


def test_events_that_differ_only_in_text_stay_distinct(tmp_path):
    sent = [event("User Message", "s", text=text, envelope={"insert_id": None}) for text in "aab"]
    first, again, other = events(
        filtered(land(tmp_path / "a.jsonl", jsonl(sent)), store_text=False)
    )
    assert first == again != other


@pytest.mark.parametrize("convention", ["genai", "openinference"])
def test_spans_without_text_give_the_same_events_less_their_text(convention):
    def mapped(rows):
        spans = pa.Table.from_pylist([row for row in rows if row["kind"] == "span"], SCHEMA)
        payloads = map_traces(spans.sort_by("trace_id"))["payload"].to_pylist()
        return [json.loads(payload)["event_properties"] for payload in payloads]

    rows = land(DATA / "otlp" / f"{convention}.jsonl.gz")
    bare_rows = filtered(rows, store_text=False)
    whole, stored = mapped(rows), repr(bare_rows)
    texts = {each["$llm_message"]["text"] for each in whole if "$llm_message" in each}
    assert texts and not any(text in stored for text in texts)
    dropped = ("message", "Prompt", "Definitions", "Tool Input", "Tool Output", "Error Message")
    assert mapped(bare_rows) == [
        {name: value for name, value in each.items() if not name.endswith(dropped)}
        for each in whole
    ]
