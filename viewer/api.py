"""The public functions. Import them from `viewer`."""

from __future__ import annotations

import codecs
import os
from collections.abc import Iterator
from pathlib import Path

import chess

from viewer.formats.containers import open_file
from viewer.game.cursor import Cursor
from viewer.game.problems import Problem, ReadError
from viewer.game.record import Game, Node
from viewer.notation.core.languages import languages
from viewer.notation.registry import NOTATIONS, notation_by_id
from viewer.notation.typed_move import find_move
from viewer.reading.options import Options
from viewer.reading.source import Source
from viewer.writing.formats import FORMATS
from viewer.writing.style import Speller, Style

__all__ = ["Game", "Node", "Problem", "ReadError", "notations", "read_path", "read_text", "write_game", "write_move"]


def notations() -> dict[str, str]:
    """Return the name of every notation and commentary style, by its id."""
    return {id: notation.name for id, notation in NOTATIONS.items()}


def read_text(text: str, *, notation: str | None = None, language: str | None = None) -> list[Game]:
    """Return the games in `text`; none if it is only prose. The notation and language are found unless given.

    What cannot be read raises nothing: it is kept as text and listed in each game's `problems`.
    Raises ValueError for an unknown notation or language, and ReadError for text past the size limits.
    """
    _check(notation, language)
    return list(_games(Source.of_text("<text>", text, Options(notation, language))))


def read_path(
    path: str | os.PathLike[str],
    *,
    notation: str | None = None,
    language: str | None = None,
    encoding: str | None = None,
) -> Iterator[Game]:
    """Return the games in a file or an archive, read one at a time. The encoding is found unless given.

    As `read_text`; iterating also raises ReadError if the file is missing, unreadable or not text.
    """
    _check(notation, language)
    if encoding:
        codecs.lookup(encoding)

    def games() -> Iterator[Game]:
        with open_file(Path(path)) as stream:
            yield from _games(Source(os.fspath(path), stream, Options(notation, language, encoding)))

    return games()


def write_move(
    move: chess.Move | str, notation: str = "san", *, board: chess.Board | None = None, language: str = "en"
) -> str:
    """Write one move, given as a `chess.Move` or as text in any notation, played on `board` or at a game's start.

    Raises ValueError if it is not exactly one legal move, or for an unknown notation or language.
    """
    _check(notation, language)
    start = board.root() if board else chess.Board()
    game = Game()
    cursor = Cursor(game, start)
    node = game.root
    for earlier in board.move_stack if board else ():
        node = Node(node, earlier)
    position = cursor.at(node)
    if isinstance(move, str):
        move = find_move(move, position)
    elif move and not position.board.is_legal(move):
        raise ValueError(f"{move} is illegal in {position.board.fen()}")
    return Speller(game, Style(notation, language), cursor).move(Node(node, move))


def write_game(game: Game, notation: str = "san", *, format: str = "pgn", language: str = "en") -> str:
    """Return a game as `pgn`, `text`, `moves`, `html` or `csv`. Raises ValueError for an unknown choice."""
    _check(notation, language)
    if format not in FORMATS:
        raise ValueError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    return "".join(FORMATS[format].document([game], Style(notation, language)))


def _check(notation: str | None, language: str | None) -> None:
    """Raise ValueError for an unknown notation or language."""
    if notation is not None:
        notation_by_id(notation)
    if language is not None and language not in languages():
        raise ValueError(f"unknown language {language!r}; choose from {', '.join(languages())}")


def _games(source: Source) -> Iterator[Game]:
    """Yield the source's games. The last also carries the problems of the whole file, such as a cut-off archive."""
    held = None
    for game in source.games():
        if held:
            yield held
        held = game
    if held:
        held.problems += source.problems
        yield held
