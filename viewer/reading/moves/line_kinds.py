"""Tells what one line of a text without tags is: a position, moves, or words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from viewer.game.variants import FEN
from viewer.notation.commentary.endings import translated_ending
from viewer.notation.commentary.language_files import languages_at
from viewer.notation.dialect import Dialect, dialect_ranks, translated_dialects
from viewer.notation.registry import NOTATIONS
from viewer.reading.moves.irregular_words import MOVE_SHAPED_WORD, PLACEHOLDER, first_joined_move, misread_number
from viewer.reading.moves.movetext import NUMBER, Movetext, looks_like_moves
from viewer.reading.moves.rank_first import rank_first_dialect_from

FEN_LINE = re.compile(
    rf"\s*(?i:(?:position\s+)?fen:?\s*)?({FEN}(?:[/\[][A-Za-z]*\]?)?(?:\s+[wb](?:\s+(?:-|[A-HKQa-hkq]{{1,4}})"
    r"(?:\s+(?:-|[a-h][36])(?:\s+\d+\s+\d+)?)?)?)?)(?!\S)\s*(?:moves\s)?"
)
_NUMBERED = re.compile(rf"[\s|]*(?:{NUMBER}|(?P<bare>[1-9]\d{{0,2}})(?:[):,;]|(?=\s)))[\s|]*")
_ANY_ALGEBRAIC = re.compile(r"(?i)(?:[^\W\d]{1,2}|[♔-♟])?[a-hасе]?[1-8]?[x×:х*–-]?[a-hасе][1-8](?![^\W_a-z]|\w\w)")
_is_a_year = re.compile(r"\s*(?:1[4-9]|20)\d\d\.?\s*").fullmatch
_SHORT_TITLE = 300
_LINES_OF_A_SENTENCE = 24


def first_dialect(text: str, start: int) -> Dialect | None:
    """Return a dialect that reads a move at `start`. Other piece letters count as English: only the layout matters."""
    rank_first = rank_first_dialect_from(text, start)
    if rank_first:
        return rank_first
    if _ANY_ALGEBRAIC.match(text, start) and not Dialect("explicit").match(text, start):
        return Dialect()
    translation = _translation_at(text, start)
    if translation:  # before English, which takes a bare "Enroque" for castling
        return translation
    found = next((dialect for dialect in dialect_ranks()[0] if dialect.scanner().match(text, start)), None)
    if not found and (Dialect().match(text, start) or first_joined_move(Dialect().scanner().match, text, start)):
        return Dialect()  # a null move, a drop, or moves without spaces
    if not found and re.compile(r"(?i)[kqrbnp]{1,2}[tp]? ?[-x]|[wb][kqrbnp][a-h]\d").match(text, start):
        lenient = (dialect._replace(ignore_case=True) for dialect in dialect_ranks()[0])
        return next((dialect for dialect in lenient if dialect.match(text, start)), None)
    return found


def _translation_at(text: str, start: int) -> Dialect | None:
    """Return the translated commentary in which a move stands at `start`.

    A title may begin like a move, as "Lange Rochade im Sizilianer" does, but it goes on in other words.
    """
    for language in languages_at(text, start):
        for dialect in translated_dialects(language):
            found = dialect.scanner().match(text, start)
            if found:
                word = re.compile(r" +(?=[^\W\d]{2})").match(text, found[0])
                if not word or language in languages_at(text, word.end()):
                    return dialect
    return None


def with_whole_sentences(lines: Iterable[str]) -> Iterator[str]:
    """Yield the lines, joining those that one translated move or ending runs over."""
    rest = iter(lines)
    ahead: list[str] = []
    while ahead := ahead or list(islice(rest, 1)):
        count = 1
        start = move_number_of(ahead[0])[2]
        if len(ahead[0]) < _SHORT_TITLE and languages_at(ahead[0], start):
            ahead += islice(rest, _LINES_OF_A_SENTENCE - len(ahead))
            count = _lines_of_sentence("\n".join(line[:_SHORT_TITLE] for line in ahead), start)
        yield "\n".join(ahead[:count])
        del ahead[:count]


def _lines_of_sentence(text: str, start: int) -> int:
    """Return how many lines the translated move or ending at `start` takes up."""
    dialect = _translation_at(text, start)
    move = dialect.match(text, start) if dialect else None
    if move:
        return text.count("\n", 0, move[0]) + 1
    ending = translated_ending(text, start)
    return ending[0].count("\n") + 1 if ending else 1


def move_number_of(line: str) -> tuple[int | None, bool, int]:
    """Return the number that a line starts with, whether dots make it Black's, and where the rest starts."""
    found = _NUMBERED.match(line)
    if not found or (found["bare"] and found.end() == len(line)):
        indent = len(line) - len(line.lstrip(" \t\xa0|"))
        return misread_number(line, indent) or (None, False, indent)
    return int(found["number"] or found["bare"]), found["dots"] not in (None, "."), found.end()


def is_move_line(line: str) -> bool:
    """Return whether a line begins with moves, and is not a title or a sentence."""
    number, _, start = move_number_of(line)
    dialect = None if _is_a_year(line) else first_dialect(line, start)
    if not dialect:
        is_unread_move = MOVE_SHAPED_WORD.match(line, start) or PLACEHOLDER.match(line, start)
        return number is not None and (looks_like_moves(line[start:]) or bool(is_unread_move))
    if number is not None or (_ANY_ALGEBRAIC.match(line, start) and looks_like_moves(line)):
        return True
    scanned = Movetext(line[:_SHORT_TITLE], 0, dialect, tagged=False)
    return scanned.moves_read > scanned.unreadable or (
        NOTATIONS[dialect.notation].commentary and scanned.moves_read > 0
    )
