"""Paragraphs for a word processor or a mail. Those know no style sheets, so each stretch carries its own look."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape
from itertools import groupby

from viewer.writing.blocks import Figure, Paragraph, Role, TextStyle

_MARKUP = {
    TextStyle.PLAIN: "{}",
    TextStyle.MAIN: "<b>{}</b>",
    TextStyle.VARIATION: '<span style="color: #444a54">{}</span>',
    TextStyle.FAINT: '<span style="color: #666d78">{}</span>',
    TextStyle.ITALIC: "<i>{}</i>",
    TextStyle.UNREAD: "<i>{}</i>",
}
_DIAGRAM_WIDTH = 240  # pixels
_INDENT, _DEEPEST_INDENT = 18, 6  # points; levels


def rich_text(heading: Iterable[Paragraph], diagram: str, moves: Iterable[Paragraph | Figure]) -> str:
    """Return a game as HTML for the clipboard, with a `rich_diagram`, or "", between its heading and its moves."""
    paragraphs = (block for block in moves if isinstance(block, Paragraph))
    return "".join(['<meta charset="utf-8">', *map(_paragraph, heading), diagram, *map(_paragraph, paragraphs)])


def rich_diagram(png: bytes, fen: str) -> str:
    """Return a paragraph that holds this picture of a position."""
    source = f"data:image/png;base64,{b64encode(png).decode()}"
    size = f'width="{_DIAGRAM_WIDTH}" height="{_DIAGRAM_WIDTH}"'
    return f'<p style="margin: 4pt 0"><img src="{source}" {size} alt="{fen}" data-fen="{fen}"></p>'


def _paragraph(paragraph: Paragraph) -> str:
    """Return a paragraph as HTML with inline styles."""
    stretches: list[tuple[TextStyle, str]] = []
    for run in paragraph.runs:
        look = TextStyle.MAIN if paragraph.role is Role.HEADING else run.look
        stretches.append((stretches[-1][0] if stretches and run.text == " " else look, escape(run.text)))
    text = "".join(
        _MARKUP[look].format("".join(text for _, text in same))
        for look, same in groupby(stretches, lambda each: each[0])
    )
    return f'<p style="margin: 0 0 4pt {_INDENT * min(paragraph.depth, _DEEPEST_INDENT)}pt">{text}</p>'
