"""Makes the segments of the position index from a database's own moves and index."""

from __future__ import annotations

import threading
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from viewer.game.dates import year_in
from viewer.game.record import known_part
from viewer.library.index.stored_games import StoredGames
from viewer.library.search.filters import rating_in
from viewer.library.search.positions.segment import RESULT, IndexSegment
from viewer.notation.core.results import PGN_RESULTS

_NO_RESULT = PGN_RESULTS.index("*")


class DatabaseSegments:
    """A maker of segments for games that give their main lines in bulk. Several threads may use it at once."""

    def __init__(self, stored: StoredGames) -> None:
        self._stored = stored
        self._lock = threading.Lock()
        self._facts: tuple[NDArray[np.uint16], NDArray[np.bool_]] | None = None

    def segment(self, games: range) -> tuple[IndexSegment, list[int]]:
        """Return the segment of these games, and those among them that are left for `with_read`."""
        lines = self._stored.main_lines(games)
        if lines is None:
            return IndexSegment.empty(len(games)), list(range(len(games)))
        with self._lock:
            self._facts = self._facts or self._read_facts()
        facts, may_be_repertoire = (array[games.start : games.stop] for array in self._facts)
        is_left = lines.is_left | (lines.has_variations & may_be_repertoire.astype(bool))
        return IndexSegment.of_main_lines(lines.moves, lines.starts, facts, is_left)

    def _read_facts(self) -> tuple[NDArray[np.uint16], NDArray[np.bool_]]:
        """Return the facts of all games, and which of them are repertoires if they have variations."""
        years = self._numbers("Date", year_in)
        if not years.all():
            years = np.where(years, years, self._numbers("UTCDate", year_in))
        results = self._numbers("Result", lambda text: PGN_RESULTS.index(text) if text in PGN_RESULTS else _NO_RESULT)
        ratings = [self._numbers(name, rating_in) for name in ("WhiteElo", "BlackElo")]
        facts = np.stack([results, *ratings, years], axis=1)
        white, black = (self._numbers(name, lambda text: 1 if known_part(text) else 0) for name in ("White", "Black"))
        return facts, (facts[:, RESULT] == _NO_RESULT) | (white + black == 0)

    def _numbers(self, name: str, number_of: Callable[[str], int]) -> NDArray[np.uint16]:
        """Return a number for each game's value of a tag."""
        stored = self._stored
        column = stored.column(name)
        if column is None:
            return np.array([number_of(stored.tags(game).get(name, "")) for game in range(len(stored))], np.uint16)
        return np.array(list(map(number_of, column.texts)), np.uint16).take(column.codes)
