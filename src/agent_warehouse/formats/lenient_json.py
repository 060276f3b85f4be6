"""Parses JSON as real senders write it."""

import json
import re
from typing import Any

import orjson

# The deepest value that orjson will write.
MAX_NESTING = 254

NOT_JSON = "not valid JSON"
TOO_DEEP = f"nested more than {MAX_NESTING} levels deep"

# Escaped backslashes and whole pairs are matched too, so that they are stepped over.
_SURROGATE = re.compile(
    r"(\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})|\\ud[89a-f][0-9a-f]{2}", re.IGNORECASE
)


class BadJsonError(ValueError):
    """Why text could not be parsed. The message never quotes the text."""


def parse(text: str) -> Any:
    """Takes lone surrogates, raw NULs and NaN too. NaN becomes text, so it fits no number."""
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        repaired = _SURROGATE.sub(lambda match: match[1] or "\ufffd", text)
    try:
        return json.loads(repaired, strict=False, parse_int=_integer, parse_constant=str)
    except RecursionError:
        raise BadJsonError(TOO_DEEP) from None
    except ValueError:
        raise BadJsonError(NOT_JSON) from None


def _integer(digits: str) -> int | float:
    number = float(digits)
    return int(digits) if abs(number) < 2**63 else number
