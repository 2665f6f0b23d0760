"""Sets the cells of a score sheet as rows of text, in which each cell is one word."""

from collections.abc import Iterator
from itertools import groupby

from viewer.formats.passages import CELL, Passage, Phrase
from viewer.formats.pdf.drawn_page import DrawnPage
from viewer.formats.text import Origin, WrittenCell

EMPTY_CELL = "___"


def sheet_passages(page: DrawnPage) -> Iterator[Passage]:
    """Yield a row for each move number of a page that is a score sheet, and one for a ringed result."""
    part = f"page {page.number}"
    for index, (number, cells) in enumerate(groupby(page.cells, key=lambda cell: cell.ply // 2 + 1)):
        line = number or index + 1
        phrases = [Phrase(f"{CELL}{number}.", origin=Origin(part, line, page.number))] if number else []
        for cell in cells:
            origin = Origin(part, line, page.number, cell.box, cell.turns, cell=WrittenCell(cell.ply, cell.frames))
            phrases += (Phrase(CELL), Phrase(cell.text or EMPTY_CELL, origin=origin))
        yield Passage(phrases, after_gap=index == 0)
