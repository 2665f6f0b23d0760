"""Matches a pattern to the legal moves of a position. The rules themselves are python-chess's."""

from __future__ import annotations

from functools import lru_cache

import chess

from viewer.notation.core.facts import victim_square
from viewer.notation.core.legal_moves import legal_moves
from viewer.notation.core.pattern import ANY_MOVE, MovePattern, Wing, only_square
from viewer.notation.core.position import Position, castling_paths, castling_wing

_from_blacks_side = lru_cache(maxsize=1024)(chess.flip_vertical)


def resolve(pattern: MovePattern, position: Position) -> list[chess.Move]:
    """Return every legal move that fits a pattern, the likeliest first. Check marks are ignored."""
    board = position.board
    if pattern.colour is not None and pattern.colour != board.turn:
        moves = []
    elif pattern.exact is not None:
        moves = [pattern.exact] if not pattern.exact or board.is_legal(pattern.exact) else []
    elif pattern.castling:
        moves = _castlings(pattern, board)
    else:
        moves = _ordinary_moves(pattern, position)
    if pattern.alternative:
        moves += [move for move in resolve(pattern.alternative, position) if move not in moves]
    return moves


def _ordinary_moves(pattern: MovePattern, position: Position) -> list[chess.Move]:
    """Return the legal moves that fit a pattern which states no castling, drop or null move."""
    board = position.board
    turn = board.turn
    origins = pattern.origins
    named = pattern.targets
    if pattern.relative and not turn:
        origins = _from_blacks_side(origins)
        named = _from_blacks_side(named)
    if pattern.piece:
        origins &= board.pieces_mask(pattern.piece, turn)
    elif pattern is ANY_MOVE:
        return list(board.legal_moves)

    if pattern.capture:
        targets = named & (
            board.pieces_mask(pattern.victim, not turn) if pattern.victim else board.occupied_co[not turn]
        )
    else:
        targets = named & ~(board.occupied_co[turn] if pattern.capture is None else board.occupied)
    moves = legal_moves(board, origins, targets) if origins and targets else []

    if board.ep_square is not None or pattern.en_passant:
        moves = _with_en_passant(pattern, board, moves, origins=origins, named=named)
    if pattern.promotion:
        moves = [move for move in moves if move.promotion == pattern.promotion]
    if pattern.advance:
        moves = [move for move in moves if abs(move.to_square - move.from_square) == 8 * pattern.advance]
    wing = pattern.wing
    if wing:
        moves = [move for move in moves if position.may_be_called(wing, move.from_square)]
        moves.sort(key=lambda move: position.home_wing(move.from_square) is not wing)
    if pattern.victim_wing:
        moves = [move for move in moves if position.may_be_called(pattern.victim_wing, move.to_square)]
    if not moves and not pattern.capture and not pattern.strict and origins == board.kings & board.occupied_co[turn]:
        stated_in_full = only_square(pattern.origins) is not None and only_square(pattern.targets) is not None
        if stated_in_full and not pattern.relative:  # e1g1 or e1h1
            return _castlings(pattern._replace(castling=Wing.EITHER), board)
    return moves


def _with_en_passant(
    pattern: MovePattern, board: chess.Board, moves: list[chess.Move], origins: int, named: int
) -> list[chess.Move]:
    """Return `moves` with exactly those en passant captures that fit the pattern."""
    others = [] if pattern.en_passant else [move for move in moves if not board.is_en_passant(move)]
    if pattern.capture is False or pattern.victim not in (None, chess.PAWN):
        return others
    return others + [
        move
        for move in board.generate_legal_ep(origins)
        if named & 1 << move.to_square or (pattern.relative and named & 1 << victim_square(board, move))
    ]


def _castlings(pattern: MovePattern, board: chess.Board) -> list[chess.Move]:
    """Return the legal castling moves that fit a pattern."""
    found = []
    own_rooks = board.rooks & board.occupied_co[board.turn]
    for move in board.generate_legal_moves(board.kings & pattern.origins, own_rooks):
        king_target, rook_origin, rook_target = castling_paths(board, move)
        if (
            pattern.castling in (Wing.EITHER, castling_wing(move))
            and pattern.targets & (1 << king_target | 1 << rook_origin)
            and pattern.rook_path in (None, (rook_origin, rook_target))
        ):
            found.append(move)
    return found
