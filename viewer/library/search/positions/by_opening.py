"""The opening of every game, from its moves. It follows `opening_after`, for whole parts at a time."""

from __future__ import annotations

from functools import cache

import chess
import numpy as np
from numpy.typing import NDArray

from viewer.analysis.openings import DEEPEST_PLY, Opening, catalogue
from viewer.game.fingerprint import Fingerprint, fingerprint
from viewer.library.search.positions.segment import IN_VARIATION, IndexSegment, Keys, keys_of

Rows = NDArray[np.int16]  # of `known_openings`; -1 for none
_SIEVE = (1 << 20) - 1
_GAMES_AT_A_TIME = 512  # so that their fingerprints stay in the processor's cache


@cache
def _table() -> tuple[Keys, list[Opening], NDArray[np.bool_]]:
    """The keys in rising order, their openings, and a sieve that spares looking most keys up."""
    keys = keys_of(np.array([fingerprint(chess.Board(epd)) for epd in catalogue()], np.int64).T)
    order = keys.argsort()
    openings = list(catalogue().values())
    sieve = np.zeros(_SIEVE + 1, bool)
    sieve[keys & _SIEVE] = True
    return keys[order], [openings[row] for row in order], sieve


def known_openings() -> list[Opening]:
    return _table()[1]


def _rows_of(keys: Keys) -> Rows:
    """Return each position key's row in the table of openings, or -1 if it has none."""
    known, _, sieve = _table()
    rows = np.full(keys.shape, -1, np.int16)
    maybe = sieve.take(keys & _SIEVE)
    found = known.searchsorted(keys[maybe]) % len(known)
    rows[maybe] = np.where(known[found] == keys[maybe], found, -1)
    return rows


def openings_of(part: IndexSegment) -> tuple[Rows, Rows]:
    """Return, for each game, the row of the opening that gives its name, and of the one that gives its code."""
    rows = np.full((len(part.facts), DEEPEST_PLY + 1), -1, np.int16)
    for first in range(0, len(part.outlines), _GAMES_AT_A_TIME):
        from viewer.reading.compiled.replay import early_positions  # loads Numba

        starts = part.starts[first : first + _GAMES_AT_A_TIME + 1]
        found = np.zeros((len(Fingerprint._fields), len(starts) - 1, DEEPEST_PLY), np.int64)
        early_positions(part.moves, starts, DEEPEST_PLY, found)
        rows[first : first + _GAMES_AT_A_TIME, 1:] = _rows_of(keys_of(found))
    early = (part.plies <= DEEPEST_PLY) & (part.codes < IN_VARIATION)
    rows[part.games[early], part.plies[early]] = _rows_of(part.keys[early])
    depths = np.array([*(opening.plies for opening in known_openings()), -1], np.int8)
    games = np.arange(len(rows))
    last = DEEPEST_PLY - (rows[:, ::-1] >= 0).argmax(axis=1)
    return rows[games, depths[rows].argmax(axis=1)], rows[games, last]
