"""Sets unsaved work aside as it is done: one line of JSON a change, each as small as the change.

recovery.py reads it.

The journal is a file of JSON lines. The first names the source, with its checksums, its Read As choices and the ids
of its games; the others follow the user's steps. A line without its end is ignored.

    order  the ids, as runs
    added  the bytes of a game that came from elsewhere
    base   the bytes of a game before its first edit, or its tags alone if a patch brings all its moves
    patch  the tags, and the moves that one edit or undo touched (game/patches.py)
    whole  with a game's first patch, all of its moves, for a version that reads base differently

Another version's patches without `whole` are checked against the moves that they name (`desktop/former_readings.py`);
one that fits nowhere becomes a comment. A reading place has a checksum of the moves that lead to it
(`desktop/bookmarks.py`).

Format 1 was one object with each edited game's PGN under its position in the file. It is read, and written anew as
format 2.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from viewer import __version__
from viewer.base.atomic import write_atomically
from viewer.base.folders import make_folder
from viewer.game.patches import patch_of, whole_patch
from viewer.game.record import Game
from viewer.library.collection import Collection
from viewer.library.contents import Contents
from viewer.library.history import GameStep, Step
from viewer.library.index.file_version import FileChanged
from viewer.library.index.stored_games import StoredGames
from viewer.library.order import Order
from viewer.library.raw_games import RawGame, options_as_json

VERSION = 2
_LONG_GAME_BYTES = 50_000  # writing out all the moves of a longer game would hold up its first edit
Record = dict[str, Any]


class Journal:
    """An append-only file of one collection's unsaved changes, from which they are recovered after a crash."""

    def __init__(self, file: Path, pasted_text: str | None = None) -> None:
        self.file = file
        self._pasted_text = pasted_text
        self._written: Contents | None = None  # what the file describes
        self._added = Order()  # the games whose bytes it has
        self._recorded_games: set[int] = set()  # the games that it can make as they are now

    def record(self, collection: Collection, step: Step | None = None) -> None:
        """Append what a step that was just done or undone has changed. This may raise OSError."""
        contents = collection.contents
        written = self._written
        self._written = None  # a failure means a new start
        if written and (written.stored, written.stored_ids) == (contents.stored, contents.stored_ids):
            with self.file.open("ab") as stream:
                stream.write(_lines(self._new_records(contents, written, step)))
                stream.flush()
                os.fsync(stream.fileno())
        else:
            self._added = Order()
            self._recorded_games = set()
            make_folder(self.file.parent)
            write_atomically(self.file, _lines(iter([self._head(contents), *self._new_records(contents, None, step)])))
        self._written = contents

    def _head(self, contents: Contents) -> Record:
        """Return the first record, which identifies the source and its version."""
        stored = contents.stored
        count = len(contents.stored_ids)
        head: Record = {
            "version": VERSION,
            "reader": __version__,
            "title": stored.source.name,
            "options": options_as_json(stored.source.options),
            "stored_ids": _runs(contents.stored_ids),
        }
        if stored.source.book and stored.source.book.is_draft:
            return head  # the whole scan has other games in these places, so the edited ones are recovered alone
        try:
            head["last_extent"] = stored.extent(count - 1) if count else None
        except FileChanged:
            return head
        if not stored.version:
            return head | {"text": self._pasted_text or ""}
        if stored.file_stamps:
            return head | {"path": str(stored.path), "files": files_as_written(stored)}
        size, sums = stored.version.checksums.state
        return head | {"path": str(stored.path), "stamp": stored.version.stamp, "size": size, "checksums": list(sums)}

    def _new_records(self, contents: Contents, written: Contents | None, step: Step | None) -> Iterator[Record]:
        """Yields the records that bring the journal up to date with the contents."""
        if isinstance(step, GameStep):
            whole = {}
            is_first_edit = step.id not in self._recorded_games and step.starts_from_bytes
            base = _bytes_of(contents, step.id) if is_first_edit else None
            if base:
                self._recorded_games.add(step.id)
                yield {"game": step.id, "base": base.as_json()}
                if len(base.data) < _LONG_GAME_BYTES:  # for a version that reads the bytes differently
                    whole = {"whole": whole_patch(step.change.game)}
            if step.id in self._recorded_games:
                yield {"game": step.id, "patch": patch_of(step.change), "edited": step.id in contents.edited} | whole
        for id in contents.edited.keys() - self._recorded_games:
            self._recorded_games.add(id)
            game = contents.edited[id]
            tags_only = Game()
            tags_only.tags = game.tags
            tags_only.repeated_tags = game.repeated_tags
            yield {"game": id, "base": RawGame.of(tags_only).as_json()}
            yield {"game": id, "patch": whole_patch(game), "edited": True}
        if not written or contents.order != written.order:
            new = contents.added_ids.without(self._added)
            self._added += new
            for id in new:
                if id in contents.added_games:
                    yield {"game": id, "added": contents.added_games.raw_game(id).as_json()}
            yield {"order": _runs(contents.order)}


def files_as_written(stored: StoredGames) -> list[list[str | int]]:
    """Return the name, the size and the time of the last write of each of a database's files."""
    return [[name, stamp.size, stamp.modified] for name, stamp in stored.file_stamps if stamp]


def _bytes_of(contents: Contents, id: int) -> RawGame | None:
    """Return a game's original bytes if there are any, since copying them is quicker than writing it out."""
    stored = contents.stored
    position = contents.stored_ids.place_of(id)
    if position is None:
        return contents.added_games.raw_game(id)
    try:
        data = stored.raw(position)
    except FileChanged:
        return None
    return None if data is None else RawGame(data, stored.source.reader)


def _runs(order: Order) -> list[tuple[int, int]]:
    """Returns an order of games as the start and stop of each run of ids."""
    return [(run.start, run.stop) for run in order.runs]


def _lines(records: Iterator[Record]) -> bytes:
    """Encodes records as JSON, one to a line."""
    return "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records).encode()
