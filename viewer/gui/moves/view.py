"""The move table: keeps the current move in view, and turns clicks into moves about the game."""

from __future__ import annotations

from itertools import product

from PySide6.QtCore import QEvent, QItemSelectionModel, QPointF, Qt
from PySide6.QtGui import QFontMetrics, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QToolTip

from viewer.base.translation import tr
from viewer.game.record import Node, path_to, variation_start
from viewer.gui.actions.commands import Commands
from viewer.gui.actions.correcting import correct_move
from viewer.gui.moves.delegate import MoveDelegate
from viewer.gui.moves.model import BLACK, BLACK_SECOND, NUMBER, WHITE, WHITE_SECOND, MoveModel, NoteSpan
from viewer.gui.moves.outline import long_variations
from viewer.gui.moves.variation_chooser import VariationChooser
from viewer.gui.parts.widgets import styled, tooltip
from viewer.writing.rows import MoveRow, NoteRow

_FEW_ROWS = 150  # get their heights all at once, so that the scroll bar is exact; more get them as they near the view
_MEASURED_ROWS = 80  # whose moves decide the width of the columns
_SHORTEST_CELL = "Nbxd7+!?"
_CELL_PADDING = 20
_FIGURE_GAP = 6
_DRAG_PIXELS = 8
_CONTEXT_MENU = (
    "edit.copy",
    "edit.copy_as",
    "edit.copy_position",
    "games.with_position",
    "",
    "study.keep_line",
    "study.comment",
    "study.comment_before",
    "study.mark",
    "study.diagram",
    "study.clear_arrows",
    "study.correct_move",
    "",
    "study.promote_variation",
    "study.delete_variation",
    "study.delete_from",
    "",
    "view.running_text",
)


class MoveTable(QTableView):
    """The table of the current game's moves and notes, which keeps the current move in view and follows clicks."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        workspace = commands.workspace
        self._commands = commands
        self._workspace = workspace
        self.moves = MoveModel(workspace)
        self.delegate = MoveDelegate(self, self.moves)
        self._fitted: set[int] = set()
        self._pressed_at = QPointF()
        self._is_fitting = False
        self.setModel(self.moves)
        self.setItemDelegate(self.delegate)
        self.setAccessibleName(tr("Moves"))
        self.setShowGrid(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # so scrolling paints only what is new
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setAutoScroll(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        # A bar that came and went would change the wrapping that decides whether it is needed.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setEnabled(False)
        self.verticalScrollBar().rangeChanged.connect(lambda _, most: self.verticalScrollBar().setEnabled(most > 0))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(NUMBER, QHeaderView.ResizeMode.Fixed)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        self.moves.modelReset.connect(self._lay_out)
        self.moves.rows_changed.connect(self._refit)
        self.verticalScrollBar().valueChanged.connect(lambda: self._fit_near(self.rowAt(0)))
        workspace.node_changed.connect(self._follow)
        self.chooser = VariationChooser(workspace, self)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(lambda point: commands.pop_up(_CONTEXT_MENU, self.mapToGlobal(point)))

    def _lay_out(self) -> None:
        """Size the columns and rows anew, after a change of the game or the font."""
        for column in (WHITE_SECOND, BLACK_SECOND):
            self.setColumnHidden(column, not self._workspace.settings.second_notation)
        self.horizontalHeader().setVisible(not self.moves.rows.is_running_text)
        self.setColumnWidth(NUMBER, self.fontMetrics().horizontalAdvance("000") + 16)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.verticalScrollBar().setSingleStep(self.fontMetrics().height())
        self.delegate.forget_layouts()
        self._refit()
        self._follow()

    def _refit(self) -> None:
        """Forget the heights of the rows, and compute those near the view again."""
        self._fitted.clear()
        self._fit_columns()
        self.delegate.forget_cells()
        self.viewport().update()
        self.updateGeometries()
        self._fit_near(self.rowAt(0))

    def _fit_columns(self) -> None:
        """Make White's column no wider than its moves need, so that Black's stand close beside them."""
        needed = self._measure_cells()
        half = (self.viewport().width() - self.columnWidth(NUMBER)) // 2
        is_compact = needed < half and not self._workspace.settings.second_notation
        mode = QHeaderView.ResizeMode.Fixed if is_compact else QHeaderView.ResizeMode.Stretch
        self.horizontalHeader().setSectionResizeMode(WHITE, mode)
        self.delegate.cell_width = needed if is_compact else 0
        if is_compact:
            self.setColumnWidth(WHITE, needed)

    def _measure_cells(self) -> int:
        """Return the width that a move needs with its evaluation and clock, and tell the delegate that of a clock."""
        bold = QFontMetrics(styled(self.font(), bold=True))
        small = QFontMetrics(self.delegate.figure_font())
        move_width = bold.horizontalAdvance(_SHORTEST_CELL)
        evaluation_width = clock_width = 0
        for row, column in product(range(min(_MEASURED_ROWS, len(self.moves.rows))), (WHITE, BLACK)):
            node = self.moves.node_at(row, column)
            if not node:
                continue
            evaluation, clock = self.moves.figures(node)
            move_width = max(move_width, bold.horizontalAdvance(self.moves.text(row, column)))
            if evaluation:
                evaluation_width = max(evaluation_width, small.horizontalAdvance(evaluation) + _FIGURE_GAP)
            if clock:
                clock_width = max(clock_width, small.horizontalAdvance(clock) + _FIGURE_GAP)
        self.delegate.clock_width = clock_width
        return move_width + evaluation_width + clock_width + _CELL_PADDING

    def _fit_near(self, centre: int) -> None:
        """Give their heights to the rows within a page, and keep in its place what is in view."""
        count = len(self.moves.rows)
        top = self.rowAt(0)
        if self._is_fitting or not self.isVisible() or not 0 <= centre < count:
            return
        self._is_fitting = True
        was_at = self.rowViewportPosition(top)
        heights = {}
        for rows in (range(centre, count), range(centre - 1, -1, -1)):
            room = self.viewport().height()
            for row in rows:
                if room < 0 and count > _FEW_ROWS:
                    break
                if row not in self._fitted:
                    is_move = isinstance(self.moves.rows[row], MoveRow)
                    heights[row] = (
                        self.verticalHeader().defaultSectionSize() if is_move else self.delegate.note_height(row)
                    )
                room -= heights.get(row) or self.rowHeight(row)
        self._fitted.update(heights)
        changed = [(row, height) for row, height in heights.items() if height != self.rowHeight(row)]
        if changed:
            self.verticalHeader().blockSignals(True)  # or each would have the place of every row counted again
            for row, height in changed:
                self.setRowHeight(row, height)
            self.verticalHeader().blockSignals(False)
            self.updateGeometries()
            if self.rowViewportPosition(min(changed)[0]) < self.viewport().height():  # rows below move nothing
                self.viewport().update()
            bar = self.verticalScrollBar()
            if not bar.isSliderDown():
                bar.setValue(bar.value() + self.rowViewportPosition(top) - was_at)
        self._is_fitting = False

    def toggle_fold(self, first: Node | None = None) -> None:
        """Fold or unfold the variation that starts at `first`, or else the one that holds the current move."""
        document = self._workspace.document
        first = first or variation_start(document.node)
        if first:
            self.moves.toggle_fold(first)
            if self.moves.rows.hiding(document.node):
                document.go_to(first)

    def fold_all(self, fold: bool) -> None:
        """Fold all long variations, or unfold them."""
        document = self._workspace.document
        folded = long_variations(document.game.root) if fold else set()
        document.go_to(next((node for node in path_to(document.node) if node in folded), None))
        self.moves.show_folded(folded)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = event.rect()
        rows = self.moves.rows
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, self.palette().base())
            first = self.rowAt(area.top())
            last = self.rowAt(area.bottom())
            for row in range(first, len(rows) if last < 0 else last + 1) if first >= 0 else ():
                if not isinstance(rows[row], MoveRow):
                    self.delegate.paint_note(painter, row)
        super().paintEvent(event)

    def showEvent(self, event: QEvent) -> None:
        self._refit()
        self._follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.delegate.forget_layouts()
            self._refit()
        self._follow()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange) and hasattr(self, "_is_fitting"):
            self._lay_out()

    def _follow(self) -> None:
        """Highlight the current move, unfold what hides it, and scroll it into view."""
        document = self._workspace.document
        delegate = self.delegate
        if document.game.root is not self.moves.rows.root:  # the model is about to follow
            return
        for first in self.moves.rows.hiding(document.node):
            if self.moves.rows.hiding(document.node):
                self.moves.toggle_fold(first)
        selected = set(document.selection())
        cell = self.moves.cell_of(document.node)
        for row in (delegate.current_row, cell[0] if cell else None):
            if row is not None:
                self.viewport().update(0, self.rowViewportPosition(row), self.width(), self.rowHeight(row))
        if selected != delegate.selected:
            self.viewport().update()
        delegate.current = document.node
        delegate.current_row = cell[0] if cell else None
        delegate.selected = selected
        bar = self.verticalScrollBar()
        if not cell:
            bar.setValue(0)
            return
        row, column = cell
        self._fit_near(row)
        self.selectionModel().setCurrentIndex(self.moves.index(row, column), QItemSelectionModel.SelectionFlag.NoUpdate)
        top = float(self.rowViewportPosition(row))
        height = float(self.rowHeight(row))
        room = self.viewport().height()
        if column == NUMBER:
            note_layout = delegate.note_layout(row)
            area = note_layout.area_of(
                next(span for span in note_layout.spans if span.node is document.node and span.look == "move")
            )
            top = delegate.text_corner(row).y() + area.top()
            height = area.height()
        chooser = self.chooser.sizeHint().height() if len(document.node.children) > 1 else 0
        with_notes = self._end_of_notes(row) - top
        # The move ends at a third of the height, or stands as much higher as its notes need.
        wanted_top = max(0, min(room / 3 - height, room - chooser - with_notes))
        bar.setValue(round(bar.value() + top - wanted_top))

    def _end_of_notes(self, row: int) -> int:
        """Return where in the view the notes and variations end that belong to the moves of this row."""
        rows = self.moves.rows
        own = rows[row]
        depth = own.depth if isinstance(own, NoteRow) else 0
        bottom = self.rowViewportPosition(row) + self.rowHeight(row)
        out_of_reach = bottom + self.viewport().height()
        for below in range(row + 1, len(rows)):
            entry = rows[below]
            if isinstance(entry, MoveRow) or bottom > out_of_reach:
                break
            if isinstance(entry, NoteRow) and entry.depth <= depth and any(part.is_move for part in entry.parts):
                break
            bottom += self.rowHeight(below)
        return bottom

    def span_at(self, point: QPointF) -> NoteSpan | None:
        """Return the move, comment or choice at a point of the view, or None."""
        row = self.rowAt(int(point.y()))
        column = self.columnAt(int(point.x()))
        if row < 0:
            return None
        if isinstance(self.moves.rows[row], MoveRow):
            node = self.moves.node_at(row, max(column, 1))
            return NoteSpan("", "move", node) if node else None
        return self.delegate.note_layout(row).span_at(point - self.delegate.text_corner(row))

    def _fold_at(self, point: QPointF) -> Node | None:
        """Return the first move of the variation whose fold mark is at this point, or None."""
        row = self.rowAt(int(point.y()))
        return self.moves.rows.foldable_at(row) if row >= 0 and self.delegate.fold_mark(row).contains(point) else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        first = self._fold_at(event.position())
        if first and event.button() == Qt.MouseButton.LeftButton:
            self.toggle_fold(first)
            return
        span = self.span_at(event.position())
        document = self._workspace.document
        if not span or (event.button() != Qt.MouseButton.LeftButton and span.node in self.delegate.selected):
            return
        if span.choice and event.button() == Qt.MouseButton.LeftButton:
            correct_move(self._commands, document.here()._replace(node=span.node), span.choice, span.follows)
        else:
            scrolled = self.verticalScrollBar().value()
            document.go_to(span.node, extend=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
            self.verticalScrollBar().setValue(scrolled)  # the table must not move under the pointer
        self._pressed_at = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        span = self.span_at(event.position())
        document = self._workspace.document
        clickable = (span and span.look in ("move", "choice")) or self._fold_at(event.position())
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if clickable else Qt.CursorShape.ArrowCursor)
        dragging = (
            event.buttons() & Qt.MouseButton.LeftButton
            and (event.position() - self._pressed_at).manhattanLength() > _DRAG_PIXELS
        )
        if span and span.look == "move" and span.node is not document.node and dragging:
            scrolled = self.verticalScrollBar().value()
            document.go_to(span.node, extend=True)
            if self.viewport().rect().contains(event.position().toPoint()):
                self.verticalScrollBar().setValue(scrolled)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._fold_at(event.position()):
            self.mousePressEvent(event)
            return
        span = self.span_at(event.position())
        if span and span.look == "comment":
            self._commands["study.comment"].trigger()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # every key is one of the window's actions

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        span = self.span_at(QPointF(event.pos()))
        QToolTip.showText(
            event.globalPos(), tooltip(self.moves.in_words(span.node)) if span and span.look == "move" else "", self
        )
        return True
