"""Pictures as a document: a screenshot, a photograph, or the scans of a book's pages."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from PIL import Image

from viewer.formats.pdf.drawn_page import DrawnPage
from viewer.formats.pdf.reader import text_of, whole_text
from viewer.formats.scans.reader import recognise_pending
from viewer.formats.text import Progress, Text
from viewer.pictures.decoding import page_at, page_count

if TYPE_CHECKING:
    from viewer.formats.document import DocumentFile


class PictureFile(NamedTuple):
    """One file of pictures, which is read when it is needed."""

    name: str
    read: Callable[[], bytes]


def picture_text(document: DocumentFile, files: Sequence[PictureFile]) -> Generator[Progress, None, Text]:
    """Read the boards and words of pictures as a `Text`, yielding the progress. It may raise Unreadable."""
    count = page_count(files[0].read()) if len(files) == 1 else len(files)
    pages = [DrawnPage(number, 1, 1, [], [], is_a_scan=True, is_pending=True) for number in range(1, count + 1)]
    yield from recognise_pending(
        document, pages, lambda number: page_of_pictures(files, number), text_of, may_be_diagrams=True
    )
    return whole_text(pages)


def page_of_pictures(files: Sequence[PictureFile], number: int) -> Image.Image:
    """Return the page with this number, counted from 1."""
    if len(files) == 1:
        return page_at(files[0].read(), number - 1)
    return page_at(files[number - 1].read(), 0)
