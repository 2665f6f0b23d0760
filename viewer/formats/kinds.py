"""Tells a document from plain text by how it begins. Only Markdown and a scrap of HTML may need their name."""

import re
from enum import Enum, auto


class Format(Enum):
    PDF = auto()
    ARCHIVED = auto()  # EPUB or Word
    HTML = auto()
    WEB_ARCHIVE = auto()
    MARKDOWN = auto()
    PICTURE = auto()


# With their media types, for the File dialog and for "Open with".
DOCUMENT_TYPES = {
    "application/pdf": (".pdf",),
    "application/epub+zip": (".epub",),
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": (".docx",),
    "text/html": (".html", ".htm"),
    "application/xhtml+xml": (".xhtml",),
    "multipart/related": (".mhtml", ".mht"),
    "text/markdown": (".md", ".markdown"),
}
DOCUMENT_SUFFIXES = tuple(suffix for suffixes in DOCUMENT_TYPES.values() for suffix in suffixes)
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff")
_PICTURE = rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0\0\0\0|II\*\0|MM\0\*"
_FIRST_MEMBER = (
    rb"(?s)PK\x03\x04.{26}(?:mimetype|META-INF/|OEBPS/|OPS/|EPUB/|\[Content_Types]|_rels/|word/|docProps/|customXml/)"
)
_PREAMBLE = rb"(?is)(?:\xef\xbb\xbf)?(?:\s|<\?xml[^>]*>|<!--.*?-->)*+"
_PAGE = _PREAMBLE + rb"<(?:!doctype\s+html|(?:html|head|body|meta|title|style)[\s>])"
_PART_OF_A_PAGE = _PREAMBLE + rb"<(?:div|table|h[1-6]|section|article|p|ol|center)[\s>]"
_TAG = rb"[ \t]*\[\w+ +\""
_PGN = rb"(?:\xef\xbb\xbf)?(?:\s|[;%][^\n]*+)*+" + _TAG
_TAGS_IN_HTML = rb'(?i)(?:\xef\xbb\xbf)?(?:\s|<[^<>]*+>)*+\[\w+ +(?:"|&quot;)[^\n<]*\][ \t]*<(?:br|/p|/div)\b'
_PICTURE_IN_MARKDOWN = rb"!\[[^\]\n]*+\]\([^)\n]++\)"
_SURVEYED = 1 << 16


def format_of(name: str, head: bytes) -> Format | None:
    """Where the signs are weak, text with PGN's tags stays what it has always been."""
    name, head = name.lower(), head[:_SURVEYED]
    if head.startswith(b"PK"):
        holds_games = re.match(rb"(?is).{30}[\w/ .-]{1,200}\.(?:pgn|txt|fen|epd)", head)
        is_ours = re.match(_FIRST_MEMBER, head) or name.endswith((".epub", ".docx"))
        return Format.ARCHIVED if is_ours and not holds_games else None
    if re.match(_PICTURE, head):
        return Format.PICTURE
    if re.match(_TAGS_IN_HTML, head):
        return Format.HTML
    if re.match(_PGN, head):
        return None
    if b"%PDF-" in head[:1024] and re.search(rb"(?m)^%PDF-\d", head[:1024]):
        return Format.PDF
    if name.endswith(DOCUMENT_TYPES["text/markdown"]):
        return Format.MARKDOWN
    if b"<" in head[:1000] and re.match(_PAGE, head):
        return Format.HTML
    if b"multipart/related" in head[:2000] and b"MIME-Version:" in head[:2000] and b"text/html" in head:
        return Format.WEB_ARCHIVE
    if name.endswith(DOCUMENT_TYPES["text/html"]) and re.search(rb"(?i)</(?:p|a|b|pre|td|div|body)>|<br", head):
        return Format.HTML
    if re.search(b"\n" + _TAG, head) and b"\n```" not in head:
        return None
    if b"<" in head[:1000] and re.match(_PART_OF_A_PAGE, head):
        return Format.HTML
    return Format.MARKDOWN if b"![" in head and re.search(_PICTURE_IN_MARKDOWN, head) else None
