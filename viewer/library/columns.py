"""One tag of every game, read when it is first needed and stored as a small number a game."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise, repeat
from operator import itemgetter

from viewer.library.library import IndexedLibrary, Library, Progress
from viewer.reading.tags import read_tags

PLAYERS = ("White", "Black")
_BLOCK_BYTES = 1 << 19
_comment = re.compile(rb"[{;]").search


class Values(dict[str | bytes, int]):
    """Numbers the distinct values of a tag, given as text or as the file's bytes. White and Black share one."""

    def __init__(self, library: Library) -> None:
        self.texts: list[str] = []
        self._decode = library.source.reader.text

    def __missing__(self, value: str | bytes) -> int:
        self.texts.append(value if isinstance(value, str) else self._decode(value))
        return self.setdefault(value, len(self.texts) - 1)


class Column:
    """Game i has the value `values.texts[codes[i]]`."""

    def __init__(self, name: str, values: Values) -> None:
        self.name, self.values = name, values
        self.codes = array("I")

    def add(self, values: Iterable[str | bytes]) -> None:
        self.codes += array("I", map(self.values.__getitem__, values))


def fill_columns(library: Library, columns: list[Column], count: int) -> Progress:
    """Bring the columns up to `count` games, reading the file once for all that are equally far."""
    while behind := [column for column in columns if len(column.codes) < count]:
        first = min(len(column.codes) for column in behind)
        last = min((len(column.codes) for column in behind if len(column.codes) > first), default=count)
        level = [column for column in behind if len(column.codes) == first]
        for done in _fill(library, level, first, last):
            yield done / count


def _fill(library: Library, columns: list[Column], first: int, last: int) -> Iterator[int]:
    if not isinstance(library, IndexedLibrary):
        for column in columns:
            column.add(library.tags(number).get(column.name, "") for number in range(first, last))
        return
    # White and Black stand together, so one search finds both.
    groups = [list(group) for _, group in groupby(columns, lambda column: column.name in PLAYERS or column.name)]
    offsets = library.offsets
    while first < last:
        base = offsets[first]
        stop = min(last, max(first + 1, bisect_right(offsets, base + _BLOCK_BYTES) - 1))
        data = library.store.read(base, offsets[stop])
        starts = [start - base for start in offsets[first : stop + 1]]
        for group in groups:
            _add_block(library, group, data, starts)
        yield (first := stop)


def _add_block(library: Library, columns: list[Column], data: bytes, starts: list[int]) -> None:
    """Pick neighbouring tags out of each game's bytes, in loops that run in C. Only odd spellings are parsed."""
    mentioned = re.compile(rf"(?i)\[[ \t]*{columns[0].name}\b".encode()).search
    if len(columns) == 1 and not mentioned(data):
        columns[0].add(repeat("", len(starts) - 1))
        return
    found = _plain_tags([column.name for column in columns], data, starts)
    if all(found):
        for group, column in enumerate(columns, 1):
            column.add(map(itemgetter(group), filter(None, found)))
    elif len(columns) > 1:
        for column in columns:
            _add_block(library, [column], data, starts)
    else:
        name, decode = columns[0].name, library.source.reader.text
        columns[0].add(
            tag[1] if tag else read_tags(decode(data[start:end])).get(name, "") if mentioned(data, start, end) else ""
            for tag, (start, end) in zip(found, pairwise(starts), strict=True)
        )


def _plain_tags(names: list[str], data: bytes, starts: list[int]) -> list[re.Match[bytes] | None]:
    search = re.compile(r"\r?\n".join(rf'\[{name} "([^"\\\r\n]*+)"\]' for name in names).encode()).search
    found = map(search, repeat(data), starts, starts[1:])
    if b"{" not in data and b";" not in data:
        return list(found)
    # A tag after a comment's start is only quoted.
    games = zip(found, starts, strict=False)
    return [tag if tag and not _comment(data, start, tag.start()) else None for tag, start in games]
