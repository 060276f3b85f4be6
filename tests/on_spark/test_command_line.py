import pytest
from harness import event, write_events
from product.commands import CLI, run

pytest.importorskip("pyspark")
pytestmark = pytest.mark.slow


def test_build_uses_spark_for_a_folder_and_suggests_only_what_works_there(tmp_path):
    (tmp_path / "w").mkdir()
    write_events(tmp_path / "a.jsonl", [event("AI Response", "s1", Cost_USD=1.25)])
    result = run(CLI, "build", "--events", "a.jsonl", "--warehouse", "w", cwd=tmp_path)
    summary = " ".join(result.stdout.split())
    assert "Events 1 Sessions 1 (0 still open) Spend $1.25" in summary
    assert "dashboard --warehouse marts.duckdb" in summary and "evaluate" not in summary
    assert list(tmp_path.glob("w/tables/main_raw/raw_lines/*/*.parquet"))
