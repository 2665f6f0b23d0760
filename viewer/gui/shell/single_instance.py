"""Hands a second double-click to the window that is already running."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject

from viewer.desktop.window_address import turn_file, window_address

if TYPE_CHECKING:
    from PySide6.QtNetwork import QLocalServer, QLocalSocket

# Milliseconds. Another start may be recovering a large file, or reading from a cold disk.
_FOR_ANOTHER_START, _FOR_A_CONNECTION, _FOR_AN_ANSWER = 120_000, 500, 10_000
_ANY_PROCESS = -1
_LONGEST_MESSAGE = 1 << 20


class SingleInstance(QObject):
    """Either hands its files over, or becomes the one that others hand theirs to."""

    def __init__(self, files: Iterable[str] = ()) -> None:
        super().__init__()
        self.files = list(files)
        self._address = window_address()
        self._server: QLocalServer | None = None
        self._turn = QLockFile(turn_file(self._address) if self._address else "")
        self._turn.setStaleLockTime(0)  # it is stale only once its holder is gone

    def hand_over(self) -> bool:
        """Whether a running window has taken the files. If not, call `serve` next."""
        if not self._address:
            return False
        self._turn.tryLock(_FOR_ANOTHER_START)  # of several started at once, one listens before the rest ask
        if sys.platform != "win32" and not Path(self._address).exists():
            return False
        from PySide6.QtNetwork import QLocalSocket

        socket = QLocalSocket()
        socket.connectToServer(self._address)
        if not socket.waitForConnected(_FOR_A_CONNECTION):
            return False
        self._turn.unlock()
        if sys.platform == "darwin" and not self.files:
            from viewer.gui.shell.finder_files import files_from_the_finder

            self.files = files_from_the_finder()
        if sys.platform == "win32":
            import ctypes

            ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)  # or the window could only blink
        message = {
            "files": [str(Path(name).absolute()) for name in self.files],
            "token": os.environ.get("XDG_ACTIVATION_TOKEN", ""),
        }
        socket.write(json.dumps(message).encode() + b"\n")
        return socket.waitForReadyRead(_FOR_AN_ANSWER)

    def serve(self, take: Callable[[list[str]], None]) -> None:
        from PySide6.QtNetwork import QLocalServer

        def accept() -> None:
            while socket := server.nextPendingConnection():
                socket.readyRead.connect(lambda socket=socket: _receive(socket, take))
                socket.disconnected.connect(socket.deleteLater)
                _receive(socket, take)

        if self._address:
            QLocalServer.removeServer(self._address)  # what a crash left behind
            self._server = server = QLocalServer(self)
            server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
            server.newConnection.connect(accept)
            server.listen(self._address)
        self._turn.unlock()

    def close(self) -> None:
        if self._server:
            self._server.close()


def _receive(socket: QLocalSocket, take: Callable[[list[str]], None]) -> None:
    if not socket.canReadLine():
        if socket.bytesAvailable() > _LONGEST_MESSAGE:
            socket.abort()
        return
    try:
        message = json.loads(bytes(socket.readLine().data()))
        files = [str(name) for name in message["files"]]
        if message.get("token"):  # Wayland raises a window only for the click that asked
            os.environ["XDG_ACTIVATION_TOKEN"] = str(message["token"])
    except (ValueError, KeyError, TypeError):
        socket.abort()
        return
    socket.write(b"ok\n")
    socket.flush()
    take(files)
