"""Caches where each game of a large file starts, for the next opening."""

from __future__ import annotations

import os
import struct
import zlib
from array import array
from pathlib import Path
from typing import NamedTuple

from viewer import __version__
from viewer.base.cache import cached, keep
from viewer.library.index.file_version import Checksums, Stamp

_LAYOUT = 4  # raise it when the file's layout or the boundary finder changes
_COUNTS = struct.Struct("<QI16s")  # the number of offsets, a checksum, and the guessed encoding


class Index(NamedTuple):
    """The offsets of a file's games, with its checksums and guessed encoding."""

    offsets: array[int]
    checksums: Checksums
    code_page: str | None


def _name(path: Path) -> str:
    """Return the name of a file's index in the cache."""
    import hashlib  # spares the start OpenSSL

    return hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:32] + ".index"


def _identity(stamp: Stamp) -> bytes:
    """Return the header that ties a cached index to this program and this version of the file."""
    return f"scoresheet index {_LAYOUT} {__version__} {tuple(stamp)}\n".encode()


def load_index(path: Path, stamp: Stamp) -> Index | None:
    """Return the cached index, unless it is missing, stale or damaged."""
    data = cached(_name(path))
    identity = _identity(stamp)
    try:
        count, checksum, padded = _COUNTS.unpack_from(data, len(identity))
    except struct.error:
        return None
    body = data[len(identity) + _COUNTS.size :]
    code_page = padded.rstrip(b"\0")
    if not data.startswith(identity) or zlib.crc32(code_page + body, count) != checksum:
        return None
    offsets = array("Q", body[: 8 * count])
    sums = array("I", body[8 * count :])
    if not offsets or offsets[-1] != stamp.size:
        return None
    return Index(offsets, Checksums(stamp.size, sums), code_page.decode() or None)


def save_index(path: Path, stamp: Stamp, index: Index) -> None:
    body = index.offsets.tobytes() + index.checksums.state[1].tobytes()
    code_page = (index.code_page or "").encode()
    count = len(index.offsets)
    keep(_name(path), _identity(stamp) + _COUNTS.pack(count, zlib.crc32(code_page + body, count), code_page) + body)
