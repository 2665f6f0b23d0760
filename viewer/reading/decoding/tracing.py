"""Traces the best reading back through a beam's states, and finds the rivals of each of its moves."""

from __future__ import annotations

from math import inf

import chess

from viewer.reading.decoding import costs
from viewer.reading.decoding.beam import Edge, State
from viewer.reading.decoding.tokens import Step, StepKind

_MOST_RIVALS = 5
_EQUAL = 1e-9


def best_steps(layers: list[list[State]], first_token: int = 0) -> list[Step]:
    """Return the steps of the cheapest reading that reaches the last layer. Of equal ones, the first that was found."""
    best_cost = layers[-1][0].cost
    rest = dict.fromkeys(layers[-1], 0.0)  # the least that it costs from each state to the end
    exits: list[
        list[tuple[float, Edge, State]]
    ] = []  # for each token, with the margin of the best reading through each
    for layer in reversed(layers[1:]):
        near = []
        for state in layer:
            for edge in state.edges if state in rest else ():
                total = edge.cost + rest[state]
                if total <= best_cost + costs.DOUBTFUL_WITHIN:
                    near.append((total - best_cost, edge, state))
                    rest[edge.source] = min(rest.get(edge.source, inf), total - edge.source.cost)
        exits.append(sorted(near, key=lambda each: round(each[0] / _EQUAL)))
    steps: list[Step] = []
    state = layers[0][0]
    has_repairs = False
    for token, near in enumerate(reversed(exits), first_token):
        edge, state = next((edge, following) for _, edge, following in near if edge.source is state)
        others = [(margin, other) for margin, other, _ in near if other is not edge]
        steps += _steps_of(token, edge, others, has_repairs)
        has_repairs = has_repairs or bool(edge.supplied) or edge.kind is StepKind.CHANGED
    return steps


def _steps_of(token: int, edge: Edge, others: list[tuple[float, Edge]], has_repairs: bool) -> list[Step]:
    """Return the steps of one edge of the best reading, given the other edges at its token with their margins."""
    board = edge.source.position.board
    if not others and not edge.supplied:
        return [Step(token, edge.kind, edge.move)]
    board = board.copy(stack=False)
    steps = []
    for ply, move in enumerate(edge.supplied):
        rivals = [other.supplied[ply] for _, other in others if len(other.supplied) > ply]
        steps.append(Step(token, StepKind.SUPPLIED, move, _distinct(rivals, move, board)))
        board.push(move)
    rivals = [other.move for margin, other in others if other.move and margin < _doubtful_within(edge, other)]
    elsewhere = (other.move for _, other in others if other.source is not edge.source)
    depends = has_repairs and any(move and move != edge.move for move in elsewhere)
    step = Step(token, edge.kind, edge.move, _distinct(rivals, edge.move, board), depends_on_a_doubt=depends)
    return [*steps, step]


def _doubtful_within(edge: Edge, rival: Edge) -> float:
    """Return the margin below which a rival casts doubt. A scan's look-alike casts none on letters that fit as read."""
    are_plain = edge.kind is StepKind.AS_WRITTEN and rival.kind in (StepKind.AS_WRITTEN, StepKind.MISREAD)
    return costs.AMBIGUOUS_WITHIN if are_plain else inf


def _distinct(rivals: list[chess.Move], move: chess.Move, board: chess.Board) -> tuple[chess.Move, ...]:
    """Return the first few rivals that are other legal moves of this position."""
    return tuple(rival for rival in dict.fromkeys(rivals) if rival != move and board.is_legal(rival))[:_MOST_RIVALS]
