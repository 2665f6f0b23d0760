"""An edition of a book as one web page."""

from collections.abc import Iterator
from html import escape

from viewer.formats.text import Kind
from viewer.reading.prose.book import Diagram
from viewer.writing.edition import Edition, Piece
from viewer.writing.html import PAGE_END, inline_diagram, page_start
from viewer.writing.style import Style

_HTML_STYLE = """<style>
.row { margin: 0 0 0 2rem; white-space: pre-wrap; tab-size: 9em; } .row.gap { margin-top: .7em; }
.doubt { text-decoration: underline dotted #a8281e; } nav { columns: 2; font-size: 90%; }
nav a { display: block; }
</style>
"""


def book_as_html(edition: Edition, title: str) -> Iterator[str]:
    yield page_start(edition.style or Style(), title).replace("</head>", _HTML_STYLE + "</head>")
    links = (f'<a href="#at{each.start}">{escape(each.title)}</a>' for each in edition.book.headings)
    yield f"<nav>{''.join(links)}</nav>\n"
    for part in edition.parts(0, len(edition.book.text.string)):
        if isinstance(part, Diagram):
            assert part.board
            yield f'<p class="diagram" align="center">{inline_diagram(part.board, None, [])}</p>\n'
            continue
        words = "".join(map(_as_html, edition.pieces(part)))
        if part.kind is Kind.HEADING:
            yield f'<h2 id="at{part.start + edition.lead(part)}">{words}</h2>\n'
        else:
            kind = f' class="row{" gap" * part.after_gap}"' if part.kind is Kind.ROW else ""
            yield f"<p{kind}>{words}</p>\n"
    yield PAGE_END


def _as_html(piece: Piece) -> str:
    text = escape(piece.text)
    if piece.mention and piece.mention.doubt:
        text = f'<span class="doubt" title="{escape(piece.mention.doubt)}">{text}</span>'
    text = f'<span class="faint">{text}</span>' if piece.is_ours else text
    text = f"<i>{text}</i>" if piece.italic else text
    return f"<b>{text}</b>" if piece.bold else text
