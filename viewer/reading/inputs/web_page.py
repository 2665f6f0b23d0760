"""Web pages, whole or in part."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from viewer.formats.decoding import stated_encoding
from viewer.formats.text import Progress
from viewer.reading.inputs.definition import InputFormat, Sample, as_document
from viewer.reading.inputs.markdown import MARKDOWN

if TYPE_CHECKING:
    from viewer.formats.document import DocumentFile, TextReading

_MEDIA_TYPES = {"text/html": (".html", ".htm"), "application/xhtml+xml": (".xhtml",)}
_PREAMBLE = rb"(?is)(?:\xef\xbb\xbf)?(?>\s|<\?xml[^>]*>|<!--.*?-->)*+"
_PAGE = _PREAMBLE + rb"<(?:!doctype\s+html|(?:html|head|body|meta|title|style)[\s>])"
_PART_OF_A_PAGE = _PREAMBLE + rb"<(?:div|table|h[1-6]|section|article|p|ol|center)[\s>]"
_ANY_ELEMENT = rb"(?i)</(?:p|a|b|pre|td|div|body)>|<br"
_PGN_IN_HTML = rb'(?i)(?:\xef\xbb\xbf)?(?>\s|<[^<>]*+>)*+\[\w+ +(?:"|&quot;)[^\n<]*\][ \t]*<(?:br|/p|/div)\b'


def _recognises(sample: Sample) -> bool:
    """Tell whether a file is an HTML page or a part of one."""
    head = sample.head
    if b"<" not in head:
        return False
    if re.match(_PGN_IN_HTML, head):
        return True
    if sample.starts_as_pgn() or sample.name.endswith(MARKDOWN.suffixes):
        return False
    if re.match(_PAGE, head):
        return True
    if sample.name.endswith(_MEDIA_TYPES["text/html"]) and re.search(_ANY_ELEMENT, head):
        return True
    return bool(re.match(_PART_OF_A_PAGE, head)) and not sample.holds_pgn()


def _read_text(document: DocumentFile) -> TextReading:
    from viewer.formats.assembly import assemble
    from viewer.formats.html import PageReader
    from viewer.formats.trees import page_text

    yield Progress(0)
    data = document.as_bytes()
    page = page_text(data, document.content.encoding, document.guessed_encoding())
    return assemble(PageReader(document.resources()).read(page))


_open = as_document(_read_text, guesses_encoding=lambda content: not stated_encoding(content.head))
WEB_PAGE = InputFormat("web-page", _recognises, _open, media_types=_MEDIA_TYPES)
