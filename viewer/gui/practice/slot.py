"""Starts and ends the guessing. Its pane is built when it is first wanted."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from viewer.gui.parts.deferred import Deferred
from viewer.gui.state.workspace import Workspace

if TYPE_CHECKING:
    from viewer.gui.practice.pane import PracticePane


class PracticeSlot(Deferred["PracticePane"]):
    toggled = Signal(bool)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(self._build_pane)
        self._workspace = workspace
        workspace.leaving.connect(self._end)
        workspace.practice_wanted.connect(self.toggle)

    def toggle(self) -> None:
        self.setVisible(begins := not self._workspace.practice)
        if begins:
            self._workspace.notify("")
            self.pane.begin()
        else:
            self.pane.end()
        self.toggled.emit(begins)

    def _build_pane(self) -> PracticePane:
        from viewer.gui.practice.pane import PracticePane

        pane = PracticePane(self._workspace)
        pane.ended.connect(self.toggle)
        return pane

    def _end(self) -> None:
        if self._workspace.practice:
            self.toggle()
