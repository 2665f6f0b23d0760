"""A whole document, whatever its format: its letters, and how they are laid out."""

from bisect import bisect_right
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from viewer.base.messages import Message

Span = tuple[int, int]
_NARROWEST_TEXT = 0.5  # of a page


class BlockKind(Enum):
    """What a block of a text is: a heading, a paragraph or a table's row."""

    HEADING = auto()
    PARAGRAPH = auto()  # its line breaks only wrap it
    ROW = auto()  # one line of a table; wide spaces part its cells


class Block(NamedTuple):
    """A heading, paragraph or row, as a span of a text's string."""

    start: int
    end: int
    kind: BlockKind
    indent: int  # in letters
    after_gap: bool  # an empty line stands above it


class Picture(NamedTuple):
    """A picture in a document, with the span of the bracketed words that stand for it in the text."""

    start: int
    end: int
    data: bytes
    kind: str  # png, jpeg, gif, webp or svg


class RivalLetter(NamedTuple):
    """What a recogniser also saw in one letter's place: another letter, none, or that letter and one after it."""

    place: int  # in its word
    letters: str
    cost: float  # -ln of its probability, less that of the letter that was read


class WrittenCell(NamedTuple):
    """A cell of a score sheet, with its letter probabilities packed as text."""

    ply: int  # as the form numbers it, counted from 0; -1 for a result that is ringed
    frames: str


class Origin(NamedTuple):
    """Where a piece of a document's text stands in its file."""

    part: str  # "page 12", or a file within an archive
    line: int
    page: int = 0  # of a PDF, counted from 1
    box: tuple[float, float, float, float] = (0, 0, 0, 0)  # left, top, right and bottom, as shares of that page
    # Each word of a scan has an origin of its own, and only those have the rest.
    turns: int = 0  # quarters by which the page is turned to the left to stand upright; `box` is on the unturned one
    rivals: tuple[RivalLetter, ...] = ()
    cell: WrittenCell | None = None  # of a score sheet


class Heading(NamedTuple):
    """An entry of a document's contents, with the offset at which it points."""

    start: int
    title: str


class Text(NamedTuple):
    """A document's string with its blocks, styles and pictures. All lists are in the order of `string`."""

    string: str
    blocks: list[Block]
    bold: list[Span]
    italic: list[Span]
    markup: list[Span]  # signs that only say how the rest looks
    # Plain text has none of the rest.
    pictures: Sequence[Picture] = ()
    origins: Sequence[tuple[int, Origin]] = ()
    contents: Sequence[Heading] = ()  # the document's own list
    faults: Sequence[tuple[int, Message]] = ()  # what could not be read, and where it would stand
    is_scanned: bool = False
    identity: str = ""  # a hash of the document's bytes

    @property
    def has_score_sheets(self) -> bool:
        """Whether some pages are handwritten score sheets."""
        return self.is_scanned and any(origin.cell for _, origin in self.origins)

    def origin_at(self, offset: int) -> tuple[int, Origin] | None:
        """Return the start and the origin of the piece that holds this offset, or None for plain text."""
        index = bisect_right(self.origins, offset, key=lambda entry: entry[0])
        return self.origins[max(0, index - 1)] if self.origins else None

    def rivals_in(self, start: int, end: int) -> tuple[RivalLetter, ...]:
        """Return what a recogniser also saw in a stretch of `string`, with the places counted from its start."""
        first = max(0, bisect_right(self.origins, start, key=lambda entry: entry[0]) - 1)
        last = bisect_right(self.origins, end - 1, key=lambda entry: entry[0])
        return tuple(
            rival._replace(place=word_start + rival.place - start)
            for word_start, origin in self.origins[first:last]
            for rival in origin.rivals
            if start <= word_start + rival.place < end
        )

    def edges_of_page(self, page: int) -> tuple[float, float]:
        """Return the left and right edge of the text on this page and its neighbours on the same side of the book."""
        boxes = [origin.box for _, origin in self.origins if origin.page - page in (-2, 0, 2) and origin.box[2]]
        left = min((box[0] for box in boxes), default=0)
        right = max((box[2] for box in boxes), default=1)
        return (left, right) if 0 <= left < right - _NARROWEST_TEXT and right <= 1 else (0, 1)


class Progress(NamedTuple):
    """A report on how much of a document has been read."""

    share: float
    text: Text | None = None  # now and then, as much as there is
    is_whole: bool = False


def covers(spans: list[Span], offset: int) -> bool:
    """Return whether one of the sorted spans holds the offset."""
    index = bisect_right(spans, offset, key=lambda span: span[0])
    return index > 0 and offset < spans[index - 1][1]
