"""Random access to a file's bytes that never serves bytes from another version of it."""

from __future__ import annotations

import io
import os
import threading
from pathlib import Path
from typing import IO, NamedTuple

from viewer.game.problems import ReadError

IN_MEMORY_BYTES = 8 << 20


class FileChanged(ReadError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path.name} has changed on disk since it was opened.")


class Stamp(NamedTuple):
    """Differs between any two versions of a file, even if a program restores the size and the time."""

    size: int
    modified: int
    changed: int
    inode: int

    @classmethod
    def of(cls, status: os.stat_result) -> Stamp:
        # On Windows the third time is the creation, and stat and fstat may disagree about it.
        return cls(status.st_size, status.st_mtime_ns, status.st_ctime_ns if os.name == "posix" else 0, status.st_ino)

    @classmethod
    def at(cls, path: Path) -> Stamp | None:
        try:
            return cls.of(path.stat())
        except OSError:
            return None


class InPlace:
    """A large plain file, read where it lies. It is not mapped: a mapped file that shrinks kills the process."""

    def __init__(self, path: Path, stamp: Stamp) -> None:
        self._path, self._stamp = path, stamp

    def read(self, start: int, end: int) -> bytes:
        try:
            with self._path.open("rb") as stream:
                stream.seek(start)
                data = stream.read(end - start)
                if Stamp.of(os.fstat(stream.fileno())) == self._stamp:
                    return data
        except OSError:
            pass
        raise FileChanged(self._path)

    def close(self) -> None:
        pass


class Copy:
    """A private copy of a small, packed or UTF-16 file: in memory or, past a size, in a temporary file."""

    def __init__(self) -> None:
        self._file: IO[bytes] = io.BytesIO()
        self._lock = threading.Lock()

    def append(self, data: bytes) -> None:
        with self._lock:
            try:
                if self._file.seek(0, os.SEEK_END) > IN_MEMORY_BYTES and isinstance(self._file, io.BytesIO):
                    import tempfile

                    held, self._file = self._file.getvalue(), tempfile.TemporaryFile()  # noqa: SIM115
                    self._file.write(held)
                self._file.write(data)
            except OSError as error:
                raise ReadError(f"The file cannot be unpacked to the temporary folder: {error.strerror}.") from None

    def read(self, start: int, end: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(end - start)

    def close(self) -> None:
        with self._lock:
            self._file.close()
