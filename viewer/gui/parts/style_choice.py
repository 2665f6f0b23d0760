"""The drop-down lists of notations and of commentary formats, in groups and with a sample of each."""

from __future__ import annotations

from collections.abc import Mapping

import chess
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPalette, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QComboBox, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from viewer.base.translation import tr
from viewer.desktop.settings import Settings, style_of
from viewer.game.record import Game, Node
from viewer.gui.parts.choices import choose, notation_names, style_names
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import styled
from viewer.gui.state.workspace import Workspace
from viewer.writing.style import Speller

MORE = "more"
OWN_FORMAT = "write your own"
SAMPLE = Qt.ItemDataRole.UserRole + 1
_RARE_STYLES = ("victorian",)
_COMMON_NOTATIONS = ("san", "figurine", "long", "descriptive")
_NOT_OFFERED = "insight"  # it lies between Detailed and Coach; only those who have chosen it still see it
_SAMPLE_LETTERS = 46  # the width of the column of samples
_PADDING = 10  # pixels

Index = QModelIndex | QPersistentModelIndex


class _SampleDelegate(QStyledItemDelegate):
    """Paints an entry as its name and its sample side by side, and a group's title in small bold letters."""

    def __init__(self, parent: StyleChoice) -> None:
        super().__init__(parent)
        self.name_width = 0

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        is_a_title = not index.flags() & Qt.ItemFlag.ItemIsEnabled
        is_current = bool(option.state & QStyle.StateFlag.State_Selected)
        colours = option.palette
        faint = colours.color(QPalette.ColorGroup.Active, FAINT)
        area = option.rect.adjusted(_PADDING, 0, -_PADDING, 0)
        painter.save()
        if is_current:
            painter.fillRect(option.rect, colours.highlight())
        ink = colours.highlightedText().color() if is_current else colours.text().color()
        painter.setPen(faint if is_a_title else ink)
        painter.setFont(styled(option.font, 0.85, bold=True) if is_a_title else option.font)
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, index.data())
        area.setLeft(area.left() + self.name_width)
        painter.setPen(ink if is_current else faint)
        sample = option.fontMetrics.elidedText(index.data(SAMPLE) or "", Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, sample)
        painter.restore()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(self.name_width, option.fontMetrics.height() + _PADDING * 3 // 4)


class StyleChoice(QComboBox):
    """A drop-down list of notations or, `for_commentary`, of words and notations, each with a sample move."""

    chosen = Signal(str)  # the key of a style, or OWN_FORMAT

    def __init__(self, name: str, workspace: Workspace, for_commentary: bool) -> None:
        super().__init__(maxVisibleItems=30)
        self.setAccessibleName(name)
        self._workspace = workspace
        self._for_commentary = for_commentary
        self._settings = workspace.settings
        self._shows_all = False
        self._entries = QStandardItemModel(self)
        self._delegate = _SampleDelegate(self)
        self.setModel(self._entries)
        self.setView(QListView())
        self.setItemDelegate(self._delegate)
        self.activated.connect(self._take_choice)
        self.show_settings(workspace.settings)

    def show_settings(self, settings: Settings) -> None:
        """Offer the formats of these settings, and select the one that they name."""
        self._settings = settings
        current = settings.commentary if self._for_commentary else settings.notation
        groups = self._commentary_groups() if self._for_commentary else {"": notation_names(commentary=False)}
        was_blocked = self.blockSignals(True)
        self.clear()
        for title, entries in groups.items():
            if title:
                heading = QStandardItem(title)
                heading.setFlags(Qt.ItemFlag.NoItemFlags)
                self._entries.appendRow(heading)
            for key, text in entries.items():
                self.addItem(text, key)
        choose(self, current)
        self.blockSignals(was_blocked)

    def _commentary_groups(self) -> Mapping[str, Mapping[str, str]]:
        """Return the entries of the commentary's list, by the title of their group."""
        current = self._settings.commentary
        words = style_names(self._settings)
        notations = notation_names(commentary=False)
        rare = {id: words.pop(id) for id in _RARE_STYLES}
        rare |= {id: name for id, name in notations.items() if id not in _COMMON_NOTATIONS}
        if current != _NOT_OFFERED:
            del words[_NOT_OFFERED]
        words[OWN_FORMAT] = tr("Your Own Format…")
        common = {id: notations[id] for id in _COMMON_NOTATIONS}
        if self._shows_all or current in rare:
            return {tr("In words"): words, tr("In a notation"): common, tr("More"): rare}
        return {tr("In words"): words, tr("In a notation"): common | {MORE: tr("More…")}}

    def _take_choice(self) -> None:
        """Announce the chosen entry or, for More, open the list again with the rare ones."""
        key = self.currentData()
        if key in (MORE, OWN_FORMAT):
            self._shows_all = self._shows_all or key == MORE
            self.show_settings(self._settings)
        if key == MORE:
            QTimer.singleShot(0, self, self.showPopup)
        else:
            self.chosen.emit(key)

    def showPopup(self) -> None:
        """Write the samples, which only now are needed, and make the list wide enough for them."""
        game, node = self._sample_move()
        metrics = self.fontMetrics()
        widest_sample = 0
        for row in range(self.count()):
            key = self.itemData(row)
            if key not in (None, MORE, OWN_FORMAT):
                speller = Speller(game, style_of(self._settings, key))
                sample = f"{speller.number(node)} {speller.move(node)}"
                self.setItemData(row, sample, SAMPLE)
                self.setItemData(row, sample, Qt.ItemDataRole.AccessibleDescriptionRole)
                widest_sample = max(widest_sample, metrics.horizontalAdvance(sample))
        widest_name = max(metrics.horizontalAdvance(self.itemText(row)) for row in range(self.count()))
        self._delegate.name_width = widest_name + 2 * _PADDING
        sample_width = min(widest_sample, _SAMPLE_LETTERS * metrics.horizontalAdvance("0"))
        self.view().setMinimumWidth(self._delegate.name_width + sample_width + 3 * _PADDING)
        super().showPopup()

    def hidePopup(self) -> None:
        """Close the list, and drop the border of a hovered box, since Qt misses that the mouse has left."""
        super().hidePopup()
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        self.update()

    def _sample_move(self) -> tuple[Game, Node]:
        """Return the current move or the game's first; without one that may be shown, a usual first move."""
        document = self._workspace.document
        if document.node.move:
            return document.game, document.node
        if document.node.children and not self._workspace.practice:
            return document.game, document.node.children[0]
        game = Game()
        return game, Node(game.root, chess.Move(chess.G1, chess.F3))
