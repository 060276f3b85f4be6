"""The pages, run without a browser."""

import shutil
import sys
from datetime import date

import duckdb
import pytest
from streamlit.testing.v1 import AppTest

from agent_warehouse.dashboard import widgets
from agent_warehouse.dashboard.marts import Behind, Filters, Marts
from agent_warehouse.dashboard.snapshot import Follower, Snapshot
from agent_warehouse.project import ROOT
from agent_warehouse.publishing.publish import publish_marts

DASHBOARD = ROOT / "src/agent_warehouse/dashboard"
PAGES = sorted(f"views/{path.name}" for path in DASHBOARD.glob("views/[a-z]*.py"))


@pytest.fixture
def open_dashboard(monkeypatch):
    def open_(path):
        monkeypatch.setattr(sys, "argv", ["app.py", str(path)])
        return AppTest.from_file(str(DASHBOARD / "app.py"), default_timeout=120).run()

    return open_


def visit_each_page(app, session_id):
    for page in PAGES:
        app.switch_page(page).query_params["id"] = session_id
        app.run()
        assert [element.value for element in (*app.exception, *app.warning)] == [], page
        yield page


def tiles(app):
    return {tile.label: tile.value for tile in app.metric}


def test_every_page_shows_the_sample(sample, open_dashboard):
    app = open_dashboard(sample.path)
    assert tiles(app)["Spend"] == f"${sample.value('select sum(cost_usd) from calls'):,.2f}"
    for page in visit_each_page(app, sample.value("select min(session_id) from errors")):
        assert app.dataframe, page


def test_a_tasks_cost_leads_to_the_sessions_that_it_counts(sample, open_dashboard, monkeypatch):
    links = {}

    def note_link(frame, title, behind, *_, **__):
        links[title] = frame, behind

    monkeypatch.setattr(widgets, "linked_table", note_link)
    app = open_dashboard(sample.path)
    app.date_input(key="dates").set_value((date(2026, 11, 10), date(2026, 11, 15)))
    app.multiselect(key="version").select("1.5.0").run()
    app.switch_page("views/cost.py").run()
    rows, behind = links["Not completed"]
    condition, parameters = behind.condition()
    found = app.session_state["marts"].query(
        f"from session_records where {condition}", **parameters
    )
    assert len(found) == rows["judged_count"].sum() - rows["completed_count"].sum()


def test_filters_that_match_nothing_say_so(sample, open_dashboard):
    app = open_dashboard(sample.path)
    app.multiselect(key="agent").select("billing-agent")
    app.date_input(key="dates").set_value((date(2026, 10, 19), date(2026, 10, 19)))
    app.multiselect(key="version").select("1.5.0").run()
    assert (tiles(app)["Sessions"], tiles(app)["Spend"]) == ("0", "unknown")
    for page in visit_each_page(app, "no-such-session"):
        assert app.info or any("Not filtered by" in note.value for note in app.caption), page


@pytest.mark.slow
@pytest.mark.parametrize(("name", "include_text"), [("marts.duckdb", False), ("parquet", True)])
def test_every_page_shows_a_published_copy(sample, open_dashboard, tmp_path, name, include_text):
    publish_marts(sample.path, tmp_path / name, include_text=include_text)
    [(session_id, text)] = sample.rows(
        "select session_id, text from transcripts where role = 'user' and text <> '' limit 1"
    )
    app = open_dashboard(tmp_path / name)
    for page in visit_each_page(app, session_id):
        if page == "views/session.py":
            assert any(text in element.value for element in app.text) == include_text


@pytest.mark.slow
def test_every_page_copes_with_a_warehouse_that_has_no_events(warehouse, open_dashboard):
    warehouse.build()
    app = open_dashboard(warehouse.path)
    for page in visit_each_page(app, "s1"):
        assert app.info, page


def test_a_tile_leads_to_the_sessions_behind_it(sample, open_dashboard):
    app = open_dashboard(sample.path)
    app.date_input(key="dates").set_value((date(2026, 11, 2), date(2026, 11, 8)))
    app.multiselect(key="agent").select("support-agent").run()
    next(button for button in app.button if button.label == "Not completed").click().run()
    expected = sample.rows("""
        select session_id from session_records
        where root_agent_name = 'support-agent' and not is_task_completed
            and session_date between '2026-11-02' and '2026-11-08'
    """)
    assert set(app.dataframe[0].value["session_id"]) == {session for (session,) in expected}


def test_the_bar_of_others_leads_to_the_sessions_of_no_named_series(sample):
    behind = Behind("session_records", none_of={"root_agent_name": ["support-agent"]})
    condition, parameters = behind.condition()
    marts = Marts(Snapshot(sample.path), Filters((date(2026, 1, 1), date(2027, 1, 1)), {}))
    assert len(
        marts.query(f"from session_records where {condition}", **parameters)
    ) == sample.value(
        "select count(*) from session_records where root_agent_name <> 'support-agent'"
    )


def test_filters_reach_each_mart_by_its_own_columns(sample):
    week = (date(2026, 11, 2), date(2026, 11, 8))
    marts = Marts(
        Snapshot(sample.path), Filters(week, {"tenant": ["alder-outdoor", "it's {x} $y"]})
    )
    chosen = "customer_org_id = 'alder-outdoor' and {} between '2026-11-02' and '2026-11-08'"
    in_sessions = f"from session_records where {chosen.format('session_date')}"
    assert marts.row("select count(*) as n from {evaluator_results}")["n"] == sample.value(
        f"select count(*) from evaluator_results semi join ({in_sessions}) using (session_id)"
    )
    condition, parameters = Behind("calls", equal={"model_name": None}).condition()
    behind = marts.query(f"from session_records where {condition}", **parameters)
    assert len(behind) == sample.value(
        "select count(distinct session_id) from calls "
        f"where model_name is null and {chosen.format('event_date')}"
    )
    assert marts.ignored_filters == set()
    marts.query("from {retention}")
    assert marts.ignored_filters == {"tenant"}


def test_a_snapshot_holds_no_lock_and_follows_changes(sample, tmp_path):
    def note_count():
        return follower.snapshot.connection.sql("select count(*) from notes").fetchall()

    path = shutil.copy(sample.path, tmp_path / "warehouse.duckdb")
    with duckdb.connect(path) as build:
        build.execute("create table notes (note int)")
    follower = Follower(path)
    follower.refresh()
    with duckdb.connect(path) as build:
        build.execute("insert into notes values (1)")
        follower.refresh()
        assert follower.problem
        assert note_count() == [(0,)]
    follower.refresh()
    assert not follower.problem
    assert note_count() == [(1,)]
