import gzip
import subprocess
import sys

from agent_warehouse.project import ROOT, SAMPLE_EVENTS


def test_sample_is_small_and_is_what_the_script_writes():
    written = subprocess.run(
        [sys.executable, "-c", "import make_sample as m; print(*m.sample_lines(), sep='', end='')"],
        cwd=ROOT / "scripts",
        capture_output=True,
        text=True,
        check=True,
    )
    bundled = SAMPLE_EVENTS.read_bytes()
    assert len(bundled) < 2_000_000
    assert written.stdout.splitlines() == gzip.decompress(bundled).decode().splitlines()
