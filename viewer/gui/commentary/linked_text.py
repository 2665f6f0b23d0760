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
    from viewer.analysis.coach.remark import Words


class _Link(NamedTuple):
    goal: Node
    drawn_at: Node | None = None
    shapes: tuple[Shape, ...] = ()


class LinkedText(QTextBrowser):
    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__(openLinks=False)
        self.workspace = workspace
        self._links: list[_Link] = []
        self._is_pointing = False
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setUndoRedoEnabled(False)
        self.document().setDocumentMargin(9)
        self.anchorClicked.connect(lambda url: workspace.document.go_to(self._links[int(url.toString())].goal))
        self.highlighted.connect(self._point)
        self.verticalScrollBar().valueChanged.connect(lambda: self._point(QUrl()))

    def start_anew(self) -> QTextCursor:
        self._point(QUrl())
        self.clear()
        self._links = []
        return QTextCursor(self.document())

    def look(self, scale: float = 1, faint: bool = False, bold: bool = False, italic: bool = False) -> QTextCharFormat:
        format = QTextCharFormat()
        format.setFont(styled(self.font(), scale, bold, italic))
        if faint:
            format.setForeground(self.palette().color(FAINT))
        return format

    def linked(
        self, look: QTextCharFormat, goal: Node, shapes: tuple[Shape, ...] = (), drawn_at: Node | None = None
    ) -> QTextCharFormat:
        format = QTextCharFormat(look)
        format.setAnchor(True)
        format.setAnchorHref(str(len(self._links)))
        self._links.append(_Link(goal, drawn_at, shapes))
        return format

    def write_words(
        self, cursor: QTextCursor, words: Words, speller: Speller, look: QTextCharFormat, about: Node | None = None,
        shapes: tuple[Shape, ...] = (),
    ) -> None:  # fmt: skip
        plain = self.linked(look, about, shapes, about) if about else look
        cursor.beginEditBlock()  # or the paragraph would be laid out again for each move in it
        for each in words:
            if isinstance(each, str):
                cursor.insertText(each, plain)
            else:
                format = self.linked(look, each, shapes, about)
                format.setForeground(self.palette().link())
                cursor.insertText(speller.quoter.move(each).replace(" ", "\xa0"), format)
        cursor.endEditBlock()

    def write_remarks(self, cursor: QTextCursor, node: Node, speller: Speller, look: QTextCharFormat) -> None:
        for remark in speller.remarks(node):
            cursor.insertText(" ", look)
            self.write_words(cursor, remark.sentence, speller, look, node, tuple(remark.shapes))

    def _point(self, url: QUrl) -> None:
        link = None if url.isEmpty() else self._links[int(url.toString())]
        if link and link.shapes:
            self.workspace.pointed.emit(link.drawn_at, list(link.shapes))
        elif self._is_pointing:
            self.workspace.pointed.emit(None, [])
        self._is_pointing = bool(link and link.shapes)

    def leaveEvent(self, event: QEvent) -> None:
        self._point(QUrl())
        super().leaveEvent(event)
