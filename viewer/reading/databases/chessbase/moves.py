"""Decodes the moves of one game. They are stored depth first, so the whole main line comes before any variation."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import chess

from viewer.base import limits
from viewer.game.record import Node
from viewer.reading.databases.chessbase import codes
from viewer.reading.databases.chessbase.faults import ChessBaseFault

_BRANCHES_BEFORE, _ENDS_LINE = 0x8000, 0x4000  # in a move of an encoding that always names squares
_MOST_BRANCHES = limits.PLIES + limits.VARIATION_DEPTH  # open at one time


class _Branch(NamedTuple):
    """A position to which the moves come back when their line ends."""

    node: Node
    slots: list[int]
    nesting: int


class ChessBaseMoves:
    """The moves of a game, hung under `root`. `nodes` has them in the stored order, by which notes name them."""

    def __init__(self, root: Node, board: chess.Board, encoding: codes.MoveEncoding) -> None:
        self.nodes: list[Node] = []
        self.last = root  # the move after which decoding goes on, or stopped
        self.board = board
        self._encoding = encoding
        self._slots = codes.slots_of(board)
        self._nesting = 0

    def read(self, data: bytes) -> ChessBaseFault | None:
        """Decode the moves up to their end, or up to a fault, which is returned. Nothing after it can be trusted."""
        branches: list[_Branch] = []
        rest = self._codes(data)
        for code, squares in rest:
            if code == codes.BRANCH:
                if len(branches) == _MOST_BRANCHES:
                    return ChessBaseFault.TOO_LARGE
                branches.append(_Branch(self.last, self._slots.copy(), self._nesting))
            elif code == codes.END_OF_LINE:
                if not branches:  # if moves follow, a damaged one has been taken for the end
                    return ChessBaseFault.DAMAGED_MOVE if any(later <= codes.TWO_BYTES for later, _ in rest) else None
                for _ in range(self.last.depth - branches[-1].node.depth):
                    self.board.pop()
                self.last, self._slots, self._nesting = branches.pop()
            elif code <= codes.TWO_BYTES:
                move = self._named_move(squares) if code == codes.TWO_BYTES else self._coded_move(code)
                if move is None or not (self.board.is_legal(move) if move else not self.board.is_check()):
                    return ChessBaseFault.DAMAGED_MOVE
                self._nesting += bool(self.last.children)
                if self._is_past_the_limits():
                    return ChessBaseFault.TOO_LARGE
                self._play(move)
        return ChessBaseFault.MOVES_CUT_OFF if data else None

    def _is_past_the_limits(self) -> bool:
        return (
            len(self.nodes) >= limits.CHESSBASE_GAME_MOVES
            or self.last.depth >= limits.PLIES
            or self._nesting > limits.VARIATION_DEPTH
            or len(self.last.children) > limits.VARIATIONS_OF_A_MOVE
        )

    def _codes(self, data: bytes) -> Iterator[tuple[int, int]]:
        """Yield each code, with the squares that follow TWO_BYTES. How a byte is read depends on the moves so far."""
        value, names_squares = self._encoding.value, self._encoding.names_squares
        at = 0
        while at < len(data):
            count = len(self.nodes)
            code = codes.TWO_BYTES if names_squares else value(data[at], count)
            at += not names_squares
            if code != codes.TWO_BYTES:
                yield code, 0
                continue
            if at + 2 > len(data):
                return
            squares = value(data[at], count) << 8 | value(data[at + 1], count)
            at += 2
            if names_squares and squares & _BRANCHES_BEFORE:
                yield codes.BRANCH, 0
            yield code, squares
            if names_squares and squares & _ENDS_LINE:
                yield codes.END_OF_LINE, 0

    def _coded_move(self, code: int) -> chess.Move | None:
        """Return the move of a code of one byte, which may be illegal, or None if there is no such piece."""
        if code == codes.NULL_MOVE:
            return chess.Move.null()
        if code in (codes.SHORT_CASTLING, codes.LONG_CASTLING):
            return self._castling(is_short=code == codes.SHORT_CASTLING)
        kind, number, files, ranks = codes.STEPS[code]
        origin = self._slots[codes.first_slot(self.board.turn, kind) + number]
        if origin == codes.EMPTY:
            return None
        if kind == chess.PAWN and not self.board.turn:
            files, ranks = -files, -ranks
        return self._plain_move(origin, (origin + files & 7) | (origin + 8 * ranks & 56), None)

    def _named_move(self, squares: int) -> chess.Move | None:
        """Return the move of two bytes. Castling in Chess960 names the king's last square twice."""
        origin, target = codes.SQUARES[squares & 63], codes.SQUARES[squares >> 6 & 63]
        if origin == target == chess.A1:
            return chess.Move.null()
        if origin == target:
            side = {chess.G1: True, chess.C1: False}.get(target if self.board.turn else chess.square_mirror(target))
            return None if side is None else self._castling(is_short=side)
        return self._plain_move(origin, target, codes.PROMOTIONS[squares >> 12 & 3])

    def _plain_move(self, origin: chess.Square, target: chess.Square, promotion: int | None) -> chess.Move | None:
        if self.board.occupied_co[self.board.turn] >> target & 1:
            return None  # python-chess would take a king's move onto its rook for castling
        promotes = self.board.pawns >> origin & 1 and chess.BB_BACKRANKS >> target & 1
        if promotes and not promotion:
            return None
        return chess.Move(origin, target, promotion if promotes else None)

    def _castling(self, is_short: bool) -> chess.Move | None:
        castlings = self.board.generate_castling_moves()
        return next((move for move in castlings if self.board.is_kingside_castling(move) == is_short), None)

    def _play(self, move: chess.Move) -> None:
        if move and not self._encoding.names_squares:
            self._renumber(move)
        self.board.push(move)
        self.last = Node(self.last, move)
        self.nodes.append(self.last)

    def _renumber(self, move: chess.Move) -> None:
        """Bring the slots up to a legal move that has not been played yet."""
        board, slots = self.board, self._slots
        if board.is_castling(move):
            corner = move.from_square & 56
            rook, rook_target, king_target = (7, 5, 6) if board.is_kingside_castling(move) else (0, 3, 2)
            rook_origin = move.to_square if board.chess960 else corner + rook
            if rook_origin in slots:
                slots[slots.index(rook_origin)] = corner + rook_target
            slots[codes.first_slot(board.turn, chess.KING)] = corner + king_target
            return
        taken = move.to_square ^ 8 if board.is_en_passant(move) else move.to_square
        if board.occupied >> taken & 1 and taken in slots:
            slot = slots.index(taken)
            # A pawn keeps its number, while the other pieces move up behind one that is taken.
            last = slot if board.pawns >> taken & 1 else slot | codes.SLOTS_OF_A_KIND - 1
            del slots[slot]
            slots.insert(last, codes.EMPTY)
        if move.from_square in slots:
            slots[slots.index(move.from_square)] = codes.EMPTY if move.promotion else move.to_square
        if move.promotion:
            codes.take_slot(slots, chess.Piece(move.promotion, board.turn), move.to_square)
