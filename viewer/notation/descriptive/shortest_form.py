"""Chooses how much descriptive notation must say so that exactly one legal move fits.

A check mark never tells two moves apart, and `Kt` counts as one letter. A piece is named by its wing, as in `QR`, only
if it began there and is also the nearer to it now. Otherwise it gets its square, `R(B1)`, or its rank, `R(1)`, if its
twin is on the same file.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import chess

from viewer.notation.core.facts import MoveFacts, victim_square
from viewer.notation.core.pattern import Wing
from viewer.notation.core.position import Position
from viewer.notation.core.regex_parts import LETTERS
from viewer.notation.descriptive.meaning import files_named

FILE_NAMES = ("QR", "QN", "QB", "Q", "K", "KB", "KN", "KR")
_MIRRORED = [
    1 << square if len(FILE_NAMES[square & 7]) == 1 else 1 << square | 1 << (square ^ 7) for square in chess.SQUARES
]


class DescriptiveName(NamedTuple):
    """The name of a piece or a square in letters: `piece` as in QBP, `file` and `rank` as in B3. Knights are N."""

    piece: str = ""
    file: str = ""
    rank: str = ""

    def length(self) -> int:
        """Return the number of characters that the name takes when it is written."""
        brackets = 2 if self.piece and self.rank else 0
        return len(self.piece) + len(self.file) + len(self.rank) + brackets


# Each name of a piece or a square, with a bit for each rival move that the name fits too.
Names = tuple[tuple[DescriptiveName, int], ...]
_EVERY_RIVAL = -1


def rank_name(square: chess.Square, mover: chess.Color) -> str:
    """Return the digit of a square's rank, counted from the mover's side."""
    return "12345678"[square >> 3 if mover else 7 - (square >> 3)]


def shortest_form(facts: MoveFacts, full_file: bool = False) -> tuple[DescriptiveName, DescriptiveName]:
    """Return the shortest names of the mover and of its victim or target square that fit only this move.

    Of equally short forms, the one that says less of the mover is taken.
    """
    rivals = _rivals(facts, full_file)
    board = facts.board
    position = facts.position
    if not rivals:
        return _barest_form(facts.piece, facts.victim, facts.target, board.turn, full_file)

    if not facts.victim and all(move.to_square != facts.target for move in rivals):  # the usual case: QB3 or KB3
        return _barest_form(facts.piece, None, facts.target, board.turn, full_file=True)
    movers = _names(position, facts.origin, [move.from_square for move in rivals])
    if facts.victim:
        goals = _names(position, victim_square(board, facts.move), [victim_square(board, move) for move in rivals])
    else:
        file = FILE_NAMES[facts.target & 7]
        rank = rank_name(facts.target, board.turn)
        in_full = (DescriptiveName("", file, rank), _fitting(1 << facts.target, [move.to_square for move in rivals]))
        goals = (in_full,) if full_file else ((DescriptiveName("", file[-1], rank), _EVERY_RIVAL), in_full)
    return _shortest_pair(movers, goals)


@lru_cache(maxsize=10_000)
def _shortest_pair(movers: Names, goals: Names) -> tuple[DescriptiveName, DescriptiveName]:
    """Return the shortest names of mover and goal that together fit no rival move."""
    forms = ((mover, goal) for mover, fit in movers for goal, also_fit in goals if not fit & also_fit)
    return min(forms, key=lambda form: (form[0].length() + form[1].length(), form[0].length()))


@cache
def _barest_form(
    piece: chess.PieceType, victim: chess.PieceType | None, target: chess.Square, mover: chess.Color, full_file: bool
) -> tuple[DescriptiveName, DescriptiveName]:
    """Return the names of mover and goal with nothing added to tell them from others."""
    file = FILE_NAMES[target & 7]
    goal = (
        DescriptiveName(LETTERS[victim])
        if victim
        else DescriptiveName("", file if full_file else file[-1], rank_name(target, mover))
    )
    return DescriptiveName(LETTERS[piece]), goal


def _rivals(facts: MoveFacts, full_file: bool) -> list[chess.Move]:
    """Return the other legal moves that the barest form would fit."""
    board = facts.board
    if facts.en_passant:
        moves = list(board.generate_legal_ep())
    elif facts.victim:
        victims = board.pieces_mask(facts.victim, not board.turn)
        moves = facts.moves_of_kind(victims) if _attacks_on(facts, victims) > 1 else []
        if facts.piece == facts.victim == chess.PAWN and board.ep_square is not None:
            moves += board.generate_legal_ep()
    else:
        targets = (1 << facts.target if full_file else _MIRRORED[facts.target]) & ~board.occupied
        if facts.piece == chess.PAWN:  # the pawn that could step onto the other square stands one or two behind it
            other = targets & ~(1 << facts.target)
            behind = other >> 8 | other >> 16 if board.turn else other << 8 | other << 16
            if not behind & board.pieces_mask(chess.PAWN, board.turn):
                return []
        elif _attacks_on(facts, targets) < 2:
            return []
        moves = [move for move in facts.moves_of_kind(targets) if not board.is_en_passant(move)]
    return [move for move in moves if move != facts.move and move.promotion == facts.move.promotion] + (
        # "PxR" without a promotion also fits a capture that promotes.
        [] if facts.move.promotion else [move for move in moves if move.promotion == chess.QUEEN]
    )


def _attacks_on(facts: MoveFacts, targets: chess.Bitboard) -> int:
    """Count the attacks on `targets` by pieces of the mover's kind, which is a quick test for rival moves."""
    board = facts.board
    count = 0
    for square in chess.scan_forward(board.pieces_mask(facts.piece, board.turn)):
        count += (board.attacks_mask(square) & targets).bit_count()
    return count


def _fitting(squares: chess.Bitboard, others: Sequence[chess.Square]) -> int:
    """Return a bit for each of `others` that is among `squares`."""
    return sum(1 << index for index, other in enumerate(others) if squares & 1 << other)


def _names(position: Position, square: chess.Square, others: list[chess.Square]) -> Names:
    """Return each way to name the piece on `square`, with those among `others` that it fits as well."""
    board = position.board
    piece = board.piece_type_at(square)
    assert piece is not None
    own_rank = chess.BB_RANKS[square >> 3]
    wing = None
    twins = 0
    if piece == chess.PAWN and board.ep_square is not None and board.color_at(square) != board.turn:
        # A pawn that can be taken in passing answers to the square it skipped too.
        passed = board.ep_square + (-8 if board.turn else 8)
        own_rank |= 1 << passed if own_rank & 1 << board.ep_square else 0
    elif piece in (chess.KNIGHT, chess.BISHOP, chess.ROOK):
        home = position.home_wing(square)
        if home and home is position.present_wing(square):
            wing = home
            twins = sum({1 << other for other in others if position.may_be_called(home, other)})
    return _names_by_place(piece, square, board.turn, tuple(others), own_rank=own_rank, wing=wing, of_that_wing=twins)


@lru_cache(maxsize=10_000)
def _names_by_place(
    piece: chess.PieceType, square: chess.Square, mover: chess.Color, others: tuple[chess.Square, ...],
    own_rank: chess.Bitboard, wing: Wing | None, of_that_wing: chess.Bitboard,
) -> Names:  # fmt: skip
    """Compute what `_names` returns from plain values, so that it can be cached."""
    letter = LETTERS[piece]
    file = FILE_NAMES[square & 7]
    rank = rank_name(square, mover)
    names = [(DescriptiveName(letter), chess.BB_ALL)]
    if piece == chess.PAWN:
        names += [(DescriptiveName(part + letter), files_named(part)) for part in (file[-1], file)]
    elif wing:
        names.append((DescriptiveName(wing.value + letter), of_that_wing))
    if any(other != square and other & 7 == square & 7 for other in others):
        names.append((DescriptiveName(letter, "", rank), own_rank))
    names += [(DescriptiveName(letter, part, rank), files_named(part) & own_rank) for part in (file[-1], file)]
    return tuple((name, _fitting(squares, others)) for name, squares in names)
