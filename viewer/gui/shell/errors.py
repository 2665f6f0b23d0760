"""An unexpected error gets a log entry and a short dialog, and the window lives on."""

from __future__ import annotations

import sys
import time
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from viewer import __version__
from viewer.base.folders import FOLDERS, make_folder

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMessageBox

_LARGEST_LOG = 1 << 20


def _log(error: BaseException) -> Path | None:
    import traceback

    path = FOLDERS.user_log_path / "scoresheet.log"
    try:
        make_folder(path.parent)
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} Scoresheet {__version__} on {sys.platform}\n")
            traceback.print_exception(error, file=log)
    except OSError:
        return None
    return path


def _box(error: BaseException, words: str, parent: QWidget | None) -> QMessageBox:
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QMessageBox

    path = _log(error)
    box = QMessageBox(QMessageBox.Icon.Warning, "Scoresheet", "", QMessageBox.StandardButton.Ok, parent)
    box.setObjectName("unexpected")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{words}\n\n" + (f"The details are in {path}." if path else f"{error!r:.200}"))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def report_failed_start(error: BaseException) -> None:
    """After a double-click there is no terminal to say it on."""
    _box(error, "Scoresheet could not start.", None).exec()


def catch_errors(window: QWidget) -> None:
    def caught(_kind: type[BaseException], error: BaseException, _traceback: TracebackType | None) -> None:
        if window.findChild(QWidget, "unexpected"):  # an error in painting would come again and again
            _log(error)
            return
        words = "Something went wrong, and the last action may not have been carried out. Your games are still open."
        _box(error, words, window).open()

    sys.excepthook = caught
