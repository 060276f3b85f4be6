"""Read a folder of labelled sessions (events.jsonl.gz, labels.csv) for measuring evaluators."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import pyarrow as pa

from agent_warehouse.building.runner import run_dbt
from agent_warehouse.evaluators.batch import EVENT_SCHEMA, Batch, conformed
from agent_warehouse.warehouse import connect

SCHEMA = EVENT_SCHEMA.append(pa.field("invocation_id", pa.string()))


def read_labels(folder: Path, evaluator: str) -> pd.DataFrame:
    """session_id, label, target_id and group_id, all as text, and slice where there is one."""
    labels = pd.read_csv(folder / "labels.csv", dtype=str, keep_default_na=False)
    if (folder / "slices.csv").exists():
        labels = labels.merge(pd.read_csv(folder / "slices.csv", dtype=str), how="left")
    return labels[labels["evaluator"] == evaluator].reset_index(drop=True)


def read_batch(folder: Path) -> Batch:
    """The folder's sessions as a build shows them to evaluators, from a throwaway warehouse."""
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / "labelled.duckdb"
        events = str(folder / "events.jsonl.gz")
        run_dbt(["run", "--select", "+int_evaluator_events"], warehouse=path, events=events)
        with connect(path) as connection:
            rows = connection.table("main_evaluators.int_evaluator_events")
            return Batch(conformed(rows.order("session_id, event_number").to_arrow_table(), SCHEMA))
