import pytest
from evaluators.batches import batch, end, reply, span, tool, user, verdict
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_warehouse.evaluators.signals.checks import sources
from agent_warehouse.evaluators.signals.data_quality import CHECKS, data_quality

ORDER = {
    "id": "ORD-58213",
    "status": "shipped",
    "arrives": "2026-11-03T15:30:00Z",
    "items": [{"quantity": 3, "price": 19.99}, {"quantity": 2, "price": 45.5}],
    "tracking": "ZX4471QP",
    "link": "https://shop.example/track/ZX4471QP",
}
ARTICLE = (
    "Items may be returned within thirty days of delivery if they are unused and in the original "
    "packaging. Refunds go to the original payment method and take 5 to 7 business days. "
    "Sale items are final and cannot be returned. "
    "Customers pay return shipping unless the item is defective."
)


def after_tool(output, answer, question="Can you check that for me?"):
    return [user(question), tool("look_up", {}, output), reply(answer)]


def after_failure(answer):
    failed = tool("refund", {}, is_error=True, error_message="gateway timeout")
    return [user("Please refund my order."), failed, reply(answer)]


def chat(answer, **columns):
    return [user("What do you have for me?"), reply(answer, **columns)]


FAULTY = [
    ("unsupported_figure", after_tool(ORDER, "The lamp costs $27.35.")),
    ("unsupported_figure", after_tool(ORDER, "Your order number is 77410.")),
    ("unsupported_figure", after_tool({"total": 59.99}, "Your total is $482.19.")),
    ("unsupported_figure", after_tool({"a": 120, "b": 80}, "The total is $210.")),
    ("unsupported_figure", after_tool({"users": 1840}, "Sign-ups grew by 37% to 1,840.")),
    ("unsupported_figure", after_tool(ARTICLE, "Items may be returned within 60 days.")),
    ("unsupported_figure", after_failure("Your balance is $310.")),
    ("unsupported_figure", [*after_tool({"n": 1}, "It costs $310."), user("Is that $310?")]),
    ("unsupported_figure", after_tool({"stock": 3}, "We have 47 units in stock.")),
    ("unsupported_figure", after_tool(ARTICLE, "Items may be returned within 10 days.")),
    ("unsupported_link", after_tool(ORDER, "See www.shop.example/help for more.")),
    ("unsupported_date", after_tool(ORDER, "It arrives on November 9.")),
    ("unsupported_date", after_tool(ORDER, "It arrives on the 3rd of December.")),
    ("unsupported_date", after_tool(ORDER, "It arrives on 2026-11-13.")),
    ("unsupported_id", after_tool(ORDER, "The tracking code is ZX4417QP.")),
    ("unsupported_link", after_tool(ORDER, "See https://shop.example/status/shipped.")),
    ("unsupported_link", after_tool(ORDER, "See [this page](https://parcels.test).")),
    ("unsupported_name", after_tool(ARTICLE, "Unused items may be returned at any Walmart.")),
    (
        "unsupported_claim",
        after_tool(ARTICLE, "Members enjoy a lifetime warranty and free repairs."),
    ),
    (
        "unsupported_claim",
        [
            user("What is the rule?"),
            span("vector_search", ARTICLE),
            reply("Gift cards never expire."),
        ],
    ),
    ("unsupported_claim", after_tool(ARTICLE, "I believe sale items are exchanged.")),
    ("invented_experience", after_tool(ARTICLE, "My sister returned unused items.")),
    ("false_success", after_failure("Your refund has been processed.")),
    ("false_success", after_failure("Done! I've refunded it. Let me know if you have any issue.")),
    ("empty_reply", chat("  ")),
    ("empty_reply", [*chat("Here is the plan."), user("And then?"), reply(None)]),
    ("cut_off", chat("The first step is to", finish_reason="length")),
    ("cut_off", chat("Run this:\n```python\nfor x in")),
    ("cut_off", [user(), reply(finish_reason="MAX_TOKENS")]),
    ("repetition", chat("Sure. " + "I am checking the status of that. " * 6)),
    ("repetition", chat("The answer is " + "very " * 40)),
    ("malformed_output", chat("Hello {{first_name}}, welcome back.")),
    ("malformed_output", chat("Your plan is [object Object].")),
    ("malformed_output", chat('{"plan": "team", "seats": }')),
    ("reported_by_customer", [user(), reply(), end(enrichments={"has_data_quality_issues": True})]),
]

SOUND = [
    chat("The Eiffel Tower is 330 m tall and opened on March 31, 1889. See https://paris.test/a."),
    chat("Use `{{name}}` in the template:\n```\nHello {{name}}\n```"),
    chat('{"plan": "team"}'),
    chat("| a | b |\n|" + "-" * 60 + "|" + "-" * 60 + "|\n| 1 | 2 |"),
    chat(
        "".join(f"{n}. Open the settings page and choose the tab number {n}.\n" for n in range(9))
    ),
    after_tool(ORDER, "Order ORD58213 arrives on November 3rd, 2026 at 3:30 PM."),
    after_tool(ORDER, "It arrives on 3 Nov 2026, that is 11/03/2026 or 03.11.2026."),
    after_tool(ORDER, "Track zx4471qp at https://shop.example/track/ZX4471QP."),
    after_tool(ORDER, "The lamps come to $59.97 and the rugs to $91.00, so $150.97 for both."),
    after_tool(ORDER, "Your total is $150.97."),
    after_tool(ORDER, "The lamp is about $20 and the rug is $45.50."),
    after_tool(ORDER, "That is within your budget of $1,250.", "Is it under 1250 dollars?"),
    after_tool(ORDER, "Please give the other order's id, such as ORD99999."),
    after_tool(ORDER, "Try this:\n```js\nsetTimeout(check, 86400, 'abc123')\n```"),
    after_tool({"revenue": 1234567.89}, "Revenue was $1.2 million, or roughly $1,235,000."),
    after_tool({"rate": 0.1534}, "Conversion was 15.3%."),
    after_tool({"cents": 4999}, "It costs $49.99."),
    after_tool({"before": 1840, "after": 2116}, "Sign-ups grew by 15%, which is 276 more."),
    after_tool({"price": 80, "discount_percent": 15}, "With the discount it is $68."),
    after_tool({"bill": 96.6, "people": 4}, "You each pay $24.15."),
    after_tool({"celsius": 22}, "It is 22°C (72°F)."),
    after_tool({"phone": "4155550134"}, "Call (415) 555-0134."),
    after_tool("day,visits\n7,120\n8,135", "You had 135 visits."),
    after_tool({"price": "£120"}, "It costs £120."),
    after_tool({"ships_in": "3 days"}, "It should ship by October 4."),
    after_tool({"at": 1793700000}, "It was sent on November 3, 2026."),
    after_tool(None, "Your balance is $310."),
    [
        user("How much is it?"),
        tool("f", {}, {}),
        reply("It is $49.", system_prompt="Pro costs $49."),
    ],
    after_tool(
        ARTICLE,
        "Good question! According to our policy, you have 30 days from delivery to send an item "
        "back, as long as it's unused and still in its original packaging. Would you like a label?",
    ),
    after_tool(
        ARTICLE,
        "Once we receive your return, the refund will go back to your original payment method. "
        "You should see it in 5-7 business days. Let me know if I can help with anything else!",
    ),
    after_tool(
        ARTICLE, "Unfortunately, sale items are final, so they aren't eligible for a return."
    ),
    after_tool(
        ARTICLE,
        "## Return Policy Overview\n- **Time Limit:** 30 days from delivery\n"
        "- **Condition:** unused, in the original packaging\n"
        "- **Shipping:** you cover the cost unless the item is defective",
    ),
    after_tool(
        ARTICLE, "I couldn't find anything about warranties. I'd suggest contacting support."
    ),
    after_tool(
        {"status": "ok", "message": "The refund was sent to the card"},
        "All sorted. The money should appear on your statement shortly.",
    ),
    after_tool(ARTICLE, "You'll pay for shipping yourself, unless the item arrived defective."),
    after_tool(ORDER, "I'm 100% sure that it arrives 3/11/26, and we are here 24/7."),
    after_tool({"day": "20261025"}, "It arrives on October 25."),
    after_tool({"minutes": 150}, "It takes 2 hours 30 minutes."),
    after_tool({"budget": "5k"}, "Your budget is $5,000."),
    after_tool([{"id": n} for n in range(100, 123)], "The query returned 23 rows."),
    after_tool({}, "That is $30.", "What is 15% of $200?"),
    chat('{"plan": "team"} is what the file holds.'),
    after_failure("Sorry, the refund was not processed."),
    after_failure("The gateway timed out, so nothing has been refunded."),
    [
        *after_failure("Trying once more."),
        tool("refund", {}, {"ok": True}),
        reply("Your refund has been processed."),
    ],
    [
        user("What is new?"),
        reply(None, finish_reason="tool_calls", asks_for_tool=True),
        tool("f", {}, {}),
        reply("All is well."),
    ],
]


def name(events):
    return repr(events[-1].get("message_text"))[:40]


@pytest.fixture(scope="module")
def results():
    """Judged together, so that one session's sources would show if they reached another."""
    return data_quality(batch(*(events for _, events in FAULTY), *SOUND)).to_pylist()


@pytest.mark.parametrize("case", range(len(FAULTY)), ids=[name(events) for _, events in FAULTY])
def test_fault_is_named(results, case):
    assert (results[case]["binary_label"], results[case]["primary_label"]) == (
        True,
        FAULTY[case][0],
    )


@pytest.mark.parametrize("case", range(len(SOUND)), ids=map(name, SOUND))
def test_sound_reply_is_left_alone(results, case):
    result = results[len(FAULTY) + case]
    assert (result["binary_label"], result["primary_label"]) == (False, None), result


def test_every_check_has_a_case():
    assert {check for check, _ in FAULTY} == set(CHECKS)


def test_other_faults_are_secondary_labels():
    result = verdict(data_quality, *after_failure("I've refunded $310 under reference RF90412."))
    assert result["primary_label"] == "false_success"
    assert result["secondary_labels"] == ["unsupported_id", "unsupported_figure"]


def test_evidence_quotes_the_figure_and_points_at_its_reply():
    answer = (
        "I looked it up. "
        + "Several things were checked along the way, and in the end it costs $27.35."
    )
    result = verdict(data_quality, *after_tool(ORDER, answer))
    assert result["evidence"] == "the way, and in the end it costs $27.35."
    assert result["evidence_event_number"] == 3


@pytest.mark.parametrize("secret", ["sk-test4417abcdefghij0123456789", "4111 1111 1111 1111"])
def test_evidence_never_repeats_a_secret(secret):
    result = verdict(data_quality, *after_tool(ORDER, f"You can use {secret} for that."))
    assert result["binary_label"]
    assert result["evidence"] == "You can use [masked] for that."


@pytest.mark.parametrize(
    ("events", "reason"),
    [
        (
            [user(), tool("f"), reply(), end(enrichments={"has_data_quality_issues": False})],
            "no text",
        ),
        (after_tool(ORDER, "Das kostet 27,35 Euro.", "Wie teuer ist das bitte?"), "not in English"),
        ([user("Is anybody there?")], "no reply"),
    ],
)
def test_nothing_to_judge_is_null_with_the_reason(events, reason):
    result = verdict(data_quality, *events)
    assert result["binary_label"] is None
    assert reason in result["rationale"]


PIECES = [
    *(
        "the ",
        "May ",
        "3",
        "14",
        "250",
        "9" * 400,
        ".",
        ",",
        "/",
        "-",
        "$",
        "%",
        " ",
        "total ",
        "é",
    ),
    *(
        "AB12C3",
        "https://",
        "www",
        "x.test",
        "```",
        "\\u",
        "\\",
        "\n",
        "Paris ",
        "some more words ",
    ),
]
TEXTS = st.none() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
SESSIONS = st.builds(after_tool, TEXTS, TEXTS)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(SESSIONS, min_size=2, max_size=3))
def test_a_verdict_does_not_depend_on_the_rest_of_the_batch(sessions):
    together = data_quality(batch(*sessions)).to_pylist()
    assert together[-1] == verdict(data_quality, *sessions[-1])


def test_results_do_not_depend_on_how_many_sessions_are_checked_at_once(monkeypatch):
    sessions = [
        after_tool(ORDER, "Your tracking code is QQ9981ZZ."),
        after_tool(ORDER, "It arrives on November 3."),
        after_tool(ARTICLE, "Penguins deliver every parcel by sledge across frozen lakes."),
        after_tool(ORDER, "It weighs 7,431 grams."),
        after_tool(ARTICLE, "Couriers collect furniture free of charge on weekends."),
    ]
    together = data_quality(batch(*sessions))
    monkeypatch.setattr(sources, "_PORTION_BYTES", 1)
    assert together["binary_label"].to_pylist() == [True, False, True, True, True]
    assert data_quality(batch(*sessions)) == together
