import json
import re
import shutil

import nbformat
import pytest
import yaml
from nbclient import NotebookClient

from agent_warehouse.project import ROOT
from agent_warehouse.publishing.catalogue import read_catalogue

MARTS = {mart.name for mart in read_catalogue()}
NOTEBOOK = ROOT / "notebooks" / "explore.ipynb"


def marts_read_by(paths):
    code = " ".join(path.read_text() for path in paths)
    return MARTS & set(re.findall(r'(?:from \{*|join |Behind\(")(\w+)', code))


def test_exposures_list_the_marts_that_each_really_reads():
    declared = {
        exposure["name"]: {ref.split("'")[1] for ref in exposure["depends_on"]}
        for exposure in yaml.safe_load((ROOT / "models/exposures.yml").read_text())["exposures"]
    }
    assert declared == {
        "dashboard": marts_read_by((ROOT / "src/agent_warehouse/dashboard").rglob("*.py")),
        "explore_notebook": marts_read_by([NOTEBOOK]),
    }


def test_the_overview_links_to_marts_that_exist():
    links = re.findall(r"model\.agent_warehouse\.(\w+)", (ROOT / "models/overview.md").read_text())
    assert links
    assert set(links) <= MARTS


@pytest.mark.slow
def test_dbt_docs_describe_every_model_and_every_column_of_a_mart(sample, warehouse):
    shutil.copy(sample.path, warehouse.path)
    warehouse.dbt("docs", "generate")
    nodes = json.loads((warehouse.target / "manifest.json").read_text())["nodes"]
    tables = json.loads((warehouse.target / "catalog.json").read_text())["nodes"]
    models = {key for key, node in nodes.items() if node["resource_type"] in ("model", "seed")}
    assert tables.keys() == models
    assert [key for key in models if not nodes[key]["description"]] == []
    undescribed = [
        (key, column)
        for key in models
        for column in tables[key]["columns"]
        if nodes[key]["name"] in MARTS
        and not nodes[key]["columns"].get(column, {}).get("description")
    ]
    assert undescribed == []


@pytest.mark.slow
def test_the_notebook_ends_at_the_costliest_failure(sample, monkeypatch):
    monkeypatch.setenv("AGENT_WAREHOUSE", str(sample.path))
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": NOTEBOOK.parent}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    costliest = sample.value(
        "select arg_max(session_id, cost_usd) from session_records where not is_task_completed"
    )
    assert f"Session {costliest}\n" in [output.get("text") for output in outputs]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 3
