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
from viewer.base.translation import tr
from viewer.desktop.bookmarks import Bookmark
from viewer.desktop.corrections import with_corrections
from viewer.desktop.pasted_pictures import book_of_pictures, delete_unused_pictures
from viewer.desktop.settings import Settings, SettingsFile, style_of
from viewer.formats.faults import FileFault
from viewer.formats.passwords import forget_password, give_password
from viewer.formats.picture_sets import names_a_picture
from viewer.game.fingerprint import fingerprint
from viewer.game.problems import ReadError
from viewer.game.record import Game
from viewer.gui.state.document import Document
from viewer.gui.state.listing import Listing
from viewer.gui.state.preferences import Preferences
from viewer.library.collection import Collection, Place
from viewer.library.index.file_version import FileChanged
from viewer.library.index.stored_games import games_of_text, open_games
from viewer.notation.commentary.coach import COACH
from viewer.reading.options import Options
from viewer.writing.pgn import write_pgn
from viewer.writing.style import Speller, Style

if TYPE_CHECKING:
    from viewer.gui.state.practice_run import PracticeRun

_SHORTEST_BOOK = 2000  # letters; a shorter text without moves is not worth a tab
_LOCKS = (FileFault.PASSWORD, FileFault.WRONG_PASSWORD)


class Notice(NamedTuple):
    """A message for the bar above the panes, perhaps with a button that does something about it."""

    text: str
    button: str = ""
    action: Callable[[], object] | None = None
    command: str = ""  # the id of a command that the button runs, after any `action`
    is_answer: bool = False  # to what the user asked, and so no warning
    other_button: str = ""
    other_action: Callable[[], object] | None = None


class Workspace(QObject):
    """The open documents and the settings. It passes on the signals of the active document to the panes."""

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
    password_wanted = Signal(Document, str)  # and why
    about_to_leave = Signal()  # another document is about to become the active one
    noticed = Signal(Notice)
    status_shown = Signal(str)  # a passing message for the status bar
    practice_changed = Signal()  # a practice has begun or ended
    about_to_act = Signal()  # something else is about to happen, so whatever is being typed must be kept now
    passage_wanted = Signal(int)  # this offset of the book is to be brought into view
    mention_clicked = Signal(object)  # a move on a scan, which may be printed elsewhere too
    cell_shown = Signal(object)  # the doubt about the cell of a score sheet that is shown enlarged, or None
    sheet_checked = Signal()  # its last doubt is settled
    sheet_names_shown = Signal(bool)  # in the place of its photograph
    pointed = Signal(object, list)  # a move and the shapes of a remark on it; None when the pointer leaves

    def __init__(self, file: SettingsFile, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.preferences = Preferences(file, self)
        self.preferences.changed.connect(self._pass_on_my_names)
        self.preferences.changed.connect(self.settings_changed)
        self.preferences.failed.connect(self.notify)
        self.notice = Notice("")  # the latest
        self.noticed.connect(lambda notice: setattr(self, "notice", notice))
        self.documents: list[Document] = []
        self.practice: PracticeRun | None = None  # while the user's moves are tries, or go to the engine
        self.take_move: Callable[[chess.Move], None] | None = None  # while a score sheet's cell is asked about
        # Panes always have a document to ask, even with nothing open.
        self._empty_document = self.document = Document(Collection(games_of_text("", "", Options())))

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def listing(self) -> Listing:
        """The filter, order and selection of the active document's games, which the game list shows and changes."""
        return self.document.listing

    @property
    def has_game(self) -> bool:
        return self.document.has_game

    @property
    def may_step(self) -> bool:
        """Whether the user may step through the moves, which is not so while they are being guessed."""
        return not self.practice or self.practice.is_done

    def style(self, notation: str | None = None, commentary: str | None = None) -> Style:
        """Return the writing style of the settings, perhaps with another notation or commentary."""
        return style_of(self.settings, notation, commentary)

    def speller(self, notation: str | None = None) -> Speller:
        """Return what writes the current game's moves, in the user's notation or in this one."""
        return self._speller(self.style(notation))

    def narrator(self, quoted: str | None = None) -> Speller:
        """Return what writes the current game's moves in words: in the user's commentary style, or else plainly."""
        style = self.style(self.settings.commentary)
        style = style if style.writer.commentary else self.style("plain")
        if quoted and style.notation == COACH.id:
            style = style._replace(quoted=quoted)
        return self._speller(style)

    def _speller(self, style: Style) -> Speller:
        """Builds a speller for the current game in this style."""
        document = self.document
        return Speller(document.game, style, document.cursor, document.coach if style.notation == COACH.id else None)

    def await_move(self) -> None:
        """Play any pending reply of Guess the Move at once, because the user has begun a move."""
        if self.practice:
            self.practice.play_the_reply()

    def play(self, place: Place, move: chess.Move) -> None:
        """Take a move that the user has made as a guess while moves are guessed, and else play it in the game."""
        if self.practice:
            self.practice.guess(move)
        elif self.take_move:
            self.take_move(move)
        else:
            self.document.play(place, move)

    def notify(self, text: str, button: str = "", action: Callable[[], object] | None = None) -> None:
        """Show a notice above the panes; an empty text takes the notice away."""
        self.noticed.emit(Notice(text, button, action))

    def show_status(self, text: str) -> None:
        """Show a passing message in the status bar."""
        self.status_shown.emit(text)

    def list_games_with_position(self, source: Document) -> None:
        """Narrow the list of `source` to the games that reach the position on the board, and switch to its tab."""
        node = self.document.node
        if node.parent:
            name = tr("Position after {move}", move=self.speller().line([node]))
        else:
            name = tr("Position at the start")
        source.listing.ask_for_position(fingerprint(self.document.position.board), name)
        if source is not self.document:
            self.activate(source)

    def document_of(self, path: Path) -> Document | None:
        """Return the open document of this file, under any of the file's names, or None."""
        return next((document for document in self.documents if document.collection.stored.holds_file(path)), None)

    def open_paths(self, paths: Iterable[Path]) -> Document | None:
        """Give each file a tab, and show and return the last. The others are read when they are first shown."""
        documents = list(filter(None, map(self.add_path, self._with_pictures_joined(list(paths)))))
        for document in documents:
            if document.users_file:
                self.preferences.remember_file(document.users_file)
        if documents:
            self.activate(documents[-1])
        return documents[-1] if documents else None

    def _with_pictures_joined(self, paths: list[Path]) -> list[Path]:
        """Return the paths with one book in the place of several pictures."""
        pictures = [path for path in dict.fromkeys(paths) if names_a_picture(path.name) and path.is_file()]
        if len(pictures) < 2:
            return paths
        others = [path for path in paths if path not in pictures]
        try:
            return [*others, book_of_pictures(pictures)]
        except OSError as error:
            self.notify(tr("The pictures cannot be opened as one book: {cause}.", cause=error.strerror))
            return others

    def open_path(self, path: Path) -> Document | None:
        """Clears the notice and opens one file."""
        self.notify("")
        return self.open_paths([path])

    def add_path(self, path: Path, options: Options | None = None) -> Document | None:
        """Return the document of a file, in a new tab if need be, or None after a notice of why it cannot be opened."""
        path = Path(os.path.normpath(path.absolute()))
        already = self.document_of(path)
        if already:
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
        """Open a text in a new tab called `name`, and show its game at `position`."""
        self.notify("")
        try:
            games = games_of_text(name, text, with_corrections(Options()))
            document = self.add(Document(Collection(games), text, Bookmark(position)))
            self.activate(document)
        except ReadError as error:
            self.notify(str(error))

    def new_game(self, fen: str | None = None) -> None:
        """Open an empty game in a new tab, from the usual position or from `fen`."""
        self.open_text(tr("New game"), write_pgn(blank_game(fen)))

    def add(self, document: Document) -> Document:
        """Give a document a tab without showing it, and return it."""
        for source, relay in (
            (document.games_changed, self.games_changed),
            (document.game_changed, self.game_changed),
            (document.node_changed, self.node_changed),
            (document.state_changed, self.state_changed),
        ):
            source.connect(lambda relay=relay: document is self.document and relay.emit())
        document.game_edited.connect(
            lambda touched: self.game_edited.emit(touched) if document is self.document else None
        )
        document.games_changed.connect(lambda: self._close_if_empty(document))
        document.failed.connect(lambda error: self._failed(document, error))
        document.know_me_as(self.settings.my_names)
        self.documents.append(document)
        self.added.emit(document)
        return document

    def _pass_on_my_names(self) -> None:
        for document in self.documents:
            document.know_me_as(self.settings.my_names)

    def activate(self, document: Document) -> None:
        """Show a document in the panes, and begin to load it if that has not begun."""
        self.about_to_act.emit()
        if document in self.documents and not document.loader.started:
            document.loader.start()
            if document not in self.documents:  # it had no games
                return
        if document is not self.document:
            self.about_to_leave.emit()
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
        """Remembers the place reached in a document that shows a file of the user's."""
        if document.users_file and (document.has_game or document.book):
            self.preferences.remember_place(document.users_file, document.place_text)

    def close(self, document: Document) -> None:
        """Close a document without asking about its edits, and show another."""
        self.remember_place(document)
        document.close()
        place = self.documents.index(document)
        self.documents.remove(document)
        self.closed.emit(document)
        if document.source.document:
            forget_password(document.source.document.identity)
        if document.path:
            delete_unused_pictures(document.path, [other.path for other in self.documents if other.path])
        others = self.documents or [self._empty_document]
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

    def unlock(self, document: Document, password: str) -> None:
        """Read a locked document again, with this password."""
        assert document.source.document
        give_password(document.source.document.identity, password)
        try:
            stored = document.open_again(document.source.options)
        except ReadError as error:
            self.close(document)
            self.notify(str(error))
            return
        document.return_to(self.preferences.place_in(document.path) if document.path else "")
        self.replace(document, Collection(stored))

    def replace(self, document: Document, collection: Collection) -> None:
        """Put a collection that was read anew in the place of a document's own."""
        self.notify("")
        document.replace(collection)
        self.reloaded.emit()

    def _failed(self, document: Document, error: Exception) -> None:
        """Show a notice about an error of a document, which offers to reload a file that has changed."""
        if isinstance(error, FileChanged) and document in self.documents:
            self.noticed.emit(Notice(str(error), tr("Reload"), lambda: self.activate(document), command="file.reload"))
        elif _is_locked(document) and document in self.documents:
            self.password_wanted.emit(document, str(error))
        elif isinstance(error, ReadError):
            self.notify(str(error))

    def _close_if_empty(self, document: Document) -> None:
        """Close a document in which nothing was found, unless it is blank or was read by the user's own options."""
        stored = document.collection.stored
        options = document.collection.stored.source.options
        is_chosen = options.notation or options.language or (options.encoding and stored.path)
        is_empty = stored.ended and not len(stored) and not stored.source.is_blank and not document.loader.filling
        book = document.book
        is_worth_reading = book and (
            book.is_draft or book.mentions or book.diagrams or len(book.text.string) > _SHORTEST_BOOK
        )
        if (
            is_empty
            and not is_worth_reading
            and not is_chosen
            and not _is_locked(document)
            and not document.collection.is_modified
            and document in self.documents
        ):
            self.close(document)
            for problem in stored.problems[:1]:
                self.notify(tr("{title}: {cause}.", title=document.title, cause=problem.cause))


def _is_locked(document: Document) -> bool:
    """Tell whether a document was not read for want of the right password."""
    failure = document.collection.stored.failure
    file = document.source.document
    return bool(file and file.takes_password and failure and failure.kind in _LOCKS)


def blank_game(fen: str | None = None) -> Game:
    """Return a game without moves, dated today."""
    game = Game()
    game.tags = {"Date": time.strftime("%Y.%m.%d")} | ({"FEN": fen} if fen else {})
    return game
