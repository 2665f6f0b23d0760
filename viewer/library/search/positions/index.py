"""The positions of a collection. Whoever asks carries the work on, step by step, and may use what there is so far."""

from __future__ import annotations

import hashlib
import threading
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache, partial
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from viewer import __version__
from viewer.base.cache import cached, keep
from viewer.base.work import Work, cores
from viewer.game.fingerprint import Fingerprint
from viewer.library.contents import Contents
from viewer.library.index.stored_games import IndexedGames, StoredGames
from viewer.library.order import Order
from viewer.library.search.positions.database_segments import DatabaseSegments
from viewer.library.search.positions.segment import IndexSegment, ReadGame, read_game
from viewer.reading.compiled import can_scan
from viewer.reading.options import Options

Ids = NDArray[np.int32]
_MANY_GAMES = 200  # from here on, loading compiled code takes less time than reading them
_LAYOUT = 1  # raise it when an IndexSegment, or what goes into one, changes
_PART_GAMES = 8192
_PART_BYTES = 16 << 20
_CACHE_BYTES = 2048 << 20
_LONGEST_WAIT = 0.03  # seconds, after which a step ends so that it can be cancelled


class Hits(NamedTuple):
    """The games that reach a position, with a row for each game and each move that it plays there."""

    ids: Ids
    codes: NDArray[np.uint16]
    facts: NDArray[np.uint16]


class _LoadedSegment(NamedTuple):
    """A segment from the cache or the scanner, with the games that the reader must still add."""

    part: IndexSegment
    left: list[int]  # for the reader
    name: str | None  # to be cached under


@cache
def threads() -> ThreadPoolExecutor:
    """Return the shared thread pool. Compiled code releases Python's lock, so threads use every core."""
    return ThreadPoolExecutor(cores())


def as_array(ids: Order) -> Ids:
    return np.concatenate([np.arange(run.start, run.stop, dtype=np.int32) for run in ids.runs or [range(0)]])


class PositionIndex:
    """An index that finds the games which reach a position. Several threads may use it at once."""

    def __init__(self, stored: StoredGames) -> None:
        self._stored = stored
        self._lock = threading.Lock()
        self._parts: list[tuple[range, IndexSegment]] = []  # by position in the file
        self._filling: Work[None] | None = None
        # Edited and added games, and all those of a small file, each with its revision.
        self._single: dict[int, tuple[int | None, ReadGame]] = {}
        self._whole: tuple[Contents, list[tuple[Ids, IndexSegment]]] | None = None

    def build(self, contents: Contents) -> Work[None]:
        """Index the games that are not indexed yet. Raise ReadError if the file has changed."""
        if self._whole and self._whole[0] is contents:
            return
        while self._covered < self._in_bulk(contents):
            self._step()
            yield self._covered / len(self._stored)
        ids = self._singles(contents)
        for done, id in enumerate(ids):
            if not self._is_current(contents, id):
                game = contents.game(id)
                read = yield from read_game(game, self._stored.source.is_book)
                self._single[id] = (contents.revision(id), read)
                yield done / len(ids)
        self._whole = (contents, self.parts(contents))

    def parts(self, contents: Contents) -> list[tuple[Ids, IndexSegment]]:
        """Return the segments so far, each with its games' ids. A deleted or edited game has the id -1."""
        whole = self._whole
        if whole and whole[0] is contents:
            return whole[1]
        found = []
        if self._in_bulk(contents):
            ids = np.full(max(self._covered, len(contents.stored_ids)), -1, np.int32)
            ids[: len(contents.stored_ids)] = as_array(contents.stored_ids)
            gone = contents.stored_ids.without(contents.order.without(Order.of(contents.edited)))
            if gone:
                ids[np.isin(ids, as_array(gone))] = -1
            found = [(ids[games.start : games.stop], part) for games, part in self._parts[:] if games.stop <= len(ids)]
        single = [id for id in self._singles(contents) if self._is_current(contents, id)]
        rest = IndexSegment.empty(len(single)).with_read({row: self._single[id][1] for row, id in enumerate(single)})
        return [*found, (np.array(single, np.int32), rest)]

    def find(self, contents: Contents, sought: Fingerprint, wanted: NDArray[np.bool_] | None = None) -> list[Hits]:
        """Return the hits among the games indexed so far. `wanted` is by id, and false at its end."""

        def in_part(ids: Ids, part: IndexSegment) -> Hits:
            """Return one segment's hits among the wanted games."""
            games, codes = part.find(sought)
            found = ids.take(games)
            counts = found >= 0 if wanted is None else wanted.take(found, mode="wrap")
            if not counts.all():
                found = found[counts]
                games = games[counts]
                codes = codes[counts]
            return Hits(found, codes, part.facts.take(games, axis=0))

        parts = self.parts(contents)
        is_at_work = self._covered < self._in_bulk(contents)  # then the threads are busy for a while
        return list((map if is_at_work else threads().map)(in_part, *zip(*parts, strict=True)))

    @property
    def _covered(self) -> int:
        """Return how many stored games the segments cover so far."""
        return self._parts[-1][0].stop if self._parts else 0

    def _in_bulk(self, contents: Contents) -> int:
        """Return how many of the file's games are indexed in segments, as against one by one."""
        count = len(contents.stored_ids)
        return count if self._stored.is_read_on_demand and count >= _MANY_GAMES else 0

    def _singles(self, contents: Contents) -> list[int]:
        """Return the ids of the games that are indexed one by one."""
        if not self._in_bulk(contents):
            return list(contents.order)
        return list(dict.fromkeys(chain(contents.added_ids, (id for id in contents.edited if id in contents.order))))

    def _is_current(self, contents: Contents, id: int) -> bool:
        """Tell whether a game indexed on its own is indexed at its present revision."""
        return id in self._single and self._single[id][0] == contents.revision(id)

    def _step(self) -> None:
        """Do one step of filling the index."""
        with self._lock:
            steps = self._filling or self._fill()
            self._filling = None
            for _ in islice(steps, 1):
                self._filling = steps

    def _fill(self) -> Work[None]:
        """Load or build the segments for the stored games not yet covered."""
        stored = self._stored
        if stored.pgn is not None:
            load = partial(_load, stored.pgn)
        else:
            load = partial(_load_from_database, stored, DatabaseSegments(stored))
        ranges = _ranges(stored, self._covered)
        pending = deque[tuple[range, Future[_LoadedSegment]]]()
        while True:
            pending += ((games, threads().submit(load, games)) for games in islice(ranges, cores() - len(pending)))
            if not pending:
                return
            games, future = pending.popleft()
            while not wait([future], _LONGEST_WAIT).done:
                yield 0
            part, left, name = future.result()
            read = {}
            for game in left:
                read[game] = yield from read_game(stored.game(games[game]))
                yield 0
            if name:
                data = part.with_read(read).as_bytes()
                keep(name, data, _CACHE_BYTES)
                part = IndexSegment.from_bytes(data) or part
            self._parts.append((games, part))
            yield 0


def _ranges(stored: StoredGames, first: int) -> Iterator[range]:
    """Yield the games of each segment. They are cut by count, so that an edit leaves the others cached."""
    count = len(stored)
    while first < count:
        stop = min(count, first - first % _PART_GAMES + _PART_GAMES)
        if stored.pgn is not None:
            offsets = stored.pgn.offsets
            stop = min(stop, max(first + 1, bisect_right(offsets, offsets[first] + _PART_BYTES) - 1))
        yield range(first, stop)
        first = stop


def _load_from_database(stored: StoredGames, segments: DatabaseSegments, games: range) -> _LoadedSegment:
    """Return the segment of a database's games. It is cached under its files' stamps, which any write changes."""
    has_numba = can_scan(Options())
    identity = f"{_LAYOUT} {__version__} {games} {len(stored)} {has_numba} {stored.file_stamps!a}"
    name = f"{hashlib.sha256(identity.encode()).hexdigest()[:32]}.positions"
    part = IndexSegment.from_bytes(cached(name))
    if part:
        return _LoadedSegment(part, [], None)
    if not has_numba:
        return _LoadedSegment(IndexSegment.empty(len(games)), list(range(len(games))), name)
    return _LoadedSegment(*segments.segment(games), name)


def _load(stored: IndexedGames, games: range) -> _LoadedSegment:
    """Return the segment of these games. It is cached under a hash of their bytes, so it is never stale."""
    starts = np.array(stored.offsets[games.start : games.stop + 1], np.int64)
    options = stored.source.reader.options
    data = stored.store.read(int(starts[0]), int(starts[-1]))
    digest = hashlib.sha256(
        f"{_LAYOUT} {__version__} {len(games)} {can_scan(options)} {options._replace(corrections=None)}".encode()
    )
    digest.update(data)
    name = f"{digest.hexdigest()[:32]}.positions"
    part = IndexSegment.from_bytes(cached(name))
    if part:
        return _LoadedSegment(part, [], None)
    if not can_scan(options):
        return _LoadedSegment(IndexSegment.empty(len(games)), list(range(len(games))), name)
    return _LoadedSegment(*IndexSegment.scanned(data, starts - starts[0]), name)
