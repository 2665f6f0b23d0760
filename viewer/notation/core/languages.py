"""Piece letters by language, from `resources/languages.tsv`.

In each cell of that table the first spelling is written and the others are only read.
"""

from functools import cache
from typing import NamedTuple

import chess

from viewer.resources import data_text

ENGLISH = "en"
_COLUMNS = (chess.KING, chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT)


class Language(NamedTuple):
    code: str
    name: str
    written: dict[chess.PieceType, str]
    read: dict[str, chess.PieceType]


@cache
def languages() -> dict[str, Language]:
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
    """One code for each different set of letters, English first."""
    first: dict[frozenset[tuple[str, int]], str] = {}
    for language in languages().values():
        first.setdefault(frozenset(language.read.items()), language.code)
    return tuple(first.values())
