"""Opens the window for `scoresheet [FILE ...]`, or hands the files to one that is already open."""

from __future__ import annotations

import builtins
import gc
import sys

from viewer.base.translation import tr
from viewer.desktop.system_libraries import advice, missing_packages, why_no_window

_FAILED = 2


def open_window(files: list[str]) -> int:
    """Show these files until the window is closed, and return the exit status."""
    gc.disable()  # starting makes no garbage, and the window then collects from a timer
    plain_import = builtins.__import__
    try:
        from viewer.gui.shell.single_instance import SingleInstance  # Qt is loaded only now, and may be missing
    except ImportError as error:
        missing = missing_packages()
        return _fail(advice(missing) if missing else tr("Qt cannot be loaded: {cause}", cause=error))
    # PySide's own would read the source of each later module, to see if it asks for features that we do not use.
    builtins.__import__ = plain_import
    instance = SingleInstance(files)
    if instance.hand_over():
        return 0
    cause = why_no_window()
    if cause:
        return _fail(cause)
    # A start that only hands its files over is spared the widgets.
    from viewer.gui.shell.application import run
    from viewer.gui.shell.display import connect_or_exit

    connect_or_exit(_FAILED)
    return run(instance)


def _fail(cause: object) -> int:
    """Say on standard error why there is no window, and return the exit status for that."""
    print(f"scoresheet: {cause}", file=sys.stderr)
    return _FAILED
