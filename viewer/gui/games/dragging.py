"""Drags the selected games. A drag carries only a token, since its target can ask the workspace for the games."""

import os

from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QDrag, QDropEvent
from PySide6.QtWidgets import QWidget

from viewer.base.translation import trn
from viewer.gui.parts.widgets import label

_TYPE = "application/x-scoresheet-dragged-games"


def dragged_games() -> QMimeData:
    """Return the token that marks a drag as one of this process's selected games."""
    data = QMimeData()
    data.setData(_TYPE, str(os.getpid()).encode())
    return data


def drag_games(source: QWidget, count: int) -> None:
    """Drag the selected games, with their count beside the pointer, until they are dropped."""
    drag = QDrag(source)
    drag.setMimeData(dragged_games())
    tag = label(trn("{count:,} game", "{count:,} games", count))
    tag.setMargin(6)
    drag.setPixmap(tag.grab())
    drag.setHotSpot(QPoint(-14, 0))
    drag.exec(Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, Qt.DropAction.CopyAction)


def carries_games(event: QDropEvent) -> bool:
    """Return whether a drag holds the selected games of this process."""
    return bytes(event.mimeData().data(_TYPE).data()) == str(os.getpid()).encode()
