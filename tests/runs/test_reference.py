import json

import pytest
from evaluators.batches import batch, reply, tool, user
from hypothesis import given
from hypothesis import strategies as st

from agent_warehouse.errors import UserError
from agent_warehouse.runs.against_reference import judge
from agent_warehouse.runs.effects import Effects
from agent_warehouse.runs.matching import MadeCall, pair_up
from agent_warehouse.runs.reference import ExpectedCall, read_reference

LOOK_UP = ExpectedCall(name="get_order", arguments={"id": 7})
CANCEL = ExpectedCall(name="cancel_order", arguments={"id": 7})
REFUND = ExpectedCall(
    name="refund",
    arguments={"id": 7, "to": {"any_of": ["card", "credit card"]}, "notify": True},
    optional=["notify"],
)
CANCELLED = tool("cancel_order", {"id": 7})


def judged(expected, calls, effects=None):
    sessions, rows = judge(batch([user("Hi"), *calls, reply("Done")]), {"s1": expected}, effects)
    return sessions["score"][0].as_py(), rows.to_pylist()


@pytest.mark.parametrize(
    ("expected", "calls", "score"),
    [
        ([LOOK_UP, CANCEL], [CANCELLED], 3),
        ([CANCEL], [tool("list_orders", {}), tool("cancel_order", {"id": 7.0})], 3),
        ([CANCEL, REFUND], [tool("refund", {"to": "Credit Card", "id": 7}), CANCELLED], 3),
        ([CANCEL], [tool("cancel_order", {"id": 8}, is_error=True), CANCELLED], 3),
        ([ExpectedCall(name="cancel_order")], [CANCELLED], 3),
        ([ExpectedCall(name="cancel_order")], [tool("cancel_order")], 3),
        (
            [ExpectedCall(name=" pay ", arguments={"to": "Zoe\u0308"})],
            [tool("pay", {"to": "zoë"})],
            3,
        ),
        ([], [], 3),
        ([CANCEL, REFUND], [CANCELLED], 2),
        ([CANCEL], [], 1),
        ([CANCEL], [tool("cancel_order", {"id": 7}, "Error: too late")], 1),
        ([CANCEL], [tool("cancel_order", {"id": 8})], 1),
        ([CANCEL], [CANCELLED, CANCELLED], 1),
        ([], [CANCELLED], 1),
        ([], [tool("frobnicate", {})], 1),
        ([CANCEL], [tool("cancel_order")], None),
        ([CANCEL, REFUND], [tool("refund")], 1),
        ([CANCEL], [tool("cancel_order"), tool("cancel_order")], 1),
    ],
)
def test_completeness(expected, calls, score):
    assert judged(expected, calls)[0] == score


@pytest.mark.parametrize("last", [reply(is_error=True), tool("get_order", {}, is_error=True)])
def test_a_session_that_crashed_does_not_pass_for_changing_nothing(last):
    sessions, _ = judge(batch([user("Hi"), last]), {"s1": []})
    assert sessions["score"].to_pylist() == [1]


def test_users_overrule_what_a_name_suggests():
    assert judged([], [tool("frobnicate", {})], Effects(read_only=["frob*"]))[0] == 3
    assert judged([LOOK_UP], [], Effects(changing=["get_order"]))[0] == 1


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        *[(name, False) for name in ["getOrder", "order_lookup", "crm.search", "order_status"]],
        *[(name, True) for name in ["get_or_create_user", "check_in", "add_to_list", "order_food"]],
        *[(name, True) for name in ["mark_as_read", "list_delete"]],
        *[(name, False) for name in ["escalate", "transfer_to_human_agents", "escalateToBilling"]],
        *[(name, False) for name in ["crm_escalate_ticket", "handoff-to-live-agent"]],
        *[(name, False) for name in ["transfer_to_human_expert", "handoff_to_live_chat"]],
        *[(name, False) for name in ["escalate_incident", "escalate_for_review", "escalate_tier2"]],
        *[(name, True) for name in ["request_support_refund", "escalate_and_refund"]],
        *[(name, True) for name in ["escalate_token", "transfer_child_support_payment"]],
    ],
)
def test_which_tools_change_something(name, changes):
    assert Effects().changes(name) is changes


def test_each_call_is_judged_against_the_closest_expected_one():
    _, rows = judged(
        [LOOK_UP, REFUND],
        [
            tool("get_order", {"id": 7}),
            tool("get_order", {"id": 9}),
            tool("refund", {"id": 7}),
            tool("refund", {"id": 7, "to": "cash"}),
            tool("refund", {"id": 7, "to": "card", "notify": 1}),
            CANCELLED,
        ],
    )
    checks = ["tool_choice", "keys_complete", "values_correct", "format_correct", "tool_calling"]
    assert [[row[check] for check in checks] for row in rows] == [
        [True, True, True, True, True],
        [True, None, None, None, None],
        [True, False, True, True, False],
        [True, True, False, True, False],
        [True, True, True, False, False],
        [False, None, None, None, None],
    ]


@given(
    st.lists(st.tuples(st.integers(0, 3), st.lists(st.integers(0, 3))), max_size=6), st.randoms()
)
def test_calls_that_can_all_be_paired_are_in_any_order(choices, random):
    expected = [ExpectedCall(name="f", arguments={"n": {"any_of": [*m, n]}}) for n, m in choices]
    made = [MadeCall("f", {"n": n}, False) for n, _ in choices]
    random.shuffle(made)
    assert sorted(pair_up(expected, made).values()) == list(range(len(made)))


ENTRY = {"session_id": "s1", "tool_calls": [{"name": "cancel_order", "arguments": {"id": 7}}]}
LINE = json.dumps(ENTRY)


@pytest.mark.parametrize("content", [f"\ufeff\r\n{LINE}\r\n{LINE}", json.dumps([ENTRY], indent=2)])
def test_a_reference_as_people_save_it(tmp_path, content):
    (tmp_path / "r.jsonl").write_text(content, encoding="utf-8")
    assert read_reference(tmp_path / "r.jsonl") == {"s1": [CANCEL]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "lists no sessions"),
        (f"{LINE}\n{{oops", "line 2: Invalid JSON"),
        ('{"session_id": "s1"}', "line 1: tool_calls: Field required"),
        (LINE.replace("arguments", "args"), "tool_calls.0.args"),
        (f"{LINE}\n{LINE.replace('7', '8')}", "line 2: this session is listed before"),
    ],
)
def test_a_mistake_in_a_reference_is_named(tmp_path, content, message):
    (tmp_path / "r.jsonl").write_text(content)
    with pytest.raises(UserError, match=f"r.jsonl.*{message}"):
        read_reference(tmp_path / "r.jsonl")
