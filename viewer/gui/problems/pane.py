"""The problems of the current game, each with its source line. A click goes to the move."""

from __future__ import annotations

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontDatabase, QKeyEvent, QMouseEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from viewer.base.translation import tr
from viewer.game.problems import Problem, printable
from viewer.game.record import walk
from viewer.gui.parts.piece_letters import problem_in_letters
from viewer.gui.parts.theme import FAINT, WARNING
from viewer.gui.state.workspace import Workspace


class ProblemList(QTextEdit):
    """The pane that lists the current game's problems with their source text. A click or Enter goes to the move."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setAccessibleName(tr("Problems"))
        self._workspace = workspace
        self._problems: list[Problem] = []
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByKeyboard | Qt.TextInteractionFlag.TextSelectableByMouse
        )
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.document().setDocumentMargin(7)
        for signal in (workspace.game_changed, workspace.games_changed):
            signal.connect(lambda: self._list() if workspace.document.problems != self._problems else None)
        workspace.settings_changed.connect(self._list)
        self._list()

    def sizeHint(self) -> QSize:
        return QSize(400, 6 * self.fontMetrics().height())

    def _list(self) -> None:
        """Lists the document's problems, each with the source text at fault."""
        self._problems = self._workspace.document.problems
        plain = QTextCharFormat()
        source = QTextCharFormat()
        source.setFontFamilies(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).families())
        source.setForeground(self.palette().color(FAINT))
        spot = QTextCharFormat(source)
        spot.setForeground(self.palette().base())
        spot.setBackground(self.palette().color(WARNING))
        self.clear()
        cursor = QTextCursor(self.document())
        for index, problem in enumerate(self._problems):
            if index:
                cursor.insertBlock()
            cursor.insertText(printable(str(problem_in_letters(problem, self._workspace.settings.language))), plain)
            if problem.text or problem.before or problem.after:
                cursor.insertText("\u2028    " + printable(problem.before), source)
                cursor.insertText(printable(problem.text or " "), spot)
                cursor.insertText(printable(problem.after), source)
        if not self._problems:
            cursor.insertText(tr("This game was read without problems."), plain)
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _go_to_problem(self) -> None:
        """Goes to the move that has the problem under the cursor."""
        document = self._workspace.document
        for problem in self._problems[self.textCursor().blockNumber() :][:1]:
            document.go_to(next((node for node in walk(document.game.root) if problem in node.problems), document.node))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._go_to_problem()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._go_to_problem()
        else:
            super().keyPressEvent(event)
