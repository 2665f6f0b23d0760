"""Tells a game's main line from the moves that its notes quote: the chain of runs whose numbers join up best."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from viewer.reading.prose.run import Prominence, Run

# What a move adds to a chain. Where the game is printed in rows, prose may only bridge a gap between rows.
_IN_RUNNING_TEXT = {
    Prominence.DISPLAYED: 1.0,
    Prominence.OPENS_PARAGRAPH: 0.8,
    Prominence.IN_PROSE: 0.5,
    Prominence.ASIDE: -0.1,
}
_IN_ROWS = {
    Prominence.DISPLAYED: 1.0,
    Prominence.OPENS_PARAGRAPH: -0.1,
    Prominence.IN_PROSE: -0.2,
    Prominence.ASIDE: -0.3,
}
_MISSING_MOVE = 2.5


def mend_numbers(runs: Sequence[Run]) -> None:
    """A row that fits exactly between its neighbours belongs there, whatever its number says."""
    shown = [run for run in runs if run.prominence is Prominence.DISPLAYED]
    for index, (before, run) in enumerate(itertools.pairwise(shown), 2):
        if run.first_ply in (0, before.next_ply):
            continue
        fills_gap = index < len(shown) and shown[index].first_ply == before.next_ply + len(run.moves)
        without_dots = (
            len(run.moves) == 1
            and run.first_ply == before.next_ply - 1
            and run.first_ply % 2 == 0
            and index == len(shown)
        )
        if fills_gap or without_dots:
            run.renumber(before.next_ply)


def main_line(runs: Sequence[Run]) -> list[Run]:
    """The best chain that begins with the first run."""
    weights = _IN_ROWS if runs[0].tabular else _IN_RUNNING_TEXT
    best_from: dict[int, tuple[float, int]] = {}  # by ply: the best chain that starts there, among the runs seen so far
    following: list[int | None] = [None] * len(runs)
    for index in reversed(range(len(runs))):
        run, score = runs[index], 0.0
        for gap, penalty in ((0, 0.0), (1, _MISSING_MOVE)):
            onward, successor = best_from.get(run.next_ply + gap, (0.0, 0))
            set_off = not gap or (successor and runs[successor].prominence >= Prominence.OPENS_PARAGRAPH)
            if onward - penalty > score and set_off:
                score, following[index] = onward - penalty, successor
        score += weights[run.prominence] * len(run.moves)
        # Of two equal chains the earlier wins if it is set off too; in prose, the note comes before the move.
        known = best_from.get(run.first_ply, (0.0, 0))[0]
        if score > known or (score == known and run.prominence is Prominence.DISPLAYED):
            best_from[run.first_ply] = (score, index)
    chain, at = [runs[0]], following[0]
    while at:
        chain.append(runs[at])
        at = following[at]
    return chain
