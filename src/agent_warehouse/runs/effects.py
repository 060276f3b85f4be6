"""Tells the tools that change something from those that only read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

import pyarrow.compute as pc

from agent_warehouse.evaluators.batch import Batch
from agent_warehouse.evaluators.signals.wording.agent import HAND_OFF_TOOL
from agent_warehouse.evaluators.tool_calls.actions import ONLY_READING, tool_actions
from agent_warehouse.evaluators.tool_calls.definitions import parse_toolset
from agent_warehouse.runs.reference import References

_MOST_NAMES = 20


@dataclass
class Effects:
    """A tool that cannot be placed counts as changing, so that a doubt never passes a session."""

    read_only: Sequence[str] = ()
    changing: Sequence[str] = ()
    descriptions: dict[str, str] = field(default_factory=dict)
    decided: dict[str, bool] = field(default_factory=dict)

    def changes(self, name: str) -> bool:
        if name not in self.decided:
            self.decided[name] = self._decide(name)
        return self.decided[name]

    def read_definitions(self, batch: Batch) -> None:
        for text in pc.unique(batch.column("tool_definitions")).drop_null().to_pylist():
            if toolset := parse_toolset(text):
                self.descriptions |= {n: tool.description for n, tool in toolset.tools.items()}

    def notes(self, references: References) -> list[str]:
        """What was decided, so that a wrong guess can be seen and put right."""
        found = []
        if count := sum(
            bool(calls) and not any(self.changes(call.name) for call in calls)
            for calls in references.values()
        ):
            found.append(
                f"Records that expect only look-ups: {count:,}. They count as complete unless they "
                "change something, so gate on tool_performance and tool_calling too."
            )
        for changes, meaning, option in [
            (True, "changing something", "--read-only"),
            (False, "only reading", "--changes"),
        ]:
            if names := sorted(name for name in self.decided if self.decided[name] == changes):
                listed = ", ".join(names[:_MOST_NAMES]) + ", ..." * (len(names) > _MOST_NAMES)
                found.append(f"Taken as {meaning} ({option} TOOL says otherwise): {listed}.")
        return found

    def _decide(self, name: str) -> bool:
        if any(fnmatchcase(name, pattern) for pattern in self.changing):
            return True
        if any(fnmatchcase(name, pattern) for pattern in self.read_only):
            return False
        is_hand_off = pc.match_substring_regex(name, HAND_OFF_TOOL).as_py()
        return (
            not is_hand_off and tool_actions(name, self.descriptions.get(name, "")) != ONLY_READING
        )
