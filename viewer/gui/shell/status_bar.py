"""The status bar: the place in the file, the problems, and how the game was read."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QStatusBar,
    QToolButton,
)

from viewer.game.record import is_all_unread
from viewer.gui.actions.commands import Commands
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import build, label
from viewer.notation.core.languages import ENGLISH, languages
from viewer.notation.registry import NOTATIONS
from viewer.reading.moves.found_notation import found_notation

_MESSAGE_MILLISECONDS = 8000


class StatusBar(QStatusBar):
    def __init__(self, commands: Commands) -> None:
        super().__init__(sizeGripEnabled=False)
        self._workspace = workspace = commands.workspace
        self.place = label(role=FAINT)
        self.found = build(QToolButton, autoRaise=True, visible=False)
        self.problems = build(QToolButton, autoRaise=True, visible=False)
        self.found.setToolTip("How this game was read. Click to choose another notation, language or encoding.")
        self.problems.setStyleSheet("color: palette(bright-text); font-weight: bold;")
        self.stop = build(QToolButton, text="Stop", visible=False, accessibleName="Stop reading the document")
        self.stop.clicked.connect(lambda: workspace.document.loader.stop())
        self.addWidget(self.place)
        self.addWidget(self.stop)
        for button in (self.problems, self.found):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # both have their entries in the menus
            self.addPermanentWidget(button)
        self.problems.clicked.connect(commands["view.problems"].trigger)
        self.found.clicked.connect(
            lambda: commands.menus["file.read_as"].popup(self.found.mapToGlobal(self.found.rect().topLeft()))
        )
        workspace.said.connect(lambda text: self.showMessage(text, _MESSAGE_MILLISECONDS))
        workspace.documents_changed.connect(self.clearMessage)
        workspace.game_edited.connect(lambda _: self.clearMessage())  # or "Saved" would stay
        workspace.games_changed.connect(self._show_game)  # the encoding may be guessed only far into a file
        workspace.game_changed.connect(self._show_game)

    def _show_counts(self) -> None:
        document = self._workspace.document
        count, total = len(document.problems), len(document.collection)
        number = (document.collection.order.place_of(document.id) or 0) + 1
        self.problems.setText(f"{count} {'problem' if count == 1 else 'problems'}")
        self.problems.setVisible(bool(count and self._workspace.documents))
        book = document.book
        is_opening = document.collection.stored.source.document is not None
        is_opening &= not book or book.is_draft or not (document.loader.filling or document.collection.stored.ended)
        self.stop.setVisible(is_opening and document.loader.filling)
        if is_opening:
            stopped = "Stopped before the end; F5 reads it all"
            self.place.setText(
                f"  Reading the pages: {document.loader.progress:.0%}" if document.loader.filling else f"  {stopped}"
            )
            return
        parts = [
            total > 1 and document.has_game and f"Game {number:,} of {total:,}",
            book and book.mentions and f"{book.placed:,} of {len(book.mentions):,} printed moves placed",
            document.loader.filling and (book or total < 2) and "Reading…",
        ]
        self.place.setText("  " + " · ".join(str(part) for part in parts if part))

    def _show_game(self) -> None:
        document = self._workspace.document
        notation, language = found_notation(document.game)
        source = document.collection.stored.source
        parts = [
            NOTATIONS[notation].name,
            language != ENGLISH and languages()[language].name + " letters" * (not NOTATIONS[notation].translated),
            f"{source.encoding} (a guess: click to change)"
            if source.code_page
            else source.encoding != "utf-8" and source.encoding,
        ]
        unread = is_all_unread(document.game)
        self.found.setText("Kept as text" if unread else "Read as " + " · ".join(part for part in parts if part))
        is_only_a_diagram = document.book is not None and not unread and not document.game.root.children
        # A wrong encoding can leave no moves at all, and this button is the way back.
        is_worth_showing = not is_only_a_diagram or source.encoding != "utf-8"
        self.found.setVisible(bool(self._workspace.documents) and is_worth_showing)
        self._show_counts()
