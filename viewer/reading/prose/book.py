"""Reads a book: finds where each game starts and ends, and hands its main line to the usual reader."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator

import chess

from viewer.game.comments import as_read, hide_braces
from viewer.game.cursor import move_number
from viewer.game.record import Game
from viewer.notation.core.position import Position
from viewer.reading.excerpt import Collage, Excerpt
from viewer.reading.moves.search import search
from viewer.reading.options import STEPS, Budget, Options
from viewer.reading.pgn.game_reader import fragment, read_moves
from viewer.reading.prose.columns import unfolded
from viewer.reading.prose.diagrams import Diagram
from viewer.reading.prose.endings import after_result, stated_result
from viewer.reading.prose.headings import read_heading
from viewer.reading.prose.main_line import main_line, mend_numbers
from viewer.reading.prose.notes import add_variations, note_between
from viewer.reading.prose.page import Page
from viewer.reading.prose.run import Printed, Prominence, Run
from viewer.reading.prose.run_finder import find_runs
from viewer.reading.prose.sections import Sections, title_in
from viewer.reading.prose.survey import book_dialects

_FIRST_STEPS, _CHARACTERS_A_STEP = 40_000, 6  # the search for misprints is paid for by the text that is read
_RUNS_A_GAME = 600
_LONGEST_AFTERWORD = 4000
# The fewest plies that are a game and not a mention of one.
_SHORTEST = {Prominence.DISPLAYED: 2, Prominence.OPENS_PARAGRAPH: 4, Prominence.IN_PROSE: 6, Prominence.ASIDE: 8}


def read_book(source: str, text: str, options: Options) -> Iterator[Game]:
    return _Book(unfolded(Excerpt(source, text)), options).games()


class _Book:
    def __init__(self, excerpt: Excerpt, options: Options) -> None:
        self._excerpt, self._page = excerpt, Page(excerpt.text)
        self._dialects = book_dialects(self._page.text, options)
        self._runs = sorted(find_runs(self._page.text, self._dialects), key=lambda run: run.start)
        self._starts = [run.start for run in self._runs]
        self._sections = Sections(self._page.text)
        self._budget = Budget(_FIRST_STEPS)
        self._done = 0  # the text up to here belongs to earlier games

    def games(self) -> Iterator[Game]:
        index, held = 0, None
        while index < len(self._runs):
            chain = self._chain_from(index, held)
            if not chain:
                index += 1
                continue
            if held:
                yield self._game(held, self._sections.introduction(chain[0].start, held[-1].end))
            held, index = chain, bisect_left(self._starts, chain[-1].end)
        if held:
            yield self._game(held, len(self._page.text))

    # Where games are

    def _chain_from(self, index: int, previous: list[Run] | None) -> list[Run]:
        first, after = self._runs[index], previous[-1].end if previous else 0
        diagram = self._diagram_before(first.start, after)
        new_section = previous is None or self._sections.heading_between(after, first.start) is not None
        displayed = first.prominence is Prominence.DISPLAYED
        if first.first_ply > 1 and not (displayed and (new_section or diagram)):
            return []
        if first.first_ply == 1 and not diagram and not (displayed and new_section):
            return []
        end = self._sections.heading_between(first.end, len(self._page.text)) or len(self._page.text)
        runs = [first]
        for run in self._runs[index + 1 : index + _RUNS_A_GAME]:
            if run.start >= end or (
                run.first_ply == 0
                and run.prominence >= max(first.prominence, Prominence.IN_PROSE)
                and (len(run.moves) > 1 or not displayed)
            ):
                break
            runs.append(run)
        mend_numbers(runs)
        chain = main_line(runs)
        plies = [move for run in chain for move in run.moves]
        if not any(move.pattern for move in plies):
            return []
        if (
            diagram
            and (len(plies) > 2 or displayed)
            and not (diagram.board and not displayed and self._legal_plies(diagram, plies) < 3)
        ):
            return chain
        shortest = min(_SHORTEST[first.prominence], 4 if len(self._runs) < 3 else 99)
        return chain if len(plies) >= shortest and (displayed or self._legal_plies(None, plies) >= shortest) else []

    def _diagram_before(self, start: int, after: int) -> Diagram | None:
        """The diagram that moves at `start` may begin from: the last in this section since the game before."""
        diagram = self._page.diagram_between(after, start)
        if diagram and start - diagram.end >= 200 and self._sections.heading_between(diagram.end, start) is not None:
            return None
        return diagram

    # One game

    def _start_board(self, diagram: Diagram | None, moves: list[Printed]) -> chess.Board:
        board = diagram.board.copy() if diagram and diagram.board else chess.Board()
        if diagram and diagram.board:
            board.turn, board.fullmove_number = moves[0].ply % 2 == 0, moves[0].ply // 2 + 1
            board.castling_rights = chess.BB_CORNERS
            board.castling_rights = board.clean_castling_rights()
        return board

    def _legal_plies(self, diagram: Diagram | None, moves: list[Printed], board: chess.Board | None = None) -> int:
        board = board or self._start_board(diagram, moves)
        if board.ply() != moves[0].ply:
            return 0
        return len(search(Position(board), [move.pattern for move in moves[:16]], Budget(2000), True).moves)

    def _game(self, chain: list[Run], limit: int) -> Game:
        page, moves = self._page, [move for run in chain for move in run.moves]
        start, last = chain[0].start, chain[-1].end
        top = self._sections.introduction(start, self._done)
        game, diagram = Game(), self._diagram_before(start, self._done)
        game.tags, _ = read_heading(page.text[top:start].replace("_", ""))
        heading = note_between(page, top, start)
        if title := title_in(heading):
            game.tags["Heading"] = title
        limit = min(limit, self._sections.heading_between(last, limit) or limit)
        if limit - last > _LONGEST_AFTERWORD:
            limit = max(page.text.rfind("\n\n", last, last + _LONGEST_AFTERWORD), last + 200)
        self._budget.steps = min(STEPS, self._budget.steps + (last - self._done) // _CHARACTERS_A_STEP)
        excerpt, self._done = Collage(self._excerpt, self._pieces(moves, limit)), last

        from_start = self._legal_plies(None, moves, game.board())
        from_diagram = self._legal_plies(diagram, moves) if diagram and diagram.board else 0
        if from_diagram > from_start or (
            from_diagram and from_diagram == from_start and diagram and diagram.board != chess.Board()
        ):
            game.tags |= {"SetUp": "1", "FEN": self._start_board(diagram, moves).fen()}
            if game.tags["FEN"] == chess.STARTING_FEN:
                del game.tags["SetUp"], game.tags["FEN"]
        doubtful = max(from_diagram, from_start) < min(len(moves), 8 if diagram and not diagram.board else 4)
        # A misprint among the first moves must not cost a whole game.
        if not doubtful or (len(moves) > 8 and (from_diagram or (moves[0].ply == 0 and not diagram))):
            dialect = chain[0].dialect
            read_moves(game, excerpt, 0, Options(dialect.notation, dialect.language, budget=self._budget), tagged=False)
        if doubtful and len(game.moves()) < min(len(moves), 12):
            game = fragment(game.tags, excerpt, moves[0].ply // 2 + 1)
        else:
            add_variations(game, self._quoted_runs(moves, limit))
        game.root.comments = (*filter(None, [as_read(heading)]), *game.root.comments)
        return game

    def _quoted_runs(self, moves: list[Printed], limit: int) -> Iterator[Iterable[Run]]:
        """The runs of each note and each footnote."""
        for move, end in zip(moves, [*(move.start for move in moves[1:]), limit], strict=True):
            yield self._runs[bisect_left(self._starts, move.end) : bisect_left(self._starts, end)]
            yield from (find_runs(note.text, self._dialects) for note in self._page.footnotes_between(move.end, end))

    def _pieces(self, moves: list[Printed], limit: int) -> list[tuple[str, int]]:
        """The main line as movetext, with the notes as comments."""
        text, pieces = self._page.text, list[tuple[str, int]]()
        for move, following in zip(moves, [*moves[1:], None], strict=True):
            pieces += [(move_number(move.ply), move.start), (text[move.offset : move.marks_end] + " ", move.offset)]
            note_start = move.marks_end if following else after_result(text, move, limit)
            early = "\n\n".join(note.text for note in self._page.footnotes_between(move.end, note_start))
            note = "\n\n".join(
                filter(None, (early, note_between(self._page, note_start, following.start if following else limit)))
            )
            if note:
                pieces.append(("{" + hide_braces(note) + "}", note_start))
        return [*pieces, *filter(None, [stated_result(text, moves[-1], limit)])]
