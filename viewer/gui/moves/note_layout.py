"""A row of notes as wrapped text. It is laid out from plain text and formats, so nothing in it can be markup."""

from __future__ import annotations

from collections.abc import Container
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QPainter, QPalette, QTextCharFormat, QTextLayout, QTextOption

from viewer.game.record import Node
from viewer.gui.moves.marks import mark_colour, mark_of
from viewer.gui.moves.model import NoteSpan
from viewer.gui.parts.theme import FAINT, WARNING
from viewer.gui.parts.widgets import styled

_COLOURS = {
    "unread": FAINT,
    "problem": WARNING,
    "quote": QPalette.ColorRole.Link,
    "choice": QPalette.ColorRole.Link,
    "label": QPalette.ColorRole.Link,
}
_LONGEST_SPAN = 20_000  # characters shown of one comment; the rest stays in the game
_LONGEST_UNBROKEN = 24  # characters; a longer move is a sentence, and may be wrapped


class NoteLayout:
    """A row of notes as wrapped text, which can be painted and asked what lies at a point."""

    def __init__(self, spans: list[NoteSpan], font: QFont, palette: QPalette, width: float) -> None:
        self.spans = spans
        self._palette = palette
        self._has_words = any(span.look == "comment" for span in spans)
        self._ranges: list[tuple[int, int]] = []
        texts = []
        formats = []
        start = 0
        for span in spans:
            text = span.text if len(span.text) <= _LONGEST_SPAN else span.text[:_LONGEST_SPAN] + "…"
            texts.append(
                text.replace("\n", "\u2028") if span.look in ("comment", "unread", "problem") else _unbreakable(text)
            )
            length = _length(texts[-1])
            if self._ranges and not span.joins:
                texts[-1] = " " + texts[-1]
                start = start + 1
            self._ranges.append((start, length))
            formats.append(_range(start, length, self._format(span, font)))
            start += length
        self._layout = QTextLayout("".join(texts), font)
        paragraphs = set(accumulate(_length(part) + 1 for part in self._layout.text().split("\u2028")))
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self._layout.setTextOption(option)
        self._layout.setFormats(formats)
        self._layout.setCacheEnabled(True)
        self._layout.beginLayout()
        self.height = 0.0
        line = self._layout.createLine()
        while line.isValid():
            line.setLineWidth(max(40, width))
            line.setPosition(QPointF(0, self.height))
            self.height += line.height() + 2
            if line.textStart() + line.textLength() in paragraphs:
                self.height += line.height() * 0.4
            line = self._layout.createLine()
        self._layout.endLayout()

    def _format(self, span: NoteSpan, font: QFont) -> QTextCharFormat:
        """Return the font and colour of a span."""
        look = "quote" if span.is_quoted else span.look
        mark = mark_of(span.node) if look == "move" else None
        if look == "move" and self._has_words and not span.is_main:
            look = "quote"  # or a variation's moves could not be told from its words
        colour = self._palette.color(_COLOURS.get(look, QPalette.ColorRole.Text))
        is_bold = look == "choice" or span.is_main or mark is not None
        format = QTextCharFormat()
        format.setFont(styled(font, bold=is_bold, italic=look in ("unread", "label")))
        format.setFontUnderline(look == "choice")
        format.setForeground(mark_colour(mark, self._palette) if mark else colour)
        return format

    def paint(self, painter: QPainter, corner: QPointF, current: Node, selected: Container[Node]) -> None:
        """Paints the note, with the current and selected moves highlighted."""
        marks = []
        view = QRectF(painter.window())
        for span, (start, length) in zip(self.spans, self._ranges, strict=True):
            if span.look == "move" and (span.node is current or span.node in selected):
                line = self._layout.lineForTextPosition(start)
                if not view.intersects(line.rect().translated(corner).adjusted(0, 0, 0, line.height())):
                    continue  # Qt draws the text anew for each mark, and a long comment may name a move very often
                format = QTextCharFormat()
                colour = self._palette.highlight().color()
                if span.node is current:
                    format.setForeground(self._palette.highlightedText())
                else:
                    colour.setAlpha(70)
                format.setBackground(colour)
                marks.append(_range(start, length, format))
        self._layout.draw(painter, corner, marks, view)

    def span_at(self, point: QPointF) -> NoteSpan | None:
        for index in range(self._layout.lineCount()):
            line = self._layout.lineAt(index)
            if line.naturalTextRect().adjusted(0, -1, 0, 1).contains(point):
                at = line.xToCursor(point.x(), line.CursorPosition.CursorOnCharacter)
                return next(
                    (
                        span
                        for span, (start, length) in zip(self.spans, self._ranges, strict=True)
                        if at < start + length
                    ),
                    None,
                )
        return None

    def area_of(self, span: NoteSpan) -> QRectF:
        """Return the rectangle of the part of `span` that is on its first line."""
        start, length = self._ranges[self.spans.index(span)]
        line = self._layout.lineForTextPosition(start)
        left, right = (line.cursorToX(at)[0] for at in (start, start + length))  # type: ignore[index]
        return QRectF(left, line.y(), right - left, line.height())


def _length(text: str) -> int:
    """Return the length of a text in UTF-16 units, as Qt counts it."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _unbreakable(move: str) -> str:
    """Return a short move in a form that is never wrapped at its spaces or hyphens."""
    return move if len(move) > _LONGEST_UNBROKEN else move.replace(" ", "\xa0").replace("-", "\u2060-\u2060")


def _range(start: int, length: int, format: QTextCharFormat) -> QTextLayout.FormatRange:
    """Return a character format for this stretch of a text layout."""
    made = QTextLayout.FormatRange()
    made.start = start
    made.length = length
    made.format = format
    return made
