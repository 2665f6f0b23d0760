"""Commentary in whole sentences that name the side, both squares and the victim.

>>> from viewer import write_move
>>> write_move("e4", "detailed")
"White's pawn moves from e2 to e4."
"""

import chess

from viewer.notation.commentary.sentence_scanner import sentence_scanner
from viewer.notation.core.definition import Letters, Notation
from viewer.notation.core.facts import MoveFacts, victim_square
from viewer.notation.core.pattern import Wing


def format_detailed(facts: MoveFacts, _: Letters) -> str:
    side, piece = chess.COLOR_NAMES[facts.board.turn].capitalize(), chess.piece_name(facts.piece)
    origin, target = chess.SQUARE_NAMES[facts.origin], chess.SQUARE_NAMES[facts.target]
    if not facts.move:
        return f"{side} passes."
    if facts.castling:
        text = f"{side} castles {'kingside' if facts.castling is Wing.KING else 'queenside'}"
    elif facts.move.drop:
        text = f"{side} drops a {piece} on {target}"
    elif facts.victim:
        stood_on = chess.SQUARE_NAMES[victim_square(facts.board, facts.move)]
        text = f"{side}'s {piece} moves from {origin} to capture the {chess.piece_name(facts.victim)} on {stood_on}"
    else:
        text = f"{side}'s {piece} moves from {origin} to {target}"
    if facts.en_passant:
        text += f" en passant, landing on {target}"
    if facts.move.promotion:
        text += f" and promotes to a {chess.piece_name(facts.move.promotion)}"
    return f"{text}, giving {facts.check.value}." if facts.check else f"{text}."


DETAILED = Notation("detailed", "Detailed", format_detailed, sentence_scanner, commentary=True, formats_irregular=True)
