"""The game list's model. A row's tags are read from the file when the row is shown."""

from __future__ import annotations

from array import array
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt

from viewer.game.dates import shown_tag
from viewer.game.problems import ReadError
from viewer.game.record import known_part
from viewer.gui.parts.widgets import Index, tooltip
from viewer.gui.state.workspace import Workspace
from viewer.library.order import Order
from viewer.notation.core.results import typeset
from viewer.writing.words import chapter_title, has_players

Role = Qt.ItemDataRole
# The heading of each column, its tag, and its width in letters, or 0 where the table measures it.
COLUMNS = (("#", "", 0), ("White", "White", 12), ("Black", "Black", 12), ("Result", "Result", 0), ("Date", "Date", 10),
           ("Event", "Event", 22), ("Round", "Round", 6), ("Site", "Site", 14), ("White Elo", "WhiteElo", 9),
           ("Black Elo", "BlackElo", 9), ("ECO", "ECO", 5))  # fmt: skip
NUMBER, WHITE, BLACK, RESULT = range(4)


class GameModel(QAbstractTableModel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.ids: Order | array[int] = Order()

    def show_ids(self, ids: Order | array[int]) -> None:
        old = self.ids
        if isinstance(old, Order) and isinstance(ids, Order) and old and ids.part(0, len(old)) == old:
            if len(ids) > len(old):
                self.beginInsertRows(QModelIndex(), len(old), len(ids) - 1)
                self.ids = ids
                self.endInsertRows()
            self.ids = ids
            return
        self.beginResetModel()
        self.ids = ids
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.ids)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        return COLUMNS[section][0] if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.ToolTipRole:
            tags = self._tags(index.row())
            return tooltip(
                "\n".join(f"{name}: {tags[tag]}" for name, tag, _ in COLUMNS if known_part(tags.get(tag, "")))
            )
        return self.text(index.row(), index.column()) if role == Role.DisplayRole else None

    def text(self, row: int, column: int) -> str:
        tag, tags = COLUMNS[column][1], self._tags(row)
        if column == WHITE and tags:
            title = "" if has_players(tags) else chapter_title(tags)[:200] or "Untitled"
            if self.lacks_diagram(row):
                return f"{title or known_part(tags.get(tag, ''))} (no diagram)"
            if title:
                return title
        text = known_part(shown_tag(tags, tag))[:200] if tag else self._number(row)
        return typeset(text).strip("*") if tag == "Result" else text

    def lacks_diagram(self, row: int) -> bool:
        return self._workspace.document.collection.contents.needs_position(self.ids[row])

    def _number(self, row: int) -> str:
        place = self._workspace.document.collection.order.place_of(self.ids[row])
        return "" if place is None else str(place + 1)

    def _tags(self, row: int) -> dict[str, str]:
        id, contents = self.ids[row], self._workspace.document.collection.contents
        try:
            return contents.tags(id) if id in contents.order else {}  # a new search may still be running
        except ReadError:  # the file has changed, and the user is being told
            return {}
