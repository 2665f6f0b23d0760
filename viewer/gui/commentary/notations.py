"""The current move in every notation and style, side by side."""

from __future__ import annotations

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from viewer.base.translation import tr
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import LIST_KEYS, KeepKeys, tooltip
from viewer.gui.state.workspace import Workspace
from viewer.notation.registry import NOTATIONS


class NotationsView(QTreeWidget):
    """The pane that lists the current move in every notation and commentary style."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(columnCount=2)
        self._workspace = workspace
        self.setAccessibleName(tr("The current move in every notation"))
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setAlternatingRowColors(True)
        self.setWordWrap(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        KeepKeys(self, *LIST_KEYS)
        workspace.node_changed.connect(self._show_move)
        workspace.settings_changed.connect(self._show_move)

    def showEvent(self, _: QEvent) -> None:
        self._show_move()

    def _show_move(self) -> None:
        """List the current move in every notation, if the pane is visible."""
        if not self.isVisible():
            return
        node = self._workspace.document.node
        for index, notation in enumerate(NOTATIONS.values()):
            item = self.topLevelItem(index) or QTreeWidgetItem(self, [tr(notation.name) + "  "])
            item.setForeground(0, self.palette().color(FAINT))
            item.setText(1, self._workspace.speller(notation.id).bare(node) if node.parent else "")
            item.setToolTip(1, tooltip(item.text(1)))
