"""The commentary: the current move in words, the whole game as prose, or the move in every notation."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTabWidget, QTextEdit

from viewer.game.provenance import needs_position
from viewer.gui.commentary.notations import NotationsView
from viewer.gui.commentary.prose import ProseView
from viewer.gui.parts.deferred import Deferred
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import KeepKeys, announce, styled
from viewer.gui.state.workspace import Workspace
from viewer.writing.words import remarks_on


class CurrentMove(QTextEdit):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(readOnly=True)
        self._workspace = workspace
        self.setAccessibleName("Commentary on the current move")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setUndoRedoEnabled(False)
        self.document().setDocumentMargin(9)
        workspace.node_changed.connect(lambda: announce(self.window(), self._say()))
        workspace.settings_changed.connect(self._say)

    def _say(self) -> str:
        document = self._workspace.document
        speller = self._workspace.speller(self._workspace.settings.commentary)
        node = document.node
        number, words = ("", f"{'White' if document.position.board.turn else 'Black'} to move.")
        if needs_position(document.game):
            words = ""
        elif node.parent:
            number, words = speller.number(node) + " ", speller.move(node)
        remarks = remarks_on(document.game, node, speller)
        faint, large = QTextCharFormat(), QTextCharFormat()
        large.setFont(styled(self.font(), 1.15))
        faint.setFont(large.font())
        faint.setForeground(self.palette().color(FAINT))
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.insertText(number, faint)
        cursor.insertText(words, large)
        cursor.insertText(remarks and "\n" + remarks, faint)
        return f"{number}{words} {remarks}".strip() if self._workspace.documents else ""


class CommentaryPane(QTabWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.current = CurrentMove(workspace)
        self.prose = Deferred(lambda: ProseView(workspace))
        self.notations = Deferred(lambda: NotationsView(workspace))
        self.setAccessibleName("Commentary")
        self.tabBar().setAccessibleName("Kind of commentary")
        self.tabBar().setDrawBase(False)
        KeepKeys(self.tabBar(), Qt.Key.Key_Left, Qt.Key.Key_Right)
        for page, name in ((self.current, "Move"), (self.prose, "Game"), (self.notations, "Notations")):
            self.addTab(page, name)
