"""Stands in the place of the moves and the commentary while they are being guessed."""

from __future__ import annotations

from collections.abc import Callable

import chess
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QPalette, QShortcut, QTextCursor
from PySide6.QtWidgets import QPushButton, QTextEdit, QWidget

from viewer.game.comments import prose
from viewer.game.guesses import Guess
from viewer.game.record import path_to
from viewer.gui.moves.entry import MoveEntry
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.theme import FAINT, PRAISE, WARNING
from viewer.gui.parts.widgets import ElidedLabel, announce, build, label
from viewer.gui.state.practice import Practice
from viewer.gui.state.workspace import Workspace
from viewer.writing.words import title_of

_PLIES_SHOWN = 80
_INKS: dict[Guess | None, QPalette.ColorRole] = {Guess.RIGHT: PRAISE, Guess.WRONG: WARNING}


def _task_in(practice: Practice) -> str:
    is_right = practice.guess_was is Guess.RIGHT
    if practice.is_done:
        return "Solved" if is_right else "Done"
    side = chess.COLOR_NAMES[practice.solver].capitalize()
    return f"Now find {side}'s next move" if is_right else f"Find {side}'s move"


class PracticePane(QWidget):
    ended = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.title, self.task = ElidedLabel(FAINT), ElidedLabel(scale=1.35, is_title=True)
        self.verdict, self.score = label(wrap=True), label(role=FAINT, wrap=True)
        self.moves = build(
            QTextEdit, readOnly=True, accessibleName="The moves so far", focusPolicy=Qt.FocusPolicy.NoFocus
        )
        self.entry = MoveEntry(workspace, "Type your move, then Enter")
        self.hint, self.show_move = (
            self._button("Hint", "H", Practice.hint),
            self._button("Show", "Space", Practice.show),
        )
        self.next, self.again = (
            self._button("Next", "N", Practice.next),
            self._button("Missed Again", "A", Practice.ask_the_missed),
        )
        self.stop = self._button("Stop", "Esc", lambda _: self.ended.emit())
        rows = (row(self.hint, self.show_move, self.next), row(self.again, self.stop))
        self.setLayout(column(self.title, self.task, self.verdict, self.moves, self.entry, *rows, self.score))
        self.entry.closed.connect(self.setFocus)
        workspace.node_changed.connect(self._show_state)

    def begin(self) -> None:
        practice = Practice(self._workspace)
        practice.changed.connect(self._show_state)
        practice.asked.connect(self._close_entry)
        self._show_state()
        self.setFocus()

    def end(self) -> None:
        if practice := self._workspace.practice:
            self.entry.put_away()
            if practice.outcomes:
                self._workspace.said.emit(self.score.text())
            practice.end()

    def _close_entry(self) -> None:
        if not self.entry.isHidden():
            self.setFocus()
            self.entry.put_away()

    def _button(self, text: str, key: str, run: Callable[[Practice], object]) -> QPushButton:
        button = build(QPushButton, text, toolTip=f"{text} ({key})", focusPolicy=Qt.FocusPolicy.TabFocus)
        QShortcut(QKeySequence(key), button).activated.connect(button.click)  # its own shortcut would act late
        button.clicked.connect(lambda: self._workspace.practice and run(self._workspace.practice))
        return button

    def _show_state(self) -> None:
        if not (practice := self._workspace.practice):
            return
        if practice.is_done:
            self._close_entry()
        right, missed = sum(practice.outcomes.values()), len(practice.missed)
        self.title.show_text(title_of(practice.document.game))
        self.task.show_text(_task_in(practice))
        self.verdict.setText(" ".join(filter(None, (practice.verdict, practice.detail))))
        self.verdict.setForegroundRole(_INKS.get(practice.guess_was, QPalette.ColorRole.WindowText))
        self.verdict.setMinimumHeight(2 * self.fontMetrics().height())
        left = f" · {missed} to ask again" if missed else ""
        self.score.setText(f"Right without help: {right} of {len(practice.outcomes)}{left}")
        for button in (self.hint, self.show_move):
            button.setEnabled(not practice.is_done)
        self.next.setEnabled(practice.has_next)
        self.again.setEnabled(missed > 0)
        self._show_moves(practice)
        announce(self.window(), f"{practice.verdict} {self.task.text()}")

    def _show_moves(self, practice: Practice) -> None:
        """A note may tell what comes next, so it appears once the solver has moved again."""
        speller, nodes = self._workspace.speller(), path_to(practice.document.node)[-_PLIES_SHOWN:]
        told = practice.document.node.depth - practice.is_asking
        task = prose(practice.document.game.root.comments)
        words = [f"{task}\n"] if task else []
        for node, text in zip(nodes, speller.numbered(nodes), strict=True):
            is_behind = practice.is_done or node.depth < told
            note = prose(node.comments) if is_behind else ""
            text = text.replace(". ", ".\xa0", 1)
            words.append(f"{text}\n{note}\n" if note else f"{text}  ")
        self.moves.setPlainText("".join(words))
        self.moves.moveCursor(QTextCursor.MoveOperation.End)
