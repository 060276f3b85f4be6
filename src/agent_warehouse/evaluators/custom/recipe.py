"""What every kind of custom evaluator is made from, and what it yields."""

import hashlib
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import orjson

from agent_warehouse.engine import Engine, Frame
from agent_warehouse.errors import UserError
from agent_warehouse.evaluators.batch import Evaluator
from agent_warehouse.evaluators.custom.settings import Settings, mistake
from agent_warehouse.formats.csv_tables import Row, read_table

# Raise this when a change to this package changes what custom evaluators say.
CODE_VERSION = 1


@dataclass(frozen=True)
class Inputs:
    """The models int_evaluator_sessions and int_evaluator_events."""

    engine: Engine
    sessions: Frame
    events: Frame


@dataclass(frozen=True)
class Context:
    folders: Sequence[Path]
    inputs: Inputs

    def read(self, settings: Settings, field: str, columns: Sequence[str]) -> list[Row]:
        """The rows that fill `columns`, from the CSV file that a field names."""
        name = Path(getattr(settings, field)).expanduser()
        paths = list(dict.fromkeys(folder / name for folder in self.folders))
        path = next((path for path in paths if path.exists()), None)
        if path is None:
            raise mistake(settings, field, f"there is no {' or '.join(map(str, paths))}")
        try:
            rows = read_table(path, columns)
        except UserError as error:
            raise mistake(settings, field, error) from None
        gaps = {row.line_number for row in rows if not all(row.cells[name] for name in columns)}
        if gaps:
            print(
                f"Custom evaluator {settings.name}: left out {len(gaps):,} rows of {path} with no "
                f"{' or '.join(columns)}, the first on line {min(gaps)}.",
                file=sys.stderr,
            )
        return [row for row in rows if row.line_number not in gaps]


@dataclass(frozen=True)
class Recipe:
    """An evaluator whose version is known before the cost of making it, such as fitting."""

    name: str
    version: str
    make: Callable[[], Evaluator]


def version_of(settings: Settings, *content: object) -> str:
    """Changes with the settings, and with the content of whatever they point to."""
    state = orjson.dumps([CODE_VERSION, settings.model_dump(mode="json"), content])
    digest = hashlib.sha256(state).hexdigest()[:12]
    return f"{settings.version}+{digest}" if settings.version else digest
