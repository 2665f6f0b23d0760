"""Makes a double-click on a PGN file open Scoresheet, for this user only. Starting the viewer never does this."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import ModuleType

from viewer.base.messages import MessageError, MessageKind
from viewer.base.translation import tr, tr_noop


class AssociationFault(MessageKind):
    """The reasons why the file association stays as it was."""

    NOT_CHANGED = tr_noop("The file association cannot be changed: {cause}.")


class AssociationError(MessageError):
    """The file association cannot be changed."""


def window_command() -> list[str]:
    """Return the command that starts this very Scoresheet without a console."""
    program = Path(sys.executable)
    if getattr(sys, "frozen", False):
        windowed = program.with_name("scoresheet-gui" + program.suffix)
        return [str(windowed if windowed.exists() else program)]
    windowed = program.with_name("pythonw.exe")
    # -P keeps the folder of the clicked file, where anyone's viewer.py may lie, off the import path.
    return [str(windowed if windowed.exists() else program), "-P", "-m", "viewer"]


@contextmanager
def _this_system() -> Iterator[ModuleType]:
    """Yields this system's module for file associations, turning an OSError into an AssociationError."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
    try:
        yield import_module(f"{__name__}.{system}")
    except OSError as error:
        raise AssociationError(AssociationFault.NOT_CHANGED(cause=error)) from None


def is_registered() -> bool:
    """Return whether `register` is in force. What cannot be found out counts as no."""
    try:
        with _this_system() as system:
            return bool(system.is_registered())
    except AssociationError:
        return False


def register() -> str:
    """Make PGN files open with Scoresheet, and return what to tell the user. This may raise AssociationError."""
    with _this_system() as system:
        system.register(window_command())
    if sys.platform == "win32":
        return tr(
            "Scoresheet is registered for PGN files. If you have chosen another program before, Windows "
            "keeps it until you pick Scoresheet under Open with."
        )
    return tr("PGN files now open with Scoresheet.")


def unregister() -> str:
    """Undo `register`, and return what to tell the user. This may raise AssociationError."""
    with _this_system() as system:
        system.unregister()
    return tr("PGN files no longer open with Scoresheet.")
