"""Standard algebraic notation, as PGN requires it.

>>> from viewer import write_move
>>> write_move("g1f3", "san"), write_move("g1f3", "san", language="de")
('Nf3', 'Sf3')
"""

import chess

from viewer.base.translation import tr_noop
from viewer.notation.algebraic.scanner import algebraic_scanner
from viewer.notation.core.definition import Letters, Needs, Notation, check_sign
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.pattern import Wing
from viewer.notation.core.position import Position, in_check


def castling(facts: MoveFacts, zero: str = "O") -> str:
    """Write a castling as O-O or O-O-O, with `zero` for the O."""
    return f"{zero}-{zero}" if facts.castling is Wing.KING else f"{zero}-{zero}-{zero}"


def promotion(facts: MoveFacts, letters: Letters, sign: str = "=") -> str:
    """Write a move's promotion suffix, as in "=Q", or "" if it has none."""
    return sign + letters[facts.move.promotion] if facts.move.promotion else ""


def piece_and_target(facts: MoveFacts, letters: Letters, takes: str = "x") -> str:
    """Write the piece, as much of its origin as is needed, the capture sign and the target, as in Nbxd2."""
    file, rank = facts.origin_needed()
    origin = chess.SQUARE_NAMES[facts.origin]
    mover = letters[facts.piece] + (origin[0] if file else "") + (origin[1] if rank else "")
    return mover + (takes if facts.victim else "") + chess.SQUARE_NAMES[facts.target]


def format_san(facts: MoveFacts, letters: Letters) -> str:
    """Write a move in standard algebraic notation with these piece letters."""
    body = castling(facts) if facts.castling else piece_and_target(facts, letters) + promotion(facts, letters)
    return body + check_sign(facts)


def sign_on(board: chess.Board) -> str:
    """Return the check sign of the move that was just played, in standard chess."""
    if not in_check(board, board.turn):
        return ""
    return "#" if board.is_checkmate() else "+"


def san_and_push(position: Position, move: chess.Move) -> str:
    """Play a move and return its SAN. That is quicker than the two apart, since the check is then on the board."""
    usual = bool(move) and type(position.board) is chess.Board  # a variant has its own ways to end a game
    text = SAN.write(MoveFacts(position, move, quiet=usual))
    position.push(move)
    return text + sign_on(position.board) if usual else text


SAN = Notation("san", tr_noop("Algebraic"), format_san, algebraic_scanner, localised=True, needs=Needs.TARGET)
