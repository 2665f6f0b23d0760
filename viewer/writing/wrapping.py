"""Fills lines with units that must not be broken, such as a move and its number."""

import re

from viewer.game.comments import hide_braces

WIDTH = 79
BREAK = "\n"
# A line that began with % or a tag would mean something else, so those stay with the word before.
_WORD = re.compile(r"(?:\{?\[%[^\[\]]{0,70}\]\S*|\S+)(?:\s+(?:%|\[(?!%))\S*)*|\n")
_lines = re.compile(rf"(?s)(.{{1,{WIDTH}}}|[^\n]+)(?:\n|\Z)").findall  # of units with a line break between each two


def comment_units(comment: str) -> list[str]:
    """Return a comment in braces, cut where a line may break."""
    text = "{" + hide_braces(comment.strip()) + "}"
    if " " not in text and "\n" not in text:
        return [text]
    units = []
    for word in _WORD.findall(text):
        units.append(BREAK if word == "\n" else " ".join(word.split()))
    return units


def fill(units: list[str]) -> str:
    """Return the units joined into lines of at most `WIDTH` letters."""
    lines: list[str] = []
    start = 0
    for end in _breaks(units):
        lines += _lines("\n".join(units[start:end])) or [""]
        start = end + 1
    lines += _lines("\n".join(units[start:]))
    return "\n".join([line.replace("\n", " ") for line in lines])


def _breaks(units: list[str]) -> list[int]:
    return [index for index, unit in enumerate(units) if unit == BREAK] if BREAK in units else []
