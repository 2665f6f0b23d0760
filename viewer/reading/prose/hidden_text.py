"""Finds the pages of a scanned PDF whose hidden text is too poor to go by, so that their pictures are read instead."""

import re
from collections import Counter

from viewer.formats.text import Text
from viewer.reading.options import Options
from viewer.reading.prose.book import Book
from viewer.reading.prose.reader import ProseReader

# A move's number, before a word that has the signs of a move.
_NUMBERED_WORD = re.compile(r"(?<![\w.])\d{1,3}(?:[ ]?[.,…]++[ .]*+|[ ]++)(?=\S{0,5}[^\W\d_]\S?[\d·x-]|\S[·-]\S)")
_MOST_STRAY_NUMBERS = 1  # on a page; prose has such things as "in 1858, 2nd round"


def pages_in_doubt(text: Text) -> set[int]:
    """Return the pages that have a move which is in doubt or has no place, or numbers without their moves."""
    book = Book(text)
    games = list(ProseReader("", book, Options(), []).games())

    def page_at(offset: int) -> int:
        found = text.origin_at(offset)
        return found[1].page if found else 0

    pages = {page_at(mention.start) for mention in book.mentions if mention.doubt or not mention.node}
    starts = {mention.start for mention in book.mentions}
    stray = Counter(page_at(word.end()) for word in _NUMBERED_WORD.finditer(text.string) if word.end() not in starts)
    pages |= {page for page, count in stray.items() if count > _MOST_STRAY_NUMBERS}
    # A move that is lost at the foot of one page shows only on the next.
    pages |= {page - 1 for page in pages}
    return pages if games else {origin.page for _, origin in text.origins}
