"""Compares the calls that an agent made with those that a reference expects."""

import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching

from agent_warehouse.runs.reference import ExpectedCall


class MadeCall(NamedTuple):
    name: str
    arguments: dict[str, Any] | None  # None if they were not recorded.
    has_failed: bool


class Differences(NamedTuple):
    """The names of the arguments that differ, by how."""

    missing: list[str]
    unexpected: list[str]
    other_value: list[str]
    other_type: list[str]

    @property
    def size(self) -> int:
        return sum(map(len, self))


def differences(expected: ExpectedCall, arguments: dict[str, Any]) -> Differences:
    if expected.arguments is None:
        return Differences([], [], [], [])
    wanted = expected.arguments
    # To a tool, an argument that is null was left out.
    sent = {name: value for name, value in arguments.items() if value is not None}
    unsent = [name for name in wanted if name not in sent and name not in expected.optional]
    unequal = [name for name in wanted if name in sent and not accepts(wanted[name], sent[name])]
    other_type = [name for name in unequal if _kind(sent[name]) not in _kinds(wanted[name])]
    return Differences(
        missing=[name for name in unsent if not accepts(wanted[name], None)],
        unexpected=[name for name in sent if name not in wanted and name not in expected.optional],
        other_value=[name for name in unequal if name not in other_type],
        other_type=other_type,
    )


def accepts(wanted: Any, value: Any) -> bool:
    """Equality, but for `any_of`, letter case and spacing. 5 is 5.0; it is neither "5" nor true."""
    if options := _options(wanted):
        return any(accepts(option, value) for option in options)
    if _kind(wanted) is not _kind(value):
        return False
    if isinstance(wanted, dict):
        return all(accepts(wanted.get(key), value.get(key)) for key in wanted.keys() | value.keys())
    if isinstance(wanted, list):
        return len(wanted) == len(value) and all(map(accepts, wanted, value))
    if isinstance(wanted, str):
        return _words(wanted) == _words(value)
    return bool(wanted == value)


def pair_up(expected: Sequence[ExpectedCall], made: Sequence[MadeCall]) -> dict[int, int]:
    """As many made calls as possible, each with an expected call of its own, by position.

    First come, first served would not do: an `any_of` may take the only call that suits another.
    """
    suits = np.array([[_suits(wanted, call) for wanted in expected] for call in made], dtype=bool)
    if not suits.any():
        return {}
    partners = maximum_bipartite_matching(csr_array(suits), perm_type="column")
    return {position: wanted for position, wanted in enumerate(partners.tolist()) if wanted >= 0}


def _suits(expected: ExpectedCall, made: MadeCall) -> bool:
    if expected.name != made.name:
        return False
    if made.arguments is None:
        return expected.arguments is None
    return not differences(expected, made.arguments).size


def _options(wanted: Any) -> list[Any]:
    is_choice = isinstance(wanted, dict) and wanted.keys() == {"any_of"}
    return wanted["any_of"] if is_choice and isinstance(wanted["any_of"], list) else []


def _words(text: str) -> list[str]:
    return unicodedata.normalize("NFC", text).casefold().split()


def _kind(value: Any) -> type:
    return float if type(value) is int else type(value)


def _kinds(wanted: Any) -> set[type]:
    return {_kind(option) for option in _options(wanted) or [wanted]}
