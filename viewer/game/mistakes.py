"""The moves of a game's main line that are marked as mistakes."""

from __future__ import annotations

from collections import Counter

import chess

from viewer.game.record import Game, Node, line_from, path_to, variation_start

INACCURACY, MISTAKE, BLUNDER = 6, 2, 4  # as NAGs
ERRORS = (INACCURACY, MISTAKE, BLUNDER)


def _is_an_error(node: Node) -> bool:
    """Return whether a move is marked `?!`, `?` or `??`."""
    return any(nag in ERRORS for nag in node.nags)


def _on_the_main_line(node: Node) -> Node:
    """Return the last move of the main line on the way to `node`."""
    start = variation_start(node)
    while start and start.parent:
        node = start.parent
        start = variation_start(node)
    return node


def next_mistake(node: Node) -> Node | None:
    """Return the first mistake of the main line after this move, or after the place where its variation begins."""
    return next(filter(_is_an_error, line_from(_on_the_main_line(node))), None)


def previous_mistake(node: Node) -> Node | None:
    """Return the last mistake of the main line before this move."""
    earlier = [step for step in path_to(_on_the_main_line(node)) if step is not node]
    return next(filter(_is_an_error, reversed(earlier)), None)


def count_mistakes(game: Game) -> Counter[tuple[chess.Color, int]]:
    """Return how often each side has each mark of a mistake in the main line."""
    counts: Counter[tuple[chess.Color, int]] = Counter()
    mover = game.board().turn
    for node in line_from(game.root):
        counts.update((mover, nag) for nag in node.nags if nag in ERRORS)
        mover = not mover
    return counts
