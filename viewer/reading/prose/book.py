"""A text together with what was found in it: where each printed move and diagram stands, and in which game."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import chess

from viewer.base.messages import Message
from viewer.formats.text import BlockKind, Heading, Picture, Text
from viewer.game.record import Game, Node


class Mention(NamedTuple):
    """A printed move. Without a node, it could not be placed."""

    start: int
    end: int
    game: Game | None = None
    node: Node | None = None
    doubt: Message | None = None  # why it was repaired, is ambiguous or has no place
    corrected: bool = False


class NamedSquare(NamedTuple):
    start: int
    end: int
    square: chess.Square


@dataclass
class Diagram:
    start: int
    end: int
    board: chess.Board | None  # None for a picture that is missing, not yet read, or shows none
    label: str = ""  # the number by which the text refers to it
    is_drawn: bool = True  # as against told in words, which stay
    knows_turn: bool = False
    placeholder: int | None = None  # where the words stand that the text has for its picture
    picture: Picture | None = None
    caption_turn: chess.Color | None = None
    doubts: Sequence[chess.Square] = ()  # where its picture may show something else
    warnings: Sequence[Message] = ()
    is_side_sure: bool = True
    is_turned: bool = False  # its picture has Black at the bottom
    game: Game | None = None
    node: Node | None = None

    @property
    def fen(self) -> str:
        """As much of one as the text states."""
        return "" if not self.board else self.board.fen() if self.knows_turn else self.board.board_fen()


class Book:
    """One thread fills it from the start to the end, and others may read what is there."""

    def __init__(self, text: Text, is_draft: bool = False) -> None:
        """A draft has the first pages of a document, and is replaced by a longer one."""
        self.text, self.is_draft = text, is_draft
        marked = (block for block in text.blocks if block.kind is BlockKind.HEADING and text.origins)
        self.headings = [Heading(block.start, text.string[block.start : block.end]) for block in marked]
        self.diagrams: list[Diagram] = []
        self.mentions: list[Mention] = []  # these two in the order of the text
        self.squares: list[NamedSquare] = []
        self.placed = 0
        self.first_moves: dict[Game, int] = {}  # where each game begins
        self.printed_comments: dict[Node, tuple[str, ...]] = {}  # as they were read, before any edit
        self.margins: dict[
            Node, float
        ] = {}  # of a score sheet's moves to their best rivals; the least is the worst doubt
        self._mention_of: dict[Node, Mention] = {}

    @property
    def contents(self) -> Sequence[Heading]:
        """The document's own, or else its headings, or else its games."""
        games = ((start, game.tags) for game, start in list(self.first_moves.items()))
        pairings = (
            Heading(start, f"{tags['White']} – {tags['Black']}")
            for start, tags in games
            if {"White", "Black"} <= tags.keys()
        )
        return self.text.contents if len(self.text.contents) > 1 else self.headings or list(pairings)

    def found_before(self, end: int) -> int:
        """It grows for as long as that part is being read."""
        return len(self.mentions_in(0, end)) + sum(each.start < end and each.node is not None for each in self.diagrams)

    def diagram_at(self, node: Node) -> Diagram | None:
        """The one with a picture that shows this position."""
        return next((each for each in self.diagrams if each.node is node and each.picture), None)

    def add(self, mention: Mention) -> None:
        if self.mentions and mention.start < self.mentions[-1].start:
            insort(self.mentions, mention, key=_start)
        else:
            self.mentions.append(mention)
        if mention.node:
            self.placed += 1
            self._mention_of.setdefault(mention.node, mention)

    def keep_comments_of(self, game: Game) -> None:
        """Note a finished game's comments, so that the user's own can be told from them later."""
        pending = [game.root]
        while pending:
            node = pending.pop()
            if node.comments or node.comments_before:
                self.printed_comments[node] = (*node.comments_before, *node.comments)
            pending += node.children

    def add_square(self, square: NamedSquare) -> None:
        insort(self.squares, square, key=_start)

    def mention_of(self, node: Node) -> Mention | None:
        """The main line's own, or else the first."""
        return self._mention_of.get(node)

    def mentions_in(self, start: int, end: int) -> list[Mention]:
        return self.mentions[
            bisect_left(self.mentions, start, key=_start) : bisect_left(self.mentions, end, key=_start)
        ]

    def squares_in(self, start: int, end: int) -> list[NamedSquare]:
        return self.squares[bisect_left(self.squares, start, key=_start) : bisect_left(self.squares, end, key=_start)]


def _start(found: Mention | NamedSquare) -> int:
    return found.start
