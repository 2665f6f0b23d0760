"""Starts and ends the window."""

from __future__ import annotations

import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QProcess, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from viewer.base.resources import data_file
from viewer.desktop.settings import SettingsFile, window_language
from viewer.gui.shell.errors import catch_errors, report_failed_start
from viewer.gui.shell.finder_files import FileOpenEvents
from viewer.gui.shell.garbage import GarbageCollector
from viewer.gui.shell.language import translate_application
from viewer.gui.shell.qt_application import the_application
from viewer.gui.shell.single_instance import SingleInstance
from viewer.gui.shell.window import MainWindow
from viewer.gui.state.tasks import Task

_THREAD_SWITCH_SECONDS = 0.001  # the longest that a background task keeps the window waiting for the interpreter


def bring_up(window: MainWindow, files: list[str]) -> None:
    """Open these files in the running window, and raise it above the other windows."""
    if files:
        window.workspace.notify("")
    window.workspace.open_paths(map(Path, files))
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    window.activateWindow()


def start(instance: SingleInstance) -> tuple[QApplication, MainWindow]:
    """Show the main window with the instance's files, and return before the event loop runs."""
    application = the_application()
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    try:
        translate_application(application, window_language(SettingsFile().load()))
        window = MainWindow(application)
        if sys.platform == "darwin":
            application.installEventFilter(FileOpenEvents(lambda file: bring_up(window, [file]), window))
        window.begin(list(map(Path, instance.files)))
    except Exception as error:
        report_failed_start(error)
        raise
    catch_errors(window)
    application.setWindowIcon(QIcon(data_file("resources/scoresheet.svg")))
    QTimer.singleShot(0, lambda: instance.serve(lambda files: bring_up(window, files)))  # after the paint
    GarbageCollector(window.workspace)
    return application, window


def _start_anew() -> None:
    """Start another Scoresheet, which opens the tabs that this one has kept."""
    from viewer.desktop.association import window_command

    program, *arguments = window_command()
    QProcess.startDetached(program, arguments)


def run(instance: SingleInstance) -> int:
    """Show the main window until it is closed, and return the exit status."""
    application, window = start(instance)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: application.exit())  # unsaved work is already set aside
    status = application.exec()
    instance.close()
    Task.cancel_all()
    if window.wants_restart:
        _start_anew()
    window.deleteLater()  # now, since Python may take the application away first
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return status
