"""Standard error: problems, failures and progress."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterable

from viewer.game.problems import Problem, printable


class UsageError(Exception):
    """The command cannot be carried out as it was given."""


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


class Reporter:
    """Prints problems, keeps the exit status, and shows progress on a terminal once a run is slow."""

    def __init__(self) -> None:
        self.status = 0
        self._next_update = time.monotonic() + 1 if sys.stderr.isatty() else float("inf")
        self._showing = False

    def problems(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            self.fail(str(problem), 1)

    def guessed_encoding(self, name: str, encoding: str | None) -> None:
        """Name the encoding that was guessed for a file, if one was. A guess is no problem, so the status stays."""
        if encoding:
            self.fail(f"{name}: not UTF-8; read as {encoding}, which is a guess; --encoding chooses another", 0)

    def fail(self, message: str, status: int) -> None:
        self.clear()
        say(message)
        self.status = max(self.status, status)

    def progress(self, text: str) -> None:
        if time.monotonic() > self._next_update:
            self._next_update, self._showing = time.monotonic() + 0.2, True
            print(f"\r{text:<40}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._showing:
            self._showing = False
            print(f"\r{'':<40}\r", end="", file=sys.stderr)
