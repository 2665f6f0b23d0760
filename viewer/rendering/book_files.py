"""Writes a whole book in one of its four forms. Qt is loaded only for a PDF."""

from __future__ import annotations

from typing import TYPE_CHECKING, BinaryIO

from viewer.base.work import Work
from viewer.writing.book_html import book_as_html
from viewer.writing.edition import Edition
from viewer.writing.epub import write_epub
from viewer.writing.page_setup import PageSetup
from viewer.writing.printout import printed_book

if TYPE_CHECKING:
    from PySide6.QtGui import QFont

_LETTERS_A_PAGE = 3500  # roughly, for the progress bar


def write_book(stream: BinaryIO, edition: Edition, kind: str, title: str, font: QFont | None = None) -> Work[None]:
    """Write the edition as `text`, `html`, `epub` or `pdf`, and yield the share that is done.

    Off the GUI thread, a PDF needs its `font` given.
    """
    if kind == "epub":
        yield from write_epub(stream, edition, title)
    elif kind == "pdf":
        from viewer.rendering.pages import paper_font, start_without_display, write_pdf

        start_without_display()
        letters = len(edition.book.text.string)
        page = edition.style.page if edition.style else PageSetup()
        for pages in write_pdf(stream, printed_book(edition), page, font or paper_font()):
            yield min(1, pages * _LETTERS_A_PAGE / max(1, letters))
    else:
        for text in book_as_html(edition, title) if kind == "html" else edition.as_text():
            stream.write(text.encode("utf-8", "replace"))
            yield 0
