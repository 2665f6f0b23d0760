"""The game list, with its filters."""

from __future__ import annotations

from itertools import islice

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QWidget,
)

from viewer.base.translation import number_text, tr, trn
from viewer.gui.actions.collecting import LIST_COMMANDS, GameListActions
from viewer.gui.actions.commands import Commands
from viewer.gui.games.filters import Filters
from viewer.gui.games.model import COLUMNS, GameModel
from viewer.gui.games.table import GameTable
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import ElidedLabel, action_button, build
from viewer.gui.state.document import Document
from viewer.gui.state.listing import Listing
from viewer.library.order import Order

_SHORT_LIST = 12  # games, which are all in sight and need no filters


class GamesPane(QWidget):
    """The pane with the game list, its filter fields and the progress of loading or searching."""

    def __init__(self, commands: Commands, list_actions: GameListActions) -> None:
        super().__init__()
        workspace = commands.workspace
        previous = commands["go.previous_game"]
        next = commands["go.next_game"]
        self._workspace = workspace
        self.model = GameModel(workspace)
        self.filters = Filters(workspace)
        self.table = GameTable(self.model, {commands[id]: key for id, key in LIST_COMMANDS.items()})
        self.count = ElidedLabel(FAINT)
        self.progress = build(
            QProgressBar, textVisible=False, maximum=1000, maximumHeight=8, accessibleName=tr("Progress")
        )
        self.stop = build(QPushButton, tr("Stop"), accessibleName=tr("Stop reading the games"))
        self.review = build(QPushButton, tr("Review"), accessibleName=tr("Review the selected games"), visible=False)
        self.score = build(QPushButton, tr("My Score"), toolTip=commands["me.score"].toolTip(), visible=False)
        self.review.clicked.connect(commands["study.review_game"].trigger)
        self.score.clicked.connect(commands["me.score"].trigger)
        steps = (action_button(previous, 18), action_button(next, 18))
        footer = row(self.count, self.stop, self.review, self.score, *steps, spacing=2)
        footer.setStretch(0, 1)
        self.setLayout(column(self.filters, self.table, self.progress, footer, spacing=5))
        self.setContentsMargins(8, 8, 0, 4)

        self._shown: Document | None = None
        self._marked: tuple[object, Order, int] | None = None  # the list, the selection and the game, as last marked
        self._are_filters_asked_for = False
        self.model.openings.found.connect(self.table.viewport().update)
        self.filters.changed.connect(self._search)
        self.filters.entered.connect(self.table.setFocus)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._search)
        self.table.selectionModel().selectionChanged.connect(self._rows_chosen)
        self.table.clicked.connect(self._return_to_the_position)
        self.table.dropped_at.connect(list_actions.move_to_row)
        self.table.customContextMenuRequested.connect(
            lambda point: commands.menus["games"].popup(self.table.viewport().mapToGlobal(point))
        )
        self.stop.clicked.connect(self._stop)
        workspace.games_changed.connect(self._show_games)
        workspace.game_changed.connect(self._mark_selected)
        workspace.state_changed.connect(lambda: self.table.viewport().update())
        workspace.settings_changed.connect(self._show_games)
        self._show_games()

    def sizeHint(self) -> QSize:
        return QSize(320, 400)

    def reveal_filters(self) -> QLineEdit:
        """Show the filter fields, even above a short list, and return the first."""
        self._are_filters_asked_for = True
        self._offer_filters()
        return self.filters.chapter if self.model.is_study else self.filters.player

    def _offer_filters(self) -> None:
        """Show the filter fields if the list is long or filtered, or the user has asked for them."""
        document = self._workspace.document
        if any(self._workspace.listing.wanted._replace(position=None)):
            self._are_filters_asked_for = True
        is_long = document.game_count > _SHORT_LIST
        self.filters.offer_fields(self.model.is_study, is_wanted=is_long or self._are_filters_asked_for)

    def sort_by(self, column: int) -> None:
        """Sort the list by a column, or reverse it if it is sorted by that column already."""
        header = self.table.horizontalHeader()
        again = header.sortIndicatorSection() == column and header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
        header.setSortIndicator(column, Qt.SortOrder.DescendingOrder if again else Qt.SortOrder.AscendingOrder)

    def _search(self) -> None:
        """List the games anew, by the filter fields and the sorted column."""
        if self._shown is not self._workspace.document:
            return
        header = self.table.horizontalHeader()
        wanted = self.filters.wanted()
        if not wanted.player and (wanted.colour or wanted.result in ("won", "lost")):
            wanted = wanted._replace(colour="", result="" if wanted.result in ("won", "lost") else wanted.result)
            self._workspace.show_status(tr("Type a player's name to choose by that player's colour, wins or losses."))
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        self._workspace.listing.ask(wanted, COLUMNS[header.sortIndicatorSection()].tag or None, descending)

    def _show_games(self) -> None:
        """Updates the list, filters and progress bar from the current listing."""
        document = self._workspace.document
        listing = self._workspace.listing
        total = document.game_count
        if document is not self._shown:
            self._show_listing_of(document)
        self.filters.show_position(listing.wanted.position, listing.position_name)
        self.model.note_kind_of_file()
        self._offer_filters()
        if listing.ids is not self.model.ids:
            self._shown = None  # a reset clears the selection, which is not the user's doing
            self.model.show_ids(listing.ids)
            self._shown = document
        self._mark_selected()
        self.table.make_room_for(total)
        busy = document.is_loading or listing.busy
        if busy:  # before it is shown, since a visible bar repaints the window at once
            self.progress.setValue(
                round(1000 * (document.loading_progress if document.is_loading else listing.progress))
            )
        if self.progress.isHidden() == busy:
            self.progress.setVisible(busy)
            self.stop.setVisible(busy)
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # now, while the search is held back
        self._show_footer()

    def _show_footer(self) -> None:
        """Show the count below the list, and the one button that suits the selection."""
        document = self._workspace.document
        listing = self._workspace.listing
        has_selection = len(listing.selected) > 1
        count = len(listing.selected) if has_selection else len(listing.ids)
        shorter = (f"{number_text(count)} / {number_text(document.game_count)}", number_text(count))
        self.count.show_text(_count_in_words(document, listing), *shorter)
        self.review.setVisible(has_selection)
        self.score.setVisible(self.model.marks_outcomes and not has_selection and not self.model.is_study)

    def _show_listing_of(self, document: Document) -> None:
        """Show the filter and the sort order of a document that has become the active one."""
        self._shown = None
        listing = self._workspace.listing
        self._are_filters_asked_for = False
        self.model.show_ids(Order())
        self.filters.show_filter(listing.wanted)
        order = Qt.SortOrder.DescendingOrder if listing.descending else Qt.SortOrder.AscendingOrder
        self.table.horizontalHeader().setSortIndicator([tag for _, tag, _ in COLUMNS].index(listing.sort or ""), order)
        self._shown = document

    def _stop(self) -> None:
        """Stop the loading, or else the search."""
        document = self._workspace.document
        if document.is_loading:
            document.stop_loading()
        else:
            self._workspace.listing.stop()

    def _mark_selected(self) -> None:
        """Select the rows of the document's selected games."""
        document = self._workspace.document
        marked = self._marked
        listing = self._workspace.listing
        if self._shown is not document or listing.ids is not self.model.ids:
            return
        if marked and marked[0] is listing.ids and marked[1:] == (listing.selected, document.id):
            return
        self._shown = None
        self._marked = (listing.ids, listing.selected, document.id)
        rows = listing.rows_of(listing.selected)
        current = listing.rows_of(Order.of([document.id]).among(listing.selected)) or rows
        if len(rows) < len(listing.selected) and not listing.busy:  # no command acts on games that are not to be seen
            listing.selected = Order(*(run for part in rows.runs for run in listing.ids_in(part).runs))
        self.table.select_rows(rows, next(iter(current), None))
        self._shown = document
        self._show_footer()

    def _rows_chosen(self) -> None:
        """Pass the user's selection of rows on to the document, and show its first game."""
        document = self._workspace.document
        if self._shown is document:
            listing = self._workspace.listing
            listing.selected = Order(*(run for rows in self.table.selected_rows() for run in listing.ids_in(rows).runs))
            self._marked = (listing.ids, listing.selected, document.id)
            self._show_footer()
            if listing.selected and document.id not in listing.selected:
                document.show_game(listing.selected[0])

    def _return_to_the_position(self) -> None:
        """Go back to the filtered position when the user clicks the game that is on the board."""
        document = self._workspace.document
        if self._workspace.listing.wanted.position and list(islice(self._workspace.listing.selected, 2)) == [
            document.id
        ]:
            document.show_game(document.id)


def _count_in_words(document: Document, listing: Listing) -> str:
    """Return the line below the list, which says how many games there are, are listed or are selected."""
    total = document.game_count
    shown = len(listing.ids)
    if listing.busy or (document.is_loading and any(listing.wanted)):
        return tr("Searching…") if any(listing.wanted) else tr("Sorting…")
    if len(listing.selected) > 1:
        return trn(
            "{count:,} of {total:,} selected", "{count:,} of {total:,} selected", len(listing.selected), total=total
        )
    if document.is_read_to_end:
        if shown == total:
            return trn("{count:,} game", "{count:,} games", total)
        return trn("{shown:,} of {count:,} game", "{shown:,} of {count:,} games", total, shown=shown)
    if shown == total:
        return trn("{count:,} game so far", "{count:,} games so far", total)
    return trn("{shown:,} of {count:,} game so far", "{shown:,} of {count:,} games so far", total, shown=shown)
