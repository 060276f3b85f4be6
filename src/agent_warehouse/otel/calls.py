"""Makes one call of the model spans that several instrumentations recorded for it."""

from collections import defaultdict

from agent_warehouse.otel import conventions
from agent_warehouse.otel.conventions import first
from agent_warehouse.otel.otlp import Json
from agent_warehouse.otel.tree import Step


def merge_calls(steps: list[Step]) -> None:
    """Each outer span takes what it lacks from its inner ones. Parents come before children."""
    for step in reversed(steps):
        if inner := [call.attributes for call in step.inner_calls]:
            step.attributes = _merged(step.attributes, inner)
    _pair_twins([step for step in steps if step.gives_events and step.kind in ("llm", "embedding")])


def _merged(outer: Json, inner: list[Json]) -> Json:
    if len(inner) == 1:
        return inner[0] | outer
    if first(outer, conventions.INPUT_TOKENS) is not None:
        return outer
    # Several attempts, each of which is paid for.
    merged = {name: value for attempt in inner for name, value in attempt.items()}
    for name in conventions.USAGE & merged.keys():
        amounts = [attempt[name] for attempt in inner if name in attempt]
        if all(isinstance(amount, int | float) for amount in amounts):
            merged[name] = sum(map(float, amounts))
    return merged | outer


def _pair_twins(calls: list[Step]) -> None:
    """A framework's span and its client's need not be linked, but one spans the other's time."""
    alike: dict[str, list[Step]] = defaultdict(list)
    for call in calls:
        if tokens := first(call.attributes, conventions.INPUT_TOKENS):
            alike[f"{tokens} {first(call.attributes, conventions.OUTPUT_TOKENS)}"].append(call)
    for group in alike.values():
        if len(set(map(_scope, group))) == 1:
            continue
        running: list[tuple[Step, set[str]]] = []
        for call in sorted(group, key=lambda call: (call.start, -call.end)):
            running = [(outer, scopes) for outer, scopes in running if outer.end >= call.start]
            for outer, scopes in running:
                if outer.end >= call.end and _scope(call) not in scopes:
                    scopes.add(_scope(call))
                    outer.attributes = call.attributes | outer.attributes
                    call.is_inner_call = True
                    break
            else:
                running.append((call, {_scope(call)}))


def _scope(step: Step) -> str:
    scope = step.span.get("scope")
    return str(scope.get("name")) if isinstance(scope, dict) else ""
