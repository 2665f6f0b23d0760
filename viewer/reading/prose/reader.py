"""Reads prose from its start to its end, and gives every run of moves a place: in a game, in a note, or in a report."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import chess

from viewer.base.messages import Message
from viewer.formats.text import Span
from viewer.game.cursor import Cursor
from viewer.game.problems import Problem
from viewer.game.record import Game, Node, end_of_line, is_all_unread
from viewer.notation.core.marks import DIAGRAM
from viewer.notation.dialect import Dialect
from viewer.reading.excerpt import quoted
from viewer.reading.faults import MoveFault
from viewer.reading.moves.doubts import doubt_about, is_in_doubt
from viewer.reading.options import Options
from viewer.reading.prose.annotating import annotate
from viewer.reading.prose.beginnings import PLIES_THAT_PROVE_A_START, SHORTEST, Beginnings
from viewer.reading.prose.book import Book, Diagram, Mention, NamedSquare
from viewer.reading.prose.embedded_pgn import read_embedded
from viewer.reading.prose.entries import Entry, game_at
from viewer.reading.prose.findings import Findings
from viewer.reading.prose.framing import Framing
from viewer.reading.prose.habits import Habits
from viewer.reading.prose.main_line import Link
from viewer.reading.prose.notes import Fit, Notes, is_surely_a_move
from viewer.reading.prose.page import Page
from viewer.reading.prose.page_tokens import PageTokens
from viewer.reading.prose.printed_moves import Printed, dialects_of, printed_moves
from viewer.reading.prose.runs import Run, Setting, count_lone_rows_in, find_runs, without_mere_words
from viewer.reading.prose.sections import Sections
from viewer.reading.prose.squares import square_meant, square_phrases

if TYPE_CHECKING:
    from viewer.reading.prose.pictured import Pictures

_MOST_STRAY_MOVES = 3
_RUNS_AHEAD = 3  # that help to place a run of a note


class ProseReader:
    """The reader of the games and notes in one book. Problems that belong to no game go to `problems`."""

    def __init__(self, name: str, book: Book, options: Options, problems: list[Problem]) -> None:
        self._book = book
        self._options = options
        corrections = options.corrections(book.text) if options.corrections else ()
        self._page = page = Page(name, book.text, corrections)
        dialects = dialects_of(page.text, options)
        if corrections and Dialect() not in dialects:
            dialects.append(Dialect())
        moves = printed_moves(page.text, dialects)
        self._tokens = PageTokens(page.text, page)
        runs = without_mere_words(_runs_of(page, moves))
        for run in runs:
            if run.start >= page.body_end:
                run.look = run.look._replace(setting=Setting.ASIDE)
        count_lone_rows_in(runs)
        self._runs = sorted(runs, key=lambda run: page.place_of(run.start))
        self._sections = Sections(page, runs)
        self._habits = Habits(runs)
        self._pictures = _pictures(book.text.identity) if any(diagram.picture for diagram in page.diagrams) else None
        self._beginnings = Beginnings(page, self._runs, self._sections, self._habits, self._pictures)
        self._names_squares = dialects[0].notation == "descriptive"
        self._entries: list[Entry] = []  # those that are listed as games
        self._games: list[Game] = []  # that have not been handed on
        self._findings = Findings(book, page, problems)
        self._framing = Framing(page, self._sections)
        self._main: dict[int, Link] = {}  # the last entry's runs, by index
        self._game_notes: Notes | None = None  # the last entry's, while it has a position
        self._aside: Notes | None = None  # those of a diagram or a line since, which is in no listed game
        self._words_start = 0  # of what follows the last game
        self._done = 0  # where the last entry's main line ends
        self._place = 0
        self._is_past_the_game = False  # past a heading since
        self._lacks_picture = False  # which has been reported once
        book.diagrams = page.diagrams
        book.headings = self._sections.contents(runs[0].start if runs else len(page.text))

    def games(self) -> Iterator[Game]:
        try:
            for game in self._read():
                self._book.keep_comments_of(game)
                yield game
        finally:  # also if it is stopped, as it is for each correction
            if self._pictures:
                self._pictures.seen.save()

    def _read(self) -> Iterator[Game]:
        page = self._page
        phrases = list(square_phrases(page.text)) if self._names_squares else []
        events = [
            *((page.place_of(run.start), 2, index) for index, run in enumerate(self._runs)),
            *((place, 0, index) for index, place in enumerate(page.diagram_places)),
            *((page.place_of(phrase.start()), 1, index) for index, phrase in enumerate(phrases)),
            *((page.excerpt.own_offset(span[0]), 3, index) for index, span in enumerate(page.pgn_spans)),
        ]
        for place, kind, index in sorted(events):
            self._go_on_to(place)
            if kind == 0:
                self._show(page.diagrams[index], place)
            elif kind == 2:
                self._take(index, place)
            elif kind == 3:
                self._take_pgn(page.pgn_spans[index], place)
            elif (square := square_meant(phrases[index], self._board_in_view())) is not None:
                self._book.add_square(NamedSquare(*page.printed_span(*phrases[index].span("square")), square))
            while len(self._games) > 1:  # so the one before is whole
                yield self._games.pop(0)
        self._close_entry(page.body_end)
        if self._pictures:
            self._take_lone_pictures()
        yield from self._games

    def _take_lone_pictures(self) -> None:
        """Report on the pictures that no game starts from, and list them if the book has no games."""
        are_listed = not self._book.first_moves
        for diagram in (
            each for each in self._page.diagrams if each.picture and each.game not in self._book.first_moves
        ):
            if are_listed and diagram.game:
                self._book.first_moves[diagram.game] = diagram.start
                self._games.append(diagram.game)
                diagram.game.tags["Heading"] = f"Diagram {diagram.label or len(self._games)}"
            self._findings.warn_about(diagram, diagram.game if are_listed else None)

    def _close_entry(self, limit: int) -> None:
        """Give the last game its comments, from the words up to `limit`."""
        if self._entries and self._games[-1] is self._entries[-1].game:
            entry = self._entries[-1]
            annotate(self._page, entry, self._framing.afterword_end(entry, limit))

    def _take_pgn(self, span: Span, place: int) -> None:
        self._close_entry(place)
        page, start = self._page, span[0]
        game, moves = read_embedded(page.corrected, span, self._options)
        for move, node in moves:
            doubt = next((each.message for each in (node.problems if node else game.problems[::-1])), None)
            self._book.add(Mention(*page.uncorrected(start + move.offset, start + move.end), game, node, doubt))
        self._book.first_moves[game] = page.uncorrected(*span)[0]
        self._games.append(game)
        self._game_notes, self._words_start = None, page.excerpt.own_offset(span[1] - 1)
        self._aside = None if is_all_unread(game) else Notes(game, self._tokens, adds_variations=False)
        if self._aside:
            self._aside.begin_note(end_of_line(game.root), place)

    def _go_on_to(self, place: int) -> None:
        """Move the reading on to this place, and begin the note on the main-line move before it."""
        self._is_past_the_game = self._sections.headings_between(self._done, place) > 0
        if self._sections.headings_between(self._place, place):
            self._aside, self._lacks_picture = None, False
        self._place = place
        if self._entries and self._game_notes:
            entry = self._entries[-1]
            index = bisect_right(entry.moves, place, key=lambda move: move.start) - 1
            anchor = entry.nodes[index] if index >= 0 else entry.game.root
            if anchor and anchor is not self._game_notes.anchor:
                self._aside = None
                self._game_notes.begin_note(anchor, entry.moves[max(0, index)].marks_end)

    def _scenes(self) -> list[Notes]:
        """Return the notes that a run may belong to: those of a diagram or side line, then the game's."""
        return list(filter(None, (self._aside, self._game_notes)))

    def _board_in_view(self) -> chess.Board | None:
        return next((notes.cursor.at(notes.anchor).board for notes in self._scenes()), None)

    def _show(self, diagram: Diagram, place: int) -> None:
        """Link a diagram to the open line that it shows, or else make it the position of the words after it."""
        if self._pictures:
            self._pictures.look_at(diagram)
        board = diagram.board
        if not board:
            self._aside = None
            if self._is_past_the_game:
                self._game_notes = None
            return
        if diagram.node:
            return
        for notes in self._scenes():
            node = self._shown_by(diagram, notes)
            if node:
                diagram.game, diagram.node = notes.game, node
                if notes is self._game_notes and node.parent and DIAGRAM not in node.nags:
                    node.nags += (DIAGRAM,)
                notes.look_at(node, bisect_right(self._page.blocks, place, key=lambda block: block.start))
                self._aside = notes if notes is self._aside else None
                return
        diagram.game = game_at(board)
        diagram.node = diagram.game.root
        self._aside = Notes(diagram.game, self._tokens, adds_variations=False, cursor=Cursor(diagram.game, board))

    def _shown_by(self, diagram: Diagram, notes: Notes) -> Node | None:
        def positions() -> Iterator[tuple[Node, chess.Board]]:
            return ((node, notes.cursor.at(node).board) for node in notes.recent_moves())

        is_known = notes is self._game_notes and not self._is_past_the_game  # not just the reading of another picture
        seen = self._pictures.shown(diagram, positions()) if self._pictures and is_known else None
        return seen or next(
            (node for node, board in positions() if diagram.board and _same_men(board, diagram.board)), None
        )

    # Runs

    def _take(self, index: int, place: int) -> None:
        run = self._runs[index]
        """Take a run as part of the main line, as the start of a game, or as a note."""
        link = self._main.get(index)
        if link:
            if len(link.run.moves) < len(run.moves):
                self._go_on_to(link.run.end)
                rest = run.after(len(link.run.moves))
                self._take_note(rest, self._fit(rest))
            return
        is_a_beginning = place >= self._done and run.is_set_off and (self._is_past_the_game or run.first_ply == 0)
        if is_a_beginning and self._begin(index, place, 0):
            return
        fit = self._fit(run, self._rest_of_the_note(index))
        is_whole = fit is not None and fit[1].length == len(run.moves)
        is_a_note = is_a_beginning or (is_whole and fit is not None and not self._opens_something(run, place, fit[0]))
        if is_a_note or not self._begin(index, place, fit[1].length if fit and not is_whole else 0):
            self._take_note(run, fit)

    def _opens_something(self, run: Run, place: int, notes: Notes) -> bool:
        """Return whether a run that would do as a note may rather begin a line of its own."""
        if run.first_ply is None:
            return run.is_set_off and len(run.moves) > 1 and place > self._done
        if place < self._done:
            return False
        if notes is self._aside:
            return not notes.game.root.children or (run.first_ply == 0 and len(run.moves) > 1) or run.is_set_off
        if self._is_past_the_game:
            return True
        last = self._entries[-1].links[-1].run
        is_like_the_game = run.is_set_off and self._habits.marks_main_lines(run.look) and run.indent <= last.indent + 1
        is_like_the_game &= run.block > max(last.block, last.last_block)  # else it is a remark after the result
        is_from_the_start = run.first_ply == 0 and "FEN" not in notes.game.tags
        return is_like_the_game or (is_from_the_start and len(run.moves) >= SHORTEST[run.look.setting])

    def _rest_of_the_note(self, index: int) -> list[Run]:
        """Return the next few runs, as far as they are in the same note as the one with this index."""
        rest: list[Run] = []
        for later in range(index + 1, min(len(self._runs), index + 1 + _RUNS_AHEAD)):
            is_far = rest and self._runs[later].block != self._runs[index].block
            if later in self._main or is_far:
                break
            rest.append(self._runs[later])
        return rest

    def _fit(self, run: Run, following: Sequence[Run] = ()) -> tuple[Notes, Fit] | None:
        best = None
        for notes in self._scenes():
            if notes is self._game_notes and self._is_past_the_game and run.first_ply is None:
                continue  # it would fit by chance, if at all
            fit = notes.fit(run, following)
            if fit and (not best or fit.length > best[1].length):
                best = (notes, fit)
            if best and best[1].length == len(run.moves):
                break
        return best

    def _take_note(self, run: Run, fit: tuple[Notes, Fit] | None) -> None:
        """Place as much of a run as is legal; the rest may be a threat, an alternative, or a misprint."""
        strays = self._stray_moves_before(run, fit[1].length if fit else 0)
        if strays:
            line = run.after(strays)
            fit = self._fit(line)
            for index in range(strays):
                stray = run.first(index + 1).after(index)
                stray_fit = self._fit(stray)
                if stray_fit:
                    self._add_note(stray, *stray_fit, opens_a_line=False)
                else:
                    self._add_unplaced(stray)
            run = line
        while True:
            count = fit[1].length if fit else 0
            if fit:
                self._add_note(run, *fit)
            elif len(run.moves) > 1 and (rest := self._fit(run.after(1))) and rest[1].length == len(run.moves) - 1 > 1:
                count = 1
                self._add_unplaced(run.first(count))
            else:
                self._add_unplaced(run)
                return
            if count == len(run.moves):
                return
            run = run.after(count)
            fit = self._fit(run)
            if fit and fit[1].length < min(len(run.moves), PLIES_THAT_PROVE_A_START):  # so few may fit by chance
                fit = None

    def _stray_moves_before(self, run: Run, placed: int) -> int:
        """Return how many unnumbered moves, such as a plan or a square, only stand in front of a run's own line."""
        for count in range(1, min(_MOST_STRAY_MOVES + 1, len(run.moves) - placed)):
            if run.moves[count - 1].number is not None:
                break
            line = run.after(count)
            fit = self._fit(line) if line.first_ply is not None else None
            if fit and fit[1].length > placed and not fit[1].spot.out_of_turn:
                return count
        return 0

    def _add_note(self, run: Run, notes: Notes, fit: Fit, opens_a_line: bool = True) -> None:
        """Record the moves of a run where they fit, with a report of what is in doubt."""
        number = (notes.cursor.ply(fit.spot.parent) + 1 + fit.spot.out_of_turn) // 2 + 1
        is_long = run.first_ply is not None and fit.length >= PLIES_THAT_PROVE_A_START
        skips_a_move = is_long and fit.spot.out_of_turn and notes is self._game_notes
        if skips_a_move and fit.spot.parent is end_of_line(notes.game.root):
            self._report(run.start, run.moves[0].end, MoveFault.GAP())
        for index, (move, node, step) in enumerate(
            zip(run.moves, notes.take(run, fit, opens_a_line), fit.steps, strict=False)
        ):
            doubt = None
            if is_in_doubt(step) and node.parent:
                doubt, names = doubt_about(step, self._tokens.of_move(move), notes.cursor.at(node.parent))
                self._report(move.offset, move.end, doubt, names)
            elif not index and move.is_sure_number and move.number not in (None, number):
                doubt = MoveFault.FITS_ANOTHER_NUMBER(
                    text=self._findings.quote(move), number=move.number, expected=number
                )
                self._report(move.offset, move.end, doubt)
            self._findings.mention(move, run, notes.game, node, doubt)
            if notes is self._game_notes:
                self._entries[-1].note_moves.append((move, node))

    def _add_unplaced(self, run: Run) -> None:
        """Record and report a run that fits nowhere, if it was surely meant as moves."""
        if not is_surely_a_move(run):
            return
        entry = self._entries[-1] if self._entries and not self._is_past_the_game else None
        # A game that has no position, or stops at a misprint, has said so once.
        is_told = entry is not None and entry.stop is not None and self._place > entry.stop
        has_position = not is_told and bool(self._scenes())
        cause = MoveFault.FITS_NO_LINE if has_position else MoveFault.HAS_NO_POSITION
        if has_position or not (is_told or self._lacks_picture):
            words = quoted(self._page.text[run.start : run.end])
            self._report(run.start, run.end, cause(text=words))
            self._lacks_picture = not has_position
        for move in run.moves:
            self._findings.mention(move, run, None, None, cause(text=self._findings.quote(move)))

    def _report(self, start: int, end: int, cause: Message, candidates: tuple[str, ...] = ()) -> None:
        page, notes = self._page, self._game_notes
        problem = page.excerpt.problem(start, page.text[start:end], cause, candidates)
        is_in_the_game = notes and not self._sections.headings_between(self._done, page.place_of(start))
        self._findings.report(problem, *((notes.game, notes.anchor) if notes and is_in_the_game else ()))

    # Games

    def _begin(self, index: int, place: int, to_beat: int) -> bool:
        """Open a game or a line of its own at this run if one begins there, and return whether it does."""
        entry = self._beginnings.entry(index, place, to_beat, self._done, self._entries, self._aside is not None)
        if entry:
            self._open(entry, is_listed=place >= self._done and self._beginnings.is_a_game(entry))
        return entry is not None

    def _spellings_of(self, move: Printed) -> tuple[str, str]:
        """Return a move's text as the reader has it, and as the source does."""
        return self._page.text[move.offset : move.end], self._page.as_scanned(move.offset, move.end)[0]

    def _open(self, entry: Entry, is_listed: bool) -> None:
        """Make an entry what the following notes are about: as a game if it is listed, and else as an aside."""
        game, first = entry.game, entry.links[0].run
        notes = (
            None
            if game.needs_position
            else Notes(game, self._tokens, is_listed, Cursor(game, entry.start.board), self._habits.omits_dots)
        )
        if (
            (diagram := entry.start.diagram)
            and notes
            and (is_listed or not diagram.node)
            and not _is_in_a_line(diagram)
        ):
            diagram.game, diagram.node = game, game.root
            if self._pictures and entry.start.board:
                self._pictures.confirm(diagram, entry.start.board, game.moves())
            if is_listed:
                self._findings.warn_about(diagram, game)
        for link in entry.links:
            self._main[link.number] = link
        runs = (link.run for link in entry.links for _ in link.run.moves)
        stop = next((problem.message for problem in reversed(game.problems)), None)
        for move, run, node in zip(entry.moves, runs, entry.nodes, strict=True):
            doubts = (
                [each.message for each in node.problems if each.text in self._spellings_of(move)] if node else [stop]
            )
            self._findings.mention(move, run, game, node, next(iter(doubts), None))
        if not is_listed:
            self._aside = notes
            if notes:
                notes.begin_note(end_of_line(game.root), entry.moves[-1].marks_end)
            for problem in game.problems:
                self._findings.report(problem)
            return
        foreword_start = self._sections.foreword_start(first, self._words_start)
        self._close_entry(foreword_start)
        self._framing.introduce(entry, foreword_start, self._page.place_of(first.start))
        self._book.first_moves[game] = self._page.printed_span(first.start, first.end)[0]
        self._entries.append(entry)
        self._words_start = entry.words_start
        self._beginnings.note_game(entry)
        self._games.append(game)
        self._game_notes = notes
        self._aside = None
        self._done = self._page.place_of(entry.moves[-1].marks_end - 1) + 1


def _runs_of(page: Page, moves: Iterable[Printed]) -> list[Run]:
    """Return the runs of a page. In a scan the look of one word is unsure, so a run has that of most of its moves."""
    if not page.is_scanned:
        return find_runs(page.text, page.blocks, moves, page.look_at)
    runs = find_runs(page.text, page.blocks, moves)
    for run in runs:
        looks = Counter(page.look_at(run.look.setting, move.offset) for move in run.moves)
        run.look = max(looks, key=lambda look: (looks[look], look))
    return runs


def _pictures(identity: str) -> Pictures:
    from viewer.reading.prose.pictured import Pictures  # with NumPy and Pillow

    return Pictures(identity)


def _is_in_a_line(diagram: Diagram) -> bool:
    return bool(diagram.node and (diagram.node.parent or diagram.node.children))


def _same_men(one: chess.Board, other: chess.Board) -> bool:
    return one.occupied == other.occupied and chess.BaseBoard.__eq__(one, other)
