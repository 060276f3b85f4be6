"""The rules of docs/rules.md, each on a session of its own, in one build."""

import json
from datetime import date, datetime

import pytest
from harness import START_MS, Warehouse, event, product_event, write_events

HOUR = 3600
NINE = datetime(2026, 10, 5, 9)
GPT = {"Model_Name": "gpt-4o", "Provider": "openai"}
TIMES = [
    START_MS,
    START_MS // 1000,
    START_MS * 1000,
    START_MS * 1_000_000,
    str(START_MS),
    "2026-10-05 09:00:00.000000",
    "2026-10-05T09:00:00Z",
    "2026-10-05 09:00:00 UTC",
    "2026-10-05T11:00:00+02:00",
    "2026-10-05 01:00:00.000 -0800",
    "2026/10/05 09:00",
    "2026-10-05 9:00:00 AM",
    "Mon, 05 Oct 2026 09:00:00 GMT",
    "Oct 5, 2026 9:00:00 AM",
]
ASKED = "[Agent] User Message"
NO_KEYS = {"time": None, "insert_id": None}


def reply(session, second=1, **properties):
    return event("AI Response", session, second, **properties)


def with_properties(sent, **properties):
    return sent | {"event_properties": sent["event_properties"] | properties}


def events():
    for number, time in enumerate(TIMES):
        yield event("User Message", f"time-{number}", envelope={"time": time})

    yield reply("misfit", Input_Tokens="many", Output_Tokens=5, Latency_Ms=-3, Cost_USD="NaN")
    yield reply("misfit", Is_Error="perhaps", Tags="{", envelope={"time": "yesterday"})

    for turn_id, kind in [(3, "User Message"), (1, "User Message"), (2, "AI Response")] * 2:
        yield event(kind, "untimed", Turn_ID=turn_id, envelope=NO_KEYS)

    yield reply("forms", Input_Tokens=1, envelope={"insert_id": "a"})
    yield reply("forms", Input_Tokens=1, envelope={"insert_id": None, "uuid": "u"})
    yield reply(
        "forms", Input_Tokens=1, envelope={"insert_id": None, "$insert_id": "a", "uuid": "u"}
    )
    yield reply("other-sender", user="user-2", envelope={"insert_id": "a"})
    yield reply("disagree", 9, Input_Tokens=2, envelope={"insert_id": "b"})
    yield reply("disagree", 1, Input_Tokens=1, envelope={"insert_id": "b"})

    gaps = dict.fromkeys(["user_id", "insert_id", "event_time"], float("nan"))
    for second in (1, 2):
        yield reply("gaps", second, envelope=gaps)
    for second, user in enumerate([10016.0, "10016.0", "10016", "NA", "v1.0"]):
        yield product_event("Numbered", second, user=user)
    unkeyed = reply("null-keys", envelope={"insert_id": None})
    yield unkeyed
    yield with_properties(unkeyed, **{"$first": None, "last": None}) | {"uuid": None}

    chunks = {"c0": "Hello, ", "c1": "world", "n": 2}
    yield with_properties(event("User Message", "old", Novelty=7), **{"$llm_message": chunks})
    yield event("Topic Classification", "old", Topic="area", Primary_Label="billing")
    yield event("Score", "old", Score_Name="rubric", Score_Value=0.2, Evaluation_Source="ai")
    yield event(
        "Session Record",
        "only-from-server",
        Turn_Count=4,
        Models_Used=["a", "b"],
        Task_Completed="True",
        Evaluated_At="2026-10-05T11:00:00+02:00",
        User_Intent="",
        Session_Cost_USD="free",
    )
    yield product_event("Plan Upgraded", plan="pro")

    yield event("Span", "routed", Span_Kind="tool", Span_Name="search")
    yield event("Span", "routed", Span_Kind="llm", Input_Tokens=10)
    yield event("Span", "routed", Span_Kind="agent", Input_Tokens=10)

    yield event("User Message", "context", 0, Context=json.dumps({"surface": "web"}))
    yield reply("context", Context={"surface": "ios", "seats": 3})
    yield reply("context", 2, Context='{"cut...[truncated]')
    yield event("Tool Call", "failures", 0, Tool_Success=False, Context={"surface": "web"})
    yield event("Tool Call", "failures", 1, Tool_Success=False, Context={"surface": "ios"})
    yield event("Tool Call", "failures", 2, Tool_Success=False)

    for name in ("greeted", "greeted-only"):
        yield reply(name, 0, Trace_ID="t", Latency_Ms=500)
        yield event("User Message", name, 300, Trace_ID="t")
    yield event("Span", "greeted", 299.5, Trace_ID="t", Latency_Ms=500)
    yield reply("greeted", 302, Trace_ID="t", Latency_Ms=2000, Message_ID="rated")
    yield event("Span", "greeted", 302, Trace_ID="t", Latency_Ms=303_000)
    for second, trace in [(10, "first"), (100, "second")]:
        yield event("User Message", "wrapped", second, Trace_ID=trace)
        yield reply("wrapped", second + 2, Trace_ID=trace, Latency_Ms=2000)
        yield event("Span", "wrapped", second + 2, Trace_ID=trace, Latency_Ms=5000)
    yield event("Span", "wrapped", 102, Trace_ID="second", Latency_Ms=102_000)
    yield event("Score", None, 400, Score_Name="late", Target_Type="message", Target_ID="rated")

    yield event("User Message", "anonymous", user=None, envelope={"device_id": "d"})
    yield reply("anonymous", user=None, Finish_Reason="tool_use")
    yield event("Score", "anonymous", 9, user="staff", Score_Value=1, Evaluation_Source="reviewer")

    yield event("User Message", "tool-loop", 0)
    yield reply("tool-loop", Finish_Reason="function_call")
    yield event("User Message", "tool-loop", 2)
    yield reply("tool-loop", 3)
    for source in (None, "monitor"):
        yield reply(f"scored-by-{source}")
        yield event("Score", f"scored-by-{source}", 2, Score_Value=0, Evaluation_Source=source)
    yield reply("flagged")
    yield event("Session End", "flagged", 2, Enrichments='{"has_negative_feedback": "True"}')
    yield product_event("Undated", envelope={"time": None, "server_upload_time": "2026-09-01"})

    yield reply(None, Cost_USD=2.5, Agent_ID="stray")
    yield reply("failed", Is_Error=True, Model_Name="unheard-of")
    yield reply("cached", **GPT, Input_Tokens=1000, Cache_Read_Tokens=400, Cost_USD=1)

    yield event("User Message", "ended", 9 * HOUR)
    yield event("Session End", "ended", 9 * HOUR + 1)
    yield event("Score", "ended", 9 * HOUR + 2, Score_Name="CSAT", Score_Value=2)
    yield event("Score", "middling", Score_Name="fifths", Score_Value=0.6)
    yield event("User Message", "unanswered", user="once")
    yield event("Session End", "resumed", 9 * HOUR)
    yield event("User Message", "resumed", 9 * HOUR + 1)
    yield event("User Message", "idle", 8.5 * HOUR)
    yield event("Score", "idle", 9 * HOUR, Score_Name="stars", Score_Value=5)
    yield event("User Message", "patient", Session_Idle_Timeout_Minutes=-1)
    yield event("User Message", "patient-context", Context='{"idle_timeout_minutes": 600}')
    yield event("User Message", "day-long", -15 * HOUR)
    yield event("User Message", "day-long", 8.9 * HOUR)

    for second, latency in enumerate([0, 100, 200, 400]):
        yield reply("timed", second, Agent_ID="timed", Latency_Ms=latency, TTFB_Ms=latency / 2)


def ties():
    """Kept from the comparison with Spark, whose hash may pick the other copy."""
    for name, values in [("up", [1, 2]), ("down", [2, 1])]:
        for value in values:
            key = {"envelope": {"insert_id": name}}
            yield event("Session Record", "copied", Turn_Count=value, **key)
            yield product_event("Copied", seats=value, **key)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    warehouse = Warehouse(folder / "warehouse.duckdb")
    warehouse.build(
        events=write_events(folder / "events.jsonl", [*events(), *ties()]),
        vars={
            "score_scales": {"csat": {"worst": 1, "best": 5}, "fifths": {"worst": 0.2, "best": 1}},
            "reporting_timezone": "Asia/Tokyo",
            "retentions": [
                {
                    "name": name,
                    "start": {"event": start, "where": "person_id = 'once'"},
                    "return": ASKED,
                }
                for name, start in [("again", ASKED), ("after", "[Agent] Session Record")]
            ],
        },
        env={"AGENT_AS_OF": "2026-10-05T18:10:00Z", "TZ": "America/Lima"},
    )
    return warehouse


def session(warehouse, session_id, columns):
    [row] = warehouse.rows(
        f"select {columns} from session_records where session_id = ?", session_id
    )
    return row


@pytest.mark.parametrize("number", range(len(TIMES)), ids=[str(time) for time in TIMES])
def test_every_spelling_of_a_time_is_the_same_instant(built, number):
    assert session(built, f"time-{number}", "started_at") == (NINE,)


def test_a_value_of_the_wrong_type_is_null_and_counted_and_its_event_kept(built):
    assert session(built, "misfit", "ai_response_count, total_tokens, avg_latency_ms") == (
        2,
        5,
        None,
    )
    names = ["Cost USD", "Input Tokens", "Is Error", "Latency Ms", "Session Cost USD", "Tags"]
    assert built.rows("select property, event_count from invalid_values order by property") == [
        *((f"[Agent] {name}", 1) for name in names),
        ("time", 1),
    ]


def test_events_without_time_or_id_go_by_turn_id_and_content(built):
    assert session(built, "untimed", "event_count, turn_count") == (3, 2)


def test_an_event_counts_once_across_forms_with_different_keys(built):
    assert session(built, "forms", "event_count") == (1,)
    assert session(built, "other-sender", "event_count") == (1,)


def test_nan_is_no_id_and_no_time(built):
    assert session(built, "gaps", "ai_response_count, user_id, duration_ms") == (2, None, 1000)


def test_ids_are_read_as_they_were_before_a_data_frame_held_them(built):
    users = built.rows(
        "select user_id from events where event_type = 'Numbered' order by occurred_at"
    )
    assert users == [("10016",)] * 3 + [(None,), ("v1.0",)]


def test_keys_that_are_null_do_not_make_another_event(built):
    assert session(built, "null-keys", "ai_response_count") == (1,)


def test_of_copies_that_disagree_the_earliest_counts(built):
    assert session(built, "disagree", "input_tokens") == (1,)


def test_of_copies_of_one_instant_the_same_one_counts_whichever_came_first(built):
    records = "main_staging.stg_session_records where session_id = 'copied'"
    products = "main_staging.stg_product_events where event_type = 'Copied'"
    for value, rows in [("turn_count", records), ("properties['seats']", products)]:
        assert built.rows(f"select count(*), count(distinct {value}) from {rows}") == [(2, 1)]


def test_a_servers_properties_are_typed(built):
    assert built.rows(
        "select turn_count, models_used, task_completed, evaluated_at, user_intent"
        " from main_staging.stg_events where session_id = 'only-from-server'"
    ) == [(4, ["a", "b"], True, NINE, None)]


def test_older_forms_are_read(built):
    assert built.value("select text from transcripts where session_id = 'old'") == "Hello, world"
    assert session(built, "old", "score_count") == (0,)
    assert built.rows(
        "select evaluator_name, output_type, primary_label, score from evaluator_results"
        " where session_id = 'old' and origin = 'imported' order by all"
    ) == [("area", "classification", "billing", None), ("rubric", "score", None, 0.2)]


def test_a_servers_record_is_not_activity(built):
    assert built.rows("from session_records where session_id = 'only-from-server'") == []


def test_unknown_properties_stay_reachable(built):
    novelty = "max(event_properties['[Agent] Novelty'])"
    assert built.value(f"select {novelty} from main_staging.stg_event_payloads") == "7"
    assert (
        built.value("select max(properties['plan']) from main_staging.stg_product_events") == "pro"
    )


def test_span_kind_routes_spans(built):
    assert session(built, "routed", "tool_call_count, ai_response_count, total_tokens") == (
        1,
        1,
        10,
    )


def test_context_keeps_the_first_value_of_each_key(built):
    assert session(built, "context", "context") == ({"seats": "3", "surface": "web"},)
    assert built.rows(
        "select context['surface'] from calls where session_id = 'context' order by event_number"
    ) == [("ios",), ("web",)]


@pytest.mark.parametrize("mart", ["calls", "spans", "errors"])
def test_a_step_has_its_own_context_else_its_sessions(built, mart):
    assert built.rows(
        f"select context['surface'] from {mart} where session_id = 'failures' order by event_number"
    ) == [("web",), ("ios",), ("web",)]


def test_a_greeting_is_no_answer_and_only_steps_towards_one_are_waited_for(built):
    assert built.rows(
        "select is_answered, wait_ms from turns where session_id like 'greet%' order by session_id"
    ) == [(True, 3000), (False, None)]


def test_a_wait_begins_with_the_span_around_its_turn(built):
    assert built.rows("select wait_ms from turns where session_id = 'wrapped'") == [(5000,)] * 2


def test_a_score_on_a_message_is_an_event_of_that_session(built):
    assert built.rows(
        "select session_id, evaluation_source from events where score_name = 'late'"
    ) == [("greeted", "user")]


def test_a_session_does_not_belong_to_its_reviewer(built):
    assert session(built, "anonymous", "user_id, device_id") == (None, "d")


def test_a_request_for_a_tool_is_not_an_answer(built):
    assert built.value("select is_answered from turns where session_id = 'anonymous'") is False


def test_a_function_calls_result_starts_no_turn(built):
    assert session(built, "tool-loop", "turn_count") == (1,)


@pytest.mark.parametrize(
    ("session_id", "is_negative"),
    [("scored-by-None", True), ("scored-by-monitor", None), ("flagged", True)],
)
def test_a_session_and_its_signal_agree_on_negative_feedback(built, session_id, is_negative):
    sql = "select binary_label from evaluator_results where session_id = ? and evaluator_name = ?"
    assert (
        built.value(f"{sql} and origin = 'warehouse'", session_id, "negative_feedback")
        is is_negative
    )
    assert session(built, session_id, "has_negative_feedback") == (is_negative,)


def test_an_event_with_no_time_does_not_widen_the_range_of_the_data(built):
    assert built.value("select first_event_at from data_range") == datetime(2026, 10, 4, 18)


def test_a_call_without_a_session_is_still_spend(built):
    assert built.value("select cost_usd from cost_daily where agent_id = 'stray'") == 2.5


def test_a_call_that_failed_without_tokens_is_not_unpriced(built):
    assert session(built, "failed", "cost_usd, unpriced_call_count") == (None, 0)


@pytest.mark.parametrize("mart", ["calls", "events"])
def test_a_total_of_tokens_needs_only_one_of_its_parts(built, mart):
    assert built.value(f"select max(total_tokens) from {mart} where session_id = 'cached'") == 1000


def test_a_call_keeps_both_costs(built):
    assert built.rows(
        "select cost_source, cost_usd, list_cost_usd, cache_savings_usd"
        " from calls where session_id = 'cached'"
    ) == [("reported", 1, 0.002, 0.0005)]


@pytest.mark.parametrize(
    ("session_id", "reason"),
    [
        ("ended", "explicit_close"),
        ("resumed", None),
        ("idle", "timeout"),
        ("patient", None),
        ("patient-context", None),
        ("day-long", "timeout"),
    ],
)
def test_closing(built, session_id, reason):
    assert session(built, session_id, "is_closed, close_reason") == (reason is not None, reason)


def test_a_score_is_negative_only_on_a_known_scale(built):
    assert session(built, "ended", "user_score, has_negative_feedback") == (0.25, True)
    assert session(built, "idle", "user_score") == (None,)


def test_days_follow_the_reporting_time_zone(built):
    assert session(built, "ended", "session_date") == (date(2026, 10, 6),)


def test_percentiles_leave_out_what_was_not_measured(built):
    assert built.rows(
        "select step_count, p50_ms, p95_ms, ttfb_p50_ms from latency_daily where agent_id = 'timed'"
    ) == [(4, 200, 380, 100)]


def test_privacy_mode_is_inferred_where_it_is_not_named(built):
    assert session(built, "old", "privacy_mode") == ("full",)
    assert session(built, "timed", "privacy_mode") == ("metadata_only",)


def test_the_middle_of_a_scale_is_not_negative(built):
    assert session(built, "middling", "has_negative_feedback") == (False,)


def test_a_sessions_own_last_message_is_no_return_after_it(built):
    assert built.rows(
        "select retention_name, cohort_size, retained_count from retention "
        "where period_number = 0 order by 1"
    ) == [("after", 1, 0), ("again", 1, 1)]
