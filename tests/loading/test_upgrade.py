"""Each file in data/released is a small warehouse, with a saved run, as that release wrote it."""

import lzma

import pytest
from harness import DATA

STORED = (
    "main_raw.raw_lines",
    "evaluation_runs",
    "evaluation_run_metrics",
    "evaluation_run_records",
    "evaluation_run_scores",
)
SESSIONS = "select session_id, turn_count, cost_usd, is_task_completed from session_records"


@pytest.mark.parametrize("file", sorted(DATA.glob("released/*.xz")), ids=lambda file: file.name)
def test_a_released_warehouse_is_rebuilt_and_keeps_what_was_stored(file, warehouse):
    warehouse.path.write_bytes(lzma.decompress(file.read_bytes()))

    def contents():
        queries = [*(f"from {table}" for table in STORED), SESSIONS]
        return [warehouse.rows(f"{query} order by all") for query in queries]

    before = contents()
    output = warehouse.build().stdout
    assert all(before)
    assert contents() == before
    assert "up to date" not in output
