"""A shortcut for the columns: picks out short, plain tag values and numbers them, a block of games at a time.

A search and a dictionary lookup for each game are much slower. Any game that gives the least doubt is left to them.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uintc]
Flags = NDArray[np.bool_]
Keys = NDArray[np.uint64]  # a row a game: the value and its closing quote, padded with zeros
Places = NDArray[np.intp]
DOUBTFUL = np.iinfo(np.uintc).max
_FARTHEST_TAG = 1024
_LEEWAY = 128  # how much later than in the block's first game a tag may end
_KEY_BYTES = 32
_SLOT_BITS = 18
_FIRST_BYTES = (np.tri(_KEY_BYTES + 1, _KEY_BYTES, -1, np.uint8) * 255).view(np.uint64)  # row n keeps n bytes
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 0xD6E8FEB86659FD93], np.uint64)
_escape_or_line_end = re.compile(rb"[\\\r\n]").search


def _opening(name: str) -> bytes:
    return f'[{name} "'.encode()


def _slices(data: bytes, places: Places, length: int) -> NDArray[np.uint8]:
    """A row of `length` bytes from each place."""
    every = np.ndarray((len(data) - length + 1,), f"V{length}", data, strides=(1,))
    return every[places].view(np.uint8).reshape(-1, length)


class Heads:
    """Each game of a block as far as the named tags, so that long games cost no more than short ones."""

    def __init__(self, data: bytes, starts: Places, names: Iterable[str]) -> None:
        length = max(data.find(_opening(name), 0, _FARTHEST_TAG) for name in names) + _LEEWAY
        self._data, self._starts = data + bytes(2 * length), starts[:-1]
        heads = _slices(self._data, self._starts, length)
        # A tag after a comment's start is only quoted.
        is_limit = (heads == ord("{")) | (heads == ord(";"))
        is_limit[:, -1] = True
        self._limits = np.minimum(self._starts + is_limit.argmax(axis=1), starts[1:])
        brackets = np.flatnonzero(heads == ord("["))
        self._games = brackets // length
        self._brackets = self._starts.take(self._games) + (brackets - self._games * length)
        self._initials = np.frombuffer(self._data, np.uint8)[1:].take(self._brackets)

    def keys(self, name: str) -> tuple[Places, Keys]:
        """The games whose first tag of this name is short and closed, and its key in each."""
        opening = _opening(name)
        tags = np.flatnonzero(self._initials == opening[1])
        tags = tags[self._hold(self._brackets.take(tags), opening)]
        tags = tags[np.diff(self._games.take(tags), prepend=-1) > 0]
        games, begins = self._games.take(tags), self._brackets.take(tags) + len(opening)
        texts = _slices(self._data, begins, _KEY_BYTES)
        ends = begins + (texts == ord('"')).argmax(axis=1)
        keys: Keys = texts.view(np.uint64) & _FIRST_BYTES.take(ends + 1 - begins, axis=0)
        closed = self._hold(ends, b'"]') & (ends + 2 <= self._limits.take(games))
        return games[closed], keys.compress(closed, axis=0)

    def _hold(self, places: Places, text: bytes) -> Flags:
        fits: Flags = _slices(self._data, places, len(text)).view(f"S{len(text)}")[:, 0] == text
        return fits


class KnownValues:
    """Stands in front of `number`. Each key has one slot, and a newcomer drives out the value that was there."""

    def __init__(self, number: Callable[[bytes], int]) -> None:
        self._number = number
        self._keys = np.zeros((1 << _SLOT_BITS, len(_MIXERS)), np.uint64)
        self._codes = np.zeros(1 << _SLOT_BITS, np.uintc)

    def codes(self, keys: Keys) -> Codes:
        slots = ((keys @ _MIXERS) >> np.uint64(64 - _SLOT_BITS)).astype(np.intp)
        codes, new = self._codes.take(slots), self._absent(keys, slots)
        taken, firsts = np.unique(slots.take(new), return_index=True)
        self._keys[taken] = keys.take(new[firsts], axis=0)
        texts = self._keys[taken].view(f"S{_KEY_BYTES}")[:, 0].tolist()
        self._codes[taken] = [DOUBTFUL if _escape_or_line_end(text) else self._number(text[:-1]) for text in texts]
        codes[new] = self._codes.take(slots[new])
        codes[new[self._absent(keys[new], slots[new])]] = DOUBTFUL  # two newcomers wanted one slot
        return codes

    def _absent(self, keys: Keys, slots: Places) -> Places:
        return np.flatnonzero((self._keys.take(slots, axis=0) != keys).view(np.uint32))  # a key's four flags as one
