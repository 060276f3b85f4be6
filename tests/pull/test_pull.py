"""`pull` against a stand-in for the Export API on loopback."""

import base64
import gzip
import io
import json
import threading
import zipfile
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest
from documented import documented
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_warehouse.formats import utc
from agent_warehouse.pulling import api
from agent_warehouse.pulling.hours import HOUR, Hours, merged, newest_ready_hour, parse_hour

API_KEY, SECRET_KEY = "api-key-5f2c", "secret-key-91ab"
DAY = ("--start", "2025-11-02", "--end", "2025-11-02")


def hours_of(first, last):
    return [first + number * HOUR for number in range(Hours(first, last).length)]


def export_zip(start, end):
    """One event for each hour of the range."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for hour in hours_of(parse_hour(start), parse_hour(end)):
            line = json.dumps({"event_type": "Tick", "uuid": f"{hour:%Y%m%dT%H}"})
            archive.writestr(
                f"7/7_{hour:%Y-%m-%d}_{hour.hour}#0.json.gz", gzip.compress(line.encode())
            )
    return buffer.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        asked = query["start"], query["end"]
        self.server.asked.append(asked)
        self.server.seen = url.path, self.headers["Authorization"]
        answer = self.server.script.pop(0) if self.server.script else self.server.rule(*asked)
        if answer == "stall":
            threading.Event().wait(0.5)
            return
        body = export_zip(*asked)
        self.send_response(answer if isinstance(answer, int) else 200)
        if answer == 429:
            self.send_header("Retry-After", "120")
        if answer == "cut":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(
            {
                200: body,
                "cut": body[:-40],
                "cut without a length": body[:-40],
                "damaged": body[:70] + bytes([body[70] ^ 1]) + body[71:],
            }.get(answer, f"Invalid API key {API_KEY}".encode())
        )

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.script, server.rule, server.waits = [], [], lambda *_: 200, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(api, "REGION_URLS", {"us": server.url, "eu": f"{server.url}/eu"})
        monkeypatch.setattr("tenacity.nap.time", SimpleNamespace(sleep=server.waits.append))
        monkeypatch.setenv("AMPLITUDE_API_KEY", API_KEY)
        monkeypatch.setenv("AMPLITUDE_SECRET_KEY", SECRET_KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("AMPLITUDE_URL", raising=False)
        monkeypatch.delenv("AMPLITUDE_REGION", raising=False)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def pull(server, cli, tmp_path, monkeypatch):
    """Runs the verb, and gives its exit code and all that it printed."""

    def run(*arguments):
        monkeypatch.setenv("AGENT_EVENTS", str(tmp_path))
        result = cli("pull", *arguments)
        output = result.out + result.error
        assert API_KEY not in output and SECRET_KEY not in output
        return result.code, output

    return run


def pulled(folder):
    found = []
    for path in folder.glob("*.zip"):
        with zipfile.ZipFile(path) as archive:
            found += [
                json.loads(gzip.decompress(archive.read(n)))["uuid"] for n in archive.namelist()
            ]
    return sorted(found)


WHOLE_DAY = [f"20251102T{hour:02}" for hour in range(24)]


def test_both_ends_are_included_and_keys_are_sent_but_not_kept(pull, server, tmp_path):
    code, output = pull("--start", "2025-11-02T22", "--end", "20251103T01")
    assert (code, pulled(tmp_path)) == (0, [*WHOLE_DAY[22:], "20251103T00", "20251103T01"])
    assert "Pulled 4 hours into 2 files" in output
    basic = base64.b64encode(f"{API_KEY}:{SECRET_KEY}".encode()).decode()
    assert server.seen == ("/api/2/export", f"Basic {basic}")
    kept = b"".join(path.name.encode() + path.read_bytes() for path in tmp_path.iterdir())
    assert API_KEY.encode() not in kept and SECRET_KEY.encode() not in kept


def test_the_documented_commands_start_and_then_resume(pull, server):
    first, later = documented("loading.md", "pull")
    assert pull(*first, "--end", "2025-11-02")[0] == pull(*later, "--end", "2025-11-03")[0] == 0
    assert server.asked == [("20251102T00", "20251102T23"), ("20251103T00", "20251103T23")]


def test_region_or_url_chooses_the_host(pull, server):
    pull(*DAY, "--region", "EU")
    assert server.seen[0] == "/eu/api/2/export"
    pull("--end", "2025-11-03", "--url", f"{server.url}/gateway")
    assert server.seen[0] == "/gateway/api/2/export"


def test_hours_that_a_wrong_address_called_empty_are_asked_for_again(pull, server, tmp_path):
    server.script = [404]
    assert "no events" in pull(*DAY, "--url", f"{server.url}/mistyped")[1]
    pull(*DAY, "--url", f"{server.url}/api/2/export/")
    assert (server.seen[0], pulled(tmp_path)) == ("/api/2/export", WHOLE_DAY)


def test_it_resumes_after_a_failure_even_if_the_zips_are_gone(pull, server, tmp_path):
    server.script = [200, 404, 401]
    code, output = pull("--start", "2025-11-02", "--end", "2025-11-04")
    assert code == 2 and "refused the keys" in output
    next(tmp_path.glob("*.zip")).unlink()
    server.asked.clear()
    assert pull("--end", "2025-11-04")[0] == 0
    assert "Nothing new" in pull("--start", "2025-11-02", "--end", "2025-11-04")[1]
    assert server.asked == [("20251104T00", "20251104T23")]


def test_another_project_has_its_own_progress(pull, tmp_path, monkeypatch):
    pull(*DAY)
    monkeypatch.setenv("AMPLITUDE_API_KEY", "another")
    pull(*DAY)
    assert pulled(tmp_path) == sorted(WHOLE_DAY * 2)


def test_it_stays_behind_the_lag(pull, server):
    assert newest_ready_hour(datetime(2025, 11, 2, 22, 59)) == datetime(2025, 11, 2, 19)
    assert newest_ready_hour(datetime(2025, 11, 2, 23, 0)) == datetime(2025, 11, 2, 20)
    now = utc.now()
    pull("--start", f"{now - 9 * HOUR:%Y%m%dT%H}", "--end", f"{now + 48 * HOUR:%Y-%m-%d}")
    assert 3 * HOUR <= utc.now() - parse_hour(server.asked[-1][1]) < 4.1 * HOUR


@pytest.mark.parametrize("status", [400, 504])
def test_a_range_that_is_too_large_is_split(pull, server, tmp_path, status):
    server.rule = lambda start, end: status if int(end[-2:]) - int(start[-2:]) > 1 else 200
    assert (pull(*DAY)[0], pulled(tmp_path), server.waits) == (0, WHOLE_DAY, [])


def test_a_range_that_gets_no_answer_is_split(pull, server, tmp_path, monkeypatch):
    monkeypatch.setattr(api, "TIMEOUT", httpx.Timeout(30, read=0.2))
    server.script = ["stall"]
    assert (pull(*DAY)[0], pulled(tmp_path)) == (0, WHOLE_DAY)
    assert server.asked[1][1] < WHOLE_DAY[-1]


def test_an_hour_that_is_too_large_is_named(pull, server):
    server.rule = lambda *_: 400
    code, output = pull(*DAY)
    assert code == 2 and "20251102T00" in output and "S3 export" in output


def test_passing_faults_are_retried_with_back_off(pull, server, tmp_path):
    server.script = [500, 503, 429]
    assert (pull(*DAY)[0], pulled(tmp_path)) == (0, WHOLE_DAY)
    assert 0 < server.waits[0] < server.waits[1] < server.waits[2] == 120


@pytest.mark.parametrize("fault", ["cut", "cut without a length", "damaged"])
def test_a_partial_download_is_never_kept(pull, server, tmp_path, fault):
    server.script = [fault] * api.ATTEMPTS
    code, output = pull(*DAY)
    assert (code, list(tmp_path.iterdir())) == (2, []) and "Gave up" in output
    assert (pull(*DAY)[0], pulled(tmp_path)) == (0, WHOLE_DAY)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "needs --start"),
        (("--start", "02/11/2025"), "Write 2026-11-02"),
        (("--start", "2025-11"), "Write 2026-11-02"),
        (("--start", "2025-11-03", "--end", "2025-11-02"), "before the start"),
        ((*DAY, "--url", "ftp://127.0.0.1"), "https://"),
    ],
)
def test_mistakes_are_named_before_any_request(pull, server, arguments, cause):
    code, output = pull(*arguments)
    assert (code, server.asked) == (2, []) and cause in output


def test_a_missing_key_is_named(pull, monkeypatch):
    monkeypatch.delenv("AMPLITUDE_SECRET_KEY")
    assert "AMPLITUDE_SECRET_KEY" in pull(*DAY)[1]


@pytest.mark.parametrize("text", ["20251102T13", "2025-11-02 13:45", "2025-11-02T14:00+01:00"])
def test_hours_are_read_in_utc(text):
    assert parse_hour(text) == datetime(2025, 11, 2, 13)


ranges = st.lists(st.integers(0, 80), min_size=2, max_size=2).map(
    lambda ends: Hours(*(datetime(2025, 11, 2) + timedelta(hours=end) for end in sorted(ends)))
)


@settings(max_examples=60)
@given(ranges, st.lists(ranges, max_size=4))
def test_each_missing_hour_is_asked_for_once(wanted, done):
    days = [day for gap in wanted.without(merged(done)) for day in gap.days()]
    have = {hour for hours in done for hour in hours_of(*hours)}
    asked = [hour for day in days for hour in hours_of(*day)]
    assert asked == [hour for hour in hours_of(*wanted) if hour not in have]
