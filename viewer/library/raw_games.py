"""Games that are in no file at the moment: on the clipboard, added to a collection, or deleted from one."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from typing import Any, NamedTuple

from viewer.game.record import Game
from viewer.library.index.private_copy import PrivateCopy
from viewer.notation.core.languages import languages
from viewer.notation.registry import NOTATIONS
from viewer.reading.options import Options
from viewer.reading.pgn.reader import PgnReader
from viewer.writing.pgn import write_pgn

_OUR_OWN = PgnReader("the added game", Options(encoding="utf-8"))
_STORED_OPTIONS = ("notation", "language", "encoding", "code_page", "same_game")


class RawGame(NamedTuple):
    """One game's PGN bytes, with the reader that decodes and parses them."""

    data: bytes
    reader: PgnReader

    @staticmethod
    def of(game: Game) -> RawGame:
        """Return a game written as PGN bytes."""
        return RawGame(write_pgn(game).encode("utf-8", "replace"), _OUR_OWN)

    def game(self) -> Game:
        """Parse the bytes into a game."""
        return self.reader.game(self.data)

    def text(self) -> str:
        return self.reader.text(self.data)

    def as_json(self) -> dict[str, Any]:
        """Return the game for storing as JSON. Bytes that are not UTF-8 become lone surrogates."""
        name, options = self.reader
        return {
            "text": self.data.decode("utf-8", "surrogateescape"),
            "source": name,
            "options": options_as_json(options),
        }

    @staticmethod
    def from_json(stored: dict[str, Any]) -> RawGame:
        reader = PgnReader(str(stored["source"]), options_from_json(stored["options"]))
        return RawGame(stored["text"].encode("utf-8", "surrogateescape"), reader)


def options_as_json(options: Options) -> dict[str, Any]:
    stored = {name: getattr(options, name) for name in _STORED_OPTIONS} | {"favoured": options.favoured_languages}
    return {name: value for name, value in stored.items() if value}


def options_from_json(stored: dict[str, Any]) -> Options:
    """Return stored reading options. Raise LookupError for an unknown notation, language or encoding."""
    given = {name: stored[name] for name in _STORED_OPTIONS if name in stored}
    options = Options(**given, favoured_languages=tuple(stored.get("favoured", ())))
    for encoding in filter(None, (options.encoding, options.code_page)):
        "a".encode(encoding)
    named = {*options.favoured_languages, *filter(None, [options.language])}
    if options.notation not in (None, *NOTATIONS) or not named <= languages().keys():
        raise LookupError(options)
    return options


class AddedGames:
    """The bytes of games that are not in the file, by id. It only grows, so any thread may read it."""

    def __init__(self) -> None:
        self._store = PrivateCopy()
        self._slots = array("I")  # by id, counted from 1
        self._offsets = array("Q", [0])  # by slot, as the readers are
        self._readers: list[PgnReader] = []
        self._tags: dict[int, dict[str, str]] = {}

    def keep(self, ids: Iterable[int], raw_games: Iterable[RawGame]) -> None:
        """Store the bytes of games under their ids."""
        for id, raw_game in zip(ids, raw_games, strict=True):
            self._store.append(raw_game.data)
            self._offsets.append(self._offsets[-1] + len(raw_game.data))
            self._readers.append(raw_game.reader)
            self._slots.frombytes(bytes(self._slots.itemsize * max(0, id + 1 - len(self._slots))))
            self._slots[id] = len(self._readers)
            self._tags.pop(id, None)

    def __contains__(self, id: int) -> bool:
        return id < len(self._slots) and self._slots[id] > 0

    def raw_game(self, id: int) -> RawGame:
        slot = self._slots[id] - 1
        return RawGame(self._store.read(self._offsets[slot], self._offsets[slot + 1]), self._readers[slot])

    def tags(self, id: int) -> dict[str, str]:
        if id not in self._tags:
            data, reader = self.raw_game(id)
            self._tags[id] = reader.tags(data)
        return self._tags[id]
