"""Puts the panes of an open game side by side."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QSplitter, QWidget

from viewer.game.fingerprint import fingerprint
from viewer.gui.actions.collecting import GameListActions
from viewer.gui.actions.commands import Commands
from viewer.gui.actions.studying import settle
from viewer.gui.board.pane import BoardPane
from viewer.gui.book.switch import BookSwitch
from viewer.gui.commentary.pane import CommentaryPane
from viewer.gui.engine.graph import EvaluationGraph
from viewer.gui.engine.lines import EngineLines
from viewer.gui.engine.live_analysis import LiveAnalysis
from viewer.gui.moves.entry import MoveEntry
from viewer.gui.moves.game_header import GameHeader
from viewer.gui.moves.model import NoteSpan
from viewer.gui.moves.variation_chooser import VariationChooser
from viewer.gui.moves.view import MoveTable
from viewer.gui.parts import plan
from viewer.gui.parts.deferred import Deferred
from viewer.gui.parts.layouts import column
from viewer.gui.parts.theme import text_measures
from viewer.gui.parts.widgets import build
from viewer.gui.practice.slot import PracticeSlot
from viewer.library.history import OrderStep

if TYPE_CHECKING:
    from viewer.gui.book.pane import BookPane
    from viewer.gui.explorer.pane import Explorer
    from viewer.gui.games.pane import GamesPane
    from viewer.gui.moves.comment_box import CommentBox
    from viewer.gui.problems.pane import ProblemList

_BUTTONS = ("go.start", "go.back", "go.autoplay", "go.forward", "go.end", "go.out_of_variation", "go.into_variation")
_CONTEXT_MENU = (
    "edit.copy",
    "edit.copy_as",
    "edit.copy_line",
    "edit.copy_line_as",
    "edit.copy_pgn",
    "edit.copy_fen",
    "edit.copy_png",
    "games.with_position",
    "",
    "study.comment",
    "study.mark",
    "study.diagram",
    "study.clear_arrows",
    "study.correct_move",
    "",
    "study.promote_variation",
    "study.delete_variation",
    "study.delete_from",
)


class Panes(QSplitter):
    def __init__(self, commands: Commands, analyst: LiveAnalysis, collector: GameListActions) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._commands, workspace = commands, commands.workspace
        self._collector, self._analyst = collector, analyst
        self._dragged: dict[bool, list[int]] = {}  # the widths that the user has set, with the list and without
        self._is_height_dragged = False
        self._games_wanted: bool | None = None  # until the user says, the list is shown where there is a choice
        self.games = Deferred(self._build_games)
        self.board = BoardPane(workspace, analyst, [commands[name] for name in _BUTTONS])
        self.heading = GameHeader(workspace)
        self.moves = MoveTable(workspace)
        self.fork = VariationChooser(workspace, self.moves)
        self.entry, self.comment = MoveEntry(workspace), Deferred(self._build_comment)
        self.practice = PracticeSlot(workspace)
        self.engine, self.graph = EngineLines(workspace, analyst), EvaluationGraph(workspace)
        self.commentary, self.problems = CommentaryPane(workspace), Deferred(self._build_problems)
        self.explorer = Deferred(self._build_explorer)
        self.commentary.addTab(self.explorer, "Explorer")
        self.give_position = build(QPushButton, "Set up the position for these moves…", visible=False)

        self.check_picture = build(QPushButton, "Check against the picture…", visible=False)

        score, side = QWidget(), QWidget()
        self._side = side
        self.games.setMinimumWidth(plan.NARROWEST_LIST)  # or its fields would overrule the plan
        self.book, self.switch = Deferred(self._build_book), BookSwitch(commands)
        score.setLayout(
            layout := column(
                self.switch,
                self.heading,
                self.engine,
                self.give_position,
                self.moves,
                self.book,
                self.check_picture,
                self.comment,
                self.entry,
                self.graph,
            )
        )
        layout.setStretchFactor(self.book, 1)
        self.book.hide()
        self.comment.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.comment.hide()
        self.switch.changed.connect(self._show_page)
        self._down = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._across = QSplitter(childrenCollapsible=False, handleWidth=plan.DIVIDER)
        side.setLayout(column(self._down, self.practice))
        self.practice.hide()
        side.setContentsMargins(0, 8, 8, 8)
        for splitter, parts in (
            (self._down, (score, self.commentary)),
            (self._across, (self.games, self.board, side)),
            (self, (self._across, self.problems)),
        ):
            for part in parts:
                splitter.addWidget(part)
            splitter.setStretchFactor(1 if splitter is self._across else 0, 1)
        self.games.hide()
        self.problems.hide()

        self.moves.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.moves.customContextMenuRequested.connect(
            lambda point: commands.pop_up(_CONTEXT_MENU, self.moves.mapToGlobal(point))
        )
        self.entry.closed.connect(self.focus_score)
        workspace.typing_wanted.connect(
            lambda: (self.practice.pane.entry if workspace.practice else self.entry).begin()
        )
        workspace.comment_wanted.connect(self._begin_comment)
        self.practice.toggled.connect(self._make_way_for_practice)
        self.moves.choice_clicked.connect(self._take_choice)
        self.moves.comment_double_clicked.connect(commands["study.comment"].trigger)
        self.give_position.clicked.connect(commands["study.set_up"].trigger)
        self.check_picture.clicked.connect(commands["study.check_picture"].trigger)
        workspace.node_changed.connect(self._offer_check)
        self.commentary.currentChanged.connect(self._share_height)
        self._across.splitterMoved.connect(
            lambda: self._dragged.update({not self.games.isHidden(): self._across.sizes()})
        )
        self._down.splitterMoved.connect(lambda: setattr(self, "_is_height_dragged", True))
        for name in ("go.back", "go.forward", "go.end", "go.start", "edit.select_forward", "edit.select_back"):
            commands[name].triggered.connect(self._take_keys_from_list)
        workspace.games_changed.connect(self._show_games)
        workspace.game_changed.connect(lambda: self.give_position.setVisible(workspace.document.game.needs_position))
        workspace.settings_changed.connect(self._fit)

    def _offer_check(self) -> None:
        """Where a picture is all there is, and where it is in doubt; elsewhere the menus have it."""
        document = self._commands.workspace.document
        diagram = document.pictured
        self.check_picture.setVisible(bool(diagram and (diagram.warnings or not document.game.root.children)))

    def _build_games(self) -> GamesPane:
        from viewer.gui.games.pane import GamesPane

        return GamesPane(self._commands, self._collector)

    def _build_explorer(self) -> Explorer:
        from viewer.gui.explorer.pane import Explorer

        return Explorer(self._commands)

    def list_games_with_position(self) -> None:
        """In the file that the Explorer looks in, if it is shown."""
        workspace = self._commands.workspace
        node, sought = workspace.document.node, fingerprint(workspace.document.position.board)
        name = f"Position after {workspace.speller().line([node])}" if node.parent else "Position at the start"
        source = self.explorer.pane.source if self.explorer.isVisible() else workspace.document
        listing = source.listing
        listing.position_name = name
        listing.ask(listing.wanted._replace(position=sought), listing.sort, listing.descending)
        if source is not workspace.document:
            workspace.activate(source)
        self._reveal_games()

    def _build_book(self) -> BookPane:
        from viewer.gui.book.pane import BookPane

        return BookPane(self._commands)

    def _show_page(self) -> None:
        reading = self.switch.shows_book
        if reading == self.book.isHidden():
            had_keys = self.moves.hasFocus() or self.book.isAncestorOf(self.window().focusWidget() or self)
            for part in (self.moves, self.heading):
                part.setVisible(not reading)
            self.book.setVisible(reading)
            self._show_games()
            self._share_width()
            self._share_height()
            if had_keys:
                self.focus_score()

    def focus_score(self) -> None:
        shown = self.moves if self.book.isHidden() else self.book.pane
        (self.practice.pane if self._commands.workspace.practice else shown).setFocus()

    def _build_comment(self) -> CommentBox:
        from viewer.gui.moves.comment_box import CommentBox

        box = CommentBox(self._commands.workspace)
        box.closed.connect(lambda: self.focus_score() if box.text.hasFocus() else None)
        box.closed.connect(self.comment.hide)
        return box

    def _begin_comment(self, is_before: bool) -> None:
        self.comment.show()
        self.comment.pane.begin(is_before)

    def _make_way_for_practice(self, begins: bool) -> None:
        self._down.setVisible(not begins)
        if begins:
            self._analyst.stop()
            self.problems.hide()
        self.focus_score()
        self._commands.refresh()

    def _build_problems(self) -> ProblemList:
        from viewer.gui.problems.pane import ProblemList

        return ProblemList(self._commands.workspace)

    def toggle_games(self) -> None:
        self._games_wanted = self.games.isHidden()
        if self._games_wanted == self._has_choice():
            self._games_wanted = None
        self._show_games()

    def select_all_games(self) -> None:
        self._reveal_games()
        self.games.pane.table.selectAll()
        self.games.pane.table.setFocus()

    def _reveal_games(self) -> None:
        if self.games.isHidden():
            self.toggle_games()

    def _take_choice(self, span: NoteSpan) -> None:
        document = self._commands.workspace.document
        assert span.choice
        settle(self._commands, document.here()._replace(node=span.node), span.choice, span.follows)

    def begin_finding(self) -> None:
        """In the book that is shown, or else among the games."""
        if self.book.isHidden():
            self._reveal_games()
        field = self.games.pane.filters.player if self.book.isHidden() else self.book.pane.wanted
        field.setFocus()
        field.selectAll()

    def toggle_problems(self) -> None:
        self.problems.setVisible(self.problems.isHidden())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        self.heading.fit()
        self._side.setMinimumWidth(plan.narrowest_moves(text_measures().letter))
        self._show_games()
        self._share_width()
        if not self._is_height_dragged:
            self._share_height()

    def _take_keys_from_list(self) -> None:
        """Once the user steps through a game, Up and Down are for its variations."""
        if (focus := self.window().focusWidget()) and self.games.isAncestorOf(focus):
            self.focus_score()

    def _has_choice(self) -> bool:
        """A list that the user is working on does not vanish when one game is left."""
        collection = self._commands.workspace.document.collection
        was_rearranged = any(isinstance(step, OrderStep) for step in collection.history.done)
        width = self.width() if self.isVisible() else self.window().width()
        return (
            plan.wants_a_list(len(collection), width, text_measures().letter) and self.book.isHidden()
        ) or was_rearranged

    def _show_games(self) -> None:
        wanted = self._has_choice() if self._games_wanted is None else self._games_wanted
        wanted = wanted and bool(self._commands.workspace.documents)
        if wanted == self.games.isHidden():
            self.games.setVisible(wanted)
            self._share_width()

    def _share_width(self) -> None:
        has_list, is_double = not self.games.isHidden(), bool(self._commands.workspace.settings.second_notation)
        planned = plan.widths(
            self.width(), self.height(), text_measures().letter, has_list, not self.book.isHidden(), is_double
        )
        self._across.setSizes(self._dragged.get(has_list, planned))

    def _share_height(self) -> None:
        height = self.height()
        lower = height // 2 if self.commentary.currentIndex() else min(height // 4, 8 * self.fontMetrics().height())
        if not self.book.isHidden() and not self.commentary.currentIndex():
            lower = self.commentary.minimumSizeHint().height()
        self._down.setSizes([height - lower, lower])
