"""Finds what a written move might have been, if one of the facts that it states is wrong."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto

import chess

from viewer.notation.core.pattern import MovePattern, Wing, files_of, ranks_of
from viewer.notation.core.position import Position
from viewer.notation.core.resolver import resolve


class Fact(Enum):
    """One of the things that a written move may state."""

    CASTLING_SIDE = auto()
    PROMOTION = auto()
    ORIGIN = auto()
    RANK = auto()
    FILE = auto()
    PIECE = auto()
    VICTIM = auto()
    CAPTURE = auto()


def relaxed_patterns(pattern: MovePattern) -> Iterator[tuple[Fact, MovePattern]]:
    """Yield each fact that a pattern states, with the pattern that no longer states it."""
    pattern = pattern._replace(alternative=None)
    if pattern.castling:
        yield Fact.CASTLING_SIDE, MovePattern(castling=Wing.EITHER)
        return
    is_a_pawn = pattern.piece == chess.PAWN
    if pattern.promotion or pattern.en_passant:
        yield Fact.PROMOTION, pattern._replace(promotion=None, en_passant=False)
    if pattern.origins != chess.BB_ALL or pattern.wing:
        yield Fact.FILE if is_a_pawn else Fact.ORIGIN, pattern._replace(origins=chess.BB_ALL, wing=None)
    if pattern.targets != chess.BB_ALL:
        files = sum(chess.BB_FILES[file] for file in files_of(pattern.targets))
        ranks = sum(chess.BB_RANKS[rank] for rank in ranks_of(pattern.targets))
        follows_target = is_a_pawn and not pattern.capture
        yield Fact.RANK, pattern._replace(targets=files)
        yield Fact.FILE, pattern._replace(targets=ranks, origins=chess.BB_ALL if follows_target else pattern.origins)
    yield Fact.PIECE, pattern._replace(piece=None, wing=None, origins=chess.BB_ALL if is_a_pawn else pattern.origins)
    if pattern.victim:
        yield Fact.VICTIM, pattern._replace(victim=None, victim_wing=None)
    elif pattern.capture is not None:
        yield Fact.CAPTURE, pattern._replace(capture=None)


def near_misses(pattern: MovePattern, position: Position) -> list[chess.Move]:
    """Return the legal moves that fit a pattern in all but one fact."""
    return list(dict.fromkeys(move for _, relaxed in relaxed_patterns(pattern) for move in resolve(relaxed, position)))
