"""Start Streamlit so that nothing reaches or leaves the machine."""

import json
import socket
import sys
import threading
from importlib import import_module
from pathlib import Path

import typer
from streamlit import net_util
from streamlit.web import cli

from agent_warehouse.dashboard.snapshot import follower_of
from agent_warehouse.errors import UserError
from agent_warehouse.warehouse.connection import WarehouseBusyError

_COLORS = "#2563eb #f59e0b #14b8a6 #ef4444 #a855f7 #84cc16 #ec4899 #0ea5e9 #94a3b8"
_OPTIONS = [
    "--server.address=127.0.0.1",
    # Without these, a web page could read the dashboard by pointing its own name at 127.0.0.1.
    "--server.allowedHosts=127.0.0.1",
    "--server.allowedHosts=localhost",
    "--server.enableCORS=true",
    "--server.fileWatcherType=none",
    "--server.headless=true",
    "--browser.gatherUsageStats=false",
    "--client.toolbarMode=minimal",
    "--client.showErrorLinks=false",
    "--logger.hideWelcomeMessage=true",
    # It takes the dates filter, restored on another page, for a value set twice.
    "--global.disableWidgetStateDuplicationWarning=true",
    "--runner.magicEnabled=false",
    "--theme.primaryColor=#2563eb",
    "--theme.paddingTop=3rem",
    f"--theme.chartCategoricalColors={json.dumps(_COLORS.split())}",
    "--theme.baseFontSize=15",
    "--theme.metricValueFontSize=1.8rem",
]


def serve(warehouse: Path, *, port: int, open_browser: bool) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError as error:
        raise UserError(f"Port {port} is not free. Choose another with --port.") from error
    print(f"Reading {warehouse}", file=sys.stderr)
    follower = follower_of(warehouse)
    if follower.problem and not isinstance(follower.problem, WarehouseBusyError):
        raise follower.problem
    # Streamlit has no setting to stop it asking a web service for this machine's address, which
    # it does before it refuses a request from another origin.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    # Imported now, the chart library does not hold up the first page.
    import_module("agent_warehouse.dashboard.widgets")

    url = f"http://127.0.0.1:{port}"
    print(f"The dashboard is at {url}. Ctrl+C stops it.", flush=True)
    if open_browser:
        threading.Timer(1, typer.launch, [url]).start()
    script = Path(__file__).with_name("app.py")
    arguments = ["run", str(script), *_OPTIONS, f"--server.port={port}", "--", str(warehouse)]
    cli.main(arguments, standalone_mode=False)
