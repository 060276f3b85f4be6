"""`erase`, end to end: the warehouse ends up as if the person had never been loaded."""

import json
import lzma
import shutil
import subprocess
from types import SimpleNamespace

import duckdb
import pytest
from documented import documented
from evaluators.judge_server import answer, judge_server
from harness import DATA, Warehouse, event, product_event, write_events
from otel.spans import chat, request, said, span
from product.commands import CLI

pytestmark = pytest.mark.slow

HER = "ana.o'neil@example.com"
SECRET = "zebra-quartz"
TRACES_OF_HER = (SECRET, "neil@example.com", "ana-phone", "ana-session")
PHONE, FAMILY_PC = {"device_id": "ana-phone"}, {"device_id": "family-pc"}
REUSED_KEY = {"insert_id": "1"}


def exchange(session, second, user, text, envelope=None, **reply):
    return [
        event("User Message", session, second, user=user, text=text, envelope=envelope),
        event(
            "AI Response", session, second + 1, user=None, text=f"On {text}", Cost_USD=1, **reply
        ),
    ]


def trace(trace_id, user, session, text):
    return [
        request(span("1", "2", chat(said("user", text)), traceId=trace_id)),
        request(span("2", "", {"user.id": user, "session.id": session}, traceId=trace_id)),
    ]


def score(session, second, user, comment, target):
    rating = {"Score_Name": "review", "Score_Value": 1, "Target_Type": "message"}
    return event("Score", session, second, user=user, Comment=comment, Target_ID=target, **rating)


HERS = [
    *exchange("ana-session-0", 0, None, SECRET, PHONE),
    *exchange("ana-session-1", 100, HER, SECRET, PHONE, Message_ID="to-ana"),
    *exchange("ana-session-2", 200, HER, SECRET, FAMILY_PC, Is_Error=True, Error_Message=SECRET),
    product_event("Searched", 210, user=None, envelope=FAMILY_PC, query=SECRET),
    score(None, 300, "reviewer", SECRET, "to-ana"),
    event("AI Response", "ana-session-1", 102, user=None, text=SECRET, envelope=REUSED_KEY),
    score("anonymous", 700, HER, SECRET, "to-nobody"),
    *exchange("group", 810, HER, SECRET),
    event("Evaluator Result", "group", 900, user="bob", Evaluator_Name="tone", Evidence=SECRET),
    {"user_id": HER, "note": SECRET},
    *trace("aa", HER, "ana-session-3", SECRET),
    request(span("1", "", {"user.id": HER, "url.query": SECRET}, traceId="ac")),
]
OTHERS = [
    *exchange("bob-session", 400, "bob", "my bill", FAMILY_PC),
    product_event("Searched", 410, user=None, envelope=FAMILY_PC, query="invoice"),
    *exchange("near-namesake", 500, HER.removesuffix("m"), "my parcel"),
    *exchange("anonymous", 600, None, "opening hours", Message_ID="to-nobody"),
    event("AI Response", "anonymous", 602, user=None, text="9 to 5", envelope=REUSED_KEY),
    *exchange("group", 800, "bob", "our booking"),
    score("bob-session", 420, "bob", "thanks", "to-ana"),
    {"user_id": "bob", "note": "no event_type"},
    *trace("bb", "bob", "bob-traced", "my refund"),
]


def write(folder, lines):
    path = write_events(folder / "events.jsonl", lines)
    if len(lines) > len(OTHERS):
        with path.open("a") as file:
            file.write(json.dumps(HERS[2])[:-30] + "\n")
    return path


def run(warehouse, *arguments, reply=""):
    command = [CLI, *arguments, "--warehouse", warehouse.path]
    return subprocess.run(command, input=reply, capture_output=True, text=True)


def contents(warehouse, condition="true"):
    """Every row of every table, decompressed and without bookkeeping columns."""
    tables = warehouse.rows(
        f"select table_schema || '.' || table_name from information_schema.tables where {condition}"
    )
    select = "select columns(lambda name: name[1] <> '_') from"
    return {name: sorted(map(repr, warehouse.rows(f"{select} {name}"))) for (name,) in tables}


def marts(warehouse):
    own_history = "^(evaluation_run|load_audit|rejected_events|notes)"
    return contents(
        warehouse, f"table_schema = 'main' and not regexp_matches(table_name, '{own_history}')"
    )


def holders(warehouse):
    tables = contents(warehouse).items()
    return {name for name, rows in tables if any(text in str(rows) for text in TRACES_OF_HER)}


@pytest.fixture(scope="module")
def case(tmp_path_factory):
    folder = tmp_path_factory.mktemp("erase")
    with judge_server(lambda log: answer(True, SECRET if SECRET in log else "Fine.")) as judge:
        llm = {"name": "polite", "kind": "llm", "prompt": "Polite?", "base_url": judge.url}
        settings = {
            "vars": {"reporting_timezone": "Pacific/Honolulu", "custom_evaluators": [llm]},
            "env": {"AGENT_AS_OF": "2026-10-06T00:00:00Z"},
        }
        before, without_her = Warehouse(folder / "w.duckdb"), Warehouse(folder / "others.duckdb")
        without_her.build(write(folder / "others", OTHERS), **settings)
        before.build(write(folder / "all", HERS + OTHERS), **settings)
        for where in ("user_id <> 'ana.o''neil@example.com'", "device_id <> 'ana-phone'", "true"):
            run(before, "evaluate", "saved", "--where", f"{where} or true")
        with duckdb.connect(before.path) as connection:
            connection.execute("create table notes as select session_id from session_records")
            connection.execute(
                "create table notes_on_people as select person_id from session_records"
            )
        (folder / "home").mkdir()
        after = Warehouse(shutil.copy(before.path, folder / "home"))
        after.path.chmod(0o600)
        judge.requests.clear()
        result = run(after, "erase", HER, reply="y\n")
        assert result.returncode == 0, result.stderr
        paid_calls = len(judge.requests)
        yield SimpleNamespace(**locals())


def test_it_shows_what_goes_and_changes_nothing_unless_told_yes(case):
    old_bytes = case.before.path.read_bytes()
    result = run(case.before, "erase", HER, reply="n\n")
    for line in ("13  events", "3  spans", "2  rejected lines", "4  sessions", "1  devices"):
        assert line in result.stdout
    assert result.returncode == 2 and case.before.path.read_bytes() == old_bytes


def test_no_layer_and_no_byte_holds_her(case):
    layers = {"main_raw.raw_lines", "main_evaluators.llm_answers", "main.evaluation_run_scores"}
    assert layers | {"main.notes", "main.notes_on_people"} <= holders(case.before)
    assert holders(case.after) == set()
    assert SECRET.encode() in case.before.path.read_bytes()
    assert not any(text.encode() in case.after.path.read_bytes() for text in TRACES_OF_HER)
    assert list(case.after.path.parent.iterdir()) == [case.after.path]
    assert case.after.path.stat().st_mode & 0o777 == 0o600


def test_marts_equal_a_build_without_her_and_no_judge_is_paid(case):
    def less_llm(tables):
        return {
            name: [row for row in rows if "'polite'" not in row] for name, rows in tables.items()
        }

    assert less_llm(marts(case.after)) == less_llm(marts(case.without_her))
    assert case.paid_calls == 0
    answered = "select session_id from evaluator_results where rationale = 'Fine.' order by all"
    assert case.after.rows(answered) == [("bob-session",), ("near-namesake",)]
    assert case.after.value("select count(*) from evaluation_run_records") > 0


def test_the_files_format_and_other_runs_conditions_stay(case):
    storage = "select tags from duckdb_databases() where not internal"
    assert case.after.rows(storage) == case.before.rows(storage)
    conditions = case.after.rows("select parameters ->> 'where' from evaluation_runs order by all")
    assert conditions == [("(erased)",), ("(erased)",), ("true or true",)]
    assert run(case.after, "runs", "show", "1").returncode == 0


def test_it_names_the_copies_that_it_cannot_reach(case):
    assert "published copies" in case.result.stdout
    assert str(case.folder / "all" / "events.jsonl") in case.result.stdout
    assert "other models or settings" not in case.result.stdout


def test_models_of_an_earlier_release_are_emptied_and_raise_no_warning(warehouse):
    warehouse.path.write_bytes(lzma.decompress((DATA / "released/0.1.0.duckdb.xz").read_bytes()))
    warehouse.build()
    attempts = "select count(*) from main_intermediate.int_funnel_attempts"
    assert warehouse.value(attempts) > 0
    output = run(warehouse, "erase", "user-79399", "--yes").stdout
    assert "Erased" in output
    assert "other models or settings" not in output
    assert warehouse.value(attempts) == 0


def test_loading_her_events_again_does_not_bring_her_back(case, tmp_path):
    again = Warehouse(shutil.copy(case.after.path, tmp_path))
    again.build(write(tmp_path / "renamed", OTHERS + HERS), **case.settings)
    assert holders(again) == set()
    assert marts(again) == marts(case.without_her)


def test_her_rows_leave_an_events_table_and_tables_with_other_headings(warehouse):
    sent = [
        event("User Message", "hers", 0, user=None, text=SECRET),
        event("User Message", "hers", 1, user="42", text=SECRET),
        event("Score", "hers", 2, user="reviewer", Comment=SECRET),
        event("User Message", "his", 3, user="7", text="hello"),
    ]
    rows = [(e["event_type"], e.get("user_id"), e["time"], e["event_properties"]) for e in sent]
    with duckdb.connect(warehouse.path) as connection:
        connection.execute(
            "create table sent (event_type text, user_id text, time bigint, event_properties json);"
            'create table plans as select unnest([42, 7])::double as "User ID"'
        )
        connection.executemany("insert into sent values (?, ?, ?, ?)", rows)
    warehouse.build(vars={"events_table": "main.sent"})

    assert run(warehouse, "erase", "42", "--yes").returncode == 0
    assert warehouse.rows("select user_id from sent") == [("7",)]
    assert warehouse.rows("from plans") == [(7,)]


def test_a_failed_rebuild_leaves_the_warehouse_as_it_was(case, tmp_path):
    broken = Warehouse(shutil.copy(case.before.path, tmp_path))
    with duckdb.connect(broken.path) as connection:
        connection.execute("drop table main_intermediate.int_as_of")
    old_bytes = broken.path.read_bytes()
    result = run(broken, "erase", HER, "--yes")
    assert result.returncode == 2 and "Nothing was erased" in result.stderr
    assert broken.path.read_bytes() == old_bytes and list(tmp_path.iterdir()) == [broken.path]


def test_the_documented_commands_erase_people_from_the_sample(sample, tmp_path):
    copy = Warehouse(shutil.copy(sample.path, tmp_path))
    asking, unasked = documented("privacy.md", "erase")
    assert "Go on?" in run(copy, "erase", *asking).stdout
    assert run(copy, "erase", *unasked).returncode == 0
    people = "select distinct person_id from session_records"
    assert set(sample.rows(people)) - set(copy.rows(people)) == {("user-001",), ("user-002",)}
