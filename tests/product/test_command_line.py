import shutil
import sys
from importlib.metadata import version
from pathlib import Path

import duckdb
import pytest
import typer.main
from harness import event, write_events
from product.commands import CLI, run

from agent_warehouse.building.config import last_build_vars, read_config
from agent_warehouse.building.summary import summarize
from agent_warehouse.cli.app import app
from agent_warehouse.errors import UserError
from agent_warehouse.warehouse import locate

VERBS = typer.main.get_command(app).commands


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("AGENT_WAREHOUSE", raising=False)
    return tmp_path


def test_help_imports_no_heavy_library(folder):
    code = "import sys, agent_warehouse.cli.app; print(*sys.modules)"
    modules = set(run(sys.executable, "-c", code, cwd=folder).stdout.split())
    assert not modules & {"dbt", "duckdb", "pandas", "pyarrow", "sklearn", "streamlit", "httpx"}


@pytest.mark.parametrize("verb", VERBS)
def test_each_verb_and_option_is_explained(verb):
    assert VERBS[verb].help
    assert [option.name for option in VERBS[verb].params if not option.help] == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["bild"], "Did you mean 'build'?"),
        (["publish"], "Missing argument 'PATH'"),
        (["publish", "out"], "There is no warehouse at warehouse.duckdb"),
        (["publish", "out", "--warehouse", "notes.csv"], "not a valid DuckDB database"),
        (["evaluate", "a", "--warehouse", "."], "a run needs a DuckDB file"),
        (["export", "--warehouse", "."], "`agent-warehouse publish marts.duckdb` makes one"),
        (["erase", "a", "--warehouse", "."], "erase needs a DuckDB file"),
        (["dashboard", "--port", "0"], "--port"),
        (["build", "--config", "missing.yml"], "Cannot read the config file missing.yml"),
    ],
)
def test_a_mistake_gives_one_line_and_exit_code_2(cli, arguments, cause):
    Path("notes.csv").write_text("a,b\n1,2\n")
    result = cli(*arguments)
    [line] = result.error.splitlines()
    assert (result.code, cause in line) == (2, True)


def test_version(cli):
    assert cli("--version").out.split()[1] == version("agent-warehouse")


def test_output_is_utf_8_whatever_the_locale(sample, folder):
    shutil.copy(sample.path, "warehouse.duckdb")
    result = run(
        CLI, "evaluate", "発売", "--sample", "1", cwd=folder, env={"PYTHONIOENCODING": "ascii"}
    )
    assert "Run 1, 発売" in result.stdout


def test_the_demo_stands_in_only_for_a_missing_default(folder, monkeypatch, capsys):
    Path("demo.duckdb").touch()
    assert locate() == Path("demo.duckdb")
    assert "using the sample" in capsys.readouterr().err
    with pytest.raises(UserError, match="no warehouse at"):
        locate(allow_demo=False)
    with pytest.raises(UserError, match="no warehouse at"):
        locate(Path("warehouse.duckdb"))
    Path("warehouse.duckdb").touch()
    assert locate() == Path("warehouse.duckdb")
    monkeypatch.setenv("AGENT_WAREHOUSE", "other.duckdb")
    with pytest.raises(UserError, match="no warehouse at other"):
        locate()


@pytest.mark.parametrize(
    "content",
    [
        b"store_text: false\n",
        b"\xef\xbb\xbfstore_text: no\r\n",
        "store_text: false\r\n".encode("utf-16"),
        b"vars:\n  store_text: false\n",
        b"vars:\n  agent_warehouse:\n    store_text: false\n",
        b'{"store_text": false}',
    ],
)
def test_config_is_read_however_it_was_saved(folder, content):
    Path("config.yml").write_bytes(content)
    assert read_config(Path("config.yml")) == {"config_dir": str(folder), "store_text": False}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("store_txt: false", "Did you mean `store_text`"),
        ("- funnels", "must hold settings by name"),
        ("funnels:\n\t- a", "is not valid YAML.*line 2"),
    ],
)
def test_a_bad_config_names_the_file_and_the_cause(folder, content, cause):
    Path("config.yml").write_text(content)
    with pytest.raises(UserError, match=f"config.yml.*{cause}"):
        read_config(Path("config.yml"))


def test_summary_agrees_with_the_marts(sample):
    summary = " ".join(summarize(sample.path).split())
    assert f"Events {sample.value('select count(*) from main_staging.stg_events'):,} " in summary
    assert f"Sessions {sample.value('select count(*) from session_records'):,} " in summary
    assert f"Spend ${sample.value('select sum(cost_usd) from calls'):,.2f} " in summary
    assert f"Rejected lines {sample.value('select count(*) from rejected_events')} " in summary
    assert f"dashboard --warehouse {sample.path}" in summary


@pytest.mark.slow
@pytest.mark.parametrize("where", ["nope = 'it''s'", "session_id = 5"])
def test_a_failed_build_gives_one_line_and_its_settings_are_recorded(folder, where):
    write_events(folder / "events.jsonl", [event("User Message", "nope", text="Hello")])
    settings = f"funnels: [{{name: f, steps: [{{event: '[Agent] User Message', where: {where}}}]}}]"
    Path("config.yml").write_text(settings)
    result = run(
        *(CLI, "build", "--events", "events.jsonl", "--config", "config.yml"),
        cwd=folder,
        check=False,
    )
    assert result.returncode == 2
    assert result.stderr.splitlines()[-1].startswith("Error: ")
    assert "nope" in result.stderr.splitlines()[-1]
    assert "Traceback" not in result.stderr
    with duckdb.connect("warehouse.duckdb") as connection:
        assert last_build_vars(connection).items() >= read_config(Path("config.yml")).items()
