"""The coordinates that engines speak.

>>> from viewer import write_move
>>> write_move("Nf3", "uci")
'g1f3'
"""

import re
from functools import cache

from viewer.base.translation import tr_noop
from viewer.notation.core.definition import Needs, Notation, RegexScanner, Scanner
from viewer.notation.core.pattern import MovePattern, square_named
from viewer.notation.core.regex_parts import END, piece_from


def _pattern(found: re.Match[str]) -> MovePattern:
    """Return the squares and the promotion that a matched UCI move states."""
    return MovePattern(origins=square_named(found[1]), targets=square_named(found[2]), promotion=piece_from(found[3]))


@cache
def _scanner(_language: str, ignore_case: bool) -> Scanner:
    """Return a scanner for UCI moves."""
    return RegexScanner(rf"([a-h][1-8])([a-h][1-8])([qrbnk])?{END}", _pattern, ignore_case)


UCI = Notation(
    "uci", tr_noop("UCI coordinates"), lambda facts, _: facts.board.uci(facts.move), _scanner, needs=Needs.MOVE
)
