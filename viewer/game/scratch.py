"""Scratch lines: moves that the user has tried, which hang on a game without being part of it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import chess

from viewer.game.cursor import Cursor
from viewer.game.record import Game, Node, loose_move, path_to, walk

Moves = tuple[chess.Move, ...]


class ScratchLine(NamedTuple):
    """The moves from the start of a game to the end of a tried line. The first `shared` of them are the game's own."""

    shared: int
    moves: Moves


def moves_to(node: Node) -> Moves:
    """Return the moves that lead from the start of the game to `node`."""
    return tuple(step.move for step in path_to(node))


def with_line(lines: list[ScratchLine], new: ScratchLine) -> list[ScratchLine]:
    """Return the lines with another, which takes the place of any that it continues."""
    others = [line for line in lines if line.moves != new.moves[: len(line.moves)]]
    return [*others, new]


def without_move(lines: list[ScratchLine], node: Node) -> list[ScratchLine]:
    """Return the lines, each cut off before this move if it has it."""
    gone = moves_to(node)
    cut = [line._replace(moves=gone[:-1]) if line.moves[: len(gone)] == gone else line for line in lines]
    return [line for line in cut if len(line.moves) > line.shared]


class ScratchTree:
    """One game's scratch lines as moves. The first move of each knows its parent, which does not hold it."""

    def __init__(self, game: Game, lines: Iterable[ScratchLine] = ()) -> None:
        self._game = game
        self.branches: dict[Node, list[Node]] = {}  # the first moves, by the game's move that they follow
        self.lines: list[ScratchLine] = []  # all but those that the game now has itself
        self._nodes: set[Node] = set()
        for line in lines:
            end = self._add(line)
            if end is None or end in self:  # an undo may bring back the move that a line hung on
                self.lines.append(line)

    def __contains__(self, node: object) -> bool:
        return node in self._nodes

    def after(self, node: Node) -> list[Node]:
        """Return the first moves of the scratch lines that leave the game after this move."""
        return self.branches.get(node, [])

    def child(self, node: Node, move: chess.Move) -> Node | None:
        """Return where a move leads, in the game or in a scratch line, or None if neither has it."""
        return next((child for child in (*node.children, *self.after(node)) if child.move == move), None)

    def find(self, moves: Moves) -> Node:
        """Return the node that these moves lead to, or the last one on their way that exists."""
        node = self._game.root
        for move in moves:
            following = self.child(node, move)
            if not following:
                break
            node = following
        return node

    def _add(self, line: ScratchLine) -> Node | None:
        """Hang a line on the game, and return its last move, or None if it does not fit the game."""
        node = self.find(line.moves)
        if node.depth < line.shared:
            return None
        cursor = Cursor(self._game)
        for move in line.moves[node.depth :]:
            if move and not cursor.at(node).board.is_legal(move):
                return None
            if node in self:
                node = Node(node, move)
            else:
                first = loose_move(node, move)
                self.branches.setdefault(node, []).append(first)
                node = first
            self._nodes.add(node)
        return node


def lines_from(first: Node) -> list[ScratchLine]:
    """Return the scratch lines that begin with this move, one for each of their ends."""
    return [ScratchLine(first.depth - 1, moves_to(node)) for node in walk(first) if not node.children]
