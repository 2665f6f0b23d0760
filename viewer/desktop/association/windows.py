"""The per-user registry: a ProgID, its claim on .pgn, and an entry under Default Apps.

Windows lets only the user change a default that the user has chosen, so UserChoice is left alone.
"""

from __future__ import annotations

import contextlib
import ctypes
from importlib import import_module
from typing import Any

from viewer.base.resources import data_file
from viewer.reading.inputs.registry import DATABASE_SUFFIXES, DOCUMENT_SUFFIXES

PROG_ID = "Scoresheet.pgn"
_TYPE = rf"Software\Classes\{PROG_ID}"
_EXTENSION = r"Software\Classes\.pgn"
_APPLICATION = r"Software\Scoresheet"
_PREVIOUS = "PreviousProgID"
_ASSOCIATIONS_CHANGED = 0x08000000  # SHCNE_ASSOCCHANGED


class _Registry:
    """The current user's part of the Windows registry."""

    def __init__(self) -> None:
        self._api: Any = import_module("winreg")
        self._root = self._api.HKEY_CURRENT_USER

    def get(self, path: str, name: str = "") -> str:
        """Returns a registry value, or an empty string if it is missing."""
        try:
            with self._api.OpenKey(self._root, path) as key:
                return str(self._api.QueryValueEx(key, name)[0])
        except FileNotFoundError:
            return ""

    def set(self, path: str, name: str, value: str) -> None:
        """Stores a string in the registry, creating its key if needed."""
        with self._api.CreateKey(self._root, path) as key:
            self._api.SetValueEx(key, name, 0, self._api.REG_SZ, value)

    def remove(self, path: str, name: str) -> None:
        """Remove a value, then its key and that key's parents for as long as they are empty."""
        with (
            contextlib.suppress(FileNotFoundError),
            self._api.OpenKey(self._root, path, 0, self._api.KEY_SET_VALUE) as key,
        ):
            self._api.DeleteValue(key, name)
        while path not in ("Software", r"Software\Classes", r"Software\RegisteredApplications"):
            with contextlib.suppress(FileNotFoundError):
                with self._api.OpenKey(self._root, path) as key:
                    if any(self._api.QueryInfoKey(key)[:2]):
                        return
                self._api.DeleteKey(self._root, path)
            path = path.rpartition("\\")[0]


def _values(command: list[str]) -> dict[tuple[str, str], str]:
    """Return the registry values to set, by key and name."""
    return {
        (_TYPE, ""): "Chess games (PGN)",
        (rf"{_TYPE}\DefaultIcon", ""): data_file("resources/scoresheet.ico"),
        (rf"{_TYPE}\Application", "ApplicationName"): "Scoresheet",
        (rf"{_TYPE}\shell\open\command", ""): " ".join(f'"{word}"' for word in (*command, "%1")),
        (rf"{_EXTENSION}\OpenWithProgids", PROG_ID): "",
        **{
            (rf"Software\Classes\{suffix}\OpenWithProgids", PROG_ID): ""  # offered, and never the default
            for suffix in DOCUMENT_SUFFIXES
        },
        (rf"{_APPLICATION}\Capabilities", "ApplicationName"): "Scoresheet",
        (rf"{_APPLICATION}\Capabilities", "ApplicationDescription"): "View chess games in any notation",
        **{(rf"{_APPLICATION}\Capabilities\FileAssociations", each): PROG_ID for each in (".pgn", *DATABASE_SUFFIXES)},
        (r"Software\RegisteredApplications", "Scoresheet"): rf"{_APPLICATION}\Capabilities",
    }


def is_registered() -> bool:
    """Return whether the registry names Scoresheet for PGN files."""
    return _Registry().get(_EXTENSION) == PROG_ID


def register(command: list[str]) -> None:
    """Associates PGN files with the command in the registry, and remembers their previous program."""
    registry = _Registry()
    for (path, name), value in _values(command).items():
        registry.set(path, name, value)
    previous = registry.get(_EXTENSION)
    if previous not in ("", PROG_ID):
        registry.set(_APPLICATION, _PREVIOUS, previous)
    registry.set(_EXTENSION, "", PROG_ID)
    _tell_explorer()


def unregister() -> None:
    """Removes the program's registry values, and gives PGN files back to their previous program."""
    registry = _Registry()
    if registry.get(_EXTENSION) == PROG_ID:
        previous = registry.get(_APPLICATION, _PREVIOUS)
        if previous:
            registry.set(_EXTENSION, "", previous)
        else:
            registry.remove(_EXTENSION, "")
    for path, name in (*_values([]), (_APPLICATION, _PREVIOUS)):
        registry.remove(path, name)
    _tell_explorer()


def _tell_explorer() -> None:
    """Notifies Windows Explorer that file associations have changed."""
    vars(ctypes)["windll"].shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)
