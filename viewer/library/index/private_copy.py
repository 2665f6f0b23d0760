"""Bytes that are ours alone, so that no other program can change them."""

import io
import os
import threading
from typing import IO

from viewer.game.problems import ReadError

IN_MEMORY_BYTES = 8 << 20


class PrivateCopy:
    """In memory or, past a size, in a temporary file."""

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
                raise ReadError(f"The games cannot be kept in the temporary folder: {error.strerror}.") from None

    def read(self, start: int, end: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(end - start)

    def __del__(self) -> None:
        self._file.close()
