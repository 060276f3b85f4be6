"""However events arrive, and whatever changes meanwhile, a plain build gives the right marts."""

import duckdb
import pytest
from harness import Warehouse, event, product_event, write_events
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from loading.marts import AS_OF, differences, varied_lines, write_lines

pytestmark = pytest.mark.slow


# Each example costs several builds, so a failure is reported as found, without shrinking.
@settings(max_examples=3, phases=[Phase.generate])
@given(
    random=st.randoms(use_true_random=True),
    files=st.lists(st.sampled_from(["a.jsonl", "b.jsonl", "c.jsonl"]), min_size=2, max_size=3),
)
def test_any_split_order_and_repetition_equals_one_load(one_load, tmp_path_factory, random, files):
    lines = [*varied_lines(), *random.sample(varied_lines(), 300)]
    random.shuffle(lines)
    cuts = [0, *sorted(random.sample(range(1, len(lines)), len(files) - 1)), len(lines)]
    folder = tmp_path_factory.mktemp("split")
    warehouse = Warehouse(folder / "warehouse.duckdb")
    for name, start, end in zip(files, cuts, cuts[1:], strict=False):
        write_lines(folder / "events" / name, lines[start:end])
        warehouse.build(folder / "events", env=AS_OF)

    assert differences(warehouse, one_load) == {}
    assert warehouse.value("select sum(kept_count) from load_audit") == warehouse.value(
        """
        select count(*) + (
            select count(distinct (trace_id, span_id)) from main_raw.raw_lines where kind = 'span'
        )
        from main_staging.stg_events where _otel_trace_id is null
        """
    )


def test_a_csv_row_that_was_cut_in_its_last_cell_gives_way_to_the_whole_one(warehouse, tmp_path):
    header, row = "event_time,uuid,event_type,user_id\n", "2026-10-05 09:00:00,{},Paid,user-{}"
    # With and without an id or a last line break, and with a whole copy in another file.
    files = {f"{n}.csv": row.format("" if n < 2 else f"id-{n}", f"{n}23") for n in range(12)}
    folder = tmp_path / "events"
    folder.mkdir()
    for number, (name, text) in enumerate(files.items()):
        (folder / name).write_text(header + text[:-2])
        if number >= 7:
            (folder / f"copy-{name}").write_text(f"{header}{text}\n")
    warehouse.build(folder, env=AS_OF)
    for number, (name, text) in enumerate(files.items()):
        (folder / name).write_text(header + text + "\n" * (number % 2))

    for full_refresh in (False, True):
        warehouse.build(folder, env=AS_OF, full_refresh=full_refresh)
        users = warehouse.rows("select user_id from events")
        assert sorted(users) == sorted((f"user-{n}23",) for n in range(12))


def test_a_cut_copy_does_not_displace_a_whole_row_that_has_no_line_break(warehouse, tmp_path):
    whole = 'event_type,event_properties,uuid,user_id\nPaid,"{""[Agent] Session ID"": 1}",1,alice'
    (tmp_path / "events").mkdir()
    (tmp_path / "events/a.csv").write_text(whole)
    for copy in (whole[:-2], whole):
        (tmp_path / "events/b.csv").write_text(copy)
        warehouse.build(tmp_path / "events", select="+stg_events")
        assert warehouse.rows("select user_id from main_staging.stg_events") == [("alice",)]


def test_an_id_that_was_cut_to_another_events_id_loses_no_event(warehouse, tmp_path):
    start = "event_type,user_id,time,uuid\nPaid,ann,179119080"
    (tmp_path / "events").mkdir()
    (tmp_path / "events/a.csv").write_text(f"{start}1,e1")
    for uuid in ("e1", "e12"):
        (tmp_path / "events/b.csv").write_text(f"{start}2,{uuid}")
        warehouse.build(tmp_path / "events", select="+stg_events")
    ids = warehouse.rows("select uuid from main_staging.stg_events order by uuid")
    assert ids == [("e1",), ("e12",)]


def test_a_load_that_touches_thousands_of_sessions_redoes_those_alone(warehouse, tmp_path):
    questions = [event("User Message", f"s{n}", n, text="Where is it?") for n in range(4000)]
    answers = [event("AI Response", f"s{n}", n + 1, text="Here.", Cost_USD=1) for n in range(3000)]
    warehouse.build(write_events(tmp_path / "questions.jsonl", questions), env=AS_OF)
    warehouse.build(write_events(tmp_path / "answers.jsonl", answers), env=AS_OF)

    sql = "select ai_response_count, count(*), sum(cost_usd) from session_records group by all"
    assert sorted(warehouse.rows(sql)) == [(0, 1000, None), (1, 3000, 3000)]
    assert warehouse.rows(
        """
        select count(distinct session_id) from main_evaluators.int_judgements
        group by _evaluated_at order by _evaluated_at
        """
    ) == [(1000,), (3000,)]


def test_a_write_by_another_program_leaves_the_landed_lines_in_place(warehouse, tmp_path):
    # More than DuckDB puts in one group of rows. It rewrites groups that it finds too small.
    views = [product_event("Viewed", second) for second in range(130_000)]
    blocks = "select distinct block_id from pragma_storage_info('main_raw.raw_lines') order by 1"
    warehouse.build(write_events(tmp_path / "views.jsonl", views), select="raw_lines")
    before = warehouse.rows(blocks)

    with duckdb.connect(warehouse.path) as connection:
        connection.execute("create table mine as select 1 as id").fetchall()

    assert warehouse.rows(blocks) == before


def test_history_follows_time_prices_and_settings_with_no_new_event(warehouse, tmp_path):
    call = event("AI Response", "s1", Model_Name="own-7b", Input_Tokens=1_000_000, Output_Tokens=0)
    sql = "select is_closed, cost_usd, cast(session_date as text) from session_records"

    warehouse.build(
        write_events(tmp_path / "a.jsonl", [call]), env={"AGENT_AS_OF": "2026-10-05 09:10"}
    )
    assert warehouse.rows(sql) == [(False, None, "2026-10-05")]

    warehouse.build(env={"AGENT_AS_OF": "2026-10-05 09:40"})
    assert warehouse.rows(sql) == [(True, None, "2026-10-05")]

    price = {"model": "own-7b", "input_usd_per_mtok": 2, "output_usd_per_mtok": 4}
    warehouse.build(vars={"model_prices": [price], "reporting_timezone": "Pacific/Honolulu"})
    assert warehouse.rows(sql) == [(True, 2.0, "2026-10-04")]
    assert warehouse.value("select sum(cost_usd) from cost_daily") == 2.0


def test_a_repeat_that_a_partial_build_took_for_an_event_is_dropped(warehouse, tmp_path):
    call = event("AI Response", "s1", Model_Name="own-7b", Input_Tokens=1_000_000, Output_Tokens=0)
    price = {"model": "own-7b", "input_usd_per_mtok": 3, "output_usd_per_mtok": 0}
    priced = {"vars": {"model_prices": [price]}}
    warehouse.build(write_events(tmp_path / "a.jsonl", [call]))
    again = write_events(tmp_path / "b.jsonl", [product_event("Viewed"), call])
    warehouse.build(again, select="+base_events")
    warehouse.build(select="int_model_prices int_calls", **priced)
    warehouse.build(**priced)
    assert warehouse.rows("select call_count, cost_usd from cost_daily") == [(1, 3.0)]
