"""A Spark warehouse's folder. Its files are the truth: the catalogue can be made again from them.

format_version          the layout of the raw tables
tables/<schema>/<name>  Parquet files, in a folder for each partition
state/<node id>.json    what a model has taken in (see plan_model.sql)
catalogue               the Hive metastore
scratch                 shuffle files and unfinished writes
"""

import fcntl
import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from uuid import uuid4

from agent_warehouse.errors import UserError
from agent_warehouse.formats.drafts import draft_of
from agent_warehouse.warehouse.format_version import FORMAT_VERSION, refuse_newer_format

State = Mapping[str, Any]


class Folder:
    """Holds the folder for this process until it ends."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.tables, self.scratch = path / "tables", path / "scratch"
        if path.is_file():
            raise UserError(f"{path} is a file, and a Spark warehouse is a folder. Name another.")
        path.mkdir(parents=True, exist_ok=True)
        own_names = ("tables", "state", "catalogue", "scratch")
        if not is_warehouse(path) and any((path / name).exists() for name in own_names):
            raise UserError(f"{path} holds other files. Give the Spark warehouse an empty folder.")
        self._lock = (path / ".lock").open("w")
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self._lock.close()
            raise UserError(f"{path} is in use by another process. Let it finish.") from None
        if not is_warehouse(path):
            write_json(path / "format_version", FORMAT_VERSION)
        refuse_newer_format(read_json(path / "format_version"))
        shutil.rmtree(self.scratch, ignore_errors=True)
        self.scratch.mkdir(exist_ok=True)

    def table(self, name: str) -> Path:
        return self.tables.joinpath(*name.split("."))

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """A new path on the tables' file system. What is left there afterwards is deleted."""
        path = self.scratch / uuid4().hex
        try:
            yield path
        finally:
            shutil.rmtree(path, ignore_errors=True)

    def discard(self, path: Path) -> None:
        """Removes a folder at one stroke."""
        if path.exists():
            with self.draft() as aside:
                path.rename(aside)

    def state(self, node_id: str) -> State | None:
        path = self._state_file(node_id)
        return read_json(path) if path.exists() else None

    def views(self) -> list[str]:
        states = map(read_json, (self.path / "state").glob("*.json"))
        return [state["view"] for state in states if "view" in state]

    def record(self, state: State) -> None:
        write_json(self._state_file(state["node_id"]), state)

    def forget(self, state: State) -> None:
        """Until its state is recorded again, a model is due to be rebuilt whole."""
        self._state_file(state["node_id"]).unlink(missing_ok=True)

    def _state_file(self, node_id: str) -> Path:
        return self.path / "state" / f"{node_id}.json"


def is_warehouse(path: Path) -> bool:
    return (path / "format_version").is_file()


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_json(path: Path, value: object) -> None:
    with draft_of(path) as draft:
        draft.write_text(json.dumps(value))
