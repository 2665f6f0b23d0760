"""Finds where a line may start: at a diagram that is near or named, at the usual position, or in an earlier line."""

import re
from bisect import bisect_left
from collections.abc import Callable
from itertools import product

import chess

from viewer.game.variants import allow_castling, seems_upside_down, start_board, turned_over
from viewer.reading.moves.odds import odds_in
from viewer.reading.prose.book import Diagram
from viewer.reading.prose.diagrams import REFERENCE
from viewer.reading.prose.entries import Entry
from viewer.reading.prose.main_line import Start
from viewer.reading.prose.page import Page
from viewer.reading.prose.runs import Run
from viewer.reading.prose.sections import Sections

_REFERENCE_LETTERS = 1500  # how far back a diagram's number is looked for
_DIAGRAM_AHEAD = 3000  # letters, most of them the room of the diagram before
_EARLIER_LINES = 12
_TASK = re.compile(
    r"(?im)(?:^|[ ]{3})[ \t]*+(?:(?:(?:problem[ae]?|problème|puzzle|exerci[sc]e|ejercicio|study|aufgabe|solution"
    r"|lösung)[ ])?(?:to[ ]problem[ ])?(?:n[or°]\.?[ ]?)?(?<=[\w.°][ ]|o\.|r\.)(?<![ ]{2})"
    r"|\((?=\d+\)(?:\n|[ ][A-Z][a-z]{2}|[ ]1\b)))(\d{1,4})\b"
)
_BOARDS_IN_A_ROW = 3
_TASK_LETTERS = 200  # between a task's number and its diagram, or its solution
_USUAL = chess.Board()  # never played on


class Starts:
    """The positions of one book from which a run of moves may begin."""

    def __init__(self, page: Page, sections: Sections, look_at: Callable[[Diagram], None]) -> None:
        """`look_at` gives a diagram that is a picture its board."""
        self._page = page
        self._sections = sections
        self._look_at = look_at
        self._labelled: dict[str, list[int]] = {}
        for index, diagram in enumerate(page.diagrams):
            self._labelled.setdefault(diagram.label, []).append(index)
        references = REFERENCE.finditer(page.text) if any(self._labelled) else ()
        self._references = [(found.start(), found["label"]) for found in references]
        self._tasks: dict[str, list[int]] = {}
        for index, place in enumerate(page.diagram_places):
            # A caption may stand above its board, below it, or below a row of boards.
            below = _TASK.findall(
                page.text,
                place,
                place + _BOARDS_IN_A_ROW * (page.diagrams[index].end - page.diagrams[index].start) + _TASK_LETTERS,
            )
            for number in filter(None, (self._task_above(place), *below[:_BOARDS_IN_A_ROW])):
                self._tasks.setdefault(number, []).append(index)
        self._last_used: int | None = None

    def note_start(self, diagram: Diagram | None) -> None:
        """Remember the diagram of the last game, since the next solution may be of the one after it."""
        diagrams = self._page.diagrams
        self._last_used = bisect_left(diagrams, diagram.start, key=lambda each: each.start) if diagram else None

    def _task_above(self, place: int) -> str | None:
        """Return the number in "Problem 5" or "No. 5", by which solutions at the back of a book name their diagram."""
        numbers = _TASK.findall(self._page.text, max(0, place - _TASK_LETTERS), place)
        return str(numbers[-1]) if numbers else None

    def of(self, run: Run, after: int, earlier: list[Entry]) -> list[Start]:
        """Return the starts that a run may have, the likeliest first. `after` is where the last game ended."""
        place = self._page.place_of(run.start)
        near, far = self._diagrams(run, place, after)
        starts = [start for diagram in near for start in at_diagram(diagram, run)]
        if run.first_ply in (0, None) and not run.moves[0].after_dots:
            heading = self._page.text[self._sections.foreword_start(run, after) : place] if run.start == place else ""
            odds = odds_in(heading)
            starts.append(Start(start_board(odds) if odds else _USUAL, 0))
        starts += self._resumed(run, earlier)
        return starts + [start for diagram in far for start in at_diagram(diagram, run)]

    def picture_before(self, run: Run, after: int) -> Diagram | None:
        """Return the picture near a run whose board has been recognised."""
        near, _ = self._diagrams(run, self._page.place_of(run.start), after)
        return next((diagram for diagram in near if diagram.picture and diagram.board), None)

    def missing_picture(self, run: Run, after: int) -> Diagram | None:
        """Return the diagram near a run whose position is not known."""
        near, _ = self._diagrams(run, self._page.place_of(run.start), after)
        return next((diagram for diagram in near if not diagram.board), None)

    def _diagrams(self, run: Run, place: int, after: int) -> tuple[list[Diagram], list[Diagram]]:
        """Return the diagrams that are likelier starts than the usual position, and those that are less likely."""
        page, places = self._page, self._page.diagram_places
        following = bisect_left(places, place)
        before = bisect_left(self._references, (run.start,))
        named = [
            min(self._labelled[label], key=lambda index: abs(places[index] - place))
            for start, label in reversed(self._references[max(0, before - 2) : before])
            if label in self._labelled and run.start - start <= _REFERENCE_LETTERS
        ]
        is_new = following > 0 and places[following - 1] >= after
        tasks = self._tasks.get(self._task_above(run.start) or "", []) if self._tasks else []
        tasks = [
            index
            for index in tasks[: bisect_left(tasks, following)]
            if page.diagrams[index].board or page.diagrams[index].picture
        ]
        tasks = sorted(tasks[-2 * _BOARDS_IN_A_ROW :], key=lambda index: index - 1 != self._last_used)
        near = [*tasks, *named[:1]]
        if is_new:
            near.append(following - 1)
        is_ahead = following < len(places) and places[following] - page.place_of(run.end) < _DIAGRAM_AHEAD
        far = named[1:]
        if is_ahead:
            far.append(following)
        far += [index for index in (following - 1, following - 2) if index >= 0]
        if self._last_used is not None and self._last_used + 1 < following and run.first_ply in (0, 1):
            far.append(self._last_used + 1)
        far = [index for index in dict.fromkeys(far) if index not in near]
        for index in (*near, *far):
            self._look_at(page.diagrams[index])
        return [page.diagrams[index] for index in dict.fromkeys(near)], [page.diagrams[index] for index in far]

    def _resumed(self, run: Run, earlier: list[Entry]) -> list[Start]:
        """Return the starts within earlier lines, first in the last game that is not itself a variation."""
        starts: dict[tuple[str, tuple[chess.Move, ...]], Start] = {}
        entries = [each for each in reversed(earlier[-_EARLIER_LINES:]) if not each.game.needs_position]
        base = next((each for each in entries if not each.start.earlier_moves), None)
        for entry in dict.fromkeys(filter(None, (base, *entries))) if run.first_ply else ():
            board, moves = entry.start.board or _USUAL, entry.game.moves()
            for ply in run.plies:
                if 0 < ply - board.ply() <= len(moves):
                    played = tuple(moves[: ply - board.ply()])
                    starts.setdefault((entry.game.tags.get("FEN", ""), played), Start(board, ply, None, played))
        return list(starts.values())


def _either_way_up(diagram: Diagram) -> list[chess.Board]:
    """Return a diagram's board, and the board turned over if it may be seen from Black's side."""
    assert diagram.board
    board = diagram.board
    if diagram.knows_turn or (diagram.is_side_sure and not seems_upside_down(board)):
        return [board]
    return [board, turned_over(board)]


def at_diagram(diagram: Diagram, run: Run) -> list[Start]:
    """Return the starts at a diagram that suit the run's move number."""
    if not diagram.board:
        return []
    own_ply = diagram.board.ply()
    plies = run.plies or ((own_ply | 1,) if run.moves[0].after_dots else (own_ply, own_ply ^ 1))
    starts = []
    for placement, ply in product(_either_way_up(diagram), sorted(plies, key=lambda ply: (ply - own_ply) % 2)):
        board = placement.copy(stack=False)
        board.turn, board.fullmove_number = ply % 2 == 0, ply // 2 + 1
        if not diagram.knows_turn:
            allow_castling(board)
        if not board.was_into_check():
            starts.append(Start(board, ply, diagram))
    return starts
