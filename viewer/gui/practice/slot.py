"""Starts and ends a practice."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from viewer.gui.actions.commands import Commands
from viewer.gui.parts.deferred import Deferred
from viewer.gui.state.document import Document

if TYPE_CHECKING:
    from viewer.gui.practice.pane import PracticePane
    from viewer.gui.state.practice_run import PracticeRun


class PracticeSlot(Deferred["PracticePane"]):
    """The placeholder of the practice pane, which shows it during a practice and hides it afterwards."""

    def __init__(self, commands: Commands) -> None:
        super().__init__(self._build_pane)
        self._commands = commands
        self._workspace = commands.workspace
        self._own_tab: Document | None = None  # one that was opened only for a practice
        self._workspace.about_to_leave.connect(self.end)

    def begin(self, make: Callable[[], PracticeRun], closes_its_tab: bool = False) -> None:
        """Show the practice that `make` begins, in the place of any other."""
        self.end()
        if closes_its_tab:
            self.close_own_tab()
            self._own_tab = self._workspace.document
        self._commands.run("go.stop_autoplay")
        self._workspace.notify("")
        self.show()
        self.pane.begin(make())
        self._workspace.practice_changed.emit()

    def end(self) -> None:
        """End the practice, if one is under way."""
        if self._workspace.practice:
            self.hide()
            self.pane.end()
            self._workspace.practice_changed.emit()
            QTimer.singleShot(0, self, self._close_unused_tab)  # another tab may be on its way to the front

    def close_own_tab(self) -> None:
        """Close the tab that was opened only for a practice, unless it has edits."""
        tab, self._own_tab = self._own_tab, None
        if tab and tab in self._workspace.documents and not tab.is_modified:
            self._workspace.close(tab)

    def _close_unused_tab(self) -> None:
        practice = self._workspace.practice
        if not (practice and practice.document is self._own_tab):
            self.close_own_tab()

    def _build_pane(self) -> PracticePane:
        from viewer.gui.practice.pane import PracticePane  # spares the start its Qt classes

        return PracticePane(self._commands)
