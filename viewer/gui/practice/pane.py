"""Stands in the place of the moves and the commentary during a practice."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QKeySequence, QPalette, QShortcut, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QPushButton, QTextEdit, QWidget

from viewer.analysis.strengths import STRENGTHS
from viewer.base.translation import tr
from viewer.game.comments import prose
from viewer.game.guesses import Guess
from viewer.game.record import path_to
from viewer.gui.actions.commands import Commands
from viewer.gui.moves.entry import MoveEntry
from viewer.gui.parts.choices import choice, choose
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.theme import FAINT, LARGE_TEXT, PRAISE, WARNING
from viewer.gui.parts.widgets import ElidedLabel, announce, build, label, styled
from viewer.gui.practice.wording import score_in, task_against_the_engine, task_in
from viewer.gui.state.play_out import PlayOut
from viewer.gui.state.practice import Practice
from viewer.gui.state.practice_run import PracticeRun
from viewer.writing.words import title_of

R = TypeVar("R", bound=PracticeRun)
_PLIES_SHOWN = 80
_VERDICT_COLOURS: dict[Guess | None, QPalette.ColorRole] = {Guess.RIGHT: PRAISE, Guess.WRONG: WARNING}


class PracticePane(QWidget):
    """The pane of every practice, with the task, the verdict, the moves so far, the buttons and the score."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        workspace = commands.workspace
        self._workspace = workspace
        self.title = ElidedLabel(FAINT)
        self.task = label(wrap=True)
        self.verdict = label(wrap=True)
        self.reasons = label(wrap=True)
        self.score = label(role=FAINT, wrap=True)
        self.moves = build(
            QTextEdit, readOnly=True, accessibleName=tr("The moves so far"), focusPolicy=Qt.FocusPolicy.NoFocus
        )
        self.entry = MoveEntry(commands, tr("Type your move, then Enter"))
        self.hint = self._button(tr("Hint"), "H", Practice, Practice.hint)
        self.show_move = self._button(tr("Show"), "Space", Practice, Practice.show)
        self.next = self._button(tr("Next"), "N", Practice, Practice.next)
        self.again = self._button(tr("Missed Again"), "A", Practice, Practice.ask_the_missed)
        self.take_back = self._button(tr("Take Back"), "T", PlayOut, PlayOut.take_back)
        self.keep = self._button(tr("Keep Line"), "K", PlayOut, PlayOut.keep)
        self.stop = self._button(tr("Stop"), "Esc", PracticeRun, lambda _: commands.run("study.stop_practice"))
        self.strength = choice(tr("The engine's strength"), {key: tr(each.name) for key, each in STRENGTHS.items()})
        self.strength.activated.connect(self._choose_strength)
        self._opponent = label(tr("The engine plays as"), FAINT)
        self.moves.setObjectName("sofar")
        buttons = row(self.hint, self.show_move, self.next, self.take_back, self.keep, None, self.stop, spacing=4)
        last_row = row(self.again, self._opponent, self.strength, None)
        card = build(QFrame, objectName="practice")
        parts = (self.title, self.task, self.entry, self.verdict, buttons, self.reasons, self.score, last_row)
        card.setLayout(column(*parts, spacing=8, margin=12))
        layout = column(card, self.moves, spacing=8)
        layout.setStretchFactor(self.moves, 1)
        self.setLayout(layout)
        workspace.node_changed.connect(self._show_state)

    def begin(self, practice: PracticeRun) -> None:
        """Show a practice that has just begun."""
        practice.changed.connect(self._show_state)
        practice.asked.connect(self._close_entry)
        for questions_only in (self.hint, self.show_move, self.next, self.again, self.score, self.reasons):
            questions_only.setVisible(isinstance(practice, Practice))
        for engine_only in (self.take_back, self.keep, self._opponent, self.strength):
            engine_only.setVisible(isinstance(practice, PlayOut))
        choose(self.strength, self._workspace.settings.engine_strength)
        self._show_state()
        self.setFocus()

    def end(self) -> None:
        """Stop the practice, and put its score in the status bar."""
        practice = self._workspace.practice
        if practice:
            self.entry.dismiss()
            if isinstance(practice, Practice) and practice.outcomes:
                self._workspace.show_status(self.score.text().replace("\n", " · "))
            practice.end()

    def _close_entry(self) -> None:
        """Dismisses the field for typing a move, and takes back the focus."""
        if not self.entry.isHidden():
            self.setFocus()
            self.entry.dismiss()

    def _button(self, text: str, key: str, kind: type[R], run: Callable[[R], object]) -> QPushButton:
        """Return a button, with a key of its own, that calls `run` with the current practice if it is of this kind."""

        def press() -> None:
            if isinstance(self._workspace.practice, kind):
                run(self._workspace.practice)

        button = build(QPushButton, text, toolTip=f"{text} ({key})", focusPolicy=Qt.FocusPolicy.TabFocus)
        button.setStyleSheet("padding-left: 8px; padding-right: 8px;")  # four must fit a narrow pane
        QShortcut(QKeySequence(key), button).activated.connect(button.click)  # its own shortcut would act late
        button.clicked.connect(press)
        return button

    def _choose_strength(self) -> None:
        if isinstance(self._workspace.practice, PlayOut):
            self._workspace.practice.choose_strength(self.strength.currentData())
        self.setFocus()

    def _show_state(self) -> None:
        """Shows the title, task, verdict and score of the practice."""
        practice = self._workspace.practice
        if not practice:
            return
        if practice.is_done:
            self._close_entry()
        self.task.setFont(styled(self.font(), LARGE_TEXT, bold=True))
        self.title.show_text(title_of(practice.document.game))
        self.verdict.setText(practice.verdict or self._request(practice))
        self.verdict.setForegroundRole(_VERDICT_COLOURS.get(practice.guess_was, QPalette.ColorRole.WindowText))
        self.verdict.setMinimumHeight(self.fontMetrics().height())
        if isinstance(practice, Practice):
            self._show_question(practice)
        elif isinstance(practice, PlayOut):
            self.task.setText(task_against_the_engine(practice))
            self.take_back.setEnabled(practice.before_last_own_move is not None)
            self.keep.setEnabled(practice.can_keep)
        self._show_moves(practice)
        announce(self.window(), f"{practice.verdict} {self.task.text()}")

    def _request(self, practice: PracticeRun) -> str:
        """Return what stands in the place of a verdict before the first try."""
        played = practice.played if isinstance(practice, Practice) else None
        if played:
            return tr("{move} was played here. Do better.", move=self._workspace.speller().line([played]))
        return "" if practice.is_done else tr("Play it on the board, or press M to type.")

    def _show_question(self, practice: Practice) -> None:
        """Show the parts that only a practice of questions has."""
        self.task.setText(task_in(practice))
        self.score.setText(score_in(practice))
        self.reasons.setText(practice.reasons)
        self.reasons.setVisible(bool(practice.reasons))
        for button in (self.hint, self.show_move):
            button.setEnabled(not practice.is_done)
        self.next.setEnabled(practice.has_next)
        self.again.setEnabled(bool(practice.missed))
        self.again.setVisible(bool(practice.missed))

    def _show_moves(self, practice: PracticeRun) -> None:
        """Show the moves so far. A note may tell what comes next, so it appears once the solver has moved again."""
        speller = self._workspace.speller()
        nodes = path_to(practice.document.node)[-_PLIES_SHOWN:]
        told = practice.document.node.depth
        if practice.is_asking or (isinstance(practice, Practice) and practice.is_judging):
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
