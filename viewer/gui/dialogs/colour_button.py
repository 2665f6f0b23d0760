"""A button that shows a colour, and lets the user choose another."""

from __future__ import annotations

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog, QPushButton


class ColourButton(QPushButton):
    """A button with a patch of its `colour`, which is written as "#rrggbb"."""

    chosen = Signal()

    def __init__(self, text: str) -> None:
        super().__init__(text, autoDefault=False)
        self.colour = ""
        self.clicked.connect(self._ask)

    def show_colour(self, colour: str) -> None:
        """Take this colour, and show it."""
        self.colour = colour
        patch = QPixmap(self.iconSize())
        patch.fill(QColor(colour))
        self.setIcon(QIcon(patch))

    def _ask(self) -> None:
        """Let the user choose a colour."""
        colour = QColorDialog.getColor(QColor(self.colour), self, self.text())
        if colour.isValid():
            self.show_colour(colour.name())
            self.chosen.emit()
