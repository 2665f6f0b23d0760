"""Starts and ends Guess the Move."""

from __future__ import annotations

from typing import TYPE_CHECKING

from viewer.gui.actions.commands import Commands
from viewer.gui.parts.deferred import Deferred

if TYPE_CHECKING:
    from viewer.gui.practice.pane import PracticePane


class PracticeSlot(Deferred["PracticePane"]):
    """The placeholder of the practice pane, which shows it while moves are guessed and hides it afterwards."""

    def __init__(self, commands: Commands) -> None:
        super().__init__(self._build_pane)
        self._commands = commands
        self._workspace = commands.workspace
        self._workspace.about_to_leave.connect(self._end)

    def toggle(self) -> None:
        """Begin to guess the moves of the current game, or stop."""
        begins = not self._workspace.practice
        self.setVisible(begins)
        if begins:
            self._workspace.notify("")
            self.pane.begin()
        else:
            self.pane.end()
        self._workspace.practice_changed.emit()

    def _build_pane(self) -> PracticePane:
        from viewer.gui.practice.pane import PracticePane  # spares the start its Qt classes

        return PracticePane(self._commands)

    def _end(self) -> None:
        """Ends the practice, if one is under way."""
        if self._workspace.practice:
            self.toggle()
