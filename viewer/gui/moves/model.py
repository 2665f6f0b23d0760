"""The move table's model: an adapter that asks the notation engine for a cell's text when it is needed."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

import chess
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal

from viewer.base.translation import tr
from viewer.game.comments import clock
from viewer.game.evaluations import evaluation_after, profile_of
from viewer.game.problems import Problem
from viewer.game.record import Node
from viewer.gui.moves.outline import ChoiceRow, Outline
from viewer.gui.parts.piece_letters import problem_in_letters
from viewer.gui.parts.widgets import Index, tooltip
from viewer.gui.state.workspace import Workspace
from viewer.notation.commentary.mark_words import marks_in_words
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.marks import DIAGRAM_MARKS
from viewer.notation.registry import NOTATIONS
from viewer.writing.rows import MoveRow, NoteRow, PartKind, move_text

NUMBER, WHITE, WHITE_SECOND, BLACK, BLACK_SECOND = range(5)
_PROBLEMS_SHOWN = 5  # of one move
Role = Qt.ItemDataRole


class NoteSpan(NamedTuple):
    """A stretch of text in a row of notes. Its `look` is move, comment, unread, problem, choice or label."""

    text: str
    look: str
    node: Node
    choice: chess.Move | None = None
    follows: bool = False  # the choice is for the unread move after `node`
    joins: bool = False  # the span before, with no space between
    is_quoted: bool = False
    is_main: bool = False  # a move of the main line, in running text


class MoveModel(QAbstractTableModel):
    """The table model of the current game, with rows of main-line moves and rows of notes and variations."""

    rows_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.show_folded(set())
        workspace.game_edited.connect(self._refresh)
        workspace.game_changed.connect(self._show_game)
        workspace.settings_changed.connect(lambda: self.show_folded(self.rows.folded))

    def _show_game(self) -> None:
        """Lists the moves anew, all unfolded, if the game is another one."""
        if self._workspace.document.game.root is not self.rows.root:
            self.show_folded(set())

    def show_folded(self, folded: set[Node]) -> None:
        """Lay the whole game out anew, with the variations that start at these moves folded."""
        self.beginResetModel()
        self._renew_spellers()
        document = self._workspace.document
        is_running_text = self._workspace.settings.move_layout == "text"
        self.rows: Outline = Outline(document.game, self._spellers[0], folded, document.scratch.tree, is_running_text)
        self._count = len(self.rows)
        self.endResetModel()

    def _renew_spellers(self) -> None:
        """Takes new spellers for both notations, and drops the cached move texts."""
        workspace = self._workspace
        self._spellers = (workspace.speller(), workspace.speller(workspace.settings.second_notation))
        self._texts: dict[tuple[Node, bool], str] = {}
        self._profile = profile_of(workspace.document.game)

    def _refresh(self, nodes: list[Node]) -> None:
        """Lay out again the lines that hold these moves, and tell the view which rows came or went."""
        self._renew_spellers()
        self.rows.speller = self._spellers[0]
        self.rows.scratch = self._workspace.document.scratch.tree
        for row, growth in self.rows.refresh(nodes):
            if growth > 0:
                self.beginInsertRows(QModelIndex(), row, row + growth - 1)
                self._count += growth
                self.endInsertRows()
            elif growth < 0:
                self.beginRemoveRows(QModelIndex(), row, row - growth - 1)
                self._count += growth
                self.endRemoveRows()
        self.rows_changed.emit()

    def toggle_fold(self, first: Node) -> None:
        """Folds or unfolds the variation that starts with this move."""
        self.rows.folded ^= {first}
        self._refresh([first])

    def cell_of(self, node: Node) -> tuple[int, int] | None:
        """Return the row and column that show a move, or None if it is not shown."""
        row = self.rows.row_of(node)
        if row is None:
            return None
        entry = self.rows[row]
        if not isinstance(entry, MoveRow):
            return row, NUMBER
        return row, WHITE if entry.white is node else BLACK

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else 5

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return (tr("#"), tr("White"), "", tr("Black"), "")[section]
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return self.text(index.row(), index.column())
        if role not in (Role.ToolTipRole, Role.AccessibleDescriptionRole):
            return None
        node = self.node_at(index.row(), index.column())
        if not node:
            return None
        return tooltip(self.in_words(node)) if role == Role.ToolTipRole else self.in_words(node)

    def node_at(self, row: int, column: int) -> Node | None:
        entry = self.rows[row]
        if not isinstance(entry, MoveRow) or column == NUMBER:
            return None
        return entry.black if column >= BLACK else entry.white

    def text(self, row: int, column: int) -> str:
        """Return the text of a cell."""
        entry = self.rows[row]
        if not isinstance(entry, MoveRow):
            if column != NUMBER:
                return ""
            return "".join(span.text if span.joins else " " + span.text for span in self.spans(row))[1:]
        if column == NUMBER:
            return str(entry.number)
        node = self.node_at(row, column)
        second = column in (WHITE_SECOND, BLACK_SECOND)
        if not node:
            return "…" if column == WHITE or (column == BLACK and entry.white and entry.white.children) else ""
        if (node, second) not in self._texts:
            self._texts[node, second] = (
                self._spellers[1].move(node) if second else move_text(self._spellers[0], node) + _diagram_sign(node)
            )
        return self._texts[node, second]

    def figures(self, node: Node) -> tuple[str, str]:
        """Return the evaluation and the clock that stand beside a move. Either may be empty."""
        value = evaluation_after(node, self._spellers[0].is_whites(node), self._profile)
        return str(value) if value and value.mate != 0 else "", clock(node.comments)

    def is_scratch(self, row: int) -> bool:
        """Return whether a row shows moves of a scratch line."""
        entry = self.rows[row]
        return isinstance(entry, NoteRow) and entry.parts[0].node in self.rows.scratch

    def spans(self, row: int) -> list[NoteSpan]:
        """Return the stretches of text that make up a row of notes or of choices."""
        entry = self.rows[row]
        if isinstance(entry, NoteRow):
            looks = {PartKind.COMMENT: "comment", PartKind.UNREAD: "unread"}
            label = [NoteSpan(entry.label, "comment", entry.parts[0].node)] if entry.label else []
            if entry.first and self.is_scratch(row) and entry.first.parent not in self.rows.scratch:
                label = [NoteSpan(tr("Scratch"), "label", entry.first)]
            return label + [
                NoteSpan(
                    part.spelt(self._spellers[0]) + (_diagram_sign(part.node) if part.is_move else ""),
                    looks.get(part.kind, "move"),
                    part.node,
                    joins=part.joins,
                    is_quoted=part.kind is PartKind.QUOTED_MOVE,
                    is_main=part.is_move and not entry.depth,
                )
                for part in entry.parts
            ]
        assert isinstance(entry, ChoiceRow)
        node = entry.node
        language = self._workspace.settings.language
        shown = (problem_in_letters(problem, language) for problem in node.problems[:_PROBLEMS_SHOWN])
        spans = [NoteSpan(_problem_in_words(problem), "problem", node) for problem in shown]
        others = [move for move in node.candidates if move != node.move]
        if others:
            spans += [
                NoteSpan(tr("Read it as"), "comment", node),
                *(self._choice(node, move, follows=False) for move in others),
            ]
        if node.suggestions:
            spans += [
                NoteSpan(tr("Go on with"), "comment", node),
                *(self._choice(node, move, follows=True) for move in node.suggestions),
            ]
        return spans

    def _choice(self, node: Node, move: chess.Move, follows: bool) -> NoteSpan:
        """Return the span that offers `move` in the place of a doubtful move, or of the unread one that `follows`."""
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
        """Return a move in words, with its marks and problems, for a tooltip or a screen reader."""
        speller = self._workspace.narrator()
        language = self._workspace.settings.language
        return "\n".join(
            [
                speller.move(node),
                *marks_in_words(node.nags, speller.spoken_language),
                *(problem_in_letters(problem, language).cause for problem in node.problems[:_PROBLEMS_SHOWN]),
            ]
        )


def _diagram_sign(node: Node) -> str:
    """Return "(D)" after a space for a move that asks for a diagram, and else nothing."""
    return "\xa0(D)" if DIAGRAM_MARKS.intersection(node.nags) else ""


def _problem_in_words(problem: Problem) -> str:
    """Return a sentence with the place and the cause of a problem."""
    if problem.part:
        page = re.fullmatch(r"page (\d+)", problem.part)
        part = tr("Page {page}", page=page[1]) if page else problem.part
        return tr(
            "{part}, line {line}: {cause}.", part=part[0].upper() + part[1:], line=problem.line, cause=problem.cause
        )
    return tr("Line {line}, column {column}: {cause}.", line=problem.line, column=problem.column, cause=problem.cause)
