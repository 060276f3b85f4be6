import pytest
from evaluators.batches import batch, reply, user
from evaluators.custom import recipe, results

SESSIONS = batch([user("Source?"), reply("See https://example.com")], [user("Hi"), reply("Hello")])


@pytest.fixture
def returning(tmp_path):
    def run(expression, **settings):
        module = tmp_path / f"checks_{tmp_path.name}.py"
        module.write_text(f"import numpy as np\ndef check(events):\n    return {expression}\n")
        function = f"{module.stem}:check"
        return results(SESSIONS, tmp_path, kind="python", function=function, **settings)

    return run


def test_the_function_sees_one_session_at_a_time(returning):
    rows = returning("events.message_text.str.contains('https').any()")
    assert [row["binary_label"] for row in rows] == [True, False]


@pytest.mark.parametrize(
    ("expression", "settings", "expected"),
    [
        ("events.event_number[0]", {}, {"score": 1}),
        ("1", {"output_type": "binary"}, {"binary_label": True}),
        ("'a'", {}, {"primary_label": "a"}),
        ("{'b', 'a'}", {"selection_mode": "multiple"}, {"secondary_labels": ["b"]}),
        ("np.nan", {}, {"score": None, "binary_label": None}),
        ("{'label': False, 'rationale': 'No.'}", {}, {"binary_label": False, "rationale": "No."}),
        ("{'score': 0.5, 'evidence_event_number': 2}", {}, {"evidence_event_number": 2}),
    ],
)
def test_what_a_function_may_return(returning, expression, settings, expected):
    row = returning(expression, **settings)[0]
    assert {name: row[name] for name in expected} == expected
    assert "failed" not in row["rationale"]


@pytest.mark.parametrize(
    ("expression", "settings", "cause"),
    [
        ("events['text']", {}, r".py:3. KeyError: 'text'"),
        ("'yes'", {"output_type": "binary"}, "returned a str"),
        ("['a', 'b']", {}, "selection_mode: multiple"),
        ("{'verdict': True}", {}, "the key 'verdict'"),
    ],
)
def test_a_failure_is_null_with_its_cause(returning, capsys, expression, settings, cause):
    row = returning(expression, **settings)[0]
    assert cause in row["rationale"]
    assert row["binary_label"] is row["primary_label"] is None
    assert "mine failed on 2 sessions" in capsys.readouterr().err


def test_a_file_is_not_taken_for_another_of_its_name(tmp_path):
    for name in ("a", "b"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "json.py").write_text(f"def check(events):\n    return {name!r}\n")
        rows = results(SESSIONS, tmp_path, kind="python", function=f"{name}/json.py:check")
        assert rows[0]["primary_label"] == name


def test_secrets_are_masked(returning):
    row = returning("dict.fromkeys(['rationale', 'evidence'], 'key sk-proj-' + 'aB3x' * 9)")[0]
    assert row["rationale"] == row["evidence"] == "key [masked]"


@pytest.mark.parametrize("wrapping", ["", "import functools; check = functools.partial(check)"])
def test_the_version_follows_the_file(tmp_path, wrapping):
    (tmp_path / "lib").mkdir()
    versions = set()
    for limit in (1, 2, 1):
        source = f"LIMIT = {limit}\ndef check(events):\n    return len(events) > LIMIT\n"
        (tmp_path / "lib/versioned.py").write_text(source + wrapping)
        made = recipe(SESSIONS, tmp_path, kind="python", function="lib/versioned.py:check")
        versions.add(made.version)
    assert len(versions) == 2
