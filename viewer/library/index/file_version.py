"""Knows a file's bytes as they were read, and tells a change of them from growth and from a mere chmod."""

from __future__ import annotations

import os
import stat
import zlib
from array import array
from collections.abc import Iterable
from pathlib import Path
from typing import IO, NamedTuple

from viewer.base.messages import MessageKind
from viewer.base.translation import tr_noop
from viewer.base.work import Work
from viewer.formats.picture_sets import FolderListing
from viewer.game.problems import ReadError
from viewer.library.index.change_time import change_time

CHUNK_BYTES = 1 << 18  # part of the format of unsaved work


class FileVersionFault(MessageKind):
    """The reasons why bytes that were read cannot be read again."""

    CHANGED = tr_noop("{name} has changed on disk since it was opened.")


class FileChanged(ReadError):
    """The file no longer holds the bytes that were read from it."""

    def __init__(self, path: Path) -> None:
        super().__init__(FileVersionFault.CHANGED(name=path.name))


def is_same_file(one: Path | None, other: Path | None) -> bool:
    try:
        return bool(one and other and (one == other or one.samefile(other)))
    except OSError:
        return False


class Stamp(NamedTuple):
    """A file's size, times and inode, which differ whenever its bytes have changed."""

    size: int
    modified: int
    changed: int
    inode: int

    @classmethod
    def of(cls, stream: IO[bytes]) -> Stamp:
        """Return the stamp of an open file."""
        return cls._of(stream.folder if isinstance(stream, FolderListing) else stream.fileno())

    @classmethod
    def at(cls, path: Path) -> Stamp | None:
        """Return the stamp of the file at a path, or None if it cannot be had."""
        try:
            return cls._of(path)
        except OSError:
            return None

    @classmethod
    def _of(cls, file: Path | int) -> Stamp:
        """Return the stamp of a path or a file descriptor."""
        status = os.stat(file)  # noqa: PTH116
        size = 0 if stat.S_ISDIR(status.st_mode) else status.st_size  # a folder grows with files that are no pages
        return cls(size, status.st_mtime_ns, change_time(file, status), status.st_ino)

    def is_same_write(self, other: Stamp | None) -> bool:
        """Return whether only permissions, links or attributes seem to differ between the stamps."""
        return other is not None and other._replace(changed=self.changed) == self


class Checksums:
    """A CRC for each chunk of a stream's first `size` bytes. The last chunk may be short."""

    def __init__(self, size: int = 0, sums: Iterable[int] = ()) -> None:
        self._state = (size, array("I", sums))  # replaced as a whole, since other threads read it

    @property
    def state(self) -> tuple[int, array[int]]:
        """Return the number of bytes covered and the checksum of each chunk."""
        return self._state

    @property
    def size(self) -> int:
        """Return the number of bytes covered."""
        return self._state[0]

    def add(self, data: bytes) -> None:
        """Extend the checksums over the file's next bytes."""
        size, old_sums = self._state
        sums = old_sums[:]
        rest = memoryview(data)
        while rest:
            room = CHUNK_BYTES - size % CHUNK_BYTES
            sums.append(zlib.crc32(rest[:room], sums.pop() if room < CHUNK_BYTES else 0))
            size += len(rest[:room])
            rest = rest[room:]
        self._state = (size, sums)

    def verified_chunk(self, stream: IO[bytes], number: int) -> bytes | None:
        """Return a chunk of the stream, or None if it no longer has its checksum."""
        size, sums = self._state
        stream.seek(number * CHUNK_BYTES)
        data = stream.read(min(CHUNK_BYTES, size - number * CHUNK_BYTES))
        return data if zlib.crc32(data) == sums[number] else None


class FileVersion:
    """A file as it was when it was opened, whose reads fail rather than give changed bytes."""

    def __init__(self, path: Path, stamp: Stamp, checksums: Checksums | None = None) -> None:
        self.path = path
        self.stamp = stamp
        self.checksums = checksums or Checksums()

    @property
    def looks_touched(self) -> bool:
        """Whether the file's stamp has changed. `has_grown` finds out what happened."""
        return Stamp.at(self.path) != self.stamp

    def read(self, start: int, end: int) -> bytes:
        """Return a range of this version's bytes. The file is not mapped: one that shrinks would kill the process."""
        try:
            with self.path.open("rb") as stream:
                stream.seek(start)
                data = stream.read(end - start)
                if Stamp.of(stream) == self.stamp:
                    return data
                numbers = range(start // CHUNK_BYTES, -(-end // CHUNK_BYTES))
                return b"".join(self._chunk(stream, number) for number in numbers)[start % CHUNK_BYTES :][: end - start]
        except OSError:
            raise FileChanged(self.path) from None

    def has_grown(self) -> Work[bool]:
        """Return whether more follows the bytes that were read. Raise FileChanged if those have changed."""
        chunks = len(self.checksums.state[1])
        try:
            with FolderListing(self.path) if self.path.is_dir() else self.path.open("rb") as stream:
                stamp = Stamp.of(stream)
                for number in range(chunks):
                    self._chunk(stream, number)
                    yield number / chunks
        except OSError:
            raise FileChanged(self.path) from None
        if self.checksums.size < self.stamp.size:  # it was not read through, so its checksums do not cover all
            if stamp.size == self.stamp.size and not self.stamp.is_same_write(stamp):
                raise FileChanged(self.path)
            grown = stamp.size != self.stamp.size
        else:
            grown = stamp.size > self.checksums.size
        if not grown:
            self.stamp = stamp
        return grown

    def _chunk(self, stream: IO[bytes], number: int) -> bytes:
        """Read a chunk of the file, or raise FileChanged if its checksum differs."""
        data = self.checksums.verified_chunk(stream, number)
        if data is None:
            raise FileChanged(self.path)
        return data
