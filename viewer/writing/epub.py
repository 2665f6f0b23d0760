"""An edition of a book as an EPUB 3, with its diagrams as SVG pictures."""

import time
import uuid
import zipfile
from collections.abc import Iterator
from typing import BinaryIO

from viewer.base.translation import content_language
from viewer.base.work import Work
from viewer.formats.passages import SUBORDINATE
from viewer.formats.text import Heading, Picture
from viewer.reading.prose.book import Diagram
from viewer.writing.book_html import BOOK_STYLE, UNKNOWN_LANGUAGE, body, chapters, media_type, xml_text
from viewer.writing.diagram import BOARD_THEMES, position_svg
from viewer.writing.edition import Edition
from viewer.writing.html import TEXT_STYLE
from viewer.writing.words import pieces_in_words

_XML = '<?xml version="1.0" encoding="utf-8"?>\n'
_XHTML = "application/xhtml+xml"
_CONTAINER = f"""{_XML}<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="EPUB/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>"""
_BOARD_STYLE = ".diagram img.board { width: 16em; }\n"


def write_epub(stream: BinaryIO, edition: Edition, title: str) -> Work[None]:
    """Write the edition to the stream as an EPUB, and yield the share that is done."""
    files: dict[str, str] = {}  # with their media types
    parts = chapters(edition)
    title = xml_text(title) or "Chess"
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:

        def add(name: str, kind: str, data: str | bytes) -> str:
            """Write a file of this media type into the EPUB, list it for the manifest, and return its name."""
            files[name] = kind
            archive.writestr(f"EPUB/{name}", data)
            return name

        def draw(figure: Diagram | Picture) -> str:
            """Add a diagram or picture to the book as a file, and return its image element."""
            if isinstance(figure, Picture):
                name = add(f"picture{len(files)}.{figure.kind}", media_type(figure), figure.data)
                return f'<img src="{name}" alt=""/>'
            assert figure.board
            svg = position_svg(figure.board, None, [], BOARD_THEMES["paper"]._replace(pieces=edition.piece_set))
            name = add(f"diagram{len(files)}.svg", "image/svg+xml", svg)
            words = xml_text(pieces_in_words(figure.board, content_language()))
            return f'<img class="board" src="{name}" alt="{words}" data-fen="{figure.fen}"/>'

        archive.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        archive.writestr("META-INF/container.xml", _CONTAINER)
        add("style.css", "text/css", TEXT_STYLE + BOOK_STYLE + _BOARD_STYLE)
        for number, letters in enumerate(parts):
            add(f"text{number}.xhtml", _XHTML, _page(title, "".join(body(edition, letters, draw))))
            yield number / len(parts)
        contents = "".join(_contents(sorted(edition.book.contents, key=lambda each: each.start), parts))
        contents = contents or f'<ol><li><a href="text0.xhtml">{title}</a></li></ol>'
        add("contents.xhtml", _XHTML, _page(title, f'<nav epub:type="toc">{contents}</nav>'))
        archive.writestr("EPUB/package.opf", _package(title, files, len(parts)))


def _page(title: str, content: str) -> str:
    """Return a whole XHTML page around the content."""
    return f"""{_XML}<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops">
<head><title>{title}</title><link rel="stylesheet" href="style.css"/></head>
<body>
{content}</body>
</html>"""


def _contents(headings: list[Heading], parts: list[range]) -> Iterator[str]:
    """Yield the table of contents as nested HTML lists."""
    depth = 0
    for start, title in headings:
        if not title.strip():
            continue
        level = min(depth + 1, 1 + len(title) - len(title.lstrip(SUBORDINATE)))
        yield "<ol>" if level > depth else "</li>" + "</ol></li>" * (depth - level)
        depth = level
        number = next(number for number, letters in enumerate(parts) if start in letters)
        yield f'<li><a href="text{number}.xhtml#at{start}">{xml_text(title.strip())}</a>\n'
    yield "</li></ol>" * depth


def _package(title: str, files: dict[str, str], texts: int) -> str:
    """Return the EPUB package document, which lists the files and their reading order."""
    properties = {"contents.xhtml": ' properties="nav"'}
    items = "\n".join(
        f'<item id="{name}" href="{name}" media-type="{kind}"{properties.get(name, "")}/>'
        for name, kind in files.items()
    )
    spine = "".join(f'<itemref idref="text{number}.xhtml"/>' for number in range(texts))
    return f"""{_XML}<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">{uuid.uuid4().urn}</dc:identifier><dc:title>{title}</dc:title>
<dc:language>{UNKNOWN_LANGUAGE}</dc:language>
<meta property="dcterms:modified">{time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())}</meta>
</metadata>
<manifest>
{items}
</manifest>
<spine>{spine}</spine>
</package>"""
