"""A page as it was printed. The line that is being read is marked; on a scan, each move is, and can be clicked."""

from __future__ import annotations

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QScrollArea, QWidget

from viewer.base.translation import tr
from viewer.formats.document import DocumentFile
from viewer.formats.page_places import Box, page_count, printed_place, span_of_page
from viewer.gui.checking.doubts import is_doubtful
from viewer.gui.checking.page_pictures import PagePicture
from viewer.gui.checking.patch import outline
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.widgets import build, label
from viewer.reading.prose.book import Book, Mention

_MARKER = QColor(255, 200, 0, 80)
_DOUBT = QColor(255, 70, 0, 70)
_MARGIN = 0.025  # of the page's width, beside its text
_SLACK = 2  # pixels around a move, within which a click still hits it
_LEAST_MOVE_HEIGHT = 0.6  # of the window's line; a page with smaller type is shown wider than the pane
_MOST_WIDTH = 2400  # pixels


class _MoveArea(NamedTuple):
    """A printed move, or one word of it, with its place on the widget."""

    mention: Mention
    area: QRectF


class _PageImage(QWidget):
    """A widget that paints the image of a page, with one line highlighted or its moves marked."""

    clicked = Signal(object)  # a mention
    menu_wanted = Signal(object, object)  # a mention or None, and the point on the screen

    def __init__(self) -> None:
        super().__init__()
        self.scaled = QImage()
        self.mark = QRectF()
        self.moves: list[_MoveArea] = []
        self.current: Mention | None = None
        self.setMouseTracking(True)

    def mention_at(self, point: QPointF) -> Mention | None:
        """Return the move at a point, or the nearer of two that are close together."""
        near = [move for move in self.moves if move.area.adjusted(-_SLACK, -_SLACK, _SLACK, _SLACK).contains(point)]
        nearest = min(near, key=lambda move: (move.area.center() - point).manhattanLength(), default=None)
        return nearest.mention if nearest else None

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self.scaled)
            painter.fillRect(self.mark, _MARKER)
            for mention, area in self.moves:
                if is_doubtful(mention):
                    painter.fillRect(area, _DOUBT)
                if mention is self.current:
                    outline(painter, area)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_link = self.mention_at(event.position()) is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_link else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        mention = self.mention_at(event.position())
        if mention and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(mention)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(self.mention_at(QPointF(event.pos())), event.globalPos())


class PrintedPage(QWidget):
    """A view of one page of a document as it was printed, with buttons for the previous and the next page."""

    turned = Signal(int)  # the user wants this page

    def __init__(self) -> None:
        super().__init__()
        self.paper = _PageImage()
        self.area = build(QScrollArea, accessibleName=tr("Printed page"), focusPolicy=Qt.FocusPolicy.NoFocus)
        self.area.setWidget(self.paper)
        self.area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.caption = label()
        self.back, self.on = (
            build(QPushButton, name, focusPolicy=Qt.FocusPolicy.TabFocus) for name in (tr("Previous"), tr("Next"))
        )
        self.setLayout(column(self.area, row(self.back, None, self.caption, None, self.on)))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.number = 0  # of the page that is shown
        self._picture = PagePicture(self)
        self._text_edges = (0.0, 1.0)
        self._line: Box | None = None  # which is marked
        self._moves: list[tuple[Mention, Box]] = []
        self._wanted: Box | None = None  # to be scrolled to, once the picture is there
        self._scaled_from: tuple[object, ...] = ()
        self._picture.loaded.connect(self._arrange)
        self.back.clicked.connect(lambda: self.turned.emit(self.number - 1))
        self.on.clicked.connect(lambda: self.turned.emit(self.number + 1))

    def show_page(self, file: DocumentFile, book: Book, page: int, offset: int | None) -> None:
        """Show a page of a book, and scroll to this offset of its text. Without one, the view stays as it is."""
        text = book.text
        start, end = span_of_page(text, page)
        whole = printed_place(text, start, end) if text.is_scanned and start < end else None
        found = text.origin_at(offset) if offset is not None else None
        origin = found[1] if found and found[1].page == page else None
        if page != self.number:
            self._wanted = (0, 0, 0, 0)
            self._line = None
        self.number = page
        self._moves = []
        if text.is_scanned:
            for mention in book.mentions_in(start, end):
                place = printed_place(text, mention.start, mention.end)
                self._moves += ((mention, box) for box in (place.boxes if place else ()))
            word = printed_place(text, offset, offset + 1) if origin and offset is not None else None
            self._wanted = word.boxes[0] if word else self._wanted
            boxes = whole.boxes if whole else [(0, 0, 1, 1)]
            edges = (min(box[0] for box in boxes), max(box[2] for box in boxes))
            edges = (min(edges[0], 1 - edges[1]), max(edges[1], 1 - edges[0]))  # a diagram may stand beside few words
        else:
            if origin:
                self._line = origin.box
                self._wanted = origin.box
            edges = text.edges_of_page(page)
        self._text_edges = (max(0, edges[0] - _MARGIN), min(1, edges[1] + _MARGIN))
        self.caption.setText(tr("Page {page:,} of {pages:,}", page=page, pages=page_count(text)))
        self.back.setEnabled(page > 1)
        self.on.setEnabled(page < page_count(text))
        self._picture.load(file, page, whole.turns if whole else 0)
        self._arrange()

    def mark(self, mention: Mention | None) -> None:
        """Outline this move of a scan, and no other."""
        self.paper.current = mention
        self.paper.update()

    def forget_page(self) -> None:
        """Cancel the rendering, and drop the page's image."""
        self._picture.forget()
        self.number = 0
        self._moves = []
        self.paper.current = None
        self._clear_paper()

    def _clear_paper(self) -> None:
        """Take the page's image and its marks off the screen."""
        self._scaled_from = ()
        self.paper.moves = []
        self.paper.mark = QRectF()
        self.paper.scaled = QImage()
        self.paper.update()

    def _arrange(self) -> None:
        """Scale the page, put the marks on it, and scroll to the place that is wanted."""
        paper = self.paper
        if self._picture.is_loading or not self.number:
            self._clear_paper()  # or the page that is going would stand above the new one's number
            return
        if self._picture.image.isNull():
            self.caption.setText(tr("Page {page:,} cannot be shown", page=self.number))
        self._scale()
        paper.mark = self._area_of(self._line) if self._line else QRectF()
        paper.moves = [_MoveArea(mention, self._area_of(box)) for mention, box in self._moves]
        if self._wanted:
            point = self._area_of(self._wanted).center().toPoint()
            self.area.ensureVisible(point.x(), point.y(), self.area.width() // 3, self.area.height() // 3)
            self._wanted = None
        paper.update()

    def _scale(self) -> None:
        """Cut the margins off the picture, and fit it to the pane unless its moves would be too small to read."""
        image = self._picture.image
        left, right = self._text_edges
        ratio = self.devicePixelRatioF()
        width = self.area.viewport().width()
        heights = sorted(box[3] - box[1] for _, box in self._moves)
        if heights and not image.isNull():
            move_height = max(1, heights[len(heights) // 2] * image.height())
            scale = _LEAST_MOVE_HEIGHT * self.fontMetrics().height() / move_height
            width = max(width, min(_MOST_WIDTH, round(scale * (right - left) * image.width())))
        scaled_from = (image.cacheKey(), left, right, width, ratio)
        if scaled_from == self._scaled_from:
            return
        self._scaled_from = scaled_from
        part = image.copy(round(left * image.width()), 0, round((right - left) * image.width()), image.height())
        if not image.isNull():
            part = part.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
        part.setDevicePixelRatio(ratio)
        self.paper.scaled = part
        self.paper.resize(width, round(part.height() / ratio))

    def _area_of(self, box: Box) -> QRectF:
        """Return where a box of the page is on the widget that paints it."""
        left, right = self._text_edges
        across = self.paper.width() / (right - left)
        height = self.paper.height()
        return QRectF((box[0] - left) * across, box[1] * height, (box[2] - box[0]) * across, (box[3] - box[1]) * height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        marked = (box for mention, box in self._moves if mention is self.paper.current)
        self._wanted = self._wanted or next(marked, self._line)
        self._arrange()
