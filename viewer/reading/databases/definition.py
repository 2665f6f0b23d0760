"""What the reader of a database answers.

A reader subclasses `Database`, and is registered by a `database_format(...)` in `inputs/registry.py`. Its constructor
raises ReadError, with a sentence that says what to do, if nothing can be read. Any thread may then call any method.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from viewer.base.messages import Message
from viewer.formats.decoding import guess_encoding, is_utf8
from viewer.game.problems import Problem
from viewer.game.record import Game, walk
from viewer.reading.databases.notices import DatabaseNotice

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class TagColumn(NamedTuple):
    """One tag of every game: game i has the value `texts[codes[i]]`, which is "" if it lacks the tag."""

    texts: Sequence[str]
    codes: NDArray[np.integer]


class MainLines(NamedTuple):
    """The main lines of a run of games, for the position index: game i has `moves[starts[i] : starts[i + 1]]`.

    A move is `origin | target << 6 | promotion << 12` in python-chess's numbers, and castling is the king's two steps.
    The moves must be legal from the usual start. A game that is left is read with `Database.game` instead: one with
    a set-up position, Chess960, a null move in its main line, or damage.
    """

    moves: NDArray[np.uint16]
    starts: NDArray[np.int32]
    is_left: NDArray[np.bool_]
    has_variations: NDArray[np.bool_]


class Database(ABC):
    """The games of a database, by their position from 0. Deleted games and guiding texts have no position.

    `files` are those on disk that are read, with the main one first. `problems` belong to no one game, and count what
    is left out. `code_page` is the encoding of its text if that was only guessed.
    """

    def __init__(self, name: str, files: Sequence[Path], encoding: str | None = None) -> None:
        self.name = name
        self.files = tuple(files)
        self.problems: list[Problem] = []
        self.code_page: str | None = None
        self._given_encoding = encoding

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def tags(self, position: int) -> dict[str, str]:
        """Return the tags that `game` gives, without reading the moves. Damage raises nothing."""

    @abstractmethod
    def game(self, position: int) -> Game:
        """Return a new object for the game. A damaged one has the moves before the damage, and a reported problem."""

    def column(self, name: str) -> TagColumn | None:
        """Return a tag of all games from the index, or None if it must be taken from `tags` game by game."""
        return None

    def main_lines(self, positions: range) -> MainLines | None:
        """Return these games' main lines, or None if each must be read. It is only called where Numba is installed."""
        return None

    def has_only_moves(self, position: int, main_line: Sequence[int]) -> bool:
        """Return whether a game is surely no more than its tags and this line from `main_lines`, with no damage."""
        return False

    def comments(self, positions: range) -> Iterator[tuple[int, Sequence[str]]]:
        """Yield the position and the comments of each of these games. Those that have none may be skipped."""
        for position in positions:
            nodes = walk(self.game(position).root)
            yield position, [text for node in nodes for text in (*node.comments_before, *node.comments)]

    def encoding_of(self, text: bytes, sample: Callable[[], bytes]) -> str:
        """Return UTF-8 if the text is that, or else the given encoding, or else the one guess, made from `sample`."""
        if text.isascii() or is_utf8(text + b" "):
            return "utf-8"
        if self._given_encoding:
            return self._given_encoding
        self.code_page = self.code_page or guess_encoding(sample())
        return self.code_page

    def holds_file(self, path: Path) -> bool:
        """Return whether this is one of the database's files, under any name."""
        return path.exists() and any(file.exists() and file.samefile(path) for file in self.files)

    def problem(self, message: Message, position: int | None = None) -> Problem:
        """Return a problem of the whole database, or of one game, whose number then stands for the line."""
        line = 1 if position is None else position + 1
        return Problem(self.name, line, 1, message, is_notice=isinstance(message.kind, DatabaseNotice))
