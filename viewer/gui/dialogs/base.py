"""What every dialog has."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLayout,
    QMessageBox,
    QWidget,
)

from viewer.gui.parts.layouts import column

Button = QDialogButtonBox.StandardButton


class Dialog(QDialog):
    """The base of the window's dialogs, which has a title and a row of buttons, and is deleted after use."""

    def __init__(self, parent: QWidget, title: str, buttons: Button = Button.Ok | Button.Cancel) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.buttons = QDialogButtonBox(buttons)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def exec(self) -> int:
        """Show the dialog once. Its fields can be read until the action that opened it has ended."""
        answer = super().exec()
        self.deleteLater()  # or its parent would keep it, with all that it shows
        return answer

    def arrange(self, *parts: QWidget | QLayout | None) -> None:
        """Put these parts one below the other, above the buttons."""
        self.setLayout(column(*parts, self.buttons, spacing=12, margin=16))


def ask(parent: QWidget, question: str, detail: str, buttons: QMessageBox.StandardButton) -> QMessageBox.StandardButton:
    """Ask a question in a message box, and return the button that was pressed."""
    message = QMessageBox(QMessageBox.Icon.Question, "Scoresheet", "", buttons, parent)
    message.setTextFormat(Qt.TextFormat.PlainText)
    message.setText(f"{question}\n\n{detail}")
    answer = QMessageBox.StandardButton(message.exec())
    message.deleteLater()
    return answer
