"""Run dbt on the bundled project, from any folder."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from unittest.mock import patch

import yaml
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner

from agent_warehouse.building.progress import DbtProgress
from agent_warehouse.errors import UserError
from agent_warehouse.project import ROOT
from agent_warehouse.warehouse.location import built_path, is_spark, require_spark


def run_dbt(
    command: Sequence[str],
    *,
    warehouse: Path | None,
    events: str | None = None,
    variables: Mapping[str, Any] | None = None,
) -> None:
    """Run a dbt command, such as `["build"]`, with progress on stderr; UserError if it fails.

    Close your own connections first. With no `events` nothing is loaded, whatever AGENT_EVENTS
    says; with no `warehouse` either, the sample is. Relative paths start at the current folder.
    """
    path = built_path(warehouse, events)
    if is_spark(path):
        require_spark(path)
    # dbt's parse cache, compiled SQL and log. It is safe to delete.
    work = Path(f"{path.absolute()}.dbt")
    work.mkdir(parents=True, exist_ok=True)
    arguments = [
        *command,
        *("--project-dir", str(ROOT), "--profiles-dir", str(ROOT)),
        *("--target-path", str(work / "target"), "--log-path", str(work)),
        *("--vars", yaml.safe_dump(dict(variables or {}), sort_keys=False)),
        *("--log-level", "none", "--no-use-colors", "--no-send-anonymous-usage-stats"),
        *(("--target", "spark") if is_spark(path) else ()),
    ]
    environment = {
        "AGENT_WAREHOUSE": str(warehouse.absolute()) if warehouse else "",
        "AGENT_EVENTS": events or "",
    }
    with patch.dict(os.environ, environment), DbtProgress() as progress:
        outcome = dbtRunner(callbacks=[progress.on_event]).invoke(arguments)
    # dbt would hold the file until the process ends.
    DuckDBConnectionManager.close_all_connections()  # type: ignore[no-untyped-call]
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception
    if not outcome.success:
        raise UserError(progress.failure(outcome.exception, work / "dbt.log"))
