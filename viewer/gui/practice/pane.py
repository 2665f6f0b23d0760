"""Stands in the place of the moves and the commentary while they are being guessed."""

from __future__ import annotations

from collections.abc import Callable

import chess
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QKeySequence, QPalette, QShortcut, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QPushButton, QTextEdit, QWidget

from viewer.base.translation import tr, trn
from viewer.game.comments import prose
from viewer.game.guesses import Guess
from viewer.game.record import path_to
from viewer.gui.actions.commands import Commands
from viewer.gui.moves.entry import MoveEntry
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.theme import FAINT, LARGE_TEXT, PRAISE, WARNING
from viewer.gui.parts.widgets import ElidedLabel, announce, build, label
from viewer.gui.state.practice import Practice
from viewer.writing.words import title_of

_PLIES_SHOWN = 80
_VERDICT_COLOURS: dict[Guess | None, QPalette.ColorRole] = {Guess.RIGHT: PRAISE, Guess.WRONG: WARNING}


def _task_in(practice: Practice) -> str:
    """Return the heading that says what the user is to do now."""
    is_right = practice.guess_was is Guess.RIGHT
    if practice.is_done:
        return tr("Solved") if is_right else tr("Done")
    if practice.solver == chess.WHITE:
        return tr("Now find White's next move") if is_right else tr("Find White's move")
    return tr("Now find Black's next move") if is_right else tr("Find Black's move")


class PracticePane(QWidget):
    """The pane of Guess the Move, with the task, the verdict, the moves so far, the buttons and the score."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        workspace = commands.workspace
        self._workspace = workspace
        self.title = ElidedLabel(FAINT)
        self.task = ElidedLabel(scale=LARGE_TEXT, is_title=True)
        self.verdict = label(wrap=True)
        self.score = label(role=FAINT, wrap=True)
        self.moves = build(
            QTextEdit, readOnly=True, accessibleName=tr("The moves so far"), focusPolicy=Qt.FocusPolicy.NoFocus
        )
        self.entry = MoveEntry(commands, tr("Type your move, then Enter"))
        self.hint = self._button(tr("Hint"), "H", Practice.hint)
        self.show_move = self._button(tr("Show"), "Space", Practice.show)
        self.next = self._button(tr("Next"), "N", Practice.next)
        self.again = self._button(tr("Missed Again"), "A", Practice.ask_the_missed)
        self.stop = self._button(tr("Stop"), "Esc", lambda _: commands.run("study.guess"))
        self.moves.setObjectName("sofar")
        buttons = row(self.hint, self.show_move, self.next, None, self.stop)
        card = build(QFrame, objectName="practice")
        parts = (self.title, self.task, self.entry, self.verdict, buttons, self.score, row(self.again, None))
        card.setLayout(column(*parts, spacing=8, margin=12))
        layout = column(card, self.moves, spacing=8)
        layout.setStretchFactor(self.moves, 1)
        self.setLayout(layout)
        workspace.node_changed.connect(self._show_state)

    def begin(self) -> None:
        """Begin to ask the moves of the current game."""
        practice = Practice(self._workspace)
        practice.changed.connect(self._show_state)
        practice.asked.connect(self._close_entry)
        self._show_state()
        self.setFocus()

    def end(self) -> None:
        """Stop asking, and put the score in the status bar."""
        practice = self._workspace.practice
        if practice:
            self.entry.dismiss()
            if practice.outcomes:
                self._workspace.show_status(self.score.text())
            practice.end()

    def _close_entry(self) -> None:
        """Dismisses the field for typing a move, and takes back the focus."""
        if not self.entry.isHidden():
            self.setFocus()
            self.entry.dismiss()

    def _button(self, text: str, key: str, run: Callable[[Practice], object]) -> QPushButton:
        """Return a button, with a key of its own, that calls `run` with the current practice."""
        button = build(QPushButton, text, toolTip=f"{text} ({key})", focusPolicy=Qt.FocusPolicy.TabFocus)
        QShortcut(QKeySequence(key), button).activated.connect(button.click)  # its own shortcut would act late
        button.clicked.connect(lambda: self._workspace.practice and run(self._workspace.practice))
        return button

    def _show_state(self) -> None:
        """Shows the title, task, verdict and score of the practice."""
        practice = self._workspace.practice
        if not practice:
            return
        if practice.is_done:
            self._close_entry()
        right = sum(practice.outcomes.values())
        missed = len(practice.missed)
        self.title.show_text(title_of(practice.document.game))
        self.task.show_text(_task_in(practice))
        verdict = " ".join(filter(None, (practice.verdict, practice.detail)))
        if not verdict and not practice.is_done:
            verdict = tr("Play it on the board, or press M to type.")
        self.verdict.setText(verdict)
        self.verdict.setForegroundRole(_VERDICT_COLOURS.get(practice.guess_was, QPalette.ColorRole.WindowText))
        self.verdict.setMinimumHeight(self.fontMetrics().height())
        score = [tr("Right without help: {right} of {asked}", right=right, asked=len(practice.outcomes))]
        if missed:
            score.append(trn("{count} to ask again", "{count} to ask again", missed))
        self.score.setText(" · ".join(score))
        for button in (self.hint, self.show_move):
            button.setEnabled(not practice.is_done)
        self.next.setEnabled(practice.has_next)
        self.again.setEnabled(missed > 0)
        self.again.setVisible(missed > 0)
        self._show_moves(practice)
        announce(self.window(), f"{practice.verdict} {self.task.text()}")

    def _show_moves(self, practice: Practice) -> None:
        """Show the moves so far. A note may tell what comes next, so it appears once the solver has moved again."""
        speller = self._workspace.speller()
        nodes = path_to(practice.document.node)[-_PLIES_SHOWN:]
        told = practice.document.node.depth
        if practice.is_asking:
            told -= 1
        task = prose(practice.document.game.root.comments)
        plain = QTextCharFormat()
        bold = QTextCharFormat()
        bold.setFontWeight(QFont.Weight.Bold)
        self.moves.clear()
        cursor = self.moves.textCursor()
        if task:
            cursor.insertText(f"{task}\n", plain)
        note = ""
        for node, text in zip(nodes, speller.numbered(nodes), strict=True):
            if note:  # after which Black's move needs its number too
                text = speller.line([node])
            cursor.insertText(text.replace(". ", ".\xa0", 1), bold)
            is_behind = practice.is_done or node.depth < told
            note = prose(node.comments) if is_behind else ""
            cursor.insertText(f"\n{note}\n" if note else "  ", plain)
        self.moves.moveCursor(QTextCursor.MoveOperation.End)
