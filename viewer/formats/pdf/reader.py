"""Reads a PDF page by page, and offers what it has so far."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from viewer.formats.assembly import assemble
from viewer.formats.faults import FileFault
from viewer.formats.pdf.drawn_page import DrawnPage, OutlineEntry
from viewer.formats.pdf.lines import TextLine, lines_of
from viewer.formats.pdf.paragraphs import passages_of
from viewer.formats.pdf.process import sheets_of
from viewer.formats.text import Progress, Text
from viewer.game.problems import Unreadable

_FIRST_DRAFT, _GROWTH = 4, 4  # pages; each draft sets all of them again


def pdf_text(path: Path, drafts: bool) -> Generator[Progress, None, Text]:
    """Raises Unreadable."""
    sheets, pages, bookmarks, draft_at = list[DrawnPage](), list[list[TextLine]](), list[OutlineEntry](), _FIRST_DRAFT
    with closing(sheets_of(path)) as answers:
        for sheet, count, bookmarks in answers:
            sheets.append(sheet)
            pages.append(lines_of(sheet))
            is_due = drafts and sheet.number == draft_at and 2 * draft_at < count
            draft_at *= _GROWTH if is_due else 1
            yield Progress(sheet.number / count, assemble(passages_of(sheets, pages, bookmarks)) if is_due else None)
    return whole_text(sheets, pages, bookmarks)


def whole_text(sheets: list[DrawnPage], pages: list[list[TextLine]], outline: list[OutlineEntry]) -> Text:
    if not any(pages) and not any(sheet.figures for sheet in sheets):
        from viewer.pictures.ocr import OcrAdvice, tesseract

        if any(sheet.is_a_scan and sheet.fault for sheet in sheets):
            raise Unreadable(FileFault.OCR_FAILED())
        if not sheets or any(sheet.fault for sheet in sheets):
            raise Unreadable(FileFault.CUT_OFF())
        if not tesseract() and any(sheet.is_a_scan for sheet in sheets):
            raise Unreadable(FileFault.NEEDS_OCR(advice=OcrAdvice.INSTALL_TESSERACT()))
        raise Unreadable(FileFault.NO_BOARD_OR_TEXT())
    text = assemble(passages_of(sheets, pages, outline))
    return text._replace(
        is_scanned=2 * sum(each.is_a_scan for each in sheets if each.stretches) > sum(map(bool, pages))
    )
