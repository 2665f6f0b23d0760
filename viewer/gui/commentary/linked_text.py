"""Commentary in which a move can be clicked, and a remark can be pointed at."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from viewer.game.comments import Shape
from viewer.game.record import Node
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import styled
from viewer.gui.state.workspace import Workspace
from viewer.writing.style import Speller

if TYPE_CHECKING:
    from viewer.analysis.coach.wording import Words


class _MoveLink(NamedTuple):
    """The move that a link goes to, with the arrows that pointing at it shows and their position."""

    goal: Node
    drawn_at: Node | None = None
    shapes: tuple[Shape, ...] = ()


class LinkedText(QTextBrowser):
    """A text view in which a click on a move goes there, and pointing at a remark draws its arrows on the board."""

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__(openLinks=False)
        self.workspace = workspace
        self._links: list[_MoveLink] = []
        self._is_pointing = False
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setUndoRedoEnabled(False)
        self.document().setDocumentMargin(9)
        self.anchorClicked.connect(lambda url: workspace.document.go_to(self._links[int(url.toString())].goal))
        self.highlighted.connect(self._point)
        self.verticalScrollBar().valueChanged.connect(lambda: self._point(QUrl()))

    def start_anew(self) -> QTextCursor:
        """Clear the text and its links, and return a cursor for writing."""
        self._point(QUrl())
        self.clear()
        self._links = []
        return QTextCursor(self.document())

    def look(self, scale: float = 1, faint: bool = False, bold: bool = False, italic: bool = False) -> QTextCharFormat:
        """Return a character format of this size and emphasis."""
        format = QTextCharFormat()
        format.setFont(styled(self.font(), scale, bold, italic))
        if faint:
            format.setForeground(self.palette().color(FAINT))
        return format

    def linked(
        self, look: QTextCharFormat, goal: Node, shapes: tuple[Shape, ...] = (), drawn_at: Node | None = None
    ) -> QTextCharFormat:
        """Return a copy of the format `look` that links to the move `goal`."""
        format = QTextCharFormat(look)
        format.setAnchor(True)
        format.setAnchorHref(str(len(self._links)))
        self._links.append(_MoveLink(goal, drawn_at, shapes))
        return format

    def write_words(
        self,
        cursor: QTextCursor,
        words: Words,
        speller: Speller,
        look: QTextCharFormat,
        about: Node | None = None,
        shapes: tuple[Shape, ...] = (),
    ) -> None:
        """Write a sentence, with each move in it as a link."""
        plain = self.linked(look, about, shapes, about) if about else look
        cursor.beginEditBlock()  # or the paragraph would be laid out again for each move in it
        for word in words:
            if isinstance(word, str):
                cursor.insertText(word, plain)
            else:
                format = self.linked(look, word, shapes, about)
                format.setForeground(self.palette().link())
                cursor.insertText(speller.quoter.move(word).replace(" ", "\xa0"), format)
        cursor.endEditBlock()

    def write_remarks(self, cursor: QTextCursor, node: Node, speller: Speller, look: QTextCharFormat) -> None:
        """Write the coach's remarks on a move."""
        for remark in speller.remarks(node):
            if not cursor.atBlockStart():
                cursor.insertText(" ", look)
            self.write_words(cursor, speller.words_of(remark.sentence), speller, look, node, tuple(remark.shapes))

    def _point(self, url: QUrl) -> None:
        """Have the board show the arrows of the link under the pointer, or none for an empty URL."""
        link = None if url.isEmpty() else self._links[int(url.toString())]
        if link and link.shapes:
            self.workspace.pointed.emit(link.drawn_at, list(link.shapes))
        elif self._is_pointing:
            self.workspace.pointed.emit(None, [])
        self._is_pointing = bool(link and link.shapes)

    def leaveEvent(self, event: QEvent) -> None:
        self._point(QUrl())
        super().leaveEvent(event)
