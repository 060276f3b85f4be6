"""Reduces text to stems, so that a request, a definition and an argument can be compared."""

import re
import unicodedata
from collections.abc import Iterable

import stringzilla

WORD = re.compile(r"[^\W_]+")
_LOWER_AND_SPACED = bytes(c if chr(c).isalnum() else 32 for c in range(256)).lower()
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z])")
_ENDING = re.compile(r"(?<=\w{3})(?:ie[sd]?|ings?|ers?|ed|ly|es|(?<!s)s|e|y)$")
_DOUBLED = re.compile(r"([b-df-hj-np-tv-z])\1$")
_STEM_LENGTH = 6
_MOST_REMEMBERED = 100_000

FILLER = frozenset(
    WORD.findall("""
    a about after all also am an and any are as at based be been before being both but by can could
    d did do does e each either etc for from function g given had has have he hello help her here
    hey hi him his how i if in into is it its just kindly let like ll m many may me might more most
    much must my need of ok okay on one or other our out over particular per please provided re s
    shall she should so some specific specified such t than thank thanks that the their them then
    there these they this those through to tool up us use used using ve very via want was we were
    what when where whether which while who whose why will with within would you your
    """)
)


def _without_accents(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))


class _Stems(dict[str, str]):
    """Each word's stem, remembered. This is the judge's inner loop, and lru_cache is slower."""

    def __missing__(self, word: str) -> str:
        if not word.isalpha():
            return word
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        bare = word if word.isascii() else _without_accents(word)
        root = _DOUBLED.sub(r"\1", _ENDING.sub("", _ENDING.sub("", bare)))[:_STEM_LENGTH]
        return self.setdefault(word, "" if word in FILLER else root)


# A lower-case word without accents or ending. Filler gives "", and numbers and ids stay whole.
stem = _Stems().__getitem__


def stems(text: str) -> set[str]:
    if text.isascii():  # The same words as WORD finds, several times as fast.
        words = text.encode().translate(_LOWER_AND_SPACED).decode().split()
    else:
        words = WORD.findall(text.lower())
    found = set(map(stem, words))
    found.discard("")
    return found


def any_within(words: Iterable[str], text: str, shortest: int = 1) -> bool:
    """Whether the text holds one of the stems, which is much quicker to tell than its own stems."""
    for word in words:  # noqa: SIM110
        if len(word) >= shortest and stringzilla.contains(text, word):
            return True
    return False


def name_words(name: str) -> list[str]:
    """The words of a name in snake, camel or dotted case."""
    return WORD.findall(_CAMEL_HUMP.sub(" ", name).lower())


def name_stems(name: str) -> set[str]:
    return stems(" ".join(word for word in name_words(name) if not word.isdigit()))
