"""Blocks on paper: a PDF file, a printer, or a picture of a page."""

from __future__ import annotations

import sys
from collections.abc import Generator, Iterable
from typing import BinaryIO

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF, Qt
from PySide6.QtGui import (
    QFont,
    QGuiApplication,
    QImage,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
)

from viewer.base.translation import tr
from viewer.rendering.fonts import with_figurines
from viewer.rendering.printed_text import POINT
from viewer.rendering.typesetter import Stroke, Typesetter
from viewer.writing.blocks import Block
from viewer.writing.page_setup import PageSetup

_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter, "a5": QPageSize.PageSizeId.A5}
_MARGINS = QMarginsF(50, 48, 50, 30)  # points


def start_without_display() -> None:
    """Start Qt if need be: fonts need an application, but no screen. Windows has fonts only on its own platform."""
    if not QGuiApplication.instance():
        QGuiApplication(["scoresheet"] + ([] if sys.platform == "win32" else ["-platform", "offscreen"]))


def paper_font() -> QFont:
    """Return the serif font for printed pages."""
    font = QFont(["Cambria", "Charter", "Noto Serif", "Liberation Serif", "Times New Roman", "DejaVu Serif"])
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return with_figurines(font)


def page_size(page: PageSetup) -> QPageSize:
    return QPageSize(_SIZES[page.paper])


def write_pdf(stream: BinaryIO, blocks: Iterable[Block], page: PageSetup, font: QFont) -> Generator[int, None, None]:
    """Write the blocks to the stream as a PDF, and yield the number of pages done."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("Scoresheet")
    writer.setTitle(page.title)
    writer.setPageSize(page_size(page))
    for done in paint_pages(writer, blocks, font):
        stream.write(bytes(buffer.data().data()))
        buffer.buffer().clear()
        buffer.seek(0)
        yield done
    stream.write(bytes(buffer.data().data()))


def paint_pages(device: QPagedPaintDevice, blocks: Iterable[Block], font: QFont) -> Generator[int, None, None]:
    """Paint the blocks on those pages that a printer or a PDF writer asks for, and yield the number of pages done."""
    device.setPageMargins(_MARGINS, QPageLayout.Unit.Point)
    size, wanted = device.pageLayout().paintRect(QPageLayout.Unit.Point).size() * POINT, device.pageRanges()
    with QPainter(device) as painter:
        if not painter.isActive():
            raise OSError(0, tr("The printer cannot be started"))
        painter.scale(device.width() / size.width(), device.width() / size.width())
        for number, strokes in enumerate(Typesetter(size, font).pages(blocks), 1):
            if wanted.isEmpty() or wanted.contains(number):
                if number != (wanted.firstPage() or 1):
                    device.newPage()
                _paint(painter, strokes)
            yield number


def page_images(blocks: Iterable[Block], page: PageSetup, font: QFont, height: int) -> Generator[QImage, None, None]:
    """Yield a picture of each page, `height` pixels high, for a preview."""
    paper = page_size(page).size(QPageSize.Unit.Point)
    scale = height / paper.height()
    for strokes in Typesetter(QSizeF(paper.shrunkBy(_MARGINS)) * POINT, font).pages(blocks):
        image = QImage(round(paper.width() * scale), height, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.translate(_MARGINS.left() * scale, _MARGINS.top() * scale)
            painter.scale(scale / POINT, scale / POINT)
            _paint(painter, strokes)
        yield image


def _paint(painter: QPainter, strokes: list[Stroke]) -> None:
    """Draw a page's strokes, starting with a black pen."""
    painter.setPen(Qt.GlobalColor.black)  # whatever the window's theme
    for stroke in strokes:
        stroke(painter)
