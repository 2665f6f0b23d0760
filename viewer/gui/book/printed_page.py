"""A page of a PDF as it was printed, with the line that is being read marked."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QScrollArea, QWidget

from viewer.base.translation import tr
from viewer.formats.pdf.process import page_picture
from viewer.formats.text import Origin
from viewer.game.problems import Unreadable
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.widgets import build, label
from viewer.gui.state.tasks import Task, in_one_step

_PIXELS = 1600  # across; enough for a pane that fills a screen
_MARKER = QColor(255, 200, 0, 80)
_MARGIN = 0.025  # of the page's width, beside its text


class _PageImage(QWidget):
    """A widget that paints the image of a page, with one line highlighted."""

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.scaled = QImage()
        self.mark = QRectF()

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self.scaled)
            painter.fillRect(self.mark, _MARKER)


class PrintedPage(QWidget):
    """A view of one page of a PDF as it was printed, with buttons for the previous and the next page."""

    turned = Signal(int)  # the user wants this page

    def __init__(self) -> None:
        super().__init__()
        self.paper = _PageImage()
        self.area = build(QScrollArea, accessibleName=tr("Printed page"), focusPolicy=Qt.FocusPolicy.NoFocus)
        self.area.setWidget(self.paper)
        self.area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.caption = label()
        self.back, self.on = (
            build(QPushButton, name, focusPolicy=Qt.FocusPolicy.TabFocus) for name in (tr("Previous"), tr("Next"))
        )
        self.setLayout(column(self.area, row(self.back, None, self.caption, None, self.on)))
        self.origin = Origin("", 0)
        self._path: Path | None = None
        self._text_edges = (0.0, 1.0)
        self._task: Task[None, bytes] | None = None
        self.back.clicked.connect(lambda: self.turned.emit(self.origin.page - 1))
        self.on.clicked.connect(lambda: self.turned.emit(self.origin.page + 1))

    def show_place(self, path: Path, origin: Origin, pages: int, text_edges: tuple[float, float]) -> None:
        """Show the page of `origin` with its line marked, and without the margins beyond `text_edges`."""
        is_new = (path, origin.page) != (self._path, self.origin.page)
        self._path = path
        self.origin = origin
        self._text_edges = (max(0, text_edges[0] - _MARGIN), min(1, text_edges[1] + _MARGIN))
        self.caption.setText(tr("Page {page:,} of {pages:,}", page=origin.page, pages=pages))
        self.back.setEnabled(origin.page > 1)
        self.on.setEnabled(origin.page < pages)
        if not is_new:
            self._arrange()
            return
        if self._task:
            self._task.cancel()
        work = in_one_step(lambda: page_picture(path, origin.page, _PIXELS))
        self._task = Task(work, self._show_picture, failed=self._show_error, expected=(Unreadable, OSError)).start()

    def forget_page(self) -> None:
        """Cancels the rendering and drops the page's image."""
        if self._task:
            self._task.cancel()
        self._path = self._task = None
        self.paper.image = self.paper.scaled = QImage()

    def _show_picture(self, png: bytes) -> None:
        self.paper.image = QImage.fromData(png)
        self._arrange()

    def _show_error(self, _: Exception) -> None:
        """Replaces the page with a caption saying that it cannot be shown."""
        self._show_picture(b"")
        self.caption.setText(tr("Page {page:,} cannot be shown", page=self.origin.page))

    def _arrange(self) -> None:
        """Scale the page to the pane's width, and scroll to the marked line."""
        paper = self.paper
        (left, right) = self._text_edges
        ratio = self.devicePixelRatioF()
        if self._task and self._task.active:
            return
        image = paper.image
        width = self.area.viewport().width()
        part = image.copy(round(left * image.width()), 0, round((right - left) * image.width()), image.height())
        paper.scaled = (
            part
            if image.isNull()
            else part.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
        )
        paper.scaled.setDevicePixelRatio(ratio)
        height = round(paper.scaled.height() / ratio)
        paper.resize(width, height)
        x0, y0, x1, y1 = self.origin.box
        across = width / (right - left)
        paper.mark = QRectF((x0 - left) * across, y0 * height, (x1 - x0) * across, (y1 - y0) * height)
        self.area.ensureVisible(0, round(paper.mark.center().y()), 0, self.area.height() // 3)
        paper.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()
