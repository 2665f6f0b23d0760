"""A board that remembers on which wing each piece began, which descriptive notation asks."""

from __future__ import annotations

from collections.abc import Hashable

import chess

from viewer.notation.core.pattern import Wing

VALUES = {None: 0, chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 100}
QUEEN_HALF = chess.BB_FILE_A | chess.BB_FILE_B | chess.BB_FILE_C | chess.BB_FILE_D


def castling_wing(move: chess.Move) -> Wing:
    """Return the wing towards which a castling move goes."""
    return Wing.KING if move.to_square > move.from_square else Wing.QUEEN


def castling_paths(board: chess.Board, move: chess.Move) -> tuple[chess.Square, chess.Square, chess.Square]:
    """Return the squares where a castling king lands, where its rook starts and where the rook lands."""
    row = move.from_square & 56
    king_file, corner, rook_file = (6, 7, 5) if castling_wing(move) is Wing.KING else (2, 0, 3)
    onto_rook = board.rooks & chess.BB_SQUARES[move.to_square]
    return row + king_file, move.to_square if onto_rook else row + corner, row + rook_file


def in_check(board: chess.Board, colour: chess.Color) -> bool:
    """Tell whether a side is in check, in standard chess. This is quicker than the board's own test."""
    kings = board.kings & board.occupied_co[colour]
    while kings:
        king = kings.bit_length() - 1
        if board.attackers_mask(not colour, king):
            return True
        kings ^= 1 << king
    return False


class Position:
    """A board that tracks on which wing each rook and knight began, as descriptive notation needs."""

    __slots__ = ("_history", "board", "from_king_wing", "from_queen_wing")

    def __init__(self, board: chess.Board) -> None:
        self.board = board
        paired = board.rooks | board.knights
        self.from_queen_wing = paired & QUEEN_HALF
        self.from_king_wing = paired & ~QUEEN_HALF
        self._history: list[tuple[int, int]] = []

    def copy(self) -> Position:
        """Return an independent position that cannot take back earlier moves."""
        twin = Position.__new__(Position)
        twin.board = self.board.copy(stack=False)
        twin.from_queen_wing = self.from_queen_wing
        twin.from_king_wing = self.from_king_wing
        twin._history = []  # noqa: SLF001
        return twin

    def push(self, move: chess.Move) -> None:
        """Play a move, keeping track of which wing the pieces came from."""
        board = self.board
        queen = self.from_queen_wing
        king = self.from_king_wing
        self._history.append((queen, king))
        origin = 1 << move.from_square
        target = 1 << move.to_square
        if origin != target and (origin | target) & (queen | king | board.kings):
            if board.kings & origin and board.is_castling(move):
                _, rook_origin, rook_target = castling_paths(board, move)
                origin = 1 << rook_origin
                target = 1 << rook_target
            self.from_queen_wing = queen & ~origin | target if queen & origin else queen & ~target
            self.from_king_wing = king & ~origin | target if king & origin else king & ~target
        board.push(move)

    def pop(self) -> None:
        """Take back the last move."""
        self.from_queen_wing, self.from_king_wing = self._history.pop()
        self.board.pop()

    def key(self) -> Hashable:
        """Return a value that is equal for positions in which the same written moves mean the same."""
        b = self.board
        pieces = (b.pawns, b.knights, b.bishops, b.rooks, b.queens, b.kings, b.occupied_co[chess.WHITE])
        return (*pieces, b.castling_rights, b.ep_square, self.from_queen_wing)

    def home_wing(self, square: chess.Square) -> Wing | None:
        """Return the wing where the piece on `square` began; a promoted rook or knight has none."""
        mask = 1 << square
        if self.board.bishops & mask:
            on_own_colour = bool(chess.BB_LIGHT_SQUARES & mask) == self.board.color_at(square)
            return Wing.KING if on_own_colour else Wing.QUEEN
        if self.from_queen_wing & mask:
            return Wing.QUEEN
        return Wing.KING if self.from_king_wing & mask else None

    def present_wing(self, square: chess.Square) -> Wing | None:
        """Return the wing to which the piece on `square` is nearer than all others of its kind and colour."""
        piece = self.board.piece_at(square)
        assert piece is not None
        twins = self.board.pieces_mask(piece.piece_type, piece.color) & ~(1 << square)
        if not twins:
            return Wing.QUEEN if QUEEN_HALF & 1 << square else Wing.KING
        files = [twin & 7 for twin in chess.scan_forward(twins)]
        if square & 7 < min(files):
            return Wing.QUEEN
        return Wing.KING if square & 7 > max(files) else None

    def may_be_called(self, wing: Wing, square: chess.Square) -> bool:
        """Tell whether a piece may be named after a wing, as in QR, by where it began or where it stands."""
        return self.home_wing(square) is wing or self.present_wing(square) is wing
