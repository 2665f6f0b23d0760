"""Fills lines with units that must not be broken, such as a move and its number."""

import re

from viewer.game.comments import hide_braces

WIDTH = 79
BREAK = "\n"
# A line that began with % or a tag would mean something else, so those stay with the word before.
_WORD = re.compile(r"(?:\{?\[%[^\[\]]{0,70}\]\S*|\S+)(?:\s+(?:%|\[(?!%))\S*)*|\n")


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
    lines, line, room = [], list[str](), WIDTH + 1
    for unit in units:
        size = len(unit) + 1
        if unit is BREAK or (size > room and line):
            lines.append(" ".join(line))
            line, room = [], WIDTH + 1
        if unit is not BREAK:
            line.append(unit)
            room -= size
    return "\n".join([*lines, " ".join(line)] if line else lines)
