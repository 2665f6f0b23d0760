"""The lines of a repertoire: which are still to be drilled, and where a game leaves them."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import chess

from viewer.game.cursor import Cursor
from viewer.game.exercises import is_a_puzzle, position_key, stated_orientation
from viewer.game.fingerprint import Fingerprint, fingerprint, is_repertoire
from viewer.game.mistakes import BLUNDER, MISTAKE
from viewer.game.record import Game, Node, line_from, walk
from viewer.notation.core.marks import BLAME_MARKS

_CLEARLY_MORE = 2  # times as many alternatives

KnownMoves = dict[Fingerprint, list[chess.Move]]  # each position of a repertoire, with the moves that it gives there


class Lines:
    """One side's view of a game's tree, without that side's moves that are marked as bad."""

    def __init__(self, game: Game, side: chess.Color) -> None:
        self.game = game
        self.side = side
        self._moves_first = game.board().turn == side
        self._is_a_puzzle = is_a_puzzle(game)

    def is_own_turn(self, node: Node) -> bool:
        """Return whether the side is to move after `node`."""
        return (node.depth % 2 == 0) == self._moves_first

    def moves_after(self, node: Node) -> list[Node]:
        """Return the moves that continue a line. A puzzle's other tries are no solutions, even if they are unmarked."""
        if not self.is_own_turn(node):
            return node.children
        candidates = node.children[:1] if self._is_a_puzzle else node.children
        return [child for child in candidates if child.move and not BLAME_MARKS.intersection(child.nags)]

    def below(self, start: Node) -> Iterator[Node]:
        """Yield `start` and the moves of all its lines, each parent before its children."""
        pending = [start]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(self.moves_after(node))

    def add_to(self, known: KnownMoves) -> KnownMoves:
        """Add the positions of the lines, with their moves, to `known`, and return it."""
        cursor = Cursor(self.game)
        for node in self.below(self.game.root):
            moves = known.setdefault(fingerprint(cursor.at(node).board), [])
            moves += [child.move for child in self.moves_after(node) if child.move not in moves]
        return known


def side_of_repertoire(game: Game) -> chess.Color:
    """Return the side that a repertoire is for: that of its Orientation tag, or the one with fewer alternatives."""
    stated = stated_orientation(game)
    if stated is not None:
        return stated
    first = game.board().turn
    if is_a_puzzle(game):
        return first
    alternatives: Counter[chess.Color] = Counter()
    for node in walk(game.root):
        mover = first if node.depth % 2 == 0 else not first
        alternatives[mover] += sum(not BLAME_MARKS.intersection(child.nags) for child in node.children[1:])
    return (
        chess.BLACK if alternatives[chess.WHITE] >= _CLEARLY_MORE * max(1, alternatives[chess.BLACK]) else chess.WHITE
    )


def has_lines_to_drill(game: Game, start: Node, side: chess.Color) -> bool:
    """Return whether a game is a repertoire in which the opponent varies after `start`.

    A game with the side's own mistake in its main line was played, whatever its tags say.
    """
    if not is_repertoire(game):
        return False
    lines = Lines(game, side)
    own_moves = (node for node in line_from(game.root) if not lines.is_own_turn(node))
    if any(MISTAKE in node.nags or BLUNDER in node.nags for node in own_moves):
        return False
    return any(
        sum(bool(lines.moves_after(reply)) for reply in node.children) > 1
        for node in lines.below(start)
        if not lines.is_own_turn(node)
    )


class Drill:
    """The lines after one move of a repertoire, and which of them are done. A line ends with the side's own move."""

    def __init__(self, lines: Lines, start: Node) -> None:
        self.lines = lines
        self.start = start
        self._open: Counter[Node] = Counter()  # the lines through each move that are not done
        self._played: set[Node] = set()  # the moves of the lines that are done
        self._ends: list[Node] = []
        self._known: KnownMoves = {}
        for node in reversed(list(lines.below(start))[1:]):
            assert node.parent
            if not self._open[node] and not lines.is_own_turn(node):
                self._open[node] = 1
                self._ends.append(node)
            self._open[node.parent] += self._open[node]
        self.total = len(self._ends)

    @property
    def left(self) -> int:
        """The number of lines that are not done."""
        return self._open[self.start]

    def is_open(self, node: Node) -> bool:
        """Return whether a line through this move is not done."""
        return self._open[node] > 0

    def end_positions(self) -> dict[Node, str]:
        """Return the key of the position at the end of each line."""
        cursor = Cursor(self.lines.game)
        return {end: position_key(cursor.at(end).board) for end in self._ends}

    def finish(self, end: Node) -> None:
        """Count the line that ends with this move as done."""
        node = end if self.is_open(end) else None
        while node:
            self._open[node] -= 1
            self._played.add(node)
            node = None if node is self.start else node.parent

    def route_from(self, node: Node) -> list[Node]:
        """Return the rest of an open line, in which the opponent's moves are chosen by chance."""
        route = []
        while choices := [child for child in self.lines.moves_after(node) if self.is_open(child)]:
            node = choices[0] if self.lines.is_own_turn(node) else random.choice(choices)
            route.append(node)
        return route

    def next_line(self) -> tuple[Node, Node]:
        """Return the position from which to ask an open line, and its end. Moves that were played are not asked."""
        route = self.route_from(self.start)
        first_new = next(node for node in route if node not in self._played)
        assert first_new.parent
        return first_new.parent, route[-1]

    def has_position(self, board: chess.Board) -> bool:
        """Return whether the repertoire reaches this position, by any order of moves."""
        return fingerprint(board) in (self._known or self.lines.add_to(self._known))


class Departure(NamedTuple):
    """The last position that a game shares with a repertoire, and the moves that the repertoire gives there."""

    node: Node
    turn: chess.Color
    expected: list[chess.Move]


def departure_of(game: Game, known: KnownMoves) -> Departure | None:
    """Return where the main line leaves a repertoire for good, or None if they share no position."""
    cursor = Cursor(game)
    last = None
    for node in (game.root, *line_from(game.root)):
        board = cursor.at(node).board
        expected = known.get(fingerprint(board))
        if expected is not None:
            last = Departure(node, board.turn, expected)
    return last
