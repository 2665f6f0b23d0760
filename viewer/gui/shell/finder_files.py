"""Receives the files that are double-clicked on macOS, which come as events and not as arguments."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent

from viewer.gui.shell.qt_application import the_application

_FIRST_MILLISECONDS = 1000
_NEXT_MILLISECONDS = 100


class FileOpenEvents(QObject):
    """An event filter that calls `take` with each file that macOS asks the application to open."""

    def __init__(self, take: Callable[[str], object], parent: QObject) -> None:
        super().__init__(parent)
        self._take = take

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._take(event.file())
            return True
        return False


def files_from_the_finder() -> list[str]:
    """Wait briefly for the files that macOS sends, and return them to a start that only hands them over."""
    application = the_application()
    files = list[str]()
    loop = QEventLoop()
    silence = QTimer(singleShot=True)

    def take(file: str) -> None:
        """Keeps a file sent by the Finder, and restarts the wait for another."""
        files.append(file)
        silence.start(_NEXT_MILLISECONDS)

    events = FileOpenEvents(take, loop)
    application.installEventFilter(events)
    silence.timeout.connect(loop.quit)
    silence.start(_FIRST_MILLISECONDS)
    loop.exec()
    application.removeEventFilter(events)
    return files
