"""One tag of every game, read when it is first needed and stored as a small number a game."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import repeat
from operator import itemgetter

import numpy as np

from viewer.base.work import Work
from viewer.library.index.stored_games import IndexedGames, StoredGames
from viewer.reading.pgn.syntax import plain_tag
from viewer.reading.pgn.tags import read_tags

_BLOCK_BYTES = 1 << 20
_BLOCK_GAMES = 4096  # bounds the memory for a block of tiny games
_GAMES_A_STEP = 500  # of those whose tags are read one by one
_comment = re.compile(rb"[{;]").search


class Values(dict[str | bytes, int]):
    """A table that numbers the distinct values of a tag, given as text or bytes. White and Black share one."""

    def __init__(self, stored: StoredGames) -> None:
        self.texts: list[str] = []
        self.decode = stored.source.reader.text

    def __missing__(self, value: str | bytes) -> int:
        self.texts.append(value if isinstance(value, str) else self.decode(value))
        return self.setdefault(value, len(self.texts) - 1)

    def codes(self, values: Iterable[str | bytes]) -> array[int]:
        """Return the number that stands for each value."""
        return array("I", map(self.__getitem__, values))


class Column:
    """One tag of every game: game i has the value `values.texts[codes[i]]`."""

    def __init__(self, name: str, values: Values) -> None:
        self.name = name
        self.values = values
        self.codes = array("I")
        self.mentioned = re.compile(rf"(?i)\[[ \t]*{name}\b".encode()).search


def fill_columns(stored: StoredGames, columns: list[Column], count: int) -> Work[None]:
    """Bring the columns up to `count` games, reading the file once for all that are equally far."""
    while behind := [column for column in columns if len(column.codes) < count]:
        first = min(len(column.codes) for column in behind)
        last = min((len(column.codes) for column in behind if len(column.codes) > first), default=count)
        level = [column for column in behind if len(column.codes) == first]
        for done in _fill(stored, level, first, last):
            yield done / count


def _fill(stored: StoredGames, columns: list[Column], first: int, last: int) -> Iterator[int]:
    """Add the games from `first` up to `last` to the columns, and yield how far it has come."""
    if stored.pgn is not None:
        yield from _fill_from_pgn(stored.pgn, columns, first, last)
        return
    rest = []
    for column in columns:
        whole = stored.column(column.name)
        if whole is None:
            rest.append(column)
        else:
            codes = np.asarray(column.values.codes(whole.texts), np.uintc)
            column.codes += array("I", codes.take(whole.codes[first:last]).tobytes())
            yield first
    for start in range(first, last, _GAMES_A_STEP) if rest else ():
        tags = [stored.tags(game) for game in range(start, min(last, start + _GAMES_A_STEP))]
        for column in rest:
            column.codes += column.values.codes(own.get(column.name, "") for own in tags)
        yield start + len(tags)


def _fill_from_pgn(stored: IndexedGames, columns: list[Column], first: int, last: int) -> Iterator[int]:
    """Do what `_fill` does, by searching blocks of PGN bytes."""
    offsets = stored.offsets
    while first < last:
        base = offsets[first]
        stop = min(last, first + _BLOCK_GAMES, max(first + 1, bisect_right(offsets, base + _BLOCK_BYTES) - 1))
        data = stored.store.read(base, offsets[stop])
        bounds = [offset - base for offset in offsets[first : stop + 1]]
        for column in columns:
            if column.mentioned(data):
                column.codes += column.values.codes(_read_values(column, data, starts=bounds[:-1], ends=bounds[1:]))
            else:
                column.codes += column.values.codes([""]) * (stop - first)
        first = stop
        yield first


def _read_values(column: Column, data: bytes, starts: list[int], ends: list[int]) -> Iterable[str | bytes]:
    """Pick a tag out of each game's bytes, in loops that run in C. Only odd spellings are parsed."""
    found = _search_games(column.name, data, starts, ends)
    if all(found):
        return map(itemgetter(1), filter(None, found))
    return (
        tag[1] if tag else _parsed_value(column, data, start, end)
        for tag, start, end in zip(found, starts, ends, strict=True)
    )


def _parsed_value(column: Column, data: bytes, start: int, end: int) -> str:
    """Return the column's tag as the reader parses it in one game, or "" if the game has none."""
    if not column.mentioned(data, start, end):
        return ""
    return read_tags(column.values.decode(data[start:end])).get(column.name, "")


def _search_games(name: str, data: bytes, starts: list[int], ends: list[int]) -> list[re.Match[bytes] | None]:
    """Return each game's match of the tag in its usual spelling, or None."""
    found = map(re.compile(plain_tag(name).encode()).search, repeat(data), starts, ends)
    if b"{" not in data and b";" not in data:
        return list(found)
    # A tag after a comment's start is only quoted.
    games = zip(found, starts, strict=True)
    return [tag if tag and not _comment(data, start, tag.start()) else None for tag, start in games]
