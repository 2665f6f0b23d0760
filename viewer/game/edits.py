"""Changes to a game, and their history. An edit works on a copy, so undoing it is going back to the old game."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import chess

from viewer.game.comments import commands
from viewer.game.cursor import result_on_the_board
from viewer.game.provenance import gather_problems
from viewer.game.record import Game, Node, address_of, node_at, variation_start
from viewer.notation.core.marks import DRAW_OFFER, MOVE_MARKS, POSITION_MARKS

# Changes the game at the node, and returns the node to show afterwards.
Edit = Callable[[Game, Node], Node]


class Step(NamedTuple):
    name: str
    number: int  # of the game in its file
    before: Game
    address_before: list[int]
    after: Game
    address_after: list[int]


class History:
    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def apply(self, name: str, number: int, game: Game, node: Node, edit: Edit) -> Step:
        address, changed = address_of(node), game.copy()
        shown = edit(changed, node_at(changed.root, address))
        self.done.append(Step(name, number, game, address, changed, address_of(shown)))
        self.undone.clear()
        return self.done[-1]

    def undo(self) -> Step:
        self.undone.append(self.done.pop())
        return self.undone[-1]

    def redo(self) -> Step:
        self.done.append(self.undone.pop())
        return self.done[-1]


def add_move(move: chess.Move) -> Edit:
    def edit(game: Game, node: Node) -> Node:
        added = Node(node, move)
        if game.tags.get("Result", "*") == "*" and not variation_start(added):
            game.tags["Result"] = result_on_the_board(game)
        return added

    return edit


def set_comment(text: str) -> Edit:
    """Replace the prose of a comment; its clocks, arrows and draw offer stay."""

    def edit(_: Game, node: Node) -> Node:
        offer = (DRAW_OFFER,) if DRAW_OFFER in node.comments else ()
        node.comments = (*offer, *filter(None, (" ".join(commands(node.comments)), text.strip())))
        return node

    return edit


def set_comment_before(text: str) -> Edit:
    def edit(_: Game, node: Node) -> Node:
        node.comments_before = tuple(filter(None, (" ".join(commands(node.comments_before)), text.strip())))
        return node

    return edit


def toggle_mark(nag: int) -> Edit:
    """A move has one judgement of itself and one of the position."""
    rivals = next((group for group in (MOVE_MARKS, POSITION_MARKS) if nag in group), (nag,))

    def edit(_: Game, node: Node) -> Node:
        others = [mark for mark in node.nags if mark not in rivals]
        node.nags = tuple(sorted(others if nag in node.nags else [*others, nag]))
        return node

    return edit


def set_tags(tags: dict[str, str]) -> Edit:
    def edit(game: Game, node: Node) -> Node:
        game.tags = dict(tags)
        return node

    return edit


def promote_variation(_: Game, node: Node) -> Node:
    """Make the variation that holds `node` the line that it branched from."""
    if (start := variation_start(node)) and start.parent:
        start.parent.children.remove(start)
        start.parent.children.insert(0, start)
    return node


def delete_from(game: Game, node: Node) -> Node:
    """Delete a move and all that follows it."""
    assert node.parent
    node.parent.children.remove(node)
    gather_problems(game)
    return node.parent


def delete_variation(game: Game, node: Node) -> Node:
    start = variation_start(node)
    return delete_from(game, start) if start else node
