"""A document's pictures as pixels."""

from __future__ import annotations

from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from viewer.formats.images import may_be_a_board
from viewer.formats.text import Picture


@lru_cache(maxsize=40)
def picture_image(picture: Picture, most_pixels: int) -> QImage:
    """Return a document's picture on white, or an empty one if it is damaged. Only its own kind's decoder is tried."""
    buffer = QBuffer()
    buffer.setData(QByteArray(picture.data))
    reader = QImageReader(buffer, picture.kind.encode())
    reader.setAutoDetectImageFormat(False)
    size = reader.size()
    if size.isValid() and (picture.kind == "svg" or max(size.width(), size.height()) > most_pixels):
        reader.setScaledSize(size.scaled(most_pixels, most_pixels, Qt.AspectRatioMode.KeepAspectRatio))
    image = reader.read()
    if image.isNull():
        return image
    page = QImage(image.size(), QImage.Format.Format_RGB32)
    page.fill(Qt.GlobalColor.white)
    with QPainter(page) as painter:
        painter.drawImage(0, 0, image)
    return page


def shown_width(image: QImage, of_a_board: int, longest_side: int) -> int:
    """Return how wide to show a picture: `of_a_board` if it may be a diagram, and else as `longest_side` allows."""
    width, height = image.width(), image.height()
    return min(width, of_a_board if may_be_a_board(width, height) else longest_side * width // max(1, width, height))
