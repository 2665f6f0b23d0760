"""Collects garbage in the GUI thread only, since a Qt object that another thread frees can crash the program."""

import gc
import sys

from PySide6.QtCore import QTimer

from viewer.gui.state.workspace import Workspace

_REST_MILLISECONDS = 300  # so that closing many tabs collects once, and after the paint
_CHECK_MILLISECONDS = 100
_GROWTH_FOR_FULL_COLLECTION = 1.25  # as in Python itself, since a full collection is slow


class GarbageCollector(QTimer):
    """Timers that replace Python's automatic collection, and free what a closed or reloaded tab held."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, singleShot=True, interval=_REST_MILLISECONDS)
        self.timeout.connect(self.collect)
        workspace.closed.connect(self._collect_soon)
        workspace.reloaded.connect(self._collect_soon)
        gc.freeze()  # or every full collection would walk all of Qt's wrappers
        gc.disable()  # automatic collection runs in whichever thread allocates
        self._blocks_after_full = sys.getallocatedblocks()
        check = QTimer(self, interval=_CHECK_MILLISECONDS)
        check.timeout.connect(self.collect_what_is_due)
        check.start()

    def collect_what_is_due(self) -> None:
        """Collect the oldest generation whose count has passed its threshold, as Python would."""
        young, middle, old = (count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True))
        if not young:
            return
        if old and sys.getallocatedblocks() > _GROWTH_FOR_FULL_COLLECTION * self._blocks_after_full:
            gc.collect()
            self._blocks_after_full = sys.getallocatedblocks()
        else:
            gc.collect(1 if middle else 0)

    def _collect_soon(self) -> None:
        """Starts the timer for the next garbage collection."""
        self.start()

    def collect(self) -> None:
        """Collect what was frozen too: the files of the start are among it, and every game has cycles."""
        gc.unfreeze()
        gc.collect()
        gc.freeze()
        self._blocks_after_full = sys.getallocatedblocks()
