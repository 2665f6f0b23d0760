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
    KNOWN = auto()  # a variation that is not marked as a mistake
    WRONG = auto()


def judged(node: Node, board: chess.Board, move: chess.Move) -> tuple[Guess, Node | None]:
    """Return the verdict on guessing `move` after `node`, and the game's own move that equals it, if there is one."""
    known = next((child for child in node.children if child.move == move), None)
    if known is node.children[0]:
        return Guess.RIGHT, known
    after = board.copy(stack=False)
    after.push(move)
    if after.is_checkmate():
        return Guess.ANOTHER_MATE, known
    return Guess.KNOWN if known and not BLAME_MARKS.intersection(known.nags) else Guess.WRONG, known
