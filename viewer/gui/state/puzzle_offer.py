"""Offers to hide the moves when a table of puzzles is opened."""

from weakref import WeakSet

from PySide6.QtCore import QObject

from viewer.base.translation import tr
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Notice, Workspace


class PuzzleOffer(QObject):
    """A watcher that offers Guess the Move in a notice, once for each file of puzzles."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._offered: WeakSet[Document] = WeakSet()
        workspace.game_changed.connect(self._offer)

    def _offer(self) -> None:
        """Offers Guess the Move once for a document of puzzles, unless a notice or practice is active."""
        workspace = self._workspace
        document = self._workspace.document
        is_free = not (workspace.notice.text or workspace.practice)
        if "PuzzleId" in document.game.tags and document not in self._offered and is_free:
            self._offered.add(document)
            words = tr("These are puzzles. Hide their moves and solve them?")
            workspace.noticed.emit(Notice(words, tr("Guess the Move"), command="study.guess", is_answer=True))
