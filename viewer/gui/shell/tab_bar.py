"""Shows a tab for each open file."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QTabBar,
)

from viewer.base.translation import tr
from viewer.gui.actions.collecting import GameListActions
from viewer.gui.actions.saving import Saver
from viewer.gui.games.dragging import carries_games
from viewer.gui.parts.icons import icon
from viewer.gui.parts.widgets import menu_text, tooltip
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Workspace

_LONGEST_TITLE = 32
_CROSS = 13
_ROOM_FOR_THE_CROSS = "\u2003\u2009"


class TabBar(QTabBar):
    """The row of tabs for the open documents, on which games can be dropped to copy them."""

    def __init__(self, workspace: Workspace, saver: Saver, list_actions: GameListActions) -> None:
        super().__init__(expanding=False, drawBase=False, elideMode=Qt.TextElideMode.ElideNone)
        self.setAccessibleName(tr("Open files"))
        self._workspace = workspace
        self._saver = saver
        self._list_actions = list_actions
        self._shown: list[tuple[Document, str, str]] = []  # with each tab's text and tip
        self._sizes: dict[str, QSize] = {}
        self._close_icon = icon("close")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(True)
        self.hide()
        self.tabBarClicked.connect(lambda index: workspace.activate(workspace.documents[index]) if index >= 0 else None)
        workspace.documents_changed.connect(self._list)
        workspace.state_changed.connect(self._show_state)

    def _show_state(self) -> None:
        """Lists the tabs anew if the current one no longer matches its document."""
        document = self._workspace.document
        if self.currentIndex() < 0 or self._shown[self.currentIndex()][:2] != (document, _tab_text(document)):
            self._list()

    def _list(self) -> None:
        """Make the tabs match the open documents.

        Only what differs is changed, since Qt lays all out at each change.
        """
        documents = self._workspace.documents
        wanted = [(document, _tab_text(document), str(document.path or "")) for document in documents]
        still_open = set(documents)
        for index in reversed(range(len(self._shown))):
            if self._shown[index][0] not in still_open:
                self.removeTab(index)
                del self._shown[index]
        for index, (document, text, tip) in enumerate(wanted):
            if index == len(self._shown):
                self.addTab(text)
            elif self._shown[index] == wanted[index]:
                continue
            else:
                self.setTabText(index, text)
            self.setTabToolTip(index, tooltip(tip))
            self._shown[index : index + 1] = [(document, text, tip)]
        self.setVisible(len(documents) > 1)
        if self._workspace.document in documents:
            self.setCurrentIndex(documents.index(self._workspace.document))

    def _cross(self, index: int) -> QRect:
        """Return where a tab's close mark is painted. A real button would have to be moved at every change."""
        tab = self.tabRect(index)
        return QRect(tab.right() - _CROSS - 6, tab.center().y() - _CROSS // 2, _CROSS, _CROSS)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        first, last = (self.tabAt(QPoint(x, self.height() // 2)) for x in (0, self.width() - 1))
        with QPainter(self) as painter:
            for index in range(max(0, first), self.count() if last < 0 else last + 1):
                self._close_icon.paint(painter, self._cross(index))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.tabAt(point)
        on_cross = index >= 0 and self._cross(index).adjusted(-4, -4, 4, 4).contains(point)
        if index >= 0 and event.button() == (Qt.MouseButton.LeftButton if on_cross else Qt.MouseButton.MiddleButton):
            self._workspace.about_to_act.emit()
            self._saver.close(self._shown[index][0])
        else:
            super().mousePressEvent(event)

    def tabSizeHint(self, index: int) -> QSize:
        """Return a tab's size from a cache, since asking the style sheet would take longer than opening a file."""
        text = self.tabText(index)
        if text not in self._sizes:
            self._sizes[text] = super().tabSizeHint(index)
        return self._sizes[text]

    minimumTabSizeHint = tabSizeHint

    def changeEvent(self, event: QEvent) -> None:
        self._sizes = {}
        super().changeEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(carries_games(event))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        target = self._other_tab_at(event)
        event.setAccepted(target is not None)
        if target:
            self._workspace.show_status(tr("Let go to copy to {title}; with Shift, to move", title=target.title))

    def dropEvent(self, event: QDropEvent) -> None:
        target = self._other_tab_at(event)
        if target and carries_games(event):
            event.accept()
            self._list_actions.send_to(target, move=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def _other_tab_at(self, event: QDropEvent) -> Document | None:
        """Return the document of the tab under a drag, unless that is the active one."""
        index = self.tabAt(event.position().toPoint())
        return None if index in (-1, self.currentIndex()) else self._shown[index][0]


def _tab_text(document: Document) -> str:
    """Return a document's title as its tab shows it: shortened, and with a dot for unsaved changes."""
    title = document.title
    title = f"{title[: _LONGEST_TITLE - 9]}…{title[-8:]}" if len(title) > _LONGEST_TITLE else title
    return menu_text(title) + (" •" if document.is_modified else "") + _ROOM_FOR_THE_CROSS
