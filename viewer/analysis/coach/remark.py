"""Defines a remark of the coach, and builds its words and its arrows and circles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

import chess

from viewer.game.comments import Shape
from viewer.game.record import Node
from viewer.notation.core.position import VALUES

Words = tuple[str | Node, ...]  # a node is a move, to be spelt in the reader's notation
_NUMBERS = ("a", "two", "three", "four", "five", "six", "seven", "eight")


class Topic(IntEnum):
    """What a remark is about, the most important first. A move gets at most one remark on each."""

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
    CAPTURE = auto()
    OPENING = auto()
    THREAT = auto()
    DEFENCE = auto()
    POSITION = auto()


def topics_after(topic: Topic) -> tuple[Topic, ...]:
    """Return the topics that are less important than this one."""
    return tuple(other for other in Topic if other > topic)


class Remark(NamedTuple):
    """One thing that the coach says about a move, with the shapes that show it on the board.

    Words that begin in lower case go on from "It" or from "which". A remark without words only silences others.
    """

    topic: Topic
    words: Words
    shapes: Sequence[Shape] = ()
    covers: tuple[Topic, ...] = ()  # what it leaves no need to say
    proof: Words = ()  # the moves that bear it out, which a summary leaves out
    mates: bool = False  # it announces a forced mate

    @property
    def is_clause(self) -> bool:
        """Whether the words need a subject in front of them."""
        return str(self.words[0])[0].islower()

    @property
    def is_verdict(self) -> bool:
        return self.topic is Topic.VERDICT

    @property
    def sentence(self) -> Words:
        """The remark as a whole sentence."""
        subject = ("It ",) if self.is_clause else ()
        return (*subject, *self.words, *self.proof, ".")


def arrows(colour: str, tail: chess.Square, heads: Iterable[chess.Square]) -> list[Shape]:
    """Return an arrow from one square to each of several others."""
    return [Shape(colour, tail, head) for head in heads]


def circles(colour: str, squares: Iterable[chess.Square]) -> list[Shape]:
    return [Shape(colour, square, square) for square in squares]


def arrow(colour: str, move: chess.Move) -> Shape:
    """Return the arrow that shows a move."""
    return Shape(colour, move.from_square, move.to_square)


def join_with_and(names: Sequence[str]) -> str:
    """Join names as in "a, b and c"."""
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def side_name(colour: chess.Color) -> str:
    return chess.COLOR_NAMES[colour].capitalize()


def kind_on(board: chess.Board, square: chess.Square) -> str:
    """Return the English name of the kind of piece on a square."""
    return chess.piece_name(board.piece_type_at(square) or chess.PAWN)


def piece_in_words(board: chess.Board, square: chess.Square) -> str:
    """Name a piece, as in "the rook on a1". A side's only king or queen needs no square."""
    kind = kind_on(board, square)
    own = board.occupied_co[bool(board.color_at(square))]
    is_alone = kind == "king" or (kind == "queen" and (board.queens & own).bit_count() == 1)
    return f"the {kind}" if is_alone else f"the {kind} on {chess.SQUARE_NAMES[square]}"


def pieces_in_words(board: chess.Board, squares: Iterable[chess.Square]) -> str:
    """Name several pieces with their squares, the most valuable first."""
    squares = sorted(squares, key=lambda square: -VALUES[board.piece_type_at(square)])
    if len(squares) > 1 and len({kind_on(board, square) for square in squares}) == 1:
        return (
            f"the {kind_on(board, squares[0])}s on {join_with_and([chess.SQUARE_NAMES[square] for square in squares])}"
        )
    return join_with_and([piece_in_words(board, square) for square in squares])


def count_in_words(pieces: Counter[chess.PieceType]) -> str:
    """Name a set of pieces, the most valuable first, as in "a rook and two pawns"."""
    return join_with_and([_with_number(kind, count) for kind, count in sorted(pieces.items(), reverse=True)])


def _with_number(kind: chess.PieceType, count: int) -> str:
    """Name so many pieces of one kind, as in "two pawns"."""
    if kind == chess.QUEEN and count == 1:
        return "the queen"
    number = _NUMBERS[min(count, len(_NUMBERS)) - 1]
    name = chess.piece_name(kind)
    return f"{number} {name}s" if count > 1 else f"{number} {name}"


def gain_in_words(won: Counter[chess.PieceType], lost: Counter[chess.PieceType]) -> str:
    """Describe a net gain of material, as in "a pawn", "the exchange" or "the queen for a rook"."""
    won, lost = won - lost, lost - won
    for one, other in ((chess.KNIGHT, chess.BISHOP), (chess.BISHOP, chess.KNIGHT)):
        pairs = min(won[one], lost[other])
        won = won - Counter({one: pairs})
        lost = lost - Counter({other: pairs})
    if won == {chess.ROOK: 1} and lost in ({chess.KNIGHT: 1}, {chess.BISHOP: 1}):
        return "the exchange"
    if not won:
        return "material"
    return f"{count_in_words(won)} for {count_in_words(lost)}" if lost else count_in_words(won)
