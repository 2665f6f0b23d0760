"""Gathers the facts of one move in one position, which every notation formats."""

from __future__ import annotations

import chess

from viewer.notation.core.pattern import Check, Wing
from viewer.notation.core.position import Position, castling_paths, castling_wing


def victim_square(board: chess.Board, move: chess.Move) -> chess.Square:
    """Return the square of the captured piece, which is not the target in an en passant capture."""
    if move.to_square == board.ep_square and board.is_en_passant(move):
        return move.to_square + (-8 if board.turn else 8)
    return move.to_square


class MoveFacts:
    """The facts of `move`, valid for as long as `position` stays the position before it.

    A `quiet` move is taken to give no check, which spares trying it.
    """

    __slots__ = (
        "_check", "_check_known", "board", "castling", "en_passant", "move", "origin", "piece", "position", "target",
        "victim",
    )  # fmt: skip

    def __init__(self, position: Position, move: chess.Move, quiet: bool = False) -> None:
        board = self.board = position.board
        self.position = position
        self.move = move
        origin, target = self.origin, self.target = move.from_square, move.to_square
        self.piece: chess.PieceType = move.drop or board.piece_type_at(origin) or chess.PAWN
        self.castling: Wing | None = None
        self.victim: chess.PieceType | None = None
        self.en_passant = False
        self._check: Check | None = None
        self._check_known = quiet
        if origin == target:
            return
        if self.piece == chess.KING and board.is_castling(move):
            self.castling = castling_wing(move)
        elif target == board.ep_square and board.is_en_passant(move):
            self.en_passant = True
            self.victim = chess.PAWN
        else:
            self.victim = board.piece_type_at(target)

    @property
    def landing(self) -> chess.Square:
        """The square on which the moved piece ends up; in castling, that is the rook's."""
        return castling_paths(self.board, self.move)[2] if self.castling else self.target

    @property
    def check(self) -> Check | None:
        """The kind of check that the move gives, if any."""
        if not self._check_known and self._may_check():
            self._check_known = True
            board = self.board
            moved = 1 << self.landing
            board.push(self.move)
            if board.is_check():
                checkers = board.checkers_mask()
                if board.is_checkmate():
                    self._check = Check.MATE
                elif checkers.bit_count() > 1:
                    self._check = Check.DOUBLE
                else:
                    self._check = Check.PLAIN if checkers & moved else Check.DISCOVERED
            elif board.is_variant_win() or board.is_variant_loss():
                self._check = Check.MATE  # PGN marks a variant's deciding move as it marks mate
            board.pop()
        return self._check

    def _may_check(self) -> bool:
        """Return False where the geometry rules a check out, which spares trying most moves."""
        board = self.board
        move = self.move
        king = board.king(not board.turn)
        if (
            king is None
            or self.castling
            or self.en_passant
            or move.promotion
            or not move
            or type(board) is not chess.Board
        ):
            return True
        if (
            chess.BB_RAYS[king][self.origin]
            & (board.queens | board.rooks | board.bishops)
            & board.occupied_co[board.turn]
            & ~(1 << self.origin)
        ):
            return True
        if self.piece == chess.KNIGHT:
            return bool(chess.BB_KNIGHT_ATTACKS[king] & 1 << self.target)
        in_line = chess.BB_RAYS[king][self.target]
        return bool(in_line) and not chess.between(king, self.target) & board.occupied & ~(1 << self.origin)

    def moves_of_kind(self, targets: chess.Bitboard) -> list[chess.Move]:
        """Return the legal moves to `targets` by any piece of the mover's kind."""
        board = self.board
        origins = board.pieces_mask(self.piece, board.turn)
        return list(board.generate_legal_moves(origins, targets & ~board.occupied_co[board.turn]))

    def origin_needed(self) -> tuple[bool, bool]:
        """Tell whether algebraic notation must give the origin's file, and whether its rank, to be unambiguous."""
        board = self.board
        if self.piece == chess.PAWN:
            return self.victim is not None, False
        twins = board.pieces_mask(self.piece, board.turn) & ~(1 << self.origin)
        if not twins or not twins & board.attackers_mask(board.turn, self.target):
            return False, False
        rivals = [move.from_square for move in board.generate_legal_moves(twins, 1 << self.target)]
        same_file = any(rival & 7 == self.origin & 7 for rival in rivals)
        same_rank = any(rival >> 3 == self.origin >> 3 for rival in rivals)
        return bool(rivals) and (same_rank or not same_file), same_file
