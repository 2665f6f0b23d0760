"""Offers to hide the moves when a table of puzzles is opened."""

from weakref import WeakSet

from PySide6.QtCore import QObject

from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Notice, Workspace


class PuzzleOffer(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._offered: WeakSet[Document] = WeakSet()
        workspace.game_changed.connect(self._offer)

    def _offer(self) -> None:
        workspace, document = self._workspace, self._workspace.document
        is_free = not (workspace.notice.text or workspace.practice)
        if "PuzzleId" in document.game.tags and document not in self._offered and is_free:
            self._offered.add(document)
            words = "These are puzzles. Hide their moves and solve them?"
            workspace.noticed.emit(Notice(words, "Guess the Move", workspace.practice_wanted.emit, is_answer=True))
