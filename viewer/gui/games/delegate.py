"""Paints the game list. Qt's own delegate would ask the model seven things about every cell."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPalette
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from viewer.gui.games.model import GameModel
from viewer.gui.theme import FAINT
from viewer.gui.widgets import Index

_WHITE, _BLACK = 1, 2
_ALIGNMENT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class GameDelegate(QStyledItemDelegate):
    def __init__(self, table: QTableView, model: GameModel) -> None:
        super().__init__(table)
        self._table, self._model = table, model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell, row, column, palette = option.rect, index.row(), index.column(), option.palette
        area, role = cell, QPalette.ColorRole.Text if column else FAINT
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(cell, palette.highlight())
            role = QPalette.ColorRole.HighlightedText
        if column in (_WHITE, _BLACK) and not self._model.text(row, _BLACK):  # a title runs on across both players
            white, black = (self._table.visualRect(index.sibling(row, each)) for each in (_WHITE, _BLACK))
            if white.right() + 1 == black.left():
                area, column = white.united(black), _WHITE
        area = area.adjusted(7, 0, -2, 0)
        painter.save()
        painter.setClipRect(cell, Qt.ClipOperation.IntersectClip)
        painter.setPen(palette.color(role))
        text = option.fontMetrics.elidedText(self._model.text(row, column), Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, _ALIGNMENT, text)
        painter.restore()
