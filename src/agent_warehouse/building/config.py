"""The project's dbt vars: from a `--config` file, or as the last build had them."""

import difflib
import re
import sys
from pathlib import Path
from typing import Any

import duckdb
import yaml

from agent_warehouse.errors import UserError
from agent_warehouse.project import ROOT


def read_config(path: Path | None) -> dict[str, Any]:
    """The vars in `path`. They may stand under the headings that dbt_project.yml gives them."""
    if path is None:
        return {}
    try:
        with path.expanduser().open("rb") as file:
            settings = yaml.safe_load(file) or {}
    except OSError as error:
        raise UserError(f"Cannot read the config file {path}: {error.strerror}.") from error
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise UserError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error
    for heading in ("vars", "agent_warehouse"):
        if isinstance(settings, dict) and list(settings) == [heading]:
            settings = settings[heading] or {}
    if not isinstance(settings, dict):
        raise UserError(f"{path} must hold settings by name, such as `reporting_timezone: UTC`.")
    _check_names(path, [str(name) for name in settings])
    # Files and Python modules that the settings name are looked for beside them.
    return {"config_dir": str(path.expanduser().absolute().parent), **settings}


def _check_names(path: Path, names: list[str]) -> None:
    """dbt ignores a var that nothing reads, so a misspelt one would silently keep its default."""
    known = {
        name
        for pattern in ("models/**/*.*", "macros/**/*.sql", "*.yml")
        for file in ROOT.glob(pattern)
        if file.suffix in (".sql", ".yml")
        for name in re.findall(r"""\bvar\(\s*['"](\w+)""", file.read_text(encoding="utf-8"))
    }
    for name in sorted(set(names) - known):
        if alike := difflib.get_close_matches(name.lower(), known, n=1, cutoff=0.75):
            raise UserError(f"{path}: there is no setting `{name}`. Did you mean `{alike[0]}`?")
        print(f"Warning: {path}: there is no setting `{name}`, so it is ignored.", file=sys.stderr)


def last_build_vars(connection: duckdb.DuckDBPyConnection) -> dict[str, Any]:
    try:
        [(settings,)] = connection.sql("select vars from main_raw.build_settings").fetchall()
    except duckdb.CatalogException as error:
        raise UserError(
            "This file does not say how it was built. Use the warehouse rather than a published "
            "copy, and run `agent-warehouse build` first."
        ) from error
    return dict(yaml.safe_load(settings))
