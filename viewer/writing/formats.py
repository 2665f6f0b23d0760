"""The formats that games are written in, and how several games join in each."""

from __future__ import annotations

import codecs
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from viewer.game.record import Game
from viewer.writing.html import game_html, games_end, games_start
from viewer.writing.pgn import write_pgn
from viewer.writing.style import Style
from viewer.writing.table import csv_start, game_csv
from viewer.writing.text import write_moves, write_text
from viewer.writing.worksheet import at_least_one


class OutputFormat(NamedTuple):
    """A file format for games: how one game is written, and what stands before, between and after them."""

    game: Callable[[Game, Style, int], str]  # a game, and its number in the source
    between: str = ""
    opening: Callable[[Style], str] = lambda _: ""
    closing: Callable[[Style], str] = lambda _: ""
    file_mark: bytes = b""  # a spreadsheet needs one to take a file as UTF-8

    def joined(self, texts: Iterable[str], style: Style) -> Iterator[str]:
        """Yield the pieces of a whole file, given the text of each game."""
        texts = at_least_one(texts) if style.page.layout == "worksheet" else texts
        yield self.opening(style)
        for index, text in enumerate(texts):
            yield self.between + text if index else text
        yield self.closing(style)

    def document(self, games: Iterable[Game], style: Style) -> Iterator[str]:
        """Yield the pieces of a whole file with these games."""
        return self.joined((self.game(game, style, number) for number, game in enumerate(games, 1)), style)


FORMATS = {
    "pgn": OutputFormat(lambda game, style, _: write_pgn(game, style), between="\n"),
    "text": OutputFormat(lambda game, style, _: write_text(game, style), between="\n\n"),
    "moves": OutputFormat(lambda game, style, _: write_moves(game, style)),
    "html": OutputFormat(lambda game, style, _: game_html(game, style), opening=games_start, closing=games_end),
    "csv": OutputFormat(game_csv, opening=csv_start, file_mark=codecs.BOM_UTF8),
}
