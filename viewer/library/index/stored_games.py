"""The games of one source. A PGN file is indexed and parsed game by game; other text is read through."""

from __future__ import annotations

from abc import ABC, abstractmethod
from array import array
from bisect import bisect_right
from collections.abc import Generator, Iterator
from functools import lru_cache
from pathlib import Path
from typing import IO

from viewer.formats.containers import open_file
from viewer.game.problems import Problem
from viewer.game.provenance import needs_position
from viewer.game.record import Game
from viewer.library.index.byte_stores import IN_MEMORY_BYTES, Copy, FileChanged, InPlace, Stamp
from viewer.library.index.cache import load_index, save_index
from viewer.reading.options import Options
from viewer.reading.pgn.boundaries import place_after
from viewer.reading.pgn.tags import read_tags
from viewer.reading.source import Source

_LANDMARK_BYTES = 1 << 21
# Slow work is a generator: it yields the share that is done, and stops where its caller stops asking.
Progress = Generator[float, None, None]


class StoredGames(ABC):
    """`len()` grows while `fill()` runs; the games counted so far can be read from any thread."""

    def __init__(self, source: Source, path: Path | None) -> None:
        self.source, self.path = source, path
        self.stamp = Stamp.at(path) if path else None
        self.complete = False

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def game(self, number: int) -> Game:
        """Raises ReadError if the file has changed."""

    @abstractmethod
    def tags(self, number: int) -> dict[str, str]: ...

    @abstractmethod
    def _find_games(self) -> Iterator[float]: ...

    def needs_position(self, number: int) -> bool:
        """Whether the game is a fragment whose diagram is missing."""
        return False

    def fill(self) -> Progress:
        try:
            yield from self._find_games()
            self.complete = True
        finally:
            self.source.close()

    @property
    def problems(self) -> list[Problem]:
        return self.source.problems

    def changed_on_disk(self) -> bool:
        return self.path is not None and Stamp.at(self.path) != self.stamp

    def close(self) -> None:
        self.source.close()

    def _share_read(self) -> float:
        return min(1, self.source.content.bytes_read / self.stamp.size) if self.stamp and self.stamp.size else 0


class IndexedGames(StoredGames):
    def __init__(self, source: Source, path: Path | None) -> None:
        super().__init__(source, path)
        self.offsets = array("Q", [0])  # game i is the bytes from offsets[i] to offsets[i + 1]
        self._landmarks = [(0, 1, 1)]  # an offset, its line and its column; counted only as far as a problem needs
        plain = not source.content.packing and not source.content.transcoded_from
        large = path and self.stamp and self.stamp.size > IN_MEMORY_BYTES
        self.store = InPlace(path, self.stamp) if plain and large and path and self.stamp else Copy()
        self._tags = lru_cache(maxsize=2000)(lambda number: read_tags(source.reader.text(self.raw(number))))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def raw(self, number: int) -> bytes:
        return self.store.read(self.offsets[number], self.offsets[number + 1])

    def game(self, number: int) -> Game:
        return self.source.reader.game(self.raw(number), lru_cache(lambda: self._place(number)))

    def _place(self, number: int) -> tuple[int, int]:
        start = self.offsets[number]
        offset, line, column = max(landmark for landmark in self._landmarks if landmark[0] <= start)
        while offset < start:
            end = min(start, self.offsets[min(number, bisect_right(self.offsets, offset + _LANDMARK_BYTES))])
            line, column = place_after(self.store.read(offset, end), 0, end - offset, line, column)
            if (offset := end) < start:
                self._landmarks.append((offset, line, column))
        return line, column

    def tags(self, number: int) -> dict[str, str]:
        return self._tags(number)

    def _find_games(self) -> Iterator[float]:
        cacheable = (self.path, self.stamp) if isinstance(self.store, InPlace) and self.path and self.stamp else None
        for block in self.source.blocks(count_lines=not cacheable):
            if isinstance(self.store, Copy):
                self.store.append(block.data[: block.starts[-1]])
            self.offsets.extend(array("Q", [block.offset + start for start in block.starts[1:]]))
            yield self._share_read()
            # Only now, so that the first game never waits for the cache.
            if cacheable and block.offset == 0 and (cached := load_index(*cacheable)):
                self.offsets = cached
                return
        if cacheable:
            if self.changed_on_disk():
                raise FileChanged(cacheable[0])
            save_index(*cacheable, self.offsets)

    def close(self) -> None:
        super().close()
        self.store.close()


class ListedGames(StoredGames):
    def __init__(self, source: Source, path: Path | None) -> None:
        super().__init__(source, path)
        self._games: list[Game] = []

    def __len__(self) -> int:
        return len(self._games)

    def game(self, number: int) -> Game:
        return self._games[number]

    def tags(self, number: int) -> dict[str, str]:
        return self._games[number].tags

    def needs_position(self, number: int) -> bool:
        return needs_position(self._games[number])

    def _find_games(self) -> Iterator[float]:
        for game in self.source.games():
            self._games.append(game)
            yield self._share_read()


def _games_of(source: Source, path: Path | None = None) -> StoredGames:
    return (IndexedGames if source.tagged else ListedGames)(source, path)


def games_of_stream(name: str, stream: IO[bytes], options: Options, path: Path | None = None) -> StoredGames:
    try:
        source = Source(name, stream, options)
    except BaseException:
        stream.close()
        raise
    return _games_of(source, path)


def open_games(path: Path, options: Options, name: str | None = None) -> StoredGames:
    """Raises ReadError."""
    return games_of_stream(name or path.name, open_file(path), options, path)


def games_of_text(name: str, text: str, options: Options) -> StoredGames:
    return _games_of(Source.of_text(name, text, options))
