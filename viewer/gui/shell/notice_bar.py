"""Shows the latest notice above the panes."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFrame,
    QPushButton,
    QSizePolicy,
    QToolButton,
)

from viewer.base.translation import tr
from viewer.gui.actions.commands import Commands
from viewer.gui.parts.icons import icon
from viewer.gui.parts.layouts import row
from viewer.gui.parts.widgets import KeepKeys, announce, build, label
from viewer.gui.state.workspace import Notice

_LONGEST_NOTICE = 1000  # letters


class NoticeBar(QFrame):
    """The bar above the panes that shows one notice, with a button if something can be done about it."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        workspace = commands.workspace
        self._commands = commands
        self.setObjectName("notice")
        self.text = label(wrap=True)
        self.button = QPushButton()
        self.other_button = QPushButton()
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        close = build(QToolButton, autoRaise=True, icon=icon("close"), accessibleName=tr("Dismiss the message"))
        line = row(self.text, self.button, self.other_button, close, margin=8)
        self.setLayout(line)
        line.setStretch(0, 1)
        close.clicked.connect(lambda: workspace.notify(""))
        self.button.clicked.connect(self._act)
        KeepKeys(self.button, Qt.Key.Key_Space)
        self.other_button.clicked.connect(self._act_otherwise)
        KeepKeys(self.other_button, Qt.Key.Key_Space)
        KeepKeys(close, Qt.Key.Key_Space)
        workspace.noticed.connect(self._show_notice)
        self.hide()

    def _act(self) -> None:
        """Do what the notice's button offers."""
        notice = self._commands.workspace.notice
        if notice.action:
            notice.action()
        if notice.command:
            self._commands.run(notice.command)

    def _act_otherwise(self) -> None:
        """Do what the notice's second button offers."""
        notice = self._commands.workspace.notice
        if notice.other_action:
            notice.other_action()

    def _show_notice(self, notice: Notice) -> None:
        """Shows and announces a notice, or hides the bar for an empty one."""
        self.text.setText(notice.text[:_LONGEST_NOTICE])
        self.button.setText(notice.button)
        self.button.setVisible(bool(notice.button))
        self.other_button.setText(notice.other_button)
        self.other_button.setVisible(bool(notice.other_button))
        if notice.text:
            self.setProperty("isAnswer", notice.is_answer)
            self.style().polish(self)
        self.setVisible(bool(notice.text))
        announce(self.window(), notice.text)
