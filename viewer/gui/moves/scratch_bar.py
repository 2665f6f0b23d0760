"""Below the moves: says that the board shows a scratch line, and offers to keep or discard it."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from viewer.base.translation import tr
from viewer.gui.actions.commands import Commands
from viewer.gui.parts.layouts import row
from viewer.gui.parts.widgets import ElidedLabel, build


class ScratchBar(QWidget):
    """The line with the buttons Keep and Discard, shown while the current move is one of a scratch line."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        workspace = commands.workspace
        text = ElidedLabel()
        text.show_text(tr("Scratch line, not in the file"), tr("Scratch line"))
        self.keep = build(QPushButton, tr("Keep (K)"), focusPolicy=Qt.FocusPolicy.NoFocus)
        self.discard = build(QPushButton, tr("Discard"), focusPolicy=Qt.FocusPolicy.NoFocus)
        layout = row(text, self.keep, self.discard)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()
        self.keep.clicked.connect(lambda: commands["study.keep_line"].trigger())
        self.discard.clicked.connect(lambda: commands["study.discard_line"].trigger())
        workspace.node_changed.connect(lambda: self.setVisible(workspace.document.scratch.is_on_the_board))
