"""The script that Streamlit runs for every page: navigation, filters and the state of the data."""

import sys
from pathlib import Path

import streamlit as st

from agent_warehouse.dashboard.marts import FILTER_COLUMNS, Filters, Marts
from agent_warehouse.dashboard.snapshot import Follower, Snapshot, follower_of
from agent_warehouse.warehouse.connection import WarehouseBusyError

PAGES = {
    "overview": ("Overview", "dashboard"),
    "cost": ("Cost", "payments"),
    "reliability": ("Latency and errors", "speed"),
    "quality": ("Quality and safety", "verified"),
    "funnels": ("Funnels and retention", "filter_alt"),
    "versions": ("Versions and runs", "compare_arrows"),
    "loads": ("Load health", "database"),
    "sessions": ("Sessions", "forum"),
}
_MAX_OPTIONS = 2000


def choose_filters(snapshot: Snapshot) -> Filters:
    everything = Marts(snapshot, Filters())
    dimensions = {name: columns[0] for name, columns in FILTER_COLUMNS.items() if name != "dates"}
    lists = ", ".join(
        f"list(distinct {column} order by {column}) filter ({column} is not null)"
        f"[:{_MAX_OPTIONS}] as {name}"
        for name, column in dimensions.items()
    )
    known = everything.row(f"""
        select min(event_date) as first_date, max(event_date) as last_date, {lists}
        from (
            from cost_daily
            union all by name
            select
                session_date as event_date,
                root_agent_name as agent_id,
                agent_version,
                environment,
                customer_org_id
            from session_records
        )
    """)
    # With no dates chosen, new days show up as builds bring them.
    dates = st.date_input(
        "Dates", [], known["first_date"], known["last_date"], key="dates", persist_state="session"
    )
    values = {
        name: st.multiselect(
            name.capitalize(),
            [] if known[name] is None else list(known[name]),
            key=name,
            persist_state="session",
            placeholder="All",
            accept_new_options=True,
        )
        for name in dimensions
    }
    return Filters((dates[0], dates[-1]) if dates else None, values)


def describe_source(follower: Follower, snapshot: Snapshot) -> None:
    st.text(f"{follower.source.name}\n{snapshot.changed_at:%Y-%m-%d %H:%M} UTC")
    if isinstance(follower.problem, WarehouseBusyError):
        st.caption("A build is under way. These are the figures from before it.")
    elif follower.problem:
        st.warning("The warehouse cannot be read now, so these figures may be old.")
        st.text(str(follower.problem))


@st.fragment(run_every=2)
def wait_for_snapshot(follower: Follower) -> None:
    if follower.snapshot:
        st.rerun()
    st.info("A build, or another program, holds the warehouse. This page loads when it is free.")


def main() -> None:
    st.set_page_config(page_title="agent-warehouse", page_icon="📊", layout="wide")
    pages = [
        st.Page(f"views/{name}.py", title=title, icon=f":material/{icon}:")
        for name, (title, icon) in PAGES.items()
    ]
    page = st.navigation([*pages, st.Page("views/session.py", visibility="hidden")], expanded=True)
    st.header(page.title.capitalize(), anchor=False)
    follower = follower_of(Path(sys.argv[-1]))
    if not (snapshot := follower.snapshot):
        wait_for_snapshot(follower)
    elif not {"session_records", "cost_daily"} <= snapshot.columns.keys():
        st.info("There are no marts here yet. Run `agent-warehouse build --events PATH`.")
    else:
        with st.sidebar:
            st.session_state["marts"] = Marts(snapshot, choose_filters(snapshot))
            describe_source(follower, snapshot)
        page.run()


main()
