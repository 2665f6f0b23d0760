"""A line in which moves are typed, in any notation."""

from __future__ import annotations

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from viewer.base import limits
from viewer.base.translation import tr, tr_noop
from viewer.game.edits import set_tags
from viewer.game.record import WRITTEN_RESULT
from viewer.game.variants import FEN
from viewer.gui.actions.commands import Commands
from viewer.gui.parts.layouts import column
from viewer.gui.parts.theme import WARNING
from viewer.gui.parts.widgets import KeepKeys, label, show_error
from viewer.notation.core.results import DOUBLE_FORFEIT, result_of
from viewer.notation.dialect import Ranks, typing_ranks
from viewer.notation.typed_move import MoveError, find_move

_NUMBER = re.compile(r"^[\s,;!?]*(?:\d{1,3}[.…]+\s*)?")
_is_a_whole_game = re.compile(rf'\[\w+ "[^"]*"\]|{FEN} [wb] ').search


class MoveEntry(QWidget):
    """The field in which moves or a result are typed, in any notation."""

    def __init__(self, commands: Commands, prompt: str = "") -> None:
        super().__init__()
        workspace = commands.workspace
        self._commands = commands
        self._workspace = workspace
        self.line = QLineEdit(placeholderText=prompt or tr("Type a move or the result, then Enter"))
        self.line.setAccessibleName(tr("Type a move"))
        self.line.setMaxLength(limits.GAME_BYTES)
        self.error = label(role=WARNING, wrap=True)
        self.setLayout(column(self.line, self.error, spacing=2))
        self.setFocusProxy(self.line)
        self.hide()
        self.error.hide()
        self.line.returnPressed.connect(self._enter)
        self.line.textEdited.connect(self._edited)
        KeepKeys(self.line, Qt.Key.Key_Escape)
        workspace.documents_changed.connect(self.dismiss)

    def begin(self) -> None:
        """Show the field, and give it the focus."""
        self.show()
        self.setFocus()

    def dismiss(self) -> None:
        """Clear the field, and hide it."""
        self.line.clear()
        self.error.hide()
        self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._commands.run("view.focus_moves")
            self.dismiss()
        else:
            super().keyPressEvent(event)

    def _edited(self, text: str) -> None:
        """Open the text in a new tab if it is a whole game, with tags or a position."""
        self.error.hide()
        if _is_a_whole_game(text):
            pasted = QApplication.clipboard().text()  # which still has its line breaks
            self._workspace.open_text(tr("Pasted text"), pasted if pasted.split() == text.split() else text)

    def _enter(self) -> None:
        """Play as much of the line as is legal, and leave the rest there, with the move that is wrong selected."""
        text = self.line.text()
        try:
            text = _NUMBER.sub("", text)
            while text and not self._waits_for_the_engine():
                text = _NUMBER.sub("", self._play_first(text))
            self.error.hide()
        except MoveError as error:
            show_error(self, self.error, error)
        self.line.setText(text)
        self.line.setSelection(0, self._end_of_move(text) if text else 0)

    def _waits_for_the_engine(self) -> bool:
        """Return whether a practice takes no move until its engine has answered, so that the rest must stay."""
        self._workspace.await_move()
        practice = self._workspace.practice
        return practice is not None and not (practice.is_asking or practice.is_done)

    @property
    def _ranks(self) -> Ranks:
        """The dialects that typed moves are read in, grouped by preference."""
        return typing_ranks(self._workspace.settings.language, self._workspace.settings.notation)

    def _end_of_move(self, text: str) -> int:
        """Return the length of the first move in a text, which may span several words."""
        matches = (dialect.match(text) for rank in self._ranks for dialect in rank)
        ends = (found[0] for found in matches if found)
        return max(ends, default=len(text.split()[0]))

    def _play_first(self, text: str) -> str:
        """Play the first move of a text, or set the result that it names, and return the rest."""
        document = self._workspace.document
        result = result_of(text, document.position.board.turn)
        if result and result is not DOUBLE_FORFEIT and not self._workspace.practice:
            written = {WRITTEN_RESULT: result.score} if result.score != result.pgn else {}
            document.edit(
                tr_noop("Result"),
                document.here_in_the_game(),
                set_tags(document.game.tags | {"Result": result.pgn} | written),
            )
            return ""
        end = self._end_of_move(text)
        self._workspace.play(document.here(), find_move(text[:end], document.position, self._ranks))
        return text[end:]
