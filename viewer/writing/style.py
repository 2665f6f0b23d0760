"""The reader's choice of notation, and the words for a move in it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from viewer.game.cursor import Cursor, move_number
from viewer.game.provenance import known_san, spelling_ahead, spelt_ahead
from viewer.game.record import Game, Node
from viewer.notation.core.languages import ENGLISH
from viewer.notation.core.marks import DRAW_OFFER, MOVE_MARKS, marks_text
from viewer.notation.registry import NOTATIONS


class Style(NamedTuple):
    notation: str = "san"
    language: str = ENGLISH
    commentary: str | None = None  # a second notation that exports show beside the first

    @property
    def spelling(self) -> tuple[str, str]:
        return self.notation, self.language

    @property
    def is_standard(self) -> bool:
        return self.spelling == ("san", ENGLISH)


class Speller:
    """Spells the moves of one game."""

    def __init__(self, game: Game, style: Style, cursor: Cursor | None = None) -> None:
        self.cursor = cursor or Cursor(game)
        self._notation, self._language = NOTATIONS[style.notation], style.language
        self._standard = style.is_standard
        self._spelt_already = spelling_ahead(game) == style.spelling
        self.in_words = self._notation.commentary
        self.commentator = (
            Speller(game, Style(style.commentary, style.language), self.cursor) if style.commentary else None
        )

    def move(self, node: Node) -> str:
        if self._standard and (san := known_san(node)):
            return san
        if self._spelt_already and (spelt := spelt_ahead(node)):
            return spelt
        return self._notation.write(self.cursor.facts(node), self._language)

    def marked(self, node: Node, reads_back: bool = False) -> str:
        """The move with its marks."""
        marks = marks_text(node.nags, reads_back)
        if self.in_words and node.nags and node.nags[0] in MOVE_MARKS:
            first, space, rest = marks.partition(" ")
            marks = f" ({first}){space}{rest}"
        return self.move(node) + marks

    def number(self, node: Node) -> str:
        return move_number(self.cursor.ply(node))

    def is_whites(self, node: Node) -> bool:
        return self.cursor.ply(node) % 2 == 0

    def side(self, node: Node) -> str:
        return "White" if self.is_whites(node) else "Black"

    def offer(self, node: Node, in_words: bool = False) -> str:
        """The draw offer made with this move, if there was one."""
        if DRAW_OFFER not in node.comments:
            return ""
        return f"{self.side(node)} offers a draw." if in_words or self.in_words else DRAW_OFFER

    def numbered(self, nodes: Iterable[Node]) -> list[str]:
        """Consecutive moves, each with the number that it needs."""
        return [
            f"{self.number(node)} {self.marked(node)}"
            if not index or self.in_words or self.is_whites(node)
            else self.marked(node)
            for index, node in enumerate(nodes)
        ]

    def line(self, nodes: Iterable[Node]) -> str:
        return ("\n" if self.in_words else " ").join(self.numbered(nodes))
