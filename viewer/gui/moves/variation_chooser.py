"""Where the game branches, its choices lie over the foot of the move table."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QPushButton, QSizePolicy

from viewer.base.translation import tr
from viewer.gui.parts.layouts import row
from viewer.gui.parts.widgets import build, menu_text, tooltip
from viewer.gui.state.workspace import Workspace
from viewer.writing.rows import variation_label

MOST_CHOICES = 9  # each has its digit key
_MARGIN = 3


class VariationChooser(QFrame):
    """The row of buttons over the foot of the move table that offers each continuation where the game branches."""

    def __init__(self, workspace: Workspace, table: QAbstractScrollArea) -> None:
        super().__init__(table)
        self._workspace = workspace
        self._table = table
        self.buttons: list[QPushButton] = []
        self._row = row(spacing=_MARGIN, margin=_MARGIN)
        self.setObjectName("fork")
        self.setAccessibleName(tr("Ways to go on"))
        self.setLayout(self._row)
        self.hide()
        for index in range(MOST_CHOICES):
            QShortcut(str(index + 1), table).activated.connect(partial(self.choose, index))
        table.viewport().installEventFilter(self)
        workspace.node_changed.connect(self._offer)
        workspace.settings_changed.connect(self._offer)

    def choose(self, index: int) -> None:
        """Go to the continuation with this index, if there is one."""
        document = self._workspace.document
        document.go_to(next(iter(document.node.children[index:]), None))

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and not self.isHidden():
            self._offer()
        return False

    def _offer(self) -> None:
        """Show a button for each continuation of the current move, or hide if it has only one."""
        choices = self._workspace.document.node.children[:MOST_CHOICES]
        area = self._table.viewport().geometry()
        if len(choices) < 2:
            self.hide()
            return
        while len(self.buttons) < len(choices):
            button = build(QPushButton, focusPolicy=Qt.FocusPolicy.NoFocus)
            self.buttons.append(button)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button.clicked.connect(lambda _=False, own=button: self.choose(self.buttons.index(own)))
            self._row.addWidget(button)
        speller = self._workspace.speller()
        room = area.width() // len(choices) - 3 * _MARGIN
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(choices))
            for node in choices[index : index + 1]:
                text = speller.marked(node)
                label = variation_label(node)
                fits = self.fontMetrics().horizontalAdvance(f"{label} {text}") < room
                button.setText(menu_text(f"{label} {text}".strip() if fits else text))
                button.setToolTip(tooltip(tr("{move} (key {key})", move=speller.line([node]), key=index + 1)))
        height = self.sizeHint().height()
        self.setGeometry(area.left(), area.bottom() + 1 - height, area.width(), height)
        self.show()
