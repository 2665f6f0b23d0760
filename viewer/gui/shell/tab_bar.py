"""A tab for each open file."""

from __future__ import annotations

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QTabBar,
    QToolButton,
)

from viewer.gui.actions.saving import Saver
from viewer.gui.parts.icons import icon
from viewer.gui.parts.widgets import build, menu_text, tooltip
from viewer.gui.state.workspace import Workspace


class Tabs(QTabBar):
    def __init__(self, workspace: Workspace, saver: Saver) -> None:
        super().__init__(
            autoHide=True,
            expanding=False,
            drawBase=False,
            elideMode=Qt.TextElideMode.ElideMiddle,
        )
        self.setAccessibleName("Open files")
        self._workspace, self._saver = workspace, saver
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.hide()
        self.tabBarClicked.connect(lambda index: workspace.activate(workspace.documents[index]) if index >= 0 else None)
        workspace.documents_changed.connect(self._list)
        workspace.state_changed.connect(self._list)

    def _list(self) -> None:
        documents = self._workspace.documents
        while self.count() > len(documents):
            self.removeTab(self.count() - 1)
        while self.count() < len(documents):
            close = build(
                QToolButton,
                autoRaise=True,
                icon=icon("close"),
                accessibleName="Close this tab",
                iconSize=QSize(13, 13),
            )
            index = self.addTab("")
            close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            close.clicked.connect(lambda _=False, index=index: self._saver.close(self._workspace.documents[index]))
            self.setTabButton(index, QTabBar.ButtonPosition.RightSide, close)
        for index, document in enumerate(documents):
            self.setTabText(index, menu_text(document.title) + (" •" if document.unsaved else ""))
            self.setTabToolTip(index, tooltip(str(document.path or "")))
            if document is self._workspace.document:
                self.setCurrentIndex(index)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
