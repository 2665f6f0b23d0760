"""What the decoder is given, and what it gives back."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

import chess

from viewer.formats.text import RivalLetter
from viewer.notation.core.pattern import MovePattern
from viewer.notation.dialect import Dialect


class TokenSource(Enum):
    """Where a token comes from, which says how far it is trusted."""

    SETTLED = auto()  # by the user or by an earlier reading; it is never changed or skipped
    PROGRAM = auto()  # PGN; it is never read as another move
    TYPED = auto()  # or typeset
    SCANNED = auto()  # its letters are in doubt even where they spell a move


class Token(NamedTuple):
    """A word that stands in a move's place. Its pattern is None if no notation reads it."""

    pattern: MovePattern | None
    text: str = ""
    dialect: Dialect = Dialect()
    number: int | None = None
    after_dots: bool = False  # its number says that Black moves
    source: TokenSource = TokenSource.TYPED
    diagram: chess.BaseBoard | None = None  # that is printed after it
    rivals: tuple[RivalLetter, ...] = ()  # of its letters, as a recogniser saw them

    @classmethod
    def of(cls, text: str, dialect: Dialect = Dialect()) -> Token:  # noqa: B008
        """Return the token of a typed word."""
        found = dialect.match_whole(text)
        return cls(found[1] if found else None, text, dialect)


class StepKind(Enum):
    """How a reading deals with a token, or with a move that has none."""

    AS_WRITTEN = auto()
    MISREAD = auto()  # by a scanner or a printer: other letters look alike
    CHANGED = auto()
    OVERLOOKED = auto()  # illegal castling, which was played all the same
    SUPPLIED = auto()
    SKIPPED = auto()


class Step(NamedTuple):
    """One step of the best reading. A supplied move has the index of the token after it, and a skip the null move."""

    token: int
    kind: StepKind
    move: chess.Move
    rivals: tuple[chess.Move, ...] = ()  # other moves that readings of nearly the same cost have here, best first
    san: str | None = None  # where it was asked for and came for free
    depends_on_a_doubt: bool = False  # a close reading plays it from another square, or plays another move


class Decoding(NamedTuple):
    """The best reading of a line, as far as it is borne out."""

    steps: list[Step]
    tokens_read: int
    proposal: Step | None = None  # where tokens are left: the change that would let the reading go on
    bounded_at: int | None = None  # the token at which equally good readings were first dropped for want of room

    @property
    def moves(self) -> list[chess.Move]:
        """The moves that are played."""
        return [step.move for step in self.steps if step.kind is not StepKind.SKIPPED]

    @property
    def certain_steps(self) -> int:
        """The number of steps before the first one that has a rival."""
        return next((index for index, step in enumerate(self.steps) if step.rivals), len(self.steps))
