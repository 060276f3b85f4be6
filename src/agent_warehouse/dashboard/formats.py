"""How a column is shown, going by the unit in its name."""

import math
from typing import Any

import pandas as pd
import streamlit as st

from agent_warehouse.building.summary import dollars

_WORDS = {"ms": "(ms)", "id": "ID", "ttfb": "first token", "git": "Git", "sha": "SHA"}
_LABELS = {
    "agent_id": "Agent",
    "root_agent_name": "Agent",
    "agent_version": "Version",
    "customer_org_id": "Tenant",
    "cost_usd": "Spend",
    "step_name": "Name",
    "person_count": "People",
}


def label_of(column: str) -> str:
    """`error_count` is "Errors", and `is_closed` is "Closed"."""
    if column in _LABELS:
        return _LABELS[column]
    name = column.strip("_").removeprefix("is_").removeprefix("has_")
    name = name.removesuffix("_usd").removesuffix("_name")
    if name.endswith("_count"):
        name = name.removesuffix("_count")
        name += "" if name.endswith(("ed", "kept", "up")) else "s"
    label = " ".join(_WORDS.get(word, word) for word in name.split("_"))
    return label if label[1:2].isdigit() else label[0].upper() + label[1:]


def is_share(column: str) -> bool:
    return column.endswith(("_rate", "_share"))


def text_of(column: str, value: Any) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return "unknown"
    if column.endswith("_usd"):
        return dollars(value)
    if is_share(column):
        return f"{value:.1%}"
    if column.endswith("_ms"):
        return f"{value:,.0f} ms"
    return f"{value:,.2f}" if isinstance(value, float) else f"{value:,}"


def axis_format(column: str) -> str:
    """A d3 number format."""
    return "$,.4~r" if column.endswith("_usd") else ".1~%" if is_share(column) else ",.5~r"


def rounded(frame: pd.DataFrame) -> pd.DataFrame:
    """Streamlit's tables cut off the digits that they do not show, instead of rounding."""
    shares = {column: 3 for column in frame.columns if is_share(column)}
    return frame.round(shares | {column: 0 for column in frame.columns if column.endswith("_ms")})


def column_config(frame: pd.DataFrame) -> dict[str, Any]:
    return {column: _config(column, frame[column]) for column in frame.columns}


def _config(column: str, values: "pd.Series[Any]") -> Any:
    label = label_of(column)
    if column == "verdict":
        verdicts, colors = ["better", "worse", "unclear"], ["green", "red", "gray"]
        return st.column_config.MultiselectColumn(label, options=verdicts, color=colors)
    if column.endswith("_at"):
        return st.column_config.DatetimeColumn(label, format="YYYY-MM-DD HH:mm")
    if column.endswith("_usd"):
        is_large = (values.abs() >= 100).any()
        return st.column_config.NumberColumn(label, format="dollar" if is_large else "$%.4f")
    if is_share(column):
        return st.column_config.NumberColumn(label, format="percent", step=0.001)
    if column.endswith(("_ms", "_count", "_tokens")):
        return st.column_config.NumberColumn(label, format="localized", step=1)
    return st.column_config.Column(label)
