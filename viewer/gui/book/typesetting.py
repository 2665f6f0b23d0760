"""Sets a stretch of a book into a Qt document. It is built from plain text and formats, so nothing in it is markup."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QImage,
    QPalette,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
    QTextOption,
)

from viewer.base.translation import tr
from viewer.formats.text import Block, BlockKind, Picture
from viewer.gui.parts.theme import FAINT, LARGE_TEXT, SMALL_TEXT, WARNING
from viewer.gui.parts.widgets import styled
from viewer.reading.prose.book import Diagram, Mention
from viewer.reading.prose.diagrams import REFERENCE
from viewer.writing.edition import Edition, Fragment

_LINE_HEIGHT = 125  # per cent
_COLUMN_LETTERS = 15
_TINT_OF_A_NOTE = 0.16  # the opacity of the accent colour
_LONGEST_CAPTION = 50
_LONGEST_BLOCK = 20_000  # letters; of a longer one, only what is asked for is set


class TextAnchor(NamedTuple):
    """A stretch of the Qt document, with its offset in the book's text and the move or diagram that it shows."""

    position: int  # in the document
    end: int
    start: int  # in the book's text
    link: Mention | Diagram | None


class PageDocument:
    """A stretch of a book laid out in a Qt document, with the mapping between the two."""

    def __init__(
        self, document: QTextDocument, font: QFont, palette: QPalette, picture: Callable[[Diagram | Picture], QImage]
    ) -> None:
        """Clear `document` of its text and its pictures, and take it over."""
        self.document = document
        self.document.clear()
        self.document.setDefaultFont(font)
        self.placed: list[TextAnchor] = []
        self._font = font
        self._palette = palette
        self._picture = picture
        self._formats: dict[tuple[object, ...], QTextCharFormat] = {}
        self._metrics = QFontMetrics(font)
        self._cursor = QTextCursor(self.document)

    def fill(self, edition: Edition, start: int, end: int, notes: Mapping[int, str]) -> None:
        """Lay out the book's text and figures between these offsets, each of the user's notes below its paragraph."""
        self._cursor.beginEditBlock()
        for part in edition.parts(start, end):
            if not isinstance(part, Block):
                self._set_figure(part, part if isinstance(part, Diagram) else edition.diagram_of(part))
                if part.start in notes:
                    self._set_note(notes[part.start], edition, part.start)
                continue
            if part.end - part.start > _LONGEST_BLOCK:
                part = part._replace(start=max(start, part.start), end=min(end, part.end))
            format = self._block_format(part)
            if self._is_a_caption(edition, part):
                format.setAlignment(Qt.AlignmentFlag.AlignHCenter)
                format.setLeftMargin(0)
            self._begin(format)
            for piece in edition.pieces(part):
                position = self._cursor.position()
                self._cursor.insertText(piece.text, self._format(piece, part.kind is BlockKind.HEADING))
                self.placed.append(TextAnchor(position, self._cursor.position(), piece.start, piece.mention))
            for offset in sorted(offset for offset in notes if part.start <= offset < part.end):
                self._set_note(notes[offset], edition, offset)
        self._cursor.endEditBlock()

    def _set_note(self, note: str, edition: Edition, offset: int) -> None:
        """Add one of the user's notes as a tinted paragraph, which names the move that is printed at its offset."""
        tint = self._palette.highlight().color()
        tint.setAlphaF(_TINT_OF_A_NOTE)
        block = QTextBlockFormat()
        block.setBackground(tint)
        block.setLeftMargin(self._metrics.height())
        block.setTopMargin(self._metrics.height() / 3)
        block.setBottomMargin(self._metrics.height() / 3)
        self._begin(block)
        look = QTextCharFormat()
        look.setFont(styled(self._font, italic=True))
        moves = edition.book.mentions_in(offset, offset + 1)
        if moves:
            words = tr("Your note on {move}: {note}", move=edition.spelt(moves[0]), note=note)
        else:
            words = tr("Your note: {note}", note=note)
        self._cursor.insertText(words, look)

    def at_position(self, position: int) -> TextAnchor | None:
        """Return the stretch that holds this position of the Qt document."""
        index = bisect_right(self.placed, position, key=lambda anchor: anchor.position) - 1
        return self.placed[max(0, index)] if self.placed else None

    def offset_of(self, position: int) -> int:
        """Return the offset in the book's text of a position in the Qt document."""
        placed = self.at_position(position)
        if not placed:
            return 0
        return placed.start if placed.link else placed.start + max(0, min(position, placed.end) - placed.position)

    def position_of(self, offset: int) -> int:
        """Return the position in the Qt document of an offset in the book's text."""
        index = bisect_right(self.placed, offset, key=lambda anchor: anchor.start) - 1
        placed = self.placed[max(0, index)] if self.placed else TextAnchor(0, 0, 0, None)
        return min(placed.end, placed.position + (0 if placed.link else max(0, offset - placed.start)))

    def _is_a_caption(self, edition: Edition, block: Block) -> bool:
        """Tells whether a block is a short reference directly below a diagram."""
        is_below_a_board = bool(self.placed) and isinstance(self.placed[-1].link, Diagram)
        words = edition.book.text.string[block.start : min(block.end, block.start + _LONGEST_CAPTION + 1)]
        return is_below_a_board and len(words) <= _LONGEST_CAPTION and REFERENCE.match(words) is not None

    def _begin(self, format: QTextBlockFormat) -> None:
        """Begin a paragraph in this format."""
        if self._cursor.position():
            self._cursor.insertBlock(format, QTextCharFormat())
        else:
            self._cursor.setBlockFormat(format)

    def _block_format(self, block: Block) -> QTextBlockFormat:
        """Returns the line height, margins and tab stops for a block."""
        format = QTextBlockFormat()
        line = self._metrics.height()
        letter = self._metrics.horizontalAdvance("0")
        format.setLineHeight(_LINE_HEIGHT, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        if block.kind is BlockKind.HEADING:
            format.setTopMargin(line * 1.1)
        else:
            format.setTopMargin(line * 0.5 if block.after_gap else 0)
        if block.kind is BlockKind.ROW:
            format.setLeftMargin(3 * letter)
            stops = (column * _COLUMN_LETTERS * letter for column in range(1, 6))
            format.setTabPositions([QTextOption.Tab(stop, QTextOption.TabType.LeftTab) for stop in stops])
        return format

    def _format(self, piece: Fragment, in_heading: bool) -> QTextCharFormat:
        """Return the character format of a piece of text, which shows whether it is a move and whether in doubt."""
        mention = piece.mention
        is_link = bool(mention and mention.node)
        is_doubtful = bool(mention and (mention.doubt or not mention.node))
        key = (in_heading, piece.bold, piece.italic, piece.is_ours, is_link, is_doubtful, mention and mention.corrected)
        if key not in self._formats:
            format = self._formats[key] = QTextCharFormat()
            format.setFont(styled(self._font, LARGE_TEXT if in_heading else 1, piece.bold or in_heading, piece.italic))
            if piece.is_ours:
                role = FAINT
            elif is_link:
                role = WARNING if is_doubtful else QPalette.ColorRole.Link
            else:
                role = QPalette.ColorRole.Text
            format.setForeground(self._palette.color(role))
            if is_doubtful or (mention and mention.corrected):
                format.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
                format.setUnderlineColor(self._palette.color(WARNING if is_doubtful else QPalette.ColorRole.Link))
        return self._formats[key]

    def _set_figure(self, figure: Diagram | Picture, diagram: Diagram | None) -> None:
        """Add a centred diagram or picture, with any warnings about how it was read."""
        block = QTextBlockFormat()
        format = QTextImageFormat()
        image = self._picture(figure)
        block.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        block.setTopMargin(self._metrics.height() * 0.7)
        self._begin(block)
        format.setName(f"figure{len(self.placed)}")
        format.setWidth(image.deviceIndependentSize().width())
        format.setHeight(image.deviceIndependentSize().height())
        self.document.addResource(QTextDocument.ResourceType.ImageResource.value, QUrl(format.name()), image)
        position = self._cursor.position()
        self._cursor.insertImage(format)
        start = max([figure.start, *(anchor.start for anchor in self.placed[-1:])])
        self.placed.append(TextAnchor(position, position + 1, start, diagram))
        if diagram and diagram.warnings:
            block.setTopMargin(0)
            self._begin(block)
            look = QTextCharFormat()
            position = self._cursor.position()
            look.setFont(styled(self._font, SMALL_TEXT))
            look.setForeground(self._palette.color(WARNING))
            self._cursor.insertText(
                " ".join(f"{warning[0].upper()}{warning[1:]}." for warning in map(str, diagram.warnings)), look
            )
            self.placed.append(TextAnchor(position, self._cursor.position(), start, diagram))
