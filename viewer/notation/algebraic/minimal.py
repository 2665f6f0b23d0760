"""Minimal algebraic notation: no sign for a capture or a check.

>>> from viewer import write_move
>>> import chess
>>> write_move("exd5", "minimal", board=chess.Board("4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1"))
'ed'
"""

import chess

from viewer.base.translation import tr_noop
from viewer.notation.algebraic.san import castling, piece_and_target, promotion
from viewer.notation.algebraic.scanner import algebraic_scanner
from viewer.notation.core.definition import Letters, Needs, Notation
from viewer.notation.core.facts import MoveFacts


def _format(facts: MoveFacts, letters: Letters) -> str:
    """Write a move without capture and check signs, and a pawn capture by its files if those suffice."""
    if facts.castling:
        return castling(facts, "0")
    text = piece_and_target(facts, letters, takes="")
    if facts.piece == chess.PAWN and facts.victim:
        onto_file = facts.moves_of_kind(chess.BB_FILES[facts.target & 7])
        if all(move.to_square == facts.target for move in onto_file if move.from_square & 7 == facts.origin & 7):
            text = text[:-1]
    return text + promotion(facts, letters, "")


MINIMAL = Notation(
    "minimal", tr_noop("Minimal algebraic"), _format, algebraic_scanner, localised=True, needs=Needs.RIVALS
)
