"""Keeps one engine in a thread of its own, which answers a practice's questions one at a time."""

from __future__ import annotations

from collections.abc import Callable, Generator
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal

from viewer.analysis.engine import Engine, EngineFailure
from viewer.desktop.settings import Settings
from viewer.gui.state.tasks import Task

T = TypeVar("T")
_IDLE_SECONDS = 0.05


class _Request(NamedTuple):
    """Work for the engine, and the function that takes its result."""

    work: Callable[[Engine], Generator[None, None, Any]]
    done: Callable[[Any], None]


class EngineRequests(QObject):
    """An engine that starts with the first request and runs until `close`. Only the latest request is answered."""

    failed = Signal(str)
    _answered = Signal(object)

    def __init__(self, command: str, settings: Settings) -> None:
        super().__init__()
        self._command = command
        self._settings = settings
        self._requests: SimpleQueue[_Request] = SimpleQueue()
        self._latest: _Request | None = None
        self._task: Task[None, None] | None = None
        self._answered.connect(self._deliver)  # it is emitted in the other thread, and so is queued

    @property
    def is_busy(self) -> bool:
        """Whether an answer is awaited."""
        return self._latest is not None

    def ask(self, work: Callable[[Engine], Generator[None, None, T]], done: Callable[[T], None]) -> None:
        """Have the engine do `work`, and pass the result to `done` in the GUI thread."""
        self._latest = _Request(work, done)
        self._requests.put(self._latest)
        if not (self._task and self._task.active):
            self._task = Task(self._serve(), failed=self._fail, expected=(EngineFailure,)).start()

    def cancel(self) -> None:
        """Give up the answer that is awaited."""
        self._latest = None

    def close(self) -> None:
        """End the engine."""
        self.cancel()
        if self._task:
            self._task.cancel()

    def _serve(self) -> Generator[None, None, None]:
        """Run the engine, and do the work of each request that is still wanted."""
        with Engine(self._command, self._settings.engine_threads, self._settings.engine_hash_mb) as engine:
            yield from engine.start()
            while True:
                yield
                try:
                    request = self._requests.get(timeout=_IDLE_SECONDS)
                except Empty:
                    continue
                if request is self._latest:
                    result = yield from request.work(engine)
                    self._answered.emit(lambda request=request, result=result: self._finish(request, result))

    def _deliver(self, finish: Callable[[], None]) -> None:
        finish()

    def _finish(self, request: _Request, result: object) -> None:
        """Pass a result on, unless it is no longer wanted."""
        if request is self._latest:
            self.cancel()
            request.done(result)

    def _fail(self, error: Exception) -> None:
        self.cancel()
        self.failed.emit(str(error))
