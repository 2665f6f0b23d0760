"""Places the runs of a note: after or instead of a move of a line that is still open, the nearest first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import chess

from viewer.game.cursor import Cursor
from viewer.game.record import Game, Node, end_of_line, line_from, loose_move
from viewer.notation.core.position import Position
from viewer.notation.core.resolver import resolve
from viewer.reading.decoding import costs
from viewer.reading.decoding.decoder import read_as_written
from viewer.reading.decoding.guesses import plain_guesses
from viewer.reading.decoding.tokens import Step, Token
from viewer.reading.options import Budget
from viewer.reading.prose.cues import Cue, Relation, cue_before, names_a_square, side_by_its_answer, side_that_plays
from viewer.reading.prose.page_tokens import PageTokens
from viewer.reading.prose.runs import Run

_STEPS_A_RUN = 2000
_OPEN_LINES = 24
_RIVAL_SPOTS = 3  # that are tried with the runs that follow
_PLACINGS = 4  # that are followed side by side
_NEARBY_PLIES = 8  # how far along the main line a move without a number is looked for
_PLIES_THAT_OUTWEIGH_A_NUMBER = {1: 3, -2: 4, 2: 4}  # by how many plies it is off
_PLIES_THAT_OUTWEIGH_A_CHECK = 3


class Spot(NamedTuple):
    """A place in the tree where a run may begin."""

    parent: Node
    out_of_turn: bool = False  # a threat or a plan: the other side passes


class Fit(NamedTuple):
    """A place for a run, with the reading of as many of its moves as are legal from there."""

    spot: Spot
    steps: list[Step]

    @property
    def length(self) -> int:
        return len(self.steps)

    @property
    def certain_length(self) -> int:
        """The number of moves before the first one that has a rival."""
        return next((index for index, step in enumerate(self.steps) if step.rivals), len(self.steps))


class _Placing(NamedTuple):
    """One way to place the next few runs: how the first fits, what all cost, and which lines are then open."""

    cost: float
    first: Fit | None
    lines: list[_OpenLine]
    previous_end: int


class _OpenLine(NamedTuple):
    """A line of a note that later runs may continue or branch from."""

    last: Node
    depth: int  # of the brackets that it stands in
    block: int


class Notes:
    """The notes to one game, taken in their order. Only with `adds_variations` is the game changed."""

    def __init__(
        self,
        game: Game,
        tokens: PageTokens,
        adds_variations: bool,
        cursor: Cursor | None = None,
        omits_dots: bool = False,
    ) -> None:
        self.game = game
        self.cursor = cursor or Cursor(game)
        self._tokens = tokens
        self._text = tokens.text
        self._adds_variations = adds_variations
        self._omits_dots = omits_dots
        self._readings: dict[tuple[Spot, int, int], list[Step]] = {}  # by spot, and the run's start and length
        self._lines: list[_OpenLine] = []
        self._earlier: list[_OpenLine] = []  # those of the notes before this one
        self._made: dict[tuple[Node, chess.Move], Node] = {}
        self._loose_moves: set[Node] = set()
        self._last_of_game = end_of_line(game.root) if adds_variations else None
        self._positions: dict[Spot, Position | None] = {}
        self._previous_end = 0
        self.anchor = game.root

    def begin_note(self, anchor: Node, start: int) -> None:
        """Begin the note on the move `anchor`, whose words start at `start`."""
        if anchor is not self.anchor:
            self.anchor = anchor
            self._previous_end = start
            self._positions.clear()
            self._readings.clear()
            self._earlier = (self._earlier + self._lines)[-_OPEN_LINES:]
            self._lines = []

    def recent_moves(self) -> Iterator[Node]:
        """Yield the moves whose position a diagram here might show."""
        yield self.anchor
        yield from (line.last for line in reversed(self._lines))
        yield from self._ahead(_NEARBY_PLIES)
        for last in (*(line.last for line in self._lines[-2:]), self.anchor):
            yield from _behind(last, 2 * _NEARBY_PLIES)

    def look_at(self, node: Node, block: int) -> None:
        """Let the runs that follow go on from the move that a diagram shows."""
        if node is not self.anchor:
            self._lines.append(_OpenLine(node, 0, block))

    def fit(self, run: Run, following: Sequence[Run] = ()) -> Fit | None:
        """Return the place of a run with which it and the `following` runs of its note cost least."""
        fits = self._fits(run, following[0] if following else None)
        if len(fits) < 2 or not following:
            return min(fits, key=lambda each: each[0])[1] if fits else None
        actual = _Placing(0, None, self._lines, self._previous_end)
        placings = [self._after(actual, run, fit, cost)._replace(first=fit) for cost, fit in fits]
        for index, later in enumerate(following):
            extended = []
            for placing in sorted(placings, key=lambda each: each.cost)[:_PLACINGS]:
                self._lines, self._previous_end = placing.lines, placing.previous_end
                later_fits = self._fits(later, following[index + 1] if index + 1 < len(following) else None)
                extended += [self._after(placing, later, fit, cost) for cost, fit in later_fits]
                extended.append(placing._replace(cost=placing.cost + costs.UNPLACED_MOVE * len(later.moves)))
            placings = extended
        self._lines, self._previous_end = actual.lines, actual.previous_end
        return min(placings, key=lambda each: each.cost).first

    def _fits(self, run: Run, following: Run | None) -> list[tuple[float, Fit]]:
        """Return the likeliest places of a run, each with its cost."""
        fits: list[tuple[float, Fit]] = []
        tried = set()
        whole = 0
        for spot in self._spots(run):
            steps = [] if spot in tried else self._read(spot, run, following)
            tried.add(spot)
            if not steps:
                continue
            unplaced = len(run.moves) - len(steps)
            fits.append((costs.FURTHER_SPOT * len(fits) + costs.UNPLACED_MOVE * unplaced, Fit(spot, steps)))
            whole += 0 if unplaced else 1
            if whole == (_RIVAL_SPOTS if following else 1):
                break
        return fits

    def _after(self, placing: _Placing, run: Run, fit: Fit, cost: float) -> _Placing:
        """Return a placing extended by one more run."""
        goes_on = bool(placing.lines) and fit.spot == Spot(placing.lines[-1].last)
        if run.first_ply is not None and not goes_on:
            cost += costs.NEW_LINE
        line = _OpenLine(self._nodes_of(fit)[-1], run.depth, run.block)
        return _Placing(placing.cost + cost, placing.first, [*placing.lines, line], run.moves[fit.length - 1].marks_end)

    def position_at(self, spot: Spot) -> Position | None:
        """Return the shared position at a spot, or None where a side in check would have to pass."""
        if spot not in self._positions:
            position = self.cursor.at(spot.parent).copy()
            self._positions[spot] = None if spot.out_of_turn and position.board.is_check() else position
            if spot.out_of_turn:
                position.push(chess.Move.null())
        return self._positions[spot]

    def _read(self, spot: Spot, run: Run, following: Run | None = None) -> list[Step]:
        """Return the reading of a run from a spot, as far as it is legal. A run that goes on from it settles doubts."""
        key = (spot, run.start, len(run.moves))
        if key not in self._readings:
            tokens = self._tokens.of(run)
            steps = self._steps(spot, tokens)
            goes_on = following and run.first_ply is not None and run.first_ply + len(tokens) in following.plies
            if following and goes_on and any(step.rivals for step in steps):
                steps = self._steps(spot, tokens + self._tokens.of(following))[: len(tokens)]
            self._readings[key] = steps
        return self._readings[key]

    def _steps(self, spot: Spot, tokens: list[Token]) -> list[Step]:
        """Return the tokens read as written from a spot; nothing if a short line lacks the check that it prints."""
        position = self.position_at(spot)
        if not position:
            return []
        moves = [move for guess in plain_guesses(tokens[0]) for move in resolve(guess.pattern, position)]
        if not moves:
            return []
        steps = read_as_written(position.copy(), tokens, Budget(_STEPS_A_RUN))[0].steps
        lacks_its_check = (
            tokens[0].pattern and tokens[0].pattern.check and not any(map(position.board.gives_check, moves))
        )
        return [] if lacks_its_check and len(steps) < _PLIES_THAT_OUTWEIGH_A_CHECK else steps

    def _nodes_of(self, fit: Fit) -> list[Node]:
        """Return the moves of a fit: the game's own where it has them, and else loose ones."""
        node = self._child(fit.spot.parent, chess.Move.null()) if fit.spot.out_of_turn else fit.spot.parent
        nodes = []
        for step in fit.steps:
            node = self._child(node, step.move)
            nodes.append(node)
        return nodes

    def take(self, run: Run, fit: Fit, opens_a_line: bool = True) -> list[Node]:
        """Return the moves of the fit. They become a variation if they are certain, and numbered or a line's reply."""
        nodes = self._nodes_of(fit)
        if not opens_a_line:
            return nodes
        certain = nodes[: fit.certain_length]
        goes_on = bool(self._lines) and fit.spot == Spot(self._lines[-1].last) and fit.spot.parent is not self.anchor
        is_a_reply = goes_on and 0 < run.depth == self._lines[-1].depth and fit.spot.parent not in self._loose_moves
        if self._adds_variations and certain and (run.first_ply is not None or is_a_reply):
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
        """Add the loose moves that lead to this node to the game, unless one of them is a pass."""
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
        """Yield the spots where a run may begin, the likeliest first."""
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
                yield from (spot for spot in spots if len(self._read(spot, run)) == len(run.moves))
        if not run.moves[0].is_sure_number and not any(move.number for move in run.moves[1:]):
            yield from self._unnumbered_spots(run)

    def _is_rather_blacks(self, run: Run, depth: int) -> bool:
        """Return whether a lone move with a number and no dots is more likely Black's."""
        if not self._omits_dots:
            return False
        side = cue_before(self._text, run.start, self._previous_end).side
        is_on_that_move = not self._lines or self._lines[-1].last.depth == depth + 1
        return side == chess.BLACK or (side is None and is_on_that_move and self.anchor.depth == depth + 1)

    def _open_ends(self, run: Run) -> list[Node]:
        """Return the ends of the lines that the run may join, first the note's own whose bracket is open."""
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
        certain: chess.Color | None = None
        if first.after_dots:
            certain = chess.BLACK
        elif cue.side is not None:
            certain = side_that_plays(self._text, first.start)
        side = cue.side if certain is None else certain
        side = side_by_its_answer(self._text, run.end) if side is None and len(run.moves) == 1 else side
        line = next(
            (line for line in reversed(self._lines) if line.depth <= run.depth and line.block == run.block), None
        )
        spots = _around(self.anchor, cue.relation or Relation.INSTEAD)
        if line:
            is_in_its_bracket = run.depth > 0 and line.depth == run.depth  # a bracket holds one line
            relation = Relation.REPLY if is_in_its_bracket and cue.opens_sentence else self._relation_in_line(cue)
            in_line = _around(line.last, relation)
            is_about_the_game = cue.opens_sentence and self._is_short(line) and not is_in_its_bracket
            spots = spots + in_line if is_about_the_game else in_line + spots
        if cue.number is not None:
            depths = (2 * cue.number - 2 + ply - self.cursor.first_ply for ply in (0, 1))
            spots = [Spot(node) for depth in depths for node in self._at_depth([self.anchor], depth)] + spots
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
        """Return whether a line is so short that a new sentence after it is about the game again."""
        return line.last.depth - self.anchor.depth <= 2


def _least_needed(lines: list[_OpenLine], depth: int) -> _OpenLine:
    """Return the oldest line, sparing those that go on once a bracket closes."""
    waiting = []
    for line in reversed(lines):
        if line.depth < depth:
            waiting.append(line)
            depth = line.depth
    return next((line for line in lines if line not in waiting), lines[0])


def _behind(node: Node, plies: int) -> list[Node]:
    """Return a node and up to so many of the moves before it, the nearest first."""
    nodes = [node]
    while nodes[-1].parent and len(nodes) <= plies:
        nodes.append(nodes[-1].parent)
    return nodes


def _around(node: Node, likeliest: Relation) -> list[Spot]:
    """Return the spots instead of a move, in reply to it, and as its plan, the likeliest first."""
    spots = {Relation.REPLY: Spot(node), Relation.PLAN: Spot(node, out_of_turn=True)}
    if node.parent:
        spots = {Relation.INSTEAD: Spot(node.parent)} | spots
    return [spots[relation] for relation in sorted(spots, key=lambda relation: relation is not likeliest)]


def is_surely_a_move(run: Run) -> bool:
    """Return whether a run that fits nowhere was meant as moves, and so must be reported."""
    first = run.moves[0]
    if len(run.moves) == 1 and first.is_word and not run.is_set_off:
        return False  # "2. Castle early."
    if first.is_sure_number:
        return any(run.patterns) or run.is_set_off
    return not all(move.is_square or move.is_word or not move.pattern for move in run.moves)
