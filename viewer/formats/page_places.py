"""Places in a text by the page, which stay true while the other pages of a scan are still being recognised."""

from bisect import bisect_left
from typing import NamedTuple

from viewer.formats.text import Span, Text

Box = tuple[float, float, float, float]  # left, top, right and bottom, as shares of a page
_QUARTERS = 4


class PagePlace(NamedTuple):
    """A letter of a text, counted from the first of its page."""

    page: int
    letters: int = 0


class PrintedPlace(NamedTuple):
    """Where some words stand on a scanned page, once that is turned upright."""

    page: int
    turns: int
    boxes: list[Box]


def page_count(text: Text) -> int:
    return text.origins[-1][1].page if text.origins else 0


def span_of_page(text: Text, page: int) -> Span:
    """Return the stretch of the text that a page has given, which may be empty."""

    def start_of(number: int) -> int:
        index = bisect_left(text.origins, number, key=lambda entry: entry[1].page)
        return text.origins[index][0] if index < len(text.origins) else len(text.string)

    return start_of(page), start_of(page + 1)


def place_at(text: Text, offset: int) -> PagePlace | None:
    """Return an offset as a place on its page, or None if the text has no pages."""
    found = text.origin_at(offset)
    if not found or not found[1].page:
        return None
    page = found[1].page
    return PagePlace(page, max(0, offset - span_of_page(text, page)[0]))


def offset_of(text: Text, place: PagePlace) -> int:
    """Return the offset of a place, or that of the last letter of its page if that is now shorter."""
    start, end = span_of_page(text, place.page)
    return max(start, min(start + place.letters, end - 1))


def printed_place(text: Text, start: int, end: int) -> PrintedPlace | None:
    """Return the boxes of a stretch of a scan, as far as it is on one page. A part of a word gets its share."""
    first = text.origin_at(start)
    if not first:
        return None
    place = PrintedPlace(first[1].page, first[1].turns, [])
    origins = text.origins
    for index in range(bisect_left(origins, first[0], key=lambda entry: entry[0]), len(origins)):
        word_start, origin = origins[index]
        if word_start >= max(end, start + 1) or origin.page != place.page:
            break
        following = origins[index + 1][0] if index + 1 < len(origins) else len(text.string)
        length = len(text.string[word_start:following].rstrip())
        if length and origin.box[2]:
            left, top, right, bottom = upright(origin.box, origin.turns)
            letter = (right - left) / length
            from_letter = min(max(0, start - word_start), length)
            to_letter = min(max(0, end - word_start), length)
            place.boxes.append((left + from_letter * letter, top, left + to_letter * letter, bottom))
    return place if place.boxes else None


def upright(box: Box, turns: int) -> Box:
    """Return where a box is once its page has been turned to the left by so many quarters."""
    for _ in range(turns % _QUARTERS):
        left, top, right, bottom = box
        box = (top, 1 - right, bottom, 1 - left)
    return box
