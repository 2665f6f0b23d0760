"""Scid's index file: a record of fixed size for each game, whose fields are packed into words."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from viewer.game.problems import ReadError
from viewer.reading.databases.files import DatabaseFile
from viewer.reading.databases.scid.faults import ScidFault

# A field is worked out in the same way from one record's numbers and from all records' arrays.
Field = Callable[[Mapping[str, Any]], Any]
_SIGNATURE = b"Scid.si\0"
_HEADER_BYTES = 182
_DELETED = 1 << 3  # among the flags


def _event_date(words: Mapping[str, Any]) -> Any:
    """Return the event's date of version 4, whose year is three bits that count from four years before the game."""
    years = words["dates"] >> 29
    year = (words["dates"] >> 9 & 0x7FF) + years - 4
    return (year << 9 | words["dates"] >> 20 & 0x1FF) * ((years > 0) & (year > 0))


class IndexLayout(NamedTuple):
    """How one version lays out a record."""

    record: np.dtype[np.void]
    fields: Mapping[str, Field]


_VERSION_4 = IndexLayout(
    np.dtype(
        [
            ("offset", ">u4"),
            ("length", ">u2"),
            ("more_flags", "u1"),
            ("flags", ">u2"),
            ("players_high", "u1"),
            ("white", ">u2"),
            ("black", ">u2"),
            ("places_high", "u1"),
            ("event", ">u2"),
            ("site", ">u2"),
            ("round", ">u2"),
            ("counts", ">u2"),
            ("eco", ">u2"),
            ("dates", ">u4"),
            ("white_rating", ">u2"),
            ("black_rating", ">u2"),
            ("search_aids", "V14"),
        ]
    ),
    {
        "offset": lambda words: words["offset"],
        "length": lambda words: words["more_flags"] >> 7 << 16 | words["length"],
        "flags": lambda words: (words["more_flags"] & 0x3F) << 16 | words["flags"],
        "White": lambda words: words["players_high"] >> 4 << 16 | words["white"],
        "Black": lambda words: (words["players_high"] & 15) << 16 | words["black"],
        "Event": lambda words: words["places_high"] >> 5 << 16 | words["event"],
        "Site": lambda words: (words["places_high"] >> 2 & 7) << 16 | words["site"],
        "Round": lambda words: (words["places_high"] & 3) << 16 | words["round"],
        "Result": lambda words: words["counts"] >> 12 & 3,
        "ECO": lambda words: words["eco"],
        "Date": lambda words: words["dates"] & 0xFFFFF,
        "EventDate": _event_date,
        "WhiteRating": lambda words: words["white_rating"] & 0xFFF,
        "BlackRating": lambda words: words["black_rating"] & 0xFFF,
        "WhiteRatingKind": lambda words: words["white_rating"] >> 12 & 7,
        "BlackRatingKind": lambda words: words["black_rating"] >> 12 & 7,
        "is_chess960": lambda words: 0,
    },
)
_WORDS_5 = "white black event site round date event_date flags length offset material outcome"
_VERSION_5 = IndexLayout(
    np.dtype([*((word, "<u4") for word in _WORDS_5.split()), ("search_aids", "V8")]),
    {
        "offset": lambda words: (words["length"] & 0x7FFF) << 32 | words["offset"],
        "length": lambda words: words["length"] >> 15,
        "flags": lambda words: words["flags"] & 0x3FFFFF,
        "White": lambda words: words["white"] & 0xFFFFFFF,
        "Black": lambda words: words["black"] & 0xFFFFFFF,
        "Event": lambda words: words["event"] & 0xFFFFFFF,
        "Site": lambda words: words["site"],
        "Round": lambda words: words["round"] & 0x7FFFFFFF,
        "Result": lambda words: words["outcome"] >> 16 & 3,
        "ECO": lambda words: words["outcome"] & 0xFFFF,
        "Date": lambda words: words["date"] & 0xFFFFF,
        "EventDate": lambda words: words["event_date"] & 0xFFFFF,
        "WhiteRating": lambda words: words["date"] >> 20,
        "BlackRating": lambda words: words["event_date"] >> 20,
        "WhiteRatingKind": lambda words: words["outcome"] >> 21 & 7,
        "BlackRatingKind": lambda words: words["outcome"] >> 18 & 7,
        "is_chess960": lambda words: words["round"] >> 31,
    },
)


class _WordColumns(dict[str, NDArray[np.int64]]):
    """The words of many records, each widened when it is first asked for."""

    def __init__(self, records: NDArray[np.void]) -> None:
        self._records = records

    def __missing__(self, word: str) -> NDArray[np.int64]:
        return self.setdefault(word, self._records[word].astype(np.int64))


class ScidIndex:
    """The records of the games that are not marked as deleted."""

    def __init__(self, file: DatabaseFile, version: int) -> None:
        self._layout = _VERSION_4 if version == 4 else _VERSION_5
        size = self._layout.record.itemsize
        start = _HEADER_BYTES if version == 4 else 0
        stated = _stated_count(file) if version == 4 else -(-file.size // size)
        count = min(stated, (file.size - start) // size)
        self.is_cut_off = count < stated
        self._records = np.frombuffer(file.read(start, start + count * size), self._layout.record)
        is_kept = self._records["flags"] & _DELETED == 0
        self.deleted = count - int(np.count_nonzero(is_kept))
        if self.deleted:
            self._records = self._records.view(f"V{size}")[is_kept].view(self._layout.record)

    def __len__(self) -> int:
        return len(self._records)

    def record(self, position: int) -> dict[str, int]:
        """Return all fields of one game."""
        words = dict(zip(self._layout.record.names or (), self._records[position].item(), strict=True))
        return {name: field(words) for name, field in self._layout.fields.items()}

    def field(self, name: str, positions: range | None = None) -> NDArray[np.int64]:
        """Return one field of these games, or of all."""
        records = self._records if positions is None else self._records[positions.start : positions.stop]
        return np.asarray(self._layout.fields[name](_WordColumns(records)))


def _stated_count(file: DatabaseFile) -> int:
    """Return the number of games in the header of version 4, or raise ReadError if there is no such header."""
    header = file.read(0, _HEADER_BYTES)
    if not header.startswith(_SIGNATURE) or len(header) < _HEADER_BYTES:
        raise ReadError(ScidFault.NOT_SCID(name=file.path.name))
    if int.from_bytes(header[8:10]) // 100 != 4:
        raise ReadError(ScidFault.OTHER_VERSION(name=file.path.name))
    return int.from_bytes(header[14:17])
