"""The move table: keeps the current move in view, and turns clicks into moves about the game."""

from __future__ import annotations

import time

from PySide6.QtCore import QEvent, QItemSelectionModel, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QToolTip

from viewer.gui.moves.delegate import MoveDelegate
from viewer.gui.moves.model import BLACK_SECOND, NUMBER, WHITE_SECOND, MoveModel, Span
from viewer.gui.parts.widgets import tooltip
from viewer.gui.state.workspace import Workspace
from viewer.writing.rows import MoveRow

_FITTING_SECONDS = 0.03  # at a time; a huge tree gets its row heights over several turns of the event loop


class MoveTable(QTableView):
    choice_clicked = Signal(Span)
    comment_double_clicked = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self.moves = workspace, MoveModel(workspace)
        self.delegate = MoveDelegate(self, self.moves)
        self._unfitted: list[int] = []
        self._pressed_at = QPointF()
        self._fit_later = QTimer(self, singleShot=True, interval=0)
        self._fit_later.timeout.connect(self._fit_some)
        self.setModel(self.moves)
        self.setItemDelegate(self.delegate)
        self.setAccessibleName("Moves")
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
        workspace.node_changed.connect(self._follow)

    def _lay_out(self) -> None:
        for column in (WHITE_SECOND, BLACK_SECOND):
            self.setColumnHidden(column, not self._workspace.settings.second_notation)
        self.setColumnWidth(NUMBER, self.fontMetrics().horizontalAdvance("000") + 16)
        self.verticalHeader().setDefaultSectionSize(height := self.fontMetrics().height() + 9)
        for row in range(len(self.moves.rows)):
            if self.rowHeight(row) != height:  # the header keeps the last game's heights through a reset
                self.setRowHeight(row, height)
        self.verticalScrollBar().setSingleStep(self.fontMetrics().height())
        self.clearSpans()
        self._refit()

    def _refit(self) -> None:
        self.delegate.forget_layouts()
        current = self.moves.cells.get(self._workspace.document.node, (0, 0))[0]
        notes = (row for row, entry in enumerate(self.moves.rows) if not isinstance(entry, MoveRow))
        self._unfitted = sorted(notes, key=lambda row: -abs(row - current))
        if self.isVisible():
            self._fit_some()

    def _fit_some(self) -> None:
        deadline = time.monotonic() + _FITTING_SECONDS
        while self._unfitted and time.monotonic() < deadline:
            row = self._unfitted.pop()
            if self.columnSpan(row, 0) == 1:
                self.setSpan(row, 0, 1, self.moves.columnCount())
            self.setRowHeight(row, self.delegate.note_height(row))
        if self._unfitted:
            self._fit_later.start()
        self.updateGeometries()
        self._follow()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), self.palette().base())
        super().paintEvent(event)

    def showEvent(self, event: QEvent) -> None:
        self._fit_some()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._refit()
        else:
            self._follow()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange) and hasattr(self, "_fit_later"):
            self._lay_out()

    def _follow(self) -> None:
        document, delegate = self._workspace.document, self.delegate
        selected = set(document.selection())
        for node in {delegate.current, document.node} | (selected ^ delegate.selected):
            if node and node in self.moves.cells:
                row = self.moves.cells[node][0]
                self.viewport().update(0, self.rowViewportPosition(row), self.width(), self.rowHeight(row))
        delegate.current, delegate.selected = document.node, selected
        bar = self.verticalScrollBar()
        if document.node not in self.moves.cells:
            bar.setValue(0)
            return
        row, column = self.moves.cells[document.node]
        self.selectionModel().setCurrentIndex(self.moves.index(row, column), QItemSelectionModel.SelectionFlag.NoUpdate)
        top = float(self.rowViewportPosition(row))
        height = float(self.rowHeight(row))
        room = self.viewport().height()
        if column == NUMBER:
            flow = delegate.flow(row)
            area = flow.area_of(next(span for span in flow.spans if span.node is document.node and span.look == "move"))
            top, height = delegate.text_corner(row).y() + area.top(), area.height()
        # Keep what comes next in view too: the following moves, or this move's comment.
        following = self.rowHeight(row + 1) if row + 1 < len(self.moves.rows) and column != NUMBER else 0
        below, above = min(max(following, 2 * height), room * 0.6), min(height, room * 0.1)
        bar.setValue(round(bar.value() + min(top - above, max(0, top + height + below - room))))

    def span_at(self, point: QPointF) -> Span | None:
        row, column = self.rowAt(int(point.y())), self.columnAt(int(point.x()))
        if row < 0:
            return None
        if isinstance(self.moves.rows[row], MoveRow):
            node = self.moves.node_at(row, max(column, 1))
            return Span("", "move", node) if node else None
        return self.delegate.flow(row).span_at(point - self.delegate.text_corner(row))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        span, document = self.span_at(event.position()), self._workspace.document
        if not span or (event.button() != Qt.MouseButton.LeftButton and span.node in self.delegate.selected):
            return
        if span.choice and event.button() == Qt.MouseButton.LeftButton:
            self.choice_clicked.emit(span)
        else:
            scrolled = self.verticalScrollBar().value()
            document.go_to(span.node, extend=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
            self.verticalScrollBar().setValue(scrolled)  # the table must not move under the pointer
        self._pressed_at = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        span, document = self.span_at(event.position()), self._workspace.document
        clickable = span and span.look in ("move", "choice")
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if clickable else Qt.CursorShape.ArrowCursor)
        dragging = (
            event.buttons() & Qt.MouseButton.LeftButton and (event.position() - self._pressed_at).manhattanLength() > 8
        )
        if span and span.look == "move" and span.node is not document.node and dragging:
            document.go_to(span.node, extend=True)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (span := self.span_at(event.position())) and span.look == "comment":
            self.comment_double_clicked.emit()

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
