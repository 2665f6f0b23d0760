"""A comment is typed under the moves, with the board in view. Only Esc throws it away."""

from __future__ import annotations

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from viewer.game.comments import editable_text
from viewer.game.edits import set_comment, set_comment_before
from viewer.gui.parts.layouts import column
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import ElidedLabel, build, is_cramped
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Workspace
from viewer.library.collection import Place
from viewer.notation.core.marks import DRAW_OFFER

_LINES, _LINES_IF_CRAMPED = 4, 1
_LEAVING = (Qt.FocusReason.MouseFocusReason, Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class _Subject(NamedTuple):
    document: Document
    place: Place
    is_before: bool  # the move
    old_text: str


class CommentBox(QWidget):
    closed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._about: _Subject | None = None
        self.subject = ElidedLabel(FAINT)
        self.text = build(QPlainTextEdit, accessibleName="Comment", tabChangesFocus=True)
        self.text.setPlaceholderText("Enter keeps it, Esc drops it")
        self.text.setToolTip("Shift+Enter begins a paragraph")
        self.text.installEventFilter(self)
        self.setLayout(column(self.subject, self.text, spacing=2))
        workspace.settling.connect(self.keep)
        workspace.node_changed.connect(lambda: QTimer.singleShot(0, self, self._keep_if_left))

    def begin(self, is_before: bool) -> None:
        document, speller = self._workspace.document, self._workspace.speller()
        node = (place := document.here()).node
        old = editable_text(
            node.comments_before if is_before else (each for each in node.comments if each != DRAW_OFFER)
        )
        subject = (
            f"{'before' if is_before else 'on'} {speller.line([node])}" if node.parent else "before the first move"
        )
        self._about = _Subject(document, place, is_before, old)
        self.subject.show_text(f"Comment {subject}")
        self.text.setPlainText(old)
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        self.text.setFixedHeight((_LINES_IF_CRAMPED if is_cramped(self) else _LINES) * self.fontMetrics().height() + 12)
        self.text.setFocus()

    def keep(self) -> None:
        if not self._about:
            return
        document, place, is_before, old = self._about
        self._close()
        if (text := self.text.toPlainText()) != old:
            shown, paragraphs = document.here(), "\n\n".join(filter(str.strip, text.split("\n")))
            document.edit("Comment", place, (set_comment_before if is_before else set_comment)(paragraphs))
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
        if self._about and self._about.place.node is not self._workspace.document.node:
            self.keep()

    def _close(self) -> None:
        self._about = None
        self.closed.emit()
