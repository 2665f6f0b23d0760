"""A drag of the selected games. It carries only a mark, since where it lands can ask the workspace for them."""

import os

from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QDrag, QDropEvent
from PySide6.QtWidgets import QWidget

from viewer.gui.parts.widgets import label

_TYPE = "application/x-scoresheet-dragged-games"


def dragged_games() -> QMimeData:
    data = QMimeData()
    data.setData(_TYPE, str(os.getpid()).encode())
    return data


def drag_games(source: QWidget, count: int) -> None:
    drag = QDrag(source)
    drag.setMimeData(dragged_games())
    tag = label("1 game" if count == 1 else f"{count:,} games")
    tag.setMargin(6)
    drag.setPixmap(tag.grab())
    drag.setHotSpot(QPoint(-14, 0))
    drag.exec(Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, Qt.DropAction.CopyAction)


def carries_games(event: QDropEvent) -> bool:
    """Those of another window's process are not ours to ask for."""
    return bytes(event.mimeData().data(_TYPE).data()) == str(os.getpid()).encode()
