"""The titles that divide a book, and where the words that introduce a game begin."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right

_HEADING = re.compile(
    r"""(?:\A|(?<=\S)[ \t]*+\n[ \t]*+\n)[ \t\n]*+(?P<title>
        (?:GAME|Game|EXAMPLE|Example|CHAPTER|Chapter|PART|Problem|PROBLEM|Position|Ending|No\.|NO\.)
        [ ]*+(?:THE\b|the\b|N[Oo]\b|[\dIVXL]+\b)
      | (?:\*[ ]*+){3} | (?i:white)[ ]?:[^\n]*\n?[^\n]*?(?i:black)[ ]?:
      | [A-Z][A-Z'.,-]{3,}(?:[ ][A-Z'.,-]+){1,12}[ ]*+(?:\n|$)
    )""",
    re.VERBOSE,
)
_PARAGRAPH_GAP = re.compile(r"\n[ \t]*+\n\s*+")
_LONGEST_INTRODUCTION, _MOST_WORDS = 1200, 200


class Sections:
    def __init__(self, text: str) -> None:
        self._text = text
        self._headings = [found.start("title") for found in _HEADING.finditer(text)]

    def heading_between(self, start: int, end: int) -> int | None:
        index = bisect_left(self._headings, start)
        return self._headings[index] if index < len(self._headings) and self._headings[index] < end else None

    def introduction(self, start: int, after: int) -> int:
        """Where the words that introduce the moves at `start` begin: at a title, or else a paragraph or two above."""
        near = self._headings[bisect_left(self._headings, after) : bisect_right(self._headings, start)]
        near = [heading for heading in near if start - heading < 4000 and self._words(heading, start) < _MOST_WORDS]
        while len(near) > 1 and (self._words(near[0], near[1]) > 15 or len(near) > 3):
            near.pop(0)
        if near:
            return near[0]
        gaps = _PARAGRAPH_GAP.finditer(self._text, max(after, start - _LONGEST_INTRODUCTION), start)
        paragraphs = [gap.end() for gap in gaps if gap.end() < start]
        if short := [place for place in paragraphs[-3:] if self._words(place, start) < 25]:
            return min(short)
        if after:
            return paragraphs[-1] if paragraphs else start
        return 0 if start < _LONGEST_INTRODUCTION else start

    def _words(self, start: int, end: int) -> int:
        return len(self._text[start:end].split())


def title_in(heading: str) -> str:
    """The first words of a heading that is a title, as against a sentence that leads in."""
    titles = [line for line in heading.split("\n") if _HEADING.match(line + "\n") and ":" not in line[:8]]
    best = min(titles, key=lambda title: not re.match(r"(?i)game |example |no\.", title), default="")
    return re.split(r"\.?--|—", best)[0].strip(" .")[:60]
