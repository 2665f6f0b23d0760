"""Decodes the main lines of many games of a ChessBase database. It leaves unusual games to `chessbase/moves.py`."""

from __future__ import annotations

import chess
import numpy as np
from chess import KING, PAWN, ROOK
from numpy.typing import NDArray

from viewer.reading.compiled import rules
from viewer.reading.compiled.jit import entry, inner
from viewer.reading.databases.chessbase import codes
from viewer.reading.databases.chessbase.codes import (
    BRANCH,
    EMPTY,
    END_OF_LINE,
    LONG_CASTLING,
    NULL_MOVE,
    NUMBERED_PIECES,
    SHORT_CASTLING,
    SLOTS_OF_A_KIND,
    SLOTS_OF_A_SIDE,
    TWO_BYTES,
)
from viewer.reading.databases.chessbase.start import HEADER_BYTES
from viewer.reading.databases.definition import MainLines

_Integers = NDArray[np.int64]
_USUAL_MODE = 0  # and so the first byte of a record without a set-up position
_VALUES = np.array(list(codes.ENCODINGS[_USUAL_MODE].table), np.int64)
_STEPS = np.array([codes.STEPS.get(code, (0, 0, 0, 0)) for code in range(TWO_BYTES)], np.int64)
_SQUARES = np.array(codes.SQUARES, np.int64)
_PROMOTIONS = np.array(codes.PROMOTIONS, np.int64)
_START_SLOTS = np.array(codes.slots_of(chess.Board()), np.int64)


@inner
def _first_slot(colour: int, kind: int) -> int:
    return colour * SLOTS_OF_A_SIDE + (kind - 1) * SLOTS_OF_A_KIND


@inner
def _replace(slots: _Integers, colour: int, kind: int, old: int, new: int) -> int:
    """Change the first slot of this kind that holds `old`. Return it, or EMPTY if the piece has no number."""
    first = _first_slot(colour, kind)
    for slot in range(first, first + (SLOTS_OF_A_KIND if kind == PAWN else NUMBERED_PIECES)):
        if slots[slot] == old:
            slots[slot] = new
            return slot
    return EMPTY


@inner
def _renumber(slots: _Integers, board: rules.Board, move: int) -> None:
    """Bring the slots up to a move that has not been played yet."""
    origin, target, promotion = move & 63, move >> 6 & 63, move >> 12
    kind = rules.kind_among(board, 1 << origin)
    taken = target ^ 8 if kind == PAWN and board.passed and target == board.passed else target
    if (board.white | board.black) >> taken & 1:
        taken_kind = rules.kind_among(board, 1 << taken)
        slot = _replace(slots, board.turn ^ 1, taken_kind, taken, EMPTY)
        if slot != EMPTY and taken_kind != PAWN:
            for later in range(slot, _first_slot(board.turn ^ 1, taken_kind) + NUMBERED_PIECES):
                slots[later] = slots[later + 1]
    _replace(slots, board.turn, kind, origin, EMPTY if promotion else target)
    if promotion:
        _replace(slots, board.turn, promotion, EMPTY, target)
    elif kind == KING and abs(target - origin) == 2:
        _replace(slots, board.turn, ROOK, origin + 3 if target > origin else origin - 4, (origin + target) >> 1)


@inner
def _move_of(slots: _Integers, board: rules.Board, code: int, squares: int) -> int:
    """Return the move of a code, which may yet leave the king in check, or 0 if there is none."""
    if code == SHORT_CASTLING or code == LONG_CASTLING:
        return rules.castling_move(board, code == LONG_CASTLING)
    origin, target, promotion = _SQUARES[squares & 63], _SQUARES[squares >> 6 & 63], _PROMOTIONS[squares >> 12 & 3]
    if code != TWO_BYTES:
        kind = _STEPS[code, 0]
        origin = slots[_first_slot(board.turn, kind) + _STEPS[code, 1]]
        way = -1 if kind == PAWN and not board.turn else 1
        target = (origin + way * _STEPS[code, 2] & 7) | (origin + 8 * way * _STEPS[code, 3] & 56)
    if origin == EMPTY or not rules.origins(board, target) >> origin & 1:
        return 0
    if board.pawns >> origin & 1 and (target < 8 or target >= 56):
        return int(origin | target << 6 | promotion << 12) if code == TWO_BYTES else 0
    return int(origin | target << 6)


@entry
def _decode_games(
    data: NDArray[np.uint8],
    bounds: _Integers,
    moves: NDArray[np.uint16],
    starts: NDArray[np.int32],
    is_left: NDArray[np.bool_],
    varies: NDArray[np.bool_],
) -> None:
    slots = _START_SLOTS.copy()
    for game in range(len(is_left)):
        first = starts[game + 1] = starts[game]
        at, end = bounds[0, game] + HEADER_BYTES, bounds[1, game]
        if at > end or data[at - HEADER_BYTES] != _USUAL_MODE:
            continue
        end = min(end, bounds[0, game] + data[at - 3] * 65536 + data[at - 2] * 256 + data[at - 1] * 1)
        for slot in range(len(slots)):
            slots[slot] = _START_SLOTS[slot]
        board = rules.start()
        count = 0
        while at < end and first + count < len(moves):
            code, squares = _VALUES[data[at] - count & 255], 0
            at += 1
            if code == END_OF_LINE:
                is_left[game], starts[game + 1] = False, first + count
                break
            if code > TWO_BYTES:
                varies[game] |= code == BRANCH
                continue
            if code == NULL_MOVE or (code == TWO_BYTES and at + 2 > end):
                break
            if code == TWO_BYTES:
                squares = _VALUES[data[at] - count & 255] << 8 | _VALUES[data[at + 1] - count & 255]
                at += 2
            move = _move_of(slots, board, code, squares)
            if not move:
                break
            _renumber(slots, board, move)
            board = rules.play(board, move)
            if rules.is_checked(board, board.turn ^ 1):
                break
            moves[first + count] = move
            count += 1


def chessbase_main_lines(data: bytes, bounds: _Integers) -> MainLines:
    """Return the main lines of the games that start in `data` at `bounds[0]`, and are read at most to `bounds[1]`."""
    count = bounds.shape[1]
    moves, starts = np.empty(len(data), np.uint16), np.zeros(count + 1, np.int32)
    is_left, varies = np.ones(count, bool), np.zeros(count, bool)
    _decode_games(np.frombuffer(data, np.uint8), np.ascontiguousarray(bounds), moves, starts, is_left, varies)
    return MainLines(moves[: starts[-1]], starts, is_left, varies)
