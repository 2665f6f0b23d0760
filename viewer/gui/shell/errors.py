"""Logs an unexpected error and tells the user in a short dialog, so that the window can go on."""

from __future__ import annotations

import sys
import time
import traceback
from pathlib import Path
from types import TracebackType

from PySide6 import QtWidgets
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from viewer import __version__
from viewer.base.folders import FOLDERS, make_folder
from viewer.base.translation import tr

_LARGEST_LOG = 1 << 20


def _log(error: BaseException) -> Path | None:
    """Append the error's traceback to the log, and return the log's path, or None if it cannot be written."""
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


def _box(error: BaseException, words: str, parent: QWidget | None) -> QtWidgets.QMessageBox:
    """Log the error, and return a message box that says `words` and where the details are."""
    path = _log(error)
    box = QtWidgets.QMessageBox(parent)
    box.setIcon(box.Icon.Warning)
    box.setWindowTitle("Scoresheet")
    box.setStandardButtons(box.StandardButton.Ok)
    box.setObjectName("unexpected")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{words}\n\n" + (tr("The details are in {path}.", path=path) if path else f"{error!r:.200}"))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def report_failed_start(error: BaseException) -> None:
    """Tell of an error at the start in a dialog, since after a double-click there is no terminal."""
    _box(error, tr("Scoresheet could not start."), None).exec()


def catch_errors(window: QWidget) -> None:
    """Have every uncaught exception logged and shown in a dialog over this window."""

    def caught(_kind: type[BaseException], error: BaseException, _traceback: TracebackType | None) -> None:
        """Shows an unexpected error in a box, or only logs it if such a box is open."""
        if window.findChild(QWidget, "unexpected"):  # an error in painting would come again and again
            _log(error)
            return
        words = tr(
            "Something went wrong, and the last action may not have been carried out. Your games are still open."
        )
        _box(error, words, window).open()

    sys.excepthook = caught
