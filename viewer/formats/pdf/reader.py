"""Reads a PDF page by page, and offers what it has so far."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from viewer.formats.assembly import assemble
from viewer.formats.faults import FileFault
from viewer.formats.pdf.drawn_page import DrawnPage, OutlineEntry
from viewer.formats.pdf.lines import TextLine, lines_of
from viewer.formats.pdf.paragraphs import passages_of
from viewer.formats.pdf.process import drawn_pages_of
from viewer.formats.text import Progress, Text
from viewer.game.problems import Unreadable

_FIRST_DRAFT, _GROWTH = 4, 4  # pages; each draft sets all of them again


def pdf_text(path: Path, drafts: bool) -> Generator[Progress, None, Text]:
    """Read a PDF as a `Text`, yielding the progress after each page. It may raise Unreadable."""
    drawn_pages = list[DrawnPage]()
    pages = list[list[TextLine]]()
    bookmarks = list[OutlineEntry]()
    draft_at = _FIRST_DRAFT
    with closing(drawn_pages_of(path)) as answers:
        for drawn, count, bookmarks in answers:
            drawn_pages.append(drawn)
            pages.append(lines_of(drawn))
            is_due = drafts and drawn.number == draft_at and 2 * draft_at < count
            draft_at *= _GROWTH if is_due else 1
            yield Progress(
                drawn.number / count, assemble(passages_of(drawn_pages, pages, bookmarks)) if is_due else None
            )
    return whole_text(drawn_pages, pages, bookmarks)


def whole_text(drawn_pages: list[DrawnPage], pages: list[list[TextLine]], outline: list[OutlineEntry]) -> Text:
    """Return the text of all pages, or raise Unreadable with the reason why they have none."""
    if not any(pages) and not any(drawn.figures for drawn in drawn_pages):
        from viewer.pictures.ocr import OcrAdvice, tesseract  # loads Pillow and NumPy

        if any(drawn.is_a_scan and drawn.fault for drawn in drawn_pages):
            raise Unreadable(FileFault.OCR_FAILED())
        if not drawn_pages or any(drawn.fault for drawn in drawn_pages):
            raise Unreadable(FileFault.CUT_OFF())
        if not tesseract() and any(drawn.is_a_scan for drawn in drawn_pages):
            raise Unreadable(FileFault.NEEDS_OCR(advice=OcrAdvice.INSTALL_TESSERACT()))
        raise Unreadable(FileFault.NO_BOARD_OR_TEXT())
    text = assemble(passages_of(drawn_pages, pages, outline))
    return text._replace(
        is_scanned=2 * sum(drawn.is_a_scan for drawn in drawn_pages if drawn.runs) > sum(map(bool, pages))
    )
