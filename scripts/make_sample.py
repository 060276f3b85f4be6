"""Write the bundled sample: six weeks at an invented company that hosts web shops.

    uv run python scripts/make_sample.py

docs/data-model.md says what there is to find in it.
"""

import gzip
import json
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from sample_story.company import AGENTS, TENANTS, Person
from sample_story.conversation import play
from sample_story.recorder import Event, Recorder, envelope

SAMPLE = Path(__file__).parents[1] / "sample" / "events.jsonl.gz"
SEED = 2026
FIRST_DAY = datetime(2026, 10, 19, tzinfo=UTC)
DAY_COUNT = 43
PERSON_COUNT = 250
WORKING_HOURS = range(7, 21)


def visit_times(rng: Random, first_day: int, daily_chance: float) -> Iterator[datetime]:
    for day in range(first_day + 1, DAY_COUNT):
        interest = 0.6 + 0.4 * 0.85 ** (day - first_day)
        is_weekend = (FIRST_DAY + timedelta(day)).weekday() >= 5
        if rng.random() < daily_chance * interest * (0.4 if is_weekend else 1):
            yield time_on(rng, day)


def time_on(rng: Random, day: int) -> datetime:
    return FIRST_DAY + timedelta(days=day, hours=rng.choice(WORKING_HOURS) + rng.random())


def visit(rng: Random, person: Person, at: datetime) -> tuple[list[Event], bool]:
    """One visit to the app with one agent session in it, and whether the session went well."""
    agent = person.favourite_agent if rng.random() < 0.7 else rng.choice(AGENTS)
    opened = envelope(rng, person, "Dashboard Viewed", at, {"surface": person.surface})
    recorder = Recorder(rng, person, agent, at + timedelta(seconds=rng.uniform(20, 200)))
    went_well = play(recorder)
    events = [opened, *recorder.events]
    if went_well and agent.name == "analyst-agent" and rng.random() < 0.4:
        exported_at = recorder.now + timedelta(seconds=40)
        events.append(envelope(rng, person, "Report Exported", exported_at, {"format": "csv"}))
    return events, went_well


def life_of(rng: Random, number: int) -> Iterator[Event]:
    person = Person(
        device_id=f"device-{rng.getrandbits(32):08x}",
        user_id=None,
        tenant=rng.choices(TENANTS, [1 / rank for rank in range(2, len(TENANTS) + 2)])[0],
        surface=rng.choices(["web", "mobile", "slack"], [6, 3, 1])[0],
        favourite_agent=rng.choices(AGENTS, [5, 3, 2])[0],
    )
    first_day = rng.randrange(14) if rng.random() < 0.35 else rng.randrange(DAY_COUNT)
    at = time_on(rng, first_day)
    tries_it_first = rng.random() < 0.15
    user_id = f"user-{number:03}"
    if not tries_it_first:
        person.user_id = user_id
        yield envelope(rng, person, "Signed Up", at - timedelta(minutes=3), {"plan": person.plan})
    events, went_well = visit(rng, person, at)
    yield from events
    if tries_it_first and went_well:
        person.user_id = user_id
        yield envelope(rng, person, "Signed Up", at + timedelta(minutes=25), {"plan": person.plan})

    upgrades = person.user_id and rng.random() < (0.3 if went_well else 0.08)
    upgrade_at = at + timedelta(days=rng.uniform(0.1, 9))
    for later in visit_times(rng, first_day, rng.expovariate(6 if went_well else 20)):
        if upgrades and later > upgrade_at:
            person.plan = "growth"
        yield from visit(rng, person, later)[0]
    if upgrades:
        yield envelope(rng, person, "Plan Upgraded", upgrade_at, {"plan": "growth", "mrr_usd": 79})


def sample_lines() -> list[str]:
    rng = Random(SEED)
    end_ms = (FIRST_DAY + timedelta(DAY_COUNT)).timestamp() * 1000
    events = [e for n in range(1, PERSON_COUNT + 1) for e in life_of(rng, n) if e["time"] < end_ms]
    # Real deliveries repeat some events and hold some that cannot be used.
    events += rng.sample(events, 24)
    events += [{"user_id": "user-001", "time": event["time"]} for event in rng.sample(events, 2)]
    events.sort(key=lambda event: event["time"])
    return [json.dumps(event, separators=(",", ":")) + "\n" for event in events]


def main(path: Path = SAMPLE) -> None:
    path.write_bytes(gzip.compress("".join(sample_lines()).encode(), mtime=0))


if __name__ == "__main__":
    main()
