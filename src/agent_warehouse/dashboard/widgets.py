"""The parts that pages are made of.

Streamlit reads Markdown in most labels, so data goes only to `st.text`, `st.code`, tables,
charts and drop-downs, which do not.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Literal

import altair as alt
import duckdb
import pandas as pd
import streamlit as st

from agent_warehouse.dashboard.formats import axis_format, column_config, label_of, rounded, text_of
from agent_warehouse.dashboard.marts import Behind, Marts, NoRowsError, record

MAX_ROWS = 200
NO_MATCH = "Nothing matches the filters. Widen the dates or clear a filter."
CHART_HEIGHT = 320
LEGEND = alt.Legend(
    orient="top", columns=3, labelLimit=130, labelFontSize=12, titlePadding=0, offset=5
)
_MAX_SERIES = 8


def marts() -> Marts:
    current: Marts = st.session_state["marts"]
    return current


@contextmanager
def card(title: str, caption: str | None = None, *, empty: str = NO_MATCH) -> Iterator[None]:
    with st.card(title, caption=caption), or_empty(empty):
        yield


@contextmanager
def or_empty(message: str = NO_MATCH) -> Iterator[None]:
    """Shows `message` if a query in the block finds nothing, and names any filter it ignored."""
    outer, marts().ignored_filters = marts().ignored_filters, set()
    try:
        yield
    except NoRowsError:
        st.info(message)
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        st.warning("This needs a table that is missing or out of date. Run a whole build.")
        st.text(str(error).splitlines()[0])
    if ignored := marts().ignored_filters:
        st.caption(f"Not filtered by {', '.join(sorted(ignored))}.")
    marts().ignored_filters = outer


def show_sessions(title: str, behind: Behind) -> None:
    st.session_state["behind"] = (title, behind)
    st.switch_page("views/sessions.py")


def open_session(session_id: str | None) -> None:
    st.switch_page("views/session.py", query_params={"id": session_id or ""})


def tiles(
    values: Mapping[str, Any], behind: Mapping[str, tuple[str, Behind]] | None = None
) -> None:
    """A tile for each value. `behind` gives some a button, with its label, to their sessions."""
    for place, (column, value) in zip(st.columns(len(values)), values.items(), strict=True):
        with place.container(border=True, height="stretch", gap=None):
            st.metric(label_of(column).removesuffix(" (ms)"), text_of(column, value))
            if behind and column in behind:
                label, sessions = behind[column]
                if st.button(label, type="tertiary", icon=":material/arrow_forward:"):
                    show_sessions(label, sessions)


def table(
    frame: pd.DataFrame,
    action: tuple[str, Callable[[dict[str, Any]], None]] | None = None,
    height: int | Literal["auto"] = "auto",
) -> None:
    """`action` puts a button on each row, and is called with the row that was clicked."""
    config = column_config(frame)
    key = "click " + " ".join(frame.columns)
    if action:
        config["action"] = st.column_config.ButtonColumn("", key=key, width=90, pinned=True)
    shown = rounded(frame).assign(**({"action": action[0]} if action else {}))
    st.dataframe(shown, column_config=config, hide_index=True, placeholder="-", height=height)
    if len(frame) == MAX_ROWS:
        st.caption(f"The first {MAX_ROWS} rows.")
    if action and (click := st.session_state.get(key)):
        action[1](record(frame, click["row"]))


def linked_table(frame: pd.DataFrame, title: str, behind: Behind, by: Sequence[str]) -> None:
    """A table whose rows lead to the sessions of `behind` that share their `by` columns."""
    table(frame, ("Sessions", lambda row: _narrow(title, behind, {name: row[name] for name in by})))


def breakdown(
    title: str, rows: Behind, by: Sequence[str], measures: str, *, leads_to: str = "true"
) -> None:
    """`measures` of `rows` for each group, largest first by the first measure."""
    groups = ", ".join(by)
    frame = marts().query(
        f"select {groups}, {measures} from {{{rows.mart}}} where {rows.where} "
        f"group by all order by {len(by) + 1} desc, {groups} limit {MAX_ROWS}"
    )
    linked_table(frame, title, replace(rows, where=f"({rows.where}) and ({leads_to})"), by)


def daily_bars(title: str, rows: Behind, day: str, series: str, measure: str) -> None:
    """Stacked bars of an additive measure. A click on one leads to its sessions."""
    frame = marts().query(
        f"select {day}, {series}, {measure} from {{{rows.mart}}} where {rows.where} "
        "group by all order by all"
    )
    value = frame.columns[-1]
    largest = frame.groupby(series)[value].sum().nlargest(_MAX_SERIES).index
    names = frame[series].where(frame[series].isin(largest) | frame[series].isna(), "others")
    bars = pd.DataFrame({"day": frame[day].astype(str), "series": names.fillna("unknown")})
    bars = bars.assign(value=frame[value].astype(float)).groupby(["day", "series"]).sum()
    picked = alt.selection_point("picked", fields=["day", "series"])
    chart = (
        alt.Chart(bars.reset_index(), height=CHART_HEIGHT)
        .mark_bar(cursor="pointer")
        .transform_calculate(date="toDate(datum.day)")
        .encode(
            alt.X("utcyearmonthdate(date):T", title=None).axis(format="%b %d"),
            alt.Y("value:Q", title=None).axis(format=axis_format(value), tickCount=3),
            alt.Color("series:N", title=None).legend(LEGEND),
            tooltip=["day:N", "series:N", alt.Tooltip("value:Q", format=axis_format(value))],
        )
        .add_params(picked)
    )
    for bar in st.altair_chart(chart, on_select="rerun", key=title).selection.get("picked", []):
        equal = {day: bar["day"]}
        if bar["series"] in largest:
            equal[series] = bar["series"]
        elif bar["series"] == "unknown":
            equal[series] = None
        else:
            title, rows = f"{title}, others", replace(rows, none_of={series: largest.tolist()})
        _narrow(title, rows, equal)


def lines(frame: pd.DataFrame, series: str | None = None) -> None:
    """The first column across. Up go the others, or the last with a line for each `series`."""
    across, unit = frame.columns[0], frame.columns[-1]
    if series:
        points = frame.rename(columns={series: "series", unit: "value"})
    else:
        points = frame.rename(columns=label_of).rename(columns={label_of(across): across})
        points = points.melt(across, var_name="series")
    is_date = across.endswith("_date")
    points = points.astype({"value": float, across: str if is_date else int})
    x = (
        alt.X(f"{across}:T", title=None).scale(type="utc").axis(format="%b %d")
        if is_date
        else alt.X(f"{across}:Q", title=label_of(across)).axis(tickMinStep=1, format="d")
    )
    number = axis_format(unit)
    st.altair_chart(
        alt.Chart(points, height=CHART_HEIGHT)
        .mark_line(point=alt.OverlayMarkDef(size=25))
        .encode(
            x,
            alt.Y("value:Q", title=None).axis(format=number),
            alt.Color("series:N", title=None).legend(LEGEND),
            tooltip=["series:N", alt.Tooltip("value:Q", format=number)],
        )
    )


def choose(label: str, options: pd.DataFrame) -> Any:
    """A drop-down of the values in a query's one column."""
    return st.selectbox(label, options.iloc[:, 0].tolist(), width=320, label_visibility="collapsed")


def _narrow(title: str, behind: Behind, equal: Mapping[str, Any]) -> None:
    values = ", ".join("unknown" if value is None else str(value) for value in equal.values())
    show_sessions(f"{title}: {values}", replace(behind, equal={**behind.equal, **equal}))
