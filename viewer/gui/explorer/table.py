"""A row for each move, with a bar of its results."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from viewer.base.translation import number_text, tr, tr_noop
from viewer.gui.engine.bar import BLACK, WHITE
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import LIST_KEYS, Index, KeepKeys, styled

if TYPE_CHECKING:
    from viewer.library.search.positions.tree import Branch

MOVE, GAMES, RESULTS, RATING, YEAR = range(5)
_HEADINGS = (tr_noop("Move"), tr_noop("Games"), tr_noop("Results"), tr_noop("Rating"), tr_noop("Last"))
_SHARES = ((WHITE, QColor("#222")), (QColor("#a4a7ad"), QColor("#111")), (BLACK, QColor("#fff")))  # fill and ink
_LETTERS_NEEDED = {RATING: 36, YEAR: 43}  # a narrow pane keeps its bars
_NUMBERS = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _ResultBars(QStyledItemDelegate):
    """A delegate that paints the shares of White's wins, draws and Black's wins as one bar."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, option.fontMetrics.height() + 8)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        counts = index.data(Qt.ItemDataRole.UserRole)
        if not counts or not sum(counts):
            return
        area = QRectF(option.rect).adjusted(8.5, 3.5, -4.5, -3.5)
        outline = QPainterPath()
        outline.addRoundedRect(area, 3, 3)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(styled(option.font, 0.85))
        painter.setClipPath(outline)
        left = area.left()
        for count, (fill, ink) in zip(counts, _SHARES, strict=True):
            share = QRectF(left, area.top(), area.width() * count / sum(counts), area.height())
            text = f"{count / sum(counts):.0%}"
            left = share.right()
            painter.fillRect(share, fill)
            painter.setPen(ink)
            if painter.fontMetrics().horizontalAdvance(text) < share.width() - 2:
                painter.drawText(share, Qt.AlignmentFlag.AlignCenter, text)
        painter.setClipping(False)
        painter.strokePath(outline, QColor(128, 128, 128, 170))
        painter.restore()


class BranchTable(QTreeWidget):
    """The Explorer's table, with a row for each move: its games, results, average rating and last year."""

    def __init__(self) -> None:
        super().__init__(columnCount=len(_HEADINGS))
        self.branches: list[Branch] = []
        self.setAccessibleName(tr("Moves played in this position"))
        self.setHeaderLabels([tr(heading) for heading in _HEADINGS])
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setItemDelegateForColumn(RESULTS, _ResultBars(self))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(RESULTS, QHeaderView.ResizeMode.Stretch)
        self.headerItem().setTextAlignment(RESULTS, Qt.AlignmentFlag.AlignCenter)
        self.headerItem().setToolTip(RATING, tr("The average of those who played the move"))
        self.headerItem().setToolTip(YEAR, tr("The last year in which it was played"))
        KeepKeys(self, *LIST_KEYS)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        letters = self.width() / self.fontMetrics().horizontalAdvance("0")
        for column, least in _LETTERS_NEEDED.items():
            self.setColumnHidden(column, letters < least)

    def show_branches(self, branches: list[Branch], names: list[str]) -> None:
        """Fills the table with one row for each move played from the position."""
        self.branches = branches
        self.clear()
        self.addTopLevelItems([self._row(branch, name) for branch, name in zip(branches, names, strict=True)])

    def _row(self, branch: Branch, name: str) -> QTreeWidgetItem:
        """Builds a move's row, with its games, results, rating and last year."""
        games = number_text(branch.games) if branch.games else ""
        known = (branch.rating, branch.last_year)
        item = QTreeWidgetItem(
            [name, games, "" if games else "  " + tr("only in variations"), *(str(figure or "") for figure in known)]
        )
        item.setFont(MOVE, styled(self.font(), bold=True))
        item.setForeground(RESULTS, self.palette().color(FAINT))
        item.setData(RESULTS, Qt.ItemDataRole.UserRole, [branch.white_wins, branch.draws, branch.black_wins])
        words = tr(
            "White won {white:,}, {draws:,} drawn, Black won {black:,}",
            white=branch.white_wins,
            draws=branch.draws,
            black=branch.black_wins,
        )
        item.setToolTip(RESULTS, words if games else "")
        item.setData(RESULTS, Qt.ItemDataRole.AccessibleTextRole, words)
        for number in (GAMES, RATING, YEAR):
            item.setTextAlignment(number, _NUMBERS)
        return item
