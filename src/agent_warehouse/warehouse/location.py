"""Which warehouse a verb means."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

from agent_warehouse.errors import UserError

DEFAULT_PATH = Path("warehouse.duckdb")
DEMO_PATH = Path("demo.duckdb")
# The table that marks a copy made by `publish`.
PUBLICATION_TABLE = "publication"


def built_path(warehouse: Path | None, events: str | None) -> Path:
    """Where profiles.yml sends a build with this warehouse and these events."""
    return warehouse or (DEFAULT_PATH if events else DEMO_PATH)


def locate(path: Path | None = None, *, allow_demo: bool = True) -> Path:
    """The existing warehouse that a verb should use: `path`, AGENT_WAREHOUSE or the default.

    The demo stands in only when nothing was named and the default is missing. A gate passes
    `allow_demo=False`, because sample data must never decide whether an agent ships.
    """
    named = path or os.environ.get("AGENT_WAREHOUSE")
    wanted = Path(named or DEFAULT_PATH).expanduser()
    if wanted.exists():
        return wanted
    if not named and DEMO_PATH.exists():
        if not allow_demo:
            raise UserError(
                f"There is no warehouse at {wanted}, and a gate never falls back to the sample. "
                f"To try it there, add --warehouse {DEMO_PATH}."
            )
        print(f"There is no {DEFAULT_PATH}: using the sample in {DEMO_PATH}.", file=sys.stderr)
        return DEMO_PATH
    raise UserError(
        f"There is no warehouse at {wanted}. Make one with `agent-warehouse build --events PATH`, "
        "or name yours with --warehouse or AGENT_WAREHOUSE."
    )


def is_spark(path: Path) -> bool:
    """A Spark warehouse is a folder; a DuckDB one is a file."""
    return path.is_dir() and not is_parquet_copy(path)


def is_parquet_copy(path: Path) -> bool:
    return (path / f"{PUBLICATION_TABLE}.parquet").exists()


def require_duckdb(path: Path, user: str, advice: str = "") -> None:
    if is_spark(path):
        raise UserError(
            f"{path} is a folder, as a Spark warehouse is, and {user} needs a DuckDB file.{advice}"
        )


def require_spark(folder: Path) -> None:
    if not find_spec("pyspark"):
        raise UserError(
            f"{folder} is a folder. Name a file, such as {folder / DEFAULT_PATH}, or install the "
            "`spark` extra for a Spark warehouse."
        )
