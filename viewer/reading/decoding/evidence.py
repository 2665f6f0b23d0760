"""Weighs a move by what stands around it, and by how sensible it is."""

import chess

from viewer.notation.core.pattern import Check, MovePattern, Wing
from viewer.notation.core.position import VALUES, Position
from viewer.reading.decoding import costs

_KING_SQUARES = (chess.E8, chess.E1)  # by colour
_RINGS = [
    min(chess.square_distance(square, centre) for centre in chess.SquareSet(chess.BB_CENTER))
    for square in chess.SQUARES
]
_CASTLING_FILES = {Wing.KING: (6, 7), Wing.QUEEN: (2, 0)}  # where the king lands, and where the rook starts


def check_cost(pattern: MovePattern, after: chess.Board, marks_checks: bool) -> float:
    """Return what it costs that the move has, or lacks, a check mark in the position `after` it."""
    if pattern.check is None:
        return costs.CHECK_NOT_MARKED if marks_checks and after.is_check() else 0
    if not after.is_check():
        return costs.CHECK_NOT_GIVEN
    return costs.CHECK_NOT_MARKED if pattern.check is Check.MATE and not after.is_checkmate() else 0


def wing_cost(pattern: MovePattern, position: Position, move: chess.Move) -> float:
    """Return what it costs that a bishop is called by the other wing: it keeps its name wherever it goes."""
    is_misnamed = pattern.piece == chess.BISHOP and pattern.wing not in (None, position.home_wing(move.from_square))
    return costs.OTHER_BISHOP if is_misnamed else 0


def material_on_offer(board: chess.Board) -> int:
    """Return the pawns that the side to move wins by its best capture, less a capturer that is taken back."""
    turn = board.turn
    best = 0
    victims = _attacked_squares(board) & board.occupied_co[not turn] & ~board.kings
    for square in chess.scan_reversed(victims):
        gain = VALUES[board.piece_type_at(square)]
        if gain > best and board.attackers_mask(not turn, square):
            attackers = board.attackers_mask(turn, square)
            gain -= min(VALUES[board.piece_type_at(attacker)] for attacker in chess.scan_reversed(attackers))
        best = max(best, gain)
    return best


def _attacked_squares(board: chess.Board) -> chess.Bitboard:
    """Return the squares that the side to move attacks."""
    own = board.occupied_co[board.turn]
    pawns = own & board.pawns
    ahead = chess.shift_up(pawns) if board.turn == chess.WHITE else chess.shift_down(pawns)
    attacked = chess.shift_left(ahead) | chess.shift_right(ahead)
    for square in chess.scan_reversed(own & ~pawns):
        attacked |= board.attacks_mask(square)
    return attacked


def aimlessness(board: chess.Board, move: chess.Move) -> float:
    """Return what it costs to assume this move rather than one that captures, develops or goes to the centre."""
    if board.is_capture(move) or board.is_castling(move):
        return 0
    piece = board.piece_type_at(move.from_square)
    home_rank = chess.BB_RANK_1 if board.turn == chess.WHITE else chess.BB_RANK_8
    if piece in (chess.KNIGHT, chess.BISHOP) and home_rank & chess.BB_SQUARES[move.from_square]:
        return costs.STEP_FROM_THE_CENTRE * _RINGS[move.to_square] / 2
    outwards = max(0, _RINGS[move.to_square] - _RINGS[move.from_square])
    return costs.QUIET_MOVE + costs.STEP_FROM_THE_CENTRE * outwards


def overlooked_castlings(pattern: MovePattern, board: chess.Board) -> list[chess.Move]:
    """Return the castling that a pattern names if king and rook stand ready for it, whatever the rules say."""
    king = _KING_SQUARES[board.turn]
    if board.king(board.turn) != king or board.chess960 or pattern.castling not in _CASTLING_FILES:
        return []
    target, rook = (chess.square(file, chess.square_rank(king)) for file in _CASTLING_FILES[pattern.castling])
    has_the_rook = board.pieces_mask(chess.ROOK, board.turn) & chess.BB_SQUARES[rook]
    is_free = not chess.between(king, rook) & board.occupied and not board.is_attacked_by(not board.turn, target)
    return [chess.Move(king, target)] if has_the_rook and is_free else []
