"""A change as plain data that is no larger than the change, and the way to make it again on a copy of the game."""

from typing import NotRequired, TypedDict

import chess

from viewer.game.changes import Change
from viewer.game.record import Game, Node, address_of, path_to, replace_played_move, walk


class StoredMove(TypedDict):
    """One move with its annotations, as JSON holds it."""

    uci: str
    nags: list[int]
    comments: list[str]
    before: list[str]
    unread: list[str]
    places: NotRequired[list[tuple[str, int]]]  # of the comments after variations


# New moves in the order of `walk`, each with its depth below the first.
Branch = list[tuple[int, StoredMove]]


class MovePatch(TypedDict):
    """The new state of one move that an edit touched."""

    at: list[int]  # an address that holds once the patches before this one are made
    move: StoredMove
    children: list[int | Branch]  # a number is the former place of a child that stays


class Patch(TypedDict):
    """One edit of a game, as JSON holds it."""

    tags: dict[str, str]
    moves: list[MovePatch]


def patch_of(change: Change) -> Patch:
    """Return the patch that leads from the state that `change` holds to the game as it is."""
    moves: list[MovePatch] = []
    told: set[Node] = set()  # the tops of what has been given whole, or is gone
    for node in sorted(change.touched, key=lambda node: node.depth):
        if not told.isdisjoint(path_to(node)):
            continue
        former = change.former_children(node)
        told.update(set(former) ^ set(node.children))
        children = [former.index(child) if child in former else _branch(child) for child in node.children]
        moves.append({"at": address_of(node), "move": _move(node), "children": children})
    return {"tags": change.game.tags, "moves": moves}


def whole_patch(game: Game) -> Patch:
    """Return the patch that gives an empty game all these moves. PGN would not keep every comment on its move."""
    root: MovePatch = {"at": [], "move": _move(game.root), "children": list(map(_branch, game.root.children))}
    return {"tags": game.tags, "moves": [root]}


def apply_patch(game: Game, patch: Patch) -> None:
    """Make the patch's edit in `game`. Raises IndexError if that is not the game that was changed."""
    if patch["tags"].get("FEN") != game.tags.get("FEN"):
        game.needs_position = False
    game.tags = dict(patch["tags"])
    for each in patch["moves"]:
        node = game.root
        for index in each["at"]:
            node = node.children[index]
        former = list(node.children)
        node.children = [former[child] if isinstance(child, int) else _grow(node, child) for child in each["children"]]
        move = chess.Move.from_uci(each["move"]["uci"])
        if node.move != move:
            replace_played_move(node, move)
        _annotate(node, each["move"])


def _move(node: Node) -> StoredMove:
    """Return a node's move and annotations in their stored form."""
    move: StoredMove = {
        "uci": node.move.uci(),
        "nags": list(node.nags),
        "comments": list(node.comments),
        "before": list(node.comments_before),
        "unread": list(node.unread),
    }
    if node.comment_places:
        move["places"] = list(node.comment_places)
    return move


def _branch(top: Node) -> Branch:
    """Return a node and all below it in stored form, each with its depth."""
    return [(node.depth - top.depth, _move(node)) for node in walk(top)]


def _grow(parent: Node, branch: Branch) -> Node:
    """Rebuild a stored branch under a parent, and return its first node."""
    line = [parent]
    for depth, move in branch:
        line[depth + 1 :] = [Node(line[depth], chess.Move.from_uci(move["uci"]))]
        _annotate(line[-1], move)
    return line[1]


def _annotate(node: Node, move: StoredMove) -> None:
    """Give a node the annotations of a stored move."""
    node.nags, node.unread = tuple(move["nags"]), tuple(move["unread"])
    node.comments, node.comments_before = tuple(move["comments"]), tuple(move["before"])
    if "places" in move:
        node.comment_places = tuple((text, place) for text, place in move["places"])
