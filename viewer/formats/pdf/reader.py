"""Reads a PDF page by page, and offers what it has so far."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from viewer.formats.assembly import assemble
from viewer.formats.faults import FileFault, PartFault
from viewer.formats.pdf.drawn_page import DrawnPage, OutlineEntry
from viewer.formats.pdf.lines import lines_of
from viewer.formats.pdf.paragraphs import passages_of
from viewer.formats.pdf.process import drawn_pages_of, page_scan
from viewer.formats.text import Progress, Text
from viewer.game.problems import Unreadable
from viewer.ocr.engines import OcrAdvice, recogniser_name

if TYPE_CHECKING:
    from PIL import Image

    from viewer.formats.document import DocumentFile

_FIRST_DRAFT, _GROWTH = 4, 4  # pages; each draft sets all of them again


def pdf_text(
    document: DocumentFile, path: Path, pages_in_doubt: Callable[[Text], set[int]]
) -> Generator[Progress, None, Text]:
    """Read a PDF as a `Text`, yielding the progress after each page. It may raise Unreadable.

    A scan's hidden text is kept, but for the pages on which `pages_in_doubt` finds that its moves do not decode.
    """
    pages = list[DrawnPage]()
    outline = list[OutlineEntry]()
    draft_at = _FIRST_DRAFT
    with closing(drawn_pages_of(path, document.password)) as answers:
        for drawn, count, outline in answers:
            pages.append(drawn)
            is_due = document.wants_drafts and drawn.number == draft_at and 2 * draft_at < count
            draft_at *= _GROWTH if is_due else 1
            done = sum(not page.is_pending for page in pages) if drawn.is_pending else drawn.number
            yield Progress(done / count, text_of(pages, outline) if is_due else None)
    if recogniser_name() and any(page.is_a_scan and page.runs for page in pages):
        doubtful = pages_in_doubt(text_of(pages, outline))
        pages = [
            page._replace(is_pending=True) if page.is_a_scan and page.number in doubtful else page for page in pages
        ]
    elif not recogniser_name():
        pages = [page._replace(is_pending=False) if page.is_a_scan and page.runs else page for page in pages]

    def picture_of(number: int) -> Image.Image:
        from viewer.pictures.decoding import pages_of  # loads Pillow

        return next(pages_of(page_scan(path, number, document.password)))

    if any(page.is_pending for page in pages):
        from viewer.formats.scans.reader import recognise_pending  # loads NumPy

        yield from recognise_pending(document, pages, picture_of, lambda pages: text_of(pages, outline))
    return whole_text(pages, outline)


def text_of(pages: list[DrawnPage], outline: Sequence[OutlineEntry] = ()) -> Text:
    """Return the text of the pages, as far as they have been read."""
    if any(page.runs and page.runs[0].recognised for page in pages):
        from viewer.formats.scans.figurines import with_figurines  # loads NumPy

        pages = with_figurines(pages)
    text = assemble(passages_of(pages, list(map(lines_of, pages)), list(outline)))
    written = [page for page in pages if page.runs or page.cells or page.is_pending]
    return text._replace(is_scanned=2 * sum(page.is_a_scan for page in written) > len(written))


def whole_text(pages: list[DrawnPage], outline: Sequence[OutlineEntry] = ()) -> Text:
    """Return the text of all pages, or raise Unreadable with the reason why they have none."""
    if any(page.runs or page.figures or page.cells for page in pages):
        return text_of(pages, outline)
    faults = {page.fault for page in pages if page.fault}
    if PartFault.PAGE_NEEDS_OCR.name in faults:
        raise Unreadable(FileFault.NEEDS_OCR(advice=OcrAdvice.FETCH_MODELS()))
    for fault in (FileFault.OCR_TIMED_OUT, FileFault.OCR_FAILED):
        if fault.name in faults:
            raise Unreadable(fault())
    raise Unreadable(FileFault.CUT_OFF() if faults or not pages else FileFault.NO_BOARD_OR_TEXT())
