"""Paints the cells of the move table."""

from __future__ import annotations

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPalette, QPen
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView

from viewer.game.record import Node
from viewer.gui.moves.marks import mark_colour, mark_of
from viewer.gui.moves.model import BLACK, NUMBER, WHITE, MoveModel
from viewer.gui.moves.note_layout import NoteLayout
from viewer.gui.moves.outline import Row
from viewer.gui.parts.theme import FAINT, WARNING
from viewer.gui.parts.widgets import Index, styled
from viewer.writing.rows import MoveRow, NoteRow

_PADDING = 5
_INDENT = 13
_DEEPEST_INDENT = 8
_REMEMBERED_ROWS = 2000
_FIGURE_SCALE = 0.82
_FOLD_MARK = 4  # half its width


class MoveDelegate(QStyledItemDelegate):
    """The painter of the move table's cells and rows of notes, which caches their layouts."""

    def __init__(self, view: QTableView, model: MoveModel) -> None:
        super().__init__(view)
        self._view = view
        self._model = model
        # By the row's identity, which outlasts edits to other lines.
        self._note_layouts: dict[tuple[int, str, bool], tuple[Row, NoteLayout]] = {}
        self._elided: dict[tuple[int, int], str] = {}
        self._fonts: dict[tuple[bool, bool], QFont] = {}
        self.cell_width = 0  # of a move with its figures; the last column may be wider
        self.clock_width = 0
        self.current: Node | None = None
        self.current_row: int | None = None
        self.selected: set[Node] = set()

    def forget_layouts(self) -> None:
        """Clears the cached note layouts, elided texts and fonts."""
        for cache in (self._note_layouts, self._elided, self._fonts):
            cache.clear()

    def forget_cells(self) -> None:
        """Clears the cached elided texts, and the note layouts if there are too many."""
        self._elided.clear()
        if len(self._note_layouts) > _REMEMBERED_ROWS:
            self._note_layouts.clear()

    def _font(self, bold: bool, underlined: bool) -> QFont:
        """Returns the view's font in this style, from a cache."""
        if (bold, underlined) not in self._fonts:
            self._fonts[bold, underlined] = styled(self._view.font(), bold=bold)
            self._fonts[bold, underlined].setUnderline(underlined)
        return self._fonts[bold, underlined]

    def _depth(self, row: int) -> int:
        """Return how many levels a row is indented."""
        entry = self._model.rows[row]
        return min(entry.depth, _DEEPEST_INDENT) if isinstance(entry, NoteRow) else 0

    def text_corner(self, row: int) -> QPointF:
        """Return the top left corner of the text in a row of notes."""
        return QPointF(10 + _INDENT * self._depth(row), self._view.rowViewportPosition(row) + _PADDING)

    def note_layout(self, row: int) -> NoteLayout:
        """Return the wrapped text of a row of notes."""
        entry = self._model.rows[row]
        key = (id(entry), entry.label if isinstance(entry, NoteRow) else "", self._model.is_scratch(row))
        if key not in self._note_layouts:
            view = self._view
            depth = self._depth(row)
            width = view.viewport().width() - 18 - _INDENT * depth
            self._note_layouts[key] = (
                entry,
                NoteLayout(self._model.spans(row), view.font(), view.palette(), width=width),
            )
        return self._note_layouts[key][1]

    def note_height(self, row: int) -> int:
        """Returns the height in pixels of a row of notes, with its padding."""
        return round(self.note_layout(row).height) + 2 * _PADDING - 2

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if isinstance(self._model.rows[index.row()], MoveRow):
            self._paint_move(painter, QRectF(option.rect), index.row(), index.column())

    def paint_note(self, painter: QPainter, row: int) -> None:
        """Paint a row of notes across all columns. Qt's own spans would make each edit slow in a long table."""
        view = self._view
        depth = self._depth(row)
        area = QRectF(0, view.rowViewportPosition(row), view.viewport().width(), view.rowHeight(row))
        first = self._model.rows.foldable_at(row)
        if depth or not self._model.rows.is_running_text:
            painter.fillRect(area, view.palette().alternateBase())
        if self._model.is_scratch(row):
            painter.setPen(QPen(view.palette().link(), 1, Qt.PenStyle.DashLine))
            painter.drawRect(area.adjusted(3, 1, -3, -2))
        for level in range(depth):
            top = area.top() + (view.fontMetrics().height() + _PADDING if first and level == depth - 1 else 0)
            painter.fillRect(QRectF(11 + _INDENT * level, top, 2, area.bottom() - top), view.palette().mid())
        if first:
            self._paint_fold_mark(painter, self.fold_mark(row).center(), first in self._model.rows.folded)
        if self.current:
            self.note_layout(row).paint(painter, self.text_corner(row), self.current, self.selected)

    def fold_mark(self, row: int) -> QRectF:
        """Return the area in which a click folds the variation that starts in this row."""
        corner = self.text_corner(row)
        height = self._view.fontMetrics().height()
        return QRectF(corner.x() - 21, corner.y() - _PADDING, 20, height + 2 * _PADDING)

    def _paint_fold_mark(self, painter: QPainter, centre: QPointF, folded: bool) -> None:
        """Paints the triangle that shows whether a variation is folded."""
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(centre)
        painter.rotate(-90 if folded else 0)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self._view.palette().color(FAINT))
        painter.drawPolygon(
            [
                QPointF(-_FOLD_MARK - 1, -_FOLD_MARK + 1),
                QPointF(_FOLD_MARK + 1, -_FOLD_MARK + 1),
                QPointF(0, _FOLD_MARK),
            ]
        )
        painter.restore()

    def figure_font(self) -> QFont:
        """Return the font of the evaluations and clocks."""
        return styled(self._view.font(), _FIGURE_SCALE)

    def _paint_figures(self, painter: QPainter, area: QRectF, node: Node, move_text: str) -> None:
        """Paint a move's evaluation and clock at the right of its cell, as far as the move leaves room."""
        evaluation, clock = self._model.figures(node)
        if not evaluation and not clock:
            return
        free = area.adjusted(painter.fontMetrics().horizontalAdvance(move_text) + 2 * _PADDING, 0, -_PADDING, 0)
        role = QPalette.ColorRole.HighlightedText if node is self.current else FAINT
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.save()
        painter.setFont(self.figure_font())
        painter.setPen(self._view.palette().color(role))
        evaluation_width = painter.fontMetrics().horizontalAdvance(evaluation)
        clock_width = max(self.clock_width, painter.fontMetrics().horizontalAdvance(clock))
        if evaluation_width + clock_width <= free.width():
            painter.drawText(free, right, clock)
            free.adjust(0, 0, -clock_width, 0)
        if evaluation_width <= free.width():
            painter.drawText(free, right, evaluation)
        painter.restore()

    def _paint_move(self, painter: QPainter, area: QRectF, row: int, column: int) -> None:
        """Paint a move's cell or a move number."""
        node = self._model.node_at(row, column)
        palette = self._view.palette()
        is_move = node is not None and column in (WHITE, BLACK)
        in_doubt = bool(node and is_move and (node.candidates or node.is_repaired))
        mark = mark_of(node) if node and is_move else None
        colour = palette.color(QPalette.ColorRole.Text if is_move else FAINT)
        if in_doubt:
            colour = palette.color(WARNING)
        elif mark:
            colour = mark_colour(mark, palette)
        if self.cell_width and is_move:
            text_width = QFontMetrics(self._font(True, False)).horizontalAdvance(self._model.text(row, column))
            area.setWidth(min(area.width(), max(self.cell_width, text_width + 3 * _PADDING)))
        if node and node is self.current:
            painter.fillRect(area, palette.highlight())
            colour = palette.highlightedText().color()
        elif node in self.selected:
            tint = palette.highlight().color()
            tint.setAlpha(70)
            painter.fillRect(area, tint)
        painter.setFont(self._font(is_move, in_doubt))
        if node and is_move:
            self._paint_figures(painter, area, node, self._model.text(row, column))
        painter.setPen(colour)
        area = area.adjusted(7, 0, -8 if column == NUMBER else 0, 0)
        if (row, column) not in self._elided:
            text = self._model.text(row, column)
            room = int(area.width()) + (6 if column == NUMBER else 0)
            self._elided[row, column] = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
        text = self._elided[row, column]
        side = Qt.AlignmentFlag.AlignRight if column == NUMBER else Qt.AlignmentFlag.AlignLeft
        painter.drawText(area, side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, text)
