"""Line icons that take their colour from the palette each time they are drawn."""

from __future__ import annotations

from functools import lru_cache

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QIcon, QIconEngine, QImage, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from viewer.rendering.boards import svg_image
from viewer.writing.diagram import document

_PATHS = {
    "open": "M3 18.5V5.5h6l2 2.5h8v3M3 18.5l3-7.5h15.5l-3 7.5z",
    "paste": "M8.5 5.5H5.5v15h13v-15h-3M8.5 3.5h7v4h-7zM9 12h6M9 16h4",
    "copy": "M8.5 8.5h12v12h-12zM15.5 5.5v-2h-12v12h2",
    "flip": "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4",
    "start": "M7 6v12M17 6l-6 6 6 6",
    "back": "M15 6l-6 6 6 6",
    "forward": "M9 6l6 6-6 6",
    "end": "M17 6v12M7 6l6 6-6 6",
    "play": "M8 5.5v13l10.5-6.5z",
    "pause": "M9 6v12M15 6v12",
    "enter": "M6 5v9h12M14 10l4 4-4 4",
    "leave": "M18 18H10V6M6 10l4-4 4 4",
    "previous": "M6 15l6-6 6 6",
    "next": "M6 9l6 6 6-6",
    "close": "M7 7l10 10M17 7L7 17",
    "engine": "M7 7h10v10H7zM10 3.5V7M14 3.5V7M10 17v3.5M14 17v3.5M3.5 10H7M3.5 14H7M17 10h3.5M17 14h3.5",
}


@lru_cache(maxsize=200)
def _image(name: str, colour: str, pixels: int) -> QImage:
    """Return the icon of this name as a square image in this colour."""
    stroke = f'fill="none" stroke="{colour}" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"'
    return svg_image(document(f'<path d="{_PATHS[name]}" {stroke}/>', 24), pixels)


class _LineIconEngine(QIconEngine):
    """An icon engine that draws a line icon in the palette's current text colour."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        group = QPalette.ColorGroup.Disabled if mode == QIcon.Mode.Disabled else QPalette.ColorGroup.Active
        colour = QApplication.palette().color(group, QPalette.ColorRole.ButtonText).name()
        name = "pause" if self._name == "play" and state == QIcon.State.On else self._name
        return QPixmap.fromImage(_image(name, colour, max(1, min(size.width(), size.height()))))

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        painter.drawPixmap(rect, self.pixmap(rect.size() * painter.device().devicePixelRatioF(), mode, state))

    def clone(self) -> QIconEngine:
        return _LineIconEngine(self._name)


def icon(name: str) -> QIcon:
    """Return the line icon of this name."""
    return QIcon(_LineIconEngine(name))
