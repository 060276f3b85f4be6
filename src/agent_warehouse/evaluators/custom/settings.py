"""The entries of the var `custom_evaluators`, checked."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    HttpUrl,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from agent_warehouse.errors import UserError
from agent_warehouse.evaluators.batch import OutputType, SelectionMode

Speaker = Literal["user", "agent", "both"]
_CHOICES = ("kind", "output_type", "selection_mode", "read")


def _listed(value: object) -> object:
    return [value] if isinstance(value, str | int | float) else value


def _spelled(label: object) -> object:
    """YAML reads a bare yes, no, true or false as a truth value."""
    return str(label).lower() if isinstance(label, bool) else label


Words = Annotated[list[str], BeforeValidator(_listed), Field(min_length=1)]
Label = Annotated[str, BeforeValidator(_spelled)]


class Settings(BaseModel):
    model_config = ConfigDict(
        extra="forbid", str_strip_whitespace=True, str_min_length=1, coerce_numbers_to_str=True
    )

    name: str = Field(max_length=100)
    description: str | None = Field(default=None, exclude=True)
    version: str | None = None
    detects_problem: bool = Field(default=False, exclude=True, strict=True)
    output_type: OutputType | None = None
    selection_mode: SelectionMode = "single"

    @model_validator(mode="after")
    def _only_labels_are_selected(self) -> Self:
        if self.selection_mode == "multiple":
            if self.output_type not in (None, "classification"):
                raise ValueError("selection_mode: multiple needs output_type classification")
            self.output_type = "classification"
        return self


class Keywords(Settings):
    kind: Literal["keywords"]
    labels: dict[str, Words] = {}
    keywords: Words | None = None
    otherwise: str | None = None
    read: Speaker = "user"

    @model_validator(mode="after")
    def _has_keywords(self) -> Self:
        if bool(self.labels) == bool(self.keywords):
            raise ValueError("labels, keywords: give exactly one of the two")
        self.output_type = self.output_type or ("classification" if self.labels else "binary")
        return self


class Python(Settings):
    kind: Literal["python"]
    function: str


class Examples(Settings):
    kind: Literal["examples"]
    examples_file: str | None = Field(default=None, exclude=True)
    examples: dict[Label, Words] = {}
    read: Speaker = "user"

    @model_validator(mode="after")
    def _has_examples(self) -> Self:
        if not (self.examples_file or self.examples):
            raise ValueError("examples_file, examples: give at least one of the two")
        return self


class Learned(Settings):
    kind: Literal["learned"]
    labels_file: str | None = Field(default=None, exclude=True)
    score_name: str | None = None

    @model_validator(mode="after")
    def _has_labels(self) -> Self:
        if bool(self.labels_file) == bool(self.score_name):
            raise ValueError("labels_file, score_name: give exactly one of the two")
        if self.score_name and self.output_type == "classification":
            raise ValueError("output_type: scores can teach only binary or score")
        return self


class Llm(Settings):
    kind: Literal["llm"]
    prompt: str
    labels: dict[str, str | None] | Words = {}
    model: str = "gpt-4o-mini"
    parameters: dict[str, Any] = {}
    max_characters: int = Field(default=60_000, ge=1000)
    # These say how to ask and not what, so they are no part of the version.
    base_url: HttpUrl | None = Field(default=None, exclude=True)
    api_key_env: str = Field(default="OPENAI_API_KEY", exclude=True)
    max_calls: int = Field(default=500, ge=0, le=100_000, exclude=True)
    concurrency: int = Field(default=4, ge=1, le=64, exclude=True)
    retries: int = Field(default=2, ge=0, le=10, exclude=True)
    timeout_seconds: float = Field(default=60, gt=0, le=3600, exclude=True)

    @model_validator(mode="after")
    def _labels_suit_output(self) -> Self:
        self.output_type = self.output_type or ("classification" if self.labels else "binary")
        if bool(self.labels) != (self.output_type == "classification"):
            raise ValueError("labels: give them for output_type classification, and only then")
        return self


AnySettings = Annotated[Keywords | Python | Examples | Learned | Llm, Field(discriminator="kind")]
_ENTRY: TypeAdapter[AnySettings] = TypeAdapter(AnySettings)


def parse(entries: object, taken_names: Collection[str] = ()) -> list[AnySettings]:
    if not isinstance(entries, list | None):
        raise UserError("custom_evaluators must be a list, with a `- name: …` for each evaluator.")
    parsed = [_parse_entry(entry, number) for number, entry in enumerate(entries or [], start=1)]
    names = set(taken_names)
    for settings in parsed:
        if settings.name.lower() in names:
            raise mistake(settings, "name", "a built-in or another evaluator already has it")
        names.add(settings.name.lower())
    return parsed


def mistake(settings: Settings, field: str, problem: object) -> UserError:
    return UserError(f"Custom evaluator {settings.name}, {field}: {problem}")


def _parse_entry(entry: object, number: int) -> AnySettings:
    if not isinstance(entry, dict):
        raise UserError(f"Custom evaluator number {number} needs fields, such as name and kind.")
    choices = {key: str(entry[key]).strip().lower() for key in _CHOICES if entry.get(key)}
    try:
        return _ENTRY.validate_python(entry | choices)
    except ValidationError as error:
        problems = "; ".join(dict.fromkeys(_explain(problem) for problem in error.errors()))
        name = entry.get("name") or f"number {number}"
        raise UserError(f"Custom evaluator {name}, {problems}") from None


def _explain(problem: Any) -> str:
    if problem["type"].startswith("union_tag"):
        return "kind: must be keywords, python, examples, learned or llm"
    if problem["type"] == "value_error":
        return str(problem["ctx"]["error"])
    kind, *path = problem["loc"]
    # Pydantic puts the alternatives of a union into the path, in brackets.
    field = ".".join(str(step) for step in path if "[" not in str(step))
    if problem["type"] == "extra_forbidden":
        return f"{field}: the kind {kind} has no such field"
    if problem["type"] == "string_type" and isinstance(problem["input"], bool):
        return f"{field}: put yes, no, on, off, true and false in quotation marks"
    return f"{field}: {problem['msg']}"
