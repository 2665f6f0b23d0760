"""Small widgets and helpers that the panes share. All of them show text from a file as text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from html import escape
from typing import TypeVar

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAction,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPalette,
)
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolButton, QWidget

from viewer.base.translation import tr

W = TypeVar("W")
Index = QModelIndex | QPersistentModelIndex
_LONGEST_LABEL = 2000
_ROWS_OF_A_ROOMY_WINDOW = 30
LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down)


def build(kind: Callable[..., W], *arguments: object, **properties: object) -> W:
    """Make a Qt object with any of its properties. PySide takes inherited ones too, but its type stubs do not."""
    return kind(*arguments, **properties)


def label(text: str = "", role: QPalette.ColorRole | None = None, wrap: bool = False) -> QLabel:
    """Return a label that shows plain text, never markup, in the colour of `role`."""
    made = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setText(text)
    if role:
        made.setForegroundRole(role)
    return made


def tooltip(text: str) -> str:
    """Return plain text as the HTML of a tooltip, which would otherwise guess whether it is HTML."""
    return f"<qt>{escape(text[:_LONGEST_LABEL]).replace(chr(10), '<br>')}</qt>" if text else ""


def menu_text(text: str) -> str:
    """Return text from a file in a form that a menu or button does not take for a mnemonic or a key."""
    return text.replace("&", "&&").replace("\t", " ")


def styled(font: QFont, scale: float = 1, bold: bool = False, italic: bool = False) -> QFont:
    """Return a copy of the font with another size, weight or slant."""
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    font.setItalic(italic)
    return font


def first_that_fits(texts: Sequence[str], metrics: QFontMetrics, width: int) -> str:
    """Return the first of the texts that fits the width, or else the last one cut short."""
    text = next((candidate for candidate in texts if metrics.horizontalAdvance(candidate) <= width), texts[-1])
    return metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)


class ElidedLabel(QLabel):
    """A label of one line that shortens its text and never makes its pane wider."""

    def __init__(
        self, role: QPalette.ColorRole = QPalette.ColorRole.WindowText, scale: float = 1, is_title: bool = False
    ) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._role = role
        self._scale = scale
        self._is_title = is_title
        self._shorter: list[str] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_text(self, text: str, *shorter: str) -> None:
        """Show `text`, or the first of its `shorter` forms that fits."""
        self._shorter = [candidate[:_LONGEST_LABEL] for candidate in shorter]
        if text[:_LONGEST_LABEL] != self.text():
            self.setText(text[:_LONGEST_LABEL])
            self.setToolTip(tooltip(text))

    def sizeHint(self) -> QSize:
        return QSize(0, round(self.fontMetrics().height() * self._scale) + 2)

    minimumSizeHint = sizeHint

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(styled(self.font(), self._scale, bold=self._is_title))
            painter.setPen(self.palette().color(self._role))
            text = first_that_fits((self.text(), *self._shorter), painter.fontMetrics(), self.width())
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, text)


def action_button(action: QAction, size: int = 22) -> QToolButton:
    """Return a flat button that shows an action's icon and triggers it."""
    button = build(QToolButton, autoRaise=True, iconSize=QSize(size, size))
    button.setDefaultAction(action)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setAccessibleName(action.iconText())
    return button


class KeepKeys(QObject):
    """An event filter that lets a focused widget use keys that are otherwise the window's shortcuts."""

    def __init__(self, widget: QWidget, *keys: Qt.Key) -> None:
        super().__init__(widget)
        self._keys = keys
        widget.installEventFilter(self)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and event.key() in self._keys:
            event.setAccepted(not event.modifiers() & Qt.KeyboardModifier.AltModifier)
        return False


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say `text`."""
    if text and QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def show_error(widget: QWidget, place: QLabel, error: Exception) -> None:
    """Show an error's sentence in the label `place`, and have a screen reader say it."""
    place.setText(tr("{cause}.", cause=error))
    place.show()
    announce(widget, place.text())


def is_cramped(widget: QWidget) -> bool:
    """Return whether the widget's window is so low that whatever can should leave its room to the moves."""
    return widget.window().height() < _ROWS_OF_A_ROOMY_WINDOW * widget.fontMetrics().height()
