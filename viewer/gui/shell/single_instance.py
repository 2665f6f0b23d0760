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
_FOR_ANOTHER_START = 120_000
_FOR_A_CONNECTION = 500
_FOR_AN_ANSWER = 10_000
_ANY_PROCESS = -1
_LONGEST_MESSAGE = 1 << 20


class SingleInstance(QObject):
    """The link between starts: it hands its files to a running window, or else listens for later starts."""

    def __init__(self, files: Iterable[str] = ()) -> None:
        super().__init__()
        self.files = list(files)
        self._address = window_address()
        self._server: QLocalServer | None = None
        self._turn = QLockFile(turn_file(self._address) if self._address else "")
        self._turn.setStaleLockTime(0)  # it is stale only once its holder is gone

    def hand_over(self) -> bool:
        """Send the files to a running window, and return whether it took them. If not, call `serve` next."""
        if not self._address:
            return False
        self._turn.tryLock(_FOR_ANOTHER_START)  # of several started at once, one listens before the rest ask
        if sys.platform != "win32" and not Path(self._address).exists():
            return False
        from PySide6.QtNetwork import QLocalSocket  # a first start needs this library only after its first paint

        socket = QLocalSocket()
        socket.connectToServer(self._address)
        if not socket.waitForConnected(_FOR_A_CONNECTION):
            return False
        self._turn.unlock()
        if sys.platform == "darwin" and not self.files:
            from viewer.gui.shell.finder_files import files_from_the_finder  # spares other systems Qt's widgets

            self.files = files_from_the_finder()
        if sys.platform == "win32":
            import ctypes  # only Windows needs it

            ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)  # or the window could only blink
        message = {
            "files": [str(Path(name).absolute()) for name in self.files],
            "token": os.environ.get("XDG_ACTIVATION_TOKEN", ""),
        }
        socket.write(json.dumps(message).encode() + b"\n")
        return socket.waitForReadyRead(_FOR_AN_ANSWER)

    def serve(self, take: Callable[[list[str]], None]) -> None:
        """Listen for later starts, and call `take` with the files of each."""
        from PySide6.QtNetwork import QLocalServer  # loaded only now, after the first paint

        def accept() -> None:
            """Accepts the pending connections of later instances, and reads what they send."""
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
        """Stops listening for other instances."""
        if self._server:
            self._server.close()


def _receive(socket: QLocalSocket, take: Callable[[list[str]], None]) -> None:
    """Read a later start's message from the socket once it is whole, and call `take` with its files."""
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
