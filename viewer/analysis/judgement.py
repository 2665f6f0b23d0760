"""Reads from a game's evaluations which moves were mistakes, which turned it, and how well each side played."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import chess

from viewer.analysis.chances import winning_chances
from viewer.base.translation import tr, tr_noop
from viewer.game.comments import Evaluation
from viewer.game.evaluations import Profile, evaluation_after, profile_of
from viewer.game.record import Game, Node, line_from


class Judgement(NamedTuple):
    """A grade of bad move: the least loss that earns it, its NAG and its English name."""

    least: float  # winning chances lost, on their scale from -1 to 1
    mark: int
    name: str


FAULTS = (
    Judgement(least=0.3, mark=4, name=tr_noop("a blunder")),
    Judgement(least=0.2, mark=2, name=tr_noop("a mistake")),
    Judgement(least=0.1, mark=6, name=tr_noop("an inaccuracy")),
)
BLUNDER, MISTAKE, INACCURACY = FAULTS
# The leads in pawns beyond which Lichess takes a mate that is allowed or missed more lightly.
_CLEAR_LEAD = 7
_HUGE_LEAD = 10
DECISIVE = 0.25  # the winning chances from which one side is clearly better
WINNING = 0.55
_FEWEST_MOVES = 3  # of each side, for an accuracy


class EvaluationChange(NamedTuple):
    """A move, with the evaluations before and after it."""

    node: Node
    mover: chess.Color
    before: Evaluation
    after: Evaluation

    def chances(self, evaluation: Evaluation) -> float:
        """Return the winning chances of an evaluation from the mover's point of view."""
        return winning_chances(evaluation) * (1 if self.mover else -1)

    @property
    def lost(self) -> float:
        """The winning chances that the move gave away."""
        return self.chances(self.before) - self.chances(self.after)

    @property
    def is_sound(self) -> bool:
        """Whether the move is no fault, does not leave the mover clearly worse, and loses less than a pawn."""
        keeps_all = (
            self.after.mate is not None or (self.after.pawns - self.before.pawns) * (1 if self.mover else -1) > -1
        )
        return not self.fault and self.chances(self.after) > -DECISIVE and keeps_all

    @property
    def fault(self) -> Judgement | None:
        """The grade of the move if it is an inaccuracy, a mistake or a blunder."""
        if self.before.mate is None and self.after.mate is None:
            return next((fault for fault in FAULTS if self.lost >= fault.least), None)
        had_a_mate = self.before.mate is not None and self.chances(self.before) > 0
        gets_mated = self.after.mate is not None and self.chances(self.after) < 0
        side = 1 if self.mover else -1
        if had_a_mate and gets_mated:
            return BLUNDER
        if had_a_mate and self.after.mate is None:
            return _fault_about_a_mate(lead=side * self.after.pawns)
        if gets_mated and self.before.mate is None:
            return _fault_about_a_mate(lead=-side * self.before.pawns)
        return None


def _fault_about_a_mate(lead: float) -> Judgement:
    """Judge a mate that was allowed or missed, by the pawns that the mating side is ahead without it."""
    if lead >= _HUGE_LEAD:
        return INACCURACY
    return MISTAKE if lead > _CLEAR_LEAD else BLUNDER


def swing_of(node: Node, mover: chess.Color, profile: Profile) -> EvaluationChange | None:
    """Return a move with its evaluations, or None if the one before or after it is missing."""
    after = evaluation_after(node, mover, profile)
    before = evaluation_after(node.parent, not mover, profile) if after and node.parent else None
    return EvaluationChange(node, mover, before, after) if before and after else None


def swings(game: Game) -> Iterator[EvaluationChange]:
    """Yield each move of the main line that has an evaluation before and after it."""
    mover = game.board().turn
    profile = profile_of(game)
    for node in line_from(game.root):
        swing = swing_of(node, mover, profile)
        if swing:
            yield swing
        mover = not mover


def turning_point(game: Game) -> EvaluationChange | None:
    """Return the mistake that put the loser behind for good or, in a game that ends level, the greatest one."""
    found = list(swings(game))
    if not found:
        return None
    grave = [swing for swing in found if swing.lost >= MISTAKE.least]
    final = winning_chances(found[-1].after)
    if abs(final) < DECISIVE:
        return max(grave, key=lambda swing: swing.lost, default=None)
    level = [
        index for index, swing in enumerate(found) if winning_chances(swing.before) * math.copysign(1, final) < DECISIVE
    ]
    since = [swing for swing in found[max(level, default=len(found)) :] if swing.mover == (final < 0) and swing.fault]
    return since[0] if since else None


def accuracy(game: Game) -> dict[chess.Color, float] | None:
    """Return each side's accuracy in per cent, by Lichess's curve, or None if too few moves are evaluated."""
    moves: dict[chess.Color, list[float]] = {chess.WHITE: [], chess.BLACK: []}
    for swing in swings(game):
        points_lost = 50 * max(0.0, swing.lost)
        moves[swing.mover].append(min(100.0, max(1.0, 103.1668 * math.exp(-0.04354 * points_lost) - 3.1669)))
    if min(map(len, moves.values())) < _FEWEST_MOVES:
        return None
    return {side: _blended_mean(figures) for side, figures in moves.items()}


def _blended_mean(figures: list[float]) -> float:
    """Return the value halfway between the arithmetic and the harmonic mean."""
    arithmetic = sum(figures) / len(figures)
    harmonic = len(figures) / sum(1 / figure for figure in figures)
    return (arithmetic + harmonic) / 2


def accuracy_in_words(figures: dict[chess.Color, float]) -> str:
    """Return both sides' accuracy as a label in the language of the window."""
    return tr("White {white:.0f}%, Black {black:.0f}%", white=figures[chess.WHITE], black=figures[chess.BLACK])
