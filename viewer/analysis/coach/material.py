"""Counts material: on a board, and along a line of moves."""

from __future__ import annotations

from collections.abc import Iterable

import chess
from chess import Board, Move

from viewer.analysis.coach.names import PieceCounts, gain_name
from viewer.analysis.coach.wording import Value
from viewer.notation.core.facts import victim_square
from viewer.notation.core.position import VALUES


def men_of(board: Board, colour: chess.Color) -> PieceCounts:
    """Return how many pieces of each kind a side has."""
    return PieceCounts({kind: board.pieces_mask(kind, colour).bit_count() for kind in chess.PIECE_TYPES})


def worth(pieces: PieceCounts) -> int:
    """Return the value of a set of pieces, in pawns."""
    return sum(VALUES[kind] * count for kind, count in pieces.items())


def balance(board: Board, colour: chess.Color) -> int:
    """Return a side's lead in material, in pawns."""
    return worth(men_of(board, colour)) - worth(men_of(board, not colour))


def lead_name(board: Board, leader: chess.Color) -> Value:
    """Name the material that one side has more than the other."""
    return gain_name(men_of(board, leader), men_of(board, not leader))


def taken_in(board: Board, moves: Iterable[Move], colour: chess.Color) -> tuple[PieceCounts, PieceCounts]:
    """Return the pieces that one side captures along a line, and those that it loses."""
    board = board.copy(stack=False)
    won = PieceCounts()
    lost = PieceCounts()
    for move in moves:
        if board.is_capture(move):
            taken = won if board.turn == colour else lost
            taken[board.piece_type_at(victim_square(board, move)) or chess.PAWN] += 1
        board.push(move)
    return won, lost


def line_gain_name(board: Board, moves: Iterable[Move]) -> Value:
    """Name what the side to move wins along a line, as in "a pawn"."""
    return gain_name(*taken_in(board, moves, board.turn))
