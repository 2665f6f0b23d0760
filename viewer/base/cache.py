"""What was slow to find and can be found again. Whatever goes wrong with it, the work is only done anew."""

from __future__ import annotations

import contextlib
from pathlib import Path

from viewer.base.atomic import write_atomically

CACHE_BYTES = 256 << 20  # for each kind


def _file(name: str) -> Path:
    from viewer.base.folders import FOLDERS

    return FOLDERS.user_cache_path / name


def cached(name: str) -> bytes:
    """The suffix of a name is its kind."""
    from viewer.base.folders import protect_folders

    protect_folders()
    data = b""
    with contextlib.suppress(OSError):
        data = _file(name).read_bytes()
        _file(name).touch()  # the least recently used go first
    return data


def keep(name: str, data: bytes, room: int | None = None) -> Path:
    from viewer.base.folders import make_folder

    file, used, room = _file(name), 0, room or CACHE_BYTES
    if len(data) > room:
        return file
    with contextlib.suppress(OSError):
        make_folder(file.parent)
        write_atomically(file, data)
        for other in sorted(
            file.parent.glob(f"*{file.suffix}"), key=lambda each: (each != file, -each.stat().st_mtime)
        ):
            used += other.stat().st_size
            if used > room:
                other.unlink()
    return file
