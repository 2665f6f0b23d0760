"""A printed page as the worker reports it. Lengths are in points, from the top left corner."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from viewer.formats.text import RivalLetter

SPACE, SAME_LINE = 0.17, 0.55  # a gap, and a step between baselines, as shares of the font's size


class Recognised(NamedTuple):
    """What is known of a word that was read from a picture, beyond its letters."""

    row: int  # in reading order
    box: tuple[float, float, float, float]  # on the picture as it lies, in shares of its sides
    turns: int
    rivals: tuple[RivalLetter, ...]
    sign: tuple[int, int, str] | None  # the span of a capital or a figurine before a square, and its picture in Base64


class TextRun(NamedTuple):
    """Letters in one font, on one baseline, with no wide space among them."""

    text: str
    font: str
    bold: bool
    italic: bool
    size: float
    left: float
    right: float
    baseline: float
    recognised: Recognised | None = None


class DrawnFigure(NamedTuple):
    """A picture or a diagram on a page, with its box."""

    left: float
    top: float
    right: float
    bottom: float
    png: str  # in Base64; empty once there is no room for more
    turns: int = 0
    box: tuple[float, float, float, float] | None = None  # on a scan as it lies, in shares of its sides


class DrawnCell(NamedTuple):
    """A cell of a score sheet, as the network alone reads it."""

    text: str
    ply: int
    frames: str
    box: tuple[float, float, float, float]  # on the picture as it lies, in shares of its sides
    turns: int


class DrawnPage(NamedTuple):
    """The text runs and figures of one printed page."""

    number: int
    width: float
    height: float
    runs: list[TextRun]  # in the order in which they are drawn
    figures: list[DrawnFigure]
    is_a_scan: bool
    fault: str = ""  # the name of a PartFault, which passes through JSON
    is_pending: bool = False  # it is still to be recognised
    cells: Sequence[DrawnCell] = ()  # if it is a score sheet

    @classmethod
    def missing(cls, number: int, fault: str) -> DrawnPage:
        """Return an empty page that stands for one that could not be read."""
        return cls(number, 1, 1, [], [], False, fault)


class OutlineEntry(NamedTuple):
    """One of a PDF's bookmarks, with the place at which it points."""

    title: str
    level: int
    page: int
    top: float | None


WORKERS = 2
_PAGES_OF_THE_FIRST_WORKER = 8  # so that neither a short file nor the first draft waits for another to start


def worker_for(page: int) -> int:
    """Return the number of the worker process that reads this page."""
    return 0 if page <= _PAGES_OF_THE_FIRST_WORKER else page % WORKERS
