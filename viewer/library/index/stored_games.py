"""The games of one source, by position. PGN and databases are read game by game; other text is read through."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import IO

from viewer.base.messages import MessageKind
from viewer.base.translation import tr_noop
from viewer.base.work import Work
from viewer.formats.containers import open_file
from viewer.formats.picture_sets import listed_pictures, title_of_pictures
from viewer.game.problems import Problem, ReadError
from viewer.game.record import Game, walk
from viewer.library.index.cache import Index, load_index, save_index
from viewer.library.index.file_version import FileChanged, FileVersion, Stamp, is_same_file
from viewer.library.index.private_copy import IN_MEMORY_BYTES, PrivateCopy
from viewer.reading.databases.definition import Database, MainLines, TagColumn
from viewer.reading.databases.files import DatabaseChanged
from viewer.reading.options import Options
from viewer.reading.pgn.boundaries import place_after
from viewer.reading.source import Source

BLOCK_BYTES = 1 << 20
_CHECKPOINT_BYTES = 1 << 21
_REMEMBERED_TAGS = 2000


class StoredGamesFault(MessageKind):
    """The reasons why only some games of a source are known."""

    ABANDONED = tr_noop("{name} was not read to its end.")


class StoredGames(ABC):
    """The games of one source, by position.

    `len()` grows while `fill()` runs; the games counted so far can be read from any thread.
    """

    is_read_on_demand = True  # `game` then gives a new object each time, so an edit leaves the stored game as it was

    def __init__(self, source: Source, version: FileVersion | None) -> None:
        self.source = source
        self.version = version
        self.complete = False
        self.failure: ReadError | None = None  # why the source cannot be read to its end
        self._finder = self._find_games()
        self._finding = threading.Lock()

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def game(self, position: int) -> Game:
        """Return the game at this position. Raise ReadError if the file has changed."""

    @abstractmethod
    def tags(self, position: int) -> dict[str, str]: ...

    @abstractmethod
    def extent(self, position: int) -> int:
        """Return a number that changes when more of this game is appended to the file."""

    @abstractmethod
    def _find_games(self) -> Iterator[float]: ...

    def needs_position(self, position: int) -> bool:
        return False

    def raw(self, position: int) -> bytes | None:
        """Return the game's bytes if they are PGN."""
        return None

    @property
    def pgn(self) -> IndexedGames | None:
        """These games as PGN bytes that can be searched and copied in blocks, or None if they have none."""
        return None

    def column(self, name: str) -> TagColumn | None:
        """Return a tag of all games, if the source has an index of its own that gives it at once."""
        return None

    def main_lines(self, positions: range) -> MainLines | None:
        """Return these games' moves as codes, if the source has them so. It needs Numba."""
        return None

    def comments(self, positions: range) -> Iterator[tuple[int, Sequence[str]]]:
        """Yield the position and the comments of each of these games. Those that have none may be skipped."""
        for position in positions:
            nodes = walk(self.game(position).root)
            yield position, [text for node in nodes for text in (*node.comments_before, *node.comments)]

    @property
    def file_stamps(self) -> list[tuple[str, Stamp | None]]:
        """The name and the stamp of each file of a database. A single file is known by its `version` instead."""
        return []

    def holds_file(self, path: Path) -> bool:
        """Return whether the games are read from this file, under any of its names."""
        version = self.version
        stamp = Stamp.at(path)
        may_be = version and (version.path.name == path.name or (stamp and stamp.inode == version.stamp.inode))
        return bool(may_be) and is_same_file(self.path, path)

    @property
    def path(self) -> Path | None:
        return self.version.path if self.version else None

    @property
    def problems(self) -> list[Problem]:
        return self.source.problems

    @property
    def ended(self) -> bool:
        """Tell whether reading has finished or failed."""
        return self.complete or self.failure is not None

    def fill(self) -> Work[None]:
        """Find the games, from where an earlier call stopped. What cannot be read ends in `failure`."""
        while not self.ended:
            with self._finding:
                try:
                    share = 1 if self.failure else next(self._finder)
                except StopIteration:
                    share, self.complete = 1, not self.failure
                except ReadError as error:
                    share, self.failure = 1, error
            yield share
        self.source.close()

    def give_up(self) -> None:
        """Stop reading the source. This waits for the current step, so it is not for the GUI thread."""
        with self._finding:
            if not self.ended:
                self.failure = ReadError(StoredGamesFault.ABANDONED(name=self.source.name))
                self.source.close()

    def up_to_date(self) -> Work[StoredGames]:
        """Return these games or, if the file has grown, those it has now. Raise FileChanged for other changes."""
        yield from self.fill()
        if not self.version or not (yield from self.version.has_grown()):
            return self
        grown = open_games(self.version.path, self.source.options, self.source.name)
        yield from grown.fill()
        if not grown.goes_on_from(self):
            raise FileChanged(self.version.path)
        return grown

    def goes_on_from(self, earlier: StoredGames) -> bool:
        """Return whether these games are the `earlier` ones, perhaps with more appended."""
        if not len(earlier):
            return True
        return (
            type(self) is type(earlier)
            and len(self) >= len(earlier)
            and (len(earlier) < 2 or self.extent(len(earlier) - 2) == earlier.extent(len(earlier) - 2))
        )

    def _share_read(self) -> float:
        """Return how much of the file has been read, from 0 to 1."""
        size = self.version.stamp.size if self.version else 0
        return min(1, self.source.content.bytes_read / size) if size else 0


class IndexedGames(StoredGames):
    """The games of a PGN source, kept as byte offsets and parsed on demand."""

    def __init__(self, source: Source, version: FileVersion | None) -> None:
        super().__init__(source, version)
        self.offsets = array("Q", [0])  # game i is the bytes from offsets[i] to offsets[i + 1]
        self._checkpoints = [(0, 1, 1)]  # an offset, its line and its column; counted only as far as a problem needs
        plain = not (source.content.packing or source.content.transcoded_from or source.is_wrapped)
        self.store = version if version and plain and version.stamp.size > IN_MEMORY_BYTES else PrivateCopy()
        self._tags = lru_cache(_REMEMBERED_TAGS)(lambda position: source.reader.tags(self.raw(position)))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def pgn(self) -> IndexedGames:
        return self

    def raw(self, position: int) -> bytes:
        """Return the bytes of the game at this position."""
        return self.store.read(self.offsets[position], self.offsets[position + 1])

    def blocks(self, positions: range) -> Iterator[tuple[range, bytes]]:
        """Yield these games in blocks of about a megabyte, each as its positions and its bytes."""
        first = positions.start
        offsets = self.offsets
        while first < positions.stop:
            stop = min(positions.stop, max(first + 1, bisect_right(offsets, offsets[first] + BLOCK_BYTES) - 1))
            yield range(first, stop), self.store.read(offsets[first], offsets[stop])
            first = stop

    def game(self, position: int) -> Game:
        return self.source.reader.game(self.raw(position), lru_cache(lambda: self._place(position)))

    def tags(self, position: int) -> dict[str, str]:
        return self._tags(position)

    def extent(self, position: int) -> int:
        """Return the offset at which a game's text ends."""
        return self.offsets[position] + len(self.raw(position).rstrip())

    def _place(self, position: int) -> tuple[int, int]:
        """Return the line and the column at which a game starts."""
        start = self.offsets[position]
        offset, line, column = max(checkpoint for checkpoint in self._checkpoints if checkpoint[0] <= start)
        while offset < start:
            end = min(start, self.offsets[min(position, bisect_right(self.offsets, offset + _CHECKPOINT_BYTES))])
            line, column = place_after(self.store.read(offset, end), 0, end - offset, line, column)
            offset = end
            if offset < start:
                self._checkpoints.append((offset, line, column))
        return line, column

    def _find_games(self) -> Iterator[float]:
        store = self.store
        for block in self.source.blocks(count_lines=isinstance(store, PrivateCopy)):
            if isinstance(store, PrivateCopy):
                store.append(block.data[: block.starts[-1]])
            self.offsets.extend(array("Q", [block.offset + start for start in block.starts[1:]]))
            yield self._share_read()
            # Only now, so that the first game never waits for the cache.
            if block.offset or not isinstance(store, FileVersion):
                continue
            cached = load_index(store.path, store.stamp)
            if cached:
                self.source.content.earlier_guess = self.source.content.earlier_guess or cached.code_page
                store.checksums, self.offsets = cached.checksums, cached.offsets
                return
        if isinstance(store, FileVersion) and not store.looks_touched:
            save_index(store.path, store.stamp, Index(self.offsets, store.checksums, self.source.code_page))


class ListedGames(StoredGames):
    """The games of a source without tags, such as a book, parsed once and kept in a list."""

    is_read_on_demand = False

    def __init__(self, source: Source, version: FileVersion | None) -> None:
        super().__init__(source, version)
        self._games: list[Game] = []
        self._plies: list[int] = []  # as found, since the games themselves may be edited

    def __len__(self) -> int:
        return len(self._games)

    def game(self, position: int) -> Game:
        return self._games[position]

    def tags(self, position: int) -> dict[str, str]:
        return self._games[position].tags

    def extent(self, position: int) -> int:
        """Return the number of plies that a game had when it was read."""
        return self._plies[position]

    def needs_position(self, position: int) -> bool:
        return self._games[position].needs_position

    def _find_games(self) -> Iterator[float]:
        if self.source.is_book:
            yield from self.source.opening()
            yield 0  # its first page can be shown
        for game in self.source.games():
            self._plies.append(len(game.moves()))
            self._games.append(game)
            yield self._share_read()


class DatabaseGames(StoredGames):
    """The games of another program's database, which has an index of its own. Its version is that of its main file."""

    def __init__(self, source: Source, database: Database) -> None:
        self._database = database
        if source.name in (file.name for file in database.files):
            source.name = database.name = database.files[0].name  # whichever of its files was opened
        self._stamps = [(file.name, Stamp.at(file)) for file in database.files]
        main_stamp = self._stamps[0][1]
        if not main_stamp:
            raise FileChanged(database.files[0])
        super().__init__(source, FileVersion(database.files[0], main_stamp))
        self._tags = lru_cache(_REMEMBERED_TAGS)(database.tags)

    def __len__(self) -> int:
        return len(self._database)

    def game(self, position: int) -> Game:
        with _changes_as_of_any_file():
            return self._database.game(position)

    def tags(self, position: int) -> dict[str, str]:
        with _changes_as_of_any_file():
            return self._tags(position)

    def extent(self, position: int) -> int:
        return 0

    def column(self, name: str) -> TagColumn | None:
        with _changes_as_of_any_file():
            return self._database.column(name)

    def main_lines(self, positions: range) -> MainLines | None:
        with _changes_as_of_any_file():
            return self._database.main_lines(positions)

    def comments(self, positions: range) -> Iterator[tuple[int, Sequence[str]]]:
        with _changes_as_of_any_file():
            yield from self._database.comments(positions)

    @property
    def file_stamps(self) -> list[tuple[str, Stamp | None]]:
        return self._stamps

    def holds_file(self, path: Path) -> bool:
        return self._database.holds_file(path)

    def up_to_date(self) -> Work[StoredGames]:
        """Return these games, or raise FileChanged if any file was written to, since that may renumber them."""
        yield from self.fill()
        for file, (_, stamp) in zip(self._database.files, self._stamps, strict=True):
            if stamp and not stamp.is_same_write(Stamp.at(file)):
                raise FileChanged(file)
        assert self.version
        self.version.stamp = Stamp.at(self.version.path) or self.version.stamp
        return self

    def _find_games(self) -> Iterator[float]:
        yield 1


@contextmanager
def _changes_as_of_any_file() -> Iterator[None]:
    """Raise FileChanged for a database that has changed, so that edits are rescued as they are from PGN."""
    try:
        yield
    except DatabaseChanged as error:
        raise FileChanged(error.path) from None


def _games_of(source: Source, version: FileVersion | None = None) -> StoredGames:
    """Return a source's games: a database's as it has them, others indexed if they have tags, and else listed."""
    if source.database is not None:
        return DatabaseGames(source, source.database)
    return (IndexedGames if source.tagged else ListedGames)(source, version)


def open_games(path: Path, options: Options, name: str | None = None) -> StoredGames:
    """Open a file, whose games `fill()` then finds. Raise ReadError if it cannot be read."""
    stream = open_file(path)
    try:
        version = FileVersion(path, Stamp.of(stream))
        name = name or title_of_pictures(listed_pictures(path)) or path.name
        return _games_of(Source(name, stream, options, version.checksums.add), version)
    except BaseException:
        stream.close()
        raise


def games_of_stream(name: str, stream: IO[bytes], options: Options) -> StoredGames:
    return _games_of(Source(name, stream, options))


def games_of_text(name: str, text: str, options: Options) -> StoredGames:
    return _games_of(Source.of_text(name, text, options))
