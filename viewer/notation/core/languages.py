"""Piece letters by language, from `resources/languages.tsv`.

In each cell of that table the first spelling is written and the others are only read.
"""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

import chess

from viewer.base.resources import data_text
from viewer.base.translation import tr_noop

ENGLISH = "en"
_RARE_LETTER = 200  # one in so many is a misprint
_COLUMNS = (chess.KING, chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT)
# The names of the table once more, since the catalogue of translations is gathered from the source alone.
LANGUAGE_NAMES = (
    tr_noop("English"), tr_noop("German"), tr_noop("French"), tr_noop("Spanish"), tr_noop("Italian"),
    tr_noop("Portuguese"), tr_noop("Dutch"), tr_noop("Swedish"), tr_noop("Danish"), tr_noop("Norwegian"),
    tr_noop("Finnish"), tr_noop("Icelandic"), tr_noop("Polish"), tr_noop("Czech"), tr_noop("Slovak"),
    tr_noop("Hungarian"), tr_noop("Romanian"), tr_noop("Turkish"), tr_noop("Russian"), tr_noop("Ukrainian"),
    tr_noop("Bulgarian"), tr_noop("Catalan"), tr_noop("Croatian"), tr_noop("Slovene"), tr_noop("Estonian"),
    tr_noop("Greek"),
)  # fmt: skip


class Language(NamedTuple):
    """A language's English name and its piece letters, as they are written and as they are read."""

    code: str
    name: str
    written: dict[chess.PieceType, str]
    read: dict[str, chess.PieceType]


@cache
def languages() -> dict[str, Language]:
    """Return every language that has piece letters, by its code."""
    table = {}
    for row in data_text("resources/languages.tsv").splitlines()[1:]:
        code, name, *cells = row.split("\t")
        spellings = {piece: cell.split() for piece, cell in zip(_COLUMNS, cells, strict=True)}
        written = {piece: letters[0] for piece, letters in spellings.items()} | {chess.PAWN: ""}
        read = {letter: piece for piece, letters in spellings.items() for letter in letters}
        table[code] = Language(code, name, written, read)
    return table


@cache
def distinct_languages() -> tuple[str, ...]:
    """Return one language code for each different set of piece letters, English first."""
    first: dict[frozenset[tuple[str, int]], str] = {}
    for language in languages().values():
        first.setdefault(frozenset(language.read.items()), language.code)
    return tuple(first.values())


def languages_with(moves: str) -> tuple[str, ...]:
    """Return the languages that have every piece letter of a text, or none if English has them all."""
    counts = Counter(re.findall(r"(?<![^ .\n(])(Кр|[A-ZŞА-ЯΑ-Ω])[a-h]?x?[a-h][1-8]", moves))
    letters = {letter for letter, count in counts.items() if count * _RARE_LETTER > counts.total()}
    if letters <= languages()[ENGLISH].read.keys() | {"P"}:
        return ()
    return tuple(code for code in distinct_languages() if letters <= languages()[code].read.keys())
