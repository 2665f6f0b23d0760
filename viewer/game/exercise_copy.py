"""Copies one exercise out of its game, so that it can be asked again without the file."""

from __future__ import annotations

from itertools import islice

from viewer.game.cursor import Cursor
from viewer.game.exercises import KIND_TAG, ExerciseKind
from viewer.game.record import Game, Node, line_from
from viewer.game.variants import variant_name

_NAMING_TAGS = ("Event", "Date", "White", "Black", "ChapterName", "Heading")
_PLIES_OF_A_SIDE_LINE = 6


def copy_of_exercise(game: Game, route: list[Node], kind: ExerciseKind) -> Game:
    """Return a game of the moves `route`, with their alternatives and notes, and with the move that led to them."""
    asked = route[0].parent
    assert asked
    start = asked.parent if asked.parent and asked.move else asked
    cursor = Cursor(game)
    side = "white" if cursor.at(asked).board.turn else "black"
    board = cursor.at(start).board
    copy = Game()
    copy.tags = {name: game.tags[name] for name in _NAMING_TAGS if name in game.tags}
    copy.tags |= {"FEN": board.fen(), "Orientation": side, KIND_TAG: kind.value}
    if variant_name(board):
        copy.tags["Variant"] = variant_name(board)
    copy.root.comments = start.comments if start is game.root else ()
    last = copy.root if start is asked else _copy_line(copy.root, [asked])
    for index, node in enumerate(route):
        assert node.parent
        parent = last
        last = _copy_line(parent, [node])
        for other in node.parent.children if index % 2 == 0 else ():
            if other is not node:
                _copy_line(parent, [other, *islice(line_from(other), _PLIES_OF_A_SIDE_LINE - 1)])
    return copy


def _copy_line(parent: Node, line: list[Node]) -> Node:
    """Hang copies of these moves under `parent`, and return the last."""
    for node in line:
        parent = Node(parent, node.move)
        parent.nags = node.nags
        parent.comments = node.comments
    return parent
