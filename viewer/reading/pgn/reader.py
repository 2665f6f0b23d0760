"""Reads any one game of a tagged source from its bytes."""

from collections.abc import Callable, Container, Iterator
from itertools import pairwise
from typing import NamedTuple

from viewer.formats.decoding import decode
from viewer.game.record import Game
from viewer.reading.excerpt import Excerpt
from viewer.reading.options import Options
from viewer.reading.pgn.boundaries import GameBatch, place_after
from viewer.reading.pgn.game_reader import read_tagged_game
from viewer.reading.pgn.tags import read_tags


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

    def game(self, data: bytes, start: Callable[[], tuple[int, int]] = lambda: (1, 1)) -> Game:
        """Parse a game's bytes; `start` gives its line and column for reporting problems."""
        return read_tagged_game(Excerpt(self.name, self.text(data), start), self.options)

    def games(
        self, block: GameBatch, wanted: Callable[[int, bytes], bool] | None = None, validated: Container[int] = ()
    ) -> Iterator[tuple[int, Game]]:
        """Yield each wanted game of a block, with its index there."""
        trusting = self._replace(options=self.options._replace(is_validated=True))
        known = (0, block.line, block.column)

        def place() -> tuple[int, int]:
            """Return the line and column at which the current game starts."""
            nonlocal known
            known = (start, *place_after(block.data, known[0], start, *known[1:]))
            return known[1:]

        for index, (start, end) in enumerate(pairwise(block.starts)):
            if wanted is None or wanted(index, block.data[start:end]):
                yield index, (trusting if index in validated else self).game(block.data[start:end], place)
