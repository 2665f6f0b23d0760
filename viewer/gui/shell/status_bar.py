"""The status bar: the place in the file, the problems, and how the game was read."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QStatusBar,
    QToolButton,
)

from viewer.base.translation import tr, trn
from viewer.formats.page_places import page_count
from viewer.game.problems import Problem
from viewer.game.record import end_of_line, is_all_unread
from viewer.gui.actions.commands import Commands
from viewer.gui.checking.doubts import doubts_in
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import build, label
from viewer.gui.state.document import Document
from viewer.notation.core.languages import ENGLISH, languages
from viewer.notation.registry import NOTATIONS
from viewer.reading.moves.found_notation import found_notation

_MESSAGE_MILLISECONDS = 8000
_WARNING = "color: palette(bright-text); font-weight: bold;"


class StatusBar(QStatusBar):
    """The bar at the foot of the window, with the game's number, its problems and the notation it was read in."""

    def __init__(self, commands: Commands) -> None:
        super().__init__(sizeGripEnabled=False)
        self._workspace = workspace = commands.workspace
        self.place = label(role=FAINT)
        self.found = build(QToolButton, autoRaise=True, visible=False)
        self.problems = build(QToolButton, autoRaise=True, visible=False)
        self.found.setToolTip(tr("How this game was read. Click to choose another notation, language or encoding."))
        self.stop = build(QToolButton, text=tr("Stop"), visible=False, accessibleName=tr("Stop reading the document"))
        self.stop.clicked.connect(lambda: workspace.document.stop_loading())
        self.go_on = build(QToolButton, text=tr("Read the Rest"), visible=False)
        self.go_on.clicked.connect(commands["file.reload"].trigger)
        self.doubts = build(QToolButton, autoRaise=True, visible=False, focusPolicy=Qt.FocusPolicy.NoFocus)
        self.doubts.clicked.connect(commands["go.next_doubt"].trigger)
        for button in (self.found, self.problems, self.doubts):
            # Or one that has no text yet is as high as an icon, and the board would move when it gets one.
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.addWidget(self.place)
        self.addWidget(self.stop)
        self.addWidget(self.go_on)
        self.addPermanentWidget(self.doubts)
        for button in (self.problems, self.found):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # both have their entries in the menus
            self.addPermanentWidget(button)
        self.problems.clicked.connect(commands["view.problems"].trigger)
        self.found.clicked.connect(
            lambda: commands.menus["file.read_as"].popup(self.found.mapToGlobal(self.found.rect().topLeft()))
        )
        workspace.status_shown.connect(lambda text: self.showMessage(text, _MESSAGE_MILLISECONDS))
        workspace.documents_changed.connect(self.clearMessage)
        workspace.game_edited.connect(lambda _: self.clearMessage())  # or "Saved" would stay
        workspace.games_changed.connect(self._show_game)  # the encoding may be guessed only far into a file
        workspace.game_changed.connect(self._show_game)

    def _show_problems(self, problems: list[Problem]) -> None:
        """Show the number of problems in a warning colour, or plainly if all of them are mere notices."""
        count = len(problems)
        if all(problem.is_notice for problem in problems):
            self.problems.setText(trn("{count} notice", "{count} notices", count))
            look = ""
        else:
            self.problems.setText(trn("{count} problem", "{count} problems", count))
            look = _WARNING
        if look != self.problems.styleSheet():
            self.problems.setStyleSheet(look)
        self.problems.setVisible(bool(count))

    def _show_counts(self) -> None:
        """Show the number of problems, the place in the file and the progress of reading."""
        document = self._workspace.document
        self._show_problems(document.problems if self._workspace.documents else [])
        self.stop.setVisible(_is_reading_pages(document) and document.is_loading)
        self.stop.setText(tr("Cancel") if document.is_scan else tr("Stop"))
        self.go_on.setVisible(_is_reading_pages(document) and not document.is_loading and document.is_scan)
        is_checkable = document.is_scan and not document.is_loading
        doubts = len(list(doubts_in(document.book))) if document.book and is_checkable else 0
        self.doubts.setText(trn("Check {count:,} doubt (J)", "Check {count:,} doubts (J)", doubts))
        self.doubts.setVisible(bool(doubts))
        self.place.setText("  " + _place_in_words(document))

    def _show_game(self) -> None:
        """Shows how the current game was read, and updates the counts."""
        document = self._workspace.document
        source = document.source
        unread = is_all_unread(document.game)
        self.found.setText(tr("Kept as text") if unread else _reading_in_words(document))
        is_only_a_diagram = document.book is not None and not unread and not document.game.root.children
        # A wrong encoding can leave no moves at all, and this button is the way back.
        is_worth_showing = not is_only_a_diagram or source.encoding != "utf-8"
        is_ordinary = self.found.text() == tr("Read as {notation}", notation=tr(NOTATIONS["san"].name))
        self.found.setVisible(bool(self._workspace.documents) and is_worth_showing and not is_ordinary)
        self._show_counts()


def _is_reading_pages(document: Document) -> bool:
    """Return whether the text of a book is still being taken from its pages, or the user has stopped that."""
    if document.source.document is None:
        return False
    if document.is_loading and document.book and document.book.mentions:
        return False  # the games of a draft are being read
    was_stopped = not document.is_loading and not document.is_read_to_end
    return not document.book or document.book.is_draft or was_stopped


def _place_in_words(document: Document) -> str:
    """Return which game of how many is shown, and how far the file has been read."""
    if _is_reading_pages(document):
        if document.is_loading and document.book and document.is_scan:
            pages = page_count(document.book.text)
            page = min(pages, round(document.loading_progress * pages) + 1)
            return tr("Recognising page {page:,} of {pages:,}", page=page, pages=pages)
        if document.is_loading:
            return tr("Reading the pages: {progress:.0%}", progress=document.loading_progress)
        return tr("Stopped before the end; F5 reads it all")
    book = document.book
    total = document.game_count
    parts = []
    if total > 1 and document.has_game:
        parts.append(tr("Game {number:,} of {total:,}", number=document.number_of(document.id) or 1, total=total))
    if book and document.is_score_sheet and document.has_game:
        plies = end_of_line(document.game.root).depth
        parts.append(trn("{count:,} move read", "{count:,} moves read", (plies + 1) // 2))
    elif book and book.mentions:
        parts.append(
            trn(
                "{placed:,} of {count:,} printed moves placed",
                "{placed:,} of {count:,} printed moves placed",
                len(book.mentions),
                placed=book.placed,
            )
        )
    if document.is_loading and (book or total < 2):
        parts.append(tr("Reading…"))
    return " · ".join(parts)


def _reading_in_words(document: Document) -> str:
    """Return the notation that the game was read in, with its language and encoding where they are unusual."""
    notation_id, language = found_notation(document.game)
    notation = NOTATIONS[notation_id]
    source = document.source
    parts = [tr("Read as {notation}", notation=tr(notation.name))]
    if language != ENGLISH:
        name = tr(languages()[language].name)
        parts.append(name if notation.translated else tr("{language} letters", language=name))
    if source.code_page:
        parts.append(tr("{encoding} (a guess: click to change)", encoding=source.encoding))
    elif source.encoding and source.encoding != "utf-8":
        parts.append(source.encoding)
    return " · ".join(parts)
