"""The order in which a tree of moves is written down, for every format."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from viewer.game.record import Node, comments_by_place


class Bracket(Enum):
    """The start or the end of a variation."""

    OPEN = "("
    CLOSE = ")"


class LateComments(NamedTuple):
    """The comments on a move that stand after one of its variations."""

    comments: tuple[str, ...]


class _Continuation(NamedTuple):
    """A stand-in for all moves that follow a node and are still to be written."""

    node: Node


def in_written_order(root: Node) -> Iterator[Node | Bracket | LateComments]:
    """Yield each move, then its alternatives in brackets with any comments between them, then what follows it."""
    pending: list[Node | Bracket | LateComments | _Continuation] = [_Continuation(root)]
    while pending:
        item = pending.pop()
        if not isinstance(item, _Continuation):
            yield item
            continue
        children = item.node.children
        while len(children) == 1:
            yield children[0]
            children = children[0].children
        if children:
            pending.append(_Continuation(children[0]))
            comments = comments_by_place(children[0])
            for place in range(len(children) - 1, 0, -1):
                if place in comments:
                    pending.append(LateComments(comments[place]))
                pending += (Bracket.CLOSE, _Continuation(children[place]), children[place], Bracket.OPEN)
            pending.append(children[0])
