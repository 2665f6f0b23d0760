"""The game list's model. A row's tags are read from the file when the row is shown."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt

from viewer.game.problems import ReadError
from viewer.game.record import known_part
from viewer.gui.parts.widgets import Index, tooltip
from viewer.gui.state.workspace import Workspace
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
        self.numbers: Sequence[int] = range(0)

    def show_numbers(self, numbers: Sequence[int]) -> None:
        old = self.numbers
        if isinstance(old, range) and isinstance(numbers, range) and old and numbers[: len(old)] == old:
            if len(numbers) > len(old):
                self.beginInsertRows(QModelIndex(), len(old), len(numbers) - 1)
                self.numbers = numbers
                self.endInsertRows()
            return
        self.beginResetModel()
        self.numbers = numbers
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.numbers)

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
        text = known_part(tags.get(tag, ""))[:200] if tag else str(self.numbers[row] + 1)
        return typeset(text).strip("*") if tag == "Result" else text

    def lacks_diagram(self, row: int) -> bool:
        number, document = self.numbers[row], self._workspace.document
        return number < len(document.library) and document.needs_position(number)

    def _tags(self, row: int) -> dict[str, str]:
        number, document = self.numbers[row], self._workspace.document
        try:
            return document.tags(number) if number < len(document.library) else {}
        except ReadError:  # the file has changed, and the user is being told
            return {}
