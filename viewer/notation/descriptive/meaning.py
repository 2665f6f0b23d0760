"""What the names of descriptive notation mean. Each language reduces its own to English letters first, as in QBP."""

from __future__ import annotations

from typing import NamedTuple

import chess

from viewer.notation.core.pattern import Check, MovePattern, Wing
from viewer.notation.core.position import QUEEN_HALF
from viewer.notation.core.regex_parts import piece_from

_FILES = {
    "R": chess.BB_FILE_A | chess.BB_FILE_H,
    "N": chess.BB_FILE_B | chess.BB_FILE_G,
    "B": chess.BB_FILE_C | chess.BB_FILE_F,
    "Q": chess.BB_FILE_D,
    "K": chess.BB_FILE_E,
}
_HALVES = {"Q": QUEEN_HALF, "K": chess.BB_ALL & ~QUEEN_HALF}


class NamedPiece(NamedTuple):
    """A piece as descriptive notation names it: its kind, the squares where it may stand, and its wing."""

    piece: chess.PieceType | None
    squares: chess.Bitboard  # where it may stand
    wing: Wing | None


def files_named(letters: str) -> chess.Bitboard:
    """Return the files that "", "B" or "QB" may mean."""
    if not letters:
        return chess.BB_ALL
    return _FILES[letters[-1]] & (_HALVES[letters[0]] if len(letters) == 2 else chess.BB_ALL)


def piece_named(letters: str, squares: chess.Bitboard) -> NamedPiece:
    """Return the piece that letters such as QBP or KR name, which is said to stand on one of `squares`."""
    if letters[-1] == "P":
        return NamedPiece(chess.PAWN, squares & files_named(letters[:-1]), None)
    return NamedPiece(piece_from(letters[-1]), squares, Wing(letters[0]) if len(letters) == 2 else None)


def move_pattern(
    mover: NamedPiece, goal: NamedPiece | chess.Bitboard | None, promoted: str, en_passant: bool, check: Check | None
) -> MovePattern:
    """Return the pattern of a descriptive move.

    `goal` is the piece that is taken, or the squares moved to, or None if the text names neither.
    """
    pattern = MovePattern(
        piece=mover.piece,
        origins=mover.squares,
        wing=mover.wing,
        relative=True,
        promotion=piece_from(promoted),
        en_passant=en_passant,
        check=check,
    )
    if isinstance(goal, NamedPiece):
        return pattern._replace(targets=goal.squares, capture=True, victim=goal.piece, victim_wing=goal.wing)
    return pattern if goal is None else pattern._replace(targets=goal, capture=False)
