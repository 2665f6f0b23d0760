"""A book's contents as a tree, below the user's bookmarks."""

from __future__ import annotations

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from viewer.base.translation import tr
from viewer.gui.book.outline import BookOutline
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import LIST_KEYS, KeepKeys

_OFFSET = Qt.ItemDataRole.UserRole


class ContentsTree(QTreeWidget):
    """The tree of a book's bookmarks, front matter and chapters. Only the way to the place being read is unfolded."""

    chosen = Signal(int)  # an offset in the book's text

    def __init__(self) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setAccessibleName(tr("Contents"))
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)
        KeepKeys(self, *LIST_KEYS, Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Escape)

    def show_outline(self, outline: BookOutline, bookmarks: Mapping[int, str], reading_at: int) -> None:
        """List the bookmarks, which are words by their offset, and the headings. Mark the one being read."""
        self.clear()
        if bookmarks:
            group = QTreeWidgetItem(self, [tr("Bookmarks")])
            for offset, words in sorted(bookmarks.items()):
                _add_entry(group, f"{outline.place_in_words(offset)} · {words}", offset)
            group.setExpanded(True)
        if outline.front_matter:
            group = QTreeWidgetItem(self, [tr("Front matter")])
            group.setForeground(0, self.palette().brush(FAINT))
            for entry in outline.front_matter:
                _add_entry(group, entry.title, entry.start)
        parents = [(-1, self.invisibleRootItem())]
        current = None
        for entry in outline.body:
            while parents[-1][0] >= entry.level:
                parents.pop()
            item = _add_entry(parents[-1][1], entry.title, entry.start)
            item.setExpanded(entry.level == 0)  # a part alone says little
            parents.append((entry.level, item))
            if entry.start <= reading_at:
                current = item
        if current:
            self.setCurrentItem(current)
            self.scrollToItem(current)

    def _choose(self, item: QTreeWidgetItem) -> None:
        """Go to an entry's place, or fold or unfold a group that has none."""
        offset = item.data(0, _OFFSET)
        if offset is None:
            item.setExpanded(not item.isExpanded())
        else:
            self.chosen.emit(offset)


def _add_entry(parent: QTreeWidgetItem, title: str, offset: int) -> QTreeWidgetItem:
    """Add and return an item that leads to an offset in the book."""
    item = QTreeWidgetItem(parent, [title])
    item.setData(0, _OFFSET, offset)
    return item
