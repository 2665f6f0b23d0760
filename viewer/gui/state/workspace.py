"""The open documents. It passes on the signals of whichever is active, so panes talk to nothing else."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import chess
from PySide6.QtCore import QObject, Signal

from viewer.base.atomic import remove_abandoned_drafts
from viewer.desktop.bookmarks import Bookmark
from viewer.desktop.corrections import with_corrections
from viewer.desktop.pasted_pictures import delete_picture, is_pasted_picture
from viewer.desktop.settings import Settings, SettingsFile, style_of
from viewer.game.problems import ReadError
from viewer.game.record import Game
from viewer.gui.state.document import Document
from viewer.gui.state.preferences import Preferences
from viewer.library.collection import Collection, Place
from viewer.library.index.file_version import FileChanged, Stamp, is_same_file
from viewer.library.index.stored_games import games_of_text, open_games
from viewer.notation.commentary.coach import COACH
from viewer.notation.core.languages import ENGLISH
from viewer.reading.options import Options
from viewer.writing.pgn import write_pgn
from viewer.writing.style import Speller, Style

if TYPE_CHECKING:
    from viewer.gui.state.practice import Practice

_A_PAGE = 2000  # letters


class Notice(NamedTuple):
    """A sentence above the board, and perhaps one thing to do about it."""

    text: str
    button: str = ""
    action: Callable[[], object] | None = None
    is_answer: bool = False  # to what the user asked, and so no warning


class Workspace(QObject):
    documents_changed = Signal()
    games_changed = Signal()
    game_edited = Signal(list)
    game_changed = Signal()
    node_changed = Signal()
    state_changed = Signal()
    settings_changed = Signal()
    added = Signal(Document)
    closed = Signal(Document)
    reloaded = Signal()
    leaving = Signal()  # another document is about to become the active one
    noticed = Signal(Notice)
    said = Signal(str)  # a passing word for the status bar
    reload_wanted = Signal()
    typing_wanted = Signal()
    practice_wanted = Signal()
    comment_wanted = Signal(bool)  # before the move, and not after it
    settling = Signal()  # something else is about to happen, so whatever is being typed must be kept now
    pointed = Signal(object, list)  # a move and the shapes of a remark on it; None when the pointer leaves

    def __init__(self, file: SettingsFile, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.preferences = Preferences(file, self)
        self.preferences.changed.connect(self.settings_changed)
        self.preferences.failed.connect(self.notify)
        self.notice = Notice("")  # the latest
        self.noticed.connect(lambda notice: setattr(self, "notice", notice))
        self.documents: list[Document] = []
        self.practice: Practice | None = None  # while the moves are being guessed
        # Panes always have a document to ask, even with nothing open.
        self._nothing = self.document = Document(Collection(games_of_text("", "", Options())))

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def has_game(self) -> bool:
        return self.document.has_game

    @property
    def may_step(self) -> bool:
        return not self.practice or self.practice.is_done

    def style(self, notation: str | None = None, commentary: str | None = None) -> Style:
        return style_of(self.settings, notation, commentary)

    def speller(self, notation: str | None = None) -> Speller:
        return self._speller(self.style(notation))

    def narrator(self, quoted: str | None = None) -> Speller:
        """The user's commentary if that is in words, and else plain."""
        style = self.style(self.settings.commentary)
        style = style if style.writer.commentary else self.style("plain")
        return self._speller(
            style._replace(quoted=quoted, commentary_language=ENGLISH)
            if quoted and style.notation == COACH.id
            else style
        )

    def _speller(self, style: Style) -> Speller:
        document = self.document
        return Speller(document.game, style, document.cursor, document.coach if style.notation == COACH.id else None)

    def await_move(self) -> None:
        """The user has begun a move, so a reply that is still to come is played at once."""
        if self.practice:
            self.practice.play_the_reply()

    def play(self, place: Place, move: chess.Move) -> None:
        """A move that the user has made, by mouse or by keys."""
        if self.practice:
            self.practice.guess(move)
        else:
            self.document.play(place, move)

    def notify(self, text: str, button: str = "", action: Callable[[], object] | None = None) -> None:
        self.noticed.emit(Notice(text, button, action))

    def document_of(self, path: Path) -> Document | None:
        """Under any of the file's names."""
        stamp = Stamp.at(path)
        for document in self.documents:
            version = document.collection.stored.version
            may_be = version and (version.path.name == path.name or (stamp and stamp.inode == version.stamp.inode))
            if may_be and is_same_file(document.path, path):
                return document
        return None

    def open_paths(self, paths: Iterable[Path]) -> Document | None:
        """Give each a tab, and show the last. The others are read when they are first shown."""
        documents = list(filter(None, map(self.add_path, paths)))
        for document in documents:
            if document.users_file:
                self.preferences.remember_file(document.users_file)
        if documents:
            self.activate(documents[-1])
        return documents[-1] if documents else None

    def open_path(self, path: Path) -> Document | None:
        self.notify("")
        return self.open_paths([path])

    def add_path(self, path: Path, options: Options | None = None) -> Document | None:
        path = Path(os.path.normpath(path.absolute()))
        if already := self.document_of(path):
            return already
        try:
            collection = Collection(open_games(path, with_corrections(options or Options())))
        except ReadError as error:
            self.notify(str(error))
            return None
        remove_abandoned_drafts(path.resolve())
        document = Document(collection)
        document.return_to(self.preferences.place_in(path))
        return self.add(document)

    def open_text(self, name: str, text: str, position: int = 0) -> None:
        self.notify("")
        try:
            self.activate(
                self.add(
                    Document(
                        Collection(games_of_text(name, text, with_corrections(Options()))), text, Bookmark(position)
                    )
                )
            )
        except ReadError as error:
            self.notify(str(error))

    def new_game(self, fen: str | None = None) -> None:
        self.open_text("New game", write_pgn(blank_game(fen)))
        self.typing_wanted.emit()

    def add(self, document: Document) -> Document:
        for its, ours in (
            (document.games_changed, self.games_changed),
            (document.game_changed, self.game_changed),
            (document.node_changed, self.node_changed),
            (document.state_changed, self.state_changed),
        ):
            its.connect(lambda ours=ours: document is self.document and ours.emit())
        document.game_edited.connect(
            lambda touched: self.game_edited.emit(touched) if document is self.document else None
        )
        document.games_changed.connect(lambda: self._close_if_empty(document))
        document.failed.connect(lambda error: self._failed(document, error))
        self.documents.append(document)
        self.added.emit(document)
        return document

    def activate(self, document: Document) -> None:
        self.settling.emit()
        if document in self.documents and not document.loader.started:
            document.loader.start()
            if document not in self.documents:  # it had no games
                return
        if document is not self.document:
            self.leaving.emit()
        self.document = document
        for signal in (
            self.game_changed,
            self.documents_changed,
            self.node_changed,
            self.games_changed,
            self.state_changed,
        ):
            signal.emit()

    def remember_place(self, document: Document) -> None:
        if document.users_file and (document.has_game or document.book):
            self.preferences.remember_place(document.users_file, document.place_text)

    def close(self, document: Document) -> None:
        self.remember_place(document)
        document.close()
        place = self.documents.index(document)
        self.documents.remove(document)
        self.closed.emit(document)
        if document.path and is_pasted_picture(document.path):
            delete_picture(document.path)
        others = self.documents or [self._nothing]
        self.notify("")
        document.deleteLater()  # its connections would keep it, and its unpacked copy, alive
        self.activate(self.document if self.document in others else others[min(place, len(others) - 1)])

    def reload(self, options: Options | None = None) -> None:
        """Read the active document again, perhaps with other options. Its edits are dropped."""
        document = self.document
        try:
            stored = document.open_again(with_corrections(options or document.collection.stored.source.options))
        except ReadError as error:
            self.notify(str(error))
        else:
            self.replace(document, Collection(stored))

    def replace(self, document: Document, collection: Collection) -> None:
        self.notify("")
        document.replace(collection)
        self.reloaded.emit()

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
        """A blank file stays, to be filled. So does one read by the user's choices, so that they can be taken back."""
        stored, options = document.collection.stored, document.collection.stored.source.options
        is_chosen = options.notation or options.language or (options.encoding and stored.path)
        is_empty = stored.ended and not len(stored) and not stored.source.is_blank and not document.loader.filling
        book = document.book
        is_worth_reading = book and (book.mentions or book.diagrams or len(book.text.string) > _A_PAGE)
        if (
            is_empty
            and not is_worth_reading
            and not is_chosen
            and not document.collection.is_modified
            and document in self.documents
        ):
            self.close(document)
            for problem in stored.problems[:1]:
                self.notify(f"{document.title}: {problem.cause}.")


def blank_game(fen: str | None = None) -> Game:
    game = Game()
    game.tags = {"Date": time.strftime("%Y.%m.%d")} | ({"FEN": fen} if fen else {})
    return game
