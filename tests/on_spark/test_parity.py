"""The same two loads on DuckDB, and on Spark with two executor processes."""

import os
import signal
import subprocess
from types import SimpleNamespace

import pytest
from evaluators.judge_server import answer, judge_server
from harness import Warehouse
from on_spark import parity
from product.commands import CLI, run

from agent_warehouse.publishing.catalogue import read_catalogue

pytest.importorskip("pyspark")
pytestmark = pytest.mark.slow

# So little data is done with before Java's slower compiler pays for itself.
JAVA = {"JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m"}
CLUSTER = parity.ENV | JAVA | {"SPARK_MASTER": "local-cluster[2,1,2048]", "SPARK_REMOTE": ""}
ON_SPARK = ("build", "--target", "spark")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parity")
    events = folder / "events"
    duckdb, spark = Warehouse(folder / "w.duckdb"), Warehouse(folder / "w.spark")
    logs, files = [], []
    with judge_server(lambda log: answer("order" in log)) as server:
        given = {"events": events, "vars": parity.settings(folder, server.url)}
        for write_load in (parity.write_first_load, parity.write_second_load):
            write_load(events)
            duckdb.build(env=parity.ENV, **given)
            if files:
                kill_while_parsing(spark.command(*ON_SPARK, env=CLUSTER, **given))
            else:  # Most schemas do not exist yet.
                spark.dbt(*ON_SPARK, "--select", "raw_lines", env=CLUSTER, **given)
            spark.dbt(*ON_SPARK, env=CLUSTER, **given)
            logs.append((spark.path / "spark.log").read_text())
            files.append({*spark.path.glob("tables/**/*.parquet")})
    copies = [publish(duckdb), publish(spark)]
    logs.append((spark.path / "spark.log").read_text())
    return SimpleNamespace(spark=spark.path, copies=copies, logs=logs, files=files)


def kill_while_parsing(command):
    with subprocess.Popen(**command, stdout=subprocess.PIPE, text=True, process_group=0) as build:
        assert any("START" in line and "base_events" in line for line in build.stdout)
        os.killpg(build.pid, signal.SIGKILL)


def publish(warehouse):
    copy = warehouse.path.with_name(f"{warehouse.path.name}.copy")
    run(
        CLI,
        "publish",
        copy,
        "--include-text",
        "--warehouse",
        warehouse.path,
        cwd=copy.parent,
        env=CLUSTER,
    )
    return copy


@pytest.mark.parametrize("mart", [mart.name for mart in read_catalogue()])
def test_a_mart_has_the_same_cells_on_both_engines(built, mart):
    on_duckdb, on_spark = (parity.cells(copy / f"{mart}.parquet") for copy in built.copies)
    assert on_spark == on_duckdb
    _, rows = on_spark
    assert rows or mart.startswith("evaluation_run")


@pytest.mark.parametrize("table", ["int_sessions", "int_calls"])
def test_a_late_load_rewrites_only_the_dates_that_it_touches(built, table):
    folder = built.spark / "tables" / "main_intermediate" / table
    before, after = ({f for f in files if f.is_relative_to(folder)} for files in built.files)
    assert before & after
    assert before - after


def test_a_late_load_leaves_earlier_loads_alone(built):
    before, after = built.files
    of_loads = {file for file in before if file.parent.name == "_load_id=1"}
    assert of_loads
    assert of_loads <= after


def test_no_window_runs_over_a_single_partition(built):
    assert not [log for log in built.logs if "No Partition Defined for Window" in log]
