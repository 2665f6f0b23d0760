"""A shortcut for the boundary finder: sees, a block at a time, which games are laid out as programs write them.

Such a game ends where the next run of tag lines begins. Any game that gives the least doubt is left to the full scan.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Places = NDArray[np.intp]
_MARGIN = 8  # the most bytes of a line that are looked at
_DIGIT, _LETTER = (np.array([bool(re.match(kind, chr(byte))) for byte in range(256)]) for kind in ("[0-9]", "[A-Za-z]"))
_NOWHERE = np.empty(0, np.intp)
_WORKING_BYTES = 1 << 22  # of one block's arrays

# Once glibc has freed a piece this large, it keeps twice as much for reuse (M_MMAP_THRESHOLD in mallopt(3)).
# Otherwise it may hand each block's arrays back to the system, and fetching them again takes a quarter of the time.
np.empty(_WORKING_BYTES, np.uint8)


class UsualGames:
    """The games of one block that are laid out as programs write them."""

    def __init__(self, data: bytes) -> None:
        starts, odd = _Lines(data.ljust(_MARGIN + 1)).games()
        self._starts: list[int] = starts.tolist()
        self._odd: list[int] = np.flatnonzero(odd).tolist()

    def ends_from(self, start: int) -> list[int]:
        """Return the ends of the usual games that follow one another from `start`."""
        first = bisect_left(self._starts, start)
        if self._starts[first : first + 1] != [start]:
            return []
        return self._starts[first + 1 : self._odd[bisect_left(self._odd, first)] + 1]


class _Lines:
    """The lines of one block as arrays, so that all can be tested at once."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.bytes = np.frombuffer(data, np.uint8)
        self.words = np.ndarray((len(data) - _MARGIN + 1,), "<u8", data, strides=(1,))  # eight bytes from each byte
        self.starts = np.concatenate(([0], np.flatnonzero(self.bytes[: -_MARGIN - 1] == ord("\n")) + 1))
        self.initials = self._at(self.starts)
        self.seconds = self._at(self.starts, 1)
        self.is_tag = (self.initials == ord("[")) & (self.seconds != ord("%"))  # a comment's [%clk] may begin a line

    def games(self) -> tuple[Places, Flags]:
        """Return where each run of tag lines starts, and whether its game is odd. The last is, since it may go on."""
        edges = np.flatnonzero(self.is_tag != np.concatenate(([False], self.is_tag[:-1])))
        firsts, gaps = edges[0::2], edges[1:-1:2]  # the numbers of each run's first line, and of the line after it
        starts = self.starts.take(firsts)
        odd = np.ones(len(firsts), bool)
        if len(gaps):
            has_event = self._begins(starts, b'[Event "')
            odd[:-1] = ~(has_event[:-1] & has_event[1:] & (gaps - firsts[:-1] > 1) & self._end_headers(gaps))
            doubts = (
                self._repeated_events(firsts),
                self._possible_openings(gaps + 1),
                self.starts[(self.initials == ord("%")) | (self.initials == ord(";"))],  # perhaps the next game's
                self._brackets_inside_lines(),
                self._lone_returns(),
                self._open_comments(starts),
            )
            odd[starts.searchsorted(np.concatenate(doubts), "right") - 1] = True
        return starts, odd

    def _at(self, places: Places, ahead: int = 0) -> NDArray[np.uint8]:
        """Return the byte that lies `ahead` of each place."""
        return self.bytes[ahead:].take(places)

    def _begins(self, places: Places, prefix: bytes) -> Flags:
        """Flag the places at which the prefix stands."""
        fits: Flags = self.words[places] & np.uint64(256 ** len(prefix) - 1) == int.from_bytes(prefix, "little")
        return fits

    def _end_headers(self, gaps: Places) -> Flags:
        """Return whether each of these lines is empty, follows a closed tag, and comes before a number."""
        starts = self.starts.take(gaps)
        fits = self._begins(np.maximum(starts - 3, 0), b'"]\n\n')
        if b"\r" in self.data:
            fits |= self._begins(np.maximum(starts - 4, 0), b'"]\r\n\r\n')
        fits &= _DIGIT.take(self.initials.take(gaps + 1))
        return fits

    def _repeated_events(self, firsts: Places) -> Places:
        """Return the places of Event tags that are not first in their header."""
        may_be = self.is_tag & (self.seconds == ord("E"))
        may_be[firsts] = False
        tags = self.starts.take(np.flatnonzero(may_be))
        return tags.compress(self._begins(tags, b"[Event") & ~_LETTER.take(self._at(tags, len("[Event"))))

    def _possible_openings(self, first_moves: Places) -> Places:
        """Return lines that could begin a game without tags. Moves 10 to 19 and the results begin with a 1 too."""
        is_one = self.initials == ord("1")
        is_one[first_moves] = False
        ones = self.starts.take(np.flatnonzero(is_one))
        ones = ones[~(_DIGIT.take(self._at(ones, 1)) & (self._at(ones, 2) == ord(".")))]
        is_indented = (self.initials == ord(" ")) | (self.initials == ord("\t")) | (self.initials == ord(">"))
        is_result = self._begins(ones, b"1-0") | self._begins(ones, b"1/2")
        return np.concatenate((ones[~is_result], self.starts.take(np.flatnonzero(is_indented))))

    def _brackets_inside_lines(self) -> Places:
        is_bracket = self.bytes[:-_MARGIN] == ord("[")
        if b"%" in self.data:
            is_bracket &= self.bytes[1 : 1 - _MARGIN] != ord("%")
        if np.count_nonzero(is_bracket) == np.count_nonzero(self.is_tag):
            return _NOWHERE
        is_bracket[self.starts] = False
        return np.flatnonzero(is_bracket)

    def _lone_returns(self) -> Places:
        """Return the places of carriage returns that no line feed follows."""
        if b"\r" not in self.data:
            return _NOWHERE
        return np.flatnonzero((self.bytes[:-1] == ord("\r")) & (self.bytes[1:] != ord("\n")))

    def _open_comments(self, starts: Places) -> Places:
        """Return the games whose last brace opens a comment, which could quote the tags that follow."""
        last = self.data.rfind
        games = pairwise(starts.tolist()) if b"{" in self.data else ()
        return np.array([start for start, end in games if last(b"{", start, end) > last(b"}", start, end)], np.intp)
