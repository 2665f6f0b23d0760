"""A stretch of a game as a game of its own."""

from __future__ import annotations

from collections.abc import Sequence

import chess

from viewer.game.record import Game, Node, path_to


def excerpt_of(
    game: Game, moves: Sequence[Node], with_notes: bool = True, start: chess.Board | None = None
) -> tuple[Game, Node]:
    """Return a new game of these consecutive moves, with their notes and alternatives, and its node before them.

    Bare moves lead to that node, unless its position is given as `start`.
    """
    part = Game()
    part.tags = game.tags | {"Result": "*"}
    before = part.root
    if start:
        part.tags["FEN"] = start.fen()
    else:
        for earlier in path_to(moves[0])[:-1]:
            before = Node(before, earlier.move)
    last = before
    pending: list[tuple[Node, Node]] = []  # moves of variations, each with the copy of its parent
    for node in moves:
        parent = last
        last = _copy(node, parent)
        if not with_notes:
            last.comments = last.comments_before = last.unread = ()
        elif node.parent and node.parent.children[:1] == [node]:
            pending += ((other, parent) for other in node.parent.children[1:])
    for node, parent in pending:
        twin = _copy(node, parent)
        pending += ((child, twin) for child in node.children)
    return part, before


def _copy(node: Node, parent: Node) -> Node:
    """Copy a move and its annotations, but not its children, under another parent."""
    twin = Node(parent, node.move)
    twin.nags = node.nags
    twin.comments = node.comments
    twin.comments_before = node.comments_before
    twin.unread = node.unread
    twin.comment_places = node.comment_places
    return twin
