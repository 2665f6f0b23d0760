"""Writes down what the reader finds: each printed move in the book, and each problem with its game or the source."""

from __future__ import annotations

from dataclasses import replace

from viewer.base import limits
from viewer.base.messages import Message
from viewer.game.problems import Problem
from viewer.game.record import Game, Node, report
from viewer.reading.excerpt import excerpt_of, quoted
from viewer.reading.prose.book import Book, Diagram, Mention
from viewer.reading.prose.page import Page
from viewer.reading.prose.printed_moves import Printed
from viewer.reading.prose.runs import Run

_MOST_PROBLEMS_OUTSIDE_GAMES = 1000


class Findings:
    """The record of one book's moves and problems. Problems that belong to no game go to `problems`."""

    def __init__(self, book: Book, page: Page, problems: list[Problem]) -> None:
        self._book = book
        self._page = page
        self._problems = problems
        self._source = excerpt_of(page.excerpt.source, book.text)

    def report(self, problem: Problem, game: Game | None = None, node: Node | None = None) -> None:
        """List a problem with its game or else with the source, unless that list is full."""
        if game and len(game.problems) < limits.PROBLEMS_PER_GAME:
            report(game, node or game.root, problem)
        elif not game and len(self._problems) < _MOST_PROBLEMS_OUTSIDE_GAMES:
            self._problems.append(problem)

    def warn_about(self, diagram: Diagram, game: Game | None) -> None:
        """Report the warnings of a diagram."""
        for warning in diagram.warnings:
            self.report(replace(self._source.problem(diagram.start, "", warning), before="", after=""), game)

    def quote(self, move: Printed) -> str:
        """Return a move's printed text as a message quotes it."""
        return quoted(self._page.text[move.offset : move.end])

    def mention(self, move: Printed, run: Run, game: Game | None, node: Node | None, doubt: Message | None) -> None:
        """Record in the book where a move is printed, and which node it stands for."""
        page = self._page
        may_end_a_sentence = move is run.moves[-1] and not run.is_set_off
        span = page.printed_span(move.offset, move.end_in_sentence(page.text, may_end_a_sentence))
        is_corrected = page.is_corrected(move.offset)
        self._book.add(Mention(*span, game, node, doubt, is_corrected))
