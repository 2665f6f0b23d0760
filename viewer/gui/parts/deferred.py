"""Holds the place of a pane that most runs never open, so that the start does not pay for it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QWidget

from viewer.gui.parts.layouts import column

W = TypeVar("W", bound=QWidget)


class Deferred(QWidget, Generic[W]):
    """A placeholder that builds its pane when it is first shown, or when `pane` is first read."""

    def __init__(self, build: Callable[[], W]) -> None:
        super().__init__()
        self._build = build

    @cached_property
    def pane(self) -> W:
        """Builds the pane on first use, and puts it into the layout and the tab order."""
        pane = self._build()
        stops = _tab_stops(pane)
        self.setLayout(column(pane))
        pane.installEventFilter(self)
        # Qt puts late comers at the end of the tab order, and moves them only behind what takes the focus.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for earlier, later in pairwise([self, *stops]):
            QWidget.setTabOrder(earlier, later)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return pane

    def setVisible(self, visible: bool) -> None:
        if visible:
            self.pane.show()
        super().setVisible(visible)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        """Give up the room of a pane that has hidden itself."""
        if event.type() == QEvent.Type.HideToParent:
            self.hide()
        return False


def _tab_stops(pane: QWidget) -> list[QWidget]:
    """Return the widgets of a pane that the Tab key visits, in their order."""
    chain = [pane]
    following = pane.nextInFocusChain()
    while following and following is not pane:
        chain.append(following)
        following = following.nextInFocusChain()
    return [part for part in chain if part.focusPolicy() & Qt.FocusPolicy.TabFocus and not part.focusProxy()]
