"""Pairs footnotes with their marks."""

import re
from bisect import bisect_left
from typing import NamedTuple

from viewer.formats.text import Span

_FOOTNOTE = re.compile(r"\[Footnote(?:[ ](\w{1,4}))?:((?:[^\[\]]++|\[[^\[\]]{0,200}\])*+)\]")
_NOTE_MARK = r"\[\w{1,3}\]|\([a-z]{1,2}\)|[*†‡§]"
_LISTED_NOTE = re.compile(
    rf"^[ \t]*+({_NOTE_MARK})[ ]?(?=[\w\"'])((?:[^\n]++|\n(?![ \t]*+(?:\n|{_NOTE_MARK}|$)))*+)", re.MULTILINE
)
_MARK_IN_TEXT = re.compile(_NOTE_MARK)


class Footnote(NamedTuple):
    mark: int  # where the text refers to it
    start: int
    end: int


def find_footnotes(text: str) -> tuple[list[Footnote], list[Span]]:
    """The footnotes in the order of their marks, and all that they and their marks take up."""
    notes = [(found, found[1] and f"[{found[1]}]") for found in _FOOTNOTE.finditer(text)]
    notes += [(found, found[1]) for found in _LISTED_NOTE.finditer(text)]
    own_marks = {found.start(1) for found, _ in notes}
    marks: dict[str, list[int]] = {}
    for sign in _MARK_IN_TEXT.finditer(text):
        if sign.start() not in own_marks and text[max(0, sign.start() - 2) : sign.start()].strip():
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
        taken.append(Footnote(place, *found.span(2)))
        spans.append(found.span())
    return sorted(taken), spans
