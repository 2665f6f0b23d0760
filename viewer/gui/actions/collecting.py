"""The Games menu: gather games from many files, put them in order, and take them out again."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QFileDialog

from viewer.base import limits
from viewer.base.work import Work
from viewer.game.problems import ReadError
from viewer.gui.actions import sharing
from viewer.gui.actions.commands import Commands, Standard
from viewer.gui.actions.files import open_dropped
from viewer.gui.actions.saving import PGN_KINDS, Saver, cause_against_overwriting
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


class GameListActions:
    def __init__(self, commands: Commands, saver: Saver) -> None:
        self._window, self._workspace, self._saver = commands.window, commands.workspace, saver

    def new_game(self) -> None:
        document = self._workspace.document
        document.follow(document.collection.add("New game", [RawGame.of(blank_game())]))
        hidden = "; the filter hides it in the list" * any(document.listing.wanted)
        self._workspace.said.emit(f"Added a game at the end of {document.title}{hidden}")
        self._workspace.typing_wanted.emit()

    def copy(self, cut: bool = False) -> None:
        document = self._workspace.document
        ids = document.chosen_ids
        if forms := self._gather(_for_the_clipboard(document.collection.contents, ids)):
            data = QMimeData()
            data.setText(forms[0])
            data.setData(GAMES_TYPE, forms[1])
            QApplication.clipboard().setMimeData(data)
            if cut:
                document.follow(document.collection.delete("Cut", ids))
            self._workspace.said.emit(f"{'Cut' if cut else 'Copied'} {_games(len(ids))}")

    def paste(self) -> None:
        """Games that were copied as games join the open file; anything else opens in a tab of its own."""
        data = QApplication.clipboard().mimeData()
        if data and data.hasFormat(GAMES_TYPE) and self._workspace.documents:
            self.paste_games()
        else:
            open_dropped(self._workspace, data)

    def paste_games(self) -> None:
        """After the chosen games."""
        document, data = self._workspace.document, QApplication.clipboard().mimeData()
        chosen, order = document.collection.order.among(document.chosen_ids), document.collection.order
        after = order.part((order.place_of(chosen[len(chosen) - 1]) or 0) + 1) if chosen else Order()
        clippings = _copied_games(data) or self._gather(_games_in(data.text() if data else ""))
        if clippings:
            document.follow(document.collection.add("Paste", clippings, before=next(iter(after), None)))
            self._workspace.said.emit(f"Pasted {_games(len(clippings))} into {document.title}")
        elif clippings is not None:
            self._workspace.notify("There is no game on the clipboard.")

    def delete(self) -> None:
        document = self._workspace.document
        document.follow(step := document.collection.delete("Deletion of games", document.chosen_ids))
        self._workspace.said.emit(
            f"Deleted {_games(len(step.ids))}; Undo brings {'it' if len(step.ids) == 1 else 'them'} back"
        )

    def move_to_row(self, row: int) -> None:
        """Put the chosen games above this row of the list."""
        document = self._workspace.document
        listing = document.listing
        if listing.is_sorted:
            self._workspace.notify("The list is sorted, so games cannot be moved in it. Sort it by # first.")
        else:
            before = listing.ids[row] if row < len(listing.ids) else None
            document.follow(step := document.collection.move(document.chosen_ids, before))
            self._workspace.said.emit(f"Moved {_games(len(step.ids))}")

    def move_by_one(self, up: bool) -> None:
        document = self._workspace.document
        if rows := document.listing.rows_of(document.chosen_ids):
            self.move_to_row(max(0, rows[0] - 1) if up else rows[len(rows) - 1] + 2)

    def send_to(self, target: Document, move: bool = False) -> bool:
        """Add the chosen games at the end of another tab's file."""
        source = self._workspace.document
        ids = source.chosen_ids
        if target is source or not (clippings := self._gather(_clipped(source.collection.contents, ids))):
            return False
        target.follow(target.collection.add("Adding of games", clippings))
        if move:
            source.follow(source.collection.delete("Moving of games", ids))
        self._workspace.documents_changed.emit()
        self._workspace.said.emit(f"{'Moved' if move else 'Copied'} {_games(len(ids))} to {target.title}")
        return True

    def add_to_file(self) -> None:
        """The file gets a tab, where this can be undone. It is saved, unless that would save other edits too."""
        workspace, source = self._workspace, self._workspace.document
        source.loader.stay()
        path = self._choose_file(source)
        if not path:
            return
        is_new = not path.exists() and not workspace.document_of(path)
        blank = Document(Collection(games_of_text(path.name, "", Options())), "")
        target = workspace.add(blank) if is_new else workspace.add_path(path)
        news = ""
        if target is source:
            workspace.notify(f"These games are in {source.title} already. Copy and paste them to have them twice.")
        elif target and self._is_ready(target):
            was_modified, count = target.collection.is_modified, len(source.chosen_ids)
            if self.send_to(target) and not was_modified and self._saver.write(target, target.path or path):
                news = f"Added {_games(count)} to {path.name}, and saved it"
        workspace.documents_changed.emit()
        if news:  # only now, since a change of the tabs clears the status bar
            workspace.said.emit(news)

    def _choose_file(self, source: Document) -> Path | None:
        recent = (Path(name) for name in self._workspace.settings.recent_files)
        folder = (source.users_file or next(recent, Path.home() / "games")).parent
        name, _ = QFileDialog.getSaveFileName(
            self._window,
            "Add to a file, new or old",
            str(folder),
            PGN_KINDS,
            "",
            QFileDialog.Option.DontConfirmOverwrite,
        )
        return None if not name else Path(name) if Path(name).suffix else Path(name + ".pgn")

    def _is_ready(self, target: Document) -> bool:
        try:
            run_with_progress(self._window, f"Reading {target.title}…", target.collection.stored.fill())
        except Cancelled:
            return False
        target.collection.catch_up()
        if cause := cause_against_overwriting(target):
            self._workspace.notify(f"{cause}, so no games are added to it.")
        return not cause

    def _gather(self, work: Work[T]) -> T | None:
        try:
            return run_with_progress(self._window, "Copying the games…", work)
        except ReadError as error:
            self._workspace.notify(str(error))
        except Cancelled:
            pass
        return None


def _clipped(contents: Contents, ids: Order) -> Work[list[RawGame]]:
    if len(ids) > limits.COPIED_GAMES:
        raise ReadError(f"At most {limits.COPIED_GAMES:,} games are copied at a time. Export them instead.")
    clippings = []
    for clipping in contents.clippings(ids):
        clippings.append(clipping)
        yield len(clippings) / len(ids)
    return clippings


def _for_the_clipboard(contents: Contents, ids: Order) -> Work[tuple[str, bytes]]:
    texts, stored = [], []
    for clipping in (yield from _clipped(contents, ids)):
        texts.append(clipping.text().strip() + "\n")
        stored.append(json.dumps(clipping.as_json()))
        yield 1
    return "\n".join(texts), f"[{','.join(stored)}]".encode()


def _games_in(text: str) -> Work[list[RawGame]]:
    collection = Collection(games_of_text("Pasted text", text, Options()))
    yield from collection.stored.fill()
    if collection.stored.failure:
        raise collection.stored.failure
    collection.catch_up()
    return (yield from _clipped(collection.contents, collection.order))


def _copied_games(data: QMimeData | None) -> list[RawGame]:
    try:
        return list(map(RawGame.from_json, json.loads(bytes(data.data(GAMES_TYPE).data())))) if data else []
    except (ValueError, LookupError, TypeError, AttributeError):
        return []


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"


def add_games_menu(commands: Commands, collector: GameListActions, select_all: Callable[[], None]) -> None:
    workspace, menu = commands.workspace, commands.menus["games"]

    def is_open() -> object:
        return workspace.documents

    def has_games() -> bool:
        return len(workspace.document.collection) > 1

    def for_the_list(id: str, text: str, run: Callable[[], object], when: Callable[[], object] | None = None) -> None:
        key = QKeySequence(LIST_COMMANDS[id]).toString(QKeySequence.SequenceFormat.NativeText)
        commands.add(id, menu, f"{text}\t{key}", run, when=when or (lambda: workspace.has_game))

    commands.add("games.new", menu, "&New Game in This File", collector.new_game, "Ctrl+Alt+N", when=is_open)
    menu.addSeparator()
    for_the_list("games.cut", "Cu&t Games", lambda: collector.copy(cut=True))
    for_the_list("games.copy", "&Copy Games", collector.copy)
    for_the_list("games.paste", "&Paste Games", collector.paste_games, is_open)
    for_the_list("games.delete", "&Delete Games", collector.delete)
    for_the_list("games.select_all", "&Select All Games", select_all, has_games)
    menu.addSeparator()
    commands.add("games.up", menu, "Move &Up", lambda: collector.move_by_one(up=True), "Alt+Up", when=has_games)
    commands.add("games.down", menu, "Move Do&wn", lambda: collector.move_by_one(up=False), "Alt+Down", when=has_games)
    menu.addSeparator()
    commands.add(
        "games.add_to_file", menu, "&Add to File…", collector.add_to_file, "Ctrl+D", when=lambda: workspace.has_game
    )
    commands.add(
        "games.export", menu, "&Export Selection…", lambda: sharing.export(commands.window, workspace, "selected")
    )
