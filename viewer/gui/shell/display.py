"""Connects to the display."""

import os
import sys

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler

from viewer.gui.shell.qt_application import the_application

_DISPLAY_VARIABLES = ("WAYLAND_DISPLAY", "DISPLAY", "QT_QPA_PLATFORM")


def connect_or_exit(status: int) -> None:
    """Start Qt, or say why it cannot start and end the process, which Qt would abort."""
    messages: list[str] = []

    def hear(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
        if kind != QtMsgType.QtFatalMsg:
            messages.append(message)
            return
        tried = ", ".join(f"{name}={os.environ[name]}" for name in _DISPLAY_VARIABLES if os.environ.get(name))
        cause = (messages or [message])[0].strip().rstrip(".")
        print(f"scoresheet: no window can be opened on the display ({tried}): {cause}.", file=sys.stderr, flush=True)
        os._exit(status)

    qInstallMessageHandler(hear)
    try:
        the_application()
    finally:
        qInstallMessageHandler(None)
    for message in messages:
        print(message, file=sys.stderr)
