"""The current line as running prose, with the current move marked. A click goes to that move."""

from __future__ import annotations

from bisect import bisect_right

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QMouseEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit

from viewer.game.record import Node, depth_of, end_of_line, path_to
from viewer.gui.state.workspace import Workspace
from viewer.writing.words import as_sentence, remarks_on

_MOVES_A_PARAGRAPH = 5


class ProseView(QTextEdit):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(readOnly=True)
        self._workspace = workspace
        self._line: list[Node] = []
        self._starts: list[int] = []
        self.setAccessibleName("Commentary on the whole game")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.document().setDocumentMargin(9)
        workspace.node_changed.connect(self._follow)
        workspace.settings_changed.connect(self._rewrite)
        workspace.game_edited.connect(self._rewrite)

    def showEvent(self, _: QEvent) -> None:
        self._follow()

    def _rewrite(self) -> None:
        self._line = []
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        node = self._workspace.document.node
        if not self._line or self._line[-1] is not end_of_line(node):
            self._write(path_to(end_of_line(node)))
        mark = QTextEdit.ExtraSelection()
        cursor = QTextCursor(self.document())
        if node.parent:
            cursor.setPosition(self._starts[depth_of(node) - 1])
            self.setTextCursor(cursor)
            cursor.setPosition(self._starts[depth_of(node)] - 1, QTextCursor.MoveMode.KeepAnchor)
        mark.cursor = cursor
        mark.format.setBackground(self.palette().highlight())
        mark.format.setForeground(self.palette().highlightedText())
        self.setExtraSelections([mark])

    def _write(self, line: list[Node]) -> None:
        game = self._workspace.document.game
        speller = self._workspace.speller(self._workspace.settings.commentary)
        self._line, self._starts, parts = line, [0], []
        for node in line:
            words = as_sentence(speller.move(node)) if speller.in_words else speller.move(node)
            number = speller.number(node) + "\xa0" if speller.is_whites(node) or node is line[0] else ""
            ends_paragraph = speller.cursor.ply(node) % (2 * _MOVES_A_PARAGRAPH) == 2 * _MOVES_A_PARAGRAPH - 1
            parts.append(
                f"{number}{words} {remarks_on(game, node, speller)}".strip() + ("\n" if ends_paragraph else " ")
            )
            self._starts.append(self._starts[-1] + len(parts[-1]))
        self.setPlainText("".join(parts))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._line and not self.textCursor().hasSelection():
            index = bisect_right(self._starts, self.cursorForPosition(event.position().toPoint()).position()) - 1
            self._workspace.document.go_to(self._line[min(index, len(self._line) - 1)])
