"""The list of where each of the user's games left a repertoire."""

from __future__ import annotations

from collections import Counter

import chess
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from viewer.base.translation import tr, tr_noop, trn
from viewer.game.record import known_part
from viewer.gui.dialogs.base import Button, Dialog
from viewer.gui.parts.theme import FAINT, WARNING
from viewer.gui.parts.widgets import build, label
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Workspace
from viewer.library.own_practice import GameDeparture, Leaver, Owner

_LEAVERS = {
    Leaver.USER: tr_noop("You"),
    Leaver.OPPONENT: tr_noop("Opponent"),
    Leaver.END_OF_LINE: tr_noop("The line ends"),
    Leaver.NOBODY: tr_noop("The game ends"),
    Leaver.NOT_REACHED: tr_noop("Never in it"),
}
_LEAVER_COLUMN = 2
_WIDEST_COLUMN = 260  # pixels


class DepartureList(Dialog):
    """A window with a row for each game. A click shows the last position that was in the repertoire."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        games: Document,
        departures: list[GameDeparture],
        owner: Owner,
        side: chess.Color,
    ) -> None:
        super().__init__(parent, tr("Where My Games Left the Repertoire"), Button.Close)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace = workspace
        self._games = games
        self._departures = sorted(departures, key=lambda departure: departure.leaver.value)
        self.table = build(QTreeWidget, rootIsDecorated=False, uniformRowHeights=True, accessibleName=tr("Games"))
        self.table.setHeaderLabels([tr("Game"), tr("Date"), tr("Who left it"), tr("Played"), tr("Repertoire")])
        self.table.addTopLevelItems(list(map(self._row, self._departures)))
        for column in range(self.table.columnCount()):
            self.table.resizeColumnToContents(column)
            self.table.setColumnWidth(column, min(self.table.columnWidth(column), _WIDEST_COLUMN))
        self.table.currentItemChanged.connect(self._show_game)
        self.summary = label(_summary(departures, owner, side), wrap=True)
        self.arrange(self.summary, self.table, label(tr("A click shows the position before the move."), FAINT))
        self.resize(720, 440)
        self.buttons.setFocus()  # or the table would choose its first game
        workspace.closed.connect(self._close_with)
        workspace.reloaded.connect(self._close_if_reloaded)

    def _row(self, departure: GameDeparture) -> QTreeWidgetItem:
        """Return the row of one game."""
        white, black, date = (known_part(departure.tags.get(name, "")) for name in ("White", "Black", "Date"))
        players = f"{white or '?'} – {black or '?'}"
        item = QTreeWidgetItem([players, date, tr(_LEAVERS[departure.leaver]), departure.played, departure.expected])
        if departure.leaver is Leaver.USER:
            item.setForeground(_LEAVER_COLUMN, self.palette().color(WARNING))
        return item

    def _show_game(self, item: QTreeWidgetItem) -> None:
        departure = self._departures[self.table.indexOfTopLevelItem(item)]
        if self._games is not self._workspace.document:
            self._workspace.activate(self._games)
        self._games.show_move_of(departure.id, list(departure.address))

    def _close_with(self, document: Document) -> None:
        if document is self._games:
            self.close()

    def _close_if_reloaded(self) -> None:
        self._close_with(self._workspace.document)


def _summary(departures: list[GameDeparture], owner: Owner, side: chess.Color) -> str:
    """Return the sentences above the list: whose games they are, and how often each side left the repertoire."""
    counts = Counter(departure.leaver for departure in departures)
    text = trn(
        "In {count} game, you left the repertoire in {own} and your opponent in {other}.",
        "Of {count} games, you left the repertoire in {own} and your opponent in {other}.",
        len(departures),
        own=counts[Leaver.USER],
        other=counts[Leaver.OPPONENT],
    )
    if owner.is_guessed:
        return text + " " + tr("You are taken to be {name}, who plays in most of these games.", name=owner.names[0])
    if owner.names:
        return text
    if side == chess.WHITE:
        return text + " " + tr("No game has your name, so you are taken to be White in each.")
    return text + " " + tr("No game has your name, so you are taken to be Black in each.")
