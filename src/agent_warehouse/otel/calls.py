"""Makes one call of the model spans that several instrumentations recorded for it."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter

from agent_warehouse.otel import conventions
from agent_warehouse.otel.conventions import first
from agent_warehouse.otel.tree import Step
from agent_warehouse.prices.model_identity import are_different_models, is_alias_of

_END = attrgetter("end")
# Keeps the search for a twin quick among thousands of parallel calls with one token count.
_MOST_CANDIDATES = 100


def merge_calls(steps: list[Step]) -> None:
    """Marks the spans that repeat another's call. Parents come before children."""
    calls = [step for step in steps if step.kind in ("llm", "embedding")]
    inner: dict[Step, list[Step]] = defaultdict(list)
    for call in reversed(calls):
        attempts = _merge_inner(call, inner.pop(call)) if call in inner else []
        if (outer := call.above) and outer.kind == call.kind and call.start <= outer.end:
            inner[outer] += [*attempts, call]
    if len(set(map(_scope, calls))) > 1:
        _pair_twins(call for call in calls if call.gives_events and not call.is_earlier_attempt)


def _merge_inner(outer: Step, inner: list[Step]) -> list[Step]:
    """Returns the attempts that were paid for and that the outer span does not account for."""
    _pair_twins(inner)
    attempts = [call for call in inner if call.gives_events]
    if sum(map(_input_tokens, attempts)) != _input_tokens(outer):
        # A function that a model runs may ask another model.
        attempts = [call for call in attempts if not _is_another_call(outer, call)]
    attempts.sort(key=lambda call: (_usage(call) is not None, call.end))
    has_figures = _usage(outer) or first(outer.attributes, conventions.COST)
    unaccounted = []
    for call in attempts:
        if has_figures or call is attempts[-1] or not _usage(call):
            call.is_repeat = True
        else:
            call.is_earlier_attempt = True
            unaccounted.append(call)
    # The outer span's usage may be a total, which no figure of one attempt would fit.
    if len(attempts) == 1 or (attempts and _usage(outer) in (None, _usage(attempts[-1]))):
        _fill(outer, attempts[-1])
    return unaccounted


def _fill(outer: Step, inner: Step) -> None:
    """Tokens are priced as those of the model that used them, which may be a fallback."""
    taken: list[conventions.Names] = []
    if _usage(inner) and not _usage(outer):
        taken += [conventions.INPUT_TOKENS, conventions.OUTPUT_TOKENS]
    if taken or is_alias_of(_model(outer), _model(inner)):
        taken += [conventions.MODEL_NAME, conventions.PROVIDER]
    known = {names[0]: value for names in taken if (value := first(inner.attributes, names))}
    outer.attributes = inner.attributes | outer.attributes | known


def _is_another_call(outer: Step, inner: Step) -> bool:
    """Usage alone does not tell: instrumentations count cached tokens differently."""
    usages = {_usage(outer), _usage(inner)} - {None}
    return len(usages) == 2 and are_different_models(_model(outer), _model(inner))


def _pair_twins(calls: Iterable[Step]) -> None:
    """A framework's span and its client's need not be linked, but one spans the other's time."""
    alike: dict[object, list[Step]] = defaultdict(list)
    for call in calls:
        if usage := _usage(call):
            alike[call.kind, call.session_id, usage].append(call)
    for group in alike.values():
        # For each scope, the other scopes' spans that it has no twin of yet, by their ends.
        unpaired: dict[str, list[Step]] = {_scope(call): [] for call in group}
        for call in sorted(group, key=lambda call: (call.start, -call.end)):
            outers = unpaired[_scope(call)]
            start = bisect_left(outers, call.end, key=_END)
            for place, outer in enumerate(outers[start : start + _MOST_CANDIDATES], start):
                if not are_different_models(_model(outer), _model(call)):
                    _fill(outers.pop(place), call)
                    call.is_repeat = True
                    break
            else:
                for scope in unpaired.keys() - {_scope(call)}:
                    insort(unpaired[scope], call, key=_END)


def _usage(call: Step) -> str | None:
    tokens = first(call.attributes, conventions.INPUT_TOKENS)
    return f"{tokens} {first(call.attributes, conventions.OUTPUT_TOKENS)}" if tokens else None


def _input_tokens(call: Step) -> float:
    tokens = first(call.attributes, conventions.INPUT_TOKENS)
    return tokens if isinstance(tokens, int | float) else 0


def _model(call: Step) -> str:
    return str(first(call.attributes, conventions.MODEL_NAME) or "")


def _scope(step: Step) -> str:
    scope = step.span.get("scope")
    return str(scope.get("name")) if isinstance(scope, dict) else ""
