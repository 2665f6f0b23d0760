"""Carries unsaved edits over to a book that was read again with one more correction.

It is a three-way merge: what the user changed against the plain reading is changed in the corrected reading too.
"""

from __future__ import annotations

import chess

from viewer.game.cursor import Cursor
from viewer.game.record import Game, Node, walk
from viewer.library.collection import Collection
from viewer.library.contents import Contents
from viewer.library.index.stored_games import StoredGames
from viewer.library.order import Order
from viewer.reading.prose.book import Book

_ANNOTATIONS = ("nags", "comments", "comments_before", "comment_places", "unread")


class EditsDoNotFit(Exception):
    """An edit has no place in the corrected book."""


def with_edits_carried(contents: Contents, plain: StoredGames, corrected: StoredGames) -> Collection:
    """Return the corrected book with the edits of `contents`. `plain` is the book without either.

    Raises EditsDoNotFit.
    """
    books = (plain.source.book, corrected.source.book)
    if not books[0] or not books[1] or len(plain) < len(contents.stored_ids):
        raise EditsDoNotFit
    # The user may have begun before all games were found.
    later = Order(range(_unused_id(contents), _unused_id(contents) + len(plain) - len(contents.stored_ids)))
    contents = contents._replace(stored_ids=contents.stored_ids + later, order=contents.order + later)
    ids = _ids_of_corrected_games(contents, plain, corrected)
    edited = {id: game for id, game in contents.edited.items() if id not in contents.stored_ids}
    for id in contents.stored_ids.among(Order.of(contents.edited)).among(contents.order):
        old_position = contents.stored_ids.place_of(id)
        new_position = ids.place_of(id)
        if old_position is None or new_position is None:
            raise EditsDoNotFit
        edited[id] = corrected.game(new_position)
        _Merge(books[0], books[1], edited[id]).carry(plain.game(old_position), contents.edited[id])
    order = contents.order.without(contents.stored_ids.without(ids))
    for position, id in enumerate(ids):
        if id not in contents.stored_ids:  # the correction has made it a game; it follows the one printed before it
            earlier = order.place_of(ids[position - 1]) if position else -1
            order = order.inserted(len(order) if earlier is None else earlier + 1, Order.of([id]))
    collection = Collection(corrected)
    added = {id: contents.added_games.raw_game(id) for id in contents.added_ids if id in contents.added_games}
    collection.restore(ids, order, added, edited)
    return collection


def _ids_of_corrected_games(contents: Contents, plain: StoredGames, corrected: StoredGames) -> Order:
    """Return the ids of the corrected book's games. A game keeps its id if it begins at the same place."""
    if len(plain) == len(corrected):
        return contents.stored_ids
    known = dict(zip(_starts_of(plain), contents.stored_ids, strict=True))
    unused = _unused_id(contents)
    return Order.of([known.pop(start, unused + position) for position, start in enumerate(_starts_of(corrected))])


def _unused_id(contents: Contents) -> int:
    ends = [run.stop for run in (*contents.order.runs, *contents.stored_ids.runs)]
    return max(ends + [id + 1 for id in contents.edited], default=0)


def _starts_of(stored: StoredGames) -> list[int | None]:
    """Return where each game's first move stands in the book, or None if that is unknown."""
    first_moves = stored.source.book.first_moves if stored.source.book else {}
    return [first_moves.get(stored.game(position)) for position in range(len(stored))]


class _Merge:
    """A three-way merge of the user's edits into one game of the corrected book."""

    def __init__(self, plain_book: Book, corrected_book: Book, game: Game) -> None:
        self._plain_book = plain_book
        self._corrected_book = corrected_book
        self._game = game
        self._cursor = Cursor(game)

    def carry(self, plain: Game, edited: Game) -> None:
        """Apply the differences between the plain and the edited game to the merged one."""
        for name in plain.tags.keys() - edited.tags.keys():
            self._game.tags.pop(name, None)
        self._game.tags |= {name: value for name, value in edited.tags.items() if plain.tags.get(name) != value}
        pending: list[tuple[Node | None, Node, Node]] = [(plain.root, edited.root, self._game.root)]
        while pending:
            original, own, target = pending.pop()
            for name in _ANNOTATIONS:
                if getattr(own, name) != (getattr(original, name) if original else ()):
                    setattr(target, name, getattr(own, name))
            pending += self._carry_children(original.children if original else [], own, target)

    def _carry_children(self, former: list[Node], own: Node, target: Node) -> list[tuple[Node | None, Node, Node]]:
        """Add, delete and order the moves after `target`, and return node with its two other versions."""
        triples: list[tuple[Node | None, Node, Node]] = []
        unmatched = list(former)
        for child in own.children:
            original = next((node for node in unmatched if node.move == child.move), None)
            if original:
                unmatched.remove(original)
            counterpart = self._counterpart_of(original, target) if original else self._played(child.move, target)
            if counterpart:
                triples.append((original, child, counterpart))
            elif not original or _outline(original) != _outline(child):
                raise EditsDoNotFit
        for deleted in unmatched:
            counterpart = self._counterpart_of(deleted, target)
            if counterpart:
                target.children.remove(counterpart)
        kept = [original for original, _, _ in triples if original]
        is_promoted = bool(kept and not triples[0][0]) or kept != [node for node in former if node in kept]
        if is_promoted:
            counterparts = list(dict.fromkeys(counterpart for _, _, counterpart in triples))
            target.children = counterparts + [child for child in target.children if child not in counterparts]
        return triples

    def _counterpart_of(self, original: Node, target: Node) -> Node | None:
        """Return the move after `target` that is printed in the same place, or else is the same move."""
        mention = self._plain_book.mention_of(original)
        if mention:
            for other in self._corrected_book.mentions_in(mention.start, mention.start + 1):
                if other.node in target.children:
                    return other.node
        return next((child for child in target.children if child.move == original.move), None)

    def _played(self, move: chess.Move, target: Node) -> Node | None:
        """Return the child of `target` with this move, adding it if it is legal."""
        known = next((child for child in target.children if child.move == move), None)
        if known:
            return known
        is_legal = not move or self._cursor.at(target).board.is_legal(move)
        return Node(target, move) if is_legal else None


def _outline(top: Node) -> list[object]:
    """Return the moves and annotations under `top` in a form that can be compared."""
    return [(node.move, len(node.children), [getattr(node, name) for name in _ANNOTATIONS]) for node in walk(top)]
