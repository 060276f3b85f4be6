"""Query a snapshot under the sidebar's filters. Values travel as parameters, never as SQL."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import pandas as pd

from agent_warehouse.dashboard.snapshot import Snapshot

# The column that each filter reads, in the marts that have one.
FILTER_COLUMNS = {
    "dates": ("event_date", "session_date", "cohort_date", "week_date", "period_date"),
    "agent": ("agent_id", "root_agent_name"),
    "version": ("agent_version",),
    "environment": ("environment",),
    "tenant": ("customer_org_id",),
}
# These have no dimensions of their own, so they follow their session.
_BY_SESSION = {"evaluator_results", "tool_call_evaluations"}
_PLACEHOLDER = re.compile(r"{(\w+)}")


class NoRowsError(Exception):
    """There is nothing to show."""


@dataclass(frozen=True)
class Filters:
    dates: tuple[date, date] | None = None
    values: Mapping[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Behind:
    """The sessions behind a number: those with a row of `mart` that meets every condition."""

    mart: str
    where: str = "true"
    equal: Mapping[str, Any] = field(default_factory=dict)
    is_filtered: bool = True
    none_of: Mapping[str, list[Any]] = field(default_factory=dict)

    def condition(self) -> tuple[str, dict[str, Any]]:
        """SQL on session_records, and its parameters."""
        tests = [f"{column} is not distinct from ${column}" for column in self.equal]
        tests += [f"not list_contains(${column}, {column})" for column in self.none_of]
        source = f"{{{self.mart}}}" if self.is_filtered else self.mart
        rows = f"select session_id from {source} where {' and '.join([f'({self.where})', *tests])}"
        return f"session_id in ({rows})", {**self.equal, **self.none_of}


class Marts:
    def __init__(self, snapshot: Snapshot, filters: Filters) -> None:
        self.snapshot = snapshot
        self.filters = filters
        # The filters for which a mart that was read had no column.
        self.ignored_filters: set[str] = set()

    def query(self, sql: str, **parameters: Any) -> pd.DataFrame:
        """In `sql`, `{calls}` stands for the rows of calls that pass the filters."""
        sql = _PLACEHOLDER.sub(lambda match: self._filtered(match[1], parameters), sql)
        used = {name: parameters[name] for name in re.findall(r"\$(\w+)", sql)}
        with self.snapshot.connection.cursor() as cursor:
            table = cursor.sql(sql, params=used).to_arrow_table()
        if not table.num_rows:
            raise NoRowsError
        frame: pd.DataFrame = table.to_pandas(types_mapper=pd.ArrowDtype)
        return frame

    def row(self, sql: str, **parameters: Any) -> dict[str, Any]:
        return record(self.query(sql, **parameters), 0)

    def _filtered(self, mart: str, parameters: dict[str, Any]) -> str:
        chosen = {name: values for name, values in self.filters.values.items() if values}
        if self.filters.dates:
            parameters["first_date"], parameters["last_date"] = self.filters.dates
        elif not chosen:
            return mart
        if mart in _BY_SESSION:
            sessions = self._filtered("session_records", parameters)
            return f"(from {mart} where session_id in (select session_id from {sessions}))"
        tests = {name: f"in $chosen_{name}" for name in chosen}
        parameters |= {f"chosen_{name}": values for name, values in chosen.items()}
        if self.filters.dates:
            tests["dates"] = "between $first_date and $last_date"
        conditions = ["true"]
        for name, test in tests.items():
            columns = [c for c in FILTER_COLUMNS[name] if c in self.snapshot.columns.get(mart, ())]
            if columns:
                conditions.append(f"{columns[0]} {test}")
            else:
                self.ignored_filters.add(name)
        return f"(from {mart} where {' and '.join(conditions)})"


def record(frame: pd.DataFrame, position: int) -> dict[str, Any]:
    """One row as plain Python values, with None for null."""
    row = frame.iloc[[position]].to_dict("records")[0]
    return {str(name): None if value is pd.NA else value for name, value in row.items()}
