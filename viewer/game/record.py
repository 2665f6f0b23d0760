"""The game record: tags as written and a tree of moves. Nothing here recurses."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import chess

from viewer.game.comments import UNREAD_MARKER, hide_braces
from viewer.game.dates import shown_tag
from viewer.game.problems import Problem
from viewer.game.variants import StartError, board_by_usual_rules, start_board
from viewer.notation.core.results import UNKNOWN, Result, result_of

if TYPE_CHECKING:
    import chess.pgn

Spelling = tuple[str, str]  # the ids of a notation and of a language
WRITTEN_RESULT = "WrittenResult"  # the tag that keeps a forfeit or a default, for which PGN has no Result


class StoredQuote(NamedTuple):
    """A move that a comment names: how to find it in the words, and the way to it from the comment's own move."""

    before: str  # the words that lead up to it
    text: str
    steps_back: int
    moves: tuple[chess.Move, ...]


class Node:
    """A move and what is said about it. The root of a game stands for its start; its move is the null move.

    `children[0]` continues the line and the other children are variations.
    """

    # Most nodes have none of these, so the defaults live on the class.
    nags: tuple[int, ...] = ()
    comments: tuple[str, ...] = ()
    comments_before: tuple[str, ...] = ()
    # Those of `comments` that stand after one of this move's variations, each with the number of variations before it.
    comment_places: tuple[tuple[str, int], ...] = ()
    unread: tuple[str, ...] = ()  # text that follows this move and could not be read
    candidates: tuple[chess.Move, ...] = ()  # every move that the text may mean, if that stayed open
    # What reading found out. These are not part of the public API.
    suggestions: tuple[chess.Move, ...] = ()  # what the first unread move after this one might be
    problems: tuple[Problem, ...] = ()
    printed: str | None = None  # the move as the source spelt it, unless that was clean SAN
    spelt: str | None = None  # in a game that was read only to be written: the move as it is to be written
    is_repaired = False
    quotes: tuple[StoredQuote, ...] | None = None  # the moves in its comments, where a book's reader has placed them

    def __init__(self, parent: Node | None, move: chess.Move, san: str | None = None) -> None:
        self.parent = parent
        self.move = move
        self.children: list[Node] = []
        self.san = san  # known only where reading gave it for free
        if parent is None:
            self.depth = 0  # the plies from the start of the game
        else:
            self.depth = parent.depth + 1
            parent.children.append(self)

    def __repr__(self) -> str:
        return f"<Node {self.move.uci() if self.parent else 'start'} at ply {self.depth}>"


def alternatives_of(node: Node) -> list[Node]:
    """Return the first moves of the variations that are written after this move."""
    siblings = node.parent.children if node.parent else []
    return siblings[1:] if siblings and siblings[0] is node else []


def comments_by_place(node: Node) -> dict[int, tuple[str, ...]]:
    """Return a move's comments by the number of its variations that are written before them. 0 is always a key."""
    if not node.comment_places:
        return {0: node.comments}
    rest = list(reversed(node.comments))
    places: dict[int, tuple[str, ...]] = {}
    variations = len(alternatives_of(node))
    for text, place in reversed(node.comment_places):
        if variations and text in rest:  # an edit may have removed either
            rest.remove(text)
            place = min(place, variations)
            places[place] = (text, *places.get(place, ()))
    return places | {0: tuple(reversed(rest))}


def loose_move(parent: Node, move: chess.Move) -> Node:
    """Return a move that a note only mentions: it knows its parent, but is no part of the game until an edit makes it
    so.
    """
    node = Node(None, move)
    node.parent, node.depth = parent, parent.depth + 1
    return node


def follow(node: Node, *moves: chess.Move) -> Node:
    """Return the node that these moves lead to, along the game's own moves or else along loose ones."""
    for move in moves:
        node = next((child for child in node.children if child.move == move), None) or loose_move(node, move)
    return node


def loose_moves_to(node: Node) -> list[Node]:
    """Return the moves on the way to `node` that their parents do not hold."""
    return [step for step in path_to(node) if step.parent and step not in step.parent.children]


def move_under(parent: Node, children: list[Node]) -> None:
    """Hang moves that were read on their own under `parent`."""
    for child in children:
        shift, child.parent = parent.depth + 1 - child.depth, parent
        for descendant in walk(child):
            descendant.depth += shift
    parent.children += children


def line_from(node: Node) -> Iterator[Node]:
    """Yield the moves that continue from `node`, without it."""
    while node.children:
        node = node.children[0]
        yield node


def end_of_line(node: Node) -> Node:
    """Return the last move of the line that continues from `node`."""
    while node.children:
        node = node.children[0]
    return node


def path_to(node: Node) -> list[Node]:
    """Return the moves from the start of the game to `node`."""
    path = []
    while node.parent:
        path.append(node)
        node = node.parent
    return path[::-1]


def walk(node: Node) -> Iterator[Node]:
    """Yield `node` and all moves below it, each parent before its children."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(node.children))


def variation_start(node: Node) -> Node | None:
    """Return the first move of the variation that holds `node`, or None on the main line."""
    while node.parent:
        if not node.parent.children or node.parent.children[0] is not node:
            return node
        node = node.parent
    return None


def address_of(node: Node) -> list[int]:
    """Return the child indexes that lead from the root to `node`. They survive copying, and end above a loose move."""
    address = []
    for step in path_to(node):
        if not step.parent or step not in step.parent.children:
            break
        address.append(step.parent.children.index(step))
    return address


def node_at(root: Node, address: list[int]) -> Node:
    """Return the node that an address leads to, or the last one on its way that exists."""
    for index in address:
        if not 0 <= index < len(root.children):
            break
        root = root.children[index]
    return root


class Game:
    """One game: its `tags`, the tree of moves under `root`, and the `problems` met in reading it."""

    def __init__(self) -> None:
        self.tags: dict[str, str] = {}
        self.root = Node(None, chess.Move.null())
        self.problems: list[Problem] = []
        # What reading found out. These are not part of the public API.
        self.repeated_tags: tuple[tuple[str, str], ...] = ()  # those whose name came before, with another value
        self.read_in: Spelling = ("san", "en")  # a notation whose scanner read the game
        self.needs_position = False  # it is a fragment whose diagram is missing

    def board(self) -> chess.Board:
        """Return a new board at the start of the game, by the usual rules if the tags cannot be played."""
        try:
            return start_board(self.tags)
        except StartError:
            return board_by_usual_rules(self.tags)

    def moves(self) -> list[chess.Move]:
        """Return the moves of the main line."""
        return [node.move for node in line_from(self.root)]

    def copy(self) -> Game:
        twin = Game.__new__(Game)
        twin.__setstate__(self.__getstate__())
        return twin

    __copy__ = copy

    def to_python_chess(self) -> chess.pgn.Game:
        """The same game as a `chess.pgn.Game`. Unread text becomes a comment."""
        import chess.pgn  # slow to load, since it loads chess.engine

        theirs = chess.pgn.Game()
        theirs.headers.update({portable_tag_name(name): value for name, value in self.tags.items()})
        theirs.nags = set(self.root.nags)
        pending: list[tuple[Node, chess.pgn.GameNode]] = [(self.root, theirs)]
        while pending:
            node, twin = pending.pop()
            twin.comments = [hide_braces(text) for text in (*node.comments, *(UNREAD_MARKER + t for t in node.unread))]
            for child in node.children:
                before = list(map(hide_braces, child.comments_before))
                pending.append((child, twin.add_variation(child.move, starting_comment=before, nags=child.nags)))
        return theirs

    @staticmethod
    def from_python_chess(game: chess.pgn.Game) -> Game:
        """Return a `chess.pgn.Game` as our record."""
        ours = Game()
        ours.tags = dict(game.headers)
        pending: list[tuple[chess.pgn.GameNode, Node]] = [(game, ours.root)]
        while pending:
            twin, node = pending.pop()
            node.comments, node.nags = tuple(twin.comments), tuple(sorted(twin.nags))
            for variation in twin.variations:
                child = Node(node, variation.move)
                child.comments_before = tuple(variation.starting_comments)
                pending.append((variation, child))
        return ours

    def __getstate__(self) -> dict[str, Any]:
        index: dict[Node | None, int] = {None: -1}
        nodes: list[dict[str, Any]] = []
        for node in walk(self.root):
            index[node] = len(nodes)
            nodes.append(vars(node) | {"parent": index[node.parent], "children": None})
        return vars(self) | {"root": nodes, "tags": dict(self.tags), "problems": list(self.problems)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        nodes: list[Node] = []
        for fields in state["root"]:
            node = Node(nodes[fields["parent"]] if nodes else None, fields["move"])
            vars(node).update(fields, parent=node.parent, children=node.children)
            nodes.append(node)
        vars(self).update(state, root=nodes[0])

    def __repr__(self) -> str:
        return f"<Game {self.tags.get('White', '?')} - {self.tags.get('Black', '?')}>"


def report(game: Game, node: Node, problem: Problem) -> None:
    """List a problem with the game, and with the move that it is about."""
    game.problems.append(problem)
    node.problems += (problem,)


def gather_problems(game: Game) -> None:
    """List only the problems whose moves are still in the game."""
    game.problems = [problem for node in walk(game.root) for problem in node.problems]


def replace_played_move(node: Node, move: chess.Move) -> None:
    """Give the node another move, and forget what reading found out about the old one."""
    node.move = move
    node.san = node.printed = None
    node.is_repaired = False
    node.problems = ()
    if move not in node.candidates:
        node.candidates = ()


def unread_line(node: Node) -> str:
    """Return the kept text that would continue the line after `node`, as against a kept variation."""
    return next((text for text in node.unread if not text.startswith("(")), "")


def is_all_unread(game: Game) -> bool:
    """Return whether the game has text but no move that could be read."""
    return bool(game.root.unread) and not game.root.children


def game_result(game: Game) -> Result:
    """Return the game's result, with a forfeit or a default if it was written as one."""
    stated = result_of(game.tags.get("Result", "*")) or UNKNOWN
    written = result_of(game.tags[WRITTEN_RESULT]) if WRITTEN_RESULT in game.tags else None
    return written if written and written.pgn == stated.pgn else stated


def known_tag(game: Game, name: str) -> str:
    """Return a tag's value without PGN's question marks for what is unknown."""
    return known_part(shown_tag(game.tags, name))


def known_part(value: str) -> str:
    """Return a tag's value less its unknown parts: "1924" for "1924.??.??", and "" for "?"."""
    value = value.replace(".??", "").strip()
    return value if value.strip("?-.") else ""


def portable_tag_name(name: str) -> str:
    """Return the name with only the letters, digits and underscores that PGN allows."""
    return name if name.isalnum() and name.isascii() else re.sub(r"\W", "_", name, flags=re.ASCII)
