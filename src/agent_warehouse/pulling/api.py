"""One request to the Export API, with its retries."""

import hashlib
import os
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

import httpx
import tenacity

from agent_warehouse.errors import UserError
from agent_warehouse.formats.drafts import draft_of
from agent_warehouse.pulling.hours import Hours, spelled

REGION_URLS = {"us": "https://amplitude.com", "eu": "https://analytics.eu.amplitude.com"}
KEY_VARIABLES = ("AMPLITUDE_API_KEY", "AMPLITUDE_SECRET_KEY")

ATTEMPTS = 6
LONGEST_WAIT_SECONDS = 300
# Amplitude builds the whole zip before it sends the first byte.
TIMEOUT = httpx.Timeout(30, read=600)

_PATH = "/api/2/export"
_BACK_OFF = tenacity.wait_exponential(multiplier=2) + tenacity.wait_random(0, 1)


class TooLargeError(Exception):
    """The range must be asked for in parts."""


class _PassingError(Exception):
    def __init__(self, cause: str, retry_after: str = "") -> None:
        super().__init__(cause)
        self.retry_after = int(retry_after) if retry_after.isdecimal() else 0


class ExportApi:
    def __init__(self, url: str, say: Callable[[str], None]) -> None:
        api_key, secret_key = (_key(name) for name in KEY_VARIABLES)
        # Tells one project's files from another's, and is too short to give the key away.
        self.project_tag = _tag(api_key)
        url = url.rstrip("/").removesuffix(_PATH)
        self.url_tag = _tag(url)
        self.client = httpx.Client(
            base_url=_checked(url), auth=(api_key, secret_key), timeout=TIMEOUT
        )
        self._say = say

    def download(self, hours: Hours, target: Path, on_bytes: Callable[[int], None]) -> bool:
        """Save the range's zip as `target`, whole or not at all. False if it has no events."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_PassingError),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=_wait,
            before_sleep=lambda state: self._say(
                f"{hours}: {_fault(state)}; trying again in {state.upcoming_sleep:.0f} s"
            ),
            reraise=True,
        )
        try:
            return retrying(self._attempt, hours, target, on_bytes)
        except _PassingError as fault:
            raise UserError(
                f"Gave up on {hours} after {ATTEMPTS} attempts: {fault}. "
                "Run the same command again to resume."
            ) from None

    def _attempt(self, hours: Hours, target: Path, on_bytes: Callable[[int], None]) -> bool:
        query = {"start": spelled(hours.first), "end": spelled(hours.last)}
        try:
            with self.client.stream("GET", _PATH, params=query) as response:
                if response.status_code == httpx.codes.NOT_FOUND:
                    return False
                if response.status_code != httpx.codes.OK:
                    raise _refusal(response, hours)
                with draft_of(target) as draft:
                    with draft.open("wb") as file:
                        for chunk in response.iter_bytes():
                            file.write(chunk)
                            on_bytes(response.num_bytes_downloaded)
                    _check_whole(draft)
        except httpx.RequestError as error:
            if isinstance(error, httpx.ReadTimeout) and hours.length > 1:
                raise TooLargeError from error
            raise _PassingError(f"{type(error).__name__} ({error})") from error
        return True


def _tag(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def _key(variable: str) -> str:
    if key := os.environ.get(variable, "").strip():
        return key
    raise UserError(f"Set {' and '.join(KEY_VARIABLES)} to the keys of your Amplitude project.")


def _checked(url: str) -> httpx.URL:
    try:
        parsed = httpx.URL(url)
    except httpx.InvalidURL as error:
        raise UserError(f"--url is not a web address: {error}") from error
    is_local = parsed.host in ("localhost", "127.0.0.1", "::1")
    if not (parsed.scheme == "https" or (parsed.scheme == "http" and is_local)):
        raise UserError("--url must start with https://, or the keys would travel in the clear.")
    return parsed


def _refusal(response: httpx.Response, hours: Hours) -> Exception:
    """The body is never shown, because it can repeat a key."""
    status = response.status_code
    answer = f"HTTP {status} {httpx.codes.get_reason_phrase(status)}"
    if status in (400, 504) and hours.length > 1:
        return TooLargeError()
    if status in (408, 429) or response.is_server_error:
        return _PassingError(answer, response.headers.get("Retry-After", ""))
    if status == 400:
        return UserError(
            f"Amplitude refused the single hour {spelled(hours.first)} ({answer}). An hour over "
            "4 GB needs its S3 export. To pass over it, pull with a later --start."
        )
    if status in (401, 403):
        return UserError(
            f"Amplitude refused the keys ({answer}). Check {' and '.join(KEY_VARIABLES)}, and "
            "pass --region eu if the project is hosted in the EU."
        )
    return UserError(f"The Export API answered {answer} for {hours}.")


def _check_whole(download: Path) -> None:
    """A connection that closes early can look like a complete answer."""
    try:
        with zipfile.ZipFile(download) as archive:
            damaged_member = archive.testzip()
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise _PassingError("the download is not a whole zip file") from error
    if damaged_member:
        raise _PassingError("the download is damaged")


def _fault(state: tenacity.RetryCallState) -> _PassingError:
    fault = state.outcome.exception() if state.outcome else None
    assert isinstance(fault, _PassingError)
    return fault


def _wait(state: tenacity.RetryCallState) -> float:
    return min(max(_BACK_OFF(state), _fault(state).retry_after), LONGEST_WAIT_SECONDS)
