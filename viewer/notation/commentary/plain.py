"""Commentary that says a move as its algebraic spelling does, in plain English.

>>> from viewer import write_move
>>> write_move("c4", "plain")
'Pawn to c4'
"""

import chess

from viewer.notation.commentary.sentence_scanner import sentence_scanner
from viewer.notation.core.definition import Letters, Notation
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.pattern import Check, Wing

CASTLING_WORDS = {Wing.KING: "Kingside castling", Wing.QUEEN: "Queenside castling", Wing.EITHER: "Castling"}


def check_clause(check: Check | None) -> str:
    return f", {check.value}" if check else ""


def closing_clauses(en_passant: bool, promotion: chess.PieceType | None, check: Check | None) -> str:
    promoted = f", promoted to {chess.piece_name(promotion)}" if promotion else ""
    return (" en passant" if en_passant else "") + promoted + check_clause(check)


def _format(facts: MoveFacts, _: Letters) -> str:
    if not facts.move:
        return "Pass"
    piece, target = chess.piece_name(facts.piece).capitalize(), chess.SQUARE_NAMES[facts.target]
    if facts.castling:
        text = CASTLING_WORDS[facts.castling]
    elif facts.move.drop:
        text = f"{piece} dropped on {target}"
    else:
        if any(facts.origin_needed()):
            origin = chess.SQUARE_NAMES[facts.origin]
            piece += f" on the {origin[0]}-file" if facts.piece == chess.PAWN else f" from {origin}"
        text = f"{piece} captures the piece on {target}" if facts.victim else f"{piece} to {target}"
    return text + closing_clauses(facts.en_passant, facts.move.promotion, facts.check)


PLAIN = Notation("plain", "Plain English", _format, sentence_scanner, commentary=True, formats_irregular=True)
