"""Evens out what shells hand a program: closed streams, and on Windows wildcards."""

import errno
import os
import sys
from glob import glob


def prepare_streams() -> None:
    """Make output UTF-8, and replace closed standard streams so that using them is a plain OSError."""
    if sys.stdin is None:
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_WRONLY))
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def is_a_closed_pipe(error: OSError) -> bool:
    is_windows_word_for_it = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_word_for_it


def drop_output() -> None:
    """Discard standard output, which Python would otherwise try to flush at its exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def expanded(names: list[str]) -> list[str]:
    """Return the names with * and ? expanded on Windows, whose shell leaves that to the program."""
    if sys.platform != "win32" or not any("*" in name or "?" in name for name in names):
        return names
    return [match for name in names for match in sorted(glob(name.replace("[", "[[]"))) or [name]]  # noqa: PTH207
