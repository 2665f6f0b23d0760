"""Waits for slow work behind a progress bar with a Cancel button."""

from __future__ import annotations

from collections.abc import Generator
from typing import Any, TypeVar

from PySide6.QtWidgets import QProgressBar, QWidget

from viewer.gui.dialogs.base import Button, Dialog
from viewer.gui.parts.widgets import build, label
from viewer.gui.state.tasks import Task

T = TypeVar("T")
_WITHOUT_DIALOG = 0.08


class Cancelled(Exception):
    pass


def run_with_progress(parent: QWidget, text: str, work: Generator[float, None, T]) -> T:
    """Return what `work` returns, or raise what it raises, or Cancelled."""
    dialog = Dialog(parent, "Scoresheet", Button.Cancel)
    bar = build(QProgressBar, maximum=1000, minimumWidth=340, accessibleName=text)
    dialog.arrange(label(text), bar)
    outcome: list[Any] = []

    def end(result: object) -> None:
        outcome.append(result)
        dialog.accept()

    task = Task(work, end, lambda share: bar.setValue(round(1000 * share)), end, (Exception,)).start(_WITHOUT_DIALOG)
    if task.active:
        dialog.exec()
    task.cancel(wait=10)  # it may be about to finish, and has a file or an engine to clear away
    dialog.deleteLater()
    if not outcome:
        raise Cancelled
    if isinstance(outcome[0], Exception):
        raise outcome[0]
    result: T = outcome[0]
    return result
