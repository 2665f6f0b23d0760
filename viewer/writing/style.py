"""The reader's choice of notation, and the words for a move in it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from viewer.game.cursor import Cursor, move_number
from viewer.game.record import Game, Node
from viewer.notation.commentary.coach import COACH
from viewer.notation.commentary.language_files import translations
from viewer.notation.commentary.mark_words import marks_text
from viewer.notation.commentary.phrasebook import Phrasebook, phrasebook
from viewer.notation.commentary.template import template_notation
from viewer.notation.commentary.translation import translated_style
from viewer.notation.core.definition import Notation
from viewer.notation.core.languages import ENGLISH
from viewer.notation.core.marks import DRAW_OFFER, MOVE_MARKS
from viewer.notation.registry import NOTATIONS
from viewer.writing.page_setup import PageSetup
from viewer.writing.piece_sets import CLASSIC

if TYPE_CHECKING:
    from viewer.analysis.coach.coach import Coach
    from viewer.analysis.coach.remark import Remark
    from viewer.analysis.coach.wording import Value, Words

TEMPLATE = "template:"  # followed by a template's text, it stands in the place of a notation's id


class Style(NamedTuple):
    """The choices that decide how a game is written: notation, piece letters, commentary and page layout."""

    notation: str = "san"
    language: str = ENGLISH
    commentary: str | None = None  # a second notation that exports show beside the first
    commentary_language: str = ENGLISH
    quoted: str = "san"  # the notation of the moves that the coach names
    page: PageSetup = PageSetup()
    pieces: str = CLASSIC  # the set in which diagrams are drawn
    page_language: str = ENGLISH  # of the headings and captions of pages

    @property
    def is_standard(self) -> bool:
        """Tell whether moves are written in English SAN."""
        return (self.notation, self.language) == ("san", ENGLISH)

    @property
    def writer(self) -> Notation:
        """The notation that writes the moves, in the commentary's language."""
        if self.notation.startswith(TEMPLATE):
            return template_notation(self.notation.removeprefix(TEMPLATE), self.commentary_language, self.language)
        return translated_style(NOTATIONS[self.notation], self.commentary_language)

    @property
    def in_a_sentence(self) -> Style:
        """The style for a move that a note or a remark only names."""
        return self._replace(notation=self.quoted if self.notation == COACH.id else self.notation, commentary=None)


class Speller:
    """Writes the moves of one game in one style, with their numbers, marks and commentary."""

    def __init__(self, game: Game, style: Style, cursor: Cursor | None = None, coach: Coach | None = None) -> None:
        """A `coach` of this game that is at hand spares working its remarks out again."""
        self.cursor = cursor or Cursor(game)
        self._game = game
        self._style = style
        self._notation = style.writer
        self._language = style.language
        self._standard = style.is_standard
        self.in_words = self._notation.commentary
        self.commentator = None
        if style.commentary:
            quoted = style.quoted if self.in_words else style.notation
            beside = style._replace(notation=style.commentary, commentary=None, quoted=quoted)
            self.commentator = Speller(game, beside, self.cursor, coach)
        self._coach = None
        if style.notation == COACH.id:
            from viewer.analysis.coach.coach import Coach  # spares the other styles its searches and tables

            self._coach = coach or Coach(game, self.cursor)

    @property
    def spoken_language(self) -> str:
        """The language that the moves are said in."""
        speaks = self._notation.translated or self._style.notation.startswith(TEMPLATE)
        return self._style.commentary_language if speaks else ENGLISH

    @property
    def phrases(self) -> Phrasebook:
        """Return the phrasebook of the spoken language."""
        return phrasebook(self.spoken_language)

    @cached_property
    def quoter(self) -> Speller:
        """The speller of the moves that a note or a remark only names."""
        return Speller(self._game, self._style.in_a_sentence, self.cursor)

    def move(self, node: Node) -> str:
        """Return the move in this style, with the coach's remarks if the coach is the style."""
        if node.spelt:
            return node.spelt
        if self._standard and node.san:
            return node.san
        if not self._coach:
            return self.bare(node)
        return " ".join([self.bare(node), *(self.text_of(remark.sentence) for remark in self.remarks(node))])

    def bare(self, node: Node) -> str:
        """Return the move in this style, without the coach's remarks."""
        return self._notation.write(self.cursor.facts(node), self._language)

    def brief(self, node: Node) -> str:
        """Return the move in a notation, even where the style is in words."""
        if not self.in_words:
            return self.move(node)
        return NOTATIONS[self._style.quoted].write(self.cursor.facts(node), self._language)

    def remarks(self, node: Node) -> list[Remark]:
        """Return the coach's remarks on a move, or none if there is no coach."""
        return self._coach.remarks(node) if self._coach and node.parent else []

    def is_ready_for(self, node: Node) -> bool:
        """Return whether the coach's remarks on this move are at hand without a search."""
        return not (self._coach and node.parent) or self._coach.has_considered(node)

    def has_judged(self, node: Node) -> bool:
        """Return whether the coach has already said how good this move is."""
        return (
            self._coach is not None and self.is_ready_for(node) and any(each.is_verdict for each in self.remarks(node))
        )

    def beside(self, node: Node) -> str:
        """Return what the commentary adds to a move that has been written already."""
        other = self.commentator
        if other is None:
            return ""
        is_coach = self._style.commentary == COACH.id
        return " ".join(other.text_of(each.sentence) for each in other.remarks(node)) if is_coach else other.move(node)

    def summary(self) -> Value | None:
        """Return the coach's summary of the game, or None in another style."""
        if not self._coach:
            return self.commentator.summary() if self.commentator else None
        from viewer.analysis.coach.summary import summary

        return summary(self._coach)

    def words_of(self, wording: Value) -> Words:
        """Return something that the coach says in the commentary's language, with its moves still as nodes."""
        from viewer.analysis.coach.wording import say

        language = self._style.commentary_language
        return say(wording, language if language in translations() else ENGLISH)

    def text_of(self, wording: Value) -> str:
        """Return something that the coach says as text, with the moves that it names spelt out."""
        text = "".join(each if isinstance(each, str) else self.quoter.move(each) for each in self.words_of(wording))
        return text.removesuffix(".") if text.endswith("..") else text

    def marked(self, node: Node, reads_back: bool = False) -> str:
        """Return the move with its marks."""
        marks = marks_text(node.nags, reads_back, self._style.commentary_language) if node.nags else ""
        if self.in_words and node.nags and node.nags[0] in MOVE_MARKS:
            first, space, rest = marks.partition(" ")
            marks = f" ({first}){space}{rest}"
        return self.move(node) + marks

    def number(self, node: Node) -> str:
        """Return the move number as it is written before a move."""
        return move_number(self.cursor.ply(node))

    def is_whites(self, node: Node) -> bool:
        """Tell whether a move is White's."""
        return self.cursor.ply(node) % 2 == 0

    def side(self, node: Node) -> str:
        """Return the English name of the side that made a move."""
        return "White" if self.is_whites(node) else "Black"

    def offer(self, node: Node, in_words: bool = False) -> str:
        """Return the draw offer that was made with this move, or ""."""
        if DRAW_OFFER not in node.comments:
            return ""
        return self.phrases.draw_offer(self.is_whites(node)) if in_words or self.in_words else DRAW_OFFER

    def numbered(self, nodes: Iterable[Node]) -> list[str]:
        """Return consecutive moves, each with the number that it needs."""
        return [
            f"{self.number(node)} {self.marked(node)}"
            if not index or self.in_words or self.is_whites(node)
            else self.marked(node)
            for index, node in enumerate(nodes)
        ]

    def line(self, nodes: Iterable[Node]) -> str:
        """Return consecutive moves as one text."""
        return ("\n" if self.in_words else " ").join(self.numbered(nodes))
