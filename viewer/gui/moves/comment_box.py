"""A comment is typed under the moves, with the board in view. Only Esc throws it away."""

from __future__ import annotations

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from viewer.base.translation import tr, tr_noop
from viewer.game.comments import editable_text
from viewer.game.edits import set_comment, set_comment_before
from viewer.gui.actions.commands import Commands
from viewer.gui.parts.layouts import column
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import ElidedLabel, build, is_cramped
from viewer.gui.state.document import Document
from viewer.library.collection import Place
from viewer.notation.core.marks import DRAW_OFFER

_LINES = 4
_LINES_IF_CRAMPED = 1
_LEAVING = (Qt.FocusReason.MouseFocusReason, Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class _CommentedMove(NamedTuple):
    """The move whose comment is being edited, with the comment as it was."""

    document: Document
    place: Place
    is_before: bool  # the move
    old_text: str


class CommentBox(QWidget):
    """The field under the moves in which a comment is typed. Anything but Esc keeps the text."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        workspace = commands.workspace
        self._commands = commands
        self._workspace = workspace
        self._about: _CommentedMove | None = None
        self.subject = ElidedLabel(FAINT)
        self.text = build(QPlainTextEdit, accessibleName=tr("Comment"), tabChangesFocus=True)
        self.text.setPlaceholderText(tr("Enter keeps it, Esc drops it"))
        self.text.setToolTip(tr("Shift+Enter begins a paragraph"))
        self.text.installEventFilter(self)
        self.setLayout(column(self.subject, self.text, spacing=2))
        workspace.about_to_act.connect(self.keep)
        workspace.node_changed.connect(lambda: QTimer.singleShot(0, self, self._keep_if_left))

    def begin(self, is_before: bool) -> None:
        """Begin to edit the comment after the current move, or the one before it."""
        document = self._workspace.document
        speller = self._workspace.speller()
        place = document.here()
        node = place.node
        old = editable_text(
            node.comments_before if is_before else (comment for comment in node.comments if comment != DRAW_OFFER)
        )
        if not node.parent:
            subject = tr("Comment before the first move")
        elif is_before:
            subject = tr("Comment before {move}", move=speller.line([node]))
        else:
            subject = tr("Comment on {move}", move=speller.line([node]))
        self._about = _CommentedMove(document, place, is_before, old)
        self.subject.show_text(subject)
        self.text.setPlainText(old)
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        self.text.setFixedHeight((_LINES_IF_CRAMPED if is_cramped(self) else _LINES) * self.fontMetrics().height() + 12)
        self.text.setFocus()

    def keep(self) -> None:
        """Put the typed comment in the game, and close the field."""
        if not self._about:
            return
        document, place, is_before, old = self._about
        self._close()
        text = self.text.toPlainText()
        if text != old:
            shown = document.here()
            paragraphs = "\n\n".join(filter(str.strip, text.split("\n")))
            edit = set_comment_before(paragraphs) if is_before else set_comment(paragraphs)
            document.edit(tr_noop("Comment"), place, edit)
            if shown.node is not place.node:
                document.show(shown)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() in _LEAVING:
            QTimer.singleShot(0, self, self.keep)  # after the click has found its move
        if not isinstance(event, QKeyEvent) or event.key() not in (
            Qt.Key.Key_Escape,
            Qt.Key.Key_Return,
            Qt.Key.Key_Enter,
        ):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
        elif event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
            self._close()
        elif event.type() == QEvent.Type.KeyPress and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.text.insertPlainText("\n")
        elif event.type() == QEvent.Type.KeyPress:
            self.keep()
        return True

    def _keep_if_left(self) -> None:
        """Keep the comment if the user has gone to another move."""
        if self._about and self._about.place.node is not self._workspace.document.node:
            self.keep()

    def _close(self) -> None:
        """Hides the box, and hands the focus back to the moves if it had it."""
        self._about = None
        if self.text.hasFocus():
            self._commands.run("view.focus_moves")
        self.hide()
