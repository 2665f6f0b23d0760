"""Web pages that a browser saved as one file, with their pictures."""

from __future__ import annotations

from typing import TYPE_CHECKING

from viewer.formats.text import Progress
from viewer.reading.inputs.definition import InputFormat, Sample, as_document

if TYPE_CHECKING:
    from viewer.formats.document import DocumentFile, TextReading

_HEADERS_WITHIN = 2000  # bytes


def _recognises(sample: Sample) -> bool:
    """Tell whether a file is a web page saved as a MIME archive."""
    headers = sample.head[:_HEADERS_WITHIN]
    is_mime = b"multipart/related" in headers and b"MIME-Version:" in headers
    return is_mime and b"text/html" in sample.head and not sample.starts_as_pgn()


def _read_text(document: DocumentFile) -> TextReading:
    from viewer.formats.assembly import assemble
    from viewer.formats.web_archive import web_archive_passages

    yield Progress(0)
    return assemble(web_archive_passages(document.as_bytes()))


WEB_ARCHIVE = InputFormat(
    "web-archive", _recognises, as_document(_read_text), media_types={"multipart/related": (".mhtml", ".mht")}
)
