"""`scoresheet [FILE ...]`"""

from __future__ import annotations

import builtins
import gc
import sys

_FAILED = 2


def open_window(files: list[str]) -> int:
    from viewer.desktop.system_libraries import advice, missing_packages, why_no_window

    gc.disable()  # starting makes many objects and no garbage; start() turns it on again
    plain_import = builtins.__import__
    try:
        from viewer.gui.shell.single_instance import SingleInstance
    except ImportError as error:
        missing = missing_packages()
        return _fail(advice(missing) if missing else f"Qt cannot be loaded: {error}")
    # PySide's own would read the source of each later module, to see if it asks for features that we do not use.
    builtins.__import__ = plain_import
    instance = SingleInstance(files)
    if instance.hand_over():
        return 0
    if cause := why_no_window():
        return _fail(cause)
    from viewer.gui.shell.application import run
    from viewer.gui.shell.display import connect_or_exit

    connect_or_exit(_FAILED)
    return run(instance)


def _fail(cause: str) -> int:
    print(f"scoresheet: {cause}", file=sys.stderr)
    return _FAILED
