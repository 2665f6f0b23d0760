"""Filters and sorts a collection in steps short enough to share a process with a window."""

from __future__ import annotations

import heapq
import re
from array import array
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from viewer.analysis.openings import Opening
from viewer.base.work import Work
from viewer.game.dates import date_for_sorting, shown_tag, year_in
from viewer.game.fingerprint import Fingerprint
from viewer.game.record import known_part
from viewer.library.contents import Contents
from viewer.library.index.stored_games import StoredGames
from viewer.library.order import Order
from viewer.library.search.columns import Column, Values, fill_columns
from viewer.library.search.comment_words import games_with_words
from viewer.library.search.filters import Filter, folded, is_an_eco
from viewer.library.search.positions.by_opening import Rows, known_openings, openings_of
from viewer.library.search.positions.index import Ids, PositionIndex, as_array
from viewer.library.search.positions.segment import IndexSegment

Codes = NDArray[np.uintc]
Flags = NDArray[np.bool_]
Numbers = NDArray[np.intp]
_STEP = 1_000  # distinct values
_UNKNOWN = 0
_PLAYERS = ("White", "Black")
_NUMERIC = ("WhiteElo", "BlackElo", "Round")


class TagIndex:
    """A filter and sorter of one file's games, which caches their tags. One `select` may run at a time."""

    def __init__(self, stored: StoredGames) -> None:
        self.stored = stored
        self._columns: dict[str, Column] = {}
        self._players = Values(stored)
        self.positions = PositionIndex(stored)
        self._openings: dict[int, tuple[IndexSegment, Rows, Rows]] = {}  # by the part's identity
        self._ranks: dict[str, Numbers] = {}
        self._codes: dict[str, Codes] = {}  # of the search in hand, by game id

    def columns(self, names: Iterable[str], count: int | None = None) -> Work[list[Column]]:
        """Return the columns of these tags, with `UTCDate` in place of a `Date` that has no year."""
        columns = [self._columns.get(name) or self._new_column(name) for name in names]
        yield from fill_columns(self.stored, columns, len(self.stored) if count is None else count)
        for column in columns:
            if column.name == "Date":
                yield from self._add_utc_dates(column)
        return columns

    def _add_utc_dates(self, dates: Column) -> Work[None]:
        """Use the UTCDate tag for the games whose Date has no year."""
        has_year = yield from _fitting_values(dates.values, _has_year)
        if has_year.all():
            return
        utc = self._columns.setdefault("UTCDate", Column("UTCDate", dates.values))
        yield from fill_columns(self.stored, [utc], len(dates.codes))
        has_year = yield from _fitting_values(dates.values, _has_year)
        own = np.array(dates.codes)
        others = np.array(utc.codes)
        dates.codes = array("I", np.where(has_year[others] & ~has_year[own], others, own).tobytes())

    def _new_column(self, name: str) -> Column:
        self._columns[name] = Column(name, self._players if name in _PLAYERS else Values(self.stored))
        return self._columns[name]

    def _read_codes(self, contents: Contents, names: list[str], count: int) -> Work[None]:
        """Load each game's value of these tags: the file's, or that of the edited or added game."""
        columns = yield from self.columns(names, len(contents.stored_ids))
        self._codes = {name: np.zeros(count, np.uintc) for name in names}
        for column in columns:
            codes = np.array(column.codes)
            position = 0
            for run in contents.stored_ids.runs:
                self._codes[column.name][run.start : run.stop] = codes[position : position + len(run)]
                position += len(run)
        for id in chain(contents.added_ids, contents.edited):
            tags = contents.tags(id)
            for column in columns:
                self._codes[column.name][id] = column.values[shown_tag(tags, column.name)]
            yield 1

    def codes_by_id(self, contents: Contents, names: list[str]) -> Work[dict[str, tuple[Codes, list[str]]]]:
        """Return for each of these tags every game's code, by its id, and the values that the codes stand for."""
        yield from self._read_codes(contents, names, id_count(contents))
        return {name: (self._codes[name], self._columns[name].values.texts) for name in names}

    def select(
        self, contents: Contents, wanted: Filter, sort: str | None = None, descending: bool = False
    ) -> Work[array[int]]:
        """Return the ids of the wanted games, sorted by the tag `sort` if given. This may raise ReadError."""
        count = id_count(contents)
        needs = {
            "White": wanted.player,
            "Black": wanted.player,
            "Event": wanted.event or wanted.chapter,
            "ChapterName": wanted.chapter,
            "Date": wanted.year,
            "Result": wanted.result,
            "WhiteElo": wanted.rating,
            "BlackElo": wanted.rating,
            "ECO": wanted.eco,
            "Opening": wanted.opening,
        }
        names = [name for name, asked in (needs | ({sort: sort} if sort else {})).items() if asked]
        yield from self._read_codes(contents, names, count)

        keep = np.ones(count, bool)
        if wanted.event:
            keep &= yield from self._fitting("Event", wanted.fits_event)
        if wanted.chapter:
            by_name = yield from self._fitting("ChapterName", wanted.fits_chapter)
            by_event = yield from self._fitting("Event", wanted.fits_chapter)
            keep &= by_name | by_event
        if wanted.year:
            keep &= yield from self._fitting("Date", wanted.fits_date)
        if wanted.player or wanted.result or wanted.rating:
            keep &= yield from self._playing(wanted, count)
        if wanted.eco:
            keep &= yield from self._with_eco(contents, wanted, keep)
        if wanted.opening:
            by_moves = yield from self._by_moves(
                contents, count, lambda opening: wanted.fits_opening(opening.name), by_name=True
            )
            keep &= by_moves | (yield from self._fitting("Opening", wanted.fits_opening))
        if wanted.text:
            keep &= flags_of((yield from games_with_words(contents, wanted.text)), count)
        rows = as_array(contents.order)
        rows = rows.compress(keep.take(rows))
        if sort:
            rows = yield from self._sorted(rows, sort, descending)
        elif descending:
            rows = rows[::-1]
        ids = array("I", rows.astype(np.uintc).tobytes())
        if not wanted.position:
            return ids
        yield from self.positions.build(contents)
        return self.reaching(contents, ids, wanted.position)

    def reaching(self, contents: Contents, ids: array[int], position: Fingerprint) -> array[int]:
        """Return those of the games that reach the position, as far as they have been indexed."""
        found = np.concatenate([hits.ids for hits in self.positions.find(contents, position)])
        listed = np.asarray(ids)
        return array("I", listed.compress(flags_of(found, id_count(contents)).take(listed)).tobytes())

    def _playing(self, wanted: Filter, count: int) -> Work[Flags]:
        """Flag the games in which either side is the wanted player and has the wanted result and rating."""
        either = np.zeros(count, bool)
        players = (yield from _fitting_values(self._players, wanted.fits_player)) if wanted.player else None
        for side in wanted.sides:
            keep = np.ones(count, bool) if players is None else players.take(self._codes[side])
            if wanted.result:
                keep &= yield from self._fitting("Result", partial(wanted.fits_result, as_white=side == "White"))
            if wanted.rating:
                for rated in [side] if wanted.player else _PLAYERS:
                    keep &= yield from self._fitting(f"{rated}Elo", wanted.fits_rating)
            either |= keep
        return either

    def _with_eco(self, contents: Contents, wanted: Filter, candidates: Flags) -> Work[Flags]:
        """Flag the games with a wanted ECO code, going by their moves where the tag has none."""
        fitting = yield from self._fitting("ECO", wanted.fits_eco)
        untagged = ~(yield from self._fitting("ECO", is_an_eco))
        if (untagged & candidates).any():
            fitting |= untagged & (
                yield from self._by_moves(
                    contents, len(fitting), lambda opening: wanted.fits_eco(opening.eco), by_name=False
                )
            )
        return fitting

    def _by_moves(self, contents: Contents, count: int, fits: Callable[[Opening], bool], by_name: bool) -> Work[Flags]:
        """Flag the games whose opening, found from their moves, fits."""
        rows = yield from self.opening_rows(contents, by_name)
        return np.array([*map(fits, known_openings()), False]).take(rows[:count])

    def opening_rows(self, contents: Contents, by_name: bool) -> Work[Rows]:
        """Return, by game id, the row of `known_openings` that its moves get their name or their code from, or -1."""
        yield from self.positions.build(contents)
        found = np.full(id_count(contents) + 1, -1, np.int16)
        known = {}
        parts = self.positions.parts(contents)
        for done, (ids, part) in enumerate(parts):
            _, names, codes = known[id(part)] = self._openings.get(id(part)) or (part, *openings_of(part))
            found[ids] = names if by_name else codes
            yield done / len(parts)
        self._openings = known
        return found[:-1]

    def _fitting(self, name: str, fits: Callable[[str], bool]) -> Work[Flags]:
        """Flag the games whose value of the tag `name` fits."""
        fitting = yield from _fitting_values(self._columns[name].values, fits)
        return fitting.take(self._codes[name])

    def _sorted(self, rows: Ids, name: str, descending: bool) -> Work[Ids]:
        """Return the rows sorted by a tag's values."""
        column = self._columns[name]
        if name not in self._ranks or len(self._ranks[name]) != len(column.values.texts):
            self._ranks[name] = yield from _ranks(column)
        ranks = self._ranks[name]
        # Games with no value come last in both directions.
        keys = np.where(ranks == _UNKNOWN, len(ranks), -ranks if descending else ranks).astype(np.int32)
        return rows.take(keys.take(self._codes[name].take(rows)).argsort(kind="stable"))


def _has_year(date: str) -> bool:
    return year_in(date) > 0


def flags_of(ids: Ids | list[int] | array[int], count: int) -> Flags:
    """Return `count` flags, of which those at the ids are true."""
    flags = np.zeros(count, bool)
    flags[np.asarray(ids) if len(ids) else []] = True
    return flags


def id_count(contents: Contents) -> int:
    """Return one more than the highest id."""
    return max(
        [
            0,
            *(run.stop for run in (*contents.order.runs, *contents.stored_ids.runs)),
            *(id + 1 for id in contents.edited),
        ]
    )


def rows_of(listed: array[int], ids: Order) -> Order:
    """Return the rows at which these ids stand in a list."""
    fits = np.asarray(listed) == ids[0] if len(ids) == 1 else np.isin(np.asarray(listed), as_array(ids))
    return Order.of(np.flatnonzero(fits).tolist())


def _fitting_values(values: Values, fits: Callable[[str], bool]) -> Work[Flags]:
    """Return a flag for each of a tag's values, which says whether it fits."""
    fitting = bytearray()
    for start in range(0, len(values.texts), _STEP):
        fitting.extend(map(fits, values.texts[start : start + _STEP]))
        yield 1
    return np.frombuffer(fitting, bool)


def _ranks(column: Column) -> Work[Numbers]:
    """Return each value's rank. Values are sorted in runs, since one sort of a million would stall the window."""

    def key(value: str) -> str:
        """Return the text by which a tag's value sorts."""
        text = folded(known_part(date_for_sorting(value) if column.name == "Date" else value))
        return re.sub(r"\d+", lambda digits: digits[0].zfill(12), text) if column.name in _NUMERIC else text

    texts = column.values.texts
    runs = []
    for start in range(0, len(texts), _STEP):
        runs.append(sorted((key(text), code) for code, text in enumerate(texts[start : start + _STEP], start)))
        yield 1
    ranks = [0] * len(texts)
    rank = _UNKNOWN
    previous = ""
    for step, (text, code) in enumerate(heapq.merge(*runs)):
        if text != previous:
            rank += 1
            previous = text
        ranks[code] = rank
        if step % _STEP == 0:
            yield 1
    return np.array(ranks, np.intp)
