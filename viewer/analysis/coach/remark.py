"""Defines a remark of the coach, and builds its arrows and circles."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

import chess

from viewer.analysis.coach.wording import Value, Wording, clause, frame
from viewer.game.comments import Shape
from viewer.game.record import Node


class Topic(IntEnum):
    """What a remark is about, the most important first."""

    VERDICT = auto()
    BETTER = auto()
    ENDING = auto()
    DOOMED = auto()  # mate was coming anyway
    BLUNDER = auto()
    SACRIFICE = auto()
    FORCED_MATE = auto()
    MATE_THREAT = auto()
    TACTIC = auto()
    PIN = auto()
    HANGING = auto()
    MISSED = auto()
    OPENING = auto()
    CAPTURE = auto()
    THREAT = auto()
    DEFENCE = auto()
    POSITION = auto()


def topics_after(topic: Topic) -> tuple[Topic, ...]:
    """Return the topics that are less important than this one."""
    return tuple(other for other in Topic if other > topic)


class Remark(NamedTuple):
    """One thing that the coach says about a move, with the shapes that show it on the board."""

    topic: Topic
    wording: Wording
    shapes: Sequence[Shape] = ()
    covers: tuple[Topic, ...] = ()  # what it leaves no need to say
    proof: Wording | None = None  # the moves that bear it out, which a summary leaves out
    claim: Node | None = None  # a move that it takes to be good, which an engine can check
    mates: bool = False  # it announces a forced mate
    is_silent: bool = False  # it was said before, and only keeps lesser remarks from being made

    @property
    def is_clause(self) -> bool:
        """Whether the wording needs a subject in front of it."""
        return self.wording.table == "clauses"

    @property
    def is_verdict(self) -> bool:
        """Whether it calls the move a mistake."""
        return self.topic is Topic.VERDICT

    @property
    def sentence(self) -> Wording:
        """The remark as a whole sentence."""
        if self.proof:
            return frame("clause_with_proof", clause=self.wording, proof=self.proof)
        return frame("clause", clause=self.wording) if self.is_clause else frame("sentence", sentence=self.wording)


def positional(key: str, shapes: Sequence[Shape], /, **fields: Value) -> Remark:
    """Return a remark on the purpose of a move that wins nothing."""
    return Remark(Topic.POSITION, clause(key, **fields), shapes)


def arrows(colour: str, tail: chess.Square, heads: Iterable[chess.Square]) -> list[Shape]:
    """Return an arrow from one square to each of several others."""
    return [Shape(colour, tail, head) for head in heads]


def circles(colour: str, squares: Iterable[chess.Square]) -> list[Shape]:
    """Return a circle on each of these squares."""
    return [Shape(colour, square, square) for square in squares]


def arrow(colour: str, move: chess.Move) -> Shape:
    """Return the arrow that shows a move."""
    return Shape(colour, move.from_square, move.to_square)
