"""`scoresheet convert`"""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeVar

from viewer.cli.arguments import FORMAT_OF_SUFFIX
from viewer.cli.conversion import Job
from viewer.cli.inputs import opened, rereadable, wanted_games
from viewer.cli.messages import Reporter, UsageError
from viewer.cli.output import output_path, output_stream
from viewer.cli.overwriting import check_for_changes, is_input, refuse_loss
from viewer.cli.styles import wanted_style
from viewer.cli.suffixes import names_a_format, suffix_of
from viewer.game.problems import Problem, ReadError
from viewer.game.record import Game
from viewer.reading.source import Source
from viewer.writing.formats import FORMATS
from viewer.writing.page_setup import PageSetup

if TYPE_CHECKING:
    from viewer.analysis.engine import Engine

T = TypeVar("T")


def run(arguments: Namespace) -> int:
    output = output_path(arguments)
    format = arguments.format or _format_of(suffix_of(output))
    job = Job(
        format,
        wanted_style(arguments),
        wanted_games(arguments),
        arguments.add_opening,
        arguments.translate_notes,
        _engine(arguments.engine) if arguments.engine else None,
        arguments.engine_time,
    )
    if format == "pdf" and not output and sys.stdout.isatty():
        raise UsageError("a PDF is not for a terminal; name a file with -o.")
    if format not in ("pdf", "html") and job.style.page != PageSetup():
        raise UsageError("--layout, --diagrams, --paper and --title are for PDF and HTML.")
    if format == "html" and job.style.page.paper != PageSetup().paper:
        raise UsageError("--paper is for PDF; a browser chooses the paper for a web page.")
    conversion = _Conversion(arguments, job, output)
    is_in_place = output and any(is_input(output, name) for name in arguments.files or ["-"])
    last_check = check_for_changes(output) if output and is_in_place else lambda: None
    try:
        if output and is_in_place:
            refuse_loss(output, arguments, format)
        with job.engine or nullcontext(), output_stream(output, last_check) as stream:
            (conversion.write_pdf if format == "pdf" else conversion.write_text)(stream)
    except _NothingToWrite as refusal:
        conversion.reporter.fail(f"scoresheet: {refusal}{output} was left as it is.", 1)
    else:
        for note in conversion.notes:
            conversion.reporter.fail(f"scoresheet: {note}", 0)
    finally:
        conversion.reporter.clear()
    return conversion.reporter.status


def _format_of(suffix: str) -> str:
    if suffix not in FORMAT_OF_SUFFIX and names_a_format(suffix):
        advice = " The command book writes a book as .epub." if suffix == ".epub" else ""
        raise UsageError(f"convert does not write {suffix}; it writes {', '.join(FORMAT_OF_SUFFIX)}.{advice}")
    return FORMAT_OF_SUFFIX.get(suffix, "pgn")


def _engine(name: str) -> Engine:
    from viewer.analysis.engine import Engine, find_engine

    if not (command := find_engine(name)):
        raise UsageError(f"the engine {name} was not found; give its path, such as .{os.sep}{name}.")
    return Engine(command)


class _NothingToWrite(Exception):
    """Replacing the output would lose what could not be read."""


class _Conversion:
    def __init__(self, arguments: Namespace, job: Job, output: Path | None) -> None:
        self.reporter = Reporter()
        self._arguments, self._job, self._output = arguments, job, output
        self._games = 0
        self.notes: list[str] = []  # to be said once the output is written

    def write_text(self, stream: BinaryIO) -> None:
        def texts(source: Source, chosen: Container[int] | None) -> Iterator[str]:
            for text, problems in self._job.converted(source, chosen):
                self._count(problems)
                yield text

        format = FORMATS[self._job.format]
        stream.write(format.file_mark if self._output else b"")
        for text in format.joined(self._from_each_file(texts), self._job.style):
            stream.write(text.encode("utf-8", "replace"))

    def write_pdf(self, stream: BinaryIO) -> None:
        from viewer.desktop.system_libraries import advice, missing_packages

        if missing := missing_packages(for_x11=False):
            raise UsageError(advice(missing))
        from viewer.rendering.pages import paper_font, start_without_display, write_pdf
        from viewer.writing.printout import printed_games

        def games(source: Source, chosen: Container[int] | None) -> Iterator[Game]:
            for _, game in self._job.games(source, chosen):
                self._count(game.problems)
                yield game

        start_without_display()
        style = self._job.style
        for _ in write_pdf(stream, printed_games(self._from_each_file(games), style), style.page, paper_font()):
            pass

    def _count(self, problems: list[Problem]) -> None:
        self._games += 1
        self.reporter.problems(problems)
        self.reporter.progress(f"{self._games:,} games")

    def _from_each_file(self, read: Callable[[Source, Container[int] | None], Iterator[T]]) -> Iterator[T]:
        names = self._arguments.files or ["-"]
        for name in names:
            is_output, before = bool(self._output and is_input(self._output, name)), self._games
            try:
                with self._opened(name) as (source, chosen):
                    yield from read(source, chosen)
            except ReadError as error:
                if self._output and (self._games == before or any(is_input(self._output, each) for each in names)):
                    raise
                self.reporter.fail(f"scoresheet: {error}", 2)
                continue
            self.reporter.guessed_encoding(source.name, source.code_page)
            self.reporter.problems(source.problems)
            if self._output and source.problems and (is_output or (not self._games and len(names) < 2)):
                raise _NothingToWrite
            if is_output:
                self._account_for(source.games_found, kept=self._games - before)

    @contextmanager
    def _opened(self, name: str) -> Iterator[tuple[Source, Container[int] | None]]:
        """With the games that a search has chosen, if the filter asks more than their tags can tell."""
        wanted = self._job.wanted.beyond_tags
        if not any(wanted):
            with opened(name, self._arguments) as source:
                yield source, None
            return
        from viewer.cli.searching import Search

        with rereadable(name) as path:
            chosen = set(Search(path, self._arguments, self.reporter).select(wanted))
            with opened(name, self._arguments, path) as source:
                yield source, chosen

    def _account_for(self, found: int, kept: int) -> None:
        if found and not kept:
            raise _NothingToWrite(f"the filter matches none of its {found:,} games, so ")
        if kept < found:
            self.notes.append(f"the filter dropped {found - kept:,} of the {found:,} games of {self._output}.")
