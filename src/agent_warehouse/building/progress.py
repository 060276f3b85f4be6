"""Boil dbt's stream of events down to progress, the project's own messages and one error."""

import re
import time
from pathlib import Path
from typing import Self

from dbt_common.events.base_types import EventMsg
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

# What the project's macros and Python models say to the user.
_MESSAGES = {"JinjaLogInfo", "JinjaLogWarning", "AdapterEventInfo", "AdapterEventWarning"}
_SENDER = re.compile(r"^[\w -]+ adapter: ")
# dbt heads an error with lines such as "Runtime Error in model x", and ends it with a macro stack.
_NOISE = re.compile(r"^\s*(\w+ Error( in .*)?|Python model failed:|> .*)$", re.MULTILINE)
# The log keeps a Python model's traceback.
_FRAMES = re.compile(
    r'Traceback \(most recent call last\):.*File "[^\n]*\n(?: {4,}[^\n]*\n)*', re.S
)
# Without a terminal, as in CI, progress is a line now and then.
_SECONDS_BETWEEN_LINES = 2


class DbtProgress:
    def __init__(self) -> None:
        self._console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
        self._bar = Progress(
            BarColumn(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False),
            console=self._console,
            transient=True,
            disable=not self._console.is_terminal,
        )
        self._task = self._bar.add_task("Reading the project", total=None)
        self._failures: list[tuple[str, str]] = []
        self._next_line_at = 0.0

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.stop()

    def on_event(self, event: EventMsg) -> None:
        name, data = event.info.name, event.data
        if name == "LogStartLine":
            node = data.node_info.node_name
            self._bar.update(self._task, description=node, completed=data.index, total=data.total)
            if self._bar.disable and time.monotonic() > self._next_line_at:
                self._next_line_at = time.monotonic() + _SECONDS_BETWEEN_LINES
                self._console.print(f"[{data.index}/{data.total}] {node}")
        elif name in _MESSAGES:
            self._console.print(_SENDER.sub("", event.info.msg))  # type: ignore[attr-defined]
        elif name == "RunResultError":
            self._failures.append((data.node_info.node_name, data.msg))

    def failure(self, exception: BaseException | None, log: Path) -> str:
        """Why the run failed, in one line. Later failures mostly follow from the first."""
        node, message = self._failures[0] if self._failures else (None, str(exception))
        _, is_explained, explanation = message.rpartition("UserError: ")
        line = " ".join(_NOISE.sub("", _FRAMES.sub("", explanation)).split())
        return line if is_explained or not node else f"{node}: {line} (see {log})"
