"""Copies, pastes, moves and deletes whole games, within a file and between files."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QFileDialog

from viewer.base import limits
from viewer.base.messages import MessageKind
from viewer.base.translation import tr, tr_noop, trn, trn_noop
from viewer.base.work import Work
from viewer.game.problems import ReadError
from viewer.gui.actions.commands import Commands, Standard
from viewer.gui.actions.files import open_dropped
from viewer.gui.actions.saving import Saver, cause_against_overwriting, pgn_name_filters
from viewer.gui.dialogs.progress import Cancelled, run_with_progress
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import blank_game
from viewer.library.collection import Collection
from viewer.library.contents import Contents
from viewer.library.index.stored_games import games_of_text
from viewer.library.order import Order
from viewer.library.raw_games import RawGame
from viewer.reading.options import Options

T = TypeVar("T")
GAMES_TYPE = "application/x-scoresheet-games"
# Elsewhere these keys are for moves.
LIST_COMMANDS = {
    "games.cut": Standard.Cut,
    "games.copy": Standard.Copy,
    "games.paste": Standard.Paste,
    "games.delete": Standard.Delete,
    "games.select_all": Standard.SelectAll,
}


class CopyFault(MessageKind):
    """The reasons why games cannot be copied."""

    TOO_MANY_GAMES = trn_noop(
        "At most {count:,} game is copied at a time. Export them instead.",
        "At most {count:,} games are copied at a time. Export them instead.",
    )


class GameListActions:
    """The commands that add, copy, paste, move and delete whole games of the active document."""

    def __init__(self, commands: Commands, saver: Saver) -> None:
        self._window = commands.window
        self._workspace = commands.workspace
        self._saver = saver
        self._commands = commands

    def new_game(self) -> None:
        """Add an empty game at the end of the file, and let the user type its moves."""
        document = self._workspace.document
        document.add_games(tr_noop("New game"), [RawGame.of(blank_game())])
        if any(self._workspace.listing.wanted):
            status = tr("Added a game at the end of {title}; the filter hides it in the list", title=document.title)
        else:
            status = tr("Added a game at the end of {title}", title=document.title)
        self._workspace.show_status(status)
        self._commands.run("study.type")

    def copy(self, cut: bool = False) -> None:
        """Put the chosen games on the clipboard; with `cut`, delete them too."""
        document = self._workspace.document
        ids = document.chosen_ids
        forms = self._run(_for_the_clipboard(document.contents, ids))
        if forms:
            text, stored = forms
            data = QMimeData()
            data.setText(text)
            data.setData(GAMES_TYPE, stored)
            QApplication.clipboard().setMimeData(data)
            if cut:
                document.delete_games(tr_noop("Cut"), ids)
                status = trn("Cut {count:,} game", "Cut {count:,} games", len(ids))
            else:
                status = trn("Copied {count:,} game", "Copied {count:,} games", len(ids))
            self._workspace.show_status(status)

    def paste(self) -> None:
        """Add games that were copied as games to the open file, and open anything else in a tab of its own."""
        data = QApplication.clipboard().mimeData()
        if data and data.hasFormat(GAMES_TYPE) and self._workspace.documents:
            self.paste_games()
        else:
            open_dropped(self._workspace, data)

    def paste_games(self) -> None:
        """Insert the games on the clipboard after the chosen games."""
        document = self._workspace.document
        data = QApplication.clipboard().mimeData()
        order = document.contents.order
        chosen = order.among(document.chosen_ids)
        after = order.part((order.place_of(chosen[len(chosen) - 1]) or 0) + 1) if chosen else Order()
        raw_games = _copied_games(data) or self._run(_games_in(data.text() if data else ""))
        if raw_games:
            document.add_games(tr_noop("Paste"), raw_games, before=next(iter(after), None))
            self._workspace.show_status(
                trn(
                    "Pasted {count:,} game into {title}",
                    "Pasted {count:,} games into {title}",
                    len(raw_games),
                    title=document.title,
                )
            )
        elif raw_games is not None:
            self._workspace.notify(tr("There is no game on the clipboard."))

    def delete(self) -> None:
        """Delete the chosen games."""
        document = self._workspace.document
        count = document.delete_games(tr_noop("Deletion of games"), document.chosen_ids)
        self._workspace.show_status(
            trn("Deleted {count:,} game; Undo brings it back", "Deleted {count:,} games; Undo brings them back", count)
        )

    def move_to_row(self, row: int) -> None:
        """Put the chosen games above this row of the list."""
        document = self._workspace.document
        listing = self._workspace.listing
        if listing.is_sorted:
            self._workspace.notify(tr("The list is sorted, so games cannot be moved in it. Sort it by # first."))
        else:
            before = listing.ids[row] if row < len(listing.ids) else None
            count = document.move_games(document.chosen_ids, before)
            self._workspace.show_status(trn("Moved {count:,} game", "Moved {count:,} games", count))

    def move_by_one(self, up: bool) -> None:
        """Move the chosen games one row up or down."""
        document = self._workspace.document
        rows = self._workspace.listing.rows_of(document.chosen_ids)
        if rows:
            self.move_to_row(max(0, rows[0] - 1) if up else rows[len(rows) - 1] + 2)

    def send_to(self, target: Document, move: bool = False) -> bool:
        """Add the chosen games at the end of another tab's file."""
        source = self._workspace.document
        ids = source.chosen_ids
        if target is source:
            return False
        raw_games = self._run(_raw_games_of(source.contents, ids))
        if not raw_games:
            return False
        target.add_games(tr_noop("Adding of games"), raw_games)
        if move:
            source.delete_games(tr_noop("Moving of games"), ids)
            status = trn(
                "Moved {count:,} game to {title}", "Moved {count:,} games to {title}", len(ids), title=target.title
            )
        else:
            status = trn(
                "Copied {count:,} game to {title}", "Copied {count:,} games to {title}", len(ids), title=target.title
            )
        self._workspace.documents_changed.emit()
        self._workspace.show_status(status)
        return True

    def add_to_file(self) -> None:
        """Ask for a file, open it in a tab and add the chosen games. Save it, unless it has other unsaved edits."""
        workspace = self._workspace
        source = self._workspace.document
        source.stay()
        path = self.choose_file(source)
        if not path:
            return
        target = self._tab_of(path)
        status = ""
        if target is source:
            workspace.notify(
                tr("These games are in {title} already. Copy and paste them to have them twice.", title=source.title)
            )
        elif target and self._is_ready(target):
            was_modified = target.is_modified
            count = len(source.chosen_ids)
            if self.send_to(target) and not was_modified and self._saver.write(target, target.path or path):
                status = trn(
                    "Added {count:,} game to {name}, and saved it",
                    "Added {count:,} games to {name}, and saved it",
                    count,
                    name=path.name,
                )
        workspace.documents_changed.emit()
        if status:  # only now, since a change of the tabs clears the status bar
            workspace.show_status(status)

    def add_game(self, game: RawGame, path: Path) -> Document | None:
        """Add a game to a file, which is saved unless it has other unsaved edits. Return its tab, if that worked."""
        target = self._tab_of(path)
        is_added = False
        if target and self._is_ready(target):
            was_modified = target.is_modified
            target.add_games(tr_noop("Adding of games"), [game])
            is_added = was_modified or self._saver.write(target, target.path or path)
            if not is_added:
                target.undo()  # or another try would add it twice
        self._workspace.documents_changed.emit()
        return target if is_added else None

    def _tab_of(self, path: Path) -> Document | None:
        """Return the document of a file, which is blank if there is no such file yet."""
        workspace = self._workspace
        if path.exists() or workspace.document_of(path):
            return workspace.add_path(path)
        return workspace.add(Document(Collection(games_of_text(path.name, "", Options())), ""))

    def choose_file(self, source: Document) -> Path | None:
        """Ask for the new or existing PGN file that games are added to."""
        recent = (Path(name) for name in self._workspace.settings.recent_files)
        folder = (source.users_file or next(recent, Path.home() / "games")).parent
        name, _ = QFileDialog.getSaveFileName(
            self._window,
            tr("Add to a file, new or old"),
            str(folder),
            pgn_name_filters(),
            "",
            QFileDialog.Option.DontConfirmOverwrite,
        )
        if not name:
            return None
        return Path(name) if Path(name).suffix else Path(name + ".pgn")

    def _is_ready(self, target: Document) -> bool:
        """Read a document to its end, and return whether games may be added to it."""
        try:
            run_with_progress(self._window, tr("Reading {title}…", title=target.title), target.read_to_end())
        except Cancelled:
            return False
        target.take_found_games()
        cause = cause_against_overwriting(target)
        if cause:
            self._workspace.notify(tr("{cause}, so no games are added to it.", cause=cause))
        return not cause

    def _run(self, work: Work[T]) -> T | None:
        """Run work behind a progress bar and return its result, or None if it fails or is cancelled."""
        try:
            return run_with_progress(self._window, tr("Copying the games…"), work)
        except ReadError as error:
            self._workspace.notify(str(error))
        except Cancelled:
            pass
        return None


def _raw_games_of(contents: Contents, ids: Order) -> Work[list[RawGame]]:
    """Return the work of taking these games out as their text, for another file."""
    if len(ids) > limits.COPIED_GAMES:
        raise ReadError(CopyFault.TOO_MANY_GAMES(count=limits.COPIED_GAMES))
    raw_games = []
    for raw_game in contents.raw_games(ids):
        raw_games.append(raw_game)
        yield len(raw_games) / len(ids)
    return raw_games


def _for_the_clipboard(contents: Contents, ids: Order) -> Work[tuple[str, bytes]]:
    """Return the work of writing these games as PGN for other programs, and as JSON for this one."""
    texts = []
    stored = []
    raw_games = yield from _raw_games_of(contents, ids)
    for raw_game in raw_games:
        texts.append(raw_game.text().strip() + "\n")
        stored.append(json.dumps(raw_game.as_json()))
        yield 1
    return "\n".join(texts), f"[{','.join(stored)}]".encode()


def _games_in(text: str) -> Work[list[RawGame]]:
    """Return the work of finding the games in a pasted text."""
    collection = Collection(games_of_text(tr("Pasted text"), text, Options()))
    yield from collection.stored.fill()
    if collection.stored.failure:
        raise collection.stored.failure
    collection.catch_up()
    return (yield from _raw_games_of(collection.contents, collection.order))


def _copied_games(data: QMimeData | None) -> list[RawGame]:
    """Return the games that Scoresheet has put on the clipboard, or none if it holds something else."""
    try:
        return list(map(RawGame.from_json, json.loads(bytes(data.data(GAMES_TYPE).data())))) if data else []
    except (ValueError, LookupError, TypeError, AttributeError):
        return []
