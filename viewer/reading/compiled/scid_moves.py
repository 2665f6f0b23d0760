"""Decodes the main lines of many games of a Scid database. It leaves every unusual game to `scid/moves.py`."""

from __future__ import annotations

import numpy as np
from chess import PAWN
from numpy.typing import NDArray

from viewer.base import limits
from viewer.reading.compiled import rules
from viewer.reading.compiled.jit import entry, inner
from viewer.reading.databases.definition import MainLines
from viewer.reading.databases.scid.move_codes import (
    COMMENT,
    GAME_END,
    HAS_FEN,
    IN_NEXT_BYTE,
    LONG_CASTLING,
    LONGEST_TAG_NAME,
    NAG,
    NULL_MOVE,
    PACKED_DATE,
    PROMOTIONS,
    SHORT_CASTLING,
    START_LISTS,
    TARGETS,
    VARIATION_END,
    VARIATION_START,
)

Bytes = NDArray[np.uint8]
Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]
_LEFT = -1
_PLIES = limits.PLIES
_PROMOTIONS = np.array(PROMOTIONS, np.int64)
_VARIANT = np.frombuffer(b"\x07Variant", np.uint8).copy()
# Rows of the table of pieces: each side's list of squares, and then each square's place in its list.
_PLACES = 2
_START_PIECES = np.zeros((3, 64), np.int64)
for _colour, _squares in enumerate(START_LISTS):
    _START_PIECES[_colour, :16] = list(_squares)
    _START_PIECES[_PLACES, list(_squares)] = range(16)


@inner
def _names_a_variant(data: Bytes, at: int, end: int) -> bool:
    """Return whether the tag that starts here is Variant."""
    matching = 0
    while matching < len(_VARIANT) and at + matching < end and data[at + matching] == _VARIANT[matching]:
        matching += 1
    return matching == len(_VARIANT)


@inner
def _moves_start(data: Bytes, at: int, end: int) -> int:
    """Return where the moves begin, or _LEFT unless they are standard chess from the usual start."""
    while at < end and data[at]:
        code = np.int64(data[at])
        if code == PACKED_DATE:
            at += 4
            continue
        is_variant = _names_a_variant(data, at, end)
        at += 1 + int(code) if code <= LONGEST_TAG_NAME else 1
        if at + 1 >= end or (is_variant and not (data[at] == len("Standard") and data[at + 1] | 32 == ord("s"))):
            return _LEFT
        at += 1 + int(np.int64(data[at]))
    return at + 2 if at + 2 < end and not data[at + 1] & HAS_FEN else _LEFT


@inner
def _shift(pieces: Numbers, colour: int, origin: int, target: int) -> None:
    """Move a piece in its side's list."""
    pieces[_PLACES, target] = pieces[_PLACES, origin]
    pieces[colour, pieces[_PLACES, origin]] = target


@inner
def _main_line(
    data: Bytes, at: int, end: int, pieces: Numbers, moves: NDArray[np.uint16], first: int
) -> tuple[int, bool]:
    """Write a main line into `moves` from `first`. Return where it ends or _LEFT, and whether it has variations."""
    board = rules.start()
    own_count, other_count = 16, 16
    depth, last, has_variations = 0, first, False
    while at < end:
        byte = int(np.int64(data[at]))
        at += 1
        if NAG <= byte <= GAME_END:
            if byte == NAG:
                at += 1
            elif byte == VARIATION_START:
                depth += 1
                has_variations = True
            elif byte == VARIATION_END and depth:
                depth -= 1
            elif byte != COMMENT:
                return (last if byte == GAME_END and not depth else _LEFT), has_variations
            continue
        if depth:
            continue
        if byte == NULL_MOVE or byte >> 4 >= own_count or last == len(moves) or last - first >= _PLIES:
            break
        turn = board.turn
        origin = pieces[turn, byte >> 4]
        if byte == LONG_CASTLING or byte == SHORT_CASTLING:
            move = rules.castling_move(board, byte == LONG_CASTLING)
            if not move:
                break
            target = move >> 6
            _shift(pieces, turn, origin - 4 if byte == LONG_CASTLING else origin + 3, (origin + target) >> 1)
        else:
            kind = rules.kind_among(board, 1 << origin)
            target = int(np.int64(TARGETS[turn, kind, origin, byte & 15]))
            if target == IN_NEXT_BYTE and at < end:
                target = int(np.int64(data[at])) - 64
                at += 1
            if not 0 <= target < 64 or not rules.origins(board, target) >> origin & 1:
                break
            promotion = _PROMOTIONS[byte & 15] if kind == PAWN else 0
            if kind == PAWN and (promotion != 0) != (target < 8 or target >= 56):
                break
            move = origin | target << 6 | promotion << 12
            taken = target ^ 8 if kind == PAWN and board.passed and target == board.passed else target
            if (board.white | board.black) >> taken & 1:
                other_count -= 1
                last_of_the_list = pieces[turn ^ 1, other_count]
                _shift(pieces, turn ^ 1, taken, last_of_the_list)
        _shift(pieces, turn, origin, target)
        board = rules.play(board, move)
        if rules.is_checked(board, turn):
            break
        moves[last] = move
        last += 1
        own_count, other_count = other_count, own_count
    return _LEFT, has_variations


@entry
def _decode(
    data: Bytes, bounds: Numbers, moves: NDArray[np.uint16], starts: NDArray[np.int32], is_left: Flags, varies: Flags
) -> None:
    pieces = _START_PIECES.copy()
    for game in range(len(is_left)):
        for row in range(3):
            for column in range(64):
                pieces[row, column] = _START_PIECES[row, column]
        first = int(np.int64(starts[game]))
        last = _LEFT
        at = _moves_start(data, bounds[0, game], bounds[1, game])
        if at != _LEFT:
            last, varies[game] = _main_line(data, at, bounds[1, game], pieces, moves, first)
        is_left[game] = last == _LEFT
        starts[game + 1] = max(first, last)


def scid_main_lines(data: bytes, starts: Numbers, ends: Numbers) -> MainLines:
    """Return the main lines of the games that lie in `data` from each start to its end."""
    count = len(starts)
    lines = MainLines(
        np.empty(len(data), np.uint16), np.zeros(count + 1, np.int32), np.zeros(count, bool), np.zeros(count, bool)
    )
    _decode(np.frombuffer(data, np.uint8), np.stack((starts, ends)), *lines)
    return lines._replace(moves=lines.moves[: lines.starts[-1]])
