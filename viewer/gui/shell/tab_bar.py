"""A tab for each open file."""

from __future__ import annotations

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QWheelEvent
from PySide6.QtWidgets import (
    QTabBar,
    QToolButton,
)

from viewer.gui.actions.collecting import Collector
from viewer.gui.actions.saving import Saver
from viewer.gui.games.dragging import carries_games
from viewer.gui.parts.icons import icon
from viewer.gui.parts.widgets import build, menu_text, tooltip
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Workspace

_LONGEST_TITLE = 32


class Tabs(QTabBar):
    """Qt lays all tabs out again at each change to one, so only what differs is changed."""

    def __init__(self, workspace: Workspace, saver: Saver, collector: Collector) -> None:
        super().__init__(expanding=False, drawBase=False, elideMode=Qt.TextElideMode.ElideNone)
        self.setAccessibleName("Open files")
        self._workspace, self._saver, self._collector = workspace, saver, collector
        self._shown: list[tuple[Document, str, str]] = []  # with each tab's text and tip
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(True)
        self.hide()
        self.tabBarClicked.connect(lambda index: workspace.activate(workspace.documents[index]) if index >= 0 else None)
        workspace.documents_changed.connect(self._list)
        workspace.state_changed.connect(self._list)

    def _list(self) -> None:
        documents = self._workspace.documents
        wanted = [(each, _tab_text(each), str(each.path or "")) for each in documents]
        for index in reversed(range(len(self._shown))):
            if self._shown[index][0] not in documents:
                self.removeTab(index)
                del self._shown[index]
        for index, (document, text, tip) in enumerate(wanted):
            if index == len(self._shown):
                self._add_tab(text)
            elif self._shown[index] == wanted[index]:
                continue
            else:
                self.setTabText(index, text)
            self.setTabToolTip(index, tooltip(tip))
            self._shown[index : index + 1] = [(document, text, tip)]
        self.setVisible(len(documents) > 1)
        if self._workspace.document in documents:
            self.setCurrentIndex(documents.index(self._workspace.document))

    def _add_tab(self, text: str) -> None:
        close = build(
            QToolButton, autoRaise=True, icon=icon("close"), accessibleName="Close this tab", iconSize=QSize(13, 13)
        )
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        close.clicked.connect(lambda: self._saver.close(self._shown[self.tabAt(close.geometry().center())][0]))
        self.setTabButton(self.addTab(text), QTabBar.ButtonPosition.RightSide, close)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(carries_games(event))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        target = self._other_tab_at(event)
        event.setAccepted(target is not None)
        if target:
            self._workspace.said.emit(f"Let go to copy to {target.title}; with Shift, to move")

    def dropEvent(self, event: QDropEvent) -> None:
        if carries_games(event) and (target := self._other_tab_at(event)):
            event.accept()
            self._collector.send_to(target, move=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def _other_tab_at(self, event: QDropEvent) -> Document | None:
        index = self.tabAt(event.position().toPoint())
        return None if index in (-1, self.currentIndex()) else self._shown[index][0]


def _tab_text(document: Document) -> str:
    title = document.title
    title = f"{title[: _LONGEST_TITLE - 9]}…{title[-8:]}" if len(title) > _LONGEST_TITLE else title
    return menu_text(title) + (" •" if document.collection.is_modified else "")
