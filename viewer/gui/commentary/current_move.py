"""Tells the current move in words."""

from __future__ import annotations

from PySide6.QtCore import QTimer

from viewer.base.translation import tr
from viewer.game.record import loose_moves_to
from viewer.gui.commentary.linked_text import LinkedText
from viewer.gui.parts.widgets import announce
from viewer.gui.state.workspace import Workspace
from viewer.writing.style import Speller
from viewer.writing.words import remarks_on

_LARGE = 1.15
_AFTER_THE_PAINT = 20  # milliseconds
_AFTER_THE_SLIDE = 160  # milliseconds


class CurrentMove(LinkedText):
    """The pane that tells the current move in words, with the coach's remarks on it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Commentary on the current move"))
        # The coach thinks between steps, so that no step waits for it.
        self._coach_timer = QTimer(self, singleShot=True)
        self._coach_timer.timeout.connect(self._prepare_remarks)
        self._is_whole = True
        workspace.node_changed.connect(self._show_move)
        workspace.settings_changed.connect(lambda: self._show_move(aloud=False))

    def _speller(self) -> Speller:
        """Returns the speller for the chosen commentary style."""
        return self.workspace.speller(self.workspace.settings.commentary)

    def _prepare_remarks(self) -> None:
        """Have the coach work out its remarks on the current move, or on the next if those are shown already."""
        node = self.workspace.document.node
        for subject in node.children[:1] if self._is_whole else [node]:
            self._speller().remarks(subject)
        if not self._is_whole:
            self._show_move()

    def _show_move(self, aloud: bool = True) -> None:
        """Write the commentary on the current move; with `aloud`, have a screen reader say it too."""
        document = self.workspace.document
        speller = self._speller()
        node = document.node
        cursor = self.start_anew()
        self._is_whole = speller.is_ready_for(node)
        self._coach_timer.start(_AFTER_THE_SLIDE if self._is_whole else _AFTER_THE_PAINT)
        if node.parent:
            cursor.insertText(speller.number(node) + " ", self.look(_LARGE, faint=True))
            cursor.insertText(speller.bare(node), self.look(_LARGE))
            if self._is_whole and speller.remarks(node):
                cursor.insertText("\n", self.look())
                self.write_remarks(cursor, node, speller, self.look())
        elif not document.game.needs_position:
            cursor.insertText(speller.phrases.to_move(document.position.board.turn), self.look(_LARGE))
        remarks = remarks_on(document.game, node, speller)
        if remarks:
            cursor.insertText("\n" + remarks, self.look(faint=True))
        if document.way_back:
            is_a_threat = any(not step.move for step in loose_moves_to(node))
            if is_a_threat:
                hint = tr("Only a threat: the other side has passed. Esc goes back.")
            else:
                hint = tr("Not played in this game. Esc goes back.")
            cursor.insertText("\n" + hint, self.look(faint=True, italic=True))
        if aloud and self._is_whole and self.workspace.documents:
            announce(self.window(), " ".join(self.toPlainText().split()))
