"""Markdown, by way of the web page that it stands for."""

import re
import textwrap

from markdown_it import MarkdownIt

from viewer.formats.assembly import check_length
from viewer.formats.html import PageReader
from viewer.formats.passages import Passage
from viewer.formats.resource_loaders import ResourceLoader

_LINE = "data-line"
_SHORT_LINE = 45  # letters
_PGN = re.compile(r'(?m)^(?:\[\w+ +".*\n)+\n*(?:(?![#`~]).+\n?)*')
_INLINE_PICTURE = re.compile(r"data:[\w/+;=.-]{1,100},[\w+/=]++")
_FOOTNOTE = re.compile(r"\[\^(\w{1,3})\]:?")
_ATTRIBUTES = re.compile(
    r"(?m)(?:[ ]|(?<=\)))\{(?:[#.]|width=)[^{}\n]{0,200}\}$|^:::.*"
)  # pandoc's, after a heading or a picture


def markdown_passages(text: str, loader: ResourceLoader) -> list[Passage]:
    check_length(len(_INLINE_PICTURE.sub("", text)))
    # "1. e4 e5" is no list: one would renumber its moves, and cut a game wherever a line begins with a number.
    parser = MarkdownIt("commonmark").enable("table").disable("list")
    text = _PGN.sub(lambda pgn: textwrap.indent(pgn[0], "    "), text)  # as code, whose signs and line ends stay
    tokens = parser.parse(_ATTRIBUTES.sub("", _FOOTNOTE.sub(r"[\1]", text)))
    for token in tokens:
        if token.map and token.nesting >= 0:
            token.attrSet(_LINE, token.map[0] + 1)
        lines = token.content.split("\n")
        breaks = (child for child in token.children or () if child.type in ("softbreak", "hardbreak"))
        for child, above, below in zip(breaks, lines, lines[1:], strict=False):
            if _ends_on_purpose(above, below):
                child.type = "hardbreak"
    return PageReader(loader, _LINE).read(parser.renderer.render(tokens, parser.options, {}))


def _ends_on_purpose(line: str, following: str) -> bool:
    """Return whether a line break is meant: before an item of a list, or after a short line such as a row of moves."""
    return following.lstrip().startswith(("- ", "* ", "+ ")) or len(line) + len(following.split(" ")[0]) < _SHORT_LINE
