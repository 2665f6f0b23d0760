"""Long algebraic notation: both squares, always.

>>> from viewer import write_move
>>> write_move("Nc3", "long")
'Nb1-c3'
"""

import chess

from viewer.base.translation import tr_noop
from viewer.notation.algebraic.san import castling, promotion
from viewer.notation.algebraic.scanner import algebraic_scanner
from viewer.notation.core.definition import Letters, Needs, Notation, check_sign
from viewer.notation.core.facts import MoveFacts


def _format(facts: MoveFacts, letters: Letters) -> str:
    """Write a move with both its squares, as in Nb1-c3."""
    if facts.castling:
        return castling(facts) + check_sign(facts)
    path = chess.SQUARE_NAMES[facts.origin] + ("x" if facts.victim else "-") + chess.SQUARE_NAMES[facts.target]
    return letters[facts.piece] + path + promotion(facts, letters) + check_sign(facts)


LONG = Notation("long", tr_noop("Long algebraic"), _format, algebraic_scanner, localised=True, needs=Needs.MOVE)
