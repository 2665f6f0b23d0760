"""Garbage is collected in the GUI thread only."""

import gc
import threading

from PySide6.QtCore import QTimer

from viewer.gui.shell.garbage import GarbageCollector


def test_cycles_that_a_worker_made_are_freed_in_the_gui_thread(user):
    freed_in = []

    class Cycle:
        def __init__(self):
            self.itself = self

        def __del__(self):
            freed_in.append(threading.current_thread())

    def make_garbage():
        for _ in range(10_000):
            Cycle()

    collector = GarbageCollector(user.workspace)
    try:
        assert not gc.isenabled()
        worker = threading.Thread(target=make_garbage)
        worker.start()
        worker.join()
        user.qtbot.waitUntil(lambda: len(freed_in) == 10_000)
        assert set(freed_in) == {threading.main_thread()}
    finally:
        collector.findChild(QTimer).stop()
        collector.deleteLater()
        gc.unfreeze()
