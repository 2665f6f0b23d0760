"""Converts between our game record and python-chess's."""

import chess.pgn

from viewer.game.comments import UNREAD_MARKER, hide_braces
from viewer.game.record import Game, Node, portable_tag_name


def to_python_chess(game: Game) -> chess.pgn.Game:
    """Return the same game as python-chess's record. Unread text becomes a comment."""
    theirs = chess.pgn.Game()
    theirs.headers.update({portable_tag_name(name): value for name, value in game.tags.items()})
    theirs.nags = set(game.root.nags)
    pending: list[tuple[Node, chess.pgn.GameNode]] = [(game.root, theirs)]
    while pending:
        node, twin = pending.pop()
        twin.comments = [hide_braces(text) for text in (*node.comments, *(UNREAD_MARKER + t for t in node.unread))]
        for child in node.children:
            before = list(map(hide_braces, child.comments_before))
            pending.append((child, twin.add_variation(child.move, starting_comment=before, nags=child.nags)))
    return theirs


def from_python_chess(theirs: chess.pgn.Game) -> Game:
    """Return the same game as our record."""
    game = Game()
    game.tags = dict(theirs.headers)
    pending: list[tuple[chess.pgn.GameNode, Node]] = [(theirs, game.root)]
    while pending:
        twin, node = pending.pop()
        node.comments, node.nags = tuple(twin.comments), tuple(sorted(twin.nags))
        for variation in twin.variations:
            child = Node(node, variation.move)
            child.comments_before = tuple(variation.starting_comments)
            pending.append((variation, child))
    return game
