"""Tells whether a text is in Spanish, French or Portuguese descriptive notation, and in which."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice

from viewer.notation.descriptive.vocabulary import RANK_FIRST_OUTLINE, VOCABULARIES
from viewer.notation.dialect import Dialect

_SAMPLED_MOVES = 200
_is_telltale = re.compile(RANK_FIRST_OUTLINE, re.IGNORECASE).match
_words = re.compile(r"\w+").finditer
telltale_moves = re.compile(rf"(?<![\w'’-]){RANK_FIRST_OUTLINE}").finditer


def is_rank_first(dialect: Dialect) -> bool:
    """Return whether a dialect names the rank before the file, as in "P4R"."""
    return dialect.notation in VOCABULARIES


def rank_first_dialect_at(text: str, places: Iterable[int]) -> Dialect | None:
    """Return the dialect that reads most at these places. Letter case is ignored only if that reads more."""
    telling = list(islice((place for place in places if _is_telltale(text, place)), _SAMPLED_MOVES))
    best = None
    most = 0
    is_whole = False
    for ignore_case in (False, True) if telling else ():
        for dialect in (Dialect(id, ignore_case=ignore_case) for id in VOCABULARIES):
            match = dialect.scanner().match
            lengths = [found[0] - place for place in telling if (found := match(text, place))]
            if sum(lengths) > most:
                best = dialect
                most = sum(lengths)
                is_whole = len(lengths) == len(telling)
        if is_whole:
            break
    return best


def rank_first_dialect_of(text: str) -> Dialect | None:
    """Return the rank-first dialect that reads most of a text's moves, if any reads some."""
    return rank_first_dialect_at(text, (found.start() for found in telltale_moves(text)))


def rank_first_dialect_from(line: str, start: int) -> Dialect | None:
    """Return the dialect of a line with a rank-first move at `start`. Later moves help to show the language."""
    if not _is_telltale(line, start) or Dialect().match(line, start) or Dialect("descriptive").match(line, start):
        return None
    return rank_first_dialect_at(line, (word.start() for word in _words(line, start)))
