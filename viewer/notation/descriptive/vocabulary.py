"""The words of each language whose descriptive notation puts the rank first, from `resources/descriptive.tsv`.

That table has a column for each language. In each cell the first spelling is written and the others are only read.
"""

from __future__ import annotations

from typing import NamedTuple

from viewer.base.resources import data_text
from viewer.notation.core.regex_parts import DASH

_PIECE_ROWS = {"K": "king", "Q": "queen", "R": "rook", "B": "bishop", "N": "knight", "P": "pawn"}


class Vocabulary(NamedTuple):
    """The piece names and other words of descriptive notation in one language."""

    code: str
    name: str
    pieces: dict[str, list[str]]  # by the English letter: its own letter, then its names
    words: dict[str, list[str]]  # by the table's row

    @property
    def notation_id(self) -> str:
        return f"descriptive-{self.code}"

    def letters(self, english: str = "KQRBNP") -> str:
        """Translate English piece letters into this language's."""
        return "".join(self.pieces[letter][0] for letter in english)


def _read_table() -> dict[str, Vocabulary]:
    """Load each language's vocabulary, by the id of its notation."""
    heads, *columns = zip(
        *(row.split("\t") for row in data_text("resources/descriptive.tsv").splitlines()), strict=True
    )
    table = {}
    for column in columns:
        words = {head: cell.split(", ") for head, cell in zip(heads, column, strict=True)}
        pieces = {letter: words.pop(row) for letter, row in _PIECE_ROWS.items()}
        vocabulary = Vocabulary(words.pop("code")[0], words.pop("name")[0], pieces, words)
        table[vocabulary.notation_id] = vocabulary
    return table


VOCABULARIES = _read_table()  # by the id of the notation


def _of_any_language(*rows: str) -> str:
    """Return a regular expression for the words of these rows in all the languages."""
    return "|".join(sorted({word for table in VOCABULARIES.values() for row in rows for word in table.words[row]}))


PIECE_LETTER = f"[{''.join(sorted({letter for table in VOCABULARIES.values() for letter in table.letters()}))}]"
_TAKES_UNLIKE_ENGLISH = r"(?:(?<![RBP])(?<![RBP][. ])(?<![RBP]\.[ ])[x×]|[x×](?![ ]?[RBP]{1,3}\b))"  # not RxP
# The cheap test for all these languages: the outline of a move that English descriptive notation cannot have.
RANK_FIRST_OUTLINE = (
    rf"(?:{PIECE_LETTER}(?:\.?[ ]?{PIECE_LETTER}){{0,2}}(?:\([1-8]\w{{0,2}}\))?\.?[ ]?"
    rf"(?:(?:{DASH}[ ]?)?[1-8](?:\.?(?:{_of_any_language('ordinal')}))?\.?"
    rf"|(?:{_of_any_language('takes', 'square')})[. ]"
    rf"|{_TAKES_UNLIKE_ENGLISH})"
    rf"[ ]?{PIECE_LETTER}{{1,3}}(?![^\W_]))"
)
