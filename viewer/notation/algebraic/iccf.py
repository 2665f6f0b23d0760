"""The numeric notation of correspondence chess.

>>> from viewer import write_move
>>> write_move("e4", "iccf")
'5254'
"""

import re
from functools import cache

import chess

from viewer.base.translation import tr_noop
from viewer.notation.core.definition import Letters, Needs, Notation, RegexScanner, Scanner
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.pattern import MovePattern
from viewer.notation.core.regex_parts import END

_PROMOTIONS = (chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT, chess.KING)  # the king only in Antichess
_DIGITS = str.maketrans("abcdefgh", "12345678")


def _format(facts: MoveFacts, _: Letters) -> str:
    """Write a move as four digits, and a fifth for a promotion."""
    squares = facts.board.uci(facts.move)[:4].translate(_DIGITS)
    return squares + (str(_PROMOTIONS.index(facts.move.promotion) + 1) if facts.move.promotion else "")


def _pattern(found: re.Match[str]) -> MovePattern:
    """Return the squares and the promotion that the matched digits state."""
    origin, target = (chess.BB_SQUARES[chess.square(int(xy[0]) - 1, int(xy[1]) - 1)] for xy in (found[1], found[2]))
    return MovePattern(origins=origin, targets=target, promotion=_PROMOTIONS[int(found[3]) - 1] if found[3] else None)


@cache
def _scanner(_language: str, _ignore_case: bool) -> Scanner:
    """Return a scanner for ICCF numeric moves."""
    # Four digits with a dot and more to come are the move number of a very long game.
    return RegexScanner(
        rf"([1-8]{{2}})-?([1-8]{{2}})([1-5])?{END}(?!\.\s*(?:\.|[1-8]{{4}}))", _pattern, ignore_case=False
    )


ICCF = Notation("iccf", tr_noop("ICCF numeric"), _format, _scanner, needs=Needs.MOVE)
