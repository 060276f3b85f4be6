"""The rule for what is judged again, on small tables in place of a warehouse."""

from collections import Counter
from datetime import timedelta

import pyarrow as pa
import pytest
from evaluators.batches import START, batch, reply, score, tool, user
from evaluators.custom import inputs_of
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_warehouse.evaluators.batch import Evaluator
from agent_warehouse.evaluators.custom.recipe import Recipe
from agent_warehouse.evaluators.judging import changed_judgements
from agent_warehouse.evaluators.registry import recipes

STEPS = [user("Hi"), tool("find", {}), reply("Hello")]


def counting(name, version, seen):
    def judge(batch):
        seen.update((session, name) for session in batch.session_ids.to_pylist())
        return pa.table({"score": [float(n) for n in Counter(batch.session_of_event).values()]})

    return Recipe(name, version, lambda: Evaluator(name, version, "score", judge))


def build(sizes, versions, stored):
    """The rows after a build, as by_key would leave them, and what was judged in it."""
    inputs, seen = inputs_of(batch(*(STEPS[:size] for size in sizes))), Counter()
    evaluators = [counting(name, version, seen) for name, version in versions.items()]
    before = inputs.engine.from_arrow(stored) if stored is not None else None
    rows = inputs.engine.collect(changed_judgements(inputs, evaluators, None, before))
    if stored is not None:
        keys = {(row["session_id"], row["evaluator_name"]) for row in rows.to_pylist()}
        kept = [r for r in stored.to_pylist() if (r["session_id"], r["evaluator_name"]) not in keys]
        rows = pa.concat_tables([rows, pa.Table.from_pylist(kept, rows.schema)])
    return rows, seen


def live(rows):
    found = rows.drop_columns("_evaluated_at").to_pylist()
    return sorted((row for row in found if row["evaluator_version"]), key=str)


STATE = st.tuples(
    st.lists(st.integers(0, 3), max_size=3),
    st.dictionaries(st.sampled_from("ab"), st.sampled_from("12")),
)


@settings(max_examples=12)
@given(STATE, STATE)
def test_a_second_build_judges_only_what_changed_and_ends_as_a_first_one_would(old, new):
    def wanted(sizes, versions):
        sessions = [(f"s{number}", size) for number, size in enumerate(sizes, 1) if size]
        return {
            (session, name, size, v) for session, size in sessions for name, v in versions.items()
        }

    stored, _ = build(*old, None)
    rows, seen = build(*new, stored)
    assert live(rows) == live(build(*new, None)[0])
    assert seen == Counter(key[:2] for key in wanted(*new) - wanted(*old))


@pytest.mark.parametrize("few", [2, 1000])
@pytest.mark.parametrize("session_id", ["plain", "o'brien\\ {due}"])
def test_few_and_many_due_sessions_are_judged_whatever_their_ids(monkeypatch, few, session_id):
    monkeypatch.setattr("agent_warehouse.evaluators.judging._FEW_SESSIONS", few)
    inputs, seen = inputs_of(batch([user(session_id=session_id)], STEPS)), Counter()
    changed_judgements(inputs, [counting("a", "1", seen)], None, None)
    assert seen == {(session_id, "a"): 1, ("s2", "a"): 1}


@settings(max_examples=15)
@given(
    st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=4), min_size=1, max_size=8),
    st.integers(1, 6),
)
def test_slices_by_time_give_each_session_once_and_whole(moments, slice_events):
    sessions = [
        [user(occurred_at=START + timedelta(milliseconds=moment)) for moment in each]
        for each in moments
    ]
    inputs, seen = inputs_of(batch(*sessions)), Counter()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("agent_warehouse.evaluators.judging._FEW_SESSIONS", 1)
        patch.setattr("agent_warehouse.evaluators.reading.SLICE_EVENTS", slice_events)
        rows = changed_judgements(inputs, [counting("a", "1", seen)], None, None)
    sizes = inputs.engine.collect(rows).sort_by("session_id")["score"].to_pylist()
    assert sizes == [len(each) for each in moments]


def test_signals_judge_rated_sessions_a_second_time_without_the_scores():
    chat = [user("What are your opening hours?"), reply("We open at nine.")]
    inputs = inputs_of(batch([*chat, score(0.0, comment="Useless and wrong")], chat))
    judged = changed_judgements(inputs, recipes({}, inputs), None, None)
    rows = judged.filter("evaluator_name = 'user_friction'").order("session_id")
    found = rows.select("binary_label, was_judged_blind, blind_value").fetchall()
    assert found == [(True, True, 0), (False, False, None)]


def test_worker_processes_judge_as_this_one_does(monkeypatch, tmp_path):
    (tmp_path / "checks.py").write_text("def length(events):\n    return len(events)\n")
    topics = {"greeting": ["Hi", "Hello there"], "billing": ["refund", "my invoice"]}
    custom = [
        {"name": "length", "kind": "python", "function": "checks:length"},
        {"name": "topic", "kind": "examples", "examples": topics},
        {"name": "words", "kind": "keywords", "labels": topics},
    ]
    inputs = inputs_of(batch(*(STEPS[: 1 + number % 3] for number in range(12))))
    evaluators = recipes({"custom_evaluators": custom, "config_dir": str(tmp_path)}, inputs)

    def judged():
        return live(inputs.engine.collect(changed_judgements(inputs, evaluators, None, None)))

    in_one_batch = judged()
    monkeypatch.setattr("agent_warehouse.engine.duck.WORKERS", 2)
    monkeypatch.setattr("agent_warehouse.engine.duck.FETCH_ROWS", 1)
    monkeypatch.setattr("agent_warehouse.engine.base.BATCH_ROWS", 6)
    assert judged() == in_one_batch
    assert len(in_one_batch) > 12 * len(evaluators)


def test_only_the_sessions_on_which_a_function_failed_are_judged_again(tmp_path):
    (tmp_path / "odd.py").write_text("def check(events):\n    return 1 / (len(events) - 1)\n")
    inputs = inputs_of(batch(STEPS[:1], [STEPS[0], STEPS[2]]))
    entry = {"name": "odd", "kind": "python", "function": f"{tmp_path}/odd.py:check"}
    made, engine = recipes({"custom_evaluators": [entry]}, inputs, "python"), inputs.engine
    stored = engine.from_arrow(engine.collect(changed_judgements(inputs, made, None, None)))
    again = engine.collect(changed_judgements(inputs, made, None, stored))
    assert again["session_id"].to_pylist() == ["s1"]
