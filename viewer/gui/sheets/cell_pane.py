"""The pane in which a cell of a score sheet is settled: by a key, by typing its move, or by playing it."""

from __future__ import annotations

import chess
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QBoxLayout, QComboBox, QLineEdit

from viewer.base.translation import tr, trn
from viewer.desktop.corrections import corrections_of
from viewer.gui.actions.commands import Commands
from viewer.gui.actions.correcting import book_corrector
from viewer.gui.checking.doubts import Doubt, doubt_at, most_important_doubt
from viewer.gui.checking.pane import DoubtPane
from viewer.gui.parts.layouts import row
from viewer.gui.parts.widgets import KeepKeys, announce, build
from viewer.gui.sheets.cells import (
    NO_MOVE,
    CellState,
    cells_of,
    in_figurines,
    question_about,
    typed_answer,
    with_other_answers,
)
from viewer.gui.state.document import Document
from viewer.notation.dialect import typing_ranks
from viewer.notation.typed_move import MoveError
from viewer.reading.prose.book import Mention


class CellPane(DoubtPane):
    """The current cell, enlarged, with its readings. While it is asked about, the board stands before its move."""

    def __init__(self, commands: Commands) -> None:
        super().__init__(commands)
        self._is_asking = False
        self._are_names_shown = False
        self._answered: Document | None = None  # which goes to its next doubt once it is decoded again
        self.typed = build(QLineEdit, placeholderText=tr("Type it (0), or play it"), accessibleName=tr("The move"))
        self.no_move = self._button(tr("No Move (-)"), tr("This cell is struck out, or holds no move"))
        self.take_back = self._button(tr("Take Back"), tr("Forget my answer for this cell"))
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.addLayout(row(self.typed, self.no_move, self.take_back, spacing=4))
        self.other.hide()
        self.next.setText(tr("Check (Enter)"))
        self.next.clicked.disconnect()
        self.next.clicked.connect(self._go_on)
        QShortcut(QKeySequence("0"), self.typed, self.typed.setFocus)
        QShortcut(QKeySequence(NO_MOVE), self.no_move, self.no_move.click)
        KeepKeys(self.typed, Qt.Key.Key_Escape)
        self.typed.returnPressed.connect(self._take_typed)
        self.no_move.clicked.connect(lambda: self._store(NO_MOVE))
        self.take_back.clicked.connect(lambda: self._store(""))
        self._resuming = QTimer(self, singleShot=True, interval=0)
        self._resuming.timeout.connect(self._resume)
        self._workspace.games_changed.connect(self._resuming.start)
        self._workspace.node_changed.connect(self._resuming.start)
        self._workspace.sheet_names_shown.connect(self._make_room)
        self._resuming.start()

    def _make_room(self, are_names_shown: bool) -> None:
        """Leave the cell's room to the head of the sheet for as long as the names are shown."""
        self._are_names_shown = are_names_shown
        if are_names_shown or not self._is_asking:
            self._follow()

    def _follow(self) -> None:
        """Show the cell of the current move, doubtful or not."""
        self._is_asking = False
        self._workspace.take_move = None
        document = self._workspace.document
        book = document.book
        if not book or not document.is_score_sheet:
            self.doubt = None
            self._picture.forget()
            return
        if self._answered is document:  # the pane keeps its shape, so that nothing jumps before the next doubt
            self.doubt = self._readings = None
            self.reason.show_text(tr("Reading…"))
            return
        if self._are_names_shown:
            self._show(None)
            return
        mention = book.mention_of(document.node)
        self._show(self._question(mention) if mention else doubt_at(book, document.node))

    def _question(self, place: Mention | Doubt) -> Doubt:
        """Return what to ask about a cell, or about a move that stands between two."""
        book = self._workspace.document.book
        assert book
        cell = next((cell for cell in cells_of(book.text) if cell[:2] == place[:2]), None)
        if isinstance(place, Doubt) and (place.node or not cell):
            return place
        if cell and not (place.node and len(book.mentions_in(cell.start, cell.end)) > 1):
            game = place.game or self._workspace.document.game
            return question_about(book, game, cell, corrections_of(book.text))
        if isinstance(place, Doubt):
            return place
        return Doubt(place.start, place.end, place.game, place.node, place.doubt or CellState.ANSWERED())

    def _show_mention(self, mention: Mention) -> None:
        if self._workspace.document.is_score_sheet:
            self._go_to(self._question(mention))

    def _go_to(self, doubt: Doubt | None) -> None:
        """Ask about a cell, with the position before its move on the board."""
        if not doubt or not doubt.game:
            super()._go_to(doubt)
            return
        doubt = self._question(doubt)
        assert doubt.game
        before = doubt.node.parent if doubt.node else doubt.reached
        self._workspace.document.show_printed(doubt.game, before or doubt.game.root)
        self._is_asking = True
        self._workspace.take_move = self._answer
        self._show(doubt)

    def _go_on(self) -> None:
        """Ask about the doubt that matters most or, if none is left, for the tags."""
        document = self._workspace.document
        if document.book and not document.is_loading:
            doubt = most_important_doubt(document.book)
            self._go_to(doubt)
            if not doubt:
                self._workspace.sheet_checked.emit()

    def _resume(self) -> None:
        """Go on after an answer, once the sheet is decoded again."""
        document = self._workspace.document
        if document.is_busy:
            if not document.has_game:  # a sheet that is being read must not show the cell of the tab before
                self._follow()
            return
        is_answered = self._answered is document
        self._answered = None
        if is_answered:
            self._go_on()
        if not self.doubt:
            self._follow()

    def _show(self, doubt: Doubt | None) -> None:
        book = self._workspace.document.book
        if doubt:
            super()._show(doubt)
        else:
            self.doubt = self._readings = None
            for part in (self.patch, self.confirm, *self.rivals):
                part.hide()
            count = len(self._doubts())
            left = trn("{count:,} doubt is left", "{count:,} doubts are left", count)
            summary = left if count else tr("No move is left in doubt")
            self.reason.show_text(tr("Reading…") if self._workspace.document.is_loading else summary)
            self.show()
        if self._readings and self._readings.as_read and not self._is_asking:
            self.confirm.setText(tr("Confirm {move}", move=self._spelt(self._readings.as_read)))
        self.next.setVisible(not self._is_asking)
        self.typed.clear()
        self.typed.setVisible(doubt is not None)
        self.typed.setPlaceholderText(tr("Type it (0), or play it") if self._is_asking else tr("Type it (0)"))
        self.no_move.setVisible(bool(doubt and doubt.start < doubt.end))
        answers = corrections_of(book.text) if book and doubt else ()
        self.take_back.setVisible(any(doubt and answer[:2] == doubt[:2] for answer in answers))
        self._workspace.cell_shown.emit(doubt)

    def _answer(self, move: chess.Move) -> None:
        if self._readings:
            self._store(in_figurines(self._readings.position.board.copy(), move))

    def _take_typed(self) -> None:
        """Store the moves that are typed, or say why they are none."""
        typed = self.typed.text().strip()
        if not typed or not self._readings or not self.doubt or not self.doubt.game:
            return
        settings = self._workspace.settings
        language = (self.doubt.game.read_in or ("san", "en"))[1]
        ranks = typing_ranks(settings.language, settings.notation)
        try:
            answer = typed if typed == NO_MOVE else typed_answer(typed, self._readings.position, language, ranks)
        except MoveError as error:
            self.reason.show_text(str(error))
            announce(self, str(error))
            self.typed.selectAll()
            return
        if answer:
            self._store(answer)

    def _store(self, answer: str) -> None:
        """Keep the answer for the cell that is shown, and decode the sheet again. An empty one takes it back."""
        document = self._workspace.document
        doubt = self.doubt
        book = document.book
        if not doubt or not book:
            return
        self._workspace.about_to_act.emit()
        self._commands.run("view.focus_moves")
        words = with_other_answers(book, doubt, answer, corrections_of(book.text)) if answer else ""
        self._resuming.stop()
        self._answered = document
        book_corrector(self._commands).keep(doubt.start, doubt.end, words)
        self._answered = None if document.book is book else document
        self._resuming.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.typed.clear()
            self._commands.run("view.focus_moves")
        elif not self.typed.hasFocus():  # its Enter is not the window's too
            super().keyPressEvent(event)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        """Let Enter confirm the cell that is asked about, or else go to the doubt that matters most."""
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent) or not self.isVisible():
            return False
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or event.isAutoRepeat():
            return False
        focus = QApplication.focusWidget()
        is_another_list = isinstance(focus, QAbstractItemView) and not focus.parentWidget().isAncestorOf(self)  # type: ignore[union-attr]
        if is_another_list or isinstance(focus, QLineEdit | QAbstractButton | QComboBox) or self._answered:
            return False
        if not self._is_asking:
            self._go_on()
        elif self.confirm.isVisible():
            self._confirm()
        else:
            self.typed.setFocus()
        return True
