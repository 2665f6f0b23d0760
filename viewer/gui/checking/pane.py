"""The pane in which a doubtful move of a scan is settled: its patch of the scan, and one key for each reading."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import chess
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from viewer.base.translation import tr
from viewer.formats.page_places import printed_place
from viewer.gui.actions.commands import Commands
from viewer.gui.actions.correcting import book_corrector
from viewer.gui.checking.doubts import Doubt, Readings, doubt_about, doubt_at, doubts_in, readings_of
from viewer.gui.checking.page_pictures import PagePicture
from viewer.gui.checking.patch import PatchView
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.piece_letters import message_in_letters
from viewer.gui.parts.theme import WARNING
from viewer.gui.parts.widgets import ElidedLabel, KeepKeys, announce, build, menu_text
from viewer.notation.core.facts import MoveFacts
from viewer.notation.registry import NOTATIONS

if TYPE_CHECKING:
    from viewer.reading.prose.book import Mention

_MOST_RIVALS = 4


class DoubtPane(QWidget):
    """The pane that shows the doubt about the current move. It hides itself where there is none."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self._commands = commands
        self._workspace = commands.workspace
        self.doubt: Doubt | None = None
        self._readings: Readings | None = None
        self._picture = PagePicture(self)
        self.patch = PatchView()
        self.reason = ElidedLabel(WARNING)
        self.confirm = self._button("", tr("The move is right as it is read (Enter)"))
        self.rivals = [self._button("", tr("Take this move instead")) for _ in range(_MOST_RIVALS)]
        self.other = self._button(tr("Other…"), tr("Type or choose the right move (0)"))
        self.next = self._button(tr("Next (J)"), tr("Go to the next doubt"))
        self._answers = row(self.confirm, *self.rivals, spacing=4)
        caption = row(self.reason, self.other, self.next, spacing=4)
        caption.setStretch(0, 1)
        self.setLayout(column(self.patch, caption, self._answers, spacing=4))
        for button in (self.confirm, *self.rivals):  # they share the width, and never widen the pane
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.confirm.clicked.connect(self._confirm)
        for index, button in enumerate(self.rivals):
            button.clicked.connect(partial(self._take_rival, index))
        for digit, button in enumerate((self.other, *self.rivals)):
            QShortcut(QKeySequence(str(digit)), button, button.click)  # only while its button is shown
        self.other.clicked.connect(self._ask)
        self.next.clicked.connect(self.go_to_next)
        self._picture.loaded.connect(self._show_patch)
        self._workspace.node_changed.connect(self._follow)
        self._workspace.mention_clicked.connect(self._show_mention)
        commands.window.installEventFilter(self)
        self.hide()

    def _button(self, text: str, tip: str) -> QPushButton:
        button = build(QPushButton, text, toolTip=tip, focusPolicy=Qt.FocusPolicy.TabFocus)
        KeepKeys(button, Qt.Key.Key_Space)
        return button

    def go_to_next(self) -> None:
        """Go to the first doubt after the place reached, or else round to the first of the book."""
        place = self._place()
        doubts = self._doubts()
        self._go_to(next((doubt for doubt in doubts if (doubt.start, doubt.end) > place), next(iter(doubts), None)))

    def go_to_previous(self) -> None:
        """Go to the last doubt before the place reached, or else round to the last of the book."""
        place = self._place()
        doubts = self._doubts()[::-1]
        self._go_to(next((doubt for doubt in doubts if (doubt.start, doubt.end) < place), next(iter(doubts), None)))

    def _doubts(self) -> list[Doubt]:
        book = self._workspace.document.book
        return list(doubts_in(book)) if book else []

    def _place(self) -> tuple[int, int]:
        """Return the span of the doubt that is shown, or else of the current move, or else the place being read."""
        document = self._workspace.document
        book = document.book
        found = self.doubt or (book.mention_of(document.node) if book else None)
        if found:
            return found.start, found.end
        start = book.first_moves.get(document.game) if book and document.is_users_place else None
        return (document.reading_at if start is None else start), -1

    def _go_to(self, doubt: Doubt | None) -> None:
        """Put a doubtful move on the board, or the position before it if it has no place, and show the doubt."""
        document = self._workspace.document
        if not doubt:
            self._workspace.show_status(tr("Reading…") if document.is_loading else tr("No move is left in doubt"))
            return
        if doubt.game:
            document.show_printed(doubt.game, doubt.node or doubt.reached or doubt.game.root)
        self._show(doubt)
        self._workspace.passage_wanted.emit(doubt.start)

    def _follow(self) -> None:
        """Show the doubt about the current move, if it is a move of a scan."""
        document = self._workspace.document
        book = document.book
        if book and book.text.is_scanned and not document.is_score_sheet:
            self._show(doubt_at(book, document.node))
        elif self.doubt or not self._picture.image.isNull():
            self._show(None)
            self._picture.forget()

    def _show_mention(self, mention: Mention) -> None:
        """Show the doubt about a move that was clicked, which another mention of the same move may not have."""
        document = self._workspace.document
        self._show(doubt_about(document.book, mention) if document.book and not document.is_score_sheet else None)

    def _show(self, doubt: Doubt | None) -> None:
        """Show a doubt with its readings, or hide the pane."""
        self.doubt = doubt
        self._readings = readings_of(doubt, self._workspace.document.source.problems) if doubt else None
        if not doubt:
            if self.isAncestorOf(QApplication.focusWidget() or self.window()):
                self._commands.run("view.focus_moves")
            self.hide()
            return
        reason = str(message_in_letters(doubt.reason, self._workspace.settings.language))
        self.reason.show_text(reason[:1].upper() + reason[1:])
        as_read = self._readings.as_read if self._readings else None
        rivals = self._readings.rivals if self._readings else []
        self.confirm.setVisible(as_read is not None)
        if as_read is not None:
            self.confirm.setText(tr("Confirm {move} (Enter)", move=self._spelt(as_read)))
        for index, button in enumerate(self.rivals):
            button.setVisible(index < len(rivals))
            if index < len(rivals):
                button.setText(tr("{key}: {move}", key=index + 1, move=self._spelt(rivals[index])))
        for button in (self.confirm, *self.rivals):
            self._answers.setStretchFactor(button, button.sizeHint().width())
        self._show_patch()
        self.show()
        announce(self, reason)

    def _spelt(self, move: chess.Move) -> str:
        """Return a reading for its button, in the user's notation unless that is one of whole sentences."""
        assert self._readings
        settings = self._workspace.settings
        notation = NOTATIONS[settings.notation]
        if notation.commentary or notation.lossy:
            notation = NOTATIONS["san"]
        return menu_text(notation.write(MoveFacts(self._readings.position, move), settings.language))

    def _show_patch(self) -> None:
        """Show where the doubtful move stands on its page, whose picture may still have to come."""
        document = self._workspace.document
        file = document.printed_file
        book = document.book
        place = printed_place(book.text, self.doubt.start, self.doubt.end) if book and self.doubt else None
        self.patch.setVisible(bool(file and place))
        if file and place:
            self._picture.load(file, place.page, place.turns)
            self.patch.show_boxes(self._picture.image, place.boxes)

    def _confirm(self) -> None:
        if self._readings and self._readings.as_read is not None:
            self._answer(self._readings.as_read)

    def _take_rival(self, index: int) -> None:
        if self._readings and index < len(self._readings.rivals):
            self._answer(self._readings.rivals[index])

    def _answer(self, move: chess.Move) -> None:
        """Store a move as the correction of the doubtful one."""
        assert self.doubt
        self._workspace.about_to_act.emit()
        book_corrector(self._commands).put(move, self.doubt.start, self.doubt.end)

    def _ask(self) -> None:
        """Ask for the right move in a dialog."""
        from viewer.reading.prose.book import Mention  # spares the start the prose reader

        doubt = self.doubt
        if doubt:
            book_corrector(self._commands).correct(
                Mention(doubt.start, doubt.end, doubt.game, doubt.node, doubt.reason)
            )

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        """Confirm the move if Enter reaches the window, and was not meant for a field, a button or another list."""
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent) or not self.confirm.isVisible():
            return False
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or event.isAutoRepeat():
            return False
        focus = QApplication.focusWidget()
        is_another_list = isinstance(focus, QAbstractItemView) and focus.parent() is not self.parent()
        if is_another_list or isinstance(focus, QLineEdit | QAbstractButton):
            return False
        self._confirm()
        return True
