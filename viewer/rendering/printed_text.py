"""A paragraph as lines of type. It is set from plain text and formats, so nothing in it can be markup."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextLayout, QTextOption

from viewer.writing.blocks import UNBROKEN_LETTERS, StyledText, TextStyle

POINT = 10  # units of the layout; fonts take only whole ones
_INKS = {
    TextStyle.VARIATION: QColor("#33373d"),
    TextStyle.FAINT: QColor("#565c66"),
    TextStyle.UNREAD: QColor("#a8281e"),
}
_LEADING = 1.3
_LETTERS_AT_A_TIME = 4000


def sized(font: QFont, points: float, bold: bool = False, italic: bool = False) -> QFont:
    """Return a copy of the font in this size and weight."""
    font = QFont(font)
    font.setPixelSize(round(points * POINT))
    font.setBold(bold)
    font.setItalic(italic)
    return font


def in_pieces(runs: Sequence[StyledText]) -> Iterator[list[StyledText]]:
    """Yield a very long paragraph as several, so that setting it takes no more memory than a page."""
    piece, size = list[StyledText](), 0
    for run in runs:
        for text in re.findall(rf"(?s).{{1,{_LETTERS_AT_A_TIME}}}(?:\s|\Z)|.{{1,{_LETTERS_AT_A_TIME}}}", run.text):
            if size > _LETTERS_AT_A_TIME:
                yield piece
                piece, size = [], 0
            piece.append(run._replace(text=text))
            size += len(text)
    yield piece


def line_height(font: QFont) -> float:
    return font.pixelSize() * _LEADING


@cache
def _format(look: TextStyle) -> QTextCharFormat:
    """Return the colour, weight and slant for a text style."""
    format = QTextCharFormat()
    format.setForeground(_INKS.get(look, QColor("black")))
    if look is TextStyle.MAIN:
        format.setFontWeight(QFont.Weight.Bold)
    elif look in (TextStyle.ITALIC, TextStyle.UNREAD):
        format.setFontItalic(True)
    return format


def set_in_lines(runs: Sequence[StyledText], font: QFont, width: float, centred: bool = False) -> QTextLayout:
    """Return the text broken into lines of this width. Every line stands at the origin, to be drawn where there is
    room.
    """
    texts, formats, moves = [], list[QTextLayout.FormatRange](), list[range]()
    start, last_look = 0, TextStyle.PLAIN
    for run in runs:
        text = re.sub(r"[\x00-\x1f\x7f]", " ", run.text)
        texts.append(text)
        length = len(text.encode("utf-16-le", "replace")) // 2
        if text == " " and formats and formats[-1].start + formats[-1].length == start:
            formats[-1].length += 1
        elif formats and last_look is run.look and formats[-1].start + formats[-1].length == start:
            formats[-1].length += length  # each stretch is drawn, and stored, on its own
        elif run.look is not TextStyle.PLAIN:
            last_look = run.look
            stretch = QTextLayout.FormatRange()
            formats.append(stretch)
            stretch.start, stretch.length, stretch.format = start, length, _format(run.look)
        if run.look in (TextStyle.MAIN, TextStyle.VARIATION) and length <= UNBROKEN_LETTERS:
            moves.append(range(start, start + length))
        start += length
    layout = QTextLayout("".join(texts), font)
    option = QTextOption(Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    layout.setFormats(formats)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        first, end = line.textStart(), line.textStart() + line.textLength()
        broken = next((move for move in moves if first < move.start < end < move.stop), None)
        if broken is not None:
            line.setNumColumns(broken.start - first, width)
        line.setPosition(QPointF(0, font.pixelSize() - line.ascent()))  # whatever fonts it falls back on
    layout.endLayout()
    return layout
