"""Applies what another version stored about a game, which this version may read differently.

An address counts variations, and a patch counts a move's children, as that version read them. So child is checked
against the move that it names, and what it never saw is left alone.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

import chess

from viewer.game.cursor import Cursor
from viewer.game.patches import Branch, MovePatch, Patch, StoredMove, apply_patch
from viewer.game.record import Game, Node, address_of, node_at, unread_line, walk
from viewer.notation.algebraic.scanner import CHESSBASE_LETTERS
from viewer.notation.core.marks import POSITION_MARKS

# The encodings that version 2.0 guessed at.
FORMER_CODE_PAGES = (*(f"cp{page}" for page in (*range(1250, 1255), 850, 866)), "koi8-r", "iso8859-2", "mac-roman")
# In Chinese and Japanese encodings, a letter's second byte may look like a sign of ASCII.
_WORD = re.compile(r"(?:[^\x00-\x7f][@-z|~]?|[A-Za-z])+")


class FormerPatches:
    """FormerPatches applies another version's patches to a game. `finish` keeps those without a place as comments."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._read = set(walk(game.root))
        self._numbered: dict[Node, list[Node | None]] = {}  # the children of patched moves, as the patches count them
        self._new_marks: dict[Node, list[int]] = {}
        self._unplaced: dict[str, None] = {}

    def apply(self, patch: Patch) -> None:
        """Applies a patch to the game, and notes the moves that have no place in it."""
        apply_patch(self._game, {"tags": patch["tags"], "moves": []})
        for move in patch["moves"]:
            node = self._find(move)
            if node:
                self._patch(node, move)
            else:
                self._unplaced[_in_words(move)] = None

    def finish(self) -> bool:
        """Return whether every edit has found its move."""
        self._game.root.comments += tuple(self._unplaced)
        return not self._unplaced

    def _children(self, node: Node) -> list[Node | None]:
        """Returns a node's children in the order in which the patches number them."""
        return self._numbered[node] if node in self._numbered else list(node.children)

    def _find(self, patch: MovePatch) -> Node | None:
        """Returns the node that a patch is meant for, or None if it cannot be identified."""
        move = chess.Move.from_uci(patch["move"]["uci"])
        address = patch["at"]
        node: Node | None = self._game.root
        for index in address:
            node = next(iter(self._children(node)[index:]), None) if node else None
        if node and node.move == move:
            return node
        forks = list(map(bool, address))
        alike = [
            child
            for child in walk(self._game.root)
            if child.move == move and child.depth == len(address) and list(map(bool, address_of(child))) == forks
        ]
        if alike:
            return alike[0] if len(alike) == 1 else None
        # Correcting a move replaces it, and all that follows.
        if node and node.parent and not any(isinstance(child, int) for child in patch["children"]):
            return node if Cursor(self._game).at(node.parent).board.is_legal(move) else None
        return None

    def _patch(self, node: Node, patch: MovePatch) -> None:
        """Apply a patch to its move, keeping the variations and marks that the other version had not read."""
        former = self._children(node)
        before = list(node.children)
        wanted = [next(iter(former[child:]), None) if isinstance(child, int) else child for child in patch["children"]]
        kept = [child for child in wanted if isinstance(child, Node)]
        is_replaced = node.move.uci() != patch["move"]["uci"]
        is_only_removal = (
            len(kept) == len(wanted)
            and kept == [child for child in before if child in kept]
            and _notes_of(node) == (patch["move"]["comments"], patch["move"]["before"], patch["move"]["unread"])
            and set(patch["move"]["nags"]) <= set(node.nags)
        )
        # An edit does one thing. What one that does something else lacks, its version had not read.
        lacking = [child for child in former if child and child not in kept]
        is_deletion = is_only_removal and bool(lacking) and len(patch["move"]["nags"]) == len(node.nags)
        deleted = [child for child in lacking if is_deletion or child not in self._read]
        unseen = [] if is_replaced else [child for child in before if child not in kept and child not in deleted]
        if node not in self._new_marks:
            is_unmarking = is_only_removal and not lacking
            is_new = node in self._read and not is_unmarking and not is_replaced
            self._new_marks[node] = [nag for nag in node.nags if is_new and nag not in patch["move"]["nags"]]
        children: list[int | Branch] = [
            before.index(child) if isinstance(child, Node) else child for child in wanted if child is not None
        ]
        move = self._with_what_is_read_now(node, patch["move"], unseen)
        apply_patch(
            self._game,
            {"tags": self._game.tags, "moves": [{"at": address_of(node), "move": move, "children": children}]},
        )
        made = iter(node.children)
        self._numbered[node] = [None if child is None else next(made) for child in wanted]
        is_line_unread = any(not text.startswith("(") for text in patch["move"]["unread"])
        for child in unseen:
            is_main = child is before[0]
            if is_main and not is_line_unread and any(other.move == child.move for other in node.children):
                continue  # the user had it read on, by correcting the move
            place = before.index(child) if is_line_unread or not is_main else len(node.children)
            node.children.insert(place, child)

    def _with_what_is_read_now(self, node: Node, move: StoredMove, unseen: list[Node]) -> StoredMove:
        """Return the move with the marks that are read now, and without the kept text that is."""
        move = move.copy()
        is_judged = any(nag in POSITION_MARKS for nag in move["nags"])
        marks = [nag for nag in self._new_marks[node] if not (is_judged and nag in POSITION_MARKS)]
        move["nags"] = list(dict.fromkeys([*move["nags"], *marks]))
        if node not in self._read or node.move.uci() != move["uci"]:
            return move
        unread = []
        siblings = node.parent.children if node.parent else []
        for text in move["unread"]:
            if text in node.unread:
                unread.append(text)
            elif text.startswith("("):
                is_read = any(child in self._read for child in siblings[1:])
                unread += [] if is_read else [text]
            elif unseen or self._new_marks[node]:
                unread += filter(None, [unread_line(node)])
            else:
                unread.append(text)
        move["unread"] = unread
        return move


def _notes_of(node: Node) -> tuple[list[str], list[str], list[str]]:
    """Returns copies of a node's comments, comments before the move and unread text."""
    return list(node.comments), list(node.comments_before), list(node.unread)


def _in_words(patch: MovePatch) -> str:
    """Return a patch as the text of a comment."""
    words = [f"Unsaved edit at half-move {len(patch['at'])}:", _move_in_words(patch["move"])]
    for branch in patch["children"]:
        if not isinstance(branch, int):
            words.append(f"({' '.join(_move_in_words(move) for _, move in branch)})")
    return " ".join(words)


def _move_in_words(move: StoredMove) -> str:
    """Returns a stored move in UCI notation with its marks and comments."""
    name = "--" if move["uci"] == "0000" else move["uci"]
    return " ".join([*move["before"], name, *(f"${nag}" for nag in move["nags"]), *move["comments"], *move["unread"]])


def mend_letters(game: Game, data: bytes, encoding: str) -> None:
    """Respell the words of an edited game that were read from `data` in another encoding. The user's own words stay."""
    words = {word.encode("latin-1") for word in _WORD.findall(data.decode("latin-1"))}
    respelt: dict[str, str] = {}
    for code_page in (*FORMER_CODE_PAGES, encoding):
        respelt |= {word.decode(code_page, "replace"): word.decode(encoding, "replace") for word in words}

    def mended(string: str) -> str:
        """Returns the string with each misread word respelt."""
        return _WORD.sub(lambda word: respelt.get(word[0], word[0]), string)

    game.tags = {name: mended(value) for name, value in game.tags.items()}
    for node in walk(game.root):
        node.comments = tuple(map(mended, node.comments))
        node.comments_before = tuple(map(mended, node.comments_before))
        node.unread = tuple(map(mended, node.unread))
        if node.comment_places:
            node.comment_places = tuple((mended(text), place) for text, place in node.comment_places)


def sure_part_of(address: Sequence[int], game: Game) -> list[int]:
    """Return an address of version 2.0 up to the first fork whose variations depend on the guess at the encoding.

    A variation whose first move has a misread piece letter is kept as text, and is not counted.
    """
    node = game.root
    for depth, index in enumerate(address):
        if index and _depends_on_the_encoding(node.children):
            return list(address[:depth])
        node = node_at(node, [index])
    return list(address)


def _depends_on_the_encoding(fork: list[Node]) -> bool:
    """Tells whether another encoding could have given a fork other variations."""
    kept_as_text = [text for child in fork[:1] for text in child.unread if text.startswith("(")]
    letters = "".join(child.printed or "" for child in fork[1:])
    return not "".join(kept_as_text).isascii() or not set(letters).isdisjoint(CHESSBASE_LETTERS)
