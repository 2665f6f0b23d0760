"""The open documents and the settings. It passes on the signals of whichever document is active."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from viewer.desktop.settings import Settings, SettingsFile, parse_place, place_text
from viewer.game.problems import ReadError
from viewer.game.record import Game, address_of
from viewer.gui.state.document import Document
from viewer.library.index.byte_stores import FileChanged
from viewer.library.index.stored_games import StoredGames, games_of_text, open_games
from viewer.reading.options import Options
from viewer.writing.pgn import write_pgn
from viewer.writing.style import Speller, Style

_RECENT_FILES = 10
_PLACES = 200
_WATCH_MILLISECONDS = 1500


class Notice(NamedTuple):
    """A sentence above the board, and perhaps one thing to do about it."""

    text: str
    button: str = ""
    action: Callable[[], None] | None = None


class Workspace(QObject):
    documents_changed = Signal()
    games_changed = Signal()
    game_changed = Signal()
    node_changed = Signal()
    state_changed = Signal()
    settings_changed = Signal()
    edited = Signal(Document)
    closed = Signal(Document)
    noticed = Signal(Notice)
    said = Signal(str)  # a passing word for the status bar
    reload_wanted = Signal()
    typing_wanted = Signal()

    def __init__(self, file: SettingsFile, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.settings_file, self.settings = file, file.load()
        self.documents: list[Document] = []
        # Panes always have a document to ask, even with nothing open.
        self._nothing = self.document = Document(games_of_text("", "", Options()), Options())
        self._told_of_change: set[StoredGames] = set()
        self._save_soon = QTimer(self, singleShot=True, interval=_WATCH_MILLISECONDS)
        self._save_soon.timeout.connect(self._save_when_idle)
        self._watch = QTimer(self, interval=_WATCH_MILLISECONDS)
        self._watch.timeout.connect(self.check_file)
        self._watch.start()

    @property
    def has_game(self) -> bool:
        return self.document.number >= 0

    def style(self, notation: str | None = None) -> Style:
        return Style(notation or self.settings.notation, self.settings.language)

    def speller(self, notation: str | None = None) -> Speller:
        return Speller(self.document.game, self.style(notation), self.document.cursor)

    def notify(self, text: str, button: str = "", action: Callable[[], None] | None = None) -> None:
        self.noticed.emit(Notice(text, button, action))

    # Settings

    def change_settings(self, **changes: Any) -> None:
        self.show_settings(replace(self.settings, **changes))
        self.save_settings()

    def show_settings(self, settings: Settings) -> None:
        if settings != self.settings:
            self.settings = settings
            self.settings_changed.emit()

    def remember(self, **changes: Any) -> None:
        """Change what the window remembers. No pane shows that."""
        self.settings = replace(self.settings, **changes)

    def save_settings(self) -> None:
        if trouble := self.settings_file.save(self.settings):
            self.notify(trouble)

    def remember_place(self, document: Document) -> None:
        if document.path and document.number >= 0:
            places = {path: place for path, place in self.settings.places.items() if path != str(document.path)}
            places[str(document.path)] = place_text(document.number, address_of(document.node))
            self.remember(places=dict(list(places.items())[-_PLACES:]))

    def remember_file(self, path: Path) -> None:
        self.remember(recent_files=list(dict.fromkeys([str(path), *self.settings.recent_files]))[:_RECENT_FILES])
        self._save_soon.start()

    def _save_when_idle(self) -> None:
        """Writing waits for the disk, which may be busy with a large file."""
        if any(document.filling or document.listing.busy for document in self.documents):
            self._save_soon.start()
        else:
            self.save_settings()

    # Documents

    def open_path(self, path: Path) -> Document | None:
        path = Path(os.path.normpath(path.absolute()))
        if already := next((document for document in self.documents if document.path == path), None):
            self.activate(already)
            return already
        try:
            document = Document(open_games(path, Options()), Options())
        except ReadError as error:
            self.notify(str(error))
            return None
        self.remember_file(path)
        return self.add(document, *parse_place(self.settings.places.get(str(path), "")))

    def open_text(self, name: str, text: str, number: int = 0) -> Document | None:
        try:
            return self.add(Document(games_of_text(name, text, Options()), Options(), text), number)
        except ReadError as error:
            self.notify(str(error))
            return None

    def new_game(self, fen: str | None = None) -> None:
        game = Game()
        game.tags = {"Date": time.strftime("%Y.%m.%d")} | ({"FEN": fen} if fen else {})
        self.open_text("New game", write_pgn(game))
        self.typing_wanted.emit()

    def add(self, document: Document, number: int = 0, address: list[int] | None = None) -> Document:
        for its, ours in (
            (document.games_changed, self.games_changed),
            (document.game_changed, self.game_changed),
            (document.node_changed, self.node_changed),
            (document.state_changed, self.state_changed),
        ):
            its.connect(lambda ours=ours: document is self.document and ours.emit())
        document.state_changed.connect(lambda: self.edited.emit(document))
        document.games_changed.connect(lambda: self._close_if_empty(document))
        document.failed.connect(lambda error: self._failed(document, error))
        self.documents.append(document)
        self.notify("")
        document.start(number, address)
        if document in self.documents:
            self.activate(document)
        return document

    def activate(self, document: Document) -> None:
        self.document = document
        for signal in (
            self.game_changed,
            self.node_changed,
            self.documents_changed,
            self.games_changed,
            self.state_changed,
        ):
            signal.emit()

    def close(self, document: Document) -> None:
        self.remember_place(document)
        document.close()
        place = self.documents.index(document)
        self.documents.remove(document)
        self.closed.emit(document)
        others = self.documents or [self._nothing]
        self.notify("")
        document.deleteLater()  # its connections would keep it, and its unpacked copy, alive
        self.activate(others[min(place, len(others) - 1)] if document is self.document else self.document)

    def reload(self, options: Options | None = None) -> None:
        """Read the active document again, perhaps with other options. Its edits are dropped."""
        document = self.document
        options = options or document.options
        try:
            library = (
                open_games(document.path, options)
                if document.path
                else games_of_text(document.title, document.text or "", options)
            )
        except ReadError as error:
            self.notify(str(error))
            return
        self.notify("")
        document.options = options
        document.replace_library(library, keep_games=False)

    def check_file(self) -> None:
        library = self.document.library
        if library.path and library not in self._told_of_change and library.changed_on_disk():
            self._told_of_change = {library} | {each.library for each in self.documents} & self._told_of_change
            self._failed(self.document, FileChanged(library.path))

    def _failed(self, document: Document, error: Exception) -> None:
        def reload() -> None:
            if document in self.documents:
                self.activate(document)
                self.reload_wanted.emit()

        if isinstance(error, FileChanged):
            self.notify(str(error), "Reload", reload)
        elif isinstance(error, ReadError):
            self.notify(str(error))

    def _close_if_empty(self, document: Document) -> None:
        if (
            not document.filling
            and not len(document.library)
            and document in self.documents
            and document.options == Options()
        ):
            self.close(document)
            causes = [problem.cause for problem in document.library.problems]
            if causes:
                self.notify(f"{document.title}: {causes[0]}.")
