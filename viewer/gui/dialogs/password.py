"""Asks for the password of a locked PDF."""

from PySide6.QtWidgets import QInputDialog, QLineEdit, QWidget

from viewer.base.translation import tr
from viewer.gui.parts.widgets import tooltip
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Workspace


def ask_for_password(window: QWidget, workspace: Workspace, document: Document, reason: str) -> None:
    """Show the dialog without waiting for it. Its answer reads the document again, and Cancel closes the document."""
    dialog = QInputDialog(window)
    dialog.setWindowTitle(tr("Password"))
    dialog.setLabelText(tooltip(tr("{reason}\nPassword:", reason=reason)))
    dialog.setTextEchoMode(QLineEdit.EchoMode.Password)
    dialog.setOkButtonText(tr("Open"))

    def answered() -> None:
        dialog.deleteLater()
        if document not in workspace.documents:
            return
        if dialog.result():
            workspace.unlock(document, dialog.textValue())
        else:
            workspace.close(document)
            workspace.notify(reason)

    dialog.finished.connect(answered)
    dialog.open()
