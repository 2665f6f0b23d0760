"""The text of a book. Only the pages around the view are set, so any length opens and scrolls at once."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QHelpEvent, QImage, QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit, QToolTip

from viewer.base.translation import tr
from viewer.desktop.settings import board_theme
from viewer.formats.page_places import offset_of, page_count, place_at, span_of_page
from viewer.formats.text import Picture
from viewer.gui.book.typesetting import PageDocument
from viewer.gui.parts.widgets import styled, tooltip
from viewer.gui.state.workspace import Workspace
from viewer.reading.prose.book import Book, Diagram, Mention
from viewer.rendering.boards import board_image
from viewer.rendering.pictures import picture_image, shown_width
from viewer.writing.edition import Edition

_LETTERS_ABOVE = 7000
_LETTERS_BELOW = 14_000
_WIDEST_LINE = 72  # letters
_MARGIN = 14
_DIAGRAM_LINES = 13
_TEXT_SCALE = 1.08
_PICTURE_SCALE = 1.6  # of a picture's longer side, beside a diagram's
_PICTURE_PIXELS = 900  # at which a picture is decoded


class BookView(QTextEdit):
    """A view of a book's text in which moves and diagrams can be clicked. Only the text near the view is laid out."""

    scrolled = Signal(int)  # to this letter of the book
    clicked = Signal(object)  # a mention or a diagram

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self._workspace = workspace
        self.book: Book | None = None
        self.edition: Edition | None = None
        self.page_document: PageDocument | None = None
        self.notes: dict[int, str] = {}  # the user's own, by the offset that each belongs to
        self.top = 0
        self._range = range(0)
        self._is_moving = False
        self._marked: Mention | Diagram | None = None
        self.document().setDocumentMargin(_MARGIN)
        self.setAccessibleName(tr("Book"))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setMouseTracking(True)
        self.verticalScrollBar().valueChanged.connect(self._follow_scrolling)

    def show_book(self, book: Book, edition: Edition, top: int) -> None:
        """Show a book with the text at offset `top` at the top of the view, or a scan's new text where its old was."""
        anchor = self._anchor_in(book, top)
        self.book = book
        self.edition = edition
        self._set_around(top)
        self._put_at(*anchor or (top, 0))
        self.top = self._offset_at_top() if anchor and anchor[0] != top else top

    def _anchor_in(self, book: Book, top: int) -> tuple[int, int] | None:
        """Return the offset in a scan's new text of the first recognised word in view, and the height that it has."""
        old = self.book.text if self.book else None
        if not old or not old.is_scanned or not book.text.is_scanned:
            return None
        shown = place_at(old, self.top)
        wanted = place_at(book.text, top)
        if not shown or not wanted or shown.page != wanted.page:
            return None
        for page in range(shown.page, page_count(old) + 1):
            offset = max(self.top, span_of_page(old, page)[0])
            if offset != self.top and not self.shows(offset):
                break
            found = old.origin_at(offset)
            place = place_at(old, offset)
            if found and place and found[1].box[2]:
                return offset_of(book.text, place), self._y_of(offset)
        return None

    def forget_book(self) -> None:
        self.book = self.edition = self.page_document = self._marked = None
        self.top = 0
        self._range = range(0)
        self.setExtraSelections([])
        self.clear()

    def scroll_to(self, offset: int, y: int = 0) -> None:
        """Put a letter of the book at this height in the view."""
        if not self._has_room_around(offset):
            self._set_around(offset)
        self._put_at(offset, y)
        self._follow_scrolling()

    def shows(self, offset: int, top: float = 0, bottom: float = 1) -> bool:
        """Return whether an offset of the text is in view, between these shares of the view's height."""
        return offset in self._range and top <= self._y_of(offset) / max(1, self.viewport().height()) < bottom

    def reveal(self, offset: int) -> None:
        """Scroll an offset of the text into view, unless it is there."""
        if not self.shows(offset, 0.05, 0.85):
            self.scroll_to(offset, self.viewport().height() // 3)

    def mark(self, link: Mention | Diagram | None) -> None:
        """Highlight this printed move, and no other."""
        self._marked = link
        marks = []
        for placed in self.page_document.placed if self.page_document and isinstance(link, Mention) else ():
            if placed.link is link:
                mark = QTextEdit.ExtraSelection()
                mark.cursor = self._cursor_over(placed.position, placed.end)
                mark.format.setBackground(self.palette().highlight())
                mark.format.setForeground(self.palette().highlightedText())
                marks.append(mark)
        self.setExtraSelections(marks)

    def select(self, offset: int, words: str) -> None:
        """Select these words, which were found at about this offset."""
        self.reveal(offset)
        if self.page_document:
            position = self.page_document.position_of(offset)
            placed = self.page_document.at_position(position)
            found = self.document().find(words, max(placed.position if placed else 0, position - _WIDEST_LINE))
            if not found.isNull() and abs(found.selectionStart() - position) < 4 * _WIDEST_LINE:
                self.setTextCursor(found)

    def link_at(self, point: QPoint) -> Mention | Diagram | None:
        """Return the printed move or diagram at a point of the view, or None."""
        shift = QPoint(0, self.verticalScrollBar().value())
        position = self.document().documentLayout().hitTest(point + shift, Qt.HitTestAccuracy.ExactHit)
        placed = self.page_document.at_position(position) if self.page_document and position >= 0 else None
        return placed.link if placed and position < placed.end else None

    def _cursor_over(self, position: int, end: int) -> QTextCursor:
        """Returns a cursor that selects the text between two positions."""
        cursor = QTextCursor(self.document())
        cursor.setPosition(position)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _y_of(self, offset: int) -> int:
        """Returns the y coordinate in the viewport of an offset in the book's text."""
        position = self.page_document.position_of(offset) if self.page_document else 0
        return self.cursorRect(self._cursor_over(position, position)).top()

    def _put_at(self, offset: int, y: int) -> None:
        """Scroll so that an offset of the text is at height `y`, without emitting `scrolled`."""
        self._is_moving = True
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + self._y_of(offset) - y if offset else 0)
        self._is_moving = False

    def _has_room_around(self, offset: int) -> bool:
        """Return whether enough text is laid out before and after this offset."""
        length = len(self.book.text.string) if self.book else 0
        above = max(0, offset - _LETTERS_ABOVE // 3)
        below = min(length - 1, offset + _LETTERS_BELOW // 2)
        return above in self._range and below in self._range

    def _set_around(self, offset: int) -> None:
        """Lay out the text before and after this offset."""
        if not self.edition:
            return
        self._is_moving = True
        self.setExtraSelections([])
        self._range = range(max(0, offset - _LETTERS_ABOVE), offset + _LETTERS_BELOW)
        # The view has one document for good, since PySide keeps every one that `setDocument` is given.
        self.page_document = PageDocument(
            self.document(), styled(self.font(), _TEXT_SCALE), self.palette(), self._picture
        )
        self.page_document.fill(self.edition, self._range.start, self._range.stop, self.notes)
        self.setTextCursor(QTextCursor(self.document()))  # filling has pushed it to the end
        self.document().size()  # lays all of it out now, so that the scroll bar reaches its end
        self.mark(self._marked)
        self._is_moving = False

    def _picture(self, figure: Diagram | Picture) -> QImage:
        """Return the image of a diagram or picture, at the size that suits the text."""
        ratio = self.devicePixelRatioF()
        square = round(_DIAGRAM_LINES * self.fontMetrics().height() * ratio / 8)
        if isinstance(figure, Picture):
            image = picture_image(figure, _PICTURE_PIXELS)
            width = shown_width(image, 8 * square, round(_PICTURE_SCALE * 8 * square))
            image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation) if width else QImage()
        else:
            assert figure.board
            image = board_image(figure.board, board_theme(self._workspace.settings), square)
        image.setDevicePixelRatio(ratio)
        return image

    def _offset_at_top(self) -> int:
        """Return the offset in the book's text of the first line in view."""
        if not self.page_document or not (self.verticalScrollBar().value() or self._range.start):
            return 0
        position = self.cursorForPosition(QPoint(0, self.fontMetrics().height() // 2)).position()
        return self.page_document.offset_of(position)

    def _follow_scrolling(self) -> None:
        """Reports the offset now at the top, and typesets more text around it if needed."""
        if self._is_moving or not self.page_document:
            return
        self.top = self._offset_at_top()
        if not self._has_room_around(self.top):
            y = self._y_of(self.top)
            self._set_around(self.top)
            self._put_at(self.top, y)
        self.scrolled.emit(self.top)

    def resizeEvent(self, event: QResizeEvent) -> None:
        widest = round(_WIDEST_LINE * _TEXT_SCALE * self.fontMetrics().averageCharWidth()) + 2 * _MARGIN
        side = max(0, (self.width() - widest) // 2)
        self._is_moving = True
        self.setViewportMargins(side, 0, side, 0)
        super().resizeEvent(event)
        self.document().size()
        self._put_at(self.top, 0)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        is_link = self.link_at(event.position().toPoint()) is not None
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if is_link else Qt.CursorShape.IBeamCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        link = self.link_at(event.position().toPoint())
        if link and event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection():
            self.clicked.emit(link)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(event.matches(QKeySequence.StandardKey.Copy) and self.textCursor().hasSelection())
            return True
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        link = self.link_at(event.pos())
        lines = []
        if isinstance(link, Mention) and self.book:
            printed = " ".join(self.book.text.string[link.start : link.end].split())
            if link.corrected:
                lines.append(tr("Printed as {printed}, and corrected by you", printed=printed))
            else:
                lines.append(tr("Printed as {printed}", printed=printed))
            lines.append(str(link.doubt or ""))
        QToolTip.showText(event.globalPos(), tooltip("\n".join(filter(None, lines))), self)
        return True
