"""Defines the pattern that holds what the spelling of a move says, before it meets a board."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

import chess


class Check(Enum):
    """A kind of check; the value is its name in English."""

    PLAIN = "check"
    DISCOVERED = "discovered check"
    DOUBLE = "double check"
    MATE = "checkmate"
    DOUBLE_OR_MATE = "double check or checkmate"


class Wing(Enum):
    """The king's or the queen's side of the board; EITHER stands where a text does not say which."""

    KING = "K"
    QUEEN = "Q"
    EITHER = ""


class MovePattern(NamedTuple):
    """The facts that a written move states. A field left at its default states nothing."""

    piece: chess.PieceType | None = None
    origins: chess.Bitboard = chess.BB_ALL
    targets: chess.Bitboard = chess.BB_ALL
    relative: bool = False  # ranks count from the mover's side; the masks are White's view
    capture: bool | None = None
    victim: chess.PieceType | None = None
    promotion: chess.PieceType | None = None
    en_passant: bool = False
    check: Check | None = None
    castling: Wing | None = None
    wing: Wing | None = None  # the Q of QR
    victim_wing: Wing | None = None
    advance: int | None = None  # "King's Pawn two"
    colour: chess.Color | None = None
    rook_path: tuple[chess.Square, chess.Square] | None = None  # where a castling rook is said to go
    strict: bool = False  # every fact is meant: report a wrong check mark, and repair nothing
    exact: chess.Move | None = None  # a null move, a drop, or a move that is already decided
    alternative: MovePattern | None = None  # another meaning of the same letters, as in bc4


ANY_MOVE = MovePattern()


def only_square(mask: chess.Bitboard) -> chess.Square | None:
    """Return the square of a bitboard that has exactly one, and else None."""
    return chess.lsb(mask) if mask.bit_count() == 1 else None


def files_of(mask: chess.Bitboard) -> list[int]:
    """Return the indexes of the files on which a bitboard has squares."""
    return [index for index, file in enumerate(chess.BB_FILES) if mask & file]


def ranks_of(mask: chess.Bitboard) -> list[int]:
    """Return the indexes of the ranks on which a bitboard has squares."""
    return [index for index, rank in enumerate(chess.BB_RANKS) if mask & rank]


def squares_at(file: str | None, rank: str | None) -> chess.Bitboard:
    """Return the squares named by a file letter, a rank digit, both or neither."""
    mask = chess.BB_FILES[chess.FILE_NAMES.index(file.lower())] if file else chess.BB_ALL
    return mask & chess.BB_RANKS[int(rank) - 1] if rank else mask


def square_named(name: str) -> chess.Bitboard:
    """Return the bitboard of a square such as "e4"."""
    return squares_at(name[0], name[1])


def stated_capture(piece: chess.PieceType | None, says_takes: bool) -> bool | None:
    """Return the `capture` of a move in words. Without "takes", a pawn does not capture, but another piece may."""
    if says_takes:
        return True
    return False if piece == chess.PAWN else None
