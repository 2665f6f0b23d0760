"""Converts the games of a source to text in their order, on every core once there are many."""

from __future__ import annotations

import gc
from collections import deque
from collections.abc import Container, Iterable, Iterator, Sequence
from importlib.util import find_spec
from itertools import chain, groupby, islice
from typing import TYPE_CHECKING, NamedTuple

import chess

from viewer.base.messages import MessageKind
from viewer.base.translation import current_language, tr, tr_noop, use_language
from viewer.base.work import cores, finish
from viewer.cli.ending import end_with_parent
from viewer.cli.messages import UsageError, say
from viewer.game.changes import Change
from viewer.game.problems import Problem, ReadError
from viewer.game.record import Game
from viewer.library.search.filters import Filter
from viewer.notation.core.definition import Needs
from viewer.reading.compiled import can_scan
from viewer.reading.databases.definition import Database
from viewer.reading.pgn.boundaries import GameBatch, place_after
from viewer.reading.pgn.reader import PgnReader, Place, games_in
from viewer.reading.source import Source
from viewer.writing.formats import FORMATS
from viewer.writing.pgn import write_pgn
from viewer.writing.style import Style

if TYPE_CHECKING:
    from viewer.analysis.engine import Engine

_BATCH_GAMES = 100
_DATABASE_BATCH_GAMES = 500
_MANY_GAMES = 1000  # from here on, loading the compiled scanner takes less time than it saves
_FEWEST_PARALLEL_BATCHES = 4
Converted = tuple[str, list[Problem]]


class ConversionFault(MessageKind):
    """The reasons why a conversion stops halfway."""

    WORKER_KILLED = tr_noop("a worker process was killed, perhaps for lack of memory.")
    ENGINE_FAILED = tr_noop("{cause}")


class Batch(NamedTuple):
    """A run of neighbouring games that one process converts in one go."""

    first: int  # the number of its first game
    block: GameBatch
    chosen: frozenset[int] | None  # by index in the block; None for all
    is_replayed: bool = False  # by compiled code


class Job(NamedTuple):
    """The settings of a conversion, with the methods that apply them to a source's games."""

    format: str
    style: Style
    wanted: Filter
    add_opening: bool
    translate_notes: bool
    engine: Engine | None
    engine_seconds: float

    def games(self, source: Source, chosen: Container[int] | None) -> Iterator[tuple[int, Game]]:
        """Yield the wanted games with their numbers in the source, limited to the `chosen` positions if given."""
        if not source.tagged:
            return self._chosen(source.numbered_games(chosen))
        return chain.from_iterable(self._read(source.reader, batch) for batch in _batches(source, chosen))

    def converted(self, source: Source, chosen: Container[int] | None) -> Iterator[Converted]:
        """Yield the text and the problems of each wanted game, in the source's order."""
        if source.database is not None and not self.engine and self._needs_no_board and find_spec("numba"):
            count = len(source.database)
            positions = range(count) if chosen is None else [each for each in range(count) if each in chosen]
            if len(positions) >= _MANY_GAMES:
                source.games_found = count
                yield from self._convert_database(source.database, positions)
                return
        if not source.tagged or self.engine:
            yield from map(self._convert, self.games(source, chosen))
            return
        rest = _batches(source, chosen)
        first: list[Batch] = []
        try:
            first.extend(islice(rest, _MANY_GAMES // _BATCH_GAMES))
        except ReadError:
            yield from chain.from_iterable(self._convert_batch(source.reader, batch) for batch in first)
            raise
        batches: Iterable[Batch] = chain(first, rest)
        if len(first) == _MANY_GAMES // _BATCH_GAMES and self._needs_no_board and can_scan(source.reader.options):
            _load_the_replay()
            batches = (batch._replace(is_replayed=True) for batch in batches)
        if cores() > 1 and len(first) >= _FEWEST_PARALLEL_BATCHES:
            yield from self._in_parallel(source, batches)
        else:
            yield from chain.from_iterable(self._convert_batch(source.reader, batch) for batch in batches)

    @property
    def _needs_no_board(self) -> bool:
        """Tells whether all that is written of a move follows from the facts that the compiled replay gives."""
        adds_nothing = not (self.style.commentary or self.translate_notes)
        return (
            self.format in ("pgn", "moves", "text") and self.style.writer.needs is not Needs.POSITION and adds_nothing
        )

    @property
    def _may_spare_the_tree(self) -> bool:
        """Tells whether a game without notes can be written from its tags and its spelt moves alone."""
        return self.format == "pgn" and not self.add_opening

    def _in_parallel(self, source: Source, batches: Iterable[Batch]) -> Iterator[Converted]:
        """Converts the batches in worker processes, and yields the games in their order."""
        # This loads multiprocessing.
        from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

        pending: deque[Future[list[Converted]]] = deque()
        pool = ProcessPoolExecutor(cores(), initializer=_start_worker, initargs=(current_language(),))
        try:
            try:
                for batch in batches:
                    pending.append(pool.submit(self._convert_batch, source.reader, batch))
                    if len(pending) > 2 * cores():  # so memory stays constant
                        yield from pending.popleft().result()
            except ReadError:
                yield from chain.from_iterable(future.result() for future in pending)
                raise
            yield from chain.from_iterable(future.result() for future in pending)
        except BrokenExecutor:
            raise UsageError(ConversionFault.WORKER_KILLED()) from None
        finally:
            pool.shutdown(cancel_futures=True)

    def _convert_batch(self, reader: PgnReader, batch: Batch) -> list[Converted]:
        """Returns the text and problems of each chosen game in a batch."""
        if not batch.is_replayed or batch.chosen == frozenset():
            return list(map(self._convert, self._read(reader, batch)))
        from viewer.writing.bulk_spelling import spelt_games  # loads Numba

        block = batch.block
        spelt_ones = spelt_games(block, self.style)
        converted: list[Converted] = []
        for index, data, place in self._candidates(reader, batch):
            spelt = spelt_ones[index]
            if spelt and self._may_spare_the_tree and not spelt.has_notes:
                tags = reader.game(block.data[block.starts[index] : spelt.tags_end] + spelt.result.encode(), place)
                if not tags.problems and not tags.root.comments:
                    converted += [(write_pgn(tags, main_line=spelt.spellings), [])] if self._fits(tags) else []
                    continue
            game = reader.game(data, place, spelt.moves() if spelt else None)
            converted += map(self._convert, self._chosen([(batch.first + index, game)]))
        return converted

    def _convert_database(self, database: Database, positions: Sequence[int]) -> Iterator[Converted]:
        """Yield the text and problems of these games. Compiled code replays those that have only a main line."""
        _load_the_replay()
        from viewer.writing.bulk_spelling import add_spelt_line, spelt_main_lines

        for _, group in groupby(positions, lambda position: position // _DATABASE_BATCH_GAMES):
            batch = list(group)
            run = range(batch[0], batch[-1] + 1)
            lines = database.main_lines(run)
            spelt_lines = spelt_main_lines(lines, self.style) if lines else [None] * len(run)
            for position in batch:
                line = spelt_lines[position - run.start]
                game = _without_moves(database, position, line[0]) if line else None
                if line and game:
                    moves, spellings = line
                    if self._may_spare_the_tree:
                        yield from [(write_pgn(game, main_line=spellings), [])] if self._fits(game) else []
                        continue
                    add_spelt_line(game.root, moves, spellings)
                yield from map(self._convert, self._chosen([(position + 1, game or database.game(position))]))

    def _read(self, reader: PgnReader, batch: Batch) -> Iterator[tuple[int, Game]]:
        """Yields the chosen games of a batch with their numbers."""
        candidates = self._candidates(reader, batch)
        return self._chosen((batch.first + index, reader.game(data, place)) for index, data, place in candidates)

    def _candidates(self, reader: PgnReader, batch: Batch) -> Iterator[tuple[int, bytes, Place]]:
        """Yields the games of a batch whose tags may fit, which spares reading the moves of the others."""
        is_filtered = any(self.wanted)
        for index, (data, place) in enumerate(games_in(batch.block)):
            if batch.chosen is not None and index not in batch.chosen:
                continue
            if is_filtered:
                tags = reader.tags(data)
                has_a_result = tags.get("Result", "*") != "*"  # else the moves may still end in one
                if not (self.wanted if has_a_result else self.wanted._replace(result="")).fits(tags):
                    continue
            yield index, data, place

    def _fits(self, game: Game) -> bool:
        return not any(self.wanted) or self.wanted.fits(game.tags)

    def _chosen(self, games: Iterable[tuple[int, Game]]) -> Iterator[tuple[int, Game]]:
        """Yield the games that fit the filter, with the openings, reviews and notes that were asked for."""
        for number, game in games:
            if self._fits(game):
                if self.add_opening:
                    from viewer.analysis.openings import add_opening_tags  # only this option needs the catalogue

                    add_opening_tags(game)
                if self.engine:
                    _review(self.engine, self.engine_seconds, game, number)
                if self.translate_notes:
                    from viewer.writing.notes import with_translated_notes  # loads the prose reader

                    game = with_translated_notes(game, self.style)
                yield number, game

    def _convert(self, numbered: tuple[int, Game]) -> Converted:
        """Returns a game's text in the output format, with its problems."""
        number, game = numbered
        return FORMATS[self.format].game(game, self.style, number), game.problems


def _start_worker(language: str) -> None:
    """Prepare a worker process, which on some systems inherits nothing from its parent."""
    use_language(language)
    end_with_parent()


def _without_moves(database: Database, position: int, main_line: list[int]) -> Game | None:
    """Return a game with its tags alone, or None unless it is standard chess and this line is all that it lacks."""
    if not database.has_only_moves(position, main_line):
        return None
    game = Game()
    game.tags = database.tags(position)
    return game if "FEN" not in game.tags and game.tags.get("Variant", "Standard") == "Standard" else None


def _load_the_replay() -> None:
    """Load Numba and the compiled code, before worker processes would each do that."""
    gc.disable()  # it would search Numba's many objects again and again, and once more at the exit
    try:
        from viewer.writing.bulk_spelling import compile_ahead

        compile_ahead()
        gc.freeze()
    finally:
        gc.enable()


def _review(engine: Engine, seconds: float, game: Game, number: int) -> None:
    """Add an engine's review to a game of standard chess."""
    from viewer.analysis.engine import EngineFailure  # loads chess.engine
    from viewer.analysis.review import review_with, with_review

    board = game.board()
    if type(board) is not chess.Board:
        say(
            tr(
                "scoresheet: game {number:,} is {variant}, so it is not reviewed.",
                number=number,
                variant=board.aliases[0],
            )
        )
        return
    try:
        with_review(finish(review_with(engine, game, seconds)))(Change(game), game.root)
    except EngineFailure as error:
        raise UsageError(ConversionFault.ENGINE_FAILED(cause=error)) from None


def _batches(source: Source, chosen: Container[int] | None) -> Iterator[Batch]:
    """Cuts a source into small batches of games that know their place in the file."""
    number = 1
    for block in source.blocks():
        line = block.line
        column = block.column
        for index in range(0, len(block.starts) - 1, _BATCH_GAMES):
            starts = block.starts[index : index + _BATCH_GAMES + 1]
            data = block.data[starts[0] : starts[-1]]
            count = len(starts) - 1
            here = None if chosen is None else frozenset(game for game in range(count) if number - 1 + game in chosen)
            yield Batch(
                number,
                GameBatch(block.offset + starts[0], line, column, data, [start - starts[0] for start in starts]),
                here,
            )
            line, column = place_after(data, 0, len(data), line, column)
            number += count
