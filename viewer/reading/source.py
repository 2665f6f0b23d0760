"""A file or a pasted text as a source of games: finds its kind, and hands it to the reader for that kind."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING

from viewer.base import limits
from viewer.base.work import Work, finish
from viewer.formats.containers import ChunkStream, Content, Watch
from viewer.formats.decoding import decode
from viewer.game.problems import Problem, ReadError
from viewer.game.record import Game
from viewer.notation.core.languages import languages_with
from viewer.reading.excerpt import excerpt_of
from viewer.reading.options import Options
from viewer.reading.pgn.boundaries import GameBatch, GameTooLarge, find_games, place_after
from viewer.reading.pgn.reader import PgnReader
from viewer.reading.pgn.tags import has_tags, opens_with_plain_tag, unquoted

if TYPE_CHECKING:
    from viewer.formats.document import DocumentFile
    from viewer.reading.prose.book import Book

_SURVEYED = 1 << 16


class Source:
    """Raises ReadError if the stream is not text. `problems` are those of no one game; it is whole after reading."""

    def __init__(self, name: str, stream: IO[bytes], options: Options, watch: Watch | None = None) -> None:
        self.name, self.options, self._stream = name, options, stream
        self.problems: list[Problem] = []
        self.earlier_guess = options.code_page  # of the encoding, made when these bytes were last read
        self.content = self._file_content = Content(name, stream, options.encoding, watch)
        self.document = _document(self.content, stream) if self.content.format else None
        self.is_wrapped = not self.document and self._unwrap()
        self.book: Book | None = None  # once the games of prose are asked for
        head = b"" if self.document else self.content.head
        self.tagged = has_tags(head)
        self._sample = decode(head[:_SURVEYED], self.content.encoding, self.code_page)
        favoured = languages_with(re.sub(r"\{[^{}]*\}|\[[^\[\]\n]*\]", " ", self._sample))
        self._reader = PgnReader(name, options._replace(encoding=self.content.encoding, favoured_languages=favoured))
        self.games_found = 0
        self._opening: Work[None] | None = None

    def close(self) -> None:
        """Also ends the reading of a document, and with it the process that reads a PDF."""
        if self._opening:
            self._opening.close()
        self._stream.close()

    def _unwrap(self) -> bool:
        """Go on with the games in the place of their wrapping, such as a table or JSON, if they have one."""
        content = self.content
        if opens_with_plain_tag(content.head):  # spares PGN the loading of these readers
            return False
        from viewer.reading.tables import table_as_text
        from viewer.reading.wrappings import is_wrapped, unwrapped

        sample = self._decoded(content.head[:_SURVEYED])
        table = table_as_text(self._lines(content, self._decoded), sample, self._report)
        if table:
            self.content = Content(self.name, io.BufferedReader(ChunkStream(self._encoded(table, content))), "utf-8")
        elif is_wrapped(sample):
            try:
                text = unwrapped(self._decoded(self._read_whole()))
            except ValueError as error:
                raise ReadError(f"{self.name}: {error}.") from None
            self.content = Content(self.name, io.BytesIO(text.encode("utf-8", "replace")), "utf-8")
        self.content.damage = content.damage
        return self.content is not content

    def _report(self, line: int, cause: str) -> None:
        self.problems.append(Problem(self.name, line, 1, cause))

    def _decoded(self, data: bytes) -> str:
        return decode(data, self._file_content.encoding, self.code_page)

    def _encoded(self, texts: Iterator[str], table: Content) -> Iterator[bytes]:
        try:
            yield from map(str.encode, texts)
        except ValueError as error:
            table.damage = str(error)
        self.content.damage = table.damage

    def _read_whole(self) -> bytes:
        data = self.content.read(limits.BOOK_BYTES + 1)
        if len(data) > limits.BOOK_BYTES:
            raise ReadError(
                f"{self.name} is not PGN, and is larger than the limit of {limits.BOOK_BYTES >> 20} MB for a book."
            )
        return data

    @classmethod
    def of_text(cls, name: str, text: str, options: Options) -> Source:
        return cls(name, io.BytesIO(text.encode("utf-8", "replace")), options._replace(encoding="utf-8"))

    @property
    def code_page(self) -> str | None:
        """The guessed encoding of what is not UTF-8. It is None until reading has come to such bytes."""
        if self._file_content.encoding:
            return None
        return self.earlier_guess or (self.document or self._file_content).guessed_encoding()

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
        if self.is_wrapped or self.document:
            return False
        return not self.content.head.strip() or (len(self.content.head) < _SURVEYED and not self._sample.strip())

    @cached_property
    def is_book(self) -> bool:
        if self.tagged or self.is_blank or self.document:
            return self.document is not None
        from viewer.reading.kind_of_text import is_movetext

        return not is_movetext(unquoted(self._sample))

    def open_book(self) -> Book:
        """The whole text, in which nothing has been found yet."""
        finish(self.opening(drafts=False))
        assert self.book
        return self.book

    def opening(self, drafts: bool = True) -> Work[None]:
        """As `open_book`, step by step. Meanwhile `book` may be a draft, of the pages so far."""
        self._opening = self._opening or self._open(drafts)
        return self._opening

    def _open(self, drafts: bool) -> Work[None]:
        from viewer.formats.plain_text import plain_text
        from viewer.reading.prose.book import Book

        if not self.document:
            self.book = Book(plain_text(unquoted(self.reader.text(self._read_whole()))))
            return
        from viewer.reading.prose.figurines import with_figurines_found

        for share, text, is_whole in self.document.read(drafts):
            self.book = Book(with_figurines_found(text), is_draft=not is_whole) if text else self.book
            yield share
        assert self.book
        excerpt = excerpt_of(self.name, self.book.text)
        self.problems += (excerpt.problem(offset, "", cause) for offset, cause in self.book.text.faults)

    def blocks(self, count_lines: bool = True) -> Iterator[GameBatch]:
        """The games of a tagged source, still as bytes."""
        block = GameBatch(0, 1, 1, b"", [0])
        try:
            for block in find_games(self.content.read, count_lines):
                self.games_found += len(block.starts) - 1
                yield block
        except GameTooLarge as error:
            raise ReadError(f"{self.name}: {error}.") from None
        if self.content.damage:
            line, column = place_after(block.data, 0, len(block.data), block.line, block.column)
            self.problems.append(Problem(self.name, line, column, self.content.damage))

    def games(self) -> Iterator[Game]:
        if self.tagged:
            for block in self.blocks():
                yield from (game for _, game in self.reader.games(block))
            return
        for game in () if self.is_blank else self._untagged_games():
            self.games_found += 1
            yield game
        if self.content.damage:
            self.problems.append(Problem(self.name, 1, 1, self.content.damage))
        if not self.games_found and not self.problems:
            self.problems.append(
                Problem(self.name, 1, 1, "it is empty" if self.is_blank else "no game was found in this text")
            )

    def _untagged_games(self) -> Iterator[Game]:
        from viewer.reading.kind_of_text import is_movetext
        from viewer.reading.moves.line_kinds import is_move_line
        from viewer.reading.prose.reader import ProseReader

        if not self.is_book and not self.book:
            yield from self._movetext(self._lines(self.content, self._bare))
            return
        book, known = self.open_book(), len(self.problems)
        games = ProseReader(self.name, book, self.reader.options, self.problems).games()
        if first := next(games, None):
            yield from chain([first], games)
        elif (self.document and is_movetext(book.text.string[:_SURVEYED])) or (
            is_move_line(book.text.string.lstrip().partition("\n")[0]) and book.text.string.count("\n\n") < 2
        ):
            del self.problems[known:]  # a move or two with a remark, or a notation that no book is written in
            yield from self._movetext(book.text.string.split("\n"))

    def _movetext(self, lines: Iterable[str]) -> Iterator[Game]:
        from viewer.reading.moves.game_splitter import read_movetext

        return read_movetext(self.name, lines, self.reader.options)

    def _bare(self, data: bytes) -> str:
        from viewer.formats.markup import without_markup

        return without_markup(unquoted(self.reader.text(data)))

    def _lines(self, content: Content, as_text: Callable[[bytes], str]) -> Iterator[str]:
        rest = b""
        while more := content.read(max(_SURVEYED, len(rest))):
            rest += more
            end = max(rest.rfind(b"\n"), rest.rfind(b"\r", 0, -1)) + 1
            if end:
                yield from as_text(rest[:end]).split("\n")[:-1]
                rest = rest[end:]
            elif len(rest) > limits.GAME_BYTES:
                raise ReadError(f"{self.name} has a line longer than the limit of {limits.GAME_BYTES >> 20} MB.")
        yield from as_text(rest).split("\n")


def _document(content: Content, stream: IO[bytes]) -> DocumentFile:
    from viewer.formats.document import DocumentFile

    name = getattr(stream, "name", None)
    is_a_file = isinstance(name, str) and stream.seekable() and Path(name).is_file()
    return DocumentFile(content, Path(str(name)).absolute() if is_a_file else None)
