import shutil
import sys
from types import SimpleNamespace

import pytest
from harness import Warehouse
from hypothesis import settings

from agent_warehouse.cli.app import main
from agent_warehouse.project import SAMPLE_EVENTS

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The sample's events, built as if they were a user's. Tests share it, so they only read."""
    folder = tmp_path_factory.mktemp("sample")
    warehouse = Warehouse(folder / "sample.duckdb")
    warehouse.build(events=shutil.copy(SAMPLE_EVENTS, folder))
    return warehouse


@pytest.fixture
def warehouse(tmp_path):
    """A warehouse that has not been built yet."""
    return Warehouse(tmp_path / "warehouse.duckdb")


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs the command line in an empty folder, whose warehouse.duckdb is the default one."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AGENT_WAREHOUSE", "")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["agent-warehouse", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        out, error = capsys.readouterr()
        return SimpleNamespace(code=stop.value.code or 0, out=out, error=error)

    return run
