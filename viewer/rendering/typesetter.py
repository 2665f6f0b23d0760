"""Pours blocks into the columns of pages. It holds one page at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QTextLayout

from viewer.base.translation import tr_in
from viewer.formats.text import Picture
from viewer.rendering.pictures import picture_image, shown_width
from viewer.rendering.printed_board import BoardPrinter
from viewer.rendering.printed_text import POINT, in_pieces, line_height, set_in_lines, sized
from viewer.writing.blocks import Block, Figure, NewPage, Paragraph, Role, StyledText, TextStyle

Stroke = Callable[[QPainter], object]
# In points.
_GUTTER, _INDENT, _DEEPEST_INDENT, _FOOTER = 22, 9, 6, 24
_DIAGRAM, _AROUND_A_DIAGRAM, _PICTURE_PIXELS = 150, 7, 1200
_EXERCISES_DOWN, _EXERCISE_HEAD, _UNDER_A_BOARD, _ANSWER_LINE, _BETWEEN_EXERCISES = 3, 15, 11, 42, 15
_ABOVE_A_SOLUTION = 6
_UNSEEN = QColor(255, 255, 255, 3)


class _ParagraphStyle(NamedTuple):
    """The font size of a kind of paragraph and the space around it, in points."""

    points: float
    above: float
    below: float
    lines_kept: int = 0  # of what follows, in the same column


_PARAGRAPH_STYLES = {
    Role.TITLE: _ParagraphStyle(19, 0, 14),
    Role.HEADING: _ParagraphStyle(11.5, 15, 1, 5),
    Role.OCCASION: _ParagraphStyle(8.5, 0, 3, 2),
    Role.TEXT: _ParagraphStyle(9.5, 2.5, 2.5),
    Role.ROW: _ParagraphStyle(9.5, 0, 0),
}


class Typesetter:
    """Breaks blocks into columns and pages, and gives each page as a list of things to paint."""

    def __init__(self, size: QSizeF, font: QFont) -> None:
        """`size` is that of a page within its margins, in the layout's units."""
        self._width, self._height = size.width(), size.height() - _FOOTER * POINT
        self._fonts = {
            role: sized(font, kind.points, bold=role in (Role.TITLE, Role.HEADING))
            for role, kind in _PARAGRAPH_STYLES.items()
        }
        self._caption, self._tiny = sized(font, 8, italic=True), sized(font, 2.5)
        self._boards = BoardPrinter(font)
        self._columns = 1
        self._number = 0  # of the last finished page
        self._exercises = 0  # on this page
        self._strokes: list[Stroke] = []
        self._column = 0
        self._top = 0.0  # of the columns, below any title
        self._y = 0.0
        self._gap = 0.0  # that the last block wants below it

    def pages(self, blocks: Iterable[Block]) -> Iterator[list[Stroke]]:
        """Yield each page as it is finished."""
        for block in blocks:
            if isinstance(block, NewPage):
                yield from self._end_page() if self._strokes else ()
                self._columns = block.columns
            elif isinstance(block, Paragraph):
                yield from self._row(block) if block.role is Role.ROW else self._paragraph(block)
            elif isinstance(block, Figure):
                yield from self._exercise(block) if block.number else self._figure(block)
            else:
                yield from self._picture(block)
        if self._strokes or not self._number:
            yield from self._end_page()

    @property
    def _column_width(self) -> float:
        return (self._width - _GUTTER * POINT * (self._columns - 1)) / self._columns

    @property
    def _left(self) -> float:
        """Return the left edge of the current column."""
        return self._column * (self._column_width + _GUTTER * POINT)

    def _end_page(self) -> Iterator[list[Stroke]]:
        """Number the page, yield its strokes and start a new one."""
        self._number += 1
        number = set_in_lines(
            [StyledText(str(self._number), TextStyle.FAINT)], self._fonts[Role.OCCASION], self._width, centred=True
        )
        self._put(number, 0, 0, self._height + _FOOTER * POINT / 2)
        yield self._strokes
        self._strokes = []
        self._column = self._exercises = 0
        self._top = self._y = self._gap = 0

    def _make_room(self, height: float, above: float = 0) -> Iterator[list[Stroke]]:
        """Go on in the next column unless this much fits."""
        gap, self._gap = max(self._gap, above * POINT), 0
        if self._y == self._top:
            return
        if self._y + gap + height <= self._height:
            self._y += gap
        elif self._column + 1 < self._columns:
            self._column, self._y = self._column + 1, self._top
        else:
            yield from self._end_page()

    def _put(self, layout: QTextLayout, line: int, x: float, y: float) -> None:
        """Place one line of laid-out text on the page."""
        self._strokes.append(lambda painter: layout.lineAt(line).draw(painter, QPointF(x, y)))

    def _paragraph(self, paragraph: Paragraph) -> Iterator[list[Stroke]]:
        """Set a paragraph, yielding each page that it fills."""
        kind, font, is_title = (
            _PARAGRAPH_STYLES[paragraph.role],
            self._fonts[paragraph.role],
            paragraph.role is Role.TITLE,
        )
        indent, step = min(paragraph.depth, _DEEPEST_INDENT) * _INDENT * POINT, line_height(font)
        kept = kind.lines_kept * line_height(self._fonts[Role.TEXT])
        heads_a_solution = paragraph.role is Role.OCCASION and self._gap > _PARAGRAPH_STYLES[Role.HEADING].below * POINT
        self._gap = max(self._gap, (_ABOVE_A_SOLUTION if heads_a_solution else kind.above) * POINT)
        for runs in in_pieces(paragraph.runs):
            layout = set_in_lines(
                runs, font, self._width if is_title else self._column_width - indent, centred=is_title
            )
            count = layout.lineCount()
            for line in range(count):
                has_company = (line == 0 and count > 1) or (line == count - 2 and count > 3)  # no line stands alone
                height = 2 * step if has_company else step
                yield from self._make_room(height + kept if line == 0 else height)
                self._put(layout, line, self._left + indent, self._y)
                self._y += step
        self._gap = kind.below * POINT
        if is_title:
            self._top = self._y = min(self._y + self._gap, self._height / 2)

    def _row(self, row: Paragraph) -> Iterator[list[Stroke]]:
        """Set a row of cells, yielding each page that it fills."""
        font, indent = self._fonts[Role.ROW], 2 * row.depth * _INDENT * POINT
        cells = _cells(row)
        stops = [indent + (self._column_width - indent) * share for share in (0, *row.tabs[: len(cells) - 1], 1)]
        layouts = [
            set_in_lines(runs, font, right - left - 3 * POINT)
            for runs, (left, right) in zip(cells, pairwise(stops), strict=True)
        ]
        lines = max(layout.lineCount() for layout in layouts)
        for line in range(lines):
            yield from self._make_room(line_height(font) * (1 if line else min(lines, 4)))
            for layout, left in zip(layouts, stops, strict=False):
                if line < layout.lineCount():
                    self._put(layout, line, self._left + left, self._y)
            self._y += line_height(font)

    def _figure(self, figure: Figure) -> Iterator[list[Stroke]]:
        """Set a diagram and its caption, yielding any page that ends before it."""
        side, step = _DIAGRAM * POINT, line_height(self._caption)
        caption = set_in_lines(
            [StyledText(figure.caption, TextStyle.FAINT)], self._caption, self._column_width, centred=True
        )
        lines = caption.lineCount() if figure.caption else 0
        yield from self._make_room(side + step * (lines + 1), _AROUND_A_DIAGRAM)
        self._draw(figure, QRectF(self._left + (self._column_width - side) / 2, self._y, side, side))
        self._y += side + step
        for line in range(lines):
            self._put(caption, line, self._left, self._y)
            self._y += step
        self._gap = _AROUND_A_DIAGRAM * POINT

    def _draw(self, figure: Figure, area: QRectF) -> None:
        """Add a diagram to the page, with its FEN in invisible letters so that the position can be copied and read
        back.
        """

        def unseen(painter: QPainter) -> None:
            """Write the diagram's FEN below it as invisible text."""
            painter.save()
            painter.setFont(self._tiny)
            painter.setPen(_UNSEEN)
            painter.drawText(area.bottomLeft() + QPointF(0, 9 * POINT), figure.fen or figure.board.fen())
            painter.restore()

        self._strokes += (partial(self._boards.paint, figure=figure, area=area), unseen)

    def _exercise(self, figure: Figure) -> Iterator[list[Stroke]]:
        """Put a worksheet's diagram in the next place, across and then down, with a line for the answer."""
        if self._exercises == self._columns * _EXERCISES_DOWN:
            yield from self._end_page()
        row, self._column = divmod(self._exercises, self._columns)
        self._exercises += 1
        height = (self._height - self._top) / _EXERCISES_DOWN
        side = min(
            height - (_EXERCISE_HEAD + _ANSWER_LINE + _BETWEEN_EXERCISES) * POINT,
            self._column_width - 2 * _GUTTER * POINT,
        )
        left, top = self._left + (self._column_width - side) / 2, self._top + row * height
        number = tr_in(figure.language, "No. {number}", number=figure.number).replace(" ", "\xa0")
        runs = [StyledText(number, TextStyle.MAIN), StyledText(f"   {figure.caption}")]
        self._put(set_in_lines(runs, self._fonts[Role.TEXT], self._column_width), 0, left, top)
        board = QRectF(left, top + _EXERCISE_HEAD * POINT, side, side)
        self._draw(figure, board)
        question = set_in_lines([StyledText(figure.question)], self._caption, self._left + self._column_width - left)
        for line in range(question.lineCount() if figure.question else 0):
            self._put(question, line, left, board.bottom() + _UNDER_A_BOARD * POINT + line * line_height(self._caption))
        rule = QRectF(left, board.bottom() + _ANSWER_LINE * POINT, side, 0.4 * POINT)
        self._strokes.append(lambda painter: painter.fillRect(rule, QColor("#999")))

    def _picture(self, picture: Picture) -> Iterator[list[Stroke]]:
        """Set a picture centred in the column, yielding any page that ends before it."""
        image: QImage = picture_image(picture, _PICTURE_PIXELS)
        if not image.isNull():
            width = (
                shown_width(image, _DIAGRAM + 12, round(min(self._column_width, self._height) * 0.88 / POINT)) * POINT
            )
            height = width * image.height() / image.width()
            yield from self._make_room(height, _AROUND_A_DIAGRAM)
            area = QRectF(self._left + (self._column_width - width) / 2, self._y, width, height)
            self._strokes.append(lambda painter: painter.drawImage(area, image))
            self._y, self._gap = self._y + height, _AROUND_A_DIAGRAM * POINT


def _cells(row: Paragraph) -> list[list[StyledText]]:
    """Return the cells of a row. Any beyond the last tab stop share its cell."""
    cells: list[list[StyledText]] = [[]]
    for run in row.runs:
        first, *others = run.text.split("\t")
        cells[-1].append(run._replace(text=first))
        for text in others:
            if len(cells) > len(row.tabs):
                cells[-1].append(run._replace(text="   " + text))
            else:
                cells.append([run._replace(text=text)])
    return cells
