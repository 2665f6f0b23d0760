"""Caches where each game of a large file starts, for the next opening."""

from __future__ import annotations

import contextlib
import os
import struct
import zlib
from array import array
from pathlib import Path

from viewer import __version__
from viewer.atomic import write_atomically
from viewer.library.index.file_version import Checksums, Stamp

CACHE_BYTES = 256 << 20
_LAYOUT = 3  # raise it when the file's layout or the boundary finder changes
_COUNTS = struct.Struct("<QI")


def _cache_file(path: Path) -> Path:
    import hashlib

    import platformdirs

    name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:32]
    return platformdirs.user_cache_path("scoresheet", appauthor=False) / f"{name}.index"


def _identity(stamp: Stamp) -> bytes:
    return f"scoresheet index {_LAYOUT} {__version__} {tuple(stamp)}\n".encode()


def load_index(path: Path, stamp: Stamp) -> tuple[array[int], Checksums] | None:
    """The offsets and the checksums, unless they are missing, stale or damaged."""
    file, identity = _cache_file(path), _identity(stamp)
    try:
        data = file.read_bytes()
        count, checksum = _COUNTS.unpack_from(data, len(identity))
    except (OSError, struct.error):
        return None
    body = data[len(identity) + _COUNTS.size :]
    if not data.startswith(identity) or zlib.crc32(body, count) != checksum:
        return None
    offsets, sums = array("Q", body[: 8 * count]), array("I", body[8 * count :])
    with contextlib.suppress(OSError):
        file.touch()  # the least recently used go first
    return (offsets, Checksums(stamp.size, sums)) if offsets and offsets[-1] == stamp.size else None


def save_index(path: Path, stamp: Stamp, offsets: array[int], checksums: Checksums) -> None:
    """Cache an index if that is possible, and keep the cache within its cap."""
    file, body = _cache_file(path), offsets.tobytes() + checksums.state[1].tobytes()
    if len(body) > CACHE_BYTES:
        return
    with contextlib.suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        counts = _COUNTS.pack(len(offsets), zlib.crc32(body, len(offsets)))
        write_atomically(file, _identity(stamp) + counts + body)
        used = 0
        for cached in sorted(file.parent.glob("*.index"), key=lambda each: (each != file, -each.stat().st_mtime)):
            used += cached.stat().st_size
            if used > CACHE_BYTES:
                cached.unlink()
