"""Counts the user's wins, draws and losses by colour, opening and month, from the columns of the tags."""

from __future__ import annotations

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

import chess
import numpy as np

from viewer.base.work import Work
from viewer.game.dates import standard_date
from viewer.game.players import Outcome, is_me, outcome_for
from viewer.game.record import known_part
from viewer.library.contents import Contents
from viewer.library.order import Order
from viewer.library.search.positions.by_opening import known_openings
from viewer.library.search.positions.index import as_array
from viewer.library.search.tag_index import Numbers, TagIndex

_NO_RESULT = -1
_STEP = 1_000  # distinct values


class Tally(NamedTuple):
    """The results of some games."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return sum(self)

    @property
    def score(self) -> float:
        """The share of the points, with a draw as half a point."""
        return (self.wins + self.draws / 2) / self.games


class Scores(NamedTuple):
    """The user's results. Games of an unknown opening or month are counted under ""."""

    by_colour: dict[chess.Color, Tally]
    by_opening: dict[chess.Color, dict[str, Tally]]  # the most played first
    by_month: dict[str, Tally]  # as 2025.03, the latest first

    @property
    def total(self) -> Tally:
        return total_of(self.by_colour.values())


def total_of(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


class _Labels(dict[str, int]):
    """Numbers the names that games are grouped by. The empty name is 0."""

    def __init__(self) -> None:
        super().__init__({"": 0})

    def __missing__(self, name: str) -> int:
        return self.setdefault(name, len(self))

    def tallies(self, labels: Numbers, outcomes: Numbers) -> dict[str, Tally]:
        """Return the results under each name that has any, given each game's label and outcome."""
        counts = np.bincount(labels * len(Outcome) + outcomes, minlength=len(self) * len(Outcome))
        rows = counts.reshape(-1, len(Outcome)).tolist()
        return {name: Tally(*row) for name, row in zip(self, rows, strict=True) if any(row)}


def my_scores(contents: Contents, ids: Order | array[int], names: Sequence[str]) -> Work[Scores]:
    """Return the user's results in these games. Unfinished games do not count. This may raise ReadError."""
    index = TagIndex(contents.stored)  # not the list's, which a search may be filling
    columns = yield from index.codes_by_id(contents, ["White", "Black", "Result", "Date", "Opening"])

    def per_game(tag: str, games: Numbers, number_of: Callable[[str], int]) -> Work[Numbers]:
        """Return a number for each game, which is worked out once for each distinct value of the tag."""
        codes, texts = columns[tag]
        numbers: list[int] = []
        for start in range(0, len(texts), _STEP):
            numbers.extend(map(number_of, texts[start : start + _STEP]))
            yield 1
        return np.array(numbers, np.intp).take(codes.take(games))

    games = np.asarray(as_array(ids) if isinstance(ids, Order) else ids, np.intp)
    is_white = yield from per_game("White", games, partial(is_me, names=names))
    is_black = yield from per_game("Black", games, partial(is_me, names=names))
    for_white = yield from per_game("Result", games, _outcome_for_white)
    counts = (is_white != is_black) & (for_white != _NO_RESULT)
    games = games[counts]
    colours = is_white[counts].astype(bool)
    outcomes = np.where(colours, for_white[counts], Outcome.LOSS - for_white[counts])

    month_labels = _Labels()
    months = yield from per_game("Date", games, lambda date: month_labels[_month_of(date)])
    families = _Labels()
    openings = yield from per_game("Opening", games, lambda name: families[_family_of(name)])
    if not openings.all():
        rows = yield from index.opening_rows(contents, by_name=True)
        by_moves = np.array([*(families[_family_of(opening.name)] for opening in known_openings()), 0])
        openings = np.where(openings, openings, by_moves[rows.take(games)])

    by_opening = {}
    for colour in (chess.WHITE, chess.BLACK):
        tallies = families.tallies(openings[colours == colour], outcomes[colours == colour])
        by_opening[colour] = dict(sorted(tallies.items(), key=lambda item: (-item[1].games, item[0])))
    return Scores(
        by_colour={colour: total_of(tallies.values()) for colour, tallies in by_opening.items()},
        by_opening=by_opening,
        by_month=dict(sorted(month_labels.tallies(months, outcomes).items(), reverse=True)),
    )


def _outcome_for_white(result: str) -> int:
    outcome = outcome_for(chess.WHITE, result)
    return _NO_RESULT if outcome is None else outcome


def _month_of(date: str) -> str:
    """Return a date's year and month, or "" if it lacks either."""
    found = re.match(r"[0-9]{4}\.(0[1-9]|1[0-2])", standard_date(date))
    return found[0] if found else ""


def _family_of(opening: str) -> str:
    """Return an opening's name without its variation."""
    return re.split("[:,]", known_part(opening))[0].strip()
