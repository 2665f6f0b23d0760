"""What a game says of a guess at its next move."""

from __future__ import annotations

from enum import Enum, auto

import chess

from viewer.game.record import Node
from viewer.notation.core.marks import BLAME_MARKS


class Guess(Enum):
    """The verdict on a guess at the next move."""

    RIGHT = auto()
    ANOTHER_MATE = auto()
    KNOWN = auto()  # not the answer, but no mistake either, so it costs nothing
    WRONG = auto()


def judged(expected: Node, board: chess.Board, tried: Node) -> Guess:
    """Return the verdict on a move that was tried on `board` in the place of the expected one."""
    if tried is expected:
        return Guess.RIGHT
    after = board.copy(stack=False)
    after.push(tried.move)
    if after.is_checkmate():
        return Guess.ANOTHER_MATE
    is_in_the_file = expected.parent is not None and tried in expected.parent.children
    return Guess.KNOWN if is_in_the_file and not BLAME_MARKS.intersection(tried.nags) else Guess.WRONG
