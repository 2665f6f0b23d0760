"""Ends a command that is killed, so that it leaves no temporary file and no process behind."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_REQUESTS_TO_END = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_KILLED_STATUS = 128  # plus the signal's number, as shells report it


@contextmanager
def tidying_when_killed() -> Iterator[None]:
    """Turn a request to end into SystemExit, which runs every `finally`. A signal that `nohup` ignores stays so."""
    handled = [number for number in _REQUESTS_TO_END if signal.getsignal(number) == signal.SIG_DFL]
    for number in handled:
        signal.signal(number, _exit)
    try:
        yield
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)


def _exit(number: int, _frame: object) -> None:
    """Turns a signal into SystemExit, so that cleanup code runs."""
    signal.signal(number, signal.SIG_DFL)  # a second request is obeyed at once
    raise SystemExit(_KILLED_STATUS + number)


def end_with_parent() -> None:
    """Make this worker process end when its parent does, even if that had no time to say so."""
    import multiprocessing  # slow to load, and only workers need it

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle
    for number in _REQUESTS_TO_END:
        if signal.getsignal(number) is _exit:
            signal.signal(number, signal.SIG_DFL)

    def watch() -> None:
        """Waits for the parent process to end, then ends this one."""
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
