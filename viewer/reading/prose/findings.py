"""Writes down what the reader finds: each printed move in the book, and each problem with its game or the source."""

from __future__ import annotations

from dataclasses import replace

from viewer.base import limits
from viewer.base.messages import Message
from viewer.game.cursor import Cursor
from viewer.game.problems import Problem
from viewer.game.record import Game, Node, report
from viewer.reading.excerpt import excerpt_of, quoted
from viewer.reading.faults import MoveFault
from viewer.reading.prose.book import Book, Diagram, Mention
from viewer.reading.prose.page import Page
from viewer.reading.prose.printed_moves import Printed
from viewer.reading.prose.runs import Run
from viewer.reading.prose.scan_slips import is_read_otherwise

_MOST_PROBLEMS_OUTSIDE_GAMES = 1000


class Findings:
    def __init__(self, book: Book, page: Page, problems: list[Problem]) -> None:
        """`problems` gets those that belong to no game."""
        self._book, self._page, self._problems = book, page, problems
        self._source = excerpt_of(page.excerpt.source, book.text)
        self._cursors: dict[Game, Cursor] = {}

    def report(self, problem: Problem, game: Game | None = None, node: Node | None = None) -> None:
        if game and len(game.problems) < limits.PROBLEMS_PER_GAME:
            report(game, node or game.root, problem)
        elif not game and len(self._problems) < _MOST_PROBLEMS_OUTSIDE_GAMES:
            self._problems.append(problem)

    def warn_about(self, diagram: Diagram, game: Game | None) -> None:
        for warning in diagram.warnings:
            self.report(replace(self._source.problem(diagram.start, "", warning), before="", after=""), game)

    def quote(self, move: Printed) -> str:
        return quoted(self._page.text[move.offset : move.end])

    def mention(self, move: Printed, run: Run, game: Game | None, node: Node | None, doubt: Message | None) -> None:
        page, may_end_a_sentence = self._page, move is run.moves[-1] and not run.is_set_off
        span, is_corrected = (
            page.printed_span(move.offset, move.end_in_sentence(page.text, may_end_a_sentence)),
            page.is_corrected(move.offset),
        )
        if self._book.text.is_scanned and game and node and not doubt and not is_corrected:
            doubt = self._slip_in(move, game, node)
        self._book.add(Mention(*span, game, node, doubt, is_corrected))

    def _slip_in(self, move: Printed, game: Game, node: Node) -> Message | None:
        assert node.parent
        page, cursor = self._page, self._cursors.get(game) or self._cursors.setdefault(game, Cursor(game))
        scanned, position = page.as_printed(move.start, move.end), cursor.at(node.parent)
        is_as_scanned = scanned.split() == page.text[move.start : move.end].split()
        if is_as_scanned and not (move.pattern and is_read_otherwise(move.pattern, node.move, position)):
            return None
        cause = MoveFault.MISREAD(text=quoted(scanned), move=position.board.san(node.move))
        self.report(page.excerpt.problem(move.offset, page.as_printed(move.offset, move.end), cause), game, node)
        return cause
