"""A place for a pane that most sittings never open, so that the start does not pay for it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from viewer.gui.parts.layouts import column

W = TypeVar("W", bound=QWidget)


class Deferred(QWidget, Generic[W]):
    """Builds its pane when it is first shown, or asked for it."""

    def __init__(self, build: Callable[[], W]) -> None:
        super().__init__()
        self._build = build

    @cached_property
    def pane(self) -> W:
        pane = self._build()
        stops = _tab_stops(pane)
        self.setLayout(column(pane))
        # Qt puts late comers at the end of the tab order, and moves them only behind what takes the focus.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for earlier, later in pairwise([self, *stops]):
            QWidget.setTabOrder(earlier, later)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return pane

    def setVisible(self, visible: bool) -> None:
        if visible:
            _ = self.pane
        super().setVisible(visible)


def _tab_stops(pane: QWidget) -> list[QWidget]:
    chain = [pane]
    while (following := chain[-1].nextInFocusChain()) and following is not pane:
        chain.append(following)
    return [part for part in chain if part.focusPolicy() & Qt.FocusPolicy.TabFocus and not part.focusProxy()]
