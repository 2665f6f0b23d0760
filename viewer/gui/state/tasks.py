"""Runs slow work, written as a generator, off the GUI thread."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, Generic, TypeVar

from PySide6.QtCore import QCoreApplication, QObject, Signal

S = TypeVar("S")  # what the work yields
R = TypeVar("R")  # what it returns

_REPORT_EVERY = 0.3  # each report costs a repaint, during which the work stands still
_GIVE_WAY = 0.05  # seconds, at most, that a task pauses for the GUI thread
_CANCEL_SECONDS = 5
_SECONDS_TO_END = 0.003  # after its first step, so that work of a single step is delivered at once
# Python runs one thread at a time, and Qt hands over at every call. So workers pause while the GUI thread has work.
_gui_idle = threading.Event()
_gui_idle.set()


@contextmanager
def gui_at_work() -> Iterator[None]:
    """Pause the background tasks for the length of a `with` block, so that the GUI thread runs at full speed."""
    was_idle = _gui_idle.is_set()
    _gui_idle.clear()
    try:
        yield
    finally:
        if was_idle:
            _gui_idle.set()


def in_one_step(function: Callable[[], R]) -> Generator[None, None, R]:
    """Return work for a `Task` that calls `function` and returns its result."""
    yield
    return function()


class Task(QObject, Generic[S, R]):
    """A generator that runs in a thread of its own, and calls back in the GUI thread; never after `cancel()`.

    `progress` gets what it yields, `done` what it returns, and `failed` what it raises.
    An error that is not one of `expected` is also raised in the GUI thread, like any other bug.
    """

    _running: ClassVar[set[Task[Any, Any]]] = set()
    _stepped = Signal()
    _ended = Signal()

    def __init__(
        self,
        work: Generator[S, None, R],
        done: Callable[[R], None] = lambda _: None,
        progress: Callable[[S], None] = lambda _: None,
        failed: Callable[[Exception], None] = lambda _: None,
        expected: tuple[type[Exception], ...] = (),
    ) -> None:
        super().__init__()
        self.active = True
        self._work = work
        self._done = done
        self._progress = progress
        self._failed = failed
        self._expected = expected
        self._latest: tuple[S] | None = None
        self.result: tuple[R] | None = None  # also where the work ended as it was being cancelled
        self._error: Exception | None = None
        self._awaited = False
        self._has_stepped = threading.Event()
        self._stepped.connect(self._report)  # both are emitted in the other thread, and so are queued
        self._ended.connect(self._finish)
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self, wait: float = 0, for_first_step: bool = False) -> Task[S, R]:
        """Start the thread, and wait up to `wait` seconds for its end or its first step, so that nothing flickers."""
        Task._running.add(self)
        self._awaited = bool(wait)
        self._thread.start()
        if for_first_step:
            self._has_stepped.wait(wait)
            self._thread.join(_SECONDS_TO_END)
        elif wait:
            self._thread.join(wait)
        self._awaited = False
        if wait and not self._thread.is_alive():
            self._deliver()
        elif for_first_step and self._has_stepped.is_set():
            self._report()
        return self

    def cancel(self, wait: float = 0) -> None:
        """Stop the work at its next step, and wait up to `wait` seconds for that."""
        self.active = False
        if wait and self._thread.is_alive():
            self._thread.join(wait)

    @classmethod
    def cancel_all(cls) -> None:
        """Cancel every running task, and wait for them to end."""
        for wait in (0, _CANCEL_SECONDS):
            for task in list(cls._running):
                task.cancel(wait)
        QCoreApplication.sendPostedEvents()

    def _run(self) -> None:
        """Step through the work, in the task's own thread."""
        reported = 0.0
        try:
            while self.active:
                self._latest = (next(self._work),)
                self._has_stepped.set()
                if time.monotonic() - reported > _REPORT_EVERY:
                    reported = time.monotonic()
                    self._stepped.emit()
                if not self._awaited:
                    _gui_idle.wait(_GIVE_WAY)
            self._work.close()
        except StopIteration as stop:
            self.result = (stop.value,)
        except Exception as error:
            self._error = error
        self._has_stepped.set()
        self._ended.emit()

    def _report(self) -> None:
        """Pass the latest value that the work has yielded to `progress`."""
        if self.active and self._latest:
            with gui_at_work():
                self._progress(*self._latest)

    def _finish(self) -> None:
        """Waits for the task's thread to end, and delivers its outcome."""
        self._thread.join()
        Task._running.discard(self)
        self._deliver()

    def _deliver(self) -> None:
        """Pass the result to `done`, or the error to `failed`, once."""
        if not self.active:
            return
        self.active = False
        if self.result:
            with gui_at_work():
                self._done(*self.result)
        elif self._error:
            self._failed(self._error)
            if not isinstance(self._error, self._expected):
                raise self._error
