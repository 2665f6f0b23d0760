"""A whole book with its moves in another notation. The pane, the text and the web page all show these pieces."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import chess

from viewer.formats.text import Block, BlockKind, Picture, Span, covers
from viewer.game.record import Game, variation_start
from viewer.reading.prose.book import Book, Diagram, Mention
from viewer.writing.notes import with_figurines
from viewer.writing.piece_sets import CLASSIC
from viewer.writing.style import Speller, Style

_BLACKS_COLUMN = 18  # letters of indent from which a lone move stands under Black's heading
_SET_IN = 4
_is_one_move = re.compile(r"\d{1,3}\.? \S{0,8}\d\S{0,4}(?: ch)?").fullmatch  # of a table that is known only by its gaps


class Fragment(NamedTuple):
    """A stretch of a book's paragraph that has one look: words, or one move."""

    text: str
    start: int  # in the book's text
    mention: Mention | None = None
    bold: bool = False
    italic: bool = False
    is_ours: bool = False  # a square's algebraic name


class Edition:
    """A book with its moves in the chosen style or, without a style, as they are printed."""

    def __init__(self, book: Book, style: Style | None) -> None:
        self.book, self._text, self.style = book, book.text, style
        self._spellers: dict[Game, Speller] = {}
        self._pictures = {picture.start: picture for picture in book.text.pictures}

    def spelt(self, mention: Mention) -> str:
        """Return a printed move as this edition shows it."""
        if not (self.style and mention.game and mention.node):
            return with_figurines(self._text.string[mention.start : mention.end])
        if mention.game not in self._spellers:
            self._spellers[mention.game] = Speller(mention.game, self.style)
        return self._spellers[mention.game].move(mention.node)

    def as_text(self) -> Iterator[str]:
        """Yield the book as plain text. Every letter that is no move stays, and so do columns that have room."""
        string, done = self._text.string, 0
        for mention in self.book.mentions:
            if mention.node and mention.start >= done:
                spelt, is_in_columns = self.spelt(mention), re.compile(r"[!?]*  +\S").match(string, mention.end)
                yield string[done : mention.start] + spelt
                done = mention.end
                if is_in_columns:
                    marks = is_in_columns[0].split(" ")[0]
                    yield marks + " " * (mention.end - mention.start - len(spelt))
                    done += len(marks)
        yield string[done:]

    @property
    def piece_set(self) -> str:
        """The set of pieces in which the diagrams are drawn."""
        return self.style.pieces if self.style else CLASSIC

    def parts(self, start: int, end: int) -> Iterator[Block | Diagram | Picture]:
        """Yield the blocks that begin in this stretch, with real diagrams for those that are drawn in text."""
        blocks, diagrams = self._text.blocks, self.book.diagrams
        first = max(0, bisect_right(blocks, start, key=lambda block: block.start) - 1)
        headings = {heading.start for heading in self.book.headings}
        upcoming = bisect_left(diagrams, blocks[first].start if blocks else 0, key=lambda diagram: diagram.end)
        for block in blocks[first : bisect_left(blocks, end, key=lambda block: block.start)]:
            diagram = diagrams[upcoming] if upcoming < len(diagrams) else None
            picture = self._pictures.get(block.start)
            if picture:
                yield picture
            elif not (diagram and diagram.is_drawn and diagram.start <= block.start and block.end <= diagram.end):
                is_heading = any(start in headings for start in range(block.start, block.start + 1 + self.lead(block)))
                is_heading |= block.kind is BlockKind.HEADING and bool(self._text.origins)
                yield block._replace(kind=BlockKind.HEADING if is_heading else self._lesser_kind(block))
            while upcoming < len(diagrams) and diagrams[upcoming].end <= block.end + len(self._blank_after(block)):
                if diagrams[upcoming].board and not diagrams[upcoming].picture:
                    yield diagrams[upcoming]
                upcoming += 1

    def diagram_of(self, picture: Picture) -> Diagram | None:
        """Return the diagram that this picture shows, if it shows one."""
        return next((each for each in self.book.diagrams if each.picture is picture), None)

    def lead(self, block: Block) -> int:
        """Return the length of the markup with which a block begins."""
        signs = _within(self._text.markup, block.start, block.start + 1)
        return signs[0][1] - block.start if signs else 0

    def _blank_after(self, block: Block) -> str:
        """Return the white space that follows a block."""
        rest = self._text.string[block.end : block.end + 200]
        return rest[: len(rest) - len(rest.lstrip())]

    def _lesser_kind(self, block: Block) -> BlockKind:
        """Return whether a block is to be set as a row or as a paragraph."""
        is_short = "\n" not in self._text.string[block.start : block.end]
        is_a_lone_row = bool(self._text.origins and _is_one_move(self._text.string, block.start, block.end))
        is_a_row = block.kind is not BlockKind.PARAGRAPH or (is_short and block.indent >= _SET_IN) or is_a_lone_row
        return BlockKind.ROW if is_a_row else BlockKind.PARAGRAPH

    def pieces(self, block: Block) -> Iterator[Fragment]:
        """Yield a block's words and moves in their order."""
        text, book, done = self._text, self.book, block.start
        if block.kind is BlockKind.ROW and block.indent >= _BLACKS_COLUMN and book.mentions_in(block.start, block.end):
            yield Fragment("\t", block.start)
        for mention in book.mentions_in(block.start, block.end):
            yield from self._words(block, done, mention.start) if mention.start >= done else [Fragment(" ", done)]
            node = mention.node
            is_main = node is not None and book.mention_of(node) is mention and mention.game in book.first_moves
            bold = (is_main and node is not None and not variation_start(node)) or covers(text.bold, mention.start)
            yield Fragment(
                " ".join(self.spelt(mention).split()).replace("- ", "-" if self._is_broken(mention) else "- "),
                mention.start,
                mention,
                bold,
            )
            done = mention.end
        yield from self._words(block, done, block.end)

    def _is_broken(self, mention: Mention) -> bool:
        """Tell whether a mention is split by a hyphen at a line end."""
        return re.search(r"\S-\n", self._text.string[mention.start : mention.end]) is not None

    def _words(self, block: Block, start: int, end: int) -> Iterator[Fragment]:
        """Yield a stretch of the book's own words as styled fragments, without markup."""
        text = self._text
        squares = {each.end: each.square for each in self.book.squares_in(start, end) if self.style}
        spans = (span for spans in (text.markup, text.bold, text.italic) for span in _within(spans, start, end))
        edges = {start, end, *squares, *(edge for span in spans for edge in span)}
        for first, last in pairwise(sorted(edge for edge in edges if start <= edge <= end)):
            if not covers(text.markup, first):
                words = text.string[first:last]
                words = _as_cells(words, first == block.start) if block.kind is BlockKind.ROW else _reflowed(words)
                yield Fragment(with_figurines(words), first, None, covers(text.bold, first), covers(text.italic, first))
            if last in squares:
                yield Fragment(f" ({chess.square_name(squares[last])})", last, is_ours=True)


def _as_cells(words: str, opens_row: bool) -> str:
    """Return the words with a tab for each wide space, but for the one that follows the row's number."""
    return re.sub(r"\s{2,}|\t", "\t", re.sub(r"^(\(?\w{1,4}[.)]|\d+)\s+", r"\1 ", words) if opens_row else words)


def _reflowed(words: str) -> str:
    """Return the words on one line, with no space after a hyphen that ended a line."""
    return re.sub(r"\s+", " ", re.sub(r"(?<=\w-)\n\s*", "", words))


def _within(spans: list[Span], start: int, end: int) -> list[Span]:
    """Return the spans that overlap the range from `start` to `end`."""
    first = max(0, bisect_right(spans, start, key=lambda span: span[0]) - 1)
    return [span for span in spans[first : bisect_left(spans, end, key=lambda span: span[0])] if span[1] > start]
