"""The game list's table, which fits whole columns into its width."""

from __future__ import annotations

from itertools import accumulate

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from viewer.gui.games.delegate import GameDelegate
from viewer.gui.games.model import BLACK, COLUMNS, NUMBER, RESULT, WHITE, GameModel
from viewer.gui.parts.widgets import LIST_KEYS, KeepKeys

_THROUGH_THE_MOVES = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End)
_PADDING = 12
_FEWEST_DIGITS = 3  # the heading needs room for its arrow


class GameTable(QTableView):
    def __init__(self, model: GameModel) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self._digits = _FEWEST_DIGITS
        self._fitting = self._dragged = False
        self.setAccessibleName("Games")
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setModel(model)
        self.setItemDelegate(GameDelegate(self, model))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setSortIndicator(NUMBER, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSectionsMovable(True)
        header.sectionResized.connect(self._column_resized)
        KeepKeys(self, *LIST_KEYS)

    def make_room_for(self, games: int) -> None:
        self._digits = max(_FEWEST_DIGITS, len(str(games)))
        if self.verticalHeader().defaultSectionSize() != (height := self.fontMetrics().height() + 7):
            self.verticalHeader().setDefaultSectionSize(height)
        self._fit_columns()

    def show_current_row(self) -> None:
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
        if event.key() in _THROUGH_THE_MOVES:  # they come here only at the game's end, where their action is off
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _column_resized(self) -> None:
        self._dragged = self._dragged or not self._fitting

    def _fit_columns(self) -> None:
        """The players share what the other columns in view leave, until the user drags a column's edge."""
        letter = self.fontMetrics().horizontalAdvance("0")
        widths = [letter * letters + _PADDING for _, _, letters in COLUMNS]
        widths[NUMBER] = letter * self._digits + _PADDING - 2
        widths[RESULT] = self.fontMetrics().horizontalAdvance(COLUMNS[RESULT][0]) + _PADDING + 3
        room, edges = self.viewport().width(), list(accumulate(widths))[RESULT:]
        spare = room - max((edge for edge in edges if edge <= room), default=edges[0])
        spare = max(spare, -3 * letter)
        widths[WHITE] += spare // 2
        widths[BLACK] += spare - spare // 2
        self._fitting = True
        for column, width in enumerate(widths[:WHITE] if self._dragged else widths):
            self.setColumnWidth(column, width)
        self._fitting = False
