"""Loads the files of `resources/commentary/`, and finds which of their languages a text may be written in."""

from __future__ import annotations

import os
import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

from viewer.base.resources import data_file, data_text
from viewer.notation.core.languages import ENGLISH

Phrase = str | list[str]  # of a list, the first is written and the others are only read
_FOLDER = "resources/commentary"
_WORD = r"[^\W\d_](?>[^\W\d_]|[\u0300-\u036f])*+(?!\w)"


def spellings(phrase: Phrase) -> list[str]:
    """Return a phrase's spellings as a list, the written one first."""
    return [phrase] if isinstance(phrase, str) else phrase


@cache
def translations() -> tuple[str, ...]:
    """Return the codes of the commentary languages other than English."""
    names = os.listdir(data_file(_FOLDER))  # noqa: PTH208  (pathlib is slow to import)
    return tuple(sorted({name.removesuffix(".toml") for name in names if name.endswith(".toml")} - {ENGLISH}))


@cache
def _source(code: str) -> str:
    """Return the unparsed text of a language's file."""
    return data_text(f"{_FOLDER}/{code}.toml")


def own_name(code: str) -> str:
    """Return a language's name for itself, without parsing its file."""
    return _source(code).partition('name = "')[2].partition('"')[0]


@cache
def entries(code: str) -> dict[str, Any]:
    """Return the parsed tables of a language's file."""
    import tomllib  # slow to import, and most commands write no commentary

    return tomllib.loads(_source(code))


def languages_at(text: str, start: int) -> tuple[str, ...]:
    """Return the translations that have the word at `start`, and also the next if one follows on the line."""
    found = _two_words().match(text, start)
    return _languages_with(found[1], found[2] or found[1]) if found else ()


@cache
def _two_words() -> re.Pattern[str]:
    """Return the regex that matches a word and the next one, if there is one."""
    return re.compile(rf"(?=\w\w)({_WORD})(?: +({_WORD}))?")


@lru_cache(maxsize=4096)
def _languages_with(first: str, second: str) -> tuple[str, ...]:
    """Return the translations whose phrases have both these words."""
    words = {_folded(first), _folded(second)}
    return tuple(code for code in translations() if words <= _vocabulary(code))


@cache
def _vocabulary(code: str) -> frozenset[str]:
    """Return the words that a language's phrases for moves use, without case and accents."""
    about_moves = _source(code).partition("\n[marks]")[0]
    quoted = " ".join(part for line in about_moves.splitlines() for part in line.split('"')[1::2])
    return frozenset(re.findall(r"\w+", _folded(re.sub(r"\{.*?\}", " ", quoted))))


def _folded(text: str) -> str:
    """Reduce a text to one form for all the spellings that `words_regex` accepts."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold()))
    return bare.replace("ae", "a").replace("oe", "o").replace("ue", "u")


def words_regex(words: str) -> str:
    """Return a regular expression for `words`, with any wrapping and with commas and accents optional.

    It also accepts ae for ä and ss for ß.
    """
    return "".join(map(_sign_regex, words))


def _sign_regex(sign: str) -> str:
    """Return a regular expression for the ways in which one character may be typed."""
    special = {" ": r"\s+", ",": ",?", ".": r"\.?", "-": r"-\s*", "'": "['’]", "ß": "(?:ß|ss)"}.get(sign)
    if special:
        return special
    decomposed = unicodedata.normalize("NFD", sign)
    letter = decomposed[0]
    accents = decomposed[1:]
    if not accents:
        return re.escape(sign)
    return f"(?:{sign}|{letter}[{accents}{'e' if sign in 'äöüÄÖÜ' else ''}]{{0,{len(accents)}}})"
