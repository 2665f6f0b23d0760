"""What a collection holds at one moment. Searching, exporting and saving read it, in any thread."""

from __future__ import annotations

import codecs
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from viewer.game.record import Game
from viewer.library.index.stored_games import StoredGames, games_of_text
from viewer.library.order import Order
from viewer.library.raw_games import AddedGames, RawGame
from viewer.reading.moves.found_notation import found_notation
from viewer.reading.options import Options
from viewer.reading.pgn.tags import preface_length

_STANDARD = (("san", "en"), ("fide", "en"))
_SAMPLED_GAMES = 5
_SAMPLED_BYTES = 8000  # of a game: enough to tell its notation


class Contents(NamedTuple):
    """A snapshot of a collection. A game is in `edited`, or else in its file, or else in `added_games`."""

    order: Order
    stored: StoredGames
    stored_ids: Order  # by position in the file
    added_games: AddedGames
    edited: Mapping[int, Game]
    revisions: Mapping[int, int] = {}

    def revision(self, id: int) -> int | None:
        """Return a number that changes with each edit and undo of a game, or None if it is unedited."""
        return self.revisions.get(id, 0) if id in self.edited else None

    @property
    def added_ids(self) -> Order:
        return self.order.without(self.stored_ids)

    def game(self, id: int) -> Game:
        """Return the game with this id. Raise ReadError if the file has changed."""
        if id in self.edited:
            return self.edited[id]
        position = self.stored_ids.place_of(id)
        return self.added_games.raw_game(id).game() if position is None else self.stored.game(position)

    def tags(self, id: int) -> dict[str, str]:
        if id in self.edited:
            return self.edited[id].tags
        position = self.stored_ids.place_of(id)
        return self.added_games.tags(id) if position is None else self.stored.tags(position)

    def needs_position(self, id: int) -> bool:
        """Return whether the game starts from a position that its source does not give."""
        if id in self.edited:
            return self.edited[id].needs_position
        position = self.stored_ids.place_of(id)
        return position is not None and self.stored.needs_position(position)

    def is_standard_pgn(self) -> bool:
        """Return whether saving may keep the source's bytes. A book or another notation is written anew."""
        stored = self.stored.pgn
        if stored is None or stored.source.is_wrapped:
            return False
        positions = {*range(min(_SAMPLED_GAMES, len(stored))), *map(self.stored_ids.place_of, self.edited)}
        samples = (_beginning(stored.raw(position)) for position in positions if position is not None)
        verdicts = [found_notation(stored.source.reader.game(sample)) in _STANDARD for sample in samples]
        return 2 * sum(verdicts) > len(verdicts) or not verdicts

    def raw_games(self, ids: Order) -> Iterator[RawGame]:
        """Yield the games as standard PGN, in their own bytes if they have such and are not edited."""
        keeps_bytes = self.is_standard_pgn()
        for run in ids.runs:
            for stretch, position in self.stored_ids.places(run):
                if position is None or not keeps_bytes:
                    for id in stretch:
                        is_kept = position is None and id not in self.edited
                        yield self.added_games.raw_game(id) if is_kept else RawGame.of(self.game(id))
                    continue
                for id, raw_game in zip(stretch, self._cut_out(range(position, position + len(stretch))), strict=True):
                    yield RawGame.of(self.edited[id]) if id in self.edited else raw_game

    def _cut_out(self, positions: range) -> Iterator[RawGame]:
        """Yield the stored games at these positions as raw bytes."""
        stored = self.stored.pgn
        assert stored is not None
        for block, data in stored.blocks(positions):
            base = stored.offsets[block.start]
            for position in block:
                raw = data[stored.offsets[position] - base : stored.offsets[position + 1] - base]
                yield RawGame(raw if position else raw[len(top_of_file(raw)) :], stored.source.reader)

    def without_the_file(self) -> Contents:
        """Return only the edited and added games, which can be saved whatever has become of the file."""
        order = self.order.without(self.stored_ids.without(Order.of(self.edited)))
        return self._replace(order=order, stored=games_of_text("", "", Options()), stored_ids=Order())


def top_of_file(first_game: bytes) -> bytes:
    """Return the byte order mark and any title, which belong to the file and not to its first game."""
    mark = len(codecs.BOM_UTF8) if first_game.startswith(codecs.BOM_UTF8) else 0
    return first_game[: max(mark, preface_length(first_game))]


def _beginning(game: bytes) -> bytes:
    """Return a sample from the start of a game, cut at a space."""
    return game if len(game) < _SAMPLED_BYTES else game[:_SAMPLED_BYTES].rpartition(b" ")[0]
