"""The move table's model: an adapter that asks the notation engine for a cell's text when it is needed."""

from __future__ import annotations

from typing import Any, NamedTuple

import chess
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal

from viewer.game.problems import Problem
from viewer.game.record import Node
from viewer.gui.moves.outline import ChoiceRow, Outline
from viewer.gui.parts.widgets import Index, tooltip
from viewer.gui.state.workspace import Workspace
from viewer.notation.commentary.mark_words import marks_in_words
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.marks import DIAGRAM_MARKS
from viewer.notation.registry import NOTATIONS
from viewer.writing.rows import MoveRow, NoteRow, PartKind, move_text

NUMBER, WHITE, WHITE_SECOND, BLACK, BLACK_SECOND = range(5)
Role = Qt.ItemDataRole


class NoteSpan(NamedTuple):
    """A stretch of a row of notes. `look` is move, comment, unread, problem or choice."""

    text: str
    look: str
    node: Node
    choice: chess.Move | None = None
    follows: bool = False  # the choice is for the unread move after `node`
    joins: bool = False  # the span before, with no space between
    is_quoted: bool = False


class MoveModel(QAbstractTableModel):
    rows_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.show_folded(set())
        workspace.game_edited.connect(self._refresh)
        workspace.game_changed.connect(self._show_game)
        workspace.settings_changed.connect(lambda: self.show_folded(self.rows.folded))

    def _show_game(self) -> None:
        if self._workspace.document.game.root is not self.rows.root:
            self.show_folded(set())

    def show_folded(self, folded: set[Node]) -> None:
        self.beginResetModel()
        self._renew_spellers()
        self.rows: Outline = Outline(self._workspace.document.game, self._spellers[0], folded)
        self._count = len(self.rows)
        self.endResetModel()

    def _renew_spellers(self) -> None:
        workspace = self._workspace
        self._spellers = (workspace.speller(), workspace.speller(workspace.settings.second_notation))
        self._texts: dict[tuple[Node, bool], str] = {}

    def _refresh(self, nodes: list[Node]) -> None:
        self._renew_spellers()
        self.rows.speller = self._spellers[0]
        for row, growth in self.rows.refresh(nodes):
            if growth:
                (self.beginInsertRows if growth > 0 else self.beginRemoveRows)(
                    QModelIndex(), row, row + abs(growth) - 1
                )
                self._count += growth
                (self.endInsertRows if growth > 0 else self.endRemoveRows)()
        self.rows_changed.emit()

    def toggle_fold(self, first: Node) -> None:
        self.rows.folded ^= {first}
        self._refresh([first])

    def cell_of(self, node: Node) -> tuple[int, int] | None:
        row = self.rows.row_of(node)
        if row is None:
            return None
        entry = self.rows[row]
        return row, NUMBER if not isinstance(entry, MoveRow) else WHITE if entry.white is node else BLACK

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else 5

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return ("#", "White", "", "Black", "")[section]
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return self.text(index.row(), index.column())
        if role in (Role.ToolTipRole, Role.AccessibleDescriptionRole) and (
            node := self.node_at(index.row(), index.column())
        ):
            return tooltip(self.in_words(node)) if role == Role.ToolTipRole else self.in_words(node)
        return None

    def node_at(self, row: int, column: int) -> Node | None:
        entry = self.rows[row]
        return (entry.black if column >= BLACK else entry.white) if isinstance(entry, MoveRow) and column else None

    def text(self, row: int, column: int) -> str:
        entry = self.rows[row]
        if not isinstance(entry, MoveRow):
            return "" if column else "".join(" " * (not span.joins) + span.text for span in self.spans(row))[1:]
        if column == NUMBER:
            return str(entry.number)
        node, second = self.node_at(row, column), column in (WHITE_SECOND, BLACK_SECOND)
        if not node:
            return "…" if column == WHITE or (column == BLACK and entry.white and entry.white.children) else ""
        if (node, second) not in self._texts:
            self._texts[node, second] = (
                self._spellers[1].move(node) if second else move_text(self._spellers[0], node) + _diagram_sign(node)
            )
        return self._texts[node, second]

    def spans(self, row: int) -> list[NoteSpan]:
        entry = self.rows[row]
        if isinstance(entry, NoteRow):
            looks = {PartKind.COMMENT: "comment", PartKind.UNREAD: "unread"}
            return [NoteSpan(entry.label, "comment", entry.parts[0].node)] * bool(entry.label) + [
                NoteSpan(
                    part.spelt(self._spellers[0]) + (_diagram_sign(part.node) if part.is_move else ""),
                    looks.get(part.kind, "move"),
                    part.node,
                    joins=part.joins,
                    is_quoted=part.kind is PartKind.QUOTED_MOVE,
                )
                for part in entry.parts
            ]
        assert isinstance(entry, ChoiceRow)
        node = entry.node
        spans = [NoteSpan(f"{_place_of(each)}: {each.cause}.", "problem", node) for each in node.problems[:5]]
        if others := [move for move in node.candidates if move != node.move]:
            spans += [NoteSpan("Read it as", "comment", node), *(self._choice(node, move, False) for move in others)]
        if node.suggestions:
            spans += [
                NoteSpan("Go on with", "comment", node),
                *(self._choice(node, move, True) for move in node.suggestions),
            ]
        return spans

    def _choice(self, node: Node, move: chess.Move, follows: bool) -> NoteSpan:
        settings = self._workspace.settings
        position = self._spellers[0].cursor.at(node if follows else node.parent or node)
        return NoteSpan(
            NOTATIONS[settings.notation].write(MoveFacts(position, move), settings.language),
            "choice",
            node,
            move,
            follows,
        )

    def in_words(self, node: Node) -> str:
        speller = self._workspace.narrator()
        return "\n".join(
            [speller.move(node), *marks_in_words(node.nags), *(problem.cause for problem in node.problems[:5])]
        )


def _diagram_sign(node: Node) -> str:
    return "\xa0(D)" if DIAGRAM_MARKS.intersection(node.nags) else ""


def _place_of(problem: Problem) -> str:
    return (
        f"{problem.part[0].upper()}{problem.part[1:]}, line {problem.line}"
        if problem.part
        else f"Line {problem.line}, column {problem.column}"
    )
