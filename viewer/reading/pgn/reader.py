"""Reads any one game of a tagged source from its bytes."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from viewer.formats.decoding import decode
from viewer.game.record import Game
from viewer.reading.excerpt import Excerpt
from viewer.reading.options import Options
from viewer.reading.pgn.boundaries import GameBatch, place_after
from viewer.reading.pgn.clean_san import SpeltMoves
from viewer.reading.pgn.game_reader import read_tagged_game
from viewer.reading.pgn.tags import read_tags

Place = Callable[[], tuple[int, int]]  # gives a line and a column


class PgnReader(NamedTuple):
    """A reader of games from their bytes. It is small, so that it can be sent to another process."""

    name: str
    options: Options

    def text(self, data: bytes) -> str:
        """Decode a game's bytes."""
        return decode(data, self.options.encoding, self.options.code_page)

    def tags(self, data: bytes) -> dict[str, str]:
        """Read only the tags from a game's bytes."""
        return read_tags(self.text(data))

    def game(self, data: bytes, start: Place = lambda: (1, 1), replayed: SpeltMoves | None = None) -> Game:
        """Parse a game's bytes; `start` gives its line and column for reporting problems."""
        return read_tagged_game(Excerpt(self.name, self.text(data), start), self.options, replayed)

    def games(self, block: GameBatch) -> Iterator[Game]:
        """Yield the games of a block."""
        return (self.game(data, place) for data, place in games_in(block))


def games_in(block: GameBatch) -> Iterator[tuple[bytes, Place]]:
    """Yield the bytes of each game of a block, with a function that gives its line and column until the next."""
    known = (0, block.line, block.column)

    def place() -> tuple[int, int]:
        nonlocal known
        known = (start, *place_after(block.data, known[0], start, *known[1:]))
        return known[1:]

    for start, end in pairwise(block.starts):
        yield block.data[start:end], place
