"""Finds a correction's place in a scan that another recogniser has read, so that any word may be spelt otherwise.

Only letters and digits are compared. A place must fit the stored words clearly better than the words beside it do,
and better than the thought that the corrected word was not read at all. Otherwise there is no place.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from viewer.desktop.stored_correction import StoredCorrection
from viewer.formats.faults import PartFault
from viewer.formats.text import Span, Text

_SIGNIFICANT = re.compile(r"[^\W_]|[♔-♟]")
_WORD = re.compile(r"\S+")
_NUMBER = re.compile(r"[(\[]?(?:\d{1,3}[.,…]+)?[.…]*")
_LONE_NUMBER = re.compile(r"\d{1,3}")
_WHOLE_MOVE = re.compile(r"[a-h][1-8]|[KQRBN][1-8]|\wx[KQRBNP]|[O0]-[O0]")
_ALGEBRAIC_MOVE = re.compile(r"[A-Z♔-♟]?[a-h1-8]?x?([a-h][1-8])[+#!?]*")
_COORDINATES = re.compile(r"[a-h][1-8]([a-h][1-8])")
_SIDE = 30  # letters that are compared on each side
_LEAST_CONTEXT = 8  # letters on both sides together, unless the place has not moved
_GRAM = 3  # letters that must be the same for a stretch to be looked at
_NEAR = 16  # letters around such a stretch's place, within which words are tried
_MOST_STRETCHES = 24
_MOST_PARTS = 3  # into which spaces may have cut a move
_MARGIN = 2  # wrong letters
_ALIKE = 0.3  # the share of a side's letters that may differ
_NEARLY_THE_SAME = 0.15  # the same, for a side that alone must tell the place
_UNRELATED = 0.5  # beyond this share, more wrong letters say nothing
_NOT_MOVED = 40  # letters
# A place that is only known by the words before it may have moved by the larger of: letters, or a share of its offset.
_SMALL_SHIFT = 2000
_SHARE_OF_A_SHIFT = 0.1


class _Fit(NamedTuple):
    """A span of the text, with the number of letters by which it and its two sides differ from those stored."""

    span: Span
    before: float
    printed: float
    after: float

    @property
    def cost(self) -> float:
        return self.before + self.printed + self.after


class _Wording(NamedTuple):
    """The significant letters of a stored correction. Version 2.0 stored only those before it."""

    before: str
    printed: str | None
    after: str


class ScannedPlaces:
    """The finder of corrections' places in one scanned text."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._offsets = [found.start() for found in _SIGNIFICANT.finditer(text.string)]
        self._letters = _letters_of(text.string)
        self._lacks_pages = any(fault.kind is PartFault.PAGES_NOT_READ for _, fault in text.faults)

    def span_of(self, stored: StoredCorrection) -> Span | None:
        """Return the one place that a correction can have, or None."""
        if self._lacks_pages and "page" not in stored:
            return None  # its true place may be on a page that is missing
        wording = _Wording(
            _letters_of(stored.get("before", ""))[-_SIDE:],
            _letters_of(stored["printed"]) if "printed" in stored else None,
            _letters_of(stored.get("after", ""))[:_SIDE],
        )
        found = (self._best_near(index, stored, wording) for index in self._stretches(stored, wording))
        spans = {span for span in found if span and self._may_be_at(span, stored)}
        unmoved = {span for span in spans if abs(span[0] - stored["start"]) <= _NOT_MOVED}
        if unmoved or len(wording.before + wording.after) < _LEAST_CONTEXT:
            spans = unmoved
        return spans.pop() if len(spans) == 1 else None

    def _stretches(self, stored: StoredCorrection, wording: _Wording) -> list[int]:
        """Return indexes into the letters near which many short pieces of the stored words stand as they should."""
        wanted = wording.before + (wording.printed or "") + wording.after
        votes = Counter[int]()
        for start in range(len(wanted) - _GRAM + 1):
            for found in re.finditer(re.escape(wanted[start : start + _GRAM]), self._letters):
                votes[(found.start() - start + len(wording.before)) // _NEAR] += 1
        most = max(votes.values(), default=0)
        likely = [part * _NEAR + _NEAR // 2 for part, count in votes.most_common() if 4 * count >= most]
        own = bisect_left(self._offsets, stored["start"])
        return [own, *likely[:_MOST_STRETCHES]]

    def _may_be_at(self, span: Span, stored: StoredCorrection) -> bool:
        """Return whether a span is where the correction was made: on the paper, or else roughly in the text."""
        found = self._text.origin_at(span[0])
        if found and "page" in stored:
            origin = found[1]
            if not stored.get("box") or span[0] == span[1]:
                return origin.page == stored["page"]
            left, top, right, bottom = stored["box"]
            overlaps = origin.box[0] < right and left < origin.box[2] and origin.box[1] < bottom and top < origin.box[3]
            return origin.page == stored["page"] and overlaps
        reach = max(_SMALL_SHIFT, stored["start"] * _SHARE_OF_A_SHIFT)
        return "printed" in stored or abs(span[0] - stored["start"]) <= reach

    def _best_near(self, index: int, stored: StoredCorrection, wording: _Wording) -> Span | None:
        """Return the span near this index into the letters that clearly fits best, or None."""
        words = self._words_between(index - 2 * _NEAR, index + 2 * _NEAR)
        if stored["start"] == stored["end"]:
            side = 0 if stored.get("before", "")[-1:].isspace() else 1
            spans = [(word[side], word[side]) for word in words]
            gaps = []
        else:
            spans = [span for place in range(len(words)) for span in self._moves_at(words[place:], stored)]
            gaps = [(start, start) for start, _ in spans]
        length = stored["end"] - stored["start"]
        fits = [self._fit(span, wording) for span in spans]
        best = min(fits, key=lambda fit: (fit.cost, abs(fit.span[1] - fit.span[0] - length)), default=None)
        if not best or abs(self._index(best.span[0]) - index) > _NEAR or not self._is_alike(best, stored, wording):
            return None
        rivals = [fit for fit in fits if self._is_elsewhere(fit.span, best.span)]
        if wording.printed is None:
            if length and not self._may_be_the_move(best.span, stored):
                return None
            # A move number is no rival. It only must not fit as well, as it does where the move before it is lost.
            numbers = [fit for fit in rivals if _LONE_NUMBER.fullmatch(self._text.string, *fit.span)]
            rivals = [fit for fit in rivals if fit not in numbers or fit.cost <= best.cost]
        else:
            rivals += (self._fit(gap, wording) for gap in gaps)
        margin = min(_MARGIN, len(wording.printed or "")) if wording.printed else _MARGIN
        return best.span if all(rival.cost >= best.cost + margin for rival in rivals) else None

    def _words_between(self, first: int, last: int) -> list[Span]:
        """Return the whole words between two indexes into the letters."""
        string = self._text.string
        start = self._offsets[first] if 0 < first < len(self._offsets) else (len(string) if first > 0 else 0)
        end = self._offsets[last] if 0 <= last < len(self._offsets) else len(string)
        words = [found.span() for found in _WORD.finditer(string, start, end)]
        return words[(1 if start else 0) : (-1 if end < len(string) else None)]

    def _moves_at(self, words: list[Span], stored: StoredCorrection) -> Iterator[Span]:
        """Yield the spans that may be one printed move and begin in the first word, with and without its number."""
        string = self._text.string
        printed = stored.get("printed", "")
        number = _NUMBER.match(string, *words[0])
        assert number
        for _, end in words[:_MOST_PARTS]:
            if re.search(r"\w-$", string[words[0][0] : end]) and not printed.endswith("-"):
                continue  # a space has cut the move after its hyphen
            signs = ".,;:)]" + ("" if printed.endswith(("!", "?")) else "!?")
            for start in {words[0][0], number.end()}:
                length = len(string[start:end].rstrip(signs))
                if length:
                    yield start, start + length
            is_whole = _WHOLE_MOVE.search(string, number.end(), end) or number.end() == end
            if is_whole and len(printed.split()) < 2:
                return

    def _fit(self, span: Span, wording: _Wording) -> _Fit:
        """Compare a span and the letters on both sides of it with those that were stored."""
        first = self._index(span[0])
        last = self._index(span[1])
        earlier = self._letters[max(0, first - _SIDE - _NEAR) : first]
        before = min(_distances(wording.before[::-1], earlier[::-1]))
        after = min(_distances(wording.after, self._letters[last : last + _SIDE + _NEAR]))
        printed = 0 if wording.printed is None else _distances(wording.printed, self._letters[first:last])[-1]
        return _Fit(
            span, min(before, _UNRELATED * len(wording.before)), printed, min(after, _UNRELATED * len(wording.after))
        )

    def _is_alike(self, fit: _Fit, stored: StoredCorrection, wording: _Wording) -> bool:
        """Return whether both sides are much as they were, or one is and the lines now come in another order."""
        sides = ((fit.before, len(wording.before)), (fit.after, len(wording.after)))
        if all(wrong <= _ALIKE * length for wrong, length in sides):
            return True
        has_one_side = any(length >= _LEAST_CONTEXT and wrong <= _NEARLY_THE_SAME * length for wrong, length in sides)
        return has_one_side and wording.printed is not None and (not fit.printed or bool(stored.get("box")))

    def _is_elsewhere(self, span: Span, other: Span) -> bool:
        """Return whether two spans have no letter in common, and do not begin at the same one."""
        start, end, other_start, other_end = map(self._index, (*span, *other))
        return start != other_start and (end <= other_start or other_end <= start)

    def _may_be_the_move(self, span: Span, stored: StoredCorrection) -> bool:
        """Return False if a word is the next one after a move that was not read, as far as it alone can tell."""
        string = self._text.string
        word = string[span[0] : span[1]]
        if re.match(r"\d+(?:[.,]|$)", word) and not re.search(r"\d[.,]\s*$", stored.get("before", "")):
            return False
        number = re.search(r"(\d+)[.,]?\s*$", stored.get("before", ""))
        if number and re.compile(rf"\W*{int(number[1]) + 1}[.,\s]").match(string, span[1]):
            is_whites = not re.search(r"[^\W\d]\d\s*$", stored["before"])  # as against the rank of a square
            if is_whites:
                return False  # one move stands between two numbers, and it may be Black's
        read = _ALGEBRAIC_MOVE.fullmatch(word)
        meant = _COORDINATES.match(stored["text"])
        return not (read and meant and read[1][0] != meant[1][0] and read[1][1] != meant[1][1])

    def _index(self, offset: int) -> int:
        """Return how many significant letters stand before this offset."""
        return bisect_left(self._offsets, offset)


def _letters_of(string: str) -> str:
    """Return the letters, digits and figurines of a string, in lower case."""
    return "".join(letter.lower()[0] for letter in _SIGNIFICANT.findall(string))


def _distances(wanted: str, letters: str) -> list[int]:
    """Return the edit distance from `wanted` to each beginning of `letters`, the empty one first."""
    row = list(range(len(letters) + 1))
    for count, letter in enumerate(wanted, 1):
        above = row
        row = [count]
        for place, other in enumerate(letters):
            changed = above[place] if letter == other else above[place] + 1
            row.append(min(changed, above[place + 1] + 1, row[place] + 1))
    return row
