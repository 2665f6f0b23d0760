"""Runs `scoresheet convert`, which writes games in another notation or format."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeVar

from viewer.base.messages import MessageKind
from viewer.base.translation import tr, tr_noop, trn
from viewer.cli.arguments import FORMAT_OF_SUFFIX
from viewer.cli.conversion import Job
from viewer.cli.inputs import joined, opened, rereadable, wanted_games
from viewer.cli.messages import Reporter, UsageError
from viewer.cli.output import OutputFault, output_path, output_stream, require_pdf_libraries
from viewer.cli.overwriting import check_for_changes, is_input, refuse_loss
from viewer.cli.styles import wanted_style
from viewer.cli.suffixes import names_a_format, suffix_of
from viewer.formats.picture_sets import names_a_picture
from viewer.game.problems import Problem, ReadError
from viewer.game.record import Game
from viewer.reading.inputs.registry import names_a_database
from viewer.reading.source import Source
from viewer.writing.formats import FORMATS
from viewer.writing.page_setup import PageSetup

if TYPE_CHECKING:
    from viewer.analysis.engine import Engine

T = TypeVar("T")


class ConvertCommandFault(MessageKind):
    """The reasons why `scoresheet convert` refuses its arguments."""

    PDF_TO_TERMINAL = tr_noop("a PDF is not for a terminal; name a file with -o.")
    PAGE_OPTIONS = tr_noop("--layout, --diagrams, --paper and --title are for PDF and HTML.")
    PAPER_FOR_HTML = tr_noop("--paper is for PDF; a browser chooses the paper for a web page.")
    WRONG_SUFFIX = tr_noop("convert does not write {suffix}; it writes {suffixes}.")
    EPUB = tr_noop("convert does not write {suffix}; it writes {suffixes}. The command book writes a book as .epub.")
    NOT_A_PICTURE = tr_noop("--same-game joins pictures, or the pages of one file; {name} is not a picture.")
    SEARCH_IN_ONE_GAME = tr_noop("--same-game makes one game of several pictures, so there are none to search.")
    NO_ENGINE = tr_noop("the engine {name} was not found; give its path, such as {example}.")


def run(arguments: Namespace) -> int:
    """Convert the games of all inputs, and return the exit status."""
    output = output_path(arguments)
    format = arguments.format or _format_of(suffix_of(output))
    job = Job(
        format=format,
        style=wanted_style(arguments, has_headings=format in ("html", "pdf")),
        wanted=wanted_games(arguments),
        add_opening=arguments.add_opening,
        translate_notes=arguments.translate_notes,
        engine=_engine(arguments.engine) if arguments.engine else None,
        engine_seconds=arguments.engine_time,
    )
    if format == "pdf" and not output and sys.stdout.isatty():
        raise UsageError(ConvertCommandFault.PDF_TO_TERMINAL())
    if format not in ("pdf", "html") and job.style.page != PageSetup():
        raise UsageError(ConvertCommandFault.PAGE_OPTIONS())
    if format == "html" and job.style.page.paper != PageSetup().paper:
        raise UsageError(ConvertCommandFault.PAPER_FOR_HTML())
    if _joins_pictures(arguments):
        for name in arguments.files:
            if not names_a_picture(name):
                raise UsageError(ConvertCommandFault.NOT_A_PICTURE(name=name))
        if any(job.wanted.beyond_tags):
            raise UsageError(ConvertCommandFault.SEARCH_IN_ONE_GAME())
    conversion = _Conversion(arguments, job, output)
    is_in_place = output and any(is_input(output, name) for name in arguments.files or ["-"])
    last_check = check_for_changes(output) if output and is_in_place else lambda: None
    try:
        if output and is_in_place:
            refuse_loss(output, arguments, format)
        with job.engine or nullcontext(), output_stream(output, last_check) as stream:
            if format == "pdf":
                conversion.write_pdf(stream)
            else:
                conversion.write_text(stream)
    except _NothingToWrite as refusal:
        conversion.reporter.fail(f"scoresheet: {refusal}", 1)
    else:
        for note in conversion.notes:
            conversion.reporter.fail(f"scoresheet: {note}", 0)
    finally:
        conversion.reporter.clear()
    return conversion.reporter.status


def _joins_pictures(arguments: Namespace) -> bool:
    return bool(arguments.same_game) and len(arguments.files) > 1


def _format_of(suffix: str) -> str:
    """Returns the output format for a suffix, PGN by default, and refuses one that cannot be written."""
    if suffix not in FORMAT_OF_SUFFIX and names_a_format(suffix):
        fault = ConvertCommandFault.EPUB if suffix == ".epub" else ConvertCommandFault.WRONG_SUFFIX
        raise UsageError(fault(suffix=suffix, suffixes=", ".join(FORMAT_OF_SUFFIX)))
    return FORMAT_OF_SUFFIX.get(suffix, "pgn")


def _engine(name: str) -> Engine:
    """Returns the chess engine of this name, or raises a usage error if none is found."""
    from viewer.analysis.engine import Engine, find_engine  # loads chess.engine

    command = find_engine(name)
    if not command:
        raise UsageError(ConvertCommandFault.NO_ENGINE(name=name, example=f".{os.sep}{name}"))
    return Engine(command)


class _NothingToWrite(Exception):
    """Replacing the output would lose what could not be read."""


class _Conversion:
    """One run of `convert`, which reads each input, writes the output and reports problems."""

    def __init__(self, arguments: Namespace, job: Job, output: Path | None) -> None:
        self.reporter = Reporter()
        self._arguments = arguments
        self._job = job
        self._output = output
        self._games = 0
        self.notes: list[str] = []  # to be said once the output is written

    def write_text(self, stream: BinaryIO) -> None:
        """Writes the converted games of all input files to the stream as UTF-8."""

        def texts(source: Source, chosen: Container[int] | None) -> Iterator[str]:
            """Yields the text of each converted game, and reports its problems."""
            for text, problems in self._job.converted(source, chosen):
                self._count(problems)
                yield text

        format = FORMATS[self._job.format]
        stream.write(format.file_mark if self._output else b"")
        for text in format.joined(self._from_each_file(texts), self._job.style):
            stream.write(text.encode("utf-8", "replace"))

    def write_pdf(self, stream: BinaryIO) -> None:
        require_pdf_libraries()
        # These load Qt.
        from viewer.rendering.pages import paper_font, start_without_display, write_pdf
        from viewer.writing.printout import printed_games

        def games(source: Source, chosen: Container[int] | None) -> Iterator[Game]:
            """Yields each chosen game, and reports its problems."""
            for _, game in self._job.games(source, chosen):
                self._count(game.problems)
                yield game

        start_without_display()
        style = self._job.style
        for _ in write_pdf(stream, printed_games(self._from_each_file(games), style), style.page, paper_font()):
            pass

    def _count(self, problems: list[Problem]) -> None:
        """Counts one more game, and reports its problems and the progress."""
        self._games += 1
        self.reporter.problems(problems)
        self.reporter.progress(trn("{count:,} game", "{count:,} games", self._games))

    def _from_each_file(self, read: Callable[[Source, Container[int] | None], Iterator[T]]) -> Iterator[T]:
        """Yields what `read` makes of each input file, and reports the file's problems."""
        names = self._arguments.files or ["-"]
        for name in names[:1] if _joins_pictures(self._arguments) else names:
            is_output = bool(self._output and is_input(self._output, name))
            before = self._games
            try:
                with self._opened(name) as (source, chosen):
                    if self._output and source.database is not None and source.database.holds_file(self._output):
                        raise UsageError(OutputFault.DATABASE(path=self._output))
                    yield from read(source, chosen)
            except ReadError as error:
                if self._output and (self._games == before or any(is_input(self._output, other) for other in names)):
                    raise
                self.reporter.fail(f"scoresheet: {error}", 2)
                continue
            self.reporter.guessed_encoding(source.name, source.code_page)
            self.reporter.problems(source.problems)
            is_damaged = not all(problem.is_notice for problem in source.problems)
            if self._output and is_damaged and (is_output or (not self._games and len(names) < 2)):
                raise _NothingToWrite(tr("{path} was left as it is.", path=self._output))
            if is_output:
                self._account_for(source.games_found, kept=self._games - before)

    @contextmanager
    def _opened(self, name: str) -> Iterator[tuple[Source, Container[int] | None]]:
        """Open an input, with the positions that a search has chosen in a database, or by more than tags."""
        if _joins_pictures(self._arguments):
            yield joined(self._arguments.files, self._arguments), None
            return
        wanted = self._job.wanted if names_a_database(Path(name)) else self._job.wanted.beyond_tags
        if not any(wanted):
            with opened(name, self._arguments) as source:
                yield source, None
            return
        from viewer.cli.searching import Search  # loads NumPy

        with rereadable(name) as path:
            chosen = set(Search(path, self._arguments, self.reporter).select(wanted))
            with opened(name, self._arguments, path) as source:
                yield source, chosen

    def _account_for(self, found: int, kept: int) -> None:
        """Note how many games the filter drops from an overwritten input, and refuse to drop all."""
        if found and not kept:
            raise _NothingToWrite(
                trn(
                    "the filter matches none of its {count:,} game, so {path} was left as it is.",
                    "the filter matches none of its {count:,} games, so {path} was left as it is.",
                    found,
                    path=self._output,
                )
            )
        if kept < found:
            self.notes.append(
                trn(
                    "the filter dropped {dropped:,} of the {count:,} game of {path}.",
                    "the filter dropped {dropped:,} of the {count:,} games of {path}.",
                    found,
                    dropped=found - kept,
                    path=self._output,
                )
            )
