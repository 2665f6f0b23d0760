"""The moves that were played in a position, and how those games ended."""

from __future__ import annotations

from typing import NamedTuple

import chess
import numpy as np

from viewer.game.fingerprint import NO_MOVE, move_of
from viewer.library.search.positions.index import Hits
from viewer.library.search.positions.segment import BLACK_ELO, IN_VARIATION, RESULT, WHITE_ELO, YEAR
from viewer.notation.core.results import PGN_RESULTS

_CODES = 1 << 16


class Branch(NamedTuple):
    """A move of the opening tree with its statistics. One that only variations have counts no `games`."""

    move: chess.Move
    games: int
    white_wins: int
    draws: int
    black_wins: int
    rating: int  # the mean of those who played it; 0 if none is known
    last_year: int


def branches(found: list[Hits], board: chess.Board) -> list[Branch]:
    """Return the moves that were played in the position, the commonest first."""
    codes = np.concatenate([hits.codes for hits in found])
    facts = np.concatenate([hits.facts for hits in found])
    played = np.flatnonzero(np.bincount(codes))
    row_of = np.zeros(_CODES, np.intp)
    row_of[played] = np.arange(len(played))
    rows = row_of.take(codes)
    ratings = facts[:, WHITE_ELO if board.turn else BLACK_ELO]
    kinds = 2 * len(PGN_RESULTS)  # each result, rated or not
    counts = np.bincount(rows * kinds + (2 * facts[:, RESULT] + (ratings > 0)), minlength=kinds * len(played))
    counts = counts.reshape(len(played), len(PGN_RESULTS), 2)
    sums = np.bincount(rows, ratings)
    years = np.zeros(len(played), np.uint16)
    np.maximum.at(years, rows, facts[:, YEAR])
    moves: dict[int, Branch] = {}
    for row, code in enumerate(played.tolist()):
        bare = code & ~IN_VARIATION
        move = move_of(bare)
        if code == bare:
            white, black, draws, unknown = counts[row].sum(axis=1).tolist()
            rating = round(sums[row] / max(1, counts[row, :, 1].sum()))
            moves[code] = Branch(
                move,
                games=white + black + draws + unknown,
                white_wins=white,
                draws=draws,
                black_wins=black,
                rating=rating,
                last_year=int(years[row]),
            )
        moves.setdefault(bare, Branch(move, games=0, white_wins=0, draws=0, black_wins=0, rating=0, last_year=0))
    moves.pop(NO_MOVE, None)
    return sorted(moves.values(), key=lambda branch: (-branch.games, board.san(branch.move)))
