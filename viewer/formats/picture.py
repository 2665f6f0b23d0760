"""A picture as a document: a screenshot, a photograph, or the scan of a page."""

from collections.abc import Generator

from viewer.formats.pdf.drawn_page import DrawnPage
from viewer.formats.pdf.lines import lines_of
from viewer.formats.pdf.photographed import boards_on, with_words
from viewer.formats.pdf.reader import whole_text
from viewer.formats.text import Progress, Text
from viewer.pictures.decoding import pages_of

_POINTS = 800  # that its longer side is taken to measure
_MOSTLY_BOARDS = 0.28  # of the picture; it is then no page of a book


def picture_text(data: bytes) -> Generator[Progress, None, Text]:
    """Read the boards and words of a picture as a `Text`, yielding after each page. It may raise Unreadable."""
    pages = []
    for number, picture in enumerate(pages_of(data), 1):
        scale = _POINTS / max(picture.size)
        width = picture.width * scale
        height = picture.height * scale
        boards = boards_on(picture, scale)
        is_a_page = (
            sum((figure.right - figure.left) * (figure.bottom - figure.top) for figure in boards)
            < _MOSTLY_BOARDS * width * height
        )
        drawn = DrawnPage(number, width, height, [], boards, is_a_page)
        pages.append(with_words(drawn, picture, scale) if is_a_page else drawn)
        yield Progress(0)
    return whole_text(pages, list(map(lines_of, pages)), [])
