"""The edits that a user makes to a game."""

import chess

from viewer.game.changes import Change, Edit
from viewer.game.comments import Shape, commands, editable_text, shapes, with_shapes
from viewer.game.cursor import result_on_the_board
from viewer.game.evaluations import spread_profile
from viewer.game.exercises import asks_for_a_diagram
from viewer.game.record import Node, variation_start, walk
from viewer.notation.core.marks import (
    DIAGRAM,
    DIAGRAM_IN_A_COMMENT,
    DIAGRAM_MARKS,
    DRAW_OFFER,
    MOVE_MARKS,
    POSITION_MARKS,
)


def add_move(move: chess.Move) -> Edit:
    """Return the edit that plays this move after the current one, and enters the result if it ends the game."""

    def edit(change: Change, node: Node) -> Node:
        """Add the move, and set the result if it ends an unfinished game."""
        game = change.game
        added = Node(change.touch(node), move)
        if game.tags.get("Result", "*") == "*" and not variation_start(added):
            game.tags["Result"] = result_on_the_board(game)
        return added

    return edit


def set_comment(text: str) -> Edit:
    """Return the edit that replaces the words of a move's comment; its clocks, arrows and draw offer stay."""

    def edit(change: Change, node: Node) -> Node:
        """Replace the comment's words, keeping its commands and any draw offer."""
        offer = (DRAW_OFFER,) if DRAW_OFFER in node.comments else ()
        earlier = list(node.comments)
        rest = text.strip()
        late: list[str] = []
        for comment, _ in reversed(node.comment_places):  # one after a variation stays there unless it was changed
            if comment in earlier and rest.endswith(editable_text([comment])):
                rest = rest.removesuffix(editable_text([comment])).strip()
                earlier.remove(comment)
                late.insert(0, comment)
        change.touch(node).comments = (*offer, *filter(None, (" ".join(commands(earlier)), rest)), *late)
        node.quotes = None
        return node

    return edit


def set_comment_before(text: str) -> Edit:
    """Return the edit that replaces the words of the comment in front of a move."""

    def edit(change: Change, node: Node) -> Node:
        """Replace the words before the move, keeping their commands."""
        change.touch(node).comments_before = tuple(
            filter(None, (" ".join(commands(node.comments_before)), text.strip()))
        )
        node.quotes = None
        return node

    return edit


def toggle_shape(shape: Shape) -> Edit:
    """Return the edit that draws an arrow or a circle, recolours it, or takes it away if it is there."""

    def edit(change: Change, node: Node) -> Node:
        """Remove the shape if it is drawn, or else draw it in place of any on its squares."""
        drawn = shapes(node.comments)
        others = [each for each in drawn if each[1:] != shape[1:]]
        change.touch(node).comments = with_shapes(node.comments, others if shape in drawn else [*others, shape])
        return node

    return edit


def clear_shapes(change: Change, node: Node) -> Node:
    """Remove all arrows and circles from a move."""
    change.touch(node).comments = with_shapes(node.comments, [])
    return node


def toggle_diagram(change: Change, node: Node) -> Node:
    """Ask for a diagram after a move in printouts, or take that request back."""
    if asks_for_a_diagram(change.touch(node)):
        node.nags = tuple(nag for nag in node.nags if nag not in DIAGRAM_MARKS)
        node.comments = tuple(filter(None, (text.replace(DIAGRAM_IN_A_COMMENT, "").strip() for text in node.comments)))
    else:
        node.nags = (*node.nags, DIAGRAM)
    return node


def toggle_mark(nag: int) -> Edit:
    """Return the edit that sets or removes a NAG. A move keeps one judgement of itself and one of the position."""
    rivals = next((group for group in (MOVE_MARKS, POSITION_MARKS) if nag in group), (nag,))

    def edit(change: Change, node: Node) -> Node:
        """Remove the mark if it is set, or else set it in place of its rivals."""
        others = [mark for mark in node.nags if mark not in rivals]
        change.touch(node).nags = tuple(sorted(others if nag in node.nags else [*others, nag]))
        return node

    return edit


def set_tags(tags: dict[str, str]) -> Edit:
    """Return the edit that replaces all of the game's tags."""

    def edit(change: Change, node: Node) -> Node:
        """Replace all the game's tags."""
        change.game.tags = dict(tags)
        return node

    return edit


def promote_variation(change: Change, node: Node) -> Node:
    """Make the variation that holds `node` the line that it branched from."""
    start = variation_start(node)
    if start and start.parent:
        if not variation_start(start.parent):
            spread_profile(change)
        change.touch(start.parent).children.remove(start)
        start.parent.children.insert(0, start)
    return node


def delete_from(change: Change, node: Node) -> Node:
    """Delete a move and all that follows it."""
    assert node.parent
    if not variation_start(node):
        spread_profile(change)
    change.touch(node.parent).children.remove(node)
    gone = {id(problem) for deleted in walk(node) for problem in deleted.problems} if change.game.problems else ()
    change.game.problems = [problem for problem in change.game.problems if id(problem) not in gone]
    return node.parent


def delete_variation(change: Change, node: Node) -> Node:
    """Delete the whole variation that holds the move."""
    start = variation_start(node)
    return delete_from(change, start) if start else node
