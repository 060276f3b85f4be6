"""The three ways to install, each from a copy of this checkout and used outside it."""

import json
import shutil
import sys

import duckdb
import pytest
import yaml
from harness import DBT, Warehouse, event, write_events
from product.commands import run

from agent_warehouse.project import ROOT

pytestmark = pytest.mark.slow

EVENTS = [
    event("User Message", "s1", 0, text="I want a refund"),
    event("AI Response", "s1", 2, text="Done.", Model_Name="gpt-4o", Cost_USD=1.25),
    event("Session End", "s1", 3),
]
SETTINGS = {
    "reporting_timezone": "Pacific/Honolulu",
    "custom_evaluators": [{"name": "area", "kind": "keywords", "labels": {"billing": ["refund"]}}],
}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, changes included, as a git repository."""
    folder = tmp_path_factory.mktemp("repository")
    listing = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listing.stdout.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in (["init", "-b", "main"], ["add", "."], [*author, "commit", "-m", "Copy"]):
        run("git", *command, cwd=folder)
    return folder


def install(requirement, folder):
    """A new environment with only what the package declares. Returns its folder."""
    environment = folder / "environment"
    run("uv", "venv", "--python", sys.executable, environment, cwd=folder)
    run("uv", "pip", "install", "--python", environment, requirement, cwd=folder)
    return environment


def files_in(folder):
    return {
        path: path.stat().st_mtime_ns
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }


def test_from_a_wheel(repository, tmp_path):
    run("uv", "build", "--out-dir", tmp_path / "dist", cwd=repository)
    environment = install(next(tmp_path.glob("dist/*.whl")), tmp_path)
    cli, installed = environment / "bin/agent-warehouse", files_in(environment)
    write_events(tmp_path / "my events/day.jsonl", EVENTS)
    (tmp_path / "config.yml").write_text(yaml.safe_dump(SETTINGS))

    options = ["--events", "my events", "--warehouse", "data/mine.duckdb", "--config", "config.yml"]
    summary = " ".join(run(cli, "build", *options, cwd=tmp_path).stdout.split())
    assert "Events 3 Sessions 1 (0 still open) Spend $1.25 Rejected lines 0" in summary
    run(cli, "publish", "marts.duckdb", "--warehouse", "data/mine.duckdb", cwd=tmp_path)
    assert Warehouse(tmp_path / "marts.duckdb").rows(
        """select cast(session_date as string), primary_label
        from session_records join evaluator_results using (session_id)
        where evaluator_name = 'area'""",
    ) == [("2026-10-04", "billing")]
    assert "`dashboard` extra" in run(cli, "dashboard", cwd=tmp_path, check=False).stderr
    assert files_in(environment) == installed


def test_from_a_git_url(repository, sample, tmp_path):
    environment = install(f"agent-warehouse @ git+{repository.as_uri()}", tmp_path)
    installed = files_in(environment)
    result = run(environment / "bin/agent-warehouse", "build", cwd=tmp_path)
    assert "Built demo.duckdb" in result.stdout
    totals = "select count(*), round(sum(cost_usd), 6) from session_records"
    assert Warehouse(tmp_path / "demo.duckdb").rows(totals) == sample.rows(totals)
    assert files_in(environment) == installed


def test_as_a_dbt_package_on_the_parents_own_table(repository, tmp_path):
    output = {"type": "duckdb", "path": "shop.duckdb", "schema": "analytics", "threads": 4}
    files = {
        "packages.yml": {"packages": [{"git": repository.as_uri(), "revision": "main"}]},
        "profiles.yml": {"shop": {"target": "dev", "outputs": {"dev": output}}},
        "dbt_project.yml": {
            "name": "shop",
            "profile": "shop",
            "flags": {"send_anonymous_usage_stats": False},
            "vars": {"agent_warehouse": SETTINGS | {"events_table": "amplitude.events"}},
        },
    }
    for name, content in files.items():
        (tmp_path / name).write_text(yaml.safe_dump(content))
    (tmp_path / "models").mkdir()
    (tmp_path / "models/spend_by_area.sql").write_text("""
        select cast(session_date as string) as day, primary_label, sum(cost_usd) as cost_usd
        from {{ ref('agent_warehouse', 'session_records') }}
        join {{ ref('evaluator_results') }} using (session_id)
        where evaluator_name = 'area'
        group by all
    """)

    def add_and_build(events):
        with duckdb.connect(tmp_path / "shop.duckdb") as connection:
            connection.execute("""
                create schema if not exists amplitude;
                create table if not exists amplitude.events (
                    uuid text, event_type text, user_id text, event_time timestamp,
                    event_properties text
                )
            """)
            for sent in events:
                connection.execute(
                    "insert into amplitude.events values (?, ?, ?, epoch_ms(?), ?)",
                    [
                        *map(sent.get, ("insert_id", "event_type", "user_id", "time")),
                        json.dumps(sent["event_properties"]),
                    ],
                )
        run(DBT, "build", cwd=tmp_path)
        return Warehouse(tmp_path / "shop.duckdb").rows("from analytics.spend_by_area")

    run(DBT, "deps", cwd=tmp_path)
    assert add_and_build(EVENTS) == [("2026-10-04", "billing", 1.25)]
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        [(recorded,)] = connection.sql("from analytics_raw.build_settings").fetchall()
    assert yaml.safe_load(recorded)["judged_with"]["custom_evaluators"][0]["name"] == "area"
    late = event("AI Response", "s1", 1, Model_Name="gpt-4o", Cost_USD=0.5)
    assert add_and_build([late]) == [("2026-10-04", "billing", 1.75)]


@pytest.fixture
def parent(repository, tmp_path):
    """Builds the package in a project with these settings, and returns what dbt printed."""
    output = {"type": "duckdb", "path": "shop.duckdb"}
    (tmp_path / "profiles.yml").write_text(
        yaml.safe_dump({"shop": {"target": "dev", "outputs": {"dev": output}}})
    )
    shutil.copytree(repository, tmp_path / "dbt_packages/agent_warehouse")
    (tmp_path / "models").mkdir()

    def build(flags=(), **settings):
        flags = {"send_anonymous_usage_stats": False, **dict(flags)}
        project = {"name": "shop", "profile": "shop", "flags": flags, **settings}
        (tmp_path / "dbt_project.yml").write_text(yaml.safe_dump(project))
        return run(DBT, "build", cwd=tmp_path, check=False).stdout

    return build


def test_a_parents_materialization_never_reaches_the_record(parent, tmp_path):
    assert "under your own project's name" in parent(models={"+materialized": "table"})
    tables = Warehouse(tmp_path / "shop.duckdb").rows("select table_name from duckdb_tables()")
    assert ("raw_lines",) not in tables


def test_a_parents_table_is_not_replaced_by_a_mart(parent, tmp_path):
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        connection.execute("create table People as select 'mine' as name")
    assert "would replace your main.people" in parent()
    assert Warehouse(tmp_path / "shop.duckdb").rows("from people") == [("mine",)]


def test_a_parent_may_have_a_model_of_the_same_name(parent, tmp_path):
    (tmp_path / "models/stg_events.sql").write_text("select 1 as order_id")
    assert "would read your stg_events" in parent()
    assert "ERROR=0 SKIP=0" in parent({"require_ref_searches_node_package_before_root": True})
