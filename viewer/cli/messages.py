"""Writes problems, failures and progress to standard error."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterable

from viewer.base.messages import MessageError
from viewer.base.translation import tr
from viewer.game.problems import Problem, printable

_PROGRESS_DELAY = 1  # seconds
_PROGRESS_INTERVAL = 0.2


class UsageError(MessageError):
    """The command cannot be carried out as it was given."""


def say(message: str) -> None:
    """Print a line on standard error, without control characters."""
    print(printable(message), file=sys.stderr)


class Reporter:
    """A printer of problems that keeps the exit status, and shows progress on a terminal once a run is slow."""

    def __init__(self) -> None:
        self.status = 0
        self._next_update = time.monotonic() + _PROGRESS_DELAY if sys.stderr.isatty() else float("inf")
        self._showing = False

    def problems(self, problems: Iterable[Problem]) -> None:
        """Reports each problem as a failure with exit status 1. A notice leaves the status as it is."""
        for problem in problems:
            self.fail(str(problem), 0 if problem.is_notice else 1)

    def guessed_encoding(self, name: str, encoding: str | None) -> None:
        """Name the encoding that was guessed for a file, if one was. A guess is no problem, so the status stays."""
        if encoding:
            self.fail(
                tr(
                    "{name}: not UTF-8; read as {encoding}, which is a guess; --encoding chooses another",
                    name=name,
                    encoding=encoding,
                ),
                0,
            )

    def fail(self, message: str, status: int) -> None:
        """Print a message, and raise the exit status to at least `status`."""
        self.clear()
        say(message)
        self.status = max(self.status, status)

    def progress(self, text: str) -> None:
        """Rewrites the progress line on standard error, if an update is due."""
        if time.monotonic() > self._next_update:
            self._next_update = time.monotonic() + _PROGRESS_INTERVAL
            self._showing = True
            print(f"\r{text:<40}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        """Erases the progress line."""
        if self._showing:
            self._showing = False
            print(f"\r{'':<40}\r", end="", file=sys.stderr)
