"""Makes a double-click on a PGN file open Scoresheet, for this user only. Starting the viewer never does this."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import ModuleType


class AssociationError(Exception):
    pass


def window_command() -> list[str]:
    """What starts this very Scoresheet without a console."""
    program = Path(sys.executable)
    if getattr(sys, "frozen", False):
        windowed = program.with_name("scoresheet-gui" + program.suffix)
        return [str(windowed if windowed.exists() else program)]
    windowed = program.with_name("pythonw.exe")
    # -P keeps the folder of the clicked file, where anyone's viewer.py may lie, off the import path.
    return [str(windowed if windowed.exists() else program), "-P", "-m", "viewer"]


@contextmanager
def _this_system() -> Iterator[ModuleType]:
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
    try:
        yield import_module(f"{__name__}.{system}")
    except OSError as error:
        raise AssociationError(f"The file association cannot be changed: {error}.") from None


def register() -> str:
    """Return what to tell the user. Raises AssociationError."""
    with _this_system() as system:
        system.register(window_command())
    if sys.platform == "win32":
        return (
            "Scoresheet is registered for PGN files. If you have chosen another program before, Windows "
            "keeps it until you pick Scoresheet under Open with."
        )
    return "PGN files now open with Scoresheet."


def unregister() -> str:
    with _this_system() as system:
        system.unregister()
    return "PGN files no longer open with Scoresheet."
