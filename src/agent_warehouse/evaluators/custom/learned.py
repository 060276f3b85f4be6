"""The kind `learned`: a model of whole sessions, fitted to those that people have labelled."""

import sys
from collections import Counter
from functools import partial

import pyarrow as pa

from agent_warehouse.evaluators.batch import EVENT_SCHEMA, Batch, Evaluator
from agent_warehouse.evaluators.custom.labels import Labels, read_labels
from agent_warehouse.evaluators.custom.recipe import Context, Inputs, Recipe, version_of
from agent_warehouse.evaluators.custom.settings import Learned, mistake

MAX_SESSIONS = 20_000
MIN_SESSIONS = 4

_FROM_SCORES = f"""
    select session_id, avg(score_fraction) as fraction
    from {{events}} as events
    where event_kind = 'score' and lower(evaluation_source) = 'reviewer'
        and score_name in (select score_name from {{names}} as names)
        and score_fraction is not null
    group by session_id
    order by max(occurred_at) desc, session_id
    limit {MAX_SESSIONS}
"""
_IN_WAREHOUSE = """
    select labels.session_id, labels.label, labels.group_id, sessions.fingerprint
    from {labels} as labels
    inner join {sessions} as sessions on labels.session_id = sessions.session_id
    order by labels.session_id, labels.label
"""
_EVENTS = f"""
    select {", ".join(EVENT_SCHEMA.names)}
    from {{events}} as events
    where session_id in (select session_id from {{labels}} as labels)
    order by session_id, event_number
"""


def recipe(settings: Learned, context: Context) -> Recipe:
    inputs, engine = context.inputs, context.inputs.engine
    ids, labels, groups = (_from_file if settings.labels_file else _from_scores)(settings, context)
    schema = pa.schema(dict.fromkeys(("session_id", "label", "group_id"), pa.string()))
    given = engine.from_arrow(pa.table([ids, labels.values, groups], schema=schema))
    found = engine.collect(engine.query(_IN_WAREHOUSE, labels=given, sessions=inputs.sessions))
    version = version_of(settings, labels.output_type, found.to_pydict())

    def make() -> Evaluator:
        judge, summary = _fit(settings, labels, found, inputs)
        if missing := len(set(ids)) - len(found["session_id"].unique()):
            summary += f" {missing} labelled sessions are not in the warehouse."
        print(f"Custom evaluator {settings.name}: {summary}", file=sys.stderr)
        return Evaluator(settings.name, version, labels.output_type, judge, settings.selection_mode)

    return Recipe(settings.name, version, make)


def _from_file(settings: Learned, context: Context) -> tuple[list[str], Labels, list[str]]:
    rows = [row.cells for row in context.read(settings, "labels_file", ["session_id", "label"])]
    labels = read_labels(settings, "labels_file", [row["label"] for row in rows])
    groups = {row["session_id"]: row.get("group_id") or row["session_id"] for row in rows}
    if len(groups) > MAX_SESSIONS:
        raise mistake(settings, "labels_file", f"it labels more than {MAX_SESSIONS:,} sessions")
    pairs = sorted(set(zip((row["session_id"] for row in rows), labels.values, strict=True)))
    ids = [session_id for session_id, _ in pairs]
    if len(ids) > len(groups) and settings.selection_mode == "single":
        repeated = Counter(ids).most_common(1)[0][0]
        raise mistake(settings, "labels_file", f"the session {repeated} has different labels")
    values = [label for _, label in pairs]
    return ids, Labels(labels.output_type, values), [groups[session_id] for session_id in ids]


def _from_scores(settings: Learned, context: Context) -> tuple[list[str], Labels, list[str]]:
    engine = context.inputs.engine
    names = engine.from_arrow(pa.table({"score_name": [settings.score_name]}))
    scores = engine.collect(engine.query(_FROM_SCORES, events=context.inputs.events, names=names))
    fractions = {row["session_id"]: round(row["fraction"], 6) for row in scores.to_pylist()}
    if settings.output_type == "score":
        return list(fractions), Labels("score", list(map(str, fractions.values()))), list(fractions)
    ids = [session_id for session_id, fraction in fractions.items() if fraction != 0.5]
    return ids, Labels("binary", [str(fractions[id_] > 0.5).lower() for id_ in ids]), ids


def _fit(
    settings: Learned, labels: Labels, found: pa.Table, inputs: Inputs
) -> tuple[partial[pa.Table], str]:
    groups = found.group_by("label").aggregate([("group_id", "count_distinct")])
    label_count = len(groups)
    if labels.output_type != "score":
        label_count = sum(count > 1 for count in groups["group_id_count_distinct"].to_pylist())
    if label_count < 2 or len(found["group_id"].unique()) < MIN_SESSIONS:
        reason = "Too few labelled sessions to learn from: two labels need two sessions each."
        return partial(_unjudged, reason), reason

    from agent_warehouse.evaluators.custom.session_model import SessionModel

    engine = inputs.engine
    events = engine.query(_EVENTS, events=inputs.events, labels=engine.from_arrow(found))
    batch = Batch(engine.collect(events).cast(EVENT_SCHEMA))
    model = SessionModel(batch, found, labels.output_type, settings.selection_mode)
    return partial(SessionModel.judge, model), model.summary


def _unjudged(reason: str, batch: Batch) -> pa.Table:
    return pa.table({"rationale": pa.repeat(reason, batch.session_count)})
