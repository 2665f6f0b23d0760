"""The record that each game has in the `.cbh` file, and its later additions in the `.cbj` file."""

from __future__ import annotations

import struct

import numpy as np
from numpy.typing import NDArray

from viewer.game.problems import ReadError
from viewer.reading.databases.chessbase.faults import ChessBaseFault
from viewer.reading.databases.chessbase.unpacked import ReadableFile

# Each field's offset and size. All are big-endian.
_FIELDS = {
    "moves": (1, 4), "notes": (5, 4), "white": (9, 3), "black": (12, 3), "tournament": (15, 3), "annotator": (18, 3),
    "source": (21, 3), "date": (24, 3), "result": (27, 1), "verdict": (28, 1), "round": (29, 2), "white_elo": (31, 2),
    "black_elo": (33, 2), "eco": (35, 2), "medals": (37, 2), "flags": (39, 4),
}  # fmt: skip
_LATER_FIELDS = {"white_team": (0, 4), "black_team": (4, 4), "title": (116, 4)}
_LONG_OFFSETS = {"notes": (13, 7), "moves": (31, 7)}  # without their first byte, so that none is negative
NO_ENTITY = 0xFFFFFFFF
_RECORD_BYTES = 46  # and those of the file's header
_LATER_HEADER = struct.Struct("<4xII20x")  # the size of a record, and their number
_IN_USE, _GUIDING_TEXT, _DELETED = 1, 2, 128  # in a record's first byte
_BYTES_AT_ONCE = 1 << 23


def _numbers(records: NDArray[np.uint8], offset: int, size: int) -> NDArray[np.int64]:
    """Return one big-endian field of each row."""
    padded = np.zeros((len(records), 8), np.uint8)
    padded[:, 8 - size :] = records[:, offset : offset + size]
    return padded.view(">i8")[:, 0].astype(np.int64)


class ChessBaseIndex:
    """The records of the games that are not marked as deleted. Those of the `.cbj` file are read when needed."""

    def __init__(self, name: str, file: ReadableFile, later_file: ReadableFile | None, is_large: bool) -> None:
        header = file.read(0, _RECORD_BYTES)
        if len(header) < _RECORD_BYTES or int.from_bytes(header[3:5]) != _RECORD_BYTES:
            raise ReadError(ChessBaseFault.NOT_CHESSBASE(name=name))
        count = file.size // _RECORD_BYTES - 1
        data = file.read(_RECORD_BYTES, _RECORD_BYTES * (count + 1))
        self._records = np.frombuffer(data, np.uint8).reshape(count, _RECORD_BYTES)
        kinds = self._records[:, 0] & (_IN_USE | _GUIDING_TEXT | _DELETED)
        self._rows = np.flatnonzero(kinds == _IN_USE)
        self.deleted = int(np.count_nonzero(kinds == _IN_USE | _DELETED))
        self.guiding_texts = int(np.count_nonzero(kinds == _IN_USE | _GUIDING_TEXT))
        stated = int.from_bytes(header[6:10]) - 1
        self.is_damaged = count < stated or not np.all(kinds[: max(0, stated)] & _IN_USE)
        self._later_file = later_file
        self._later_size = self._later_count = 0
        if later_file and later_file.size >= _LATER_HEADER.size:
            self._later_size, later_count = _LATER_HEADER.unpack(later_file.read(0, _LATER_HEADER.size))
            self._later_count = min(later_count, (later_file.size - _LATER_HEADER.size) // max(1, self._later_size))
        has_long_offsets = is_large and self._later_size >= sum(_LONG_OFFSETS["moves"])
        self._later_fields = _LATER_FIELDS | (_LONG_OFFSETS if has_long_offsets else {})

    def __len__(self) -> int:
        return len(self._rows)

    def record(self, position: int) -> dict[str, int]:
        """Return all fields of one game."""
        row = int(self._rows[position])
        data, later = self._records[row].tobytes(), self._later_bytes(row, row + 1)
        fields = dict.fromkeys(_LATER_FIELDS, NO_ENTITY)
        for own, places in ((data, _FIELDS), (later, self._later_fields)):
            present = ((name, at, at + size) for name, (at, size) in places.items() if at + size <= len(own))
            fields |= {name: int.from_bytes(own[start:end]) for name, start, end in present}
        return fields

    def field(self, name: str, positions: range | None = None) -> NDArray[np.int64]:
        """Return one field of these games, or of all."""
        rows = self._rows if positions is None else self._rows[positions.start : positions.stop]
        if not len(rows):
            return np.zeros(0, np.int64)
        first, end = int(rows[0]), int(rows[-1]) + 1
        if name in _FIELDS:
            numbers = _numbers(self._records[first:end], *_FIELDS[name])
        else:
            numbers = np.full(end - first, NO_ENTITY, np.int64)
        if name in self._later_fields and sum(self._later_fields[name]) <= self._later_size:
            step = 1 + _BYTES_AT_ONCE // self._later_size
            for start in range(first, min(end, self._later_count), step):
                later = np.frombuffer(self._later_bytes(start, min(end, start + step)), np.uint8)
                values = _numbers(later.reshape(-1, self._later_size), *self._later_fields[name])
                numbers[start - first : start - first + len(values)] = values
        return numbers if len(rows) == len(numbers) else numbers[rows - first]

    def _later_bytes(self, first_row: int, end_row: int) -> bytes:
        if not self._later_file or first_row >= self._later_count:
            return b""
        rows = (first_row, min(end_row, self._later_count))
        return self._later_file.read(*(_LATER_HEADER.size + row * self._later_size for row in rows))
