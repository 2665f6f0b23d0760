"""Paints the game list. Qt's own delegate would ask the model seven things about every cell."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPalette
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from viewer.gui.games.model import BLACK, NUMBER, RESULT, WHITE, GameModel
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import Index

_ALIGNMENT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class GameDelegate(QStyledItemDelegate):
    """The painter of the game list's cells, which lets a title run on across empty columns."""

    def __init__(self, table: QTableView, model: GameModel) -> None:
        super().__init__(table)
        self._table = table
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell = option.rect
        row = index.row()
        column = index.column()
        palette = option.palette
        area = cell
        elide = Qt.TextElideMode.ElideRight
        role = FAINT if column == NUMBER or self._model.lacks_diagram(row) else QPalette.ColorRole.Text
        if option.state & QStyle.StateFlag.State_Selected:
            # Only while the list has the keys, since Del and Ctrl+C are for the moves otherwise.
            has_keys = self._table.hasFocus()
            painter.fillRect(cell, palette.highlight() if has_keys else palette.mid())
            role = QPalette.ColorRole.HighlightedText if has_keys else QPalette.ColorRole.Text
        last = self._last_of_title(index) if WHITE <= column <= RESULT else NUMBER
        if WHITE <= column <= last:
            area = self._table.visualRect(index.sibling(row, WHITE)) | self._table.visualRect(index.sibling(row, last))
            column = WHITE
            elide = Qt.TextElideMode.ElideMiddle  # chapters often differ only at the end
        area = area.adjusted(7, 0, -2, 0)
        painter.save()
        painter.setClipRect(cell, Qt.ClipOperation.IntersectClip)
        painter.setPen(palette.color(role))
        text = option.fontMetrics.elidedText(self._model.text(row, column), elide, area.width())
        painter.drawText(area, _ALIGNMENT, text)
        painter.restore()

    def _last_of_title(self, index: Index) -> int:
        """Return the last of the empty columns that a row's title may run across, or NUMBER if there is none."""
        place = self._table.horizontalHeader().visualIndex
        last = NUMBER
        for column in (BLACK, RESULT):
            if self._model.text(index.row(), column) or place(column) != place(column - 1) + 1:
                break
            last = column
        return last
