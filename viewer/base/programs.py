"""Finds and starts other programs."""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

# A program that is started from the desktop often lacks these on its PATH: Debian's games, Homebrew and MacPorts.
_PACKAGE_FOLDERS = ("/usr/games", "/usr/local/bin", "/opt/homebrew/bin", "/opt/local/bin")
# PyInstaller points these at the libraries that it bundles, and keeps the first one's own value under NAME_ORIG.
_BUNDLE_VARIABLES = ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH")


def find_program(name: str, *usual_folders: str) -> str | None:
    """Return a program's path from PATH or the usual folders.

    The current folder is never searched, since after a double-click it is the opened file's.
    """
    on_the_path = (entry.strip('"') for entry in os.get_exec_path())
    for folder in map(Path, (*on_the_path, *_PACKAGE_FOLDERS, *usual_folders)):
        program = folder / (f"{name.removesuffix('.exe')}.exe" if sys.platform == "win32" else name)
        if folder.is_absolute() and os.access(program, os.X_OK) and program.is_file():
            return str(program)
    return None


def outside_environment() -> dict[str, str]:
    """Return the environment for a program that is not ours, which must not load our bundled libraries."""
    environment = dict(os.environ)
    if hasattr(sys, "frozen"):
        for name in _BUNDLE_VARIABLES:
            environment.pop(name, None)
            original = environment.pop(f"{name}_ORIG", "")
            if original:
                environment[name] = original
    return environment


def start_options(**variables: str) -> dict[str, Any]:
    """Return the arguments of `Popen` for an outside program: its environment, and no console on Windows."""
    return {"env": outside_environment() | variables, "creationflags": getattr(subprocess, "CREATE_NO_WINDOW", 0)}


def run_program(
    *command: str | Path, input: bytes = b"", timeout: float | None = None, **variables: str
) -> subprocess.CompletedProcess[bytes]:
    """Run an outside program to its end, with these further environment variables, and capture its output."""
    options = start_options(**variables)
    return subprocess.run(command, input=input, capture_output=True, check=False, timeout=timeout, **options)
