"""Describes a correction by the words around it, and finds its place again in a text that has changed."""

import re
import zlib
from functools import cached_property

from viewer.desktop.scanned_places import ScannedPlaces
from viewer.desktop.stored_correction import StoredCorrection
from viewer.formats.text import Picture, Span, Text
from viewer.reading.options import Correction

_CONTEXT_LETTERS = 80  # on each side
# A place that is known by a few words may have moved by the larger of these: letters, or a share of its offset.
_SMALL_SHIFT = 2000
_SHARE_OF_A_SHIFT = 0.1
_CLEARLY_NEARER = 4  # times
_BOX_DIGITS = 4


def described(correction: Correction, text: Text) -> StoredCorrection:
    """Return the correction for storing, with the words or the picture that identify its place."""
    start = correction.start
    end = correction.end
    string = text.string
    stored: StoredCorrection = {
        "start": start,
        "end": end,
        "text": correction.text,
        "before": string[max(0, start - _CONTEXT_LETTERS) : start],
        "printed": string[start:end],
        "after": string[end : end + _CONTEXT_LETTERS],
    }
    for picture in text.pictures:
        if picture.end == start == end:
            stored["picture"] = _checksum(picture)
    found = text.origin_at(start) if text.is_scanned else None
    if found:
        stored["page"] = found[1].page
        if start < end and found[1].box[2]:
            stored["box"] = [round(share, _BOX_DIGITS) for share in found[1].box]
    return stored


def without_accents(string: str) -> str:
    """Return the text with "?" for each letter beyond ASCII, since those depend on a guess at the encoding."""
    return string if string.isascii() else re.sub(r"[^\x00-\x7f\s]", "?", string)


class PlaceFinder:
    """A PlaceFinder places corrections in one text. It gives no place rather than a doubtful one."""

    def __init__(self, text: Text, is_same_file: bool = True) -> None:
        self._text = text
        self._string = without_accents(text.string)
        self._pictures = text.pictures
        self._is_same_file = is_same_file

    def place(self, stored: StoredCorrection) -> Correction | None:
        """Returns a stored correction at its place in this text, or None if that is not found."""
        span = self._by_picture(stored)
        if not span and (self._is_same_file or "picture" not in stored):
            span = self._by_words(stored)
        return Correction(*span, stored["text"]) if span else None

    def _by_words(self, stored: StoredCorrection) -> Span | None:
        """Find the place by the words around it. Those of a scan may have come out otherwise."""
        if not self._text.is_scanned:
            return self._by_both_sides(stored) if "printed" in stored else self._by_words_before(stored)
        if "printed" in stored and self._has_not_moved(stored):
            return stored["start"], stored["end"]
        return self._scanned.span_of(stored)

    @cached_property
    def _scanned(self) -> ScannedPlaces:
        return ScannedPlaces(self._text)

    def _has_not_moved(self, stored: StoredCorrection) -> bool:
        """Return whether the printed words and both their sides stand where they stood."""
        words = without_accents(stored["before"] + stored["printed"] + stored["after"])
        start = stored["start"] - len(stored["before"])
        return start >= 0 and self._string.startswith(words, start)

    def _by_picture(self, stored: StoredCorrection) -> Span | None:
        """Find the place by its picture's checksum, which unlike the words around it does not depend on OCR."""
        if "picture" not in stored:
            return None
        ends = [picture.end for picture in self._pictures if _checksum(picture) == stored["picture"]]
        return min(((end, end) for end in ends), key=lambda span: abs(span[0] - stored["start"]), default=None)

    def _by_both_sides(self, stored: StoredCorrection) -> Span | None:
        """Find the same printed words, with the same words on both sides, or else on one side in only one place."""
        before, printed, after = map(without_accents, (stored["before"], stored["printed"], stored["after"]))
        start = stored["start"]
        if self._has_not_moved(stored):
            return start, stored["end"]
        # A side that is short reached to the edge of the text, and says little anywhere else.
        left = (r"\A\s*" if len(before) < _CONTEXT_LETTERS else "") + _with_any_spaces(before)
        right = r"\s*" + _with_any_spaces(after) + (r"\s*\Z" if len(after) < _CONTEXT_LETTERS else "")
        if printed:
            middle = f"({_with_any_spaces(printed)})"
            left += r"\s*"
        else:
            middle = "()"
            left += r"\s*" if before[-1:].isspace() else ""
        spans = self._spans(left + middle + right)
        if spans:
            return _clearly_nearest(spans, start)
        spans = self._spans(left + middle)
        if printed:
            spans += self._spans(middle + right)
        else:
            spans += self._spans("()" + right.removeprefix(r"\s*"))
        return spans[0] if len(spans) == 1 else None

    def _by_words_before(self, stored: StoredCorrection) -> Span | None:
        """Finds a correction's span by the words before it, near its stored offset."""
        start, length, before = stored["start"], stored["end"] - stored["start"], stored.get("before", "")
        before = without_accents(before)
        if self._string.endswith(before, 0, start):
            spans = [(start, start + length)]
        else:
            reach = max(_SMALL_SHIFT, start * _SHARE_OF_A_SHIFT)
            found = re.finditer(_with_any_spaces(before) + (r"\s*" if before[-1:].isspace() else ""), self._string)
            spans = [(match.end(), match.end() + length) for match in found if abs(match.end() - start) <= reach]
        span = _clearly_nearest(spans, start)
        return None if span and not self._is_same_file and self._cuts_a_word(span[1]) else span

    def _spans(self, pattern: str) -> list[Span]:
        """Returns the spans of the pattern's first group that do not end inside a word."""
        spans = (found.span(1) for found in re.finditer(pattern, self._string))
        return [span for span in spans if not self._cuts_a_word(span[1])]

    def _cuts_a_word(self, offset: int) -> bool:
        return 0 < offset < len(self._string) and self._string[offset - 1 : offset + 1].isalnum()


def _with_any_spaces(words: str) -> str:
    """Returns a pattern that matches the words with any white space, or none, between them."""
    return r"\s*".join(map(re.escape, words.split()))


def _clearly_nearest(spans: list[Span], start: int) -> Span | None:
    """Return the span nearest to `start`, unless another is nearly as near."""
    spans = sorted(spans, key=lambda span: abs(span[0] - start))
    if len(spans) > 1 and _CLEARLY_NEARER * abs(spans[0][0] - start) > abs(spans[1][0] - start):
        return None
    return spans[0] if spans else None


def _checksum(picture: Picture) -> str:
    """Returns the CRC-32 of a picture's data in hexadecimal."""
    return f"{zlib.crc32(picture.data):08x}"
