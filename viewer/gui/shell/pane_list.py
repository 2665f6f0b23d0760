"""The list of the window's panes. A new pane is a module of its own and one entry in `PANES`."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from viewer.base.translation import tr_noop
from viewer.gui.board.pane import BoardPane
from viewer.gui.book.switch import BookSwitch
from viewer.gui.checking.pane import DoubtPane
from viewer.gui.commentary.current_move import CurrentMove
from viewer.gui.engine.graph import EvaluationGraph
from viewer.gui.engine.lines import EngineLines
from viewer.gui.moves.entry import MoveEntry
from viewer.gui.moves.game_header import GameHeader
from viewer.gui.moves.mistake_counts import MistakeCounts
from viewer.gui.moves.offers import CheckPictureButton, SetUpButton
from viewer.gui.moves.scratch_bar import ScratchBar
from viewer.gui.moves.view import MoveTable
from viewer.gui.practice.slot import PracticeSlot
from viewer.gui.shell.pane_description import Area, PaneContext, PaneDescription

# The deferred panes are imported as they are built, which spares the start their Qt classes and the prose reader.


def _game_list(context: PaneContext) -> QWidget:
    """Builds the pane that lists the games."""
    from viewer.gui.games.pane import GamesPane

    return GamesPane(context.commands, context.list_actions)


def _book(context: PaneContext) -> QWidget:
    """Builds the pane that shows a book."""
    from viewer.gui.book.pane import BookPane

    return BookPane(context.commands)


def _sheet(context: PaneContext) -> QWidget:
    """Builds the pane that shows a score sheet."""
    from viewer.gui.sheets.pane import SheetPane

    return SheetPane(context.commands, context.list_actions)


def _cell(context: PaneContext) -> QWidget:
    """Builds the pane in which a score sheet's cell is settled."""
    from viewer.gui.sheets.cell_pane import CellPane

    return CellPane(context.commands)


def _comment_box(context: PaneContext) -> QWidget:
    """Builds the box for editing a comment."""
    from viewer.gui.moves.comment_box import CommentBox

    return CommentBox(context.commands)


def _problem_list(context: PaneContext) -> QWidget:
    """Builds the pane that lists the problems."""
    from viewer.gui.problems.pane import ProblemList

    return ProblemList(context.workspace)


def _game_in_words(context: PaneContext) -> QWidget:
    """Builds the pane that tells the game in prose."""
    from viewer.gui.commentary.prose import ProseView

    return ProseView(context.workspace)


def _move_in_every_notation(context: PaneContext) -> QWidget:
    """Builds the pane that shows the current move in every notation."""
    from viewer.gui.commentary.notations import NotationsView

    return NotationsView(context.workspace)


def _explorer(context: PaneContext) -> QWidget:
    """Builds the opening explorer's pane."""
    from viewer.gui.explorer.pane import Explorer

    return Explorer(context.commands)


PANES = [
    PaneDescription("games", Area.ACROSS, _game_list, is_deferred=True, starts_hidden=True),
    PaneDescription("board", Area.ACROSS, lambda context: BoardPane(context.commands, context.analysis)),
    PaneDescription("switch", Area.MOVES, lambda context: BookSwitch(context.commands)),
    PaneDescription("heading", Area.MOVES, lambda context: GameHeader(context.commands)),
    PaneDescription("engine", Area.MOVES, lambda context: EngineLines(context.workspace, context.analysis)),
    PaneDescription("give_position", Area.MOVES, lambda context: SetUpButton(context.commands)),
    PaneDescription("moves", Area.MOVES, lambda context: MoveTable(context.commands)),
    PaneDescription("book", Area.MOVES, _book, is_deferred=True, starts_hidden=True, is_tall=True),
    PaneDescription("sheet", Area.MOVES, _sheet, is_deferred=True, starts_hidden=True, is_tall=True),
    PaneDescription("cell", Area.MOVES, _cell, is_deferred=True, starts_hidden=True, is_compact=True),
    PaneDescription("doubt", Area.MOVES, lambda context: DoubtPane(context.commands)),
    PaneDescription("check_picture", Area.MOVES, lambda context: CheckPictureButton(context.commands)),
    PaneDescription("scratch", Area.MOVES, lambda context: ScratchBar(context.commands)),
    PaneDescription("comment", Area.MOVES, _comment_box, is_deferred=True, starts_hidden=True, is_compact=True),
    PaneDescription("entry", Area.MOVES, lambda context: MoveEntry(context.commands)),
    PaneDescription("mistakes", Area.MOVES, lambda context: MistakeCounts(context.commands)),
    PaneDescription("graph", Area.MOVES, lambda context: EvaluationGraph(context.workspace)),
    PaneDescription(
        "practice", Area.INSTEAD_OF_MOVES, lambda context: PracticeSlot(context.commands), starts_hidden=True
    ),
    PaneDescription(
        "problems",
        Area.BOTTOM,
        _problem_list,
        is_deferred=True,
        starts_hidden=True,
        menu_text=tr_noop("&Problems"),
        key="F8",
    ),
    PaneDescription(
        "current_move",
        Area.TABS,
        lambda context: CurrentMove(context.workspace),
        title=tr_noop("Move"),
        menu_text=tr_noop("T&his Move in Words"),
        key="Ctrl+1",
    ),
    PaneDescription(
        "prose",
        Area.TABS,
        _game_in_words,
        is_deferred=True,
        is_tall=True,
        title=tr_noop("Game"),
        menu_text=tr_noop("&Whole Game in Words"),
        key="Ctrl+2",
    ),
    PaneDescription(
        "notations",
        Area.TABS,
        _move_in_every_notation,
        is_deferred=True,
        is_tall=True,
        title=tr_noop("Notations"),
        menu_text=tr_noop("This Move in E&very Notation"),
        key="Ctrl+3",
    ),
    PaneDescription(
        "explorer",
        Area.TABS,
        _explorer,
        is_deferred=True,
        is_tall=True,
        title=tr_noop("Explorer"),
        menu_text=tr_noop("E&xplorer"),
        key="Ctrl+4",
    ),
]
