"""The kind `python`: the user's function, called with the events of one session at a time."""

import importlib.util
import inspect
import math
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from agent_warehouse.evaluators.batch import EVENT_SCHEMA, RESULT_SCHEMA, Batch, Evaluator
from agent_warehouse.evaluators.custom.recipe import Context, Recipe, version_of
from agent_warehouse.evaluators.custom.settings import Python, mistake
from agent_warehouse.evaluators.signals.secrets import masked

Function = Callable[[pd.DataFrame], object]

_SCHEMA = RESULT_SCHEMA.append(pa.field("has_failed", pa.bool_()))
_VALUE_KEYS = ("value", "label", "labels", "binary_label", "primary_label", "score")
_NOTE_KEYS = ("secondary_labels", "rationale", "evidence", "evidence_event_number")


def recipe(settings: Python, context: Context) -> Recipe:
    named, function = _load(settings, context.folders)
    # Whole files count, because the function may call its neighbours or be defined elsewhere.
    files = (getattr(module, "__file__", None) for module in (named, inspect.getmodule(function)))
    version = version_of(settings, [Path(file).read_bytes().hex() for file in files if file])
    judge = partial(_judge, settings, context.folders)
    made = Evaluator(settings.name, version, settings.output_type, judge, settings.selection_mode)
    return Recipe(settings.name, version, lambda: made)


def _load(settings: Python, folders: Sequence[Path]) -> tuple[ModuleType, Function]:
    module, _, name = settings.function.rpartition(":")
    if not (module and name):
        raise mistake(settings, "function", "write it as module:function or file.py:function")
    try:
        named = _import(module, folders)
        function: Function = getattr(named, name)
        inspect.signature(function).bind("events")
    except Exception as error:
        searched = " and ".join(map(str, folders))
        problem = f"cannot call {settings.function}(events) from {searched}: {error!r}"
        raise mistake(settings, "function", problem) from None
    return named, function


def _import(module: str, folders: Sequence[Path]) -> ModuleType:
    file = Path(module).expanduser()
    if module.endswith(".py"):
        folders = [folder / file.parent for folder in folders]
    sys.path.extend(str(folder) for folder in folders if str(folder) not in sys.path)
    if not module.endswith(".py"):
        return importlib.import_module(module)
    paths = [folder / file.name for folder in folders]
    return _import_file(next(filter(Path.exists, paths), paths[0]))


@cache
def _import_file(path: Path) -> ModuleType:
    """By its path, since its name may be that of a library or of another evaluator's file."""
    spec = importlib.util.spec_from_file_location(path.as_posix().replace(".", "_"), path)
    assert spec and spec.loader
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _judge(settings: Python, folders: Sequence[Path], batch: Batch) -> pa.Table:
    # Loaded here so that an executor imports the module for itself.
    _, function = _load(settings, folders)
    events = batch.events.select(EVENT_SCHEMA.names).to_pandas()
    rows, failures = [], []
    for start, stop in pairwise([*batch.first_events, len(events)]):
        try:
            rows.append(_result(settings, function(events[start:stop].reset_index(drop=True))))
        except Exception as error:  # One odd session must not cost the others their results.
            failures.append(_failure(settings, error))
            rows.append({"rationale": failures[-1], "has_failed": True})
    if failures:
        summary = f"Custom evaluator {settings.name} failed on {len(failures)} sessions."
        print(summary, failures[0], file=sys.stderr)
    results = pa.Table.from_pylist(rows, _SCHEMA)
    for name in ("rationale", "evidence"):
        results = results.set_column(_SCHEMA.get_field_index(name), name, masked(results[name]))
    return results


def _failure(settings: Python, error: Exception) -> str:
    _, called, *_ = traceback.extract_tb(error.__traceback__)
    place = f" at {Path(called.filename).name}:{called.lineno}" * (called.filename != __file__)
    cause = masked(pa.array([f"{type(error).__name__}: {error}"]))[0].as_py()
    return f"{settings.function} failed{place}. {cause[:300]}"


def _result(settings: Python, returned: object) -> dict[str, Any]:
    given = returned if isinstance(returned, Mapping) else {"value": returned}
    if unknown := [key for key in given if key not in _VALUE_KEYS + _NOTE_KEYS]:
        raise ValueError(f"the key {unknown[0]!r} is none of {', '.join(_VALUE_KEYS + _NOTE_KEYS)}")
    result: dict[str, Any] = {}
    for key in _VALUE_KEYS:
        output_type = {"score": "score", "binary_label": "binary"}.get(key, settings.output_type)
        result |= _typed(given.get(key), output_type)
    if given.get("secondary_labels") is not None:
        result["secondary_labels"] = [str(label) for label in given["secondary_labels"]]
    if result.get("secondary_labels") and settings.selection_mode == "single":
        raise ValueError("it returned several labels, which needs selection_mode: multiple")
    if not pd.isna(number := given.get("evidence_event_number")):
        result["evidence_event_number"] = int(np.int32(number))
    result["rationale"] = f"{settings.function} returned {'this' if result else 'no'} result."
    notes = {key: given.get(key) for key in ("rationale", "evidence")}
    return result | {key: str(note) for key, note in notes.items() if not pd.isna(note)}


def _typed(value: Any, output_type: str | None) -> dict[str, Any]:
    """A returned value, in the column of its output type."""
    if pd.api.types.is_list_like(value) and output_type in (None, "classification"):
        labels = sorted(map(str, value)) if isinstance(value, set) else list(map(str, value))
        return {"primary_label": labels[0], "secondary_labels": labels[1:]} if labels else {}
    if value is None or pd.isna(value) is True:
        return {}
    value = value.item() if isinstance(value, np.generic) else value
    match output_type, value:
        case (None, bool()) | ("binary", 0 | 1):
            return {"binary_label": bool(value)}
        case (None | "score", int() | float()) if math.isfinite(value):
            return {"score": float(value)}
        case (None, str()) | ("classification", str() | int()):
            return {"primary_label": str(value)}
    wanted = output_type or "bool, label, list of labels or number"
    raise TypeError(f"it returned a {type(value).__name__}, which is no {wanted} result")
