"""A file or a pasted text as a source of games: finds its kind, and hands it to the reader for that kind."""

from __future__ import annotations

import io
import re
from collections.abc import Container, Iterable, Iterator
from copy import copy
from functools import cached_property
from importlib.util import find_spec
from itertools import chain
from typing import IO, TYPE_CHECKING

from viewer.base.work import Work, finish
from viewer.formats.containers import SAMPLE_BYTES, Content, Watch
from viewer.formats.faults import FileFault, PartFault
from viewer.game.problems import Problem, ReadError
from viewer.game.record import Game
from viewer.notation.core.languages import languages_with
from viewer.reading.databases.definition import Database
from viewer.reading.excerpt import excerpt_of
from viewer.reading.faults import TextFault
from viewer.reading.inputs.registry import format_of, is_binary
from viewer.reading.options import Options
from viewer.reading.pgn.boundaries import GameBatch, GameTooLarge, find_games, place_after
from viewer.reading.pgn.reader import PgnReader
from viewer.reading.pgn.tags import has_tags, unquoted

if TYPE_CHECKING:
    from viewer.reading.prose.book import Book


class Source:
    """The games of one file or pasted text, in whichever format.

    It raises ReadError if no format can read the stream. `problems` are those that belong to no one game; that list
    is whole once all games have been read.
    """

    def __init__(self, name: str, stream: IO[bytes], options: Options, watch: Watch | None = None) -> None:
        self.name = name
        self.options = options
        self._stream = stream
        self._file_content = Content(
            name, stream, options.encoding, earlier_guess=options.code_page, watch=watch, is_binary=is_binary
        )
        self.problems = self._file_content.problems
        self.format = format_of(self._file_content)
        opened = self.format.open(self._file_content)
        self.database = opened if isinstance(opened, Database) else None
        self.document = None if isinstance(opened, Content | Database) else opened
        if self.database is not None:
            self.problems = self.database.problems
        self.content = opened if isinstance(opened, Content) else self._file_content
        self.is_wrapped = self.content is not self._file_content  # the games are read from PGN that the format makes
        self.book: Book | None = None  # once the games of prose are asked for
        self._is_text = isinstance(opened, Content)
        self.tagged = self._is_text and has_tags(self.content.head)
        self.games_found = 0
        self._sample = self.content.sample if self._is_text else ""
        favoured = languages_with(re.sub(r"\{[^{}]*\}|\[[^\[\]\n]*\]", " ", self._sample))
        self._reader = PgnReader(name, options._replace(encoding=self.content.encoding, favoured_languages=favoured))
        self._opening: Work[None] | None = None

    def close(self) -> None:
        """Close the stream and end the reading of a document, and with it the process that reads a PDF."""
        if self._opening:
            self._opening.close()
        self._stream.close()

    @classmethod
    def of_text(cls, name: str, text: str, options: Options) -> Source:
        return cls(name, io.BytesIO(text.encode("utf-8", "replace")), options._replace(encoding="utf-8"))

    @property
    def code_page(self) -> str | None:
        """The guessed encoding of what is not UTF-8. It is None until reading has come to such bytes."""
        if self.database is not None:
            return self.database.code_page
        return (self.document or self._file_content).guessed_encoding()

    @property
    def reader(self) -> PgnReader:
        """The reader of the games that have been found so far."""
        if self._reader.options.code_page != self.code_page:
            self._reader = self._reader._replace(options=self._reader.options._replace(code_page=self.code_page))
        return self._reader

    @reader.setter
    def reader(self, reader: PgnReader) -> None:
        self._reader = reader

    @property
    def encoding(self) -> str:
        return self._file_content.transcoded_from or self._file_content.encoding or self.code_page or "utf-8"

    @property
    def is_blank(self) -> bool:
        if self.is_wrapped or not self._is_text:
            return False
        return not self.content.head.strip() or (len(self.content.head) < SAMPLE_BYTES and not self._sample.strip())

    @cached_property
    def is_book(self) -> bool:
        """Tell whether the source is a document or prose, rather than PGN or bare moves."""
        if self.tagged or self.is_blank or not self._is_text:
            return self.document is not None
        # Here and below, the readers of untagged text are loaded late, since PGN never needs them.
        from viewer.reading.kind_of_text import is_movetext

        return not is_movetext(unquoted(self._sample))

    def open_book(self) -> Book:
        """Return the whole text, in which nothing has been found yet."""
        finish(self.opening(drafts=False))
        assert self.book
        return self.book

    def opening(self, drafts: bool = True) -> Work[None]:
        """Return the work of `open_book`, to be done step by step.

        Meanwhile `book` may be a draft of the pages so far.
        """
        self._opening = self._opening or self._open(drafts)
        return self._opening

    def _open(self, drafts: bool) -> Work[None]:
        """Read the source into a book, yielding a document's progress."""
        from viewer.formats.plain_text import plain_text
        from viewer.reading.prose.book import Book

        if not self.document:
            self.book = Book(plain_text(unquoted(self.content.decode(self.content.read_whole()))))
            return
        from viewer.reading.prose.figurines import with_figurines_found

        for share, text, is_whole in self.document.read(drafts):
            self.book = Book(with_figurines_found(text), is_draft=not is_whole) if text else self.book
            yield share
        self._report_faults()

    def with_the_same_text(self, options: Options) -> Source:
        """Return a source whose games are still to be found, in the text that this one has taken from its pages.

        So a scan is decoded again without being recognised again. Of a draft, the missing pages stay missing.
        """
        from viewer.reading.prose.book import Book

        assert self.book and self.document
        text = self.book.text._replace(identity=self.document.identity)
        missing = (0, PartFault.PAGES_NOT_READ())
        if self.book.is_draft and missing not in text.faults:
            text = text._replace(faults=[missing, *text.faults])
        return copy(self).begin_anew(Book(text, is_draft=self.book.is_draft), options)

    def begin_anew(self, book: Book, options: Options) -> Source:
        """Forget the games that were found, take a book in which nothing has been found yet, and return this source."""
        self.options = options
        self._reader = self._reader._replace(
            options=self._reader.options._replace(corrections=options.corrections, same_game=options.same_game)
        )
        self.book = book
        self.problems = []
        self.games_found = 0
        self._opening = (share for share in (1.0,))  # nothing is left to open
        self._report_faults()
        return self

    def _report_faults(self) -> None:
        """List what could not be read of the book's text as problems."""
        assert self.book
        excerpt = excerpt_of(self.name, self.book.text)
        self.problems += (excerpt.problem(offset, "", cause) for offset, cause in self.book.text.faults)

    def blocks(self, count_lines: bool = True) -> Iterator[GameBatch]:
        """Yield the games of a tagged source in batches, still as bytes."""
        block = GameBatch(0, 1, 1, b"", [0])
        try:
            for block in find_games(self.content.read, count_lines):
                self.games_found += len(block.starts) - 1
                yield block
        except GameTooLarge as error:
            raise ReadError(FileFault.WITH_CAUSE(name=self.name, cause=error.message)) from None
        if self.content.damage:
            line, column = place_after(block.data, 0, len(block.data), block.line, block.column)
            self.problems.append(Problem(self.name, line, column, self.content.damage))

    def numbered_games(self, chosen: Container[int] | None = None) -> Iterator[tuple[int, Game]]:
        """Yield all games, or those at the chosen positions, each with its number. A database reads no others."""
        if self.database is None:
            games = enumerate(self.games(), 1)
            yield from ((number, game) for number, game in games if chosen is None or number - 1 in chosen)
            return
        for position in range(len(self.database)):
            self.games_found += 1
            if chosen is None or position in chosen:
                yield position + 1, self.database.game(position)

    def games(self) -> Iterator[Game]:
        if self.database is not None:
            yield from (game for _, game in self.numbered_games())
            return
        if self.tagged:
            for block in self.blocks():
                yield from self.reader.games(block)
            return
        for game in () if self.is_blank else self._untagged_games():
            self.games_found += 1
            yield game
        if self.content.damage:
            self.problems.append(Problem(self.name, 1, 1, self.content.damage))
        if not self.games_found and not self.problems:
            self.problems.append(Problem(self.name, 1, 1, TextFault.EMPTY() if self.is_blank else TextFault.NO_GAME()))

    def _untagged_games(self) -> Iterator[Game]:
        from viewer.reading.kind_of_text import is_movetext
        from viewer.reading.moves.line_kinds import is_move_line
        from viewer.reading.prose.reader import ProseReader

        if not self.is_book and not self.book:
            yield from self._movetext(self._lines_without_markup())
            return
        book = self.open_book()
        known = len(self.problems)
        if book.text.has_score_sheets:
            if not find_spec("numba"):
                raise ReadError(FileFault.WITH_CAUSE(name=self.name, cause=TextFault.NEEDS_NUMBA()))
            from viewer.reading.sheets.reader import sheet_games  # loads Numba

            yield from sheet_games(self.name, book, self.reader.options)
            if book.text.pictures or any(origin.box[2] and not origin.cell for _, origin in book.text.origins):
                yield from ProseReader(self.name, book, self.reader.options, self.problems).games()
            return
        games = ProseReader(self.name, book, self.reader.options, self.problems).games()
        first = next(games, None)
        if first:
            yield from chain([first], games)
        elif (self.document and is_movetext(book.text.string[:SAMPLE_BYTES])) or (
            is_move_line(book.text.string.lstrip().partition("\n")[0]) and book.text.string.count("\n\n") < 2
        ):
            del self.problems[known:]  # a move or two with a remark, or a notation that no book is written in
            yield from self._movetext(book.text.string.split("\n"))

    def _movetext(self, lines: Iterable[str]) -> Iterator[Game]:
        """Read games from lines of bare moves."""
        from viewer.reading.moves.game_splitter import read_movetext

        return read_movetext(self.name, lines, self.reader.options)

    def _lines_without_markup(self) -> Iterator[str]:
        from viewer.formats.markup import without_markup

        for group in self.content.line_groups():
            yield from without_markup(unquoted(group)).split("\n")
