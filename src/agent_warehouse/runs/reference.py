"""Reads a reference file: for each session, the tool calls that were expected."""

from pathlib import Path
from typing import Annotated, Any

import orjson
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    TypeAdapter,
    ValidationError,
    field_validator,
)
from pydantic_core import from_json

from agent_warehouse.errors import UserError
from agent_warehouse.formats.csv_tables import read_lines


class ExpectedCall(BaseModel):
    # A misspelt `arguments` must not be passed over: the call would then accept any.
    model_config = ConfigDict(extra="forbid")

    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
    # None accepts any arguments.
    arguments: dict[str, Any] | None = None
    optional: list[str] = []

    @field_validator("arguments", mode="before")
    @classmethod
    def _from_text(cls, arguments: object) -> object:
        """Calls copied from a model's response hold their arguments as JSON text."""
        return from_json(arguments) if isinstance(arguments, str) else arguments


class _Entry(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    session_id: str = Field(min_length=1)
    tool_calls: list[ExpectedCall]


References = dict[str, list[ExpectedCall]]
EXPECTED_CALLS = TypeAdapter(list[ExpectedCall])
_MOST_CALLS = 500


def read_reference(path: Path) -> References:
    """JSON Lines, or one JSON array of the same objects."""
    references: References = {}
    for place, content in _entries(path):
        try:
            # From text, because pydantic's parser limits how deep a value nests.
            entry = _Entry.model_validate_json(content)
        except ValidationError as error:
            first = error.errors()[0]
            field = ".".join(map(str, first["loc"]))
            problem = first["msg"].replace("at line 1 column", "at column")
            raise UserError(f"{path}, {place}: {field and field + ': '}{problem}.") from None
        if len(entry.tool_calls) > _MOST_CALLS:
            raise UserError(f"{path}, {place}: a session may expect {_MOST_CALLS} calls at most.")
        if references.setdefault(entry.session_id, entry.tool_calls) != entry.tool_calls:
            raise UserError(f"{path}, {place}: this session is listed before, with other calls.")
    if not references:
        raise UserError(f"{path} lists no sessions.")
    return references


def _entries(path: Path) -> list[tuple[str, str | bytes]]:
    lines = read_lines(path)
    text = "".join(lines)
    if not text.lstrip().startswith("["):
        return [(f"line {n}", line) for n, line in enumerate(lines, 1) if line.strip()]
    try:
        return [(f"entry {n}", orjson.dumps(e)) for n, e in enumerate(orjson.loads(text), 1)]
    except (orjson.JSONDecodeError, orjson.JSONEncodeError) as error:
        raise UserError(f"{path} is not valid JSON: {error}.") from None
