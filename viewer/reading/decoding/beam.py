"""The beam search: follows the cheapest readings of a line side by side, a token at a time.

Readings that reach the same position at the same token merge. Each state keeps the ways into it, so that the best
reading and its rivals can be traced afterwards.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from math import inf
from typing import NamedTuple

import chess

from viewer.notation.core.position import VALUES, Position
from viewer.notation.core.resolver import resolve
from viewer.reading.decoding import costs
from viewer.reading.decoding.evidence import aimlessness, check_cost, material_on_offer, overlooked_castlings, wing_cost
from viewer.reading.decoding.guesses import Meaning, is_words, plain_guesses, repairs
from viewer.reading.decoding.tokens import StepKind, Token, TokenSource

_SPAN = 12.0  # how much dearer than the best a reading may be and still be followed
_STATES_THAT_SUPPLY = 12  # the cheapest ones; each tries every legal move
_WIDTH_AFTER_A_LOST_ROW = 700  # any pair of moves may be the lost one, until later moves tell
_TOKENS_AFTER_A_LOST_ROW = 10
_DOUBLE_WITHIN = 2  # tokens
_NEVER = 1e6
_NO_MOVE = chess.Move.null()


class Edge(NamedTuple):
    """One way from a state to a state at the next token."""

    source: State
    cost: float  # of the whole reading so far, by this way
    kind: StepKind
    move: chess.Move
    supplied: tuple[chess.Move, ...] = ()  # the moves that are played before it


class State:
    """A position that some readings share after the same tokens."""

    __slots__ = ("cost", "edges", "offer", "offers", "position", "shift")

    def __init__(self, position: Position, cost: float = 0, shift: int = 0) -> None:
        self.position = position
        self.cost = cost
        self.shift = shift  # by which the written numbers are ahead of the board's
        self.edges: list[Edge] = []
        self.offers = (0, 0)  # the material that was on offer at the last two plies
        self.offer: int | None = None  # and that is now, once it is asked for


class Beam:
    """The readings of a line of tokens. `layers[n]` has the states after `n` tokens, the cheapest first."""

    def __init__(self, start: State, tokens: Sequence[Token], marks_checks: bool, weighs_sense: bool = False) -> None:
        self.layers = [[start]]
        self.expansions = 0  # a measure of the work done
        self.is_crowded = False  # a state as cheap as the best was dropped at the last token
        self._tokens = tokens
        self._marks_checks = marks_checks
        self._reached: dict[Hashable, State] = {}
        self._limit = inf
        self._lost_row_until = 0
        self._weighs_sense = weighs_sense  # and the numbers; only a search for repairs does

    def advance(self, width: int, *, may_repair: bool = False, limit: float = inf) -> bool:
        """Read the next token in every state, and return whether any reading goes on within the cost `limit`."""
        index = len(self.layers) - 1
        token = self._tokens[index]
        states = self.layers[-1]
        self._reached = {}
        self._limit = min(limit, _NEVER / 2)
        is_after_a_lost_row = index < self._lost_row_until
        if is_after_a_lost_row or (may_repair and self._follows_a_lost_row(states[0], index)):
            width = max(width, _WIDTH_AFTER_A_LOST_ROW)
            self._lost_row_until = self._lost_row_until if is_after_a_lost_row else index + _TOKENS_AFTER_A_LOST_ROW
        guesses = plain_guesses(token)
        for state in states:
            self._play_guesses(state, token, guesses)
        if may_repair:
            self._repair(states, index, width)
        if not self._reached:
            return False
        following = list(self._reached.values())
        if token.diagram:
            _weigh_diagram(following, token.diagram)
        following.sort(key=lambda state: state.cost)
        self.is_crowded = len(following) > width and following[width].cost == following[0].cost
        self.layers.append([state for state in following[:width] if state.cost <= following[0].cost + _SPAN])
        return True

    def _repair(self, states: list[State], index: int, width: int) -> None:
        """Try all that assumes a fault, the cheap readings first, for as long as the beam has room for them."""
        token = self._tokens[index]
        skip_cost = _skip_cost(self._tokens, index)
        guesses = repairs(token)
        for rank, state in enumerate(states):
            if rank < _STATES_THAT_SUPPLY or rank % _STATES_THAT_SUPPLY == 0:
                self._narrow_to(width)
            if state.cost + min(skip_cost, guesses[0].cost if guesses else inf, costs.SUPPLIED_MOVE) > self._limit:
                break
            if state.cost + skip_cost <= self._limit:
                self._reach(
                    state.position, Edge(state, state.cost + skip_cost, StepKind.SKIPPED, _NO_MOVE), state.shift
                )
            self._play_guesses(state, token, guesses)
            if rank < _STATES_THAT_SUPPLY and token.source is not TokenSource.PROGRAM:
                may_be_a_pair = rank == 0 and self._follows_a_lost_row(state, index)
                self._supply(state, token, may_be_a_pair=may_be_a_pair)

    def _follows_a_lost_row(self, state: State, index: int) -> bool:
        """Return whether a token's number is the next but one, and the row between is not in the text."""
        token = self._tokens[index]
        board = state.position.board
        lost_number = board.fullmove_number + state.shift
        if token.number != lost_number + 1 or board.turn == token.after_dots:
            return False
        row_before = self._tokens[max(0, index - 2) : index]
        return len(row_before) < 2 or row_before[0].number != lost_number

    def _narrow_to(self, width: int) -> None:
        """Lower the limit to what a new state must not exceed if it is to stay in the beam."""
        found = sorted([state.cost for state in self._reached.values()])
        if found:
            self._limit = min(self._limit, found[0] + _SPAN)
        if len(found) >= width:
            self._limit = min(self._limit, found[width - 1])

    def _play_guesses(self, state: State, token: Token, guesses: Sequence[Meaning]) -> None:
        """Play each legal move that the guesses name, at the cost of the cheapest guess that names it."""
        position = state.position
        number_cost, shift = (
            _number_cost(token, position.board.ply(), state.shift) if self._weighs_sense else (0, state.shift)
        )
        played: set[chess.Move] = set()
        for guess in guesses:
            cost = state.cost + number_cost + guess.cost
            if cost > self._limit:
                break
            self.expansions += 1
            if guess.kind is StepKind.OVERLOOKED:
                moves = [] if resolve(guess.pattern, position) else overlooked_castlings(guess.pattern, position.board)
            elif guess.pattern.castling and _is_a_legal_king_move(token, position):
                moves = []
            else:
                moves = resolve(guess.pattern, position)
            if self._weighs_sense and len(moves) > 1 and guess.kind is StepKind.AS_WRITTEN:
                cost += costs.AMBIGUOUS
            for move in moves:
                if move not in played:
                    played.add(move)
                    oddness = self._oddness(state, move)
                    if guess.kind is StepKind.CHANGED:
                        oddness += aimlessness(position.board, move)
                    self._play(position, Edge(state, cost + oddness, guess.kind, move), guess, shift)

    def _supply(self, state: State, token: Token, may_be_a_pair: bool) -> None:
        """Play the token after a move that is not written or, where the numbers say so, after a lost row."""
        guesses = plain_guesses(token)[:1]
        board = state.position.board
        if not guesses or state.cost + costs.SUPPLIED_MOVE > self._limit:
            return
        (guess,) = guesses
        gaps = {1: costs.SUPPLIED_MOVE}
        if may_be_a_pair:
            gaps[2] = costs.SUPPLIED_PAIR
        for plies, gap_cost in gaps.items():
            number_cost, shift = _number_cost(token, board.ply() + plies, state.shift)
            cost = state.cost + gap_cost + number_cost + guess.cost
            if cost > self._limit or (plies == 1 and not self._may_follow_a_gap(state.position, guess)):
                continue
            for supplied, position, oddness in self._lines_from(state, plies, cost):
                for move in resolve(guess.pattern, position):
                    total = cost + oddness + self._oddness(State(position), move)
                    self._play(position, Edge(state, total, guess.kind, move, supplied), guess, shift)

    def _may_follow_a_gap(self, position: Position, guess: Meaning) -> bool:
        """Return whether the guess may be the other side's move. That spares trying each legal move before most."""
        if position.board.is_check() or guess.pattern.capture:
            return True
        passed = position.copy()
        passed.push(_NO_MOVE)
        return bool(resolve(guess.pattern, passed)) or not resolve(guess.pattern, position)

    def _lines_from(
        self, state: State, plies: int, cost: float
    ) -> Iterator[tuple[tuple[chess.Move, ...], Position, float]]:
        """Yield each legal line of so many plies, with the position after it and what is odd about it.

        A line is left out if its oddness takes the `cost` so far beyond the limit.
        """
        for move in list(state.position.board.legal_moves):
            self.expansions += 1
            oddness = self._oddness(state, move) + aimlessness(state.position.board, move)
            if cost + oddness > self._limit:
                continue
            position = state.position.copy()
            position.push(move)
            if plies == 1:
                yield (move,), position, oddness
            else:
                for line, later, more in self._lines_from(State(position), plies - 1, cost + oddness):
                    yield (move, *line), later, oddness + more

    def _oddness(self, state: State, move: chess.Move) -> float:
        """Return what it costs that a move leaves material untaken which has only now been offered."""
        if not self._weighs_sense:
            return 0
        board = state.position.board
        if state.offer is None:
            state.offer = material_on_offer(board)
        if state.offer <= state.offers[0]:
            return 0
        taken = VALUES[board.piece_type_at(move.to_square)] if board.color_at(move.to_square) != board.turn else 0
        return costs.PAWN_LEFT_HANGING * min(costs.MOST_PAWNS_LEFT, max(0, state.offer - taken))

    def _play(self, before: Position, edge: Edge, guess: Meaning, shift: int) -> None:
        """Add the state that the edge's move leads to from `before`."""
        if edge.cost > self._limit:
            return
        self.expansions += 1
        position = before.copy()
        position.push(edge.move)
        evidence = check_cost(guess.pattern, position.board, self._marks_checks)
        if guess.pattern.wing:
            evidence += wing_cost(guess.pattern, before, edge.move)
        self._reach(position, edge._replace(cost=edge.cost + evidence) if evidence else edge, shift)

    def _reach(self, position: Position, edge: Edge, shift: int) -> None:
        """Note one more way into a position at the next token."""
        key = (position.key(), position.board.turn, position.board.fullmove_number + shift)
        state = self._reached.get(key)
        if state is None:
            state = self._reached[key] = State(position, inf, shift)
        if edge.cost < state.cost:
            state.cost = edge.cost
            state.position = position
            state.shift = shift
            is_a_skip = edge.kind is StepKind.SKIPPED
            state.offers = edge.source.offers if is_a_skip else (edge.source.offers[1], edge.source.offer or 0)
        state.edges.append(edge)


def _is_a_legal_king_move(token: Token, position: Position) -> bool:
    """Return whether the king can move as written. In Chess960, Kg1 may be legal while castling is too."""
    pattern = token.pattern
    if pattern is None or pattern.castling or pattern.piece != chess.KING:
        return False
    return position.board.chess960 and any(not position.board.is_castling(move) for move in resolve(pattern, position))


def _number_cost(token: Token, ply: int, shift: int) -> tuple[float, int]:
    """Return what the token's number costs if it is played at this ply, and by how much the numbers are then ahead."""
    if token.number is None:
        return 0, shift
    ahead = token.number - (ply // 2 + 1)
    is_the_wrong_side = token.after_dots and ply % 2 == 0
    return (costs.WRONG_NUMBER if is_the_wrong_side or ahead not in (0, shift) else 0), ahead


def _skip_cost(tokens: Sequence[Token], index: int) -> float:
    """Return what it costs to take a token for no move of the game."""
    token = tokens[index]
    if is_words(token):
        return costs.SKIPPED_WORDS
    if token.source in (TokenSource.PROGRAM, TokenSource.SETTLED):
        return _NEVER
    neighbours = (*tokens[max(0, index - _DOUBLE_WITHIN) : index], *tokens[index + 1 : index + 1 + _DOUBLE_WITHIN])
    return costs.SKIPPED_DOUBLE if any(other.text == token.text for other in neighbours) else costs.SKIPPED_MOVE


def _weigh_diagram(states: list[State], diagram: chess.BaseBoard) -> None:
    """Make the readings dearer that differ from a diagram, unless all do: then it shows something else."""
    differing = [state for state in states if not chess.BaseBoard.__eq__(diagram, state.position.board)]
    if len(differing) < len(states):
        for state in differing:
            state.cost += costs.DIAGRAM_DIFFERS
            state.edges = [edge._replace(cost=edge.cost + costs.DIAGRAM_DIFFERS) for edge in state.edges]
