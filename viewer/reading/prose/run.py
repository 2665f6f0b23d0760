"""A run of numbered moves in a book, and how prominently it is printed."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from viewer.notation.core.pattern import MovePattern
from viewer.notation.dialect import Dialect


class Prominence(IntEnum):
    ASIDE = 0  # in brackets, or after "if", "better is" and the like
    IN_PROSE = 1
    OPENS_PARAGRAPH = 2
    DISPLAYED = 3  # set off from the prose


class Printed(NamedTuple):
    ply: int
    start: int  # of its number, if it has one
    offset: int
    end: int
    marks_end: int
    pattern: MovePattern | None

    def shifted(self, by: int) -> Printed:
        return Printed(self.ply, self.start + by, self.offset + by, self.end + by, self.marks_end + by, self.pattern)


class Run:
    def __init__(self, moves: list[Printed], dialect: Dialect) -> None:
        self.moves, self.dialect = moves, dialect
        self.prominence = Prominence.IN_PROSE
        self.tabular = False  # a row to a line

    @property
    def first_ply(self) -> int:
        return self.moves[0].ply

    @property
    def next_ply(self) -> int:
        return self.moves[-1].ply + 1

    @property
    def start(self) -> int:
        return self.moves[0].start

    @property
    def end(self) -> int:
        return self.moves[-1].marks_end

    def renumber(self, first_ply: int) -> None:
        shift = first_ply - self.first_ply
        self.moves = [move._replace(ply=move.ply + shift) for move in self.moves]
