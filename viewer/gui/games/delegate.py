"""Paints the game list. Qt's own delegate would ask the model seven things about every cell."""

from __future__ import annotations

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPalette
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from viewer.gui.games.model import BLACK, DATE, EVENT, NUMBER, OPENING, RESULT, WHITE, GameModel
from viewer.gui.own_games.marks import paint_mark
from viewer.gui.parts.theme import FAINT, SMALL_TEXT
from viewer.gui.parts.widgets import Index, styled

_ALIGNMENT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
MARK_GAP = 4  # pixels between the mark of a win or a loss and the result
_GAP = 10  # pixels between the event and the opening


class GameDelegate(QStyledItemDelegate):
    """The painter of the game list's cells, which lets a title run on across empty columns."""

    def __init__(self, table: QTableView, model: GameModel) -> None:
        super().__init__(table)
        self._table = table
        self._model = model
        self.has_second_line = False  # for the date, event and opening, where their columns have no room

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
            tint = palette.highlight().color()
            tint.setAlphaF(1 if has_keys else 0.2)
            painter.fillRect(cell, palette.base())
            painter.fillRect(cell, tint)
            role = QPalette.ColorRole.HighlightedText if has_keys else QPalette.ColorRole.Text
        last = self._last_of_title(index) if WHITE <= column <= RESULT else NUMBER
        if WHITE <= column <= last:
            area = self._table.visualRect(index.sibling(row, WHITE)) | self._table.visualRect(index.sibling(row, last))
            column = WHITE
            elide = Qt.TextElideMode.ElideMiddle  # chapters often differ only at the end
        elif column == EVENT and self._model.is_study:
            elide = Qt.TextElideMode.ElideMiddle
        area = area.adjusted(7, 0, -2, 0)
        painter.save()
        painter.setClipRect(cell, Qt.ClipOperation.IntersectClip)
        if self.has_second_line:
            area.setHeight(option.fontMetrics.height() + 6)
        if column == RESULT and self._model.marks_outcomes:
            side = option.fontMetrics.ascent() - 1
            outcome = self._model.outcome(row)
            if outcome is not None:
                paint_mark(
                    painter, QRectF(area.left(), area.center().y() - side // 2 + 1, side, side), outcome, palette
                )
            area.setLeft(area.left() + side + MARK_GAP)
        painter.setPen(palette.color(role))
        text = self._model.text(row, column)
        is_a_name = column in (WHITE, BLACK) and elide is Qt.TextElideMode.ElideRight
        if is_a_name and option.fontMetrics.elidedText(text, elide, area.width()) != text:
            text = text.partition(",")[0]  # a whole surname says more than a cut first name
        text = option.fontMetrics.elidedText(text, elide, area.width())
        painter.drawText(area, _ALIGNMENT, text)
        if self.has_second_line and index.column() != NUMBER:
            painter.setPen(palette.color(role if role == QPalette.ColorRole.HighlightedText else FAINT))
            painter.setFont(styled(option.font, SMALL_TEXT))
            left = self._table.columnWidth(NUMBER) + 7
            width = self._table.viewport().width() - left - 4
            self._paint_details(painter, row, QRect(left, area.bottom() - 3, width, option.fontMetrics.height()))
        painter.restore()

    def _paint_details(self, painter: QPainter, row: int, line: QRect) -> None:
        """Paint a game's date and event at the left of a line, and its opening at the right."""
        metrics = painter.fontMetrics()
        occasion = " · ".join(filter(None, (self._model.text(row, DATE), self._model.text(row, EVENT))))
        family = self._model.text(row, OPENING).partition(":")[0]
        room = max(line.width() * 2 // 5, line.width() - metrics.horizontalAdvance(occasion) - _GAP)
        family = metrics.elidedText(family, Qt.TextElideMode.ElideRight, room)
        room = line.width() - metrics.horizontalAdvance(family) - _GAP
        painter.drawText(line, _ALIGNMENT, metrics.elidedText(occasion, Qt.TextElideMode.ElideRight, room))
        painter.drawText(line, _ALIGNMENT | Qt.AlignmentFlag.AlignRight, family)

    def _last_of_title(self, index: Index) -> int:
        """Return the last of the empty columns that a row's title may run across, or NUMBER if there is none."""
        place = self._table.horizontalHeader().visualIndex
        last = NUMBER
        for column in (BLACK, RESULT):
            if self._model.text(index.row(), column) or place(column) != place(column - 1) + 1:
                break
            last = column
        return last
