"""Builds the panes of `pane_list.py`, puts each in its area, and decides which are shown and how large."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QTabWidget, QWidget

from viewer.base.translation import tr
from viewer.gui.commentary.current_move import CurrentMove
from viewer.gui.parts.deferred import Deferred
from viewer.gui.parts.layouts import column
from viewer.gui.parts.theme import text_measures
from viewer.gui.parts.widgets import KeepKeys
from viewer.gui.shell.pane_description import Area, PaneContext, PaneDescription
from viewer.gui.shell.pane_list import PANES

if TYPE_CHECKING:
    from viewer.gui.book.pane import BookPane
    from viewer.gui.book.switch import BookSwitch
    from viewer.gui.checking.pane import DoubtPane
    from viewer.gui.engine.graph import EvaluationGraph
    from viewer.gui.explorer.pane import Explorer
    from viewer.gui.games.pane import GamesPane
    from viewer.gui.moves.comment_box import CommentBox
    from viewer.gui.moves.entry import MoveEntry
    from viewer.gui.moves.game_header import GameHeader
    from viewer.gui.moves.view import MoveTable
    from viewer.gui.practice.slot import PracticeSlot
    from viewer.gui.sheets.cell_pane import CellPane
    from viewer.gui.sheets.pane import SheetPane

_STEPPING_COMMANDS = ("go.back", "go.forward", "go.end", "go.start", "edit.select_forward", "edit.select_back")
_LINES_OF_A_LOW_TAB = 8
_LINES_OF_A_TAB_IN_A_LOW_WINDOW = 5
_LINES_OF_A_LOW_WINDOW = 48
_LARGEST_SHARE_OF_THE_MOVE = 0.4  # of the height, for the tab that tells it in words

# In pixels.
_DIVIDER = 4
_MARGIN = 8
_NARROWEST_LIST = 150
_NARROWEST_MOVES = 220
_AROUND_THE_BOARD = 90  # the players and the buttons
_WIDEST_LIST = 300

# In letters.
_LETTERS_FOR_A_LIST = 80  # in a narrower window the game list is shown only on request
_FEWEST_LETTERS_OF_THE_MOVES = 21
_MOST_LETTERS_ALONE = 75  # what is wider goes to the board
_MOST_LETTERS_WITH_A_LIST = 95

# As shares of the width.
_SHARE_OF_THE_LIST = 0.26
_SHARE_OF_THE_MOVES_ALONE = 0.4
_SHARE_OF_THE_MOVES_WITH_A_LIST = 0.31
_EXTRA_FOR_A_BOOK = 0.1
_EXTRA_FOR_A_SECOND_NOTATION = 0.08


class Panes(QSplitter):
    """The widget that holds all panes. Each is an attribute, under the name in its description."""

    # The panes that the arrangement or a menu refers to.
    games: Deferred[GamesPane]
    board: QWidget
    switch: BookSwitch
    doubt: DoubtPane
    heading: GameHeader
    moves: MoveTable
    current_move: CurrentMove
    graph: EvaluationGraph
    book: Deferred[BookPane]
    sheet: Deferred[SheetPane]
    cell: Deferred[CellPane]
    comment: Deferred[CommentBox]
    entry: MoveEntry
    practice: PracticeSlot
    problems: QWidget
    explorer: Deferred[Explorer]

    def __init__(self, context: PaneContext) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._workspace = context.workspace
        self._commands = context.commands
        self._dragged_widths: dict[bool, list[int]] = {}  # that the user has set, with the game list and without
        self._is_height_dragged = False
        self._games_wanted: bool | None = None  # until the user says, the list is shown where there is a choice
        self._tall_tabs: list[QWidget] = []
        self._build_areas()
        for description in PANES:
            self._add(description, context)
        self._across.addWidget(self._side)
        self._across.setStretchFactor(self._across.indexOf(self.board), 1)
        self.games.setMinimumWidth(_NARROWEST_LIST)  # or its filter fields would decide its width

        self.tabs.currentChanged.connect(self._share_height)
        self.current_move.verticalScrollBar().rangeChanged.connect(
            self._make_room_for_the_move, Qt.ConnectionType.QueuedConnection
        )
        self._across.splitterMoved.connect(self._remember_widths)
        self._down.splitterMoved.connect(self._remember_height)
        for name in _STEPPING_COMMANDS:
            self._commands[name].triggered.connect(self._take_focus_from_list)
        self._commands.define("view.focus_moves", self.focus_moves)
        self._commands.define("view.arrange", self._show_book_or_moves)
        self._workspace.games_changed.connect(self._show_or_hide_games)
        self._workspace.settings_changed.connect(self._fit)
        self._workspace.practice_changed.connect(self._make_way_for_practice)

    def _build_areas(self) -> None:
        """Create the empty splitters, columns and tabs that stand for the members of `Area`."""
        self._moves_column = column()
        moves = QWidget()
        moves.setLayout(self._moves_column)
        self.tabs = _tab_area()
        self._down = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._down.addWidget(moves)
        self._down.addWidget(self.tabs)
        self._down.setStretchFactor(0, 1)
        self._side_column = column(self._down)
        self._side = QWidget()
        self._side.setLayout(self._side_column)
        self._side.setContentsMargins(0, _MARGIN, _MARGIN, _MARGIN)
        self._across = QSplitter(childrenCollapsible=False, handleWidth=_DIVIDER)
        self.addWidget(self._across)
        self.setStretchFactor(0, 1)

    def _add(self, description: PaneDescription, context: PaneContext) -> None:
        """Build one pane, or its placeholder, and put it in its area."""
        build = partial(description.build, context)
        pane = Deferred(build) if description.is_deferred else build()
        setattr(self, description.name, pane)
        if description.is_compact:
            pane.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        if description.starts_hidden:
            pane.hide()
        match description.area:
            case Area.ACROSS:
                self._across.addWidget(pane)
            case Area.MOVES:
                self._moves_column.addWidget(pane, stretch=1 if description.is_tall else 0)
            case Area.TABS:
                self.tabs.addTab(pane, tr(description.title))
                if description.is_tall:
                    self._tall_tabs.append(pane)
            case Area.INSTEAD_OF_MOVES:
                self._side_column.addWidget(pane)
            case Area.BOTTOM:
                self.addWidget(pane)

    def is_shown(self, description: PaneDescription) -> bool:
        """Return whether the described pane is switched on."""
        return not getattr(self, description.name).isHidden()

    def call_up(self, description: PaneDescription) -> None:
        """Bring a tab to the front; show any other pane, or hide it if it is shown."""
        pane = getattr(self, description.name)
        if description.area is Area.TABS:
            self.tabs.setCurrentWidget(pane)
        else:
            pane.setVisible(pane.isHidden())

    def focus_moves(self) -> None:
        """Give the keyboard focus to the move table, or to the pane that stands in its place."""
        if self._workspace.practice:
            self.practice.pane.setFocus()
        elif not self.sheet.isHidden():
            self.sheet.pane.setFocus()
        elif self.book.isHidden():
            self.moves.setFocus()
        else:
            self.book.pane.setFocus()

    @property
    def checking(self) -> DoubtPane:
        """The pane that shows the doubts of the active document."""
        return self.cell.pane if self._workspace.document.is_score_sheet else self.doubt

    @property
    def _shows_paper(self) -> bool:
        """Whether a book or a score sheet stands in the place of the move table."""
        return not (self.book.isHidden() and self.sheet.isHidden())

    def toggle_games(self) -> None:
        """Show or hide the game list, and keep to that choice for as long as it differs from the automatic one."""
        self._games_wanted = self.games.isHidden()
        if self._games_wanted == self._is_list_useful():
            self._games_wanted = None
        self._show_or_hide_games()

    def reveal_games(self) -> GamesPane:
        """Show the game list if it is hidden, and return it."""
        if self.games.isHidden():
            self.toggle_games()
        return self.games.pane

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _show_book_or_moves(self) -> None:
        shows_book = self.switch.shows_book
        is_sheet = self._workspace.document.is_score_sheet
        self.cell.setVisible(is_sheet)
        wanted: dict[QWidget, bool] = {self.book: shows_book and not is_sheet, self.sheet: shows_book and is_sheet}
        if all(is_wanted != pane.isHidden() for pane, is_wanted in wanted.items()):
            return
        focus = self.window().focusWidget() or self
        had_focus = any(pane.isAncestorOf(focus) for pane in (self.moves, *wanted))  # even in a window not yet active
        self.moves.setVisible(not shows_book)
        self.heading.setVisible(not shows_book)
        for pane, is_wanted in wanted.items():
            pane.setVisible(is_wanted)
        self._show_or_hide_games()
        self._share_width()
        self._share_height()
        if had_focus:
            self.focus_moves()

    def _make_way_for_practice(self) -> None:
        """Hide whatever would give a move away while moves are guessed, and bring the moves back afterwards."""
        self._down.setVisible(not self._workspace.practice)
        if self._workspace.practice:
            self.problems.hide()
        self.focus_moves()
        self._commands.refresh()

    def _take_focus_from_list(self) -> None:
        """Move the focus from the game list to the moves, so that Up and Down are for the variations."""
        focus = self.window().focusWidget()
        if focus and self.games.isAncestorOf(focus):
            self.focus_moves()

    def _is_list_useful(self) -> bool:
        """Return whether the game list is shown without being asked for."""
        document = self._workspace.document
        if document.was_rearranged:  # a list that the user is working on does not vanish when one game is left
            return True
        width = self.width() if self.isVisible() else self.window().width()
        has_room = width > _LETTERS_FOR_A_LIST * text_measures().letter
        return document.game_count != 1 and has_room and not self._shows_paper

    def _show_or_hide_games(self) -> None:
        wanted = self._is_list_useful() if self._games_wanted is None else self._games_wanted
        wanted = wanted and bool(self._workspace.documents)
        if wanted == self.games.isHidden():
            self.games.setVisible(wanted)
            self._share_width()

    def _remember_widths(self) -> None:
        """Keeps the pane widths that the user dragged, separately with and without the game list."""
        has_list = not self.games.isHidden()
        self._dragged_widths[has_list] = self._across.sizes()

    def _remember_height(self) -> None:
        """Notes that the user has set the panes' heights by dragging."""
        self._is_height_dragged = True

    def _fit(self) -> None:
        """Size the panes anew, for another size of the window or of its text."""
        self.heading.fit()
        self.graph.fit(is_low=self._is_low())
        narrowest = max(_NARROWEST_MOVES, _FEWEST_LETTERS_OF_THE_MOVES * text_measures().letter)
        self._side.setMinimumWidth(narrowest + _MARGIN)
        self._show_or_hide_games()
        self._share_width()
        if not self._is_height_dragged:
            self._share_height()

    def _share_width(self) -> None:
        """Give the game list, the board and the moves the widths that the user has dragged, or else their own."""
        has_list = not self.games.isHidden()
        if has_list in self._dragged_widths:
            self._across.setSizes(self._dragged_widths[has_list])
            return
        sizes = self._across.sizes()
        for pane, width in zip((self.games, self.board, self._side), self._default_widths(has_list), strict=True):
            sizes[self._across.indexOf(pane)] = width
        self._across.setSizes(sizes)

    def _default_widths(self, has_list: bool) -> tuple[int, int, int]:
        """Return the widths of the game list, the board and the moves. The board gets what its height can use."""
        letter = text_measures().letter
        if has_list:
            width = self.width() - 2 * _DIVIDER
            list_share = _SHARE_OF_THE_LIST
            moves_share = _SHARE_OF_THE_MOVES_WITH_A_LIST
            widest_text = _MOST_LETTERS_WITH_A_LIST * letter + _WIDEST_LIST
        else:
            width = self.width() - _DIVIDER
            list_share = 0
            moves_share = _SHARE_OF_THE_MOVES_ALONE
            widest_text = _MOST_LETTERS_ALONE * letter
        if self._shows_paper:
            moves_share += _EXTRA_FOR_A_BOOK
        if self._workspace.settings.second_notation:
            moves_share += _EXTRA_FOR_A_SECOND_NOTATION
        board = min(round(width * (1 - moves_share - list_share)), self.height() - _AROUND_THE_BOARD)
        board = max(board, width - widest_text)
        games = round((width - board) * list_share / (list_share + moves_share))
        if has_list:
            games = max(games, _NARROWEST_LIST)
        moves = max(self._side.minimumWidth(), width - board - games)
        return games, width - games - moves, moves

    def _is_low(self) -> bool:
        """Return whether the window is so low that the graph and the tabs must leave their room to the moves."""
        return self.window().height() < _LINES_OF_A_LOW_WINDOW * text_measures().line

    def _share_height(self) -> None:
        """Divide the height between the moves and the tabs below them."""
        height = self.height()
        if self.tabs.currentWidget() in self._tall_tabs:
            lower = height // 2
        elif not self._shows_paper:
            lines = _LINES_OF_A_TAB_IN_A_LOW_WINDOW if self._is_low() else _LINES_OF_A_LOW_TAB
            lower = min(height // 4, lines * self.fontMetrics().height())
        else:
            lower = self.tabs.minimumSizeHint().height()
        self._down.setSizes([height - lower, lower])

    def _make_room_for_the_move(self) -> None:
        """Raise the tabs until the words on the current move fit. They do not sink again, so stepping stays calm."""
        missing = self.current_move.verticalScrollBar().maximum()
        if missing and self.current_move.isVisible() and not (self._is_height_dragged or self._shows_paper):
            upper, lower = self._down.sizes()
            raised = max(lower, min(lower + missing, round(_LARGEST_SHARE_OF_THE_MOVE * self.height())))
            self._down.setSizes([upper + lower - raised, raised])


def _tab_area() -> QTabWidget:
    """Return the empty tab widget that stands below the moves."""
    tabs = QTabWidget()
    tabs.setAccessibleName(tr("Commentary"))
    tabs.tabBar().setAccessibleName(tr("Kind of commentary"))
    tabs.tabBar().setDrawBase(False)
    tabs.setUsesScrollButtons(False)
    tabs.setElideMode(Qt.TextElideMode.ElideRight)
    KeepKeys(tabs.tabBar(), Qt.Key.Key_Left, Qt.Key.Key_Right)
    return tabs
