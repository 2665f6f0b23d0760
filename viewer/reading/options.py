"""What every reader is told: the user's choices, and how long it may search."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from viewer.formats.text import Text
from viewer.notation.dialect import Dialect, Ranks, dialect_ranks

STEPS = 150_000


class Budget:
    """The moves that the search may still try."""

    def __init__(self, steps: int = STEPS) -> None:
        self.steps = steps


class Correction(NamedTuple):
    """What the user says should stand in a book in the place of the letters from `start` to `end`."""

    start: int
    end: int
    text: str


class Options(NamedTuple):
    """Overrides of what is otherwise found from the text."""

    notation: str | None = None
    language: str | None = None
    encoding: str | None = None
    code_page: str | None = None  # for the lines that are not UTF-8, where `encoding` is not given
    favoured_languages: tuple[str, ...] = ()  # learnt from other games of the file
    corrections: Callable[[Text], tuple[Correction, ...]] | None = None  # gives those of a book's text
    same_game: bool = False  # the score sheets of one document are pages of one game, or both players' sheets

    def ranks(self) -> Ranks:
        """Return the dialects to try, in groups from the likeliest down."""
        return dialect_ranks(self.notation, self.language, self.favoured_languages)

    def dialects(self) -> list[Dialect]:
        return [dialect for rank in self.ranks() for dialect in rank]
