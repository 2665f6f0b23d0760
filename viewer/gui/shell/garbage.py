"""Frees what a closed tab held, and keeps the garbage collector from stalling the window."""

import gc

from PySide6.QtCore import QTimer

from viewer.gui.state.workspace import Workspace

_REST_MILLISECONDS = 300  # so that closing many tabs collects once, and after the paint


class GarbageCollector(QTimer):
    """A timer that runs Python's garbage collector shortly after a tab is closed or reloaded."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, singleShot=True, interval=_REST_MILLISECONDS)
        self.timeout.connect(self.collect)
        workspace.closed.connect(self._collect_soon)
        workspace.reloaded.connect(self._collect_soon)
        gc.freeze()  # or every full collection would walk all of Qt's wrappers
        gc.enable()

    def _collect_soon(self) -> None:
        """Starts the timer for the next garbage collection."""
        self.start()

    def collect(self) -> None:
        """Collect what was frozen too: the files of the start are among it, and every game has cycles."""
        gc.unfreeze()
        gc.collect()
        gc.freeze()
