"""The game list's table, which fits whole columns into its width and lets rows be selected and dragged."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import accumulate

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QPoint, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from viewer.base.translation import tr
from viewer.gui.games.delegate import MARK_GAP, GameDelegate
from viewer.gui.games.dragging import carries_games, drag_games
from viewer.gui.games.model import BLACK, COLUMNS, EVENT, NUMBER, OPENING, RESULT, WHITE, GameModel
from viewer.gui.parts.widgets import LIST_KEYS, KeepKeys
from viewer.library.order import Order

_THROUGH_THE_MOVES = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End)
_PADDING = 12
_LETTERS_OF_A_BEGINNING = 12
_MOST_LETTERS_TAKEN = 14  # from the two names together, in a narrow list
_FEWEST_DIGITS = 3  # the heading needs room for its arrow


class GameTable(QTableView):
    """The table view of the game list, whose rows can be selected, and dragged to another place or tab."""

    dropped_at = Signal(int)  # the row above which the selected games were let go

    def __init__(self, model: GameModel, keys: Mapping[QAction, QKeySequence.StandardKey]) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self._digits = _FEWEST_DIGITS
        self._fitting = self._dragged = False
        self._keys = keys
        self._pressed_at: QPoint | None = None
        self._drop_row: int | None = None
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setAccessibleName(tr("Games"))
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setModel(model)
        self._model = model
        self.delegate = GameDelegate(self, model)
        self.setItemDelegate(self.delegate)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        header.setSelectionModel(QItemSelectionModel(model, header))  # or each repaint asks about every selected row
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setMinimumSectionSize(_PADDING)  # Qt's own follows the font's widest letter
        header.setSortIndicator(NUMBER, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSectionsMovable(True)
        header.sectionResized.connect(self._column_resized)
        KeepKeys(self, *LIST_KEYS)

    def make_room_for(self, games: int) -> None:
        """Fit the columns, with a number column for this many games."""
        self._digits = max(_FEWEST_DIGITS, len(str(games)))
        self._fit_columns()

    def selected_rows(self) -> list[range]:
        """Returns the selection as ranges of rows, from the top down."""
        selection = self.selectionModel().selection()
        parts = (selection.at(index) for index in range(selection.count()))
        return sorted((range(part.top(), part.bottom() + 1) for part in parts), key=lambda rows: rows.start)

    def select_rows(self, rows: Order, current: int | None) -> None:
        """Select these rows, and scroll to the row `current`."""
        model = self.model()
        selection = QItemSelection()
        flags = QItemSelectionModel.SelectionFlag
        if current is not None and current != self.currentIndex().row():
            self.selectionModel().setCurrentIndex(model.index(current, 0), flags.NoUpdate)
            self.show_current_row()
        if Order(*self.selected_rows()) != rows:
            for run in rows.runs:
                selection.select(model.index(run.start, 0), model.index(run.stop - 1, model.columnCount() - 1))
            self.selectionModel().select(selection, flags.ClearAndSelect)

    def show_current_row(self) -> None:
        """Scrolls the current row into view without scrolling sideways."""
        self.updateGeometries()  # or the scroll bar may not yet reach new rows
        across = self.horizontalScrollBar().value()
        self.scrollTo(self.currentIndex())
        self.horizontalScrollBar().setValue(across)

    def showEvent(self, _: QShowEvent) -> None:
        self.show_current_row()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        action = self._action_of(event)
        if event.key() in _THROUGH_THE_MOVES:  # they come here only at the game's end, where their action is off
            event.ignore()
        elif action:
            action.trigger()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and self._action_of(event):
            event.accept()
            return True
        return super().event(event)

    def _action_of(self, event: QKeyEvent) -> QAction | None:
        """Return the command, such as Copy Games, that a key stands for while the list has the focus."""
        is_for_the_window = event.modifiers() == Qt.KeyboardModifier.ShiftModifier or event.key() == Qt.Key.Key_D
        return (
            None
            if is_for_the_window
            else next((action for action, key in self._keys.items() if event.matches(key)), None)
        )

    # Qt's own dragging lists every selected cell at each move of the mouse, and there may be millions.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        point = event.position().toPoint()
        self._pressed_at = (
            point if event.button() == Qt.MouseButton.LeftButton and self.indexAt(point).isValid() else None
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        start = self._pressed_at if event.buttons() & Qt.MouseButton.LeftButton else None
        if start and (event.position().toPoint() - start).manhattanLength() > QApplication.startDragDistance():
            self._pressed_at = None
            drag_games(self, sum(map(len, self.selected_rows())))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(carries_games(event))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        y = round(event.position().y())
        height = self.verticalHeader().defaultSectionSize()
        bar = self.verticalScrollBar()
        if y > self.viewport().height() - height:
            bar.setValue(bar.value() + 1)
        elif y < height:
            bar.setValue(bar.value() - 1)
        self._show_drop_row(self._gap_at(y))
        event.setDropAction(Qt.DropAction.MoveAction)
        event.accept()

    def dragLeaveEvent(self, _: QDragLeaveEvent) -> None:
        self._show_drop_row(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self._show_drop_row(None)
        if carries_games(event):
            event.accept()
            self.dropped_at.emit(self._gap_at(round(event.position().y())))

    def _gap_at(self, y: int) -> int:
        """Return the row above which games would land if they were dropped at this height."""
        row = self.rowAt(y + self.verticalHeader().defaultSectionSize() // 2)
        return self.model().rowCount() if row < 0 else row

    def _show_drop_row(self, row: int | None) -> None:
        """Marks the row at which dragged games would land; None clears the mark."""
        self._drop_row = row
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        row = self._drop_row
        if row is not None:
            y = self.rowViewportPosition(row - 1) + self.rowHeight(row - 1) if row else 1
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, y - 1, self.width(), 3, self.palette().text())

    def _column_resized(self) -> None:
        """Notes that the user has resized a column, unless the table was fitting it."""
        self._dragged = self._dragged or not self._fitting

    def _fit_columns(self) -> None:
        """Share the width among the columns, until the user drags an edge. A narrow list gets two lines a game."""
        letter = self.fontMetrics().horizontalAdvance("0")
        widths = [letter * letters + _PADDING for _, _, letters in COLUMNS]
        widths[NUMBER] = self.fontMetrics().horizontalAdvance("0" * self._digits) + _PADDING - 2
        widths[RESULT] = self.fontMetrics().horizontalAdvance(tr(COLUMNS[RESULT].heading)) + _PADDING + 3
        if self._model.marks_outcomes:
            marked = self.fontMetrics().ascent() + MARK_GAP + self.fontMetrics().horizontalAdvance("½–½") + _PADDING
            widths[RESULT] = max(widths[RESULT], marked)
        room = self.viewport().width()
        if self._model.is_study:
            widths[OPENING] = letter * _LETTERS_OF_A_BEGINNING + _PADDING
            has_room = room >= widths[NUMBER] + widths[EVENT] + widths[OPENING]
            shown = [NUMBER, EVENT, OPENING] if has_room else [NUMBER, EVENT]
            widths[EVENT] += room - sum(widths[column] for column in shown)
        else:
            fitting = sum(edge <= room for edge in accumulate(widths))
            shown = list(range(fitting if fitting > OPENING else RESULT + 1))
            spare = max(room - sum(widths[column] for column in shown), -_MOST_LETTERS_TAKEN * letter)
            names = widths[WHITE] + widths[BLACK] + spare
            heading = self.fontMetrics().horizontalAdvance(tr(COLUMNS[BLACK].heading)) + _PADDING
            widths[BLACK] = max(names - names // 2, heading)
            widths[WHITE] = names - widths[BLACK]
        self._fitting = True
        for column, width in enumerate(widths):
            self.setColumnHidden(column, column not in shown)
            if column == NUMBER or not self._dragged:
                self.setColumnWidth(column, width)
        self._fitting = False
        self.delegate.has_second_line = EVENT not in shown
        lines = 2 if self.delegate.has_second_line else 1
        height = lines * self.fontMetrics().height() + 7
        if self.verticalHeader().defaultSectionSize() != height:
            self.verticalHeader().setDefaultSectionSize(height)
