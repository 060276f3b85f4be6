"""Works out which hours are missing from the events folder, and fetches them."""

from collections import deque
from pathlib import Path

from rich.console import Console
from rich.filesize import decimal
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from agent_warehouse.errors import UserError
from agent_warehouse.formats import utc
from agent_warehouse.formats.drafts import draft_of
from agent_warehouse.pulling.api import ExportApi, TooLargeError
from agent_warehouse.pulling.hours import Hours, merged, newest_ready_hour, parse_hour, spelled


class Ledger:
    """Hours that need not be asked for again. It outlives the zips, which may be deleted."""

    def __init__(self, path: Path) -> None:
        self.path = path
        lines = path.read_text(encoding="utf-8").split() if path.exists() else []
        try:
            self.pulled = merged(Hours(*map(parse_hour, line.split("-"))) for line in lines)
        except (UserError, TypeError) as error:
            raise UserError(f"{path} is damaged. Delete it and pull with --start.") from error

    def add(self, hours: Hours) -> None:
        self.pulled = merged([*self.pulled, hours])
        with draft_of(self.path) as draft:
            draft.write_text("".join(f"{hours}\n" for hours in self.pulled), encoding="utf-8")


def pull_hours(folder: Path, url: str, start: str | None, end: str | None) -> str:
    """Fetch what is missing between `start` and `end`, and return a summary."""
    if folder.is_file() or any(character in str(folder) for character in "*?"):
        raise UserError(f"{folder} is not a folder. Name one to download into with --events.")
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    api = ExportApi(url, say=console.print)
    with api.client:
        full = Ledger(folder / f".amplitude-{api.project_tag}-hours")
        # A wrong address also answers 404, so that answer holds only for the address that gave it.
        empty = Ledger(folder / f".amplitude-{api.project_tag}-empty-{api.url_tag}")
        pulled = merged(full.pulled + empty.pulled)
        wanted = _wanted(pulled, start, end)
        missing = [day for gap in wanted.without(pulled) for day in gap.days()]
        file_count = _fetch(api, missing, folder, full, empty, console)
    hour_count = sum(hours.length for hours in missing)
    summary = f"Pulled {hour_count} hours into {file_count} files in {folder}."
    if hour_count and not file_count:
        summary = f"Amplitude has no events for the {hour_count} hours that were missing."
    elif not hour_count:
        summary = "Nothing new to pull."
    if wanted.last == newest_ready_hour(utc.now()):
        summary += f" Hours after {spelled(wanted.last)} UTC are not ready for export yet."
    return summary


def _wanted(pulled: list[Hours], start: str | None, end: str | None) -> Hours:
    if start:
        first = parse_hour(start)
    elif pulled:
        # The newest run of hours; a gap before it was asked for.
        first = pulled[-1].first
    else:
        raise UserError("The first pull into a folder needs --start, such as --start 2026-11-02.")
    ready = newest_ready_hour(utc.now())
    if not end:
        return Hours(first, ready)
    last = parse_hour(end, hour_of_bare_date=23)
    if last < first:
        raise UserError(f"--end {spelled(last)} is before the start, {spelled(first)}.")
    return Hours(first, min(last, ready))


def _fetch(
    api: ExportApi,
    missing: list[Hours],
    folder: Path,
    full: Ledger,
    empty: Ledger,
    console: Console,
) -> int:
    pending, file_count = deque(missing), 0
    columns = BarColumn(), MofNCompleteColumn(), TextColumn("hours {task.description}")
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=sum(hours.length for hours in missing))
        while pending:
            hours = pending.popleft()
            target = folder / f"amplitude-{api.project_tag}-{hours}.zip"
            try:
                has_events = api.download(
                    hours, target, lambda size: bar.update(task, description=decimal(size))
                )
            except TooLargeError:
                console.print(f"{hours}: too much at once; asking for each half")
                pending.extendleft(reversed(hours.halves()))
                continue
            (full if has_events else empty).add(hours)
            file_count += has_events
            bar.update(task, advance=hours.length, description="")
            console.print(
                f"{hours}: {decimal(target.stat().st_size) if has_events else 'no events'}"
            )
    return file_count
