"""The game list's model. A row's tags are read from the file when the row is shown."""

from __future__ import annotations

from array import array
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt

from viewer.base.translation import tr, tr_noop
from viewer.game.dates import shown_tag
from viewer.game.players import Outcome, my_outcome
from viewer.game.problems import ReadError
from viewer.game.record import known_part
from viewer.gui.games.openings import OpeningNames
from viewer.gui.own_games.marks import OUTCOME_WORDS
from viewer.gui.parts.opening_labels import opening_label
from viewer.gui.parts.widgets import Index, tooltip
from viewer.gui.state.workspace import Workspace
from viewer.library.order import Order
from viewer.notation.core.results import typeset
from viewer.writing.words import chapter_title, has_players

Role = Qt.ItemDataRole
_LONGEST_CELL = 200  # letters
_SAMPLED_GAMES = 8  # which tell a study from a file of games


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
    ListColumn(tr_noop("Event"), "Event", 18),
    ListColumn(tr_noop("Opening"), "ECO", 22),
    ListColumn(tr_noop("Round"), "Round", 6),
    ListColumn(tr_noop("Site"), "Site", 14),
    ListColumn(tr_noop("White Elo"), "WhiteElo", 9),
    ListColumn(tr_noop("Black Elo"), "BlackElo", 9),
)
NUMBER, WHITE, BLACK, RESULT, DATE, EVENT, OPENING = range(7)


class GameModel(QAbstractTableModel):
    """The table model of the game list, with a row for each listed game and a column for each main tag."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.ids: Order | array[int] = Order()
        self.is_study = False
        self.openings = OpeningNames(workspace)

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
        self.openings.forget()
        self.ids = ids
        self.endResetModel()

    def note_kind_of_file(self) -> None:
        """Find out whether the file is a study, whose games have names and no players."""
        document = self._workspace.document
        first = [self._tags_of(id) for id in document.contents.order.part(0, _SAMPLED_GAMES)]
        are_chapters = all("ChapterName" in tags or (chapter_title(tags) and not has_players(tags)) for tags in first)
        have_results = any(tags.get("Result", "*") != "*" and "ChapterName" not in tags for tags in first)
        self.is_study = bool(first) and are_chapters and not have_results and document.book is None

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.ids)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal:
            if self.is_study and section in (EVENT, OPENING):
                return tr("Chapter") if section == EVENT else tr("Begins with")
            return tr(COLUMNS[section].heading)
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.AccessibleTextRole and index.column() == RESULT:
            return self._result_in_words(index.row())
        if role == Role.ToolTipRole:
            tags = self._tags(index.row())
            values = {name: known_part(tags.get(tag, "")) for name, tag, _ in COLUMNS}
            values["Opening"] = " ".join(dict.fromkeys([values["Opening"], self._opening(index.row(), tags)])).strip()
            values["Result"] = self._result_in_words(index.row())
            return tooltip("\n".join(f"{tr(name)}: {value}" for name, value in values.items() if value))
        return self.text(index.row(), index.column()) if role == Role.DisplayRole else None

    @property
    def marks_outcomes(self) -> bool:
        """Whether the user has names, so that results need room for a mark."""
        return bool(self._workspace.settings.my_names)

    def outcome(self, row: int) -> Outcome | None:
        """Return how a row's game ended for the user, or None if it is not the user's or has no result."""
        return my_outcome(self._tags(row), self._workspace.settings.my_names)

    def _result_in_words(self, row: int) -> str:
        """Return a row's result, with what it means for the user."""
        outcome = self.outcome(row)
        result = self.text(row, RESULT)
        if outcome is None:
            return result
        return tr("{result} ({outcome})", result=result, outcome=tr(OUTCOME_WORDS[outcome]))

    def text(self, row: int, column: int) -> str:
        """Return the text of a cell."""
        tag = COLUMNS[column].tag
        tags = self._tags(row)
        if column == OPENING:
            return self._opening(row, tags)[:_LONGEST_CELL]
        if column == EVENT and self.is_study:
            return chapter_title(tags)[:_LONGEST_CELL] or tr("Untitled")
        if column == WHITE and tags:
            title = "" if has_players(tags) else chapter_title(tags)[:_LONGEST_CELL] or tr("Untitled")
            if self.lacks_diagram(row):
                return tr("{title} (no diagram)", title=title or known_part(tags.get(tag, "")))
            if title:
                return title
        if column == EVENT and not has_players(tags) and tags.get(tag) == chapter_title(tags):
            return ""  # the title already stands in place of the players
        text = known_part(shown_tag(tags, tag))[:_LONGEST_CELL] if tag else self._number(row)
        return typeset(text).strip("*") if tag == "Result" else text

    def _opening(self, row: int, tags: dict[str, str]) -> str:
        """Return the name of a game's opening or else its code. For a chapter from a position, say whose move it is."""
        name = known_part(tags.get("Opening", ""))
        if not name and self.is_study and "FEN" in tags:
            return tr("Black to move") if " b " in tags["FEN"] else tr("White to move")
        name = name or self.openings.name_of(self.ids[row]) or known_part(tags.get("ECO", ""))
        return opening_label(name, self._workspace.settings.commentary_language)

    def lacks_diagram(self, row: int) -> bool:
        """Return whether the game in this row has moves without a starting position."""
        return self._workspace.document.contents.needs_position(self.ids[row])

    def _number(self, row: int) -> str:
        """Returns the number of a row's game as text, empty if it has none."""
        return str(self._workspace.document.number_of(self.ids[row]) or "")

    def _tags(self, row: int) -> dict[str, str]:
        """Returns the tags of a row's game, or none if it is gone or unreadable."""
        return self._tags_of(self.ids[row])

    def _tags_of(self, id: int) -> dict[str, str]:
        """Return the tags of the game with this id, or none if it is gone or unreadable."""
        contents = self._workspace.document.contents
        try:
            return contents.tags(id) if id in contents.order else {}  # a new search may still be running
        except ReadError:  # the file has changed, and the user is being told
            return {}
