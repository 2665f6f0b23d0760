"""Plays scanned main lines again, to find a position in them."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from viewer.game.fingerprint import NO_MOVE
from viewer.reading.compiled import rules
from viewer.reading.compiled.jit import count, entry, inner, lowest
from viewer.reading.compiled.rules import SECOND_RANK, SEVENTH_RANK, Board
from viewer.reading.compiled.scanner import Bytes, Numbers

Moves = NDArray[np.uint16]
# No move gives back a piece, or a pawn its first square. So how a game uses those up rules it out for most positions.
_ORDER, _ENDS_WITH = range(2)
_MATERIAL_BITS, _LEFT_SHIFT = 24, 56  # the bits between them are those of `_late_pawns`
_TOP_BITS = sum(32 << shift for shift in range(0, _MATERIAL_BITS, 6))


@inner
def _at_home(pawns: int, white: int) -> int:
    """Return a bit for each pawn that has not moved."""
    return (pawns & white & SECOND_RANK) >> 8 | (pawns & ~white & SEVENTH_RANK) >> 40


@inner
def _material(pawns: int, pieces: int, white: int) -> int:
    """Return the material as one number: six bits for each side's count of pawns and of all its pieces."""
    return (
        count(pawns & white) << 18 | count(pawns & ~white) << 12 | count(pieces & white) << 6 | count(pieces & ~white)
    )


@inner
def _late_pawns(pawns: int, white: int) -> int:
    """Return one of 32 bits for a pawn structure, once the order of leaving home has no more to say."""
    is_late = count(_at_home(pawns, white)) <= 1
    return 1 << ((pawns * 0x2545F4914F6CDD1D) >> 59 & 31) if is_late else 0


@inner
def _has_as_much(material: int, other: int) -> bool:
    """Return whether each of the four counts in `material` is at least that in `other`."""
    return ((material | _TOP_BITS) - other) & _TOP_BITS == _TOP_BITS


@inner
def _fingerprint(board: Board) -> tuple[int, ...]:
    return (
        board.pawns,
        board.knights,
        board.bishops,
        board.rooks,
        board.queens,
        board.kings,
        board.white,
        board.castling,
        rules.state_of(board),
    )


def packed(moves: Moves) -> Bytes:
    """Return the moves in twelve bits each.

    A promotion's last rank goes without saying, so the piece stands in its place.
    """
    promotions = moves >> 12
    short = np.zeros(len(moves) // 2 * 2 + 2, np.uint16)
    short[: len(moves)] = np.where(promotions, moves & 0x1FF | promotions << 9, moves)
    first, second = short[0::2], short[1::2]
    return np.stack([byte.astype(np.uint8) for byte in (first, first >> 8 | second << 4, second >> 4)], axis=1).ravel()


@inner
def _move_at(moves: Bytes, index: int, board: Board) -> int:
    move: int = (moves[3 * index >> 1] | moves[(3 * index >> 1) + 1] << 8) >> 4 * (index & 1) & 0xFFF
    if (board.pawns & (SEVENTH_RANK if board.turn else SECOND_RANK)) >> (move & 63) & 1:
        return move & 0x1FF | (7 << 9) * board.turn | move >> 9 << 12
    return move


@entry
def outlines(moves: Bytes, starts: NDArray[np.int32]) -> Numbers:
    """Return a summary of each game that rules it out for most positions.

    It holds the order in which pawns leave home, how many do, the late pawn structures, and the last material.
    """
    found = np.empty((len(starts) - 1, 2), np.int64)
    for game in range(len(found)):
        board, home, order, left, late = rules.start(), 0xFFFF, 0, 0, 0
        for index in range(starts[game], starts[game + 1]):
            board = rules.play(board, _move_at(moves, index, board))
            late |= _late_pawns(board.pawns, board.white)
            gone = home & ~_at_home(board.pawns, board.white)
            if gone:
                home, order, left = home ^ gone, order | lowest(gone) << 4 * left, left + 1
        material = _material(board.pawns, board.white | board.black, board.white)
        found[game, _ORDER] = order
        found[game, _ENDS_WITH] = left << _LEFT_SHIFT | late << _MATERIAL_BITS | material
    return found


@entry
def find(
    moves: Bytes,
    starts: NDArray[np.int32],
    outline: Numbers,
    sought: tuple[int, ...],
    games: NDArray[np.int32],
    following: Moves,
) -> int:
    """Fill in each game with the position, once for each move played there. Return how many, or -1 if too many."""
    pawns, white = sought[0], sought[6]
    pieces = pawns | sought[1] | sought[2] | sought[3] | sought[4] | sought[5]
    home, material, total = _at_home(pawns, white), _material(pawns, pieces, white), 0
    left, late = 16 - count(home), _late_pawns(pawns, white) << _MATERIAL_BITS
    for game in range(len(outline)):
        ending = outline[game, _ENDS_WITH]
        if (
            ending >> _LEFT_SHIFT < left
            or late & ~ending
            or not _has_as_much(material, ending & (1 << _MATERIAL_BITS) - 1)
        ):
            continue
        order, matching = outline[game, _ORDER], 0
        while matching < left and not home >> (order >> 4 * matching & 15) & 1:
            matching += 1
        if matching < left:
            continue
        board, first, end = rules.start(), total, starts[game + 1]
        for index in range(starts[game], end + 1):
            move, occupied = _move_at(moves, index, board) if index < end else NO_MOVE, board.white | board.black
            if occupied == pieces and _fingerprint(board) == sought:
                earlier = first
                while earlier < total and following[earlier] != move:
                    earlier += 1
                if total == len(games):
                    return -1
                games[total], following[total], total = game, move, total + (earlier == total)
                if pawns >> (move & 63) & 1:
                    break
            elif home & ~_at_home(board.pawns, board.white):
                break
            elif index & 3 == 0 and not _has_as_much(_material(board.pawns, occupied, board.white), material):
                break
            if index < end:
                board = rules.play(board, move)
    return total


@entry
def early_positions(moves: Bytes, starts: NDArray[np.int32], plies: int, found: Numbers) -> None:
    """Fill in the fingerprints after each of the first moves of each game."""
    for game in range(len(starts) - 1):
        board = rules.start()
        for ply in range(min(plies, starts[game + 1] - starts[game])):
            board = rules.play(board, _move_at(moves, starts[game] + ply, board))
            for field, squares in enumerate(_fingerprint(board)):
                found[field, game, ply] = squares
