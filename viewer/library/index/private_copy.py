"""Bytes that are ours alone, so that no other program can change them."""

import io
import os
import tempfile
import threading
from typing import IO

from viewer.base.messages import MessageKind
from viewer.base.translation import tr_noop
from viewer.game.problems import ReadError

IN_MEMORY_BYTES = 8 << 20


class PrivateCopyFault(MessageKind):
    """The reasons why a private copy cannot be made."""

    NOT_WRITTEN = tr_noop("The games cannot be kept in the temporary folder: {cause}.")


class PrivateCopy:
    """An append-only store of bytes, in memory or, past a size, in a temporary file."""

    def __init__(self) -> None:
        self._file: IO[bytes] = io.BytesIO()
        self._lock = threading.Lock()

    def append(self, data: bytes) -> None:
        with self._lock:
            try:
                if self._file.seek(0, os.SEEK_END) > IN_MEMORY_BYTES and isinstance(self._file, io.BytesIO):
                    held = self._file.getvalue()
                    self._file = tempfile.TemporaryFile()  # noqa: SIM115
                    self._file.write(held)
                self._file.write(data)
            except OSError as error:
                raise ReadError(PrivateCopyFault.NOT_WRITTEN(cause=error.strerror)) from None

    def read(self, start: int, end: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(end - start)

    def __del__(self) -> None:
        self._file.close()
