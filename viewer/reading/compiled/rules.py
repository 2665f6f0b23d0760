"""The rules of standard chess on sets of squares. The tables are python-chess's."""

from __future__ import annotations

from typing import NamedTuple

import chess
import numpy as np
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from viewer.reading.compiled.jit import inner, lowest


def _table(squares: object) -> np.typing.NDArray[np.int64]:
    return np.array(squares, np.uint64).view(np.int64)


_KNIGHTS, _KINGS, _PAWNS = map(_table, (chess.BB_KNIGHT_ATTACKS, chess.BB_KING_ATTACKS, chess.BB_PAWN_ATTACKS))
_DIAGONALS = _table([attacks[0] for attacks in chess.BB_DIAG_ATTACKS])
_LINES = _table([rank[0] | file[0] for rank, file in zip(chess.BB_RANK_ATTACKS, chess.BB_FILE_ATTACKS, strict=True)])
_BETWEEN = _table([[chess.between(one, other) for other in chess.SQUARES] for one in chess.SQUARES])
FIRST_RANK, A_FILE = chess.BB_RANK_1, chess.BB_FILE_A
SECOND_RANK, SEVENTH_RANK = chess.BB_RANK_2, chess.BB_RANK_7


class Board(NamedTuple):
    """A position as bitboards. It never changes, so it stays in the processor's registers."""

    pawns: int
    knights: int
    bishops: int
    rooks: int
    queens: int
    kings: int
    white: int
    black: int
    castling: int  # the squares of the rooks that may
    passed: int  # the square that a pawn has just passed, or 0
    turn: int  # 1 for White


_board = chess.Board()
_START = _table(
    [
        *(_board.pieces_mask(kind, True) | _board.pieces_mask(kind, False) for kind in chess.PIECE_TYPES),
        *_board.occupied_co,
        _board.castling_rights,
    ]
)


@inner
def start() -> Board:
    at = _START
    return Board(at[0], at[1], at[2], at[3], at[4], at[5], at[7], at[6], at[8], at[0] & 0, at[0] >> 8 & 1)


@inner
def own(board: Board) -> int:
    """Return the squares of the side to move."""
    return board.white if board.turn else board.black


@inner
def play(board: Board, move: int) -> Board:
    """Return the position after a move, which is not checked."""
    origin, target, promotion = move & 63, move >> 6 & 63, move >> 12
    leaves, lands = 1 << origin, 1 << target
    kept, path, passed = ~lands, leaves | lands, 0
    pawns, knights, bishops = board.pawns & kept, board.knights & kept, board.bishops & kept
    rooks, queens, kings = board.rooks & kept, board.queens & kept, board.kings
    white, black, castling = board.white & kept, board.black & kept, board.castling & ~path
    if pawns & leaves:
        pawns ^= leaves if promotion else path
        if promotion:
            knights |= lands * (promotion == KNIGHT)
            bishops |= lands * (promotion == BISHOP)
            rooks |= lands * (promotion == ROOK)
            queens |= lands * (promotion == QUEEN)
        elif board.passed and target == board.passed:
            kept = ~(1 << (target ^ 8))
            pawns, white, black = pawns & kept, white & kept, black & kept
        elif origin ^ target == 16:
            passed = (origin + target) >> 1
    elif kings & leaves:
        kings ^= path
        castling &= ~(FIRST_RANK << (0 if board.turn else 56))
        if abs(target - origin) == 2:
            rooks_path = 1 << (origin + 3 if target > origin else origin - 4) | 1 << ((origin + target) >> 1)
            rooks, path = rooks ^ rooks_path, path | rooks_path
    else:
        knights ^= path * (knights & leaves != 0)
        bishops ^= path * (bishops & leaves != 0)
        rooks ^= path * (rooks & leaves != 0)
        queens ^= path * (queens & leaves != 0)
    white, black = (white ^ path, black) if board.turn else (white, black ^ path)
    return Board(pawns, knights, bishops, rooks, queens, kings, white, black, castling, passed, board.turn ^ 1)


@inner
def attackers(board: Board, square: int, colour: int) -> int:
    """Return the squares of one side's pieces that attack a square."""
    pieces, occupied = board.white if colour else board.black, board.white | board.black
    found = pieces & (
        _KNIGHTS[square] & board.knights | _KINGS[square] & board.kings | _PAWNS[colour ^ 1, square] & board.pawns
    )
    sliders = pieces & (
        _DIAGONALS[square] & (board.bishops | board.queens) | _LINES[square] & (board.rooks | board.queens)
    )
    while sliders:
        if not _BETWEEN[square, lowest(sliders)] & occupied:
            found |= sliders & -sliders
        sliders &= sliders - 1
    return int(found)


@inner
def is_checked(board: Board, colour: int) -> bool:
    return attackers(board, lowest(board.kings & (board.white if colour else board.black)), colour ^ 1) != 0


@inner
def origins(board: Board, target: int) -> int:
    """Return the pieces that can go there, castling aside, though some may be pinned."""
    lands, pieces, occupied = 1 << target, own(board), board.white | board.black
    if lands & pieces:
        return 0
    found = attackers(board, target, board.turn)
    if not lands & occupied:
        if not (board.passed and target == board.passed):
            found &= ~board.pawns
        step = -8 if board.turn else 8
        if 8 <= target + step < 56:
            if occupied >> (target + step) & 1:
                found |= 1 << (target + step) & board.pawns & pieces
            elif target >> 3 == (3 if board.turn else 4):
                found |= 1 << (target + 2 * step) & board.pawns & pieces
    return found


@inner
def legal_among(board: Board, pieces: int, target: int) -> int:
    """Return those of the pieces that can go to the target without leaving their king in check."""
    legal = 0
    while pieces:
        if not is_checked(play(board, lowest(pieces) | target << 6), board.turn):
            legal |= pieces & -pieces
        pieces &= pieces - 1
    return legal


@inner
def of_kind(board: Board, kind: int) -> int:
    if kind == PAWN or kind == KING:
        return board.pawns if kind == PAWN else board.kings
    if kind == KNIGHT or kind == BISHOP:
        return board.knights if kind == KNIGHT else board.bishops
    return board.rooks if kind == ROOK else board.queens


@inner
def kind_among(board: Board, squares: int) -> int:
    """Return the least of the pieces on these squares, or 0."""
    for kind in range(PAWN, KING + 1):
        if of_kind(board, kind) & squares:
            return kind
    return 0


@inner
def board_of(row: np.typing.NDArray[np.int64]) -> Board:
    """Return the position whose fields an array begins with."""
    return Board(row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7], row[8], row[9], row[10])


@inner
def castling_move(board: Board, is_long: bool) -> int:
    """Return the castling move, or 0 if it is illegal."""
    king = 4 if board.turn else 60
    rook, step = (king - 4, -1) if is_long else (king + 3, 1)
    if not board.castling >> rook & 1 or _BETWEEN[king, rook] & (board.white | board.black):
        return 0
    for distance in range(3):
        if attackers(board, king + distance * step, board.turn ^ 1):
            return 0
    return king | (king + 2 * step) << 6


@inner
def has_a_move(board: Board) -> bool:
    """Return whether a side that is in check, and so cannot castle, has a legal move."""
    for target in range(64):
        if legal_among(board, origins(board, target), target):
            return True
    return False


@inner
def state_of(board: Board) -> int:
    """Return the side to move and the legal en passant square as one number, as in a Fingerprint."""
    passed = board.passed
    can_take = passed != 0 and legal_among(board, origins(board, passed) & board.pawns, passed) != 0
    return board.turn | (passed << 1 if can_take else 0)
