"""Algebraic notation as the FIDE Laws of Chess spell it.

>>> from viewer import write_move
>>> import chess
>>> write_move("O-O", "fide", board=chess.Board("4k3/8/8/8/8/8/8/4K2R w K - 0 1"))
'0-0'
"""

from viewer.base.translation import tr_noop
from viewer.notation.algebraic.san import castling, piece_and_target, promotion
from viewer.notation.algebraic.scanner import algebraic_scanner
from viewer.notation.core.definition import Letters, Needs, Notation, check_sign
from viewer.notation.core.facts import MoveFacts


def _format(facts: MoveFacts, letters: Letters) -> str:
    """Write a move with zeros for castling, "e.p." and no sign before a promotion."""
    if facts.castling:
        return castling(facts, "0") + check_sign(facts)
    en_passant = " e.p." if facts.en_passant else ""
    return piece_and_target(facts, letters) + promotion(facts, letters, "") + en_passant + check_sign(facts)


FIDE = Notation("fide", tr_noop("FIDE algebraic"), _format, algebraic_scanner, localised=True, needs=Needs.MOVE)
