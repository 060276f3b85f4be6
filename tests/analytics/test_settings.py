"""Mistakes in the vars `funnels` and `retentions`, with the macros rendered by Jinja alone."""

import re
from types import SimpleNamespace

import pytest
from dbt_common.clients.jinja import get_environment

from agent_warehouse.project import ROOT


class Returned(Exception):
    pass


def read(macro, setting):
    """Calls a macro as dbt does, where `return` ends it with a value."""

    def stop(error):
        raise error

    def returning(function):
        def call(*arguments):
            try:
                return function(*arguments)
            except Returned as returned:
                return returned.args[0]

        return call

    environment = get_environment()
    environment.globals |= {
        "return": lambda value: stop(Returned(value)),
        "var": lambda name, default: setting,
        "text_literal": repr,
        "modules": SimpleNamespace(re=re),
        "exceptions": SimpleNamespace(raise_compiler_error=lambda text: stop(ValueError(text))),
    }
    for file in ("check_settings", "event_filter", macro):
        source = (ROOT / "macros" / "settings" / f"{file}.sql").read_text()
        names = re.findall(r"{% macro (\w+)", source)
        module = environment.from_string(source).module
        environment.globals |= {n: returning(getattr(module, f"dbt_macro__{n}")) for n in names}
    return environment.globals[macro]()


def funnel(**fields):
    return [{"name": "f", "steps": ["A", "B"]} | fields]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"name": "f"}, "The var funnels: expected a list"),
        ([{"steps": ["A"]}], "Funnel 1: name is required"),
        (funnel() * 2, "Funnel f: name is used twice"),
        (funnel(steps=[]), "Funnel f: steps is required"),
        (funnel(steps="A"), "Funnel f, steps: expected a list"),
        (funnel(window=1), "Funnel f: unknown field window"),
        (funnel(order="random"), "Funnel f: order must be one of this, any, exact"),
        (funnel(window_hours="a day"), "Funnel f: window_hours must be above 0"),
        (funnel(window_hours=9000), "Funnel f: window_hours .* at most 8784"),
        (funnel(breakdown=["a", "b"]), "Funnel f: breakdown must be text"),
        (funnel(steps=["A", {"where": "x"}]), "Funnel f, step 2: event is required"),
        (funnel(steps=[{"event": ["Agent"]}]), "Funnel f, step 1: event must be text"),
        (funnel(exclude=[{"event": "A", "when": "x"}]), "Funnel f, exclude 1: unknown field when"),
        (funnel(steps=["A"] * 61), "Funnel f: steps can have at most 60"),
        (funnel(steps=["A"] * 11, order="any"), "Funnel f: in any order, at most 10"),
    ],
)
def test_a_mistake_names_the_funnel_and_field(setting, message):
    with pytest.raises(ValueError, match=message):
        read("funnels", setting)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"return": None}, "Retention r: return is required"),
        ({"period": "year"}, "Retention r: period must be one of day, week, month"),
        ({"start": {"name": "A"}}, "Retention r, start: unknown field name"),
    ],
)
def test_a_mistake_names_the_retention_and_field(fields, message):
    with pytest.raises(ValueError, match=message):
        read("retentions", [{"name": "r", "start": "A", "return": "B"} | fields])


@pytest.mark.slow
def test_no_definitions_give_empty_marts_and_a_bad_where_names_its_step(warehouse):
    events = ROOT / "tests" / "data" / "cases" / "model-name-aliases" / "events.jsonl"
    warehouse.build(events, vars={"funnels": [], "retentions": []})
    for mart in ("funnel_steps", "funnel_users", "retention", "retention_curves"):
        assert warehouse.rows(f"from {mart}") == []

    mistyped = funnel(steps=["A", {"event": "B", "where": "tool = 'x'"}])
    result = warehouse.build(vars={"funnels": mistyped}, select="funnel_events", check=False)
    assert result.returncode
    assert "Funnel f, step 2, where" in result.stdout
