"""What one line of a text without tags is: a position, moves, or words."""

from __future__ import annotations

import re

from viewer.game.variants import FEN
from viewer.notation.dialect import Dialect, dialect_ranks
from viewer.notation.registry import NOTATIONS
from viewer.reading.moves.movetext import NUMBER, Movetext, looks_like_moves

FEN_LINE = re.compile(
    rf"\s*(?i:(?:position\s+)?fen:?\s*)?({FEN}(?:[/\[][A-Za-z]*\]?)?(?:\s+[wb](?:\s+(?:-|[A-HKQa-hkq]{{1,4}})"
    r"(?:\s+(?:-|[a-h][36])(?:\s+\d+\s+\d+)?)?)?)?)(?!\S)\s*(?:moves\s)?"
)
_NUMBERED = re.compile(rf"[\s|]*(?:{NUMBER}|(?P<bare>[1-9]\d{{0,2}})(?:[):,;]|(?=\s)))[\s|]*")
_ANY_ALGEBRAIC = re.compile(r"(?i)(?:[^\W\d]{1,2}|[♔-♟])?[a-hасе]?[1-8]?[x×:х–-]?[a-hасе][1-8](?![^\W_a-z]|\w\w)")
_SHORT_TITLE = 300


def first_dialect(text: str, start: int) -> Dialect | None:
    """A dialect that reads a move at `start`. Other languages count as English here, since only the layout is asked."""
    if _ANY_ALGEBRAIC.match(text, start) and not Dialect("explicit").match(text, start):
        return Dialect()
    found = next((dialect for dialect in dialect_ranks()[0] if dialect.scanner().match(text, start)), None)
    found = found or (Dialect() if Dialect().match(text, start) else None)  # a null move or a drop
    if not found and re.compile(r"(?i)[kqrbnp]{1,2}[tp]? ?[-x]|[wb][kqrbnp][a-h]\d").match(text, start):
        lenient = (dialect._replace(ignore_case=True) for dialect in dialect_ranks()[0])
        return next((dialect for dialect in lenient if dialect.match(text, start)), None)
    return found


def move_number_of(line: str) -> tuple[int | None, bool, int]:
    """The number that a line starts with, whether dots make it Black's, and where the rest starts."""
    found = _NUMBERED.match(line)
    if not found or (found["bare"] and found.end() == len(line)):
        return None, False, len(line) - len(line.lstrip(" \t\xa0|"))
    return int(found["number"] or found["bare"]), found["dots"] not in (None, "."), found.end()


def is_move_line(line: str) -> bool:
    number, _, start = move_number_of(line)
    if re.fullmatch(r"\s*(?:1[4-9]|20)\d\d\.?\s*", line) or not (dialect := first_dialect(line, start)):
        return number is not None and looks_like_moves(line[start:])
    if number is not None or (_ANY_ALGEBRAIC.match(line, start) and looks_like_moves(line)):
        return True
    scanned = Movetext(line[:_SHORT_TITLE], 0, dialect, tagged=False)
    return scanned.moves_read > scanned.unreadable or (
        NOTATIONS[dialect.notation].commentary and scanned.moves_read > 0
    )
