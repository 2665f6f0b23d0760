"""The game list, with its filters."""

from __future__ import annotations

from itertools import islice

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import (
    QApplication,
    QProgressBar,
    QPushButton,
    QWidget,
)

from viewer.gui.actions.collecting import LIST_COMMANDS, GameListActions
from viewer.gui.actions.commands import Commands
from viewer.gui.games.filters import Filters
from viewer.gui.games.model import COLUMNS, GameModel
from viewer.gui.games.table import GameTable
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import ElidedLabel, action_button, build
from viewer.gui.state.document import Document
from viewer.library.order import Order

_CONTEXT_MENU = (
    "games.cut",
    "games.copy",
    "games.paste",
    "games.delete",
    "",
    "games.up",
    "games.down",
    "",
    "games.new",
    "games.add_to_file",
    "games.export",
)


class GamesPane(QWidget):
    def __init__(self, commands: Commands, collector: GameListActions) -> None:
        super().__init__()
        workspace, previous, next = commands.workspace, commands["go.previous_game"], commands["go.next_game"]
        self._workspace, self.model = workspace, GameModel(workspace)
        self.filters = Filters()
        self.table, self.count = (
            GameTable(self.model, {commands[id]: key for id, key in LIST_COMMANDS.items()}),
            ElidedLabel(FAINT),
        )
        self.progress = build(QProgressBar, textVisible=False, maximum=1000, maximumHeight=8, accessibleName="Progress")
        self.stop = build(QPushButton, "Stop", accessibleName="Stop reading the games")
        footer = row(self.count, self.stop, action_button(previous, 18), action_button(next, 18), spacing=2)
        footer.setStretch(0, 1)
        self.setLayout(column(self.filters, self.table, self.progress, footer, spacing=5))
        self.setContentsMargins(8, 8, 0, 4)

        self._shown: Document | None = None
        self._marked: tuple[object, Order, int] | None = None  # the list, the selection and the game, as last marked
        self.filters.changed.connect(self._search)
        self.filters.entered.connect(self.table.setFocus)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._search)
        self.table.selectionModel().selectionChanged.connect(self._rows_chosen)
        self.table.clicked.connect(self._return_to_the_position)
        self.table.dropped_at.connect(collector.move_to_row)
        self.table.customContextMenuRequested.connect(
            lambda point: commands.pop_up(_CONTEXT_MENU, self.table.viewport().mapToGlobal(point))
        )
        self.stop.clicked.connect(self._stop)
        workspace.games_changed.connect(self._show_games)
        workspace.game_changed.connect(self._mark_selected)
        workspace.state_changed.connect(lambda: self.table.viewport().update())
        workspace.settings_changed.connect(self._show_games)
        self._show_games()

    def sizeHint(self) -> QSize:
        return QSize(320, 400)

    def sort_by(self, column: int) -> None:
        header = self.table.horizontalHeader()
        again = header.sortIndicatorSection() == column and header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
        header.setSortIndicator(column, Qt.SortOrder.DescendingOrder if again else Qt.SortOrder.AscendingOrder)

    def _search(self) -> None:
        if self._shown is not self._workspace.document:
            return
        header, wanted = self.table.horizontalHeader(), self.filters.wanted()
        if not wanted.player and (wanted.colour or wanted.result in ("won", "lost")):
            wanted = wanted._replace(colour="", result="" if wanted.result in ("won", "lost") else wanted.result)
            self._workspace.said.emit("Type a player's name to choose by that player's colour, wins or losses.")
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        self._shown.listing.ask(wanted, COLUMNS[header.sortIndicatorSection()][1] or None, descending)

    def _show_games(self) -> None:
        document = self._workspace.document
        listing, total = document.listing, len(document.collection)
        if document is not self._shown:
            self._take_over(document)
        self.filters.show_position(listing.wanted.position, listing.position_name)
        if listing.ids is not self.model.ids:
            self._shown = None  # a reset clears the selection, which is not the user's doing
            self.model.show_ids(listing.ids)
            self._shown = document
        self._mark_selected()
        self.table.make_room_for(total)
        busy = document.loader.filling or listing.busy
        if busy:  # before it is shown, since a visible bar repaints the window at once
            self.progress.setValue(
                round(1000 * (document.loader.progress if document.loader.filling else listing.progress))
            )
        if self.progress.isHidden() == busy:
            self.progress.setVisible(busy)
            self.stop.setVisible(busy)
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # now, while the search is held back
        self.count.show_text(_count_in_words(document))

    def _take_over(self, document: Document) -> None:
        self._shown, listing = None, document.listing
        self.model.show_ids(Order())
        self.filters.show_filter(listing.wanted)
        order = Qt.SortOrder.DescendingOrder if listing.descending else Qt.SortOrder.AscendingOrder
        self.table.horizontalHeader().setSortIndicator([tag for _, tag, _ in COLUMNS].index(listing.sort or ""), order)
        self._shown = document

    def _stop(self) -> None:
        document = self._workspace.document
        (document.loader if document.loader.filling else document.listing).stop()

    def _mark_selected(self) -> None:
        document, marked = self._workspace.document, self._marked
        listing = document.listing
        if self._shown is not document or listing.ids is not self.model.ids:
            return
        if marked and marked[0] is listing.ids and marked[1:] == (listing.selected, document.id):
            return
        self._shown, self._marked = None, (listing.ids, listing.selected, document.id)
        rows = listing.rows_of(listing.selected)
        current = listing.rows_of(Order.of([document.id]).among(listing.selected)) or rows
        if len(rows) < len(listing.selected) and not listing.busy:  # no command acts on games that are not to be seen
            listing.selected = Order(*(run for part in rows.runs for run in listing.ids_in(part).runs))
        self.table.select_rows(rows, next(iter(current), None))
        self._shown = document
        self.count.show_text(_count_in_words(document))

    def _rows_chosen(self) -> None:
        document = self._workspace.document
        if self._shown is document:
            listing = document.listing
            listing.selected = Order(*(run for rows in self.table.selected_rows() for run in listing.ids_in(rows).runs))
            self._marked = (listing.ids, listing.selected, document.id)
            self.count.show_text(_count_in_words(document))
            if listing.selected and document.id not in listing.selected:
                document.loader.show_game(listing.selected[0])

    def _return_to_the_position(self) -> None:
        """The game on the board opens there too."""
        document = self._workspace.document
        if document.listing.wanted.position and list(islice(document.listing.selected, 2)) == [document.id]:
            document.loader.show_game(document.id)


def _count_in_words(document: Document) -> str:
    listing, total = document.listing, len(document.collection)
    if listing.busy or (document.loader.filling and any(listing.wanted)):
        return "Searching…" if any(listing.wanted) else "Sorting…"
    shown = f"{len(listing.ids):,} of " if len(listing.ids) != total else ""
    if len(listing.selected) > 1:
        return f"{len(listing.selected):,} of {total:,} selected"
    return f"{shown}{total:,} {'game' if total == 1 else 'games'}" + (
        "" if document.collection.stored.ended else " so far"
    )
