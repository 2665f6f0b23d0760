"""Finds the files that are not code, in a checkout and in an installed wheel alike.

Paths are plain strings here, since importing pathlib would be a twentieth of a short command's time.
"""

# ruff: noqa: PTH112, PTH118, PTH120, PTH123

import os

_PACKAGE = os.path.dirname(os.path.dirname(__file__))


def data_file(path: str) -> str:
    """Return where `path`, given relative to the top of the checkout, is now."""
    installed = os.path.join(_PACKAGE, "_data")
    return os.path.join(installed if os.path.isdir(installed) else os.path.dirname(_PACKAGE), path)


def data_text(path: str) -> str:
    with open(data_file(path), encoding="utf-8") as file:
        return file.read()
