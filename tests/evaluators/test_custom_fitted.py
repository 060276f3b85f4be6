import pytest
from evaluators.batches import batch, reply, score, tool, user
from evaluators.custom import column, recipe, results

from agent_warehouse.errors import UserError

TOPICS = {
    "billing": ["refund my last payment", "the invoice is wrong", "I was charged twice"],
    "login": ["I forgot my password", "cannot sign in to my account", "reset my password"],
    "delivery": ["where is my parcel", "the package is late", "track my shipment"],
}
ASKED = batch(
    [user("Why was my card charged?")],
    [user("My parcel never came")],
    [user()],
    [user("你好")],
    [user("The invoice is wrong, and I forgot my password")],
)


def test_examples_label_new_wordings_and_nothing_unreadable():
    labels = column("primary_label", ASKED, kind="examples", examples=TOPICS)
    assert labels[:4] == ["billing", "delivery", None, None]


def test_examples_can_give_several_labels():
    rows = results(ASKED, kind="examples", examples=TOPICS, selection_mode="multiple")
    assert rows[1]["secondary_labels"] == []
    assert {rows[4]["primary_label"], *rows[4]["secondary_labels"]} == {"billing", "login"}


def test_examples_can_be_binary_or_scores():
    binary = {"yes": TOPICS["billing"], "No": TOPICS["delivery"]}
    assert column("binary_label", ASKED, kind="examples", examples=binary)[:2] == [True, False]
    scored = {5: TOPICS["billing"], 1: TOPICS["delivery"]}
    high, low, *_ = column("score", ASKED, kind="examples", examples=scored, output_type="score")
    assert 5 >= high > 3 > low >= 1


def test_a_file_as_a_spreadsheet_saves_it_is_the_same_evaluator(tmp_path):
    rows = [(label, text) for label, texts in TOPICS.items() for text in texts]
    (tmp_path / "a.csv").write_text("label,text\n" + "".join(f"{a},{b}\n" for a, b in rows))
    saved = "Topics\r\n\r\nText;Label\r\n" + "".join(f"{b} ;{a}\r\n" for a, b in reversed(rows))
    (tmp_path / "b.csv").write_text(saved + ";\r\n", encoding="utf-8-sig")
    (tmp_path / "c.csv").write_text("label,text\n" + "".join(f"{a},{b}\n" for a, b in rows[1:]))
    a, b, c = (
        recipe(ASKED, tmp_path, kind="examples", examples_file=f"{name}.csv").version
        for name in "abc"
    )
    assert a == b != c


def test_spellings_of_one_label_are_one_label():
    spelled = {"Late parcel.": ["my parcel never came"], "late_parcel": TOPICS["delivery"]}
    labels = column("primary_label", ASKED, kind="examples", examples=spelled | {"pay": "charged"})
    assert labels[:2] == ["pay", "late_parcel"]


def outcome(is_good, *more):
    """The words are the same either way, so only behaviour tells them apart."""
    return [user("Move my booking"), tool("move", is_error=not is_good), reply("Done."), *more]


def labels_file(folder, labels):
    rows = "".join(f"s{number},{label}\n" for number, label in enumerate(labels, 1))
    (folder / "labels.csv").write_text("session_id,label\n" + rows)
    return {"kind": "learned", "labels_file": "labels.csv"}


def test_learned_carries_behaviour_over_to_unlabelled_sessions(tmp_path):
    truth = [True, False] * 6
    rows = results(batch(*map(outcome, truth)), tmp_path, **labels_file(tmp_path, truth[:10]))
    assert [row["binary_label"] for row in rows] == truth
    assert "10 labelled sessions. Cross-validated balanced accuracy 1.00" in rows[0]["rationale"]


def test_learned_does_not_grade_its_own_homework(tmp_path):
    names = ["ant", "bee", "cow", "dog", "eel", "fox", "gnu", "hen", "ibis", "jay"]
    sessions = batch(*([user(f"{name} {name}")] for name in names))
    rows = results(sessions, tmp_path, **labels_file(tmp_path, [True, False] * 5))
    assert "balanced accuracy 0.50" in rows[0]["rationale"]
    assert [row["binary_label"] for row in rows] != [True, False] * 5


@pytest.mark.parametrize("output_type", ["binary", "score"])
def test_learned_takes_labels_from_reviewers_only(output_type):
    reviewed = [outcome(good, score(good * 1.0, "qa", "reviewer")) for good in [True, False] * 4]
    sessions = batch(*reviewed, outcome(True, score(0.0, "qa")), outcome(False))
    good, bad = results(sessions, kind="learned", score_name="qa", output_type=output_type)[-2:]
    assert "from 8 labelled" in good["rationale"]
    value = "score" if output_type == "score" else "binary_label"
    assert good[value] > bad[value]


def test_learned_waits_for_enough_labelled_sessions(tmp_path):
    settings = labels_file(tmp_path, [True, False] * 5)
    few, enough = batch(outcome(True)), batch(*map(outcome, [True, False] * 2))
    (row,) = results(few, tmp_path, **settings)
    assert row["binary_label"] is None
    assert row["rationale"].startswith("Too few")
    assert recipe(few, tmp_path, **settings).version != recipe(enough, tmp_path, **settings).version


def test_learned_refuses_labels_that_contradict(tmp_path):
    (tmp_path / "labels.csv").write_text("session_id,label\ns1,yes\ns1,no\n")
    with pytest.raises(UserError, match="labels_file: the session s1 has different labels"):
        recipe(ASKED, tmp_path, kind="learned", labels_file="labels.csv")


def test_rows_without_a_label_are_reported(tmp_path, capsys):
    recipe(ASKED, tmp_path, **labels_file(tmp_path, [True, "", False]))
    assert "no session_id or label, the first on line 3" in capsys.readouterr().err


def test_a_label_that_changes_the_output_type_changes_the_version(tmp_path):
    versions = {
        recipe(batch(outcome(True)), tmp_path, **labels_file(tmp_path, ["true", other])).version
        for other in ("false", "unsure")
    }
    assert len(versions) == 2
