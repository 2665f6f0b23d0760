"""Brings back the unsaved work that a journal holds, or the first release's file of edited games."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import chess

from viewer import __version__
from viewer.base.translation import tr
from viewer.base.work import Work
from viewer.desktop.corrections import with_corrections
from viewer.desktop.former_readings import FormerPatches, mend_letters
from viewer.desktop.journal import VERSION, Record, files_as_written
from viewer.formats.decoding import is_utf8
from viewer.game.patches import apply_patch
from viewer.game.problems import ReadError
from viewer.game.record import Game, gather_problems
from viewer.library.collection import Collection
from viewer.library.index.file_version import Checksums, FileVersion, Stamp
from viewer.library.index.stored_games import StoredGames, games_of_text, open_games
from viewer.library.order import Order
from viewer.library.raw_games import RawGame, options_from_json
from viewer.reading.options import Options
from viewer.reading.pgn.reader import PgnReader


class DamagedJournal(Exception):
    """The file is damaged, or from a newer version."""


class Recovered(NamedTuple):
    """A collection with its unsaved work restored, and its text if it was pasted."""

    collection: Collection
    pasted_text: str | None


@dataclass
class Unsaved:
    """The unsaved work that one journal holds."""

    head: Record
    order: Order | None = None  # None in format 1, which could not change it
    added: dict[int, RawGame] = field(default_factory=dict)
    edited: dict[int, Game] = field(default_factory=dict)
    has_unplaced_edits: bool = False  # which are comments at the start of their games

    @property
    def is_of_this_reader(self) -> bool:
        """Whether this version of Scoresheet wrote the journal."""
        return bool(self.head.get("reader") == __version__)

    @property
    def title(self) -> str:
        return str(self.head["title"])

    @property
    def path(self) -> Path | None:
        return Path(self.head["path"]) if self.head.get("path") else None

    @property
    def stored_ids(self) -> Order:
        """Returns the ids of the games as they stood in the saved file."""
        return _order(self.head.get("stored_ids", ()))

    @property
    def is_empty(self) -> bool:
        """Tells whether there is no change to recover."""
        if self.order is None:
            return not self.edited
        return self.order == self.stored_ids and not any(id in self.order for id in self.edited)


def read_unsaved(file: Path) -> Unsaved:
    """Return the work in a journal of any release. Raise DamagedJournal if it cannot be read."""
    try:
        text = file.read_text("utf-8")
        head, end = json.JSONDecoder().raw_decode(text)
        if head["version"] == 1:
            reader = PgnReader(str(head["title"]), Options(encoding="utf-8"))
            games = {int(id): reader.game(pgn.encode("utf-8", "replace")) for id, pgn in head["games"].items()}
            return Unsaved(head, edited=games)
        if head["version"] != VERSION:
            raise DamagedJournal
        # What follows the last line end was being written at the crash.
        return _replayed(head, list(map(json.loads, text[end:].split("\n")[1:-1])))
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise DamagedJournal from None


def _replayed(head: Record, records: list[Record]) -> Unsaved:
    """Rebuilds unsaved work by applying a journal's records in turn."""
    unsaved = Unsaved(head)
    games: dict[int, Game] = {}
    former: dict[int, FormerPatches] = {}  # the games that were patched as another version read them
    for record in records:
        id = record.get("game", -1)
        if "order" in record:
            unsaved.order = _order(record["order"])
        elif "added" in record:
            unsaved.added[id] = RawGame.from_json(record["added"])
        elif "base" in record:
            games[id] = RawGame.from_json(record["base"]).game()
            former.pop(id, None)
            if not unsaved.is_of_this_reader and (games[id].root.children or games[id].root.unread):
                former[id] = FormerPatches(games[id])
        elif id in former and "whole" in record:
            del former[id]
            apply_patch(games[id], record["whole"])
            gather_problems(games[id])
        elif id in former:
            former[id].apply(record["patch"])
        else:
            apply_patch(games[id], record["patch"])
        if record.get("edited"):
            unsaved.edited[id] = games[id]
        elif "edited" in record:
            unsaved.edited.pop(id, None)
    for id, patches in former.items():
        if not patches.finish() and id in unsaved.edited:
            unsaved.has_unplaced_edits = True
    return unsaved


def _order(runs: list[list[int]]) -> Order:
    """Builds an order of games from the start and stop of each run of ids."""
    return Order(*(range(start, stop) for start, stop in runs))


def recover(unsaved: Unsaved, on_their_own: bool = False) -> Work[Recovered]:
    """Return the collection as it was or, if its source has changed, its edited and added games alone."""
    try:
        stored = None if on_their_own else (yield from _source(unsaved))
    except ReadError:
        stored = None
    order = unsaved.order
    stored_ids = unsaved.stored_ids
    if order is None:
        order = stored_ids = Order(range(len(stored))) if stored else Order.of(sorted(unsaved.edited))
    if stored is None:
        collection = Collection(games_of_text(tr("{title} (recovered)", title=unsaved.title), "", Options()))
        order = order.without(stored_ids.without(Order.of(unsaved.edited)))
        collection.restore(Order(), order, unsaved.added, unsaved.edited)
        return Recovered(collection, "")
    if not unsaved.is_of_this_reader and stored.pgn is not None:
        for id, game in unsaved.edited.items():
            position = stored_ids.place_of(id)
            if position is None:
                continue
            data = stored.pgn.raw(position)
            if not is_utf8(data):
                mend_letters(game, data, stored.source.encoding)
    collection = Collection(stored)
    collection.restore(stored_ids, order, unsaved.added, unsaved.edited)
    # Another reader may measure the last game otherwise, although nothing was added to it.
    collection.grow(stored, unsaved.head.get("last_extent") if _has_grown(stored, unsaved) else None)
    return Recovered(collection, unsaved.head.get("text"))


def _source(unsaved: Unsaved) -> Work[StoredGames | None]:
    """Return the games of the source that was edited, or None if it is no longer the same."""
    head = unsaved.head
    path = unsaved.path
    options = with_corrections(options_from_json(head.get("options", {})))
    if path and "files" in head:
        stored = open_games(path, options)
        if files_as_written(stored) != head["files"]:
            return None
    elif path and "checksums" in head:
        version = FileVersion(path, Stamp(*head["stamp"]), Checksums(head["size"], head["checksums"]))
        yield from version.has_grown()
        stored = open_games(path, options)
    elif path and head["stamp"] and Stamp(*head["stamp"]).is_same_write(Stamp.at(path)):
        stored = open_games(path, options)
    elif "text" in head:
        stored = games_of_text(unsaved.title, head["text"], options)
    else:
        return None
    yield from stored.fill()
    count = len(unsaved.stored_ids) if unsaved.order is not None else max(unsaved.edited) + 1
    if len(stored) < count:
        return None
    return stored if not count or unsaved.is_of_this_reader or _is_numbered_alike(stored, unsaved) else None


def _has_grown(stored: StoredGames, unsaved: Unsaved) -> bool:
    """Tells whether the file is larger than the journal recorded."""
    return bool(stored.version and stored.version.stamp.size > unsaved.head.get("size", 0))


def _is_numbered_alike(stored: StoredGames, unsaved: Unsaved) -> bool:
    """Return whether this version finds the games where the one that wrote the journal did."""
    if stored.pgn is not None and (unsaved.order is None or _has_grown(stored, unsaved)):
        return True
    if len(stored) != len(unsaved.stored_ids):
        return False
    if stored.is_read_on_demand:
        return True
    lines = [stored.game(position).moves() for position in range(len(stored))]
    for id, game in unsaved.edited.items():
        position = unsaved.stored_ids.place_of(id)
        if position is not None:
            own = game.moves()
            shared = [_moves_in_common(own, line) for line in lines]
            if shared[position] < max(shared):
                return False
    return True


def _moves_in_common(one: list[chess.Move], other: list[chess.Move]) -> int:
    """Counts the plies at which two lines have the same move."""
    return sum(first == second for first, second in zip(one, other, strict=False))
