"""Judges an argument that is text: an id, a name, or something the agent wrote."""

import re
from difflib import get_close_matches

from agent_warehouse.evaluators.tool_calls.call import Call
from agent_warehouse.evaluators.tool_calls.dates import days
from agent_warehouse.evaluators.tool_calls.definitions import Parameter
from agent_warehouse.evaluators.tool_calls.moment_values import MOMENT, judge_moment
from agent_warehouse.evaluators.tool_calls.omissions import is_fragment
from agent_warehouse.evaluators.tool_calls.quantities import numbers, quantities
from agent_warehouse.evaluators.tool_calls.verdict import (
    FOLLOWS,
    PLACEHOLDER,
    Verdict,
    unsupported,
    untraced,
)
from agent_warehouse.evaluators.tool_calls.words import WORD, any_within, name_stems, stem, stems

_PLACEHOLDER = re.compile(r"<[\w -]+>|\[[a-z _]+\]|your[ _-].*|unknown|n/a|tbd|string|x{3,}")
_CODE = re.compile(r"\b(?:code|symbol|ticker|abbreviat|iso\b|iata|currency|time ?zone)")
_ESCAPE = re.compile(r"\\u([0-9a-f]{4})|\\[nrt]")
_KINDS = stems("city county state")
_CATEGORIES = stems("type kind category genre class")
_STARTS = {"from", "origin", "source", "departure", "start"}


def judge_text(call: Call, parameter: Parameter, value: str) -> Verdict:
    text = value.lower()
    if call.is_alone and is_fragment(call, parameter, text):
        return False, f"`{parameter.path}` is only a part of what the request gives"
    if parameter.is_composed and " " in text:
        return _judge_composed(call, parameter, text)
    if parameter.is_default(value) or (not text and not parameter.is_required):
        return FOLLOWS
    if text and (moment := MOMENT.fullmatch(text)) and moment.lastgroup:
        return judge_moment(call, parameter, moment["day"], moment["time"])
    if not text or (
        _PLACEHOLDER.fullmatch(text)
        and text not in f"{call.conversation.request.lower()} {parameter.description}"
    ):
        return False, f"`{parameter.path}` {PLACEHOLDER}"
    missing = _missing(call, text)
    if not missing:
        if _is_swapped(call, parameter, text):
            return False, f"`{parameter.path}` has the other end of the request's from and to"
        return FOLLOWS
    if parameter.is_composed:
        return _judge_composed(call, parameter, text)
    return _judge_reworded(call, parameter, value, missing)


def _is_swapped(call: Call, parameter: Parameter, text: str) -> bool:
    if not call.is_alone or _STARTS.isdisjoint(parameter.words):
        return False
    request, place = call.conversation.request.lower(), text.partition(",")[0]
    is_one_way = " from " in request and not re.search(r"\b(?:back|return)", request)
    return is_one_way and f" to {place}" in request and request.count(place) == 1


def _readable_stems(text: str) -> set[str]:
    """Stems of a text that may be JSON, whose escapes would run into the words."""
    return stems(_ESCAPE.sub(lambda found: chr(int(found[1] or "20", 16)).lower(), text))


def _missing(call: Call, text: str) -> set[str]:
    missing = stems(text) - call.conversation.request_stems
    return missing and missing - call.conversation.known(_readable_stems)


def _judge_composed(call: Call, parameter: Parameter, text: str) -> Verdict:
    """A query or a message is the agent's to word. It has only to be about the conversation."""
    conversation, used = call.conversation, stems(text)
    if not used or not used.isdisjoint(conversation.request_stems):
        return FOLLOWS
    if not conversation.is_opening or conversation.last_result:
        if not used.isdisjoint(conversation.earlier_request_stems):
            return FOLLOWS
        recent = f"{conversation.last_reply} {conversation.last_result.lower()}"
        if any_within(used, recent, shortest=4):
            return FOLLOWS
        is_sum = all(map(str.isdecimal, used)) and not _missing(call, text)
        return FOLLOWS if is_sum else untraced(parameter.path)
    if parameter.is_default(text) or text in conversation.request.lower():
        return FOLLOWS
    # Words can only be compared within one language, and long text may well be creative.
    is_comparable = len(used) <= 4 and conversation.is_english
    return unsupported(parameter.path) if is_comparable else untraced(parameter.path)


def _judge_reworded(call: Call, parameter: Parameter, value: str, missing: set[str]) -> Verdict:
    """Text with words that nobody said: a respelling, a completion, a code, or an invention."""
    conversation, text = call.conversation, value.lower()
    request = conversation.request.lower()
    if _squeezed(text) in _squeezed(request):
        return FOLLOWS
    if any(day in conversation.known(days) for day in days(text)):
        return FOLLOWS
    missing = {word for word in missing if not _is_respelled(call, word, request)}
    # "Portland, OR" completes what was said.
    head = stems(text.partition(",")[0]) - (missing & _KINDS)
    if not missing or (
        "," in text and head and head.isdisjoint(missing) and not _has_digit(missing)
    ):
        return FOLLOWS
    if not name_stems(value) - conversation.request_stems and not _has_digit(missing):
        return FOLLOWS
    if _has_digit(missing):
        return unsupported(parameter.path)
    is_partly_said = len(missing) < len(stems(text))
    if is_partly_said and missing <= parameter.stems | _KINDS:
        return FOLLOWS
    # Brownies are a "dessert", where the description gives that as an example of a type.
    is_category = parameter.is_required and parameter.name_stems & _CATEGORIES
    if is_category and missing <= parameter.stems:
        return FOLLOWS
    if _is_short_for(text, request) or _is_spelled_out(text, conversation.request):
        return FOLLOWS
    is_code = _CODE.search(f"{' '.join(parameter.words)} {parameter.description}")
    if is_code and any(name <= conversation.known(stems) for name in _names_of_code(text)):
        return FOLLOWS
    if not conversation.is_english or (is_code and (len(text) <= 5 or "/" in text)):
        return untraced(parameter.path)
    if is_partly_said:
        return False, f"`{parameter.path}` adds words to what was said"
    return unsupported(parameter.path)


def _names_of_code(code: str) -> list[set[str]]:
    """The English names of the currency, country and language that have this ISO code."""
    from babel import Locale

    english = Locale("en")
    tables = english.currencies, english.territories, english.languages
    return [stems(name) for table in tables if (name := table.get(code.upper(), table.get(code)))]


def _squeezed(text: str) -> str:
    return "".join(WORD.findall(text))


def _has_digit(words: set[str]) -> bool:
    return not all(word.isalpha() for word in words)


def _is_respelled(call: Call, word: str, request: str) -> bool:
    """A number that was written another way, or a word with a typo mended or an ending changed."""
    if word.isdecimal():
        spelled = {quantity.value for quantity in quantities(request)}
        return float(word) in call.conversation.known(numbers) or float(word) in spelled
    said = call.conversation.request_stems
    if not word.isalpha() or len(word) < 4:
        return len(word) == 3 and word.isalpha() and any(each.startswith(word) for each in said)
    is_extended = any(len(each) > 3 and word[:4] == each[:4] for each in said)
    return is_extended or bool(get_close_matches(word, said, n=1, cutoff=0.8))


def _is_short_for(code: str, request: str) -> bool:
    """Whether a code's letters come in order in a few words, as usd does in "us dollars"."""
    if not (code.isalpha() and 2 <= len(code) <= 5):
        return False
    words = WORD.findall(request)
    for position, word in enumerate(words):
        if word[0] == code[0] and (stem(word) or word == code[:2]):
            letters = iter("".join(words[position : position + 3]))
            if all(letter in letters for letter in dict.fromkeys(code)):
                return True
    return False


def _is_spelled_out(text: str, request: str) -> bool:
    """The reverse: "new york" for NYC."""
    initials = "".join(word[0] for word in WORD.findall(text.partition(",")[0]))
    written = re.findall(r"\b(?:[A-Z]{2,4}|[b-df-hj-np-tv-z]{2,4})\b", request.replace(".", ""))
    return len(initials) > 1 and any(each.lower().startswith(initials) for each in written)
