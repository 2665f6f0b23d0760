"""Paragraphs for a word processor or a mail. Those know no style sheets, so each stretch carries its own look."""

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
_INDENT, _DEEPEST_INDENT = 18, 6  # points; levels


def rich_text(blocks: Iterable[Paragraph | Figure]) -> str:
    """Return the paragraphs as HTML for the clipboard."""
    return '<meta charset="utf-8">' + "".join(_paragraph(block) for block in blocks if isinstance(block, Paragraph))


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
