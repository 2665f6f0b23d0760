"""`scoresheet [FILE ...]`"""

from __future__ import annotations

import gc
import sys
from importlib import import_module
from pathlib import Path

# PySide reads the source of every module that is imported after it, so these and all that they import go first.
_BEFORE_QT = (
    "desktop.corrections",
    "desktop.journal",
    "desktop.open_tabs",
    "desktop.settings",
    "game.edits",
    "library.search.filters",
    "library.index.stored_games",
    "notation.typed_move",
    "writing.notes",
    "writing.rows",
    "writing.words",
)


def open_window(files: list[str]) -> int:
    from viewer.desktop.system_libraries import advice, missing_packages, why_no_window
    from viewer.desktop.window_address import window_address

    gc.disable()  # starting makes many objects and no garbage; start() turns it on again
    if not ((address := window_address()) and Path(address).exists()):  # else a running window will take the files
        for name in _BEFORE_QT:
            import_module(f"viewer.{name}")
    try:
        from viewer.gui.shell.single_instance import Instance
    except ImportError as error:
        missing = missing_packages()
        return _fail(advice(missing) if missing else f"Qt cannot be loaded: {error}")
    instance = Instance()
    if instance.hand_over(files):
        return 0
    if cause := why_no_window():
        return _fail(cause)
    from viewer.gui.shell.application import run

    return run(files, instance)


def _fail(cause: str) -> int:
    print(f"scoresheet: {cause}", file=sys.stderr)
    return 2
