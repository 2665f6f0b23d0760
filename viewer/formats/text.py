"""A whole document, whatever its format: its letters, and how they are laid out."""

from bisect import bisect_right
from enum import Enum, auto
from typing import NamedTuple

Span = tuple[int, int]


class Kind(Enum):
    HEADING = auto()
    PARAGRAPH = auto()  # its line breaks only wrap it
    ROW = auto()  # one line of a table; wide spaces part its cells


class Block(NamedTuple):
    start: int
    end: int
    kind: Kind
    indent: int  # in letters
    after_gap: bool  # an empty line stands above it


class Text(NamedTuple):
    """All lists are in the order of `string`."""

    string: str
    blocks: list[Block]
    bold: list[Span]
    italic: list[Span]
    markup: list[Span]  # signs that only say how the rest looks


def covers(spans: list[Span], offset: int) -> bool:
    index = bisect_right(spans, offset, key=lambda span: span[0])
    return index > 0 and offset < spans[index - 1][1]
