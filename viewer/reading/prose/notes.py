"""Places the runs of a note: after or instead of a move of a line that is still open, the nearest first."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import chess

from viewer.game.cursor import Cursor
from viewer.game.record import Game, Node, end_of_line, line_from, loose_move
from viewer.notation.core.pattern import MovePattern
from viewer.notation.core.position import Position
from viewer.notation.core.resolver import resolve
from viewer.reading.moves.search import Reading, search
from viewer.reading.options import Budget
from viewer.reading.prose.cues import Cue, Relation, cue_before, names_a_square, side_by_its_answer, side_that_plays
from viewer.reading.prose.runs import Run

_STEPS_A_RUN = 2000
_OPEN_LINES = 24
_RIVAL_SPOTS = 3  # that are tried with the run that follows
_NEARBY_PLIES = 8  # how far along the main line a move without a number is looked for
_PLIES_THAT_OUTWEIGH_A_NUMBER = {1: 3, -2: 4, 2: 4}  # by how many plies it is off
_PLIES_THAT_OUTWEIGH_A_CHECK = 3


class Spot(NamedTuple):
    parent: Node
    out_of_turn: bool = False  # a threat or a plan: the other side passes


class Fit(NamedTuple):
    spot: Spot
    reading: Reading

    @property
    def length(self) -> int:
        return len(self.reading.moves)


class _OpenLine(NamedTuple):
    last: Node
    depth: int  # of the brackets that it stands in
    block: int


class Notes:
    """The notes to one game, taken in their order. Only with `adds_variations` is the game changed."""

    def __init__(
        self, game: Game, text: str, adds_variations: bool, cursor: Cursor | None = None, omits_dots: bool = False
    ) -> None:
        self.game, self.cursor = game, cursor or Cursor(game)
        self._text, self._adds_variations, self._omits_dots = text, adds_variations, omits_dots
        self._lines: list[_OpenLine] = []
        self._earlier: list[_OpenLine] = []  # those of the notes before this one
        self._made: dict[tuple[Node, chess.Move], Node] = {}
        self._loose_moves: set[Node] = set()
        self._last_of_game = end_of_line(game.root) if adds_variations else None
        self._positions: dict[Spot, Position | None] = {}
        self._previous_end = 0
        self.anchor = game.root

    def begin_note(self, anchor: Node, start: int) -> None:
        """`anchor` is the move that the note is on."""
        if anchor is not self.anchor:
            self.anchor, self._previous_end = anchor, start
            self._positions.clear()
            self._earlier, self._lines = (self._earlier + self._lines)[-_OPEN_LINES:], []

    def recent_moves(self) -> Iterator[Node]:
        """Those that a diagram here might show."""
        yield self.anchor
        yield from (line.last for line in reversed(self._lines))
        yield from self._ahead(_NEARBY_PLIES)
        for last in (*(line.last for line in self._lines[-2:]), self.anchor):
            yield from _behind(last, 2 * _NEARBY_PLIES)

    def look_at(self, node: Node, block: int) -> None:
        """What follows may go on from a diagram."""
        if node is not self.anchor:
            self._lines.append(_OpenLine(node, 0, block))

    def fit(self, run: Run, following: Run | None = None) -> Fit | None:
        """The nearest spot from which most of the run is legal. A run that goes on from it may decide among several."""
        goes_on = following and run.first_ply is not None and run.first_ply + len(run.moves) in following.plies
        both = [*run.patterns, *following.patterns] if following and goes_on else run.patterns
        best, tried, whole = None, set(), 0
        for spot in self._spots(run):
            reading = None if spot in tried else self._read(spot, both)
            tried.add(spot)
            if not reading:
                continue
            if len(reading.moves) == len(both):
                return Fit(spot, _first(reading, len(run.moves)))
            if not best or min(len(reading.moves), len(run.moves)) > best.length:
                best = Fit(spot, _first(reading, len(run.moves)))
            if (whole := whole + (len(reading.moves) >= len(run.moves))) == _RIVAL_SPOTS:
                break
        return best

    def position_at(self, spot: Spot) -> Position | None:
        """Not to be changed. None where a side in check would have to pass."""
        if spot not in self._positions:
            position = self.cursor.at(spot.parent).copy()
            self._positions[spot] = None if spot.out_of_turn and position.board.is_check() else position
            if spot.out_of_turn:
                position.push(chess.Move.null())
        return self._positions[spot]

    def _read(self, spot: Spot, patterns: list[MovePattern | None]) -> Reading | None:
        position = self.position_at(spot)
        if not position or not patterns[0] or not (moves := resolve(patterns[0], position)):
            return None
        if len(patterns) == len(moves) == 1:
            reading = Reading(moves, {}, None)
        else:
            reading = search(position.copy(), patterns, Budget(_STEPS_A_RUN), marks_checks=True)
        lacks_its_check = patterns[0].check and not any(map(position.board.gives_check, moves))
        return None if lacks_its_check and len(reading.moves) < _PLIES_THAT_OUTWEIGH_A_CHECK else reading

    def take(self, run: Run, fit: Fit) -> list[Node]:
        """The moves of the fit. A numbered line that is certain becomes a variation; any other stays loose."""
        node = self._child(fit.spot.parent, chess.Move.null()) if fit.spot.out_of_turn else fit.spot.parent
        nodes = [node := self._child(node, move) for move in fit.reading.moves]
        certain = nodes[: min(fit.reading.open_choices, default=len(nodes))]
        if self._adds_variations and run.first_ply is not None and certain:
            self._graft(certain[-1])
        for parent, child in pairwise(nodes):
            if parent in self._loose_moves and not parent.children:
                parent.children.append(child)  # so that the arrow keys follow a loose line too
        if len(self._lines) > _OPEN_LINES:
            self._lines.remove(_least_needed(self._lines, run.depth))
        self._lines.append(_OpenLine(nodes[-1], run.depth, run.block))
        self._previous_end = run.moves[fit.length - 1].marks_end
        return nodes

    def _child(self, parent: Node, move: chess.Move) -> Node:
        node = next((child for child in parent.children if child.move == move), None) or self._made.get((parent, move))
        if not node:
            node = self._made[parent, move] = loose_move(parent, move)
            self._loose_moves.add(node)
        return node

    def _graft(self, node: Node) -> None:
        line = []
        while node.parent and node in self._loose_moves:
            line.append(node)
            node = node.parent
        if not line or not all(step.move for step in line) or not (node.parent or node.children):
            return
        if node.parent and node is self._last_of_game:
            # What might have followed is no part of the game, so it follows a twin of the last move.
            twins = (twin for twin in node.parent.children[1:] if twin.move == node.move)
            node = next(twins, None) or Node(node.parent, node.move)
        for step in reversed(line):
            step.parent, step.children = node, []
            node.children.append(step)
            node = step
        self._loose_moves.difference_update(line)

    # Where a run is tried

    def _spots(self, run: Run) -> Iterator[Spot]:
        if run.first_ply is None:
            yield from self._unnumbered_spots(run)
            return
        depths = [ply - self.cursor.first_ply for ply in run.plies]
        if len(depths) > 1 and self._is_rather_blacks(run, depths[1]):
            depths.reverse()
        ends = self._open_ends(run)
        for depth in depths:
            yield from map(Spot, self._at_depth(ends, depth))
        for depth in depths:
            yield from (Spot(node, out_of_turn=True) for node in self._at_depth(ends[:2], depth - 1))
        yield from map(Spot, self._at_depth([line.last for line in reversed(self._earlier)], depths[0]))
        for slip, fewest in _PLIES_THAT_OUTWEIGH_A_NUMBER.items():
            if len(run.moves) >= fewest:
                spots = map(Spot, self._at_depth(ends, depths[0] + slip))
                yield from (
                    spot
                    for spot in spots
                    if (found := self._read(spot, run.patterns)) and len(found.moves) == len(run.moves)
                )
        if not run.moves[0].is_sure_number and not any(move.number for move in run.moves[1:]):
            yield from self._unnumbered_spots(run)

    def _is_rather_blacks(self, run: Run, depth: int) -> bool:
        """For a lone move with a number and no dots."""
        if not self._omits_dots:
            return False
        side = cue_before(self._text, run.start, self._previous_end).side
        is_on_that_move = not self._lines or self._lines[-1].last.depth == depth + 1
        return side == chess.BLACK or (side is None and is_on_that_move and self.anchor.depth == depth + 1)

    def _open_ends(self, run: Run) -> list[Node]:
        """The ends of the lines that the run may join: the note's own first, unless their bracket has closed."""
        lines = list(reversed(self._lines))
        still_open = [line for line in lines if line.depth <= run.depth]
        near = [line.last for line in still_open if line.block == run.block or self._continues(line, run)]
        return list(dict.fromkeys([*near, self.anchor, *(line.last for line in (*still_open, *lines))]))

    def _continues(self, line: _OpenLine, run: Run) -> bool:
        return line is self._lines[-1] and self.cursor.ply(line.last) + 1 in run.plies

    def _at_depth(self, ends: list[Node], depth: int) -> Iterator[Node]:
        for node in ends if depth >= 0 else ():
            is_anchor = node is self.anchor
            while node.parent and node.depth > depth:
                node = node.parent
            while is_anchor and node.children and node.depth < depth:
                node = node.children[0]
            if node.depth == depth:
                yield node

    def _ahead(self, plies: int) -> list[Node]:
        return [node for node, _ in zip(line_from(self.anchor), range(plies), strict=False)]

    def _unnumbered_spots(self, run: Run) -> Iterator[Spot]:
        first = run.moves[0]
        is_doubtful = len(run.moves) == 1 and first.is_square and not first.after_dots
        if is_doubtful and names_a_square(self._text, first.offset, first.end):
            return
        cue = cue_before(self._text, first.start, self._previous_end)
        certain = (
            chess.BLACK if first.after_dots else None if cue.side is None else side_that_plays(self._text, first.start)
        )
        side = cue.side if certain is None else certain
        side = side_by_its_answer(self._text, run.end) if side is None and len(run.moves) == 1 else side
        line = next(
            (line for line in reversed(self._lines) if line.depth <= run.depth and line.block == run.block), None
        )
        spots = _around(self.anchor, cue.relation or Relation.INSTEAD)
        if line:
            in_line = _around(line.last, self._relation_in_line(cue))
            spots = spots + in_line if cue.opens_sentence and self._is_short(line) else in_line + spots
        if not is_doubtful:
            spots += map(Spot, (*self._ahead(_NEARBY_PLIES), *_behind(self.anchor, _NEARBY_PLIES)[2:]))
        if side is not None:
            spots.sort(key=lambda spot: self._mover(spot) != side)
        yield from (spot for spot in spots if certain in (None, self._mover(spot)))

    def _mover(self, spot: Spot) -> chess.Color:
        return (self.cursor.ply(spot.parent) + spot.out_of_turn) % 2 == 1

    def _relation_in_line(self, cue: Cue) -> Relation:
        return cue.relation or (Relation.PLAN if cue.joins else Relation.REPLY)

    def _is_short(self, line: _OpenLine) -> bool:
        """A new sentence after a move or two is about the game again; after a long line, about where that ends."""
        return line.last.depth - self.anchor.depth <= 2


def _least_needed(lines: list[_OpenLine], depth: int) -> _OpenLine:
    """The oldest, but for those that go on once a bracket closes."""
    waiting = []
    for line in reversed(lines):
        if line.depth < depth:
            waiting.append(line)
            depth = line.depth
    return next((line for line in lines if line not in waiting), lines[0])


def _behind(node: Node, plies: int) -> list[Node]:
    nodes = [node]
    while nodes[-1].parent and len(nodes) <= plies:
        nodes.append(nodes[-1].parent)
    return nodes


def _first(reading: Reading, count: int) -> Reading:
    choices = {index: moves for index, moves in reading.open_choices.items() if index < count}
    return Reading(reading.moves[:count], choices, None)


def _around(node: Node, likeliest: Relation) -> list[Spot]:
    spots = {Relation.REPLY: Spot(node), Relation.PLAN: Spot(node, out_of_turn=True)}
    if node.parent:
        spots = {Relation.INSTEAD: Spot(node.parent)} | spots
    return [spots[relation] for relation in sorted(spots, key=lambda relation: relation is not likeliest)]


def is_surely_a_move(run: Run) -> bool:
    """Whether a run that fits nowhere was meant as moves, and so must be reported."""
    first = run.moves[0]
    if len(run.moves) == 1 and first.is_word and not run.is_set_off:
        return False  # "2. Castle early."
    if first.is_sure_number:
        return any(run.patterns) or run.is_set_off
    return not all(move.is_square or move.is_word or not move.pattern for move in run.moves)
