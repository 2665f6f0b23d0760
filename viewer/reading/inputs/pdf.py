"""PDF files, typeset or scanned."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from viewer.reading.inputs.definition import InputFormat, Sample, as_document

if TYPE_CHECKING:
    from viewer.formats.document import DocumentFile, TextReading
    from viewer.formats.text import Text

_HEADER_WITHIN = 1024  # bytes; readers allow some before it


def _recognises(sample: Sample) -> bool:
    """Tell whether a file has a PDF header."""
    start = sample.head[:_HEADER_WITHIN]
    return b"%PDF-" in start and bool(re.search(rb"(?m)^%PDF-\d", start)) and not sample.starts_as_pgn()


def _read_text(document: DocumentFile) -> TextReading:
    """Read the text of a PDF, from the cache if it is there."""
    from viewer.formats.passwords import password_of
    from viewer.formats.pdf.process import page_picture
    from viewer.formats.pdf.reader import pdf_text
    from viewer.formats.scans.page_cache import readers_name
    from viewer.formats.text_cache import cached_text, keep_text

    path = document.as_file()
    identity = document.identity
    document.takes_password = True
    document.draw_page = lambda page, pixels: page_picture(path, page, pixels, password_of(identity))
    recogniser = readers_name()
    text = cached_text(identity) or cached_text(identity, recogniser)
    if not text:
        text = yield from pdf_text(document, path, _pages_in_doubt)
        if not document.password:  # or a locked file's words would lie in the open
            keep_text(text._replace(identity=identity), recogniser if text.is_scanned else "")
    return text


def _pages_in_doubt(text: Text) -> set[int]:
    from viewer.reading.prose.hidden_text import pages_in_doubt  # loads the reader of prose

    return pages_in_doubt(text)


PDF = InputFormat(
    "pdf", _recognises, as_document(_read_text), is_binary=True, media_types={"application/pdf": (".pdf",)}
)
