"""Pairs footnotes with their marks."""

import re
from bisect import bisect_left
from itertools import islice
from typing import NamedTuple

from viewer.formats.text import Span

_FOOTNOTE = re.compile(r"\[Footnote(?:[ ](\w{1,4}))?:((?>[^\[\]]++|\[[^\[\]]{0,200}\])*+)\]")
_SIGN_MARK = r"\[\w{1,3}\]|\([a-z]{1,2}\)|[⁰¹²³⁴-⁹]{1,3}\)?|[*†‡§](?:\*{0,2}\))?"
_NUMBER_MARK = r"\(\d{1,2}\)"
_NUMBERED_LINE = re.compile(r"(?:\A|\n)[ \t]*+\d{1,3}[. ]")
_is_a_capture = re.compile(r"(?<=\w)\*[a-h][1-8]").match
_LONGEST_ROW = 120


class Footnote(NamedTuple):
    """The place of a footnote's mark, and the span of its text."""

    mark: int  # where the text refers to it
    start: int
    end: int


def find_footnotes(text: str) -> tuple[list[Footnote], list[Span]]:
    """Return the footnotes in the order of their marks, and all that they and their marks take up."""
    notes = [(found, found[1] and f"[{found[1]}]") for found in _FOOTNOTE.finditer(text)]
    any_mark = _SIGN_MARK if _numbers_moves_in_brackets(text) else f"{_SIGN_MARK}|{_NUMBER_MARK}"
    listed = rf"(?m)^[ \t]*+({any_mark})[ ]?(?=[\w\"'])((?>[^\n]++|\n(?![ \t]*+(?:\n|{any_mark}|$)))*+)"
    notes += [(found, found[1]) for found in re.finditer(listed, text)]
    own_marks = {found.start(1) for found, _ in notes}
    marks: dict[str, list[int]] = {}
    wanted = "|".join(sorted({re.escape(mark) for _, mark in notes if mark}, key=len, reverse=True))
    for sign in re.finditer(wanted, text) if wanted else ():
        if sign.start() not in own_marks and _may_be_a_mark(text, sign):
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


def _numbers_moves_in_brackets(text: str) -> bool:
    marks = len(re.findall(_NUMBER_MARK, text))
    return next(islice(_NUMBERED_LINE.finditer(text), marks, None), None) is None


def _may_be_a_mark(text: str, sign: re.Match[str]) -> bool:
    """Return whether a sign may refer to a footnote: it stands close behind something, and is no capture sign.

    Prose counts its points with "(1)" too, so that must be in a row of moves.
    """
    if _is_a_capture(text, sign.start()):
        return False
    line = text[max(0, sign.start() - _LONGEST_ROW) : sign.start()].rpartition("\n")[2]
    return bool(line[-2:].strip()) and (not re.fullmatch(_NUMBER_MARK, sign[0]) or bool(_NUMBERED_LINE.match(line)))
