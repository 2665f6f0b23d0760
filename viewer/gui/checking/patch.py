"""An enlarged patch of a picture, with the move that is being checked outlined."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from viewer.base.translation import tr
from viewer.formats.page_places import Box
from viewer.gui.parts.widgets import is_cramped

OUTLINE = QColor(0, 90, 220)  # on paper, so the same in both themes
_LINES_HIGH = 5  # of the window's text
_LINES_HIGH_IF_CRAMPED = 2.5
_MOVES_HIGH = 2  # the patch's height, in heights of the move
_MOVES_WIDE = 1.5  # its least width, in widths of the move
_PADDING = 3  # pixels between a move and its outline


def in_pixels(box: Box, size: QSize) -> QRectF:
    """Return a box that is given in shares of a picture of this size."""
    left, top, right, bottom = box
    width = size.width()
    height = size.height()
    return QRectF(left * width, top * height, (right - left) * width, (bottom - top) * height)


def outline(painter: QPainter, area: QRectF) -> None:
    """Draw the frame that marks the current move on a picture."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(OUTLINE, 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(area.adjusted(-_PADDING, -_PADDING, _PADDING, _PADDING), _PADDING, _PADDING)


class PatchView(QWidget):
    """A view of the part of a picture around some boxes."""

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.areas: list[QRectF] = []  # in the picture's pixels
        self.setAccessibleName(tr("The move on the scan"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_boxes(self, image: QImage, boxes: Sequence[Box]) -> None:
        """Show these boxes of an upright picture, which may be null."""
        self.image = image
        self.areas = [in_pixels(box, image.size()) for box in boxes]
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        lines = _LINES_HIGH_IF_CRAMPED if is_cramped(self) else _LINES_HIGH
        return QSize(0, round(lines * self.fontMetrics().height()))

    def paintEvent(self, _: QPaintEvent) -> None:
        move = QRectF()
        for area in self.areas:
            move = move.united(area)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().base())
            if self.image.isNull() or not move.height():
                return
            scale = self.height() / (_MOVES_HIGH * move.height())
            scale = min(scale, self.width() / (_MOVES_WIDE * max(1, move.width())))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.translate(QRectF(self.rect()).center())
            painter.scale(scale, scale)
            painter.translate(-move.center())
            painter.drawImage(0, 0, self.image)
            to_view = painter.transform()
            painter.resetTransform()
            for area in self.areas:
                outline(painter, to_view.mapRect(area))
