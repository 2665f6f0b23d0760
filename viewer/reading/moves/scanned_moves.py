"""Moves and variations as they stand in a text, before they meet a board."""

from __future__ import annotations

from viewer.game.record import Node
from viewer.notation.core.pattern import MovePattern
from viewer.reading.decoding.tokens import Token


class Written:
    """A move as it stands in the text. Its pattern is None if the text there is no move."""

    number: int | None = None
    node: Node | None = None  # once it is played
    after_dots = False  # "7. ...": the number says that Black moves
    token: Token | None = None  # where more is known of it than its text
    after_semicolon: int | None = None
    comment_places: tuple[tuple[str, int], ...] = ()  # as in Node

    def __init__(self, text: str, offset: int, pattern: MovePattern | None, start: int) -> None:
        self.text, self.offset, self.pattern = text, offset, pattern
        self.start = start  # of its move number, if it has one
        self.nags: list[int] = []
        self.comments: list[str] = []
        self.unread: list[str] = []
        self.variations: list[WrittenLine] = []


class WrittenLine:
    def __init__(self, start: int) -> None:
        self.start = self.end = start
        self.lead = Written("", start, None, start)  # holds what stands before the first move
        self.moves: list[Written] = []

    @property
    def last(self) -> Written:
        return self.moves[-1] if self.moves else self.lead


def looks_unread(line: WrittenLine) -> bool:
    """Whether a line was meant as moves, as against words in brackets."""
    return any(move.pattern or move.number or any(c.isdigit() for c in move.text[:6]) for move in line.moves[:3])
