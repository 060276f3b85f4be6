"""Recognises an erased person's lines from hashes of their ids."""

import hashlib
import json
import math
import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

import orjson
from pydantic_core import from_json

from agent_warehouse.otel.conventions import SESSION_ID, USER_ID, first
from agent_warehouse.otel.otlp import Json, span_key
from agent_warehouse.otel.stray import gathered

Kind = Literal["user", "device", "session", "trace", "event"]
KINDS: tuple[Kind, ...] = ("user", "device", "session", "trace", "event")

# In a broken line an id is a quoted value, a cell, the number after an id's key, or a word too long
# to be there by chance. Splitting at quotes, rather than pairing them, suits a line cut anywhere.
_BETWEEN_QUOTES = re.compile(r'\\*"')
_BETWEEN_CELLS = re.compile(r"[,;\t]")
_NUMERIC_ID = re.compile(r'_id\\*"\s*:\s*(\d+)')
_WORD = re.compile(r"\w[\w@.+-]{3,}\w")
_UNICODE_ESCAPE = re.compile(r"\\+u([0-9a-fA-F]{4})")

# As the macro envelope_id reads it.
FLOAT_ID = re.compile(r"^([0-9]+)[.]0$")
_VERDICTS = ("[agent] score", "[agent] session record", "[agent] evaluator result")


class Ids(NamedTuple):
    """Whose a line is."""

    user: Any = None
    device: Any = None
    session: Any = None
    trace: Any = None
    event: Any = None
    # Stored erasures may know an event by this key, which leaves out its session.
    event_anywhere: Any = None
    is_verdict: bool = False


def ids_of(kind: str, payload: str) -> Ids | None:
    """The ids on a raw line. None if it cannot be parsed."""
    if kind == "span":
        return _span_ids(orjson.loads(payload))
    event = parse_event(payload) if kind == "event" else None
    return _event_ids(event) if event else None


def parse_event(payload: str) -> Json | None:
    """None for a line that staging will reject. Like staging, and unlike orjson, it takes NaN."""
    try:
        event = from_json(payload)
    except ValueError:
        return None
    return event if isinstance(event, dict) and event.get("event_type") else None


def event_key(event: Json) -> Any:
    """The sender's key for an event, or else a digest of all of it."""
    keys = (_text(event.get(name)) for name in ("insert_id", "$insert_id", "uuid"))
    return next(filter(None, keys), None) or digest(json.dumps(event, sort_keys=True))


def _text(value: Any) -> str | None:
    """An id as the macro envelope_text reads it."""
    is_gap = value in (None, "", "NaN", "NA") or (isinstance(value, float) and math.isnan(value))
    return None if is_gap else str(value)


def _event_ids(event: Json) -> Ids:
    properties = event.get("event_properties")
    properties = properties if isinstance(properties, dict) else {}
    user, device = _text(event.get("user_id")), _text(event.get("device_id"))
    is_verdict = str(event["event_type"]).lower() in _VERDICTS
    session = first(properties, ("[Agent] Session ID",))
    if session is None and str(properties.get("[Agent] Target Type")).lower() == "session":
        session = properties.get("[Agent] Target ID")
    # Senders that count their own keys repeat one another's.
    key = f"{event_key(event)} {user or device} {event['event_type']}"
    return Ids(
        user, device, session, event=f"{key} {session}", event_anywhere=key, is_verdict=is_verdict
    )


def _span_ids(span: Json) -> Ids:
    own, resource = gathered(span), span["resource"]
    return Ids(
        user=first(own, USER_ID) or first(resource, USER_ID),
        session=first(own, SESSION_ID) or first(resource, SESSION_ID),
        trace=span["traceId"],
        event=span_key(span),
    )


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def record(ids: Mapping[Kind, Iterable[str]]) -> str:
    """What the warehouse remembers of an erasure: hashes, never the ids."""
    hashes = {kind: sorted({digest(value) for value in values}) for kind, values in ids.items()}
    return orjson.dumps(hashes).decode()


class Erased:
    def __init__(self, records: Iterable[str]) -> None:
        self._hashes: dict[Kind, set[str]] = {kind: set() for kind in KINDS}
        for text in records:
            for kind, hashes in orjson.loads(text).items():
                self._hashes[kind].update(hashes)
        self._all = set[str]().union(*self._hashes.values())

    def has(self, kind: Kind, value: Any) -> bool:
        hashes = self._hashes[kind]
        if value is None or not hashes:
            return False
        whole = FLOAT_ID.fullmatch(str(value))
        return digest(str(value)) in hashes or bool(whole and digest(whole[1]) in hashes)

    def owns(self, ids: Ids) -> bool:
        """Someone else's user id outweighs an erased device, session or trace, but on a verdict."""
        if self.has("event", ids.event) or self.has("event", ids.event_anywhere):
            return True
        if ids.is_verdict and self.has("session", ids.session):
            return True
        if ids.user is not None:
            return self.has("user", ids.user)
        return (
            self.has("device", ids.device)
            or self.has("session", ids.session)
            or self.has("trace", ids.trace)
        )

    def is_named_in(self, text: str) -> bool:
        """Whether text that cannot be parsed holds one of the ids, whole."""
        text = _UNICODE_ESCAPE.sub(lambda match: chr(int(match[1], 16)), text).replace("\\/", "/")
        candidates = {
            *_BETWEEN_QUOTES.split(text),
            *(cell.strip().removesuffix(".0") for cell in _BETWEEN_CELLS.split(text)),
            *_NUMERIC_ID.findall(text),
            *_WORD.findall(text),
        }
        return any(digest(word) in self._all for word in candidates if len(word) <= 1024)
