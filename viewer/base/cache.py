"""Caches what is slow to compute on disk. If that fails, the work is only done again."""

from __future__ import annotations

import contextlib
from pathlib import Path

from viewer.base.atomic import write_atomically
from viewer.base.folders import FOLDERS, make_folder, protect_folders

CACHE_BYTES = 256 << 20  # for entry kind
_never_kept: set[str] = set()


def never_keep(identity: str) -> None:
    """Cache nothing from now on whose name holds this identity. It is that of a document with a password."""
    _never_kept.add(identity)


def _file(name: str) -> Path:
    """Return the path of a named entry in the user's cache."""
    return FOLDERS.user_cache_path / name


def cached(name: str) -> bytes:
    """Return the bytes that are cached under this name, or none."""
    protect_folders()
    data = b""
    with contextlib.suppress(OSError):
        data = _file(name).read_bytes()
        _file(name).touch()  # the least recently used go first
    return data


def keep(name: str, data: bytes, room: int | None = None) -> Path:
    """Cache the data, and delete the least recently used files with its suffix that exceed `room` bytes."""
    file = _file(name)
    room = room or CACHE_BYTES
    used = 0
    if len(data) > room or any(identity in name for identity in tuple(_never_kept)):
        return file
    with contextlib.suppress(OSError):
        make_folder(file.parent)
        write_atomically(file, data)
        for other in sorted(
            file.parent.glob(f"*{file.suffix}"), key=lambda entry: (entry != file, -entry.stat().st_mtime)
        ):
            used += other.stat().st_size
            if used > room:
                other.unlink()
    return file
