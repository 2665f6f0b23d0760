"""Tells the user how many exercises are due, on the welcome page or else in a notice."""

from __future__ import annotations

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPushButton, QWidget

from viewer.base.translation import tr, trn
from viewer.desktop.practice_progress import PracticeProgress
from viewer.gui.actions.commands import Commands
from viewer.gui.state.workspace import Notice, Workspace

_AFTER_THE_START = 100  # milliseconds, so that the window is painted before the progress is read
_RECOUNT_MILLISECONDS = 60_000  # for a window that stays open past midnight


def due_text(count: int) -> str:
    return trn("{count} due today", "{count} due today", count)


class DueButton(QPushButton):
    """A button that says how many exercises are due and begins them. It is hidden while none is."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self._workspace = commands.workspace
        self._has_told = False
        self.setToolTip(tr("Practise what you have missed"))
        self.hide()
        self.clicked.connect(lambda: commands.run("study.practise_due"))
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._count)
        self._timer.start(_AFTER_THE_START)

    def _count(self) -> None:
        """Show the number of exercises, and once what is wrong with their file."""
        self._timer.setInterval(_RECOUNT_MILLISECONDS)
        progress = PracticeProgress()
        count = len(progress.due())
        self.setText(due_text(count))
        self.setVisible(count > 0)
        if progress.notice and not (self._has_told or self._workspace.notice.text):
            self._has_told = True
            self._workspace.notify(progress.notice)


def offer_due_soon(window: QWidget, workspace: Workspace) -> None:
    """Offer the due exercises in a notice, if the window has started with tabs and so without the welcome page."""

    def offer() -> None:
        count = 0 if workspace.notice.text or workspace.practice else len(PracticeProgress().due())
        if count:
            words = trn("{count} exercise is due today.", "{count} exercises are due today.", count)
            workspace.noticed.emit(Notice(words, tr("Practise"), command="study.practise_due", is_answer=True))

    if workspace.documents:
        QTimer.singleShot(_AFTER_THE_START, window, offer)
