"""`agent-warehouse export`"""

import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from agent_warehouse.cli.options import WarehouseOption
from agent_warehouse.errors import UserError


def export(
    path: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="Where to write.", show_default="standard output"),
    ] = None,
    since: Annotated[
        str | None,
        typer.Option(
            metavar="HOUR",
            help="Only sessions that closed on or after this UTC day or hour, such as 2026-11-02.",
        ),
    ] = None,
    include_text: Annotated[
        bool,
        typer.Option(
            "--text/--no-text", help="Write rationales and evidence, which may quote messages."
        ),
    ] = True,
    warehouse: WarehouseOption = None,
) -> None:
    """Write Session Record and Evaluator Result events as JSON Lines.

    They have the shape that Amplitude's HTTP API takes. Nothing is sent anywhere.
    """
    import orjson

    from agent_warehouse.formats.drafts import draft_of
    from agent_warehouse.publishing.write_back import events
    from agent_warehouse.pulling.hours import parse_hour
    from agent_warehouse.warehouse import connect, locate

    first_hour = parse_hour(since) if since else None
    counts: Counter[str] = Counter()
    with ExitStack() as stack:
        connection = stack.enter_context(connect(locate(warehouse)))
        file = sys.stdout.buffer
        if path:
            _check_target(path.expanduser())
            file = stack.enter_context(stack.enter_context(draft_of(path.expanduser())).open("wb"))
        for event in events(connection, since=first_hour, include_text=include_text):
            file.write(orjson.dumps(event, option=orjson.OPT_APPEND_NEWLINE))
            counts[event["event_type"]] += 1
    written = " and ".join(f"{count:,} {name} events" for name, count in counts.items())
    print(f"Wrote {written or 'nothing: there is no closed session to export'}.", file=sys.stderr)
    if written and include_text:
        print("Their evidence can hold whole messages. --no-text leaves it out.", file=sys.stderr)


def _check_target(path: Path) -> None:
    if path.suffix.lower() not in (".jsonl", ".ndjson", ".json") or path.is_dir():
        raise UserError(f"export writes JSON Lines. Name a .jsonl file, not {path}.")
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(2**16)
        is_an_export = start.startswith(b'{"event_type":"[Agent] Session Record"')
        if not is_an_export and (b"event_type" in start or b"resourceSpans" in start):
            raise UserError(f"{path} holds events that export did not write. Name another file.")
