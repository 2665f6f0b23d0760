"""The toolbar."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import (
    QSizePolicy,
    QToolBar,
    QWidget,
)

from viewer.base.translation import tr
from viewer.desktop.settings import ChoiceName, with_choice
from viewer.gui.actions.commands import Commands
from viewer.gui.parts.style_choice import OWN_FORMAT, StyleChoice
from viewer.gui.parts.widgets import LIST_KEYS, KeepKeys, label

_LABELLED_LETTERS = 85  # the toolbar's width, in letters, from which its choices have labels
_NARROWEST_CHOICE = 90  # pixels
_ROOMY_LETTERS = 125  # the toolbar's width, in letters, from which its buttons have words


class Toolbar(QToolBar):
    """The toolbar, with the commonest commands and the choice of notation and commentary."""

    def __init__(self, commands: Commands) -> None:
        super().__init__(tr("Tools"), movable=False, iconSize=QSize(20, 20))
        self.setAccessibleName(tr("Tools"))
        self._workspace = commands.workspace
        self.toggleViewAction().setVisible(False)
        self.choices: dict[ChoiceName, StyleChoice] = {
            "notation": StyleChoice(tr("Notation"), self._workspace, for_commentary=False),
            "commentary": StyleChoice(tr("Commentary"), self._workspace, for_commentary=True),
        }
        self._labels: list[QAction] = []
        self.addActions([commands["file.open"], commands["edit.paste"], commands["edit.copy"]])
        self.addAction(commands["edit.copy_as"])
        self.addSeparator()
        for name, combo in self.choices.items():
            self._labels.append(self.addWidget(label(combo.accessibleName())))
            combo.setToolTip(combo.accessibleName())
            combo.setMinimumWidth(_NARROWEST_CHOICE)
            self.addWidget(combo)
            combo.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a click, the arrow keys still step through the game
            combo.chosen.connect(partial(self._choose, name))
            KeepKeys(combo, *LIST_KEYS, Qt.Key.Key_Space)
        self.addWidget(QWidget(sizePolicy=QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)))
        self.addActions([commands["study.engine"], commands["view.flip_board"]])
        self._workspace.settings_changed.connect(self._show_settings)
        self._show_settings()

    def _choose(self, name: ChoiceName, key: str) -> None:
        """Store the user's choice from one of the drop-down lists in the settings."""
        if key == OWN_FORMAT:
            self._write_own_format()
        else:
            self._workspace.preferences.change(with_choice(self._workspace.settings, name, key))

    def _write_own_format(self) -> None:
        """Open the dialog for the user's own commentary formats."""
        from viewer.gui.dialogs.templates import TemplatesDialog  # spares the start its Qt classes

        dialog = TemplatesDialog(self.window(), self._workspace.settings)
        if dialog.exec():
            self._workspace.preferences.change(dialog.settings())

    def _show_settings(self) -> None:
        """Sets each drop-down list to the current setting."""
        for combo in self.choices.values():
            combo.show_settings(self._workspace.settings)
        self._fit()

    def _fit(self) -> None:
        """Drop the buttons' words and the lists' labels if the window is too narrow for them."""
        letters = self.width() / self.fontMetrics().horizontalAdvance("0")
        styles = Qt.ToolButtonStyle
        self.setToolButtonStyle(
            styles.ToolButtonTextBesideIcon if letters > _ROOMY_LETTERS else styles.ToolButtonIconOnly
        )
        for name in self._labels:
            name.setVisible(letters > _LABELLED_LETTERS)
        for combo in self.choices.values():
            combo.setMaximumWidth(max(_NARROWEST_CHOICE, self.width() * 3 // 10))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)
