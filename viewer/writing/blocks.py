"""What a page is made of. The PDF, the web page and the rich-text copy each show these in their own way."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import chess

from viewer.formats.text import Picture
from viewer.game.comments import Shape
from viewer.game.record import Node

UNBROKEN_LETTERS = 24  # a longer move is in words, and may be broken across lines


class TextStyle(Enum):
    PLAIN = auto()
    MAIN = auto()  # a move of the main line
    VARIATION = auto()
    FAINT = auto()
    ITALIC = auto()
    UNREAD = auto()


class Role(Enum):
    TITLE = auto()
    HEADING = auto()
    OCCASION = auto()  # under a heading
    TEXT = auto()
    ROW = auto()  # with tabs between its cells


class StyledText(NamedTuple):
    text: str
    look: TextStyle = TextStyle.PLAIN
    node: Node | None = None  # the move that it spells


class Paragraph(NamedTuple):
    runs: Sequence[StyledText]
    role: Role = Role.TEXT
    depth: int = 0
    tabs: Sequence[float] = ()  # as shares of the width


class Figure(NamedTuple):
    board: chess.Board
    caption: str = ""
    last_move: chess.Move | None = None
    shapes: Sequence[Shape] = ()
    flipped: bool = False
    fen: str = ""  # as much as is known, if that is not all
    number: int = 0  # of an exercise
    question: str = ""


class NewPage(NamedTuple):
    columns: int


Block = Paragraph | Figure | Picture | NewPage
