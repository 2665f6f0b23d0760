"""PDF files, typeset or scanned."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from viewer.reading.inputs.definition import InputFormat, Sample, as_document

if TYPE_CHECKING:
    from viewer.formats.document import DocumentFile, TextReading

_HEADER_WITHIN = 1024  # bytes; readers allow some before it


def _recognises(sample: Sample) -> bool:
    """Tell whether a file has a PDF header."""
    start = sample.head[:_HEADER_WITHIN]
    return b"%PDF-" in start and bool(re.search(rb"(?m)^%PDF-\d", start)) and not sample.starts_as_pgn()


def _read_text(document: DocumentFile) -> TextReading:
    """Read the text of a PDF, from the cache if it is there."""
    from viewer.formats.pdf.reader import pdf_text
    from viewer.formats.text_cache import cached_text, keep_text

    path = document.as_file()
    text = cached_text(document.identity)
    if not text:
        text = yield from pdf_text(path, document.wants_drafts)
        keep_text(text._replace(identity=document.identity))
    return text


PDF = InputFormat(
    "pdf", _recognises, as_document(_read_text), is_binary=True, media_types={"application/pdf": (".pdf",)}
)
