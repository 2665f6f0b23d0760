"""What a game's evaluations say of its moves: which were mistakes, which turned it, and how well each side played."""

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
    least: float  # winning chances lost, on their scale from -1 to 1
    mark: int
    name: str


FAULTS = (
    Judgement(least=0.3, mark=4, name=tr_noop("a blunder")),
    Judgement(least=0.2, mark=2, name=tr_noop("a mistake")),
    Judgement(least=0.1, mark=6, name=tr_noop("an inaccuracy")),
)
BLUNDER, MISTAKE, INACCURACY = FAULTS
_CLEAR_LEAD, _HUGE_LEAD = 7, 10  # pawns, beyond which Lichess takes a mate that is allowed or missed more lightly
DECISIVE, WINNING = 0.25, 0.55  # winning chances from which one side is clearly better, or winning
_FEWEST_MOVES = 3  # of each side, for an accuracy


class EvaluationChange(NamedTuple):
    """A move, with the evaluations before and after it."""

    node: Node
    mover: chess.Color
    before: Evaluation
    after: Evaluation

    def chances(self, evaluation: Evaluation) -> float:
        return winning_chances(evaluation) * (1 if self.mover else -1)

    @property
    def lost(self) -> float:
        return self.chances(self.before) - self.chances(self.after)

    @property
    def is_sound(self) -> bool:
        """In a game that is as good as decided, even a queen hardly changes the chances."""
        keeps_all = (
            self.after.mate is not None or (self.after.pawns - self.before.pawns) * (1 if self.mover else -1) > -1
        )
        return not self.fault and self.chances(self.after) > -DECISIVE and keeps_all

    @property
    def fault(self) -> Judgement | None:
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
    after = evaluation_after(node, mover, profile)
    before = evaluation_after(node.parent, not mover, profile) if after and node.parent else None
    return EvaluationChange(node, mover, before, after) if before and after else None


def swings(game: Game) -> Iterator[EvaluationChange]:
    white_begins, profile = game.board().turn, profile_of(game)
    for ply, node in enumerate(line_from(game.root)):
        if swing := swing_of(node, white_begins != bool(ply % 2), profile):
            yield swing


def turning_point(game: Game) -> EvaluationChange | None:
    """The mistake that put the loser behind for good or, in a game that ends level, the greatest one."""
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
    """In per cent. A move's is Lichess's curve of the chances that it lost; a side's is the mean of two means."""
    moves: dict[chess.Color, list[float]] = {chess.WHITE: [], chess.BLACK: []}
    for swing in swings(game):
        points_lost = 50 * max(0.0, swing.lost)
        moves[swing.mover].append(min(100.0, max(1.0, 103.1668 * math.exp(-0.04354 * points_lost) - 3.1669)))
    if min(map(len, moves.values())) < _FEWEST_MOVES:
        return None
    return {
        side: (sum(each) / len(each) + len(each) / sum(1 / one for one in each)) / 2 for side, each in moves.items()
    }


def accuracy_in_words(figures: dict[chess.Color, float]) -> str:
    """Return both sides' accuracy as a label in the language of the window."""
    return tr("White {white:.0f}%, Black {black:.0f}%", white=figures[chess.WHITE], black=figures[chess.BLACK])
