"""A book's text with the printer's furniture taken out: page numbers, diagrams and footnotes.

What is taken out is overwritten with spaces, so every offset still points into the source.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from typing import NamedTuple

from viewer.reading.prose.diagrams import Diagram, text_diagrams

_PAGE_FURNITURE = re.compile(
    r"""\{[A-Za-z.]{0,5}[ ]?(?:\d+|[ivxl]+)\} | \[(?i:pg|page|p\.)[ ]?\w{1,5}\] | /\* | \*/ | \f
    | (?:(?<=\n\n)|^(?=[ \t]{3}|[-—\[(]|\d\d))[ \t]*+[-—\[(]?[ ]?\d{1,4}[ ]?[-—\])]?[ \t]*+$
    | ^[ \t]*+(?:\d{1,3}[ \t]{2,}+[A-Z][A-Z .,'-]{7,60}(?<=[A-Z.]{4})
        | (?!GAME|EXAMPLE|NO\b)[A-Z][A-Z.,'-]{2,20}(?:[ ][A-Z.,'-]{1,20}){1,8}[ \t]{2,}+\d{1,3}
      )[ \t]*+$""",
    re.VERBOSE | re.MULTILINE,
)
PICTURE = re.compile(
    r"\[(?i:illustration|diagram|picture|image|fig)[^\[\]]{0,400}\]|^[ \t]*+(?i:diag(?:ram|\.)"
    r"|fig\.)[ ]*+(?:(?i:no)\.[ ]?)?[\dIVXL]*+\w?\.?[ \t]*+$",
    re.MULTILINE,
)
_FOOTNOTE = re.compile(r"\[Footnote(?:[ ](\w{1,4}))?:((?:[^\[\]]++|\[[^\[\]]{0,200}\])*+)\]")
_NOTE_MARK = r"\[\w{1,3}\]|\([a-z]{1,2}\)|[*†‡§]"
_LISTED_NOTE = re.compile(
    rf"^[ \t]*+({_NOTE_MARK})[ ]?(?=[\w\"'])((?:[^\n]++|\n(?![ \t]*+(?:\n|{_NOTE_MARK}|$)))*+)", re.MULTILINE
)
_MARK_IN_TEXT = re.compile(_NOTE_MARK)


class Footnote(NamedTuple):
    place: int  # of its mark
    text: str


class Page:
    def __init__(self, text: str) -> None:
        self.text = text
        self._blank([found.span() for found in _PAGE_FURNITURE.finditer(text)])
        self.footnotes = sorted(self._take_footnotes())
        drawn = list(text_diagrams(self.text))
        pictures = [Diagram(*found.span(), None) for found in PICTURE.finditer(self.text)]
        self._blank([diagram[:2] for diagram in (*drawn, *pictures)])
        self.diagrams: list[Diagram] = []
        for diagram in sorted((*drawn, *pictures), key=lambda each: each.start):
            # A caption is part of the diagram that it touches.
            if (
                self.diagrams
                and not self.text[self.diagrams[-1].end : diagram.start].strip()
                and not (diagram.board and self.diagrams[-1].board)
            ):
                earlier = self.diagrams.pop()
                diagram = Diagram(earlier.start, diagram.end, diagram.board or earlier.board)
            self.diagrams.append(diagram)

    def _blank(self, spans: list[tuple[int, int]]) -> None:
        parts, done = list[str](), 0
        for start, end in sorted(spans):
            if end > done:
                parts += (self.text[done:start], re.sub(r"[^\n]", " ", self.text[max(start, done) : end]))
                done = end
        self.text = "".join(parts) + self.text[done:]

    def _take_footnotes(self) -> list[Footnote]:
        notes = [(found, found[1] and f"[{found[1]}]") for found in _FOOTNOTE.finditer(self.text)]
        notes += [(found, found[1]) for found in _LISTED_NOTE.finditer(self.text)]
        own_marks = {found.start(1) for found, _ in notes}
        marks: dict[str, list[int]] = {}
        for sign in _MARK_IN_TEXT.finditer(self.text):
            if sign.start() not in own_marks and self.text[max(0, sign.start() - 2) : sign.start()].strip():
                marks.setdefault(sign[0], []).append(sign.start())
        taken, spans = [], []
        for found, mark in notes:
            earlier = marks.get(mark or "", [])
            if index := bisect_left(earlier, found.start()):
                place = earlier.pop(index - 1)
                spans.append((place, place + len(mark or "")))
            elif found.re is _FOOTNOTE:
                place = found.start()
            else:
                continue
            taken.append(Footnote(place, found[2]))
            spans.append(found.span())
        self._blank(spans)
        return taken

    def footnotes_between(self, start: int, end: int) -> list[Footnote]:
        return self.footnotes[bisect_left(self.footnotes, (start,)) : bisect_left(self.footnotes, (end,))]

    def diagram_between(self, start: int, end: int) -> Diagram | None:
        """The last one."""
        index = bisect_left(self.diagrams, end, key=lambda diagram: diagram.start)
        return self.diagrams[index - 1] if index and self.diagrams[index - 1].start >= start else None
