"""The game list's model. A row's tags are read from the file when the row is shown."""

from __future__ import annotations

from array import array
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt

from viewer.base.translation import tr, tr_noop
from viewer.game.dates import shown_tag
from viewer.game.problems import ReadError
from viewer.game.record import known_part
from viewer.gui.parts.widgets import Index, tooltip
from viewer.gui.state.workspace import Workspace
from viewer.library.order import Order
from viewer.notation.core.results import typeset
from viewer.writing.words import chapter_title, has_players

Role = Qt.ItemDataRole
_LONGEST_CELL = 200  # letters


class ListColumn(NamedTuple):
    """A column of the game list."""

    heading: str
    tag: str  # that it shows
    letters: int  # its width; 0 where the table measures it


COLUMNS = (
    ListColumn(tr_noop("#"), "", 0),
    ListColumn(tr_noop("White"), "White", 12),
    ListColumn(tr_noop("Black"), "Black", 12),
    ListColumn(tr_noop("Result"), "Result", 0),
    ListColumn(tr_noop("Date"), "Date", 10),
    ListColumn(tr_noop("Event"), "Event", 22),
    ListColumn(tr_noop("Round"), "Round", 6),
    ListColumn(tr_noop("Site"), "Site", 14),
    ListColumn(tr_noop("White Elo"), "WhiteElo", 9),
    ListColumn(tr_noop("Black Elo"), "BlackElo", 9),
    ListColumn(tr_noop("ECO"), "ECO", 5),
)
NUMBER, WHITE, BLACK, RESULT = range(4)


class GameModel(QAbstractTableModel):
    """The table model of the game list, with a row for each listed game and a column for each main tag."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.ids: Order | array[int] = Order()

    def show_ids(self, ids: Order | array[int]) -> None:
        """List these games. If they only add to the present ones, the view keeps its place."""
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
        if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return tr(COLUMNS[section].heading)
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.ToolTipRole:
            tags = self._tags(index.row())
            return tooltip(
                "\n".join(f"{tr(name)}: {tags[tag]}" for name, tag, _ in COLUMNS if known_part(tags.get(tag, "")))
            )
        return self.text(index.row(), index.column()) if role == Role.DisplayRole else None

    def text(self, row: int, column: int) -> str:
        """Return the text of a cell."""
        tag = COLUMNS[column].tag
        tags = self._tags(row)
        if column == WHITE and tags:
            title = "" if has_players(tags) else chapter_title(tags)[:_LONGEST_CELL] or tr("Untitled")
            if self.lacks_diagram(row):
                return tr("{title} (no diagram)", title=title or known_part(tags.get(tag, "")))
            if title:
                return title
        text = known_part(shown_tag(tags, tag))[:_LONGEST_CELL] if tag else self._number(row)
        return typeset(text).strip("*") if tag == "Result" else text

    def lacks_diagram(self, row: int) -> bool:
        """Return whether the game in this row has moves without a starting position."""
        return self._workspace.document.contents.needs_position(self.ids[row])

    def _number(self, row: int) -> str:
        """Returns the number of a row's game as text, empty if it has none."""
        return str(self._workspace.document.number_of(self.ids[row]) or "")

    def _tags(self, row: int) -> dict[str, str]:
        """Returns the tags of a row's game, or none if it is gone or unreadable."""
        id = self.ids[row]
        contents = self._workspace.document.contents
        try:
            return contents.tags(id) if id in contents.order else {}  # a new search may still be running
        except ReadError:  # the file has changed, and the user is being told
            return {}
