"""A drag of the selected games. It carries only a mark, since where it lands can ask the workspace for them."""

import os

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDrag, QDropEvent
from PySide6.QtWidgets import QWidget

_TYPE = "application/x-scoresheet-dragged-games"


def dragged_games() -> QMimeData:
    data = QMimeData()
    data.setData(_TYPE, str(os.getpid()).encode())
    return data


def drag_games(source: QWidget) -> None:
    drag = QDrag(source)
    drag.setMimeData(dragged_games())
    drag.exec(Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, Qt.DropAction.CopyAction)


def carries_games(event: QDropEvent) -> bool:
    """Those of another window's process are not ours to ask for."""
    return bytes(event.mimeData().data(_TYPE).data()) == str(os.getpid()).encode()
