"""Scid's name file: the players, events, sites and rounds, to which the index refers by number."""

from __future__ import annotations

from typing import NamedTuple

from viewer.game.problems import ReadError
from viewer.reading.databases.files import DatabaseFile
from viewer.reading.databases.scid.faults import ScidFault

KIND_OF_TAG = {"Event": 1, "Site": 2, "Round": 3, "White": 0, "Black": 0}
UNKNOWN = b"?"
_KINDS = 4
_DATABASE_SETTING = 4  # a kind of entry in version 5 that is no name
_SIGNATURE = b"Scid.sn\0"
_COUNTS, _HIGHEST_FREQUENCIES, _HEADER_BYTES = 12, 24, 36  # offsets in version 4
_LONGEST_NUMBER_BITS = 63


class ScidNames(NamedTuple):
    """The names of each kind by their numbers, and whether the file could be read to its end."""

    by_kind: list[list[bytes]]
    is_whole: bool


def read_names(file: DatabaseFile, version: int) -> ScidNames:
    """Return the names that come before any damage. Raise ReadError if this is no name file."""
    data = file.read()
    if version == 5:
        return _appended_names(data)
    if not data.startswith(_SIGNATURE) or len(data) < _HEADER_BYTES:
        raise ReadError(ScidFault.NOT_SCID(name=file.path.name))
    return _sorted_names(data)


def _sorted_names(data: bytes) -> ScidNames:
    """Read version 4, where a name has its number, its frequency, its length, and what differs from the one before."""
    by_kind: list[list[bytes]] = [[] for _ in range(_KINDS)]
    at = _HEADER_BYTES
    for kind, names in enumerate(by_kind):
        count = int.from_bytes(data[_COUNTS + 3 * kind : _COUNTS + 3 * kind + 3])
        frequency = int.from_bytes(data[_HIGHEST_FREQUENCIES + 3 * kind : _HIGHEST_FREQUENCIES + 3 * kind + 3])
        number_bytes = 3 if count >> 16 else 2
        to_length = number_bytes + max(1, (frequency.bit_length() + 7) // 8)
        names += [UNKNOWN] * min(count, len(data))  # a damaged count must not take much memory
        name = b""
        try:
            for entry in range(count):
                number = int.from_bytes(data[at : at + number_bytes])
                at += to_length
                length = data[at]
                shared = data[at + 1] if entry else 0
                start = at + (2 if entry else 1)
                at = start + length - shared
                name = name[:shared] + data[start:at]
                if len(name) != length or shared > length:
                    return ScidNames(by_kind, is_whole=False)
                names[number] = name
        except IndexError:
            return ScidNames(by_kind, is_whole=False)
    return ScidNames(by_kind, is_whole=True)


def _appended_names(data: bytes) -> ScidNames:
    """Read version 5, where a name follows its length and kind, which are one number in seven bits a byte."""
    by_kind: list[list[bytes]] = [[] for _ in range(_KINDS)]
    at = 0
    while at < len(data):
        number = 0
        for shift in range(0, _LONGEST_NUMBER_BITS, 7):
            byte = data[at]
            number |= (byte & 0x7F) << shift
            at += 1
            if byte < 0x80 or at == len(data):
                break
        kind = number & 7
        end = at + (number >> 3)
        if byte >= 0x80 or kind > _DATABASE_SETTING or end > len(data):
            return ScidNames(by_kind, is_whole=False)
        if kind != _DATABASE_SETTING:
            by_kind[kind].append(data[at:end])
        at = end
    return ScidNames(by_kind, is_whole=True)
