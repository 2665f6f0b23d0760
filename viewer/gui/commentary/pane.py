"""The commentary: the current move in words, the whole game as prose, or the move in every notation."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QTabWidget

from viewer.game.record import loose_moves_to
from viewer.gui.commentary.linked_text import LinkedText
from viewer.gui.parts.deferred import Deferred
from viewer.gui.parts.widgets import KeepKeys, announce
from viewer.gui.state.workspace import Workspace
from viewer.writing.style import Speller
from viewer.writing.words import remarks_on

if TYPE_CHECKING:
    from viewer.gui.commentary.notations import NotationsView
    from viewer.gui.commentary.prose import ProseView

_LARGE = 1.15
_AFTER_THE_PAINT, _AFTER_THE_SLIDE = 20, 160  # milliseconds


class CurrentMove(LinkedText):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Commentary on the current move")
        # The coach thinks between steps, so that no step waits for it.
        self._thinking = QTimer(self, singleShot=True)
        self._thinking.timeout.connect(self._think)
        self._is_whole = True
        workspace.node_changed.connect(self._say)
        workspace.settings_changed.connect(lambda: self._say(aloud=False))

    def _speller(self) -> Speller:
        return self.workspace.speller(self.workspace.settings.commentary)

    def _think(self) -> None:
        node = self.workspace.document.node
        for each in node.children[:1] if self._is_whole else [node]:
            self._speller().remarks(each)
        if not self._is_whole:
            self._say()

    def _say(self, aloud: bool = True) -> None:
        document, speller = self.workspace.document, self._speller()
        node, cursor = document.node, self.start_anew()
        self._is_whole = speller.is_ready_for(node)
        self._thinking.start(_AFTER_THE_SLIDE if self._is_whole else _AFTER_THE_PAINT)
        if node.parent:
            cursor.insertText(speller.number(node) + " ", self.look(_LARGE, faint=True))
            cursor.insertText(speller.bare(node), self.look(_LARGE))
            if self._is_whole:
                self.write_remarks(cursor, node, speller, self.look())
        elif not document.game.needs_position:
            cursor.insertText(speller.phrases.to_move(document.position.board.turn), self.look(_LARGE))
        if remarks := remarks_on(document.game, node, speller):
            cursor.insertText("\n" + remarks, self.look(_LARGE, faint=True))
        if document.way_back:
            is_a_threat = any(not step.move for step in loose_moves_to(node))
            what = "Only a threat: the other side has passed." if is_a_threat else "Not played in this game."
            cursor.insertText(f"\n{what} Esc goes back.", self.look(faint=True, italic=True))
        if aloud and self._is_whole and self.workspace.documents:
            announce(self.window(), " ".join(self.toPlainText().split()))


class CommentaryPane(QTabWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.current = CurrentMove(workspace)
        self.prose = Deferred(lambda: _prose(workspace))
        self.notations = Deferred(lambda: _notations(workspace))
        self.setAccessibleName("Commentary")
        self.tabBar().setAccessibleName("Kind of commentary")
        self.tabBar().setDrawBase(False)
        self.setUsesScrollButtons(False)
        self.setElideMode(Qt.TextElideMode.ElideRight)
        KeepKeys(self.tabBar(), Qt.Key.Key_Left, Qt.Key.Key_Right)
        for page, name in ((self.current, "Move"), (self.prose, "Game"), (self.notations, "Notations")):
            self.addTab(page, name)


def _prose(workspace: Workspace) -> ProseView:
    from viewer.gui.commentary.prose import ProseView

    return ProseView(workspace)


def _notations(workspace: Workspace) -> NotationsView:
    from viewer.gui.commentary.notations import NotationsView

    return NotationsView(workspace)
