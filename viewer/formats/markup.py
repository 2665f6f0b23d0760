"""The signs with which plain text says bold and italic: Markdown, forum tags, HTML tags and LaTeX."""

import re
from typing import NamedTuple

from viewer.formats.text import Span

_WITHIN = r"(?>[^{0}\n]|\n(?![ \t]*\n)){{1,2000}}+"  # never across an empty line
_BRACED = r"(?>[^{}]|\{[^{}]{0,200}\}){0,5000}+"
_MARKUP = re.compile(
    rf"""(?=[*_`\[<\\\#])(?:
      (?<![\w*])\*\*(?=\S)(?P<bold_stars>{_WITHIN.format("*")})(?<=\S)\*\*
    | \[b\](?P<bold_forum>{_WITHIN.format("[")})\[/b\]
    | <(?:b|strong)>(?P<bold_html>{_WITHIN.format("<")})</(?:b|strong)>
    | \\(?:textbf|mainline)(?:\[[^\]]{{0,80}}\])?\{{(?P<bold_latex>{_BRACED})\}}
    | (?<![\w*])\*(?=[\w(])(?![KQRBNP]t?[\s|])(?P<italic_stars>{_WITHIN.format("*")})(?<=\S)\*(?![\w*])
    | (?<![\w_])_(?=[^\s_|])(?P<italic_lines>{_WITHIN.format("_")})(?<=[^\s|])_(?![\w_])
    | \\(?:textit|emph)\{{(?P<italic_latex>{_BRACED})\}}
    | \\(?:variation|[wb]move|movecomment|texttt|fenboard|(?:sub)*section\*?|chapter\*?)(?:\[[^\]]{{0,80}}\])?
        \{{(?P<plain_latex>{_BRACED})\}}
    | \[(?P<plain_link>[^\[\]\n]{{1,200}})\]\(https?:[^\s()]{{1,2000}}\)
    | `+\w*(?=\n) | `++
    | \[/?(?i:[biu]|pgn|fen|code|quote|url|color|size|font|center)(?:=[^\]\n]{{0,200}})?\]
    | </?(?:[biup]|em|strong|br|code|pre|span|div)(?:[ ][^<>\n]{{0,200}})?/?>
    | \\(?:begin|end|documentclass|usepackage)(?:\[[^\]]{{0,80}}\])?\{{[\w,*]{{1,80}}\}}
    | \\(?:new(?:chess)?game|showboard|chessboard|noindent|par|\\)(?![a-z]) | \\(?=[\#&_%])
    | (?<![^\n])\#{{1,6}}[ ](?=\w)
    )""",
    re.VERBOSE,
)


class Markup(NamedTuple):
    """The spans of a plain text that are markup signs, bold and italic."""

    signs: list[Span]
    bold: list[Span]
    italic: list[Span]


def find_markup(string: str) -> Markup:
    markup = Markup([], [], [])
    pending = [(0, len(string))]
    for start, end in pending:
        for found in _MARKUP.finditer(string, start, end):
            kind = found.lastgroup
            if not kind:
                markup.signs.append(found.span())
                continue
            inner = found.span(kind)
            markup.signs.extend([(found.start(), inner[0]), (inner[1], found.end())])
            {"bold": markup.bold, "italic": markup.italic}.get(kind.partition("_")[0], []).append(inner)
            if start == 0 and end == len(string):  # one kind within another is as deep as people go
                pending.append(inner)
    return Markup(*map(sorted, markup))


def blanked(string: str, spans: list[Span]) -> str:
    """Return the string with spaces over the spans, so that every offset, line and column stays."""
    parts = list[str]()
    done = 0
    for start, end in sorted(spans):
        if end > done:
            parts += (
                string[done:start],
                "\n".join(" " * len(line) for line in string[max(start, done) : end].split("\n")),
            )
            done = end
    return "".join(parts) + string[done:]


def without_markup(string: str) -> str:
    """Return the string with spaces for its markup signs.

    What stands in braces is somebody's comment, and is left as it is.
    """
    if not re.search(r"[*_`\[<\\]", string):
        return string
    comments = [found.span() for found in re.finditer(r"(?<![\w\]])\{[^{}]*+(?:\}|$)", string)]
    return blanked(string, find_markup(blanked(string, comments)).signs)
