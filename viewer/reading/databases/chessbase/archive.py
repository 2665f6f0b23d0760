"""Unpacks the files of a `.cbv` archive: a list of names and sizes, and then each file's blocks."""

from __future__ import annotations

import struct
from array import array
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec

import numpy as np

from viewer.base import limits
from viewer.game.problems import ReadError
from viewer.reading.databases.chessbase import blocks
from viewer.reading.databases.chessbase.faults import ChessBaseFault
from viewer.reading.databases.chessbase.text import FONT_ENCODING, name_text
from viewer.reading.databases.chessbase.unpacked import ArchiveMember, ReadableFile

_SIGNATURE = b"\x08\x00"
_HEADER = struct.Struct("<2sHB3x")  # the signature, the number of files, and the size of an entry
_ENTRY = struct.Struct("<128s4xII")  # the name, the packed size and the plain size
_BLOCK_HEADER = struct.Struct("<HH")  # the packed size, and the sum of its whole 16-bit words
_HAS_REPEATS, _HAS_HUFFMAN_CODES = 1, 2  # in a block's first byte
_PLAIN_BLOCK_BYTES = 0xF000  # of each block but a file's last
_COMPILED_FROM_BYTES = limits.MEGABYTE // 2  # a smaller archive is unpacked before Numba would have loaded


def cbv_members(file: ReadableFile, name: str) -> list[ArchiveMember]:
    """Return the files of an archive, still packed. Raise ReadError if it is no archive."""
    signature, count, entry_size = _HEADER.unpack(file.read(0, _HEADER.size).ljust(_HEADER.size, b"\0"))
    start = _HEADER.size + count * entry_size
    if signature != _SIGNATURE or entry_size < _ENTRY.size or start > file.size:
        raise ReadError(ChessBaseFault.NOT_AN_ARCHIVE(name=name))
    entries = file.read(_HEADER.size, start)
    members = []
    for place in range(0, len(entries), entry_size):
        own_name, packed_size, size = _ENTRY.unpack_from(entries, place)
        pieces = partial(_plain_blocks, file, start, min(file.size, start + packed_size))
        member_name = name_text(own_name.partition(b"\0")[0], FONT_ENCODING)
        members.append(ArchiveMember(member_name.replace("\\", "/"), size, pieces))
        start += packed_size
    return members


def _plain_blocks(file: ReadableFile, start: int, end: int) -> Iterator[tuple[bytes, bool]]:
    """Yield each block's bytes and whether it is sound. Zeros stand for a lost one, so later games keep their place."""
    unpacker = _BlockUnpacker(is_compiled=file.size >= _COMPILED_FROM_BYTES and find_spec("numba") is not None)
    while start + _BLOCK_HEADER.size < end:
        size, checksum = _BLOCK_HEADER.unpack(file.read(start, start + _BLOCK_HEADER.size))
        start += _BLOCK_HEADER.size + size
        if not size or start > end:
            return
        packed = file.read(start - size, start)
        plain = unpacker.unpack(packed)
        is_sound = bool(plain) and int(np.frombuffer(packed, "<u2", size // 2).sum(dtype=np.uint16)) == checksum
        if not is_sound and start < end:
            plain = plain[:_PLAIN_BLOCK_BYTES].ljust(_PLAIN_BLOCK_BYTES, b"\0")
        yield plain, is_sound


class _BlockUnpacker:
    """The two steps of unpacking, compiled or not, with the room that they work in."""

    def __init__(self, is_compiled: bool) -> None:
        self._decode_huffman, self._expand_repeats = blocks.decode_huffman, blocks.expand_repeats
        if is_compiled:
            from viewer.reading.compiled import chessbase_blocks  # loads Numba

            self._decode_huffman = chessbase_blocks.decode_huffman
            self._expand_repeats = chessbase_blocks.expand_repeats
        self._lookup = array("h", bytes(2 << blocks.LONGEST_CODE))
        self._room = bytearray(blocks.BLOCK_BYTES)

    def unpack(self, block: bytes) -> bytes:
        """Return a block's plain bytes, or none if it is damaged."""
        packing, data = block[0], block[1:]
        if packing > _HAS_REPEATS | _HAS_HUFFMAN_CODES:
            return b""
        if packing & _HAS_HUFFMAN_CODES:
            data = self._filled(self._decode_huffman(data, self._lookup, self._room))
        if packing & _HAS_REPEATS:
            data = self._filled(self._expand_repeats(data, self._room))
        return data

    def _filled(self, size: int) -> bytes:
        return b"" if size == blocks.DAMAGED else bytes(self._room[:size])
