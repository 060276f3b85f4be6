import json

import pytest
from evaluators.judge_server import answer, judge_server
from harness import event, write_events

SIGNALS = {
    "task_completion",
    "response_quality",
    "user_friction",
    "user_intent",
    "session_safety",
    "data_quality",
    "negative_feedback",
}
TOOLS = [
    {
        "name": "find_order",
        "description": "Find an order",
        "parameters": {"type": "object", "properties": {"id": {}}, "required": ["id"]},
    }
]


def chat(session, text="Please find my order 12.", second=0, **response):
    return [
        event("User Message", session, second, text=text),
        event("AI Response", session, second + 2, text="Here it is.", **response),
        event("Session End", session, second + 3),
    ]


def rating(session, name, value, source="user"):
    return event("Score", session, 9, Score_Name=name, Score_Value=value, Evaluation_Source=source)


def judged_at(warehouse):
    rows = warehouse.rows(
        "select session_id, evaluator_name, _evaluated_at from evaluator_results"
        " where origin = 'warehouse'"
    )
    return {(session, name): at for session, name, at in rows}


def test_every_closed_session_of_the_sample_has_every_signal_with_its_reason(sample):
    closed = sample.rows("select session_id from session_records where is_closed")
    assert judged_at(sample).keys() == {
        (session, name) for (session,) in closed for name in SIGNALS
    }
    assert not sample.rows(
        "from evaluator_results where origin = 'warehouse' and (rationale is null"
        " or evidence is null and coalesce(binary_label::text, primary_label, score::text) <> '')"
    )


def test_every_tool_call_of_the_sample_is_evaluated_once(sample):
    calls = sample.value("select sum(tool_call_count) from session_records where is_closed")
    counts = (
        "select count(*), count(distinct (session_id, event_number)) from tool_call_evaluations"
    )
    assert sample.rows(counts) == [(calls, calls)]


@pytest.mark.slow
def test_sessions_are_judged_again_only_when_what_evaluators_read_changes(warehouse, tmp_path):
    folder = tmp_path / "events"
    env = {"AGENT_AS_OF": "2026-10-05 09:10:00"}
    first = [
        *chat("same"),
        *chat("grows"),
        *chat("reopens"),
        *chat("rated"),
        rating("rated", "csat", 2),
        *chat("hash_only", Tool_Definitions_Hash="h"),
        event("Tool Call", "hash_only", 1, Tool_Name="find_order", Tool_Input="{}"),
    ]
    write_events(folder / "1.jsonl", first)
    (tmp_path / "my_checks.py").write_text("def length(events):\n    return len(events)\n")
    custom = [
        {"name": "length", "kind": "python", "function": "my_checks:length"},
        {"name": "edited", "kind": "keywords", "keywords": ["{{ refund }}"]},
        {"name": "removed", "kind": "keywords", "keywords": ["order"]},
    ]
    warehouse.build(events=folder, env=env, vars={"custom_evaluators": custom})
    before = judged_at(warehouse)
    assert warehouse.value("select keys_complete from tool_call_evaluations") is None

    second = [
        *chat("grows", "That is wrong, this is useless.", second=20),
        event("User Message", "reopens", 500, text="One more thing"),
        *chat("definer", Tool_Definitions_Hash="h", Tool_Definitions=json.dumps(TOOLS)),
    ]
    write_events(folder / "2.jsonl", second)
    settings = {
        "custom_evaluators": [custom[0], custom[1] | {"keywords": ["order"]}],
        "score_scales": {"csat": {"worst": 1, "best": 5}},
        "model_prices": [{"model": "m", "input_usd_per_mtok": 1, "output_usd_per_mtok": 1}],
    }
    warehouse.build(events=folder, env=env, vars=settings)
    after = judged_at(warehouse)

    names = SIGNALS | {"length", "edited"}
    sessions = ["same", "grows", "rated", "hash_only", "definer"]
    assert after.keys() == {(session, name) for session in sessions for name in names}
    kept = {key for key, at in after.items() if before.get(key) == at}
    assert kept == {("same", name) for name in names - {"edited"}}
    assert warehouse.value("select keys_complete from tool_call_evaluations") is False
    friction = dict(warehouse.rows("select session_id, has_user_friction from session_records"))
    assert (friction["grows"], friction["rated"], friction["reopens"]) == (True, True, None)


@pytest.mark.slow
def test_llm_answers_are_capped_retried_and_kept_through_a_full_refresh(warehouse, tmp_path):
    sessions = [chat("fails", "flaky", 30), chat("answered", second=20), chat("waits", second=10)]
    private = [event("User Message", "private", 40), event("Session End", "private", 41)]
    events = write_events(tmp_path / "events.jsonl", sum(sessions, private))
    labels = "select session_id, binary_label from evaluator_results where evaluator_name = 'tone'"

    with judge_server(lambda log: 500 if "flaky" in log else answer(True)) as server:
        judge = {"name": "tone", "kind": "llm", "prompt": "Ours?", "base_url": server.url}
        settings = {"custom_evaluators": [judge | {"max_calls": 2, "retries": 0}]}
        said = warehouse.build(events=events, vars=settings).stdout
        assert "got answers for 1 of 2 sessions. That is max_calls" in said and "500" in said
        expected = {"fails": None, "answered": True, "waits": None, "private": None}
        assert dict(warehouse.rows(labels)) == expected
        assert "500" in warehouse.value(
            "select rationale from evaluator_results"
            " where evaluator_name = 'tone' and session_id = 'fails'"
        )

        server.reply = lambda log: answer(False)
        for full_refresh in (False, True):
            warehouse.build(vars=settings, full_refresh=full_refresh)
            assert dict(warehouse.rows(labels)) == expected | {"fails": False, "waits": False}
            assert len(server.requests) == 4


@pytest.mark.slow
def test_imported_results_stand_beside_ours_and_are_compared_with_people(warehouse, tmp_path):
    def result(session, second, label):
        named = {"Evaluator_Name": "rude", "Evaluator_Output_Type": "binary"}
        return event("Evaluator Result", session, second, Binary_Label=label, **named)

    enrichments = json.dumps({"rubrics": [{"name": "helpful", "score": 0.9}]})
    events = [
        *chat("a"),
        *chat("b", "A refund, please."),
        *chat("c", "A refund for me too."),
        result("a", 60, False),
        result("a", 50, True),
        event("Topic Classification", "a", 50, Topic="area", Primary_Label="orders"),
        rating("a", "accuracy", 0.7, source="ai"),
        event("Session Record", "a", 50, Task_Completed="False", Response_Quality="True"),
        event("Session Enrichment", "a", 50, Enrichments=enrichments),
        *(
            rating(session, "thumbs", value)
            for session, value in zip("abc", (1, 0, 1), strict=True)
        ),
        rating("b", "refunds", 1, source="reviewer"),
    ]
    refunds = {"name": "refunds", "kind": "keywords", "keywords": "refund", "detects_problem": True}
    path = write_events(tmp_path / "events.jsonl", events)
    warehouse.build(events=path, vars={"custom_evaluators": [refunds]})

    assert warehouse.rows(
        "select evaluator_name, output_type, binary_label, primary_label, score"
        " from evaluator_results where origin = 'imported' order by evaluator_name"
    ) == [
        ("accuracy", "score", None, None, 0.7),
        ("area", "classification", None, "orders", None),
        ("helpful", "score", None, None, 0.9),
        ("response_quality", "score", None, None, 1),
        ("rude", "binary", False, None, None),
        ("task_completion", "binary", False, None, None),
    ]
    counts = (
        "select both_good_count, both_bad_count, missed_count, false_alarm_count, balanced_accuracy"
        " from evaluator_agreement where evaluator_name = ? and score_name = ?"
    )
    assert warehouse.rows(counts, "refunds", "thumbs") == [(1, 1, 0, 1, 0.75)]
    assert warehouse.rows(counts, "refunds", "refunds") == [(0, 1, 0, 0, None)]
    # Only the thumbs-down showed that b went badly, and the signal gets no credit for reading it.
    assert warehouse.rows(counts, "user_friction", "thumbs") == [(2, 0, 1, 0, 0.5)]
