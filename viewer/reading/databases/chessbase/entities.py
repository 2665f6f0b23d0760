"""The files of players, tournaments, annotators, sources, teams and titles, to which games refer by number."""

from __future__ import annotations

import struct
from functools import cached_property

from viewer.reading.databases.chessbase.unpacked import ReadableFile

_HEADER = struct.Struct("<I4xII8xI")  # the number of records, the signature, their size, and further header bytes
_SIGNATURE = 1234567890
_TREE_BYTES = 9  # at the start of each record; they keep the records sorted


class EntityFile:
    """One of these files. A missing or damaged one gives no bytes for what it lacks."""

    def __init__(self, file: ReadableFile | None) -> None:
        self._file = file
        header = file.read(0, _HEADER.size) if file else b""
        stated, signature, size, further = _HEADER.unpack(header.ljust(_HEADER.size, b"\0"))
        self._start, self._size = _HEADER.size + further, _TREE_BYTES + size
        is_known = file is not None and signature == _SIGNATURE
        self._count = min(stated, max(0, file.size - self._start) // self._size) if file and is_known else 0
        self.is_damaged = file is not None and (not is_known or self._count < stated)

    @cached_property
    def _data(self) -> bytes:
        return self._file.read() if self._file else b""

    def __getitem__(self, number: int) -> bytes:
        if number >= self._count:
            return b""
        start = self._start + number * self._size
        return self._data[start + _TREE_BYTES : start + self._size]
