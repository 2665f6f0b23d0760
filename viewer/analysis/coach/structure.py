"""Says what a player sees at a glance: passed and isolated pawns, outposts, safe squares, and the stage of the game."""

from __future__ import annotations

import chess
from chess import BB_FILES, BB_SQUARES, Bitboard, Board, Square, scan_forward

from viewer.analysis import forcing

_FEW_PIECES = 6  # on the whole board, kings and pawns aside: without queens, that is an ending


def is_an_ending(board: Board) -> bool:
    """Tell whether so little is left that the kings can come out."""
    return not board.queens and (board.rooks | board.bishops | board.knights).bit_count() <= _FEW_PIECES


def rank_for(colour: chess.Color, square: Square) -> int:
    """Return a square's rank from 1 to 8, counted from one side's end of the board."""
    rank = chess.square_rank(square)
    return rank + 1 if colour else 8 - rank


def forward(colour: chess.Color) -> int:
    """Return what a pawn's step adds to its square."""
    return 8 if colour else -8


def file_of(square: Square) -> Bitboard:
    """Return the squares of a square's file."""
    return BB_FILES[chess.square_file(square)]


def files_beside(square: Square) -> Bitboard:
    """Return the squares of the files to the left and to the right."""
    return chess.shift_left(file_of(square)) | chess.shift_right(file_of(square))


def ahead(colour: chess.Color, square: Square) -> Bitboard:
    """Return all ranks in front of a square."""
    rank = chess.square_rank(square)
    return chess.BB_ALL & (chess.BB_ALL << 8 * (rank + 1) if colour else (1 << 8 * rank) - 1)


def pawns_of(board: Board, colour: chess.Color) -> Bitboard:
    """Return the squares of a side's pawns."""
    return board.pawns & board.occupied_co[colour]


def king_of(board: Board, colour: chess.Color) -> Square:
    """Return the square of a side's only king."""
    return chess.lsb(board.kings & board.occupied_co[colour])


def passers(board: Board, colour: chess.Color) -> set[Square]:
    """Return the squares of a side's passed pawns, but for one that stands behind another."""
    theirs = pawns_of(board, not colour)
    return {
        pawn
        for pawn in scan_forward(pawns_of(board, colour))
        if not ahead(colour, pawn) & (file_of(pawn) & board.pawns | files_beside(pawn) & theirs)
    }


def isolated(board: Board, colour: chess.Color) -> set[Square]:
    """Return the squares of a side's pawns that have no pawn of their own on a file beside them."""
    own = pawns_of(board, colour)
    return {pawn for pawn in scan_forward(own) if not files_beside(pawn) & own}


def is_hole(board: Board, colour: chess.Color, square: Square) -> bool:
    """Tell whether a square in the enemy's half, off the rim, can never be attacked by an enemy pawn."""
    is_inside = rank_for(colour, square) in (5, 6) and 0 < chess.square_file(square) < 7
    return is_inside and not ahead(colour, square) & files_beside(square) & pawns_of(board, not colour)


def is_outpost(board: Board, colour: chess.Color, square: Square) -> bool:
    """Tell whether a square is a hole that one of a side's own pawns guards."""
    return is_hole(board, colour, square) and bool(board.attackers_mask(colour, square) & board.pawns)


def safe_squares(board: Board, origin: Square) -> Bitboard:
    """Return the empty squares to which a piece can go without being lost."""
    colour = bool(board.color_at(origin))
    value = forcing.value_on(board, origin)
    rest = board.occupied & ~BB_SQUARES[origin]
    return sum(
        BB_SQUARES[square]
        for square in scan_forward(board.attacks_mask(origin) & ~board.occupied)
        if not forcing.loss_on(board, square, not colour, value, rest | BB_SQUARES[square])
    )
