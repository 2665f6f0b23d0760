"""The moves of a scan that the user should check, in the order in which they are printed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import chess

from viewer.base.messages import Message
from viewer.game.cursor import Cursor
from viewer.game.problems import Problem
from viewer.game.record import Game, Node, end_of_line, line_from
from viewer.notation.core.position import Position
from viewer.reading.excerpt import quoted
from viewer.reading.faults import MoveFault

if TYPE_CHECKING:
    from viewer.reading.prose.book import Book, Mention


class Doubt(NamedTuple):
    """A move to be checked. One that was supplied has an empty span, and one that has no place has no node."""

    start: int
    end: int
    game: Game | None
    node: Node | None
    reason: Message
    reached: Node | None = None  # by the game, where a move that has no place is printed


class Readings(NamedTuple):
    """What a doubtful move may be, in the position before it."""

    position: Position
    as_read: chess.Move | None
    rivals: list[chess.Move]


def is_doubtful(mention: Mention) -> bool:
    """Return whether a printed move is in doubt, and the user has not settled it."""
    return mention.doubt is not None and not (mention.corrected and mention.node)


def doubt_about(book: Book, mention: Mention) -> Doubt | None:
    """Return the doubt about a printed move, or None."""
    if not mention.doubt or not is_doubtful(mention):
        return None
    doubt = Doubt(mention.start, mention.end, mention.game, mention.node, mention.doubt)
    if mention.node or not mention.game:
        return doubt
    for node in line_from(mention.game.root):
        printed = book.mention_of(node)
        if printed and printed.start > mention.start:  # the game goes on, so this was passed over
            skipped = MoveFault.SKIPPED(text=quoted(book.text.string[mention.start : mention.end]))
            return doubt._replace(reason=skipped, reached=node.parent)
    return doubt._replace(reached=end_of_line(mention.game.root))


def doubts_in(book: Book) -> Iterator[Doubt]:
    """Yield a book's doubts. Moves in a row that have no place are one doubt, since they hang on the first."""
    earlier: Mention | None = None
    for mention in list(book.mentions):
        supplied = _supplied_before(book, mention)
        if supplied:
            yield supplied
        follows_an_unplaced = earlier and not earlier.node and not mention.node and earlier.game is mention.game
        doubt = doubt_about(book, mention)
        if doubt and not follows_an_unplaced:
            yield doubt
        earlier = mention


def is_where_a_sheet_stops(mention: Mention) -> bool:
    """Return whether a cell is among those from which a score sheet cannot be followed."""
    return mention.doubt is not None and mention.doubt.kind.name in ("NOT_FOLLOWED", "ANSWER_DOES_NOT_FIT")


def most_important_doubt(book: Book) -> Doubt | None:
    """Return the doubt of a score sheet that matters most: where it cannot be followed, or else the least sure."""
    stop = next(filter(is_where_a_sheet_stops, book.mentions), None)
    if stop and stop.game and stop.doubt:
        return Doubt(stop.start, stop.end, stop.game, None, stop.doubt, end_of_line(stop.game.root))
    return min(doubts_in(book), key=lambda doubt: book.margins.get(doubt.node, 0) if doubt.node else 0, default=None)


def doubt_at(book: Book, node: Node) -> Doubt | None:
    """Return the doubt about this move, or None."""
    mention = book.mention_of(node)
    if mention:
        return doubt_about(book, mention)
    reply = book.mention_of(node.children[0]) if node.children else None
    return _supplied_before(book, reply) if reply else None


def readings_of(doubt: Doubt, book_problems: Iterable[Problem]) -> Readings | None:
    """Return the move as it is read and its rivals, the likeliest first, or None if it has no position."""
    game = doubt.game
    node = doubt.node
    if not game or game.needs_position:
        return None
    if not node or not node.parent:
        reached = doubt.reached or game.root
        return Readings(Cursor(game).at(reached), None, [] if reached.children else list(reached.suggestions))
    position = Cursor(game).at(node.parent)
    moves = list(node.candidates)
    for problem in chain(game.problems, book_problems):
        if problem.message is doubt.reason:  # a move of a note has its rivals only there
            for name in problem.candidates:
                with suppress(ValueError):
                    moves.append(position.board.parse_san(name))
    return Readings(position, node.move, [move for move in dict.fromkeys(moves) if move != node.move])


def _supplied_before(book: Book, mention: Mention) -> Doubt | None:
    """Return the doubt about the move before a printed one, if the reader has supplied that move."""
    node = mention.node.parent if mention.node else None
    if not node or not node.parent or not node.is_repaired or not node.problems or book.mention_of(node):
        return None
    if book.mention_of(node.children[0]) is not mention:
        return None
    earlier = book.mention_of(node.parent)
    assert mention.game
    is_blacks = earlier and Cursor(mention.game).at(node).board.turn == chess.WHITE
    place = earlier.end if earlier and is_blacks else mention.start  # on the right side of the move number
    return Doubt(place, place, mention.game, node, node.problems[0].message)
