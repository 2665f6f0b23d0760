"""Tells the user how many exercises are due, on the welcome page or else in the status bar."""

from __future__ import annotations

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QPushButton, QSizePolicy

from viewer.base.translation import tr, trn
from viewer.desktop.practice_progress import PracticeProgress
from viewer.gui.actions.commands import Commands

_AFTER_THE_PAINT = 100  # milliseconds, so that the window is painted before the progress is read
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
        self.setProperty("isPrimary", True)
        self.hide()
        self.clicked.connect(lambda: commands.run("study.practise_due"))
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._count)
        self._timer.start(_AFTER_THE_PAINT)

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


class StatusDueButton(DueButton):
    """The status bar's button, which stands in for the welcome page's while a tab is open and no practice runs."""

    def __init__(self, commands: Commands) -> None:
        super().__init__(commands)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Study > Practise leads there by key
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)  # or it would move the board
        self._workspace.documents_changed.connect(self._count_soon)
        self._workspace.practice_changed.connect(self._count_soon)

    def _count_soon(self) -> None:
        self._timer.start(_AFTER_THE_PAINT)

    def _count(self) -> None:
        if self._workspace.documents and not self._workspace.practice:
            super()._count()
        else:
            self._timer.stop()
            self.hide()
