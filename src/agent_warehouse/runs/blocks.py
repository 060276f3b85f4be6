"""Blocks of plain text, shown in a terminal or as Markdown. Their text stays text in both."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

_COLOURS = {
    **dict.fromkeys(["Excellent", "better", "passed"], "green"),
    "Moderate": "yellow",
    **dict.fromkeys(["Poor", "worse", "failed"], "red"),
}
_NUMERIC = {"Successful", "Share", "95% interval", "Not judged", "Records", "Was", "Change", "Id"}


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Grid:
    headers: list[str]
    rows: list[list[str]]


Block = Heading | Grid | str


def show(blocks: Iterable[Block]) -> None:
    # A log has no width of its own, and 80 columns would fold the table.
    console = Console(highlight=False)
    console.width = console.width if console.is_terminal else 160
    for block in blocks:
        if isinstance(block, Grid):
            columns = [
                Column(header, justify="right" if header in _NUMERIC else "left", overflow="fold")
                for header in block.headers
            ]
            table = Table(*columns, box=box.SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
            for row in block.rows:
                table.add_row(*(Text(_one_line(cell), _COLOURS.get(cell, "")) for cell in row))
            console.print(table)
        elif isinstance(block, Heading):
            console.print(Text(_one_line(block.text), "bold"), soft_wrap=True)
        else:
            console.print(Text(_one_line(block)), soft_wrap=True)


def markdown(blocks: Iterable[Block]) -> str:
    parts = []
    for block in blocks:
        if isinstance(block, Grid):
            rule = ["---:" if header in _NUMERIC else "---" for header in block.headers]
            rows = [block.headers, rule, *([_escaped(cell) for cell in row] for row in block.rows)]
            parts.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
        elif isinstance(block, Heading):
            parts.append(f"### {_escaped(block.text)}")
        else:
            parts.append(_escaped(block))
    return "\n\n".join(parts) + "\n"


def _one_line(text: str) -> str:
    """Names come from events, so they may hold line breaks and a terminal's control codes."""
    return "".join(character if character.isprintable() else " " for character in text)


def _escaped(text: str) -> str:
    """Text that stays text. An invisible joiner keeps GitHub from making mentions and links."""
    text = re.sub(r"[\\`*\[\]<>|&~$#]|(?<!\w)_|_(?![^\W_])", r"\\\g<0>", _one_line(text))
    return re.sub(r"@|:(?=//)|\bwww(?=\.)", "\\g<0>\N{WORD JOINER}", text)
