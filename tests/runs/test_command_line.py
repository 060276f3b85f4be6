import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
import yaml
from evaluators.judge_server import answer, judge_server
from harness import event, write_events

from agent_warehouse.project import ROOT


def report(cli, *arguments):
    result = cli(*arguments, "--json")
    assert result.code in (0, 1), result.error
    return json.loads(result.out)


def read_csv(name):
    with Path(name).open(newline="") as file:
        return {row["session_id"]: row for row in csv.DictReader(file)}


def test_a_run_agrees_with_the_marts_and_with_the_worked_question(built, cli):
    metrics = report(cli, "evaluate", "candidate", "--version", "1.5.0")["metrics"]
    sql = (ROOT / "analyses/q07_can_this_version_ship.sql").read_text()
    sql = sql.replace("{{ ref('verdict_bands') }}", "main_reference.verdict_bands")
    answers = built.records(re.sub(r"\{\{ ref\('(\w+)'\) \}\}", r"\1", sql))
    assert len(answers) == 3
    for row in answers:
        assert 0 < row["successful_share"] < 1
        assert row.items() <= metrics[row["metric_name"]].items()
    assert built.value("select count(*) from evaluation_run_scores") == 6 * built.value(
        "select count(*) from session_records where is_closed and agent_version = '1.5.0'"
    )


def test_the_gate(built, cli):
    gate = ["evaluate", "gate", "--threshold", "Task-Completeness=100,99,2", "--require"]
    failed = cli(*gate, "gOOD", "--csv", "out/scores.csv", "--markdown", "out/summary.md")
    assert failed.code == 1
    assert "Good is required, but task_completeness is Moderate" in failed.out
    assert "Gate failed" in Path("out/summary.md").read_text()
    rows = read_csv("out/scores.csv").values()
    assert {row["task_completeness"] for row in rows} == {"3", "2", "1", ""}
    assert {row["tool_calling"] for row in rows} == {"1", "0", ""}
    assert cli(*gate, "moderate").code == 0
    assert cli(*gate, "good", "--metric", "keys_complete").code == 0
    assert cli(*gate, "poor", "--sample", "29").code == 1
    passed = built.rows("select has_passed from evaluation_runs order by run_id")
    assert passed == [(False,), (True,), (True,), (False,)]


def test_metrics_can_be_listed_and_thresholds_moved_for_all(built, cli):
    options = ["--metric", "tool_choice, tool_calling", "--metric", "user_intent:a,b"]
    options += ["--threshold", "tool_calling=99,98,97", "--threshold", "9,8,7", "--sample", "5"]
    parameters = report(cli, "evaluate", "listed", *options)["parameters"]
    assert [(metric["name"], metric["passing"]) for metric in parameters["chosen_metrics"]] == [
        ("tool_performance", None),
        ("tool_calling", None),
        ("user_intent", "a,b"),
    ]
    assert parameters["thresholds"]["tool_calling"] == [99, 98, 97]
    assert parameters["thresholds"]["task_completeness"] == [9, 8, 7]


def test_what_an_evaluator_prints_stays_out_of_the_json(built, cli):
    Path("noisy.py").write_text("def check(events):\n    print('looking')\n    return True")
    Path("own.yml").write_text(
        "custom_evaluators: [{name: n, kind: python, function: 'noisy:check'}]"
    )
    run = report(cli, "evaluate", "own", "--config", "own.yml", "--metric", "n", "--sample", "3")
    assert run["metrics"]["n"]["successful_count"] == 3


def test_a_run_says_when_stored_results_are_of_several_versions(built, cli):
    with duckdb.connect(built.path) as connection:
        connection.execute("""
            update main_evaluators.int_judgements set evaluator_version = 'old'
            where session_id = (select min(session_id) from session_records)
        """)
    assert "version of an evaluator judged task_completeness" in cli("evaluate", "mixed").out


def test_a_reference_that_requires_nothing_says_so(built, cli):
    session_id = built.value("select min(session_id) from session_records where is_closed")
    calls = [{"name": "get_weather", "arguments": '{"city": "Oslo"}'}]
    write_events(Path("r.jsonl"), [{"session_id": session_id, "tool_calls": calls}])
    summary = cli("evaluate", "r", "--reference", "r.jsonl").out
    assert "expect only look-ups: 1." in summary
    others = built.value("select count(*) - 1 from session_records")
    assert f"does not list them: {others}." in summary
    [saved] = json.loads(built.value("select expected_calls from evaluation_run_records"))
    assert saved["arguments"] == {"city": "Oslo"}


def test_a_gate_never_uses_the_demo(built, cli):
    built.path.rename("demo.duckdb")
    refused = cli("evaluate", "gate", "--require", "poor")
    assert (refused.code, "--warehouse demo.duckdb" in refused.error) == (2, True)
    assert "using the sample" in cli("evaluate", "look", "--sample", "5").error


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--require", "great"], "one of Excellent, Good"),
        (["--threshold", "tool_calling=0.9,0.7,0.5"], "least percentage"),
        (["--threshold", "tool_calling=50,70,90"], "least percentage"),
        (["--metric", "nonesuch"], "no metric or evaluator"),
        (["--metric", "user_intent"], "user_intent:LABEL"),
        (["--metric", "session_safety:Normal,task_completeness"], "a --metric of its own"),
        (["--metric", "session_safety:Normal,response_quality:0.8"], "a --metric of its own"),
        (["--baseline", "nonesuch"], "no run"),
        (["--where", "true; drop table evaluation_runs"], "not a condition"),
        (["--agent", "nobody"], "No session matches"),
        (["--reference", "absent.jsonl"], "absent.jsonl"),
        (["--config", "own.yml"], "must be a list"),
    ],
)
def test_a_mistake_exits_with_2_and_saves_nothing(built, cli, arguments, message):
    Path("own.yml").write_text("custom_evaluators: {name: task_done, kind: keywords}")
    result = cli("evaluate", "gate", *arguments)
    assert (result.code, message in result.error) == (2, True), result.error
    assert built.value("select count(*) from evaluation_runs") == 0


def test_runs_refuse_a_published_copy_and_a_file_that_is_not_built(built, cli):
    cli("evaluate", "saved", "--sample", "5")
    cli("publish", "marts.duckdb")
    assert "is a published copy" in cli("runs", "--warehouse", "marts.duckdb").error
    duckdb.connect("empty.duckdb").close()
    assert "not fully built" in cli("evaluate", "a", "--warehouse", "empty.duckdb").error


def test_filters_narrow_each_other_and_a_seed_decides_the_sample(built, cli):
    filters = ["--agent", "support-agent", "--since", "2026-11-01", "--until", "2026-11-20"]
    filters += ["--where", "turn_count = 1 or turn_count = 2"]
    for name, more in {"all": [], "a": ["1"], "b": ["1"], "c": ["2"]}.items():
        more = more and ["--sample", "10", "--seed", *more]
        cli("evaluate", name, *filters, *more, "--csv", name)
    expected = built.rows("""
        select session_id from session_records
        where is_closed and root_agent_name = 'support-agent' and turn_count in (1, 2)
            and session_date between '2026-11-01' and '2026-11-20'
    """)
    assert read_csv("all").keys() == {row[0] for row in expected} > read_csv("a").keys()
    assert read_csv("a") == read_csv("b") != read_csv("c")


def test_an_evaluator_from_a_config_file_can_be_a_metric_or_replace_one(built, cli):
    Path("own.yml").write_text(
        "custom_evaluators:\n"
        "- {name: money, kind: keywords, keywords: refund, detects_problem: true}"
    )
    options = ["--metric", "money", "--metric", "task_completeness=money:true", "--csv", "out.csv"]
    assert cli("evaluate", "own", "--config", "own.yml", *options).code == 0
    pairs = {(row["money"], row["task_completeness"]) for row in read_csv("out.csv").values()}
    assert pairs == {("0", "3"), ("1", "1"), ("", "")}


def test_a_high_score_fails_if_the_evaluator_detects_a_problem(built, cli):
    money = {"kind": "keywords", "keywords": "refund", "detects_problem": True}
    evaluators = [money | {"name": "flag"}, money | {"name": "level", "output_type": "score"}]
    Path("own.yml").write_text(json.dumps({"custom_evaluators": evaluators}))
    cli("evaluate", "own", "--config", "own.yml", "--metric", "flag,level:0.01", "--csv", "out.csv")
    pairs = {(row["flag"], row["level"]) for row in read_csv("out.csv").values()}
    assert pairs == {("0", "0"), ("1", "1"), ("", "")}


def test_a_gate_does_not_pass_on_what_a_failing_evaluator_left(built, cli):
    Path("fragile.py").write_text("def check(events):\n    return 1 / (len(events) % 2) > 0")
    fragile = {"name": "fragile", "kind": "python", "function": "fragile.py:check"}
    Path("own.yml").write_text(json.dumps({"custom_evaluators": [fragile]}))
    gate = ["evaluate", "own", "--config", "own.yml", "--metric", "fragile", "--require"]
    result = cli(*gate, "excellent")
    assert (result.code, "enough to change the verdict" in result.error) == (2, True)
    assert cli(*gate, "poor").code == 0


def test_a_baseline_with_another_passing_rule_is_pointed_out(built, cli):
    cli("evaluate", "lax", "--metric", "response_quality:0.1")
    strict = report(cli, "evaluate", "new", "--metric", "response_quality:0.9", "--baseline", "lax")
    assert any("or rule for response_quality" in note for note in strict["notes"])


def test_a_report_never_replaces_the_warehouse(built, cli):
    assert cli("evaluate", "own", "--sample", "5", "--csv", str(built.path)).code == 2
    assert built.value("select count(*) from evaluation_runs") == 1


def test_a_config_file_leaves_the_builds_other_evaluators_as_they_were(built, cli):
    money = {"name": "money", "kind": "keywords", "keywords": "refund", "detects_problem": True}
    with duckdb.connect(built.path) as connection:
        settings = json.dumps({"custom_evaluators": [money]})
        connection.execute(
            f"create or replace view main_raw.build_settings as select '{settings}' vars"
        )
    Path("own.yml").write_text("custom_evaluators: [{name: other, kind: keywords, keywords: hi}]")
    plain = report(cli, "evaluate", "plain", "--metric", "money")
    added = report(cli, "evaluate", "added", "--metric", "money", "--config", "own.yml")
    assert added["metrics"] == plain["metrics"]


def test_an_llm_judge_decides_a_gate_and_its_words_stay_out_of_the_summary(built, cli):
    with judge_server(lambda log: answer(False, f"Quoting {hash(log) % 99991}")) as server:
        judge = {"name": "polite", "kind": "llm", "prompt": "Polite?", "base_url": server.url}
        Path("own.yml").write_text(json.dumps({"custom_evaluators": [judge]}))
        options = ["--config", "own.yml", "--sample", "4", "--min-records", "1", "--csv", "out.csv"]
        result = cli("evaluate", "own", *options, "--metric", "polite", "--require", "moderate")
    assert (result.code, "polite is Poor" in result.out) == (1, True)
    assert 0 < len(server.requests) <= 4
    assert "Quoting" in Path("out.csv").read_text()
    assert "Quoting" not in result.out


def test_an_llm_judge_of_a_problem_is_told_that_high_is_bad(built, cli):
    with judge_server(lambda log: answer(0.9, "Rude.")) as server:
        judge = {"name": "rude", "kind": "llm", "prompt": "How rude?", "base_url": server.url}
        judge |= {"output_type": "score", "detects_problem": True}
        Path("own.yml").write_text(json.dumps({"custom_evaluators": [judge]}))
        options = ["--config", "own.yml", "--sample", "4", "--min-records", "1"]
        result = cli("evaluate", "own", *options, "--metric", "rude:0.5", "--require", "moderate")
    assert result.code == 1 and "1 for the most severe" in str(server.requests[0])


def test_saved_runs(built, cli):
    first = report(cli, "evaluate", "release", "--version", "1.4.0")
    second = report(cli, "evaluate", "release", "--version", "1.5.0", "--baseline", "release")
    assert second["baseline_run_id"] == first["run_id"]
    assert second["metrics"]["task_completeness"]["against_baseline"]["verdict"] == "better"
    assert report(cli, "runs", "show", "release") == second
    assert re.search(r"versions +1\.5\.0", cli("runs", "show", "release").out)

    copy = report(cli, "runs", "copy", "1", "again")
    assert (copy["copied_from_run_id"], copy["metrics"]) == (1, first["metrics"])
    assert cli("runs", "export", "again").out == cli("runs", "export", "1").out

    cli("runs", "archive", "again")
    assert "again" not in cli("runs").out
    assert "again" in cli("runs", "list", "--all").out
    cli("runs", "archive", "again", "--undo")
    assert "again" in cli("runs").out


def _session(session_id, order, tool_name="cancel_order"):
    return [
        event("User Message", session_id, 0, text="Cancel order 7"),
        event("Tool Call", session_id, 1, Tool_Name=tool_name, Tool_Input=f'{{"id": {order}}}'),
        event("AI Response", session_id, 2, text="It is cancelled.", Finish_Reason="stop"),
    ]


@pytest.mark.slow
def test_open_test_traffic_against_a_reference_survives_a_full_refresh(warehouse, cli, tmp_path):
    hostile = "<b>|@team\x1b[31m"
    events = [*_session("=1+1", 7), *_session("wrong", 8), *_session("odd", 7, hostile)]
    still_open = {"AGENT_AS_OF": "2026-10-05T09:01:00Z"}
    warehouse.build(events=write_events(tmp_path / "events.jsonl", events), env=still_open)
    calls = [{"name": "cancel_order", "arguments": {"id": 7}}]
    ids = ["=1+1", "wrong", "odd", "never-ran"]
    write_events(Path("r.jsonl"), [{"session_id": id_, "tool_calls": calls} for id_ in ids])

    assert "--include-open" in cli("evaluate", "ci").error
    assert report(cli, "evaluate", "plain", "--include-open")["record_count"] == 3
    files = ["--reference", "r.jsonl", "--csv", "out.csv", "--markdown", "out.md"]
    result = cli("evaluate", "ci", "--include-open", *files)
    assert "Not in the warehouse: 1 of the 4" in result.out
    assert "\x1b" not in result.out
    assert not re.search(r"<b>|@team|>\|", Path("out.md").read_text())
    scores = {id_: row["task_completeness"] for id_, row in read_csv("out.csv").items()}
    assert scores == {"'=1+1": "3", "wrong": "1", "odd": "1"}

    before = report(cli, "runs", "show", "ci")
    Path("r.jsonl").unlink()
    warehouse.build(full_refresh=True)
    assert report(cli, "runs", "show", "ci") == before
    assert report(cli, "runs", "copy", "ci")["metrics"] == before["metrics"]


@pytest.mark.slow
def test_the_documented_workflow_fails_a_bad_agent(tmp_path):
    page = (ROOT / "docs/evaluation-runs.md").read_text()
    workflow = yaml.safe_load(re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1])
    commands = [step.get("run", "") for step in workflow["jobs"]["gate"]["steps"]]
    unanswered = [event("User Message", f"s{n}", text="Where is my order?") for n in range(30)]
    write_events(tmp_path / "events/test.jsonl", unanswered)
    env = {"PATH": f"{Path(sys.executable).parent}:{os.defpath}", "GITHUB_STEP_SUMMARY": "page.md"}
    codes = [
        subprocess.run(command, shell=True, cwd=tmp_path, env=env, check=False).returncode
        for command in commands
        if command.startswith("agent-warehouse")
    ]
    assert codes == [0, 1]
    assert "task_completeness is Poor" in (tmp_path / "page.md").read_text()
    assert len(read_csv(tmp_path / "scores.csv")) == 30
