"""An edition of a book as HTML. The web page and the EPUB share it, so it is XHTML."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from html import escape
from itertools import groupby, pairwise

from viewer.base.translation import content_language, in_language
from viewer.formats.text import Block, BlockKind, Picture
from viewer.game.problems import printable
from viewer.reading.prose.book import Diagram
from viewer.writing.blocks import Figure
from viewer.writing.edition import Edition, Fragment
from viewer.writing.html import PAGE_END, inline_diagram, page_start

Draw = Callable[[Diagram | Picture], str]
BOOK_STYLE = """
table.rows { margin: 8px 0 8px 28px; }
.doubt { text-decoration: underline dotted #a8281e; }
.diagram { text-align: center; }
.diagram img { max-width: 100%; max-height: 24em; }
"""
_PAGE_STYLE = f"<style>{BOOK_STYLE}nav {{ columns: 2; font-size: 90%; }} nav a {{ display: block; }}\n</style>\n"
_CELL_WIDTH = 150  # pixels
_CHAPTER_LETTERS = 40_000
UNKNOWN_LANGUAGE = "und"  # the book's words are its author's, whatever language the window speaks


def book_as_html(edition: Edition, title: str) -> Iterator[str]:
    """Yield the pieces of one web page that holds the whole book."""
    yield page_start(title, edition.piece_set, UNKNOWN_LANGUAGE).replace("</head>", _PAGE_STYLE + "</head>")
    links = (f'<a href="#at{each.start}">{xml_text(each.title)}</a>' for each in edition.book.contents)
    yield f"<nav>{''.join(links)}</nav>\n"
    yield from body(edition, range(len(edition.book.text.string)), _inline)
    yield PAGE_END


def _inline(figure: Diagram | Picture) -> str:
    """Return HTML that embeds a diagram or a picture."""
    if isinstance(figure, Picture):
        return f'<img src="data:{media_type(figure)};base64,{b64encode(figure.data).decode()}" alt=""/>'
    assert figure.board
    return inline_diagram(Figure(figure.board, fen=figure.fen, language=content_language()))


def media_type(picture: Picture) -> str:
    return "image/svg+xml" if picture.kind == "svg" else f"image/{picture.kind}"


def chapters(edition: Edition) -> list[range]:
    """Return the stretches of the text that become an EPUB's files: each begins at a heading, and is not too short."""
    book = edition.book
    starts = [0]
    blocks = {block.start + lead: block.start for block in book.text.blocks for lead in (0, edition.lead(block))}
    for heading in sorted(book.contents):
        if heading.start - starts[-1] > _CHAPTER_LETTERS and heading.start in blocks:
            starts.append(blocks[heading.start])
    return [range(start, end) for start, end in pairwise([*starts, len(book.text.string)])]


def body(edition: Edition, letters: range, draw: Draw) -> Iterator[str]:
    """Yield the HTML of a stretch of the book. Each place that the contents name gets an id, such as `at120`."""
    places = sorted({each.start for each in edition.book.contents if each.start in letters}, reverse=True)

    def ids(end: int) -> str:
        """Return the anchors not yet written for places before `end`."""
        anchors = ""
        while places and places[-1] < end:
            anchors += f'<a id="at{places.pop()}"></a>'
        return anchors

    for is_row, parts in groupby(edition.parts(letters.start, letters.stop), _is_a_row):
        if is_row:
            rows = [(ids(part.end), _cells(edition.pieces(part))) for part in parts if isinstance(part, Block)]
            yield _table(rows)
            continue
        for part in parts:
            if isinstance(part, Block):
                tag = "h2" if part.kind is BlockKind.HEADING else "p"
                yield f"<{tag}>{ids(part.end)}{''.join(map(_as_html, edition.pieces(part)))}</{tag}>\n"
            else:
                yield f'<p class="diagram">{ids(part.end)}{draw(part)}</p>\n'


def _is_a_row(part: Block | Diagram | Picture) -> bool:
    return isinstance(part, Block) and part.kind is BlockKind.ROW


def _cells(pieces: Iterable[Fragment]) -> list[str]:
    """Split a row's fragments at tabs into the HTML of its cells."""
    cells = [""]
    for piece in pieces:
        first, *others = (_as_html(piece._replace(text=text)) if text else "" for text in piece.text.split("\t"))
        cells[-1] += first
        cells += others
    return cells


def _table(rows: list[tuple[str, list[str]]]) -> str:
    """Return an HTML table of rows, each given as its anchors and cells."""
    columns = max(len(cells) for _, cells in rows)
    lines = []
    for ids, (*cells, last) in rows:
        narrow = "".join(f'<td style="width: {_CELL_WIDTH}px">{cell}</td>' for cell in cells)
        lines.append(f'<tr>{narrow}<td colspan="{columns - len(cells)}">{ids}{last}</td></tr>\n')
    return f'<table class="rows">\n{"".join(lines)}</table>\n'


def xml_text(text: str) -> str:
    """Return the text escaped, and without the control characters that XML forbids."""
    return escape(
        text if text.isprintable() else "".join(each if each in "\u2003\xa0" else printable(each) for each in text)
    )


def _as_html(piece: Fragment) -> str:
    text = xml_text(piece.text)
    if piece.mention and piece.mention.doubt:
        with in_language(content_language()):
            doubt = str(piece.mention.doubt)
        text = f'<span class="doubt" title="{xml_text(doubt)}">{text}</span>'
    text = f'<span class="faint">{text}</span>' if piece.is_ours else text
    text = f"<i>{text}</i>" if piece.italic else text
    return f"<b>{text}</b>" if piece.bold else text
