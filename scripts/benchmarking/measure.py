"""Times commands as users run them, each in a process of its own."""

import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from agent_warehouse.project import ROOT

BIN = Path(sys.executable).parent


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_gib: float


def timed(command: list[str | Path], **environment: str) -> Cost:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("AGENT_")}
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, env=inherited | environment, stdout=output, stderr=output
        )
        with ThreadPoolExecutor() as pool:
            peak = pool.submit(peak_bytes, process)
            status = process.wait()
            seconds = time.perf_counter() - start
        if status:
            output.seek(0)
            raise RuntimeError(f"{command} failed:\n{output.read()[-4000:]}")
    return Cost(seconds, peak.result() / 2**30)


def peak_bytes(process: subprocess.Popen[bytes]) -> int:
    """The most that the process and its workers held together, sampled until it ends."""
    peak = 0
    while process.returncode is None:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(process.pid)
            peak = max(peak, sum(each.memory_info().rss for each in [parent, *parent.children()]))
        time.sleep(0.1)
    return peak


@dataclass(frozen=True)
class Warehouse:
    """Its first build starts with no parse of the project, as in a fresh clone."""

    folder: Path
    project: Path = ROOT
    name: str = "warehouse.duckdb"

    @property
    def file(self) -> Path:
        return self.folder / self.name

    def build(self, events: Path | None, *arguments: str) -> Cost:
        return self.run("build", *arguments, events=events)

    def run(self, *arguments: str, events: Path | None = None, **environment: str) -> Cost:
        return timed(
            [BIN / "dbt", *arguments],
            AGENT_EVENTS=str(events or ""),
            AGENT_WAREHOUSE=str(self.file),
            DBT_PROJECT_DIR=str(self.project),
            DBT_PROFILES_DIR=str(self.project),
            DBT_TARGET_PATH=str(self.folder / "target"),
            DBT_LOG_PATH=str(self.folder / "target"),
            **environment,
        )

    def verb(self, *arguments: str | Path) -> Cost:
        return timed([BIN / "agent-warehouse", *arguments], AGENT_WAREHOUSE=str(self.file))

    def node_seconds(self) -> dict[str, float]:
        """How long each node of the last build took, slowest first."""
        run: dict[str, Any] = json.loads((self.folder / "target/run_results.json").read_text())
        results = sorted(run["results"], key=lambda result: -result["execution_time"])
        return {result["unique_id"].split(".")[2]: result["execution_time"] for result in results}
