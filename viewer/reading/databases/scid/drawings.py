"""Turns the arrows and marked squares in Scid's comments into the commands that other programs read."""

import re

_DRAWING = re.compile(
    r"\[%(?:draw[ ,]+(?:arrow|full|square|circle|disk)|draw|arrow|mark)[ ,]+([a-h][1-8])(?:[ ,]*([a-h][1-8]))?"
    r"(?:[ ,]+([\w#]+))? *\]"
)
_NEAREST_COLOURS = {"green": "G", "yellow": "Y", "orange": "Y", "blue": "B", "cyan": "B", "purple": "B"}


def with_usual_drawings(comment: str) -> str:
    """Return the comment with `%cal` and `%csl`. A letter or sign drawn on a square has no equal, and stays."""
    return _DRAWING.sub(_as_usual_command, comment) if "[%" in comment else comment


def _as_usual_command(drawing: re.Match[str]) -> str:
    tail, head, colour = drawing.groups("")
    letter = next((letter for name, letter in _NEAREST_COLOURS.items() if name in colour.lower()), "R")
    return f"[%cal {letter}{tail}{head}]" if head else f"[%csl {letter}{tail}]"
