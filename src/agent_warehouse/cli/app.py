"""The `agent-warehouse` command: its verbs, and how a mistake is reported."""

import io
import sys
from typing import Annotated

import typer

from agent_warehouse.cli import runs
from agent_warehouse.cli.build import build
from agent_warehouse.cli.dashboard import dashboard
from agent_warehouse.cli.erase import erase
from agent_warehouse.cli.evaluate import evaluate
from agent_warehouse.cli.export import export
from agent_warehouse.cli.publish import publish
from agent_warehouse.cli.pull import pull
from agent_warehouse.errors import UserError

# Exit code 1 is kept for "the gate was not passed", so that CI can tell that from a fault.
ERROR_EXIT_CODE = 2

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"agent-warehouse {version('agent-warehouse')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Turn AI agents' events into sessions, costs, funnels and evaluations."""


app.command()(build)
app.command()(dashboard)
app.command()(evaluate)
app.add_typer(runs.app, name="runs")
app.command()(publish)
app.command()(pull)
app.command()(export)
app.command()(erase)


def main() -> None:
    # Ids and reasons come in any script, which the locale's encoding may not be able to spell.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], standalone_mode=False))
    except typer.TyperException as error:
        print(f"Error: {error.format_message()}", file=sys.stderr)
    except typer.Abort:
        print("Stopped.", file=sys.stderr)
    except (UserError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
    except Exception:
        import traceback

        traceback.print_exc()
    sys.exit(ERROR_EXIT_CODE)
