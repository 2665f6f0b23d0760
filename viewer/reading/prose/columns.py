"""Two pairs of columns side by side are put one below the other, so that the moves stand in their order."""

from __future__ import annotations

import re

from viewer.reading.excerpt import Collage, Excerpt

_ROW = re.compile(r"[ \t]*(\d{1,3})[.)]?[ \t]+\S")
_LATER_NUMBER = re.compile(
    r"(?:(?<=\S)(?:[ ]{2,}+|[ ]*+[\t|][ \t]*+)(?=(\d{1,3})[.)]?[ \t]+[^\s\d])|(?<=\S)[ ](?=(\d{1,3})\.[ \t]+[^\s\d]))"
)


def _halves(line: str) -> tuple[int, int, int] | None:
    """The number that a row starts with, the first greater one after it, and where that one stands."""
    row = _ROW.match(line) if len(line) < 200 else None
    for later in _LATER_NUMBER.finditer(line, row.end()) if row else ():
        if row and (number := int(later[1] or later[2])) != int(row[1]):
            return int(row[1]), number, later.end()
    return None


def unfolded(excerpt: Excerpt) -> Excerpt:
    """`excerpt` itself if it has no such columns."""
    pieces: list[tuple[str, int]] = []
    right: list[tuple[str, int]] = []
    lines, offset, previous = excerpt.text.split("\n"), 0, None
    halves = [*map(_halves, lines), None]
    for index, line in enumerate(lines):
        here = halves[index]
        below = halves[index + 1] or (
            halves[index + 2] if index + 2 < len(lines) and not lines[index + 1].strip() else None
        )
        row = _ROW.match(line)
        if right and line.strip() and not (row and previous is not None and int(row[1]) == previous + 1):
            pieces += right
            right = []
        if here and here[1] > here[0] + 1 and (right or (below and (below[0], below[1]) == (here[0] + 1, here[1] + 1))):
            indent = line[: len(line) - len(line.lstrip())]
            pieces.append((line[: here[2]].rstrip() + "\n", offset))
            right.append((indent + line[here[2] :] + "\n", offset + here[2] - len(indent)))
        else:
            pieces.append((line + "\n", offset))
        previous = int(row[1]) if row else previous
        offset += len(line) + 1
    return Collage(excerpt, pieces + right, joint="") if len(pieces) + len(right) > len(lines) else excerpt
