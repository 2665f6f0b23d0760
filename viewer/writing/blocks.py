"""What a page is made of. The PDF, the web page and the rich-text copy each show these in their own way."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import chess

from viewer.formats.text import Picture
from viewer.game.comments import Shape
from viewer.game.record import Node
from viewer.notation.core.languages import ENGLISH
from viewer.writing.piece_sets import CLASSIC

UNBROKEN_LETTERS = 24  # a longer move is in words, and may be broken across lines


class TextStyle(Enum):
    """How a stretch of text looks on a page."""

    PLAIN = auto()
    MAIN = auto()  # a move of the main line
    VARIATION = auto()
    FAINT = auto()
    ITALIC = auto()
    UNREAD = auto()


class Role(Enum):
    """What a paragraph is for, which decides its size and spacing."""

    TITLE = auto()
    HEADING = auto()
    OCCASION = auto()  # under a heading
    TEXT = auto()
    ROW = auto()  # with tabs between its cells


class StyledText(NamedTuple):
    """A stretch of a paragraph that has one look."""

    text: str
    look: TextStyle = TextStyle.PLAIN
    node: Node | None = None  # the move that it spells


class Paragraph(NamedTuple):
    """A paragraph, a heading or a table row on a page. `depth` is its level of indentation."""

    runs: Sequence[StyledText]
    role: Role = Role.TEXT
    depth: int = 0
    tabs: Sequence[float] = ()  # as shares of the width


class Figure(NamedTuple):
    """A diagram on a page, with its caption, arrows and, on a worksheet, its number and question."""

    board: chess.Board
    caption: str = ""
    last_move: chess.Move | None = None
    shapes: Sequence[Shape] = ()
    flipped: bool = False
    fen: str = ""  # as much as is known, if that is not all
    number: int = 0  # of an exercise
    question: str = ""
    pieces: str = CLASSIC
    language: str = ENGLISH  # of its number and its description


class NewPage(NamedTuple):
    """The start of a page with so many columns."""

    columns: int


Block = Paragraph | Figure | Picture | NewPage
