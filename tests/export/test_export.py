"""Writing Session Records and Evaluator Results back."""

import json
import shutil

import pytest
from documented import documented
from harness import Warehouse, event, write_events
from otel.spans import flat
from typer.testing import CliRunner

from agent_warehouse.cli.app import app
from agent_warehouse.errors import UserError
from agent_warehouse.publishing.publish import publish_marts


def export(warehouse, *arguments):
    command = ["export", *map(str, arguments), "--warehouse", str(warehouse.path)]
    return CliRunner().invoke(app, command, catch_exceptions=False).stdout


def exported(warehouse, *arguments):
    return [flat(json.loads(line)) for line in export(warehouse, *arguments).splitlines()]


def test_each_closed_session_has_a_record_with_its_figures(sample):
    names = ("Session ID", "user_id", "Turn Count", "Session Total Tokens", "Has Technical Failure")
    records = [event for event in exported(sample) if event["type"] == "Session Record"]
    assert [tuple(map(record.get, names)) for record in records] == sample.rows(
        """
        select session_id, user_id, turn_count, total_tokens, has_technical_failure
        from session_records where is_closed order by session_id
        """
    )


def test_no_event_pairs_a_user_with_a_device(sample):
    assert sample.value("select count(*) from session_records where user_id <> device_id") > 0
    sent = map(json.loads, export(sample).splitlines())
    assert all(("user_id" in event) != ("device_id" in event) for event in sent)


def test_results_that_were_not_judged_are_left_out(sample):
    results = [e for e in exported(sample) if e.get("Evaluator Name") == "task_completion"]
    assert [(result["Session ID"], result["Binary Label"]) for result in results] == sample.rows(
        """
        select session_id, binary_label from evaluator_results
        where evaluator_name = 'task_completion' and origin = 'warehouse'
            and binary_label is not null
        order by session_id
        """
    )


def test_a_file_is_the_same_each_time_and_its_insert_ids_are_unique(sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    export(sample, *documented("sharing.md", "export")[0])
    text = (tmp_path / "results.jsonl").read_text(encoding="utf-8")
    insert_ids = [json.loads(line)["insert_id"] for line in text.splitlines()]
    assert text == export(sample) and len(set(insert_ids)) == len(insert_ids)


def test_it_replaces_an_export_but_no_other_events(sample, tmp_path):
    path = tmp_path / "events.jsonl"
    for _ in range(2):
        export(sample, path, "--since", "2026-11-25")
    sent = write_events(path, [event("User Message", "s1", 0)]).read_text()
    with pytest.raises(UserError, match="did not write"):
        export(sample, path)
    assert path.read_text() == sent


def test_since_and_no_text_narrow_it(sample):
    events = exported(sample, *documented("sharing.md", "export")[1])
    closed = sample.rows("select session_id from session_records where closed_at >= '2026-11-25'")
    assert closed and {(event["Session ID"],) for event in events} == set(closed)
    assert not any("Rationale" in event or "Evidence" in event for event in events)


def test_a_parquet_copy_gives_the_same_events(sample, tmp_path):
    publish_marts(sample.path, tmp_path / "marts", include_text=True)
    assert export(Warehouse(tmp_path / "marts")) == export(sample)


@pytest.mark.slow
def test_loading_it_back_changes_no_figures(sample, tmp_path):
    copy = Warehouse(shutil.copy(sample.path, tmp_path))
    export(copy, tmp_path / "out.jsonl")
    copy.build(tmp_path / "out.jsonl")
    for mart in ("session_records", "cost_daily", "feedback_scores", "invalid_values", "retention"):
        rows = f"select columns(lambda name: name[1] <> '_') from {mart} order by all"
        assert copy.rows(rows) == sample.rows(rows)
    verdicts = """
        select session_id, evaluator_name, binary_label, primary_label, score from evaluator_results
        where origin = ? and coalesce(binary_label::text, primary_label, score::text) is not null
    """
    assert set(copy.rows(verdicts, "warehouse")) <= set(copy.rows(verdicts, "imported"))
    assert export(copy) == export(sample)
