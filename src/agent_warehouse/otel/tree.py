"""Links the spans of a trace, and hands down what each one inherits from those above it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from agent_warehouse.otel.content import as_text
from agent_warehouse.otel.conventions import (
    AGENT_NAME,
    SESSION_ID,
    USER_ID,
    Kind,
    Names,
    first,
    kind_of,
)
from agent_warehouse.otel.otlp import Json
from agent_warehouse.otel.stray import gathered


@dataclass(slots=True, eq=False)
class Step:
    """A span in its place. It gives events if it has a kind and repeats no other's call."""

    span: Json
    attributes: Json
    kind: Kind | None
    children: list["Step"] = field(default_factory=list)
    parent: "Step | None" = None
    # The nearest ancestor that has a kind.
    above: "Step | None" = None
    is_placed: bool = False
    is_repeat: bool = False
    is_earlier_attempt: bool = False
    session_id: str | None = None
    user_id: str | None = None
    agent_id: str | None = None
    parent_agent_id: str | None = None

    @property
    def gives_events(self) -> bool:
        return self.kind is not None and not self.is_repeat

    @property
    def start(self) -> int:
        return int(self.span["startTimeUnixNano"])

    @property
    def end(self) -> int:
        return int(self.span["endTimeUnixNano"])


def resolve(spans: Iterable[Json]) -> list[Step]:
    """The steps of one trace, each after its parent. Of a repeated span, the first."""
    by_id: dict[str, Step] = {}
    for span in spans:
        if span["spanId"] not in by_id:
            attributes = gathered(span)
            by_id[span["spanId"]] = Step(span, attributes, kind_of(attributes))
    steps = [by_id[span_id] for span_id in sorted(by_id)]
    for step in steps:
        if parent := by_id.get(step.span["parentSpanId"]):
            parent.children.append(step)
    placed: list[Step] = []
    for step in steps:
        if not step.is_placed:
            placed += _place_tree(_root_above(step, by_id))
    _fill_identity(placed)
    return placed


def _root_above(step: Step, by_id: dict[str, Step]) -> Step:
    """The top of a step's tree. A cycle is cut where the climb first meets itself."""
    climbed = {step}
    while (parent := by_id.get(step.span["parentSpanId"])) and parent not in climbed:
        climbed.add(parent)
        step = parent
    return step


def _place_tree(root: Step) -> list[Step]:
    _place(root, Step({}, {}, None))
    placed = [root]
    for parent in placed:
        for child in parent.children:
            if not child.is_placed:
                child.parent = parent
                _place(child, parent)
                placed.append(child)
    return placed


def _place(step: Step, parent: Step) -> None:
    attributes = step.attributes
    step.is_placed, step.above = True, parent if parent.kind else parent.above
    step.session_id = _id(attributes, SESSION_ID) or parent.session_id
    step.user_id = _id(attributes, USER_ID) or parent.user_id
    if step.kind == "agent":
        step.agent_id = _id(attributes, AGENT_NAME) or _id(step.span, ("name",))
        step.parent_agent_id = parent.agent_id
    else:
        step.agent_id, step.parent_agent_id = parent.agent_id, parent.parent_agent_id


def _fill_identity(steps: list[Step]) -> None:
    """Fall back to the resource, then to the one id that the rest of the trace agrees on."""
    sessions = {step.session_id for step in steps} - {None}
    users = {step.user_id for step in steps} - {None}
    session_id = sessions.pop() if len(sessions) == 1 else None
    user_id = users.pop() if len(users) == 1 else None
    for step in steps:
        span, resource = step.span, step.span["resource"]
        step.session_id = (
            step.session_id or _id(resource, SESSION_ID) or session_id or span["traceId"]
        )
        step.user_id = step.user_id or _id(resource, USER_ID) or user_id
        step.agent_id = step.agent_id or _id(step.attributes, AGENT_NAME)


def _id(attributes: Json, names: Names) -> str | None:
    value = first(attributes, names)
    return None if value is None else as_text(value)
