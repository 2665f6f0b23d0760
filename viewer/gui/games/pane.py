"""The game list, with its filters."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QRegularExpression, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QRegularExpressionValidator
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QWidget,
)

from viewer.gui.games.model import COLUMNS, GameModel
from viewer.gui.games.table import GameTable
from viewer.gui.parts.choices import choice, choose
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import LIST_KEYS, ElidedLabel, KeepKeys, action_button, build
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Workspace
from viewer.library.search.filters import Filter

_RESULTS = {"": "Any result", "won": "Player won", "lost": "Player lost", "1-0": "1–0", "0-1": "0–1", "draw": "Draw"}
_TYPING_MILLISECONDS = 250


class GamesPane(QWidget):
    def __init__(self, workspace: Workspace, previous: QAction, next: QAction) -> None:
        super().__init__()
        self._workspace, self.model = workspace, GameModel(workspace)
        self.player, self.event_name, self.year = (
            build(
                QLineEdit,
                placeholderText=name,
                accessibleName=f"Filter by {name.lower()}",
                clearButtonEnabled=name != "Year",
            )
            for name in ("Player", "Event", "Year")
        )
        self.year.setValidator(QRegularExpressionValidator(QRegularExpression(r"\d{0,4}(-\d{0,4})?"), self))
        self.year.setToolTip("A year, or a range such as 1920-1929")
        self.result = choice("Filter by result", _RESULTS)
        self.table, self.count = GameTable(self.model), ElidedLabel(FAINT)
        self.progress = build(QProgressBar, textVisible=False, maximum=1000, maximumHeight=8, accessibleName="Progress")
        self.stop = build(QPushButton, "Stop", accessibleName="Stop reading the games")
        lines = (row(self.player, self.result), row(self.event_name, self.year))
        footer = row(self.count, self.stop, action_button(previous, 18), action_button(next, 18), spacing=2)
        for line, stretches in zip((*lines, footer), ((1, 0), (2, 1), (1, 0)), strict=True):
            for index, stretch in enumerate(stretches):
                line.setStretch(index, stretch)
        self.setLayout(column(*lines, self.table, self.progress, footer, spacing=5))
        self.setContentsMargins(8, 8, 0, 4)
        KeepKeys(self.result, *LIST_KEYS)

        self._shown: Document | None = None
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self._typing.timeout.connect(self._search)
        for field in (self.player, self.event_name, self.year):
            field.textEdited.connect(lambda _: self._typing.start())
            field.returnPressed.connect(self.table.setFocus)
        self.result.activated.connect(self._search)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._search)
        self.table.selectionModel().selectionChanged.connect(self._row_chosen)
        self.stop.clicked.connect(lambda: workspace.document.stop_work())
        workspace.games_changed.connect(self._show_games)
        workspace.game_changed.connect(self._mark_current)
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
        header, result = self.table.horizontalHeader(), self.result.currentData()
        if result in ("won", "lost") and not self.player.text().strip():
            result = ""
            self._workspace.said.emit("Type a player's name to see that player's wins or losses.")
        wanted = Filter(self.player.text().strip(), self.event_name.text().strip(), self.year.text(), result)
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        self._shown.listing.ask(wanted, COLUMNS[header.sortIndicatorSection()][1] or None, descending)

    def _show_games(self) -> None:
        document = self._workspace.document
        listing, total = document.listing, len(document.library)
        if document is not self._shown:
            self._take_over(document)
        if listing.numbers is not self.model.numbers:
            self.model.show_numbers(listing.numbers)
            self._mark_current()
        self.table.make_room_for(total)
        busy = document.filling or listing.busy
        if busy:  # before it is shown, since a visible bar repaints the window at once
            self.progress.setValue(round(1000 * (document.progress if document.filling else listing.progress)))
        if self.progress.isHidden() == busy:
            self.progress.setVisible(busy)
            self.stop.setVisible(busy)
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # now, while the search is held back
        self.count.show_text(_count_in_words(document))

    def _take_over(self, document: Document) -> None:
        self._shown, listing = None, document.listing
        self.model.show_numbers(range(0))
        for field, text in zip((self.player, self.event_name, self.year), listing.wanted, strict=False):
            field.setText(text)
        choose(self.result, listing.wanted.result)
        order = Qt.SortOrder.DescendingOrder if listing.descending else Qt.SortOrder.AscendingOrder
        self.table.horizontalHeader().setSortIndicator([tag for _, tag, _ in COLUMNS].index(listing.sort or ""), order)
        self._shown = document

    def _mark_current(self) -> None:
        if self._shown is not self._workspace.document:
            return
        place = self._shown.listing.row_of(self._shown.number)
        if place is None or place >= len(self.model.numbers):
            self.table.selectionModel().clear()
        elif place != self.table.currentIndex().row():
            flags = QItemSelectionModel.SelectionFlag.ClearAndSelect | QItemSelectionModel.SelectionFlag.Rows
            self.table.selectionModel().setCurrentIndex(self.model.index(place, 0), flags)
            self.table.show_current_row()

    def _row_chosen(self, selection: QItemSelection) -> None:
        document, place = self._workspace.document, selection.first().top() if selection else None
        if place is not None and self._shown is document and self.model.numbers[place] != document.number:
            document.show_game(self.model.numbers[place])


def _count_in_words(document: Document) -> str:
    listing, total = document.listing, len(document.library)
    if listing.busy or (document.filling and any(listing.wanted)):
        return "Searching…" if any(listing.wanted) else "Sorting…"
    shown = f"{len(listing.numbers):,} of " if len(listing.numbers) != total else ""
    return f"{shown}{total:,} games" + ("" if document.library.complete else " so far")
