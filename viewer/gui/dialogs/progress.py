"""Waits for slow work behind a progress bar with a Cancel button."""

from __future__ import annotations

from typing import TypeVar

from PySide6.QtWidgets import QProgressBar, QWidget

from viewer.base.work import Work
from viewer.gui.dialogs.base import Button, Dialog
from viewer.gui.parts.widgets import build, label
from viewer.gui.state.tasks import Task

T = TypeVar("T")
_WITHOUT_DIALOG = 0.08  # seconds
_CLEARING_AWAY = 60  # seconds; cancelled work may be about to finish, or have a file or an engine to clear away


class Cancelled(Exception):
    """The user has cancelled slow work."""


def run_with_progress(parent: QWidget, text: str, work: Work[T]) -> T:
    """Return what `work` returns, or raise what it raises, or Cancelled."""
    dialog = Dialog(parent, "Scoresheet", Button.Cancel)
    bar = build(QProgressBar, maximum=1000, minimumWidth=340, accessibleName=text)
    dialog.arrange(label(text), bar)
    errors: list[Exception] = []

    def fail(error: Exception) -> None:
        """Keeps the task's error and closes the dialog."""
        errors.append(error)
        dialog.accept()

    task = Task(
        work,
        done=lambda _: dialog.accept(),
        progress=lambda share: bar.setValue(round(1000 * share)),
        failed=fail,
        expected=(Exception,),
    )
    if task.start(_WITHOUT_DIALOG).active:
        dialog.exec()
    task.cancel(wait=_CLEARING_AWAY)
    dialog.deleteLater()
    if task.result:
        return task.result[0]
    raise errors[0] if errors else Cancelled
