"""Turns evaluations into winning chances, on which the bar, the graph and the review agree."""

import math

from viewer.game.comments import Evaluation

_PER_PAWN = 0.368  # the slope that Lichess fitted to the results of rated games


def winning_chances(evaluation: Evaluation) -> float:
    """Return an evaluation on a scale from -1, Black wins, to 1, White wins."""
    if evaluation.mate is not None:
        return math.copysign(1, evaluation.pawns)
    return math.tanh(_PER_PAWN * evaluation.pawns / 2)
