"""Finds what a written move might have been, if one of its signs is wrong."""

from __future__ import annotations

from collections.abc import Iterator

import chess

from viewer.notation.core.pattern import MovePattern, Wing, files_of, ranks_of
from viewer.notation.core.position import Position
from viewer.notation.core.resolver import resolve


def relaxed_patterns(pattern: MovePattern) -> Iterator[MovePattern]:
    """Yield variants of a pattern, each with one stated fact taken back."""
    pattern = pattern._replace(alternative=None)
    if pattern.castling:
        yield MovePattern(castling=Wing.EITHER)
        return
    if pattern.promotion or pattern.en_passant:
        yield pattern._replace(promotion=None, en_passant=False)
    yield pattern._replace(origins=chess.BB_ALL, wing=None)
    if pattern.targets != chess.BB_ALL:
        files = sum(chess.BB_FILES[file] for file in files_of(pattern.targets))
        ranks = sum(chess.BB_RANKS[rank] for rank in ranks_of(pattern.targets))
        follows_target = pattern.piece == chess.PAWN and not pattern.capture
        yield pattern._replace(targets=files)
        yield pattern._replace(targets=ranks, origins=chess.BB_ALL if follows_target else pattern.origins)
    stated_origin = pattern.origins if pattern.piece != chess.PAWN else chess.BB_ALL
    yield pattern._replace(piece=None, wing=None, origins=stated_origin)
    if pattern.victim:
        yield pattern._replace(victim=None, victim_wing=None)
    else:
        yield pattern._replace(capture=None)


def near_misses(pattern: MovePattern, position: Position) -> list[chess.Move]:
    """Return the legal moves that fit a pattern in all but one fact."""
    return list(dict.fromkeys(move for loosened in relaxed_patterns(pattern) for move in resolve(loosened, position)))
