import pytest
from evaluators.batches import batch, reply, user
from evaluators.custom import column, results
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

AREAS = {"kind": "keywords", "labels": {"billing": ["refund", "invoice"], "login": ["password"]}}
BOTH = [user("My password fails."), user("A refund too."), user("And the invoice.")]


def finds(keyword, text):
    return column("binary_label", batch([user(text)]), kind="keywords", keywords=[keyword])[0]


@pytest.mark.parametrize(
    ("keyword", "text", "expected"),
    [
        ("refund", "REFUNDS, now", True),
        ("invoice", "I was invoiced", True),
        ("invoice", "about invoicing", True),
        ("invoice", "invoic", False),
        ("we", "a wing", False),
        ("car", "my card", False),
        ("fund", "a refund", False),
        ("caf", "au café", False),
        ("élan", "Élan vital", True),
        ("退款", "我要退款吗", True),
        ("cancel*", "a cancellation", True),
        ("log in", "log\n in", True),
        ("can't", "I can\u2019t", True),
        ("c++", "in C++ please", True),
        ("a.b", "axb", False),
        (404, "error 404", True),
        (r"/inv-\d{4}/", "see INV-2041", True),
    ],
)
def test_how_a_keyword_matches(keyword, text, expected):
    assert finds(keyword, text) is expected


@hypothesis_settings(max_examples=25)
@given(st.text(st.characters(categories=["L", "N", "P", "S"], exclude_characters="/*"), min_size=1))
def test_any_keyword_finds_itself(keyword):
    assert finds(keyword, f"so {keyword} then")


def test_the_label_in_most_messages_comes_first():
    (single,) = results(batch(BOTH), **AREAS)
    (multiple,) = results(batch(BOTH), **AREAS, selection_mode="multiple")
    assert (single["primary_label"], single["secondary_labels"]) == ("billing", None)
    assert (multiple["primary_label"], multiple["secondary_labels"]) == ("billing", ["login"])
    assert (single["evidence"], single["evidence_event_number"]) == ("A refund too.", 2)


def test_a_score_is_the_share_of_labels_found():
    sessions = batch(BOTH, [user("refund")], [user("hello")], [user()])
    assert column("score", sessions, **AREAS, output_type="score") == [1, 0.5, 0, None]


def test_no_text_is_null_and_no_match_is_otherwise():
    sessions = batch([user()], [user("Hello"), reply("A refund?")])
    assert column("primary_label", sessions, **AREAS, otherwise="other") == [None, "other"]
    assert column("primary_label", sessions, **AREAS, read="agent") == [None, "billing"]


def test_evidence_hides_secrets():
    (evidence,) = column("evidence", batch([user("My password is hunter2")]), **AREAS)
    assert "hunter2" not in evidence
