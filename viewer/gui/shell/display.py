"""Connects to the display."""

import os
import sys

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler

from viewer.base.translation import tr
from viewer.gui.shell.qt_application import the_application

_DISPLAY_VARIABLES = ("WAYLAND_DISPLAY", "DISPLAY", "QT_QPA_PLATFORM")


def connect_or_exit(status: int) -> None:
    """Start Qt, or say why it cannot start and end the process, which Qt would abort."""
    messages: list[str] = []

    def collect(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
        """Keeps Qt's messages, and on a fatal one says why no window opens and exits."""
        if kind != QtMsgType.QtFatalMsg:
            messages.append(message)
            return
        tried = ", ".join(f"{name}={os.environ[name]}" for name in _DISPLAY_VARIABLES if os.environ.get(name))
        cause = (messages or [message])[0].strip().rstrip(".")
        sentence = tr("no window can be opened on the display ({tried}): {cause}.", tried=tried, cause=cause)
        print(f"scoresheet: {sentence}", file=sys.stderr, flush=True)
        os._exit(status)

    qInstallMessageHandler(collect)
    try:
        the_application()
    finally:
        qInstallMessageHandler(None)
    for message in messages:
        print(message, file=sys.stderr)
