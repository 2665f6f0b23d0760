"""A file from an archive. It is unpacked into a temporary file, so the name that the archive gives is never a path."""

from __future__ import annotations

import tempfile
import threading
import weakref
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from viewer.base import limits

_KEPT_IN_MEMORY = 16 * limits.MEGABYTE


class ReadableFile(Protocol):
    """A file on disk or from an archive."""

    size: int

    def read(self, start: int = 0, end: int | None = None) -> bytes:
        """Return a range of the bytes, cut at the file's end."""


class ArchiveMember(NamedTuple):
    """A file that is still packed. `pieces` yields its bytes, each piece with whether it is sound."""

    name: str
    size: int  # as the archive states it
    pieces: Callable[[], Iterator[tuple[bytes, bool]]]


class UnpackedFile:
    """The bytes of a member, up to its stated size. It raises OSError if there is no room for them."""

    def __init__(self, member: ArchiveMember) -> None:
        self._stream = tempfile.SpooledTemporaryFile(_KEPT_IN_MEMORY)  # noqa: SIM115 (it lasts as long as the database)
        weakref.finalize(self, self._stream.close)
        self._lock = threading.Lock()
        self.size = 0
        self.is_damaged = False
        for piece, is_sound in member.pieces():
            self.size += self._stream.write(piece[: member.size - self.size])
            self.is_damaged |= not is_sound
            if self.size == member.size:
                break
        self.is_damaged |= self.size < member.size

    def read(self, start: int = 0, end: int | None = None) -> bytes:
        start = min(start, self.size)
        end = self.size if end is None else min(end, self.size)
        with self._lock:
            self._stream.seek(start)
            return self._stream.read(max(0, end - start))
