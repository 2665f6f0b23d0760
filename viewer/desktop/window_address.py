"""Where a running window listens for the files of a second double-click."""

from __future__ import annotations

import contextlib
import os
import stat
import sys
import zlib

from viewer.base.folders import FOLDERS, make_folder

_LONGEST_SOCKET_PATH = 100


def turn_file(address: str) -> str:
    """Return the path of the lock file that programs which start at the same time take in turn."""
    if sys.platform != "win32":
        return f"{address}.lock"
    with contextlib.suppress(OSError):
        make_folder(FOLDERS.user_cache_path)
    return str(FOLDERS.user_cache_path / f"{address}.lock")


def window_address() -> str | None:
    """Return the socket of this user's window on this display, or None if no private folder can hold it."""
    owner = (FOLDERS.user_config_dir, os.environ.get("DISPLAY"), os.environ.get("WAYLAND_DISPLAY"))
    name = f"scoresheet-{zlib.crc32(ascii(owner).encode()):08x}"
    if sys.platform == "win32":
        return name  # a named pipe, which the server restricts to this user
    for folder in filter(
        None,
        (
            os.environ.get("XDG_RUNTIME_DIR"),
            f"{FOLDERS.user_cache_dir}/run",
            f"/tmp/scoresheet-{os.getuid()}",
        ),
    ):
        try:
            os.makedirs(folder, mode=0o700, exist_ok=True)  # noqa: PTH103
            status = os.lstat(folder)
        except OSError:
            continue
        private = stat.S_ISDIR(status.st_mode) and status.st_uid == os.getuid() and not status.st_mode & 0o077
        if private and len(os.fsencode(f"{folder}/{name}")) < _LONGEST_SOCKET_PATH:
            return f"{folder}/{name}"
    return None
