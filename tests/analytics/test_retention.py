from collections import Counter
from datetime import date, datetime

import duckdb
import pyarrow as pa
import pytest
from analytics import oracles
from analytics.scenario import QUOTED, RETENTIONS, ZONE, Happening, happenings
from hypothesis import given, settings
from hypothesis import strategies as st

TOTALS = """
    select retention_name, cohort_date, period_number,
        sum(cohort_size), sum(retained_count), bool_and(is_complete)
    from {} group by all
"""


def expected_rows(history):
    starts = [(h.person, h.at) for h in history if h.name == "A"]
    returns = [(h.person, h.at) for h in history if h.name == QUOTED]
    end = max(h.at for h in history)
    return sorted(
        (definition["name"], *key, *figures)
        for definition in RETENTIONS
        for key, figures in oracles.retention(
            starts, returns, end, definition, ZONE, "sunday"
        ).items()
    )


def test_every_mode_equals_the_oracle(scenario):
    assert sorted(scenario.rows(TOTALS.format("retention"))) == expected_rows(happenings())


def test_curves_count_only_complete_periods(scenario):
    sizes, retained = Counter(), Counter()
    for name, _, period, size, count, is_complete in expected_rows(happenings()):
        if is_complete:
            sizes[name, period] += size
            retained[name, period] += count
    curves = scenario.rows(
        "select retention_name, period_number, retention_rate from retention_curves "
        "where is_overall"
    )
    assert sorted(curves) == sorted((*key, retained[key] / sizes[key]) for key in sizes)


def test_a_segment_is_the_value_at_the_first_start(scenario):
    first_sizes = {h.person: h.size for h in reversed(happenings()) if h.name == "A"}
    came_back = Counter(
        size
        for person, size in first_sizes.items()
        if QUOTED in "|".join(h.name for h in happenings() if h.person == person).split("A", 1)[1]
    )
    segments = scenario.rows(
        "select segment, sum(cohort_size), sum(retained_count) from retention_segments where "
        "retention_name = 'day calendar first on_or_after' and period_number = 0 group by segment"
    )
    sizes = Counter(first_sizes.values())
    assert sorted(segments) == [(size, sizes[size], came_back[size]) for size in sorted(sizes)]


def test_active_users_follow_the_time_zone_and_first_weekday(scenario):
    assert scenario.rows(
        "select period, period_date, active_user_count, new_user_count, is_complete "
        "from active_users order by all"
    ) == [
        ("day", date(2026, 10, 5), 1, 1, True),
        ("day", date(2026, 10, 11), 2, 1, True),
        ("month", date(2026, 10, 1), 2, 2, False),
        ("week", date(2026, 10, 4), 1, 1, False),
        ("week", date(2026, 10, 11), 2, 1, True),
    ]


def test_a_shared_device_stays_a_person_of_its_own(scenario):
    assert scenario.rows(
        "select person_id, is_anonymous, session_count from people order by 1"
    ) == [
        ("ann", False, 2),
        ("shared-device", True, 1),
    ]


HISTORIES = st.lists(
    st.builds(
        Happening,
        person=st.sampled_from("ab"),
        at=(
            st.datetimes(datetime(2026, 10, 31), datetime(2026, 11, 3))
            | st.datetimes(datetime(2026, 10, 1), datetime(2026, 12, 31))
        ).map(lambda at: at.replace(microsecond=at.microsecond // 1000 * 1000)),
        name=st.sampled_from(["A", QUOTED]),
        size=st.sampled_from(["big", None]),
        colour=st.none(),
    ),
    min_size=4,
    max_size=14,
)


def on_history(scenario, history, query):
    """Runs the scenario's compiled data_range and retention_segments on other events."""
    with duckdb.connect() as connection:
        connection.register("history", pa.Table.from_pylist([h._asdict() for h in history]))
        connection.execute(f"""
            attach ':memory:' as scenario;
            use scenario;
            create schema main_staging;
            create table events as
            select person as person_id, "at" as occurred_at, name as event_type, 4 as event_rank,
                cast(timezone('{ZONE}', timezone('UTC', "at")) as date) as event_date,
                map {{'size': cast(size as string)}} as properties
            from history;
            create table main_staging.stg_events as select *, true as has_own_time from events;
        """)
        for model in ("data_range", "retention_segments"):
            [compiled] = scenario.target.glob(f"compiled/**/{model}.sql")
            connection.execute(f"create table {model} as {compiled.read_text()}")
        return sorted(connection.execute(query).fetchall())


@pytest.mark.parametrize("year", [2026, 2226], ids=["past", "all in the future"])
def test_a_rolling_week_begins_on_the_seventh_date_after_the_start(scenario, year):
    history = [
        Happening("a", datetime(year, 12, 1, 22), "A", "big", None),
        Happening("a", datetime(year, 12, 8, 14), QUOTED, "big", None),
    ]
    assert on_history(
        scenario,
        history,
        "select period_number, retained_count, is_complete from retention_segments "
        "where retention_name = 'week rolling first return_on'",
    ) == [(0, 0, True), (1, 1, False)]


@pytest.mark.slow
@settings(max_examples=25)
@given(history=HISTORIES)
def test_every_mode_equals_the_oracle_on_any_history(scenario, history):
    rows = on_history(scenario, history, TOTALS.format("retention_segments"))
    assert rows == expected_rows(history)
