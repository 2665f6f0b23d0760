"""The beam search over a score sheet's cells. It may play a cell, pass over it, or supply a move that has none.

Readings that reach the same position merge, and all ways into the kept ones are remembered. The margin between the
best reading and the best one with another move in a cell is that move's certainty.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import chess
import numpy as np

from viewer.notation.core.pattern import ANY_MOVE
from viewer.reading.compiled.move_facts import move_of
from viewer.reading.compiled.sheet_moves import MOST_MOVES, play_moves, weigh_moves
from viewer.reading.decoding import costs
from viewer.reading.decoding.tokens import StepKind
from viewer.reading.sheets.spellings import Evidence, settled

WIDTH = 1000  # positions that are followed side by side
_SPAN = 19.0  # how much dearer than the best a reading may be and still be followed
_WAYS_A_POSITION = 3
_SHARE_THAT_SUPPLIES = 12  # one in so many positions, the cheapest
_MOST_SUPPLIED = 2  # before one cell: a lost row
_MOVES_A_POSITION = 60
_IMPOSSIBLE = 500.0
_MOST_RIVALS = 15  # of which some are moves of other positions
_RIVAL_WAYS = 200
_NEIGHBOURS = 5  # steps on each side
_TURN = 10  # its field in a position


class Slot(NamedTuple):
    """One place in the game's record: a cell, or the two cells of both players' sheets."""

    evidence: Evidence
    is_whites: bool | None  # by its column
    witnesses: int = 1  # its cells


class SheetStep(NamedTuple):
    """One step of the best reading. A supplied move has the index of the slot after it, and a skip the null move."""

    slot: int
    kind: StepKind
    move: chess.Move
    rivals: tuple[chess.Move, ...]  # the best first; they may be moves of other positions
    margin: float  # to the best reading that does something else here
    misfit: float  # by how much the move explains its cell worse than the best spelling does


class SheetReading(NamedTuple):
    """The best reading of the slots, as far as they can be followed."""

    steps: list[SheetStep]
    slots_read: int
    cost: float


class _Layer(NamedTuple):
    """The positions after one more step, the cheapest first, and the ways into them from the layer before."""

    slot: int
    supplies: bool  # its step plays a move that has no cell, or does nothing
    positions: np.ndarray
    costs: np.ndarray
    sources: np.ndarray  # these have an entry for each way
    targets: np.ndarray
    moves: np.ndarray
    steps: np.ndarray
    spellings: np.ndarray


def best_reading(slots: Sequence[Slot], width: int = WIDTH) -> SheetReading:
    """Return the likeliest game of these slots from the usual start."""
    layers = [_start()]
    any_move = settled(ANY_MOVE)
    unread = [_cost_of_leaving(slot) for slot in slots]
    stops = [(sum(unread), 0, 1)]
    for index, slot in enumerate(slots):
        for _ in range(_MOST_SUPPLIED):
            layers.append(_supplied(layers[-1], index, any_move, width))
        layers.append(_played(layers[-1], index, slot, width))
        if not len(layers[-1].costs):  # no reading has the user's move here
            break
        if slot.evidence.is_settled:  # an answer is never left unread
            stops.clear()
        stops.append((layers[-1].costs[0] + sum(unread[index + 1 :]), index + 1, len(layers)))
    cost, slots_read, end = min(stops)
    return SheetReading(_with_doubt_spread(_traced(layers[:end], slots)), slots_read, float(cost))


def _cost_of_leaving(slot: Slot) -> float:
    """Return what it costs to leave a slot unread. A scrawl or a remark costs less than to take it for some move."""
    spelling = -np.log(max(slot.evidence.best, slot.evidence.no_move))
    return float(min(costs.CELL_NOT_FOLLOWED + spelling, costs.MOST_FOR_A_CELL_LEFT * slot.witnesses))


def _start() -> _Layer:
    board = chess.Board()
    kinds = (board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings)
    fields = [*kinds, board.occupied_co[chess.WHITE], board.occupied_co[chess.BLACK], board.castling_rights, 0, 1, 0]
    positions = np.array([fields], np.uint64).view(np.int64)
    none = np.zeros(0, np.int64)
    return _Layer(-1, True, positions, np.zeros(1), sources=none, targets=none, moves=none, steps=none, spellings=none)


def _ways(layer: _Layer, count: int, evidence: Evidence) -> tuple[np.ndarray, np.ndarray]:
    """Return the source and the move of each way on from the cheapest positions, and its two costs."""
    found = np.empty((count * _MOVES_A_POSITION + MOST_MOVES, 2), np.int64)
    found_costs = np.empty((len(found), 2))
    end = weigh_moves(layer.positions[:count], layer.costs[:count], _SPAN, evidence[:6], found, found_costs)
    return found[:end], found_costs[:end]


def _supplied(layer: _Layer, slot: int, any_move: Evidence, width: int) -> _Layer:
    """Return the same positions, and those after any move of the cheapest ones."""
    found, found_costs = _ways(layer, width // _SHARE_THAT_SUPPLIES + 1, any_move)
    found_costs[:, 0] += costs.MOVE_WITHOUT_A_CELL
    return _following(layer, slot, found, found_costs, stay=0, width=2 * width, supplies=True)


def _played(layer: _Layer, index: int, slot: Slot, width: int) -> _Layer:
    """Return the positions after a slot has been played or passed over."""
    found, found_costs = _ways(layer, len(layer.costs), slot.evidence)
    if slot.is_whites is not None:
        found_costs[:, 0] += costs.WRONG_COLUMN * (layer.positions[found[:, 0], _TURN] != slot.is_whites)
    stay = -np.log(slot.evidence.no_move) if slot.evidence.no_move else _IMPOSSIBLE
    return _following(layer, index, found, found_costs, stay=stay, width=width, supplies=False)


def _following(
    layer: _Layer, slot: int, found: np.ndarray, found_costs: np.ndarray, stay: float, width: int, supplies: bool
) -> _Layer:
    """Return the cheapest positions that these ways lead to, or that are reached by staying at the cost `stay`."""
    count = len(layer.costs)
    sources = np.append(np.arange(count), found[:, 0])
    moves = np.append(np.zeros(count, np.int64), found[:, 1])
    steps = np.append(np.full(count, stay), found_costs[:, 0])
    spellings = np.append(np.zeros(count), found_costs[:, 1])
    totals = layer.costs[sources] + steps
    near = np.flatnonzero((totals <= totals.min() + _SPAN) & (steps < _IMPOSSIBLE))
    if len(near) > _WAYS_A_POSITION * width:
        near = near[np.argpartition(totals[near], _WAYS_A_POSITION * width)[: _WAYS_A_POSITION * width]]
    near = near[np.argsort(totals[near])]
    positions = layer.positions[sources[near]]
    keys = np.empty(len(near), np.int64)
    play_moves(positions, moves[near], keys)
    _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
    kept = np.sort(firsts)[:width]
    targets = np.searchsorted(np.sort(firsts), firsts[groups])
    ways = near[targets < width]
    into = (sources[ways], targets[targets < width], moves[ways], steps[ways], spellings[ways])
    return _Layer(slot, supplies, positions[kept], totals[near[kept]], *into)


def _traced(layers: list[_Layer], slots: Sequence[Slot]) -> list[SheetStep]:
    """Return the steps of the cheapest reading that reaches the last layer, each with its rivals."""
    rest = np.zeros(len(layers[-1].costs))  # the least that it costs from each position to the end
    best = layers[-1].costs[0]
    position = 0
    steps = []
    for earlier, layer in zip(layers[-2::-1], layers[:0:-1], strict=True):
        onwards = layer.steps + rest[layer.targets]
        margins = earlier.costs[layer.sources] + onwards - best
        way = np.flatnonzero(layer.targets == position)[0]  # the ways are in the order of their costs
        move = int(layer.moves[way])
        others = np.flatnonzero((layer.moves != move) & (margins < _SPAN))
        others = others[np.argsort(margins[others])]
        rivals = tuple(map(move_of, filter(None, dict.fromkeys(layer.moves[others[:_RIVAL_WAYS]].tolist()))))
        margin = float(margins[others[0]]) if len(others) else _SPAN
        if move or not layer.supplies:
            evidence = slots[layer.slot].evidence
            misfit = float(layer.spellings[way] + np.log(max(evidence.best, evidence.no_move)))
            kind = _kind_of(layer, move, misfit)
            steps.append(SheetStep(layer.slot, kind, move_of(move), rivals[:_MOST_RIVALS], margin, misfit))
        position = layer.sources[way]
        rest = np.full(len(earlier.costs), np.inf)
        np.minimum.at(rest, layer.sources, onwards)
    return steps[::-1]


def _kind_of(layer: _Layer, move: int, misfit: float) -> StepKind:
    if layer.supplies:
        return StepKind.SUPPLIED
    if not move:
        return StepKind.SKIPPED
    return StepKind.AS_WRITTEN if misfit < costs.NOT_AS_WRITTEN else StepKind.CHANGED


def _with_doubt_spread(steps: list[SheetStep]) -> list[SheetStep]:
    """Return the steps with less margin for those that fit poorly among many repairs.

    There the right reading has often left the beam, and so is no rival.
    """
    repairs = [step.kind in (StepKind.CHANGED, StepKind.SUPPLIED) for step in steps]
    spread = []
    for index, step in enumerate(steps):
        nearby = sum(repairs[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS + 1])
        misfit = min(max(0, step.misfit), costs.NOT_AS_WRITTEN)
        most = costs.MARGIN_AMONG_REPAIRS - costs.NEARBY_REPAIR * nearby - costs.MISFIT_AMONG_REPAIRS * misfit
        spread.append(step._replace(margin=min(step.margin, max(1, most))) if nearby else step)
    return spread


def compile_ahead() -> None:
    """Compile the search now, so that the first score sheet does not wait for that."""
    best_reading([Slot(settled(ANY_MOVE), True)], width=1)
