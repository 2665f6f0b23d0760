"""A file or a pasted text as a source of games: finds its kind, and hands it to the reader for that kind."""

from __future__ import annotations

import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import IO

from viewer import limits
from viewer.formats.containers import Content, Watch
from viewer.formats.decoding import decode, guess_code_page, is_utf8
from viewer.game.problems import Problem, ReadError
from viewer.game.record import Game
from viewer.notation.core.languages import ENGLISH, distinct_languages, languages
from viewer.reading.excerpt import Excerpt
from viewer.reading.options import Options
from viewer.reading.pgn.boundaries import Block, GameTooLarge, find_games, place_after
from viewer.reading.pgn.reader import PgnReader
from viewer.reading.pgn.syntax import FOREIGN_DESCRIPTIVE, NOT_READ_YET
from viewer.reading.pgn.tags import has_tags, unquoted

_SURVEYED = 1 << 16


class Source:
    """Raises ReadError if the stream is not text. `problems` are those of no one game; it is whole after reading."""

    def __init__(self, name: str, stream: IO[bytes], options: Options, watch: Watch | None = None) -> None:
        self.name, self.options, self.close = name, options, stream.close
        self.content = Content(name, stream, options.encoding, watch)
        head, encoding = self.content.head, self.content.encoding
        self.tagged = has_tags(head)
        self.code_page = None if encoding else options.code_page or (None if is_utf8(head) else guess_code_page(head))
        self._sample = decode(head[:_SURVEYED], encoding, self.code_page)
        languages = _favoured_languages(self._sample)
        self.reader = PgnReader(
            name, options._replace(encoding=encoding, code_page=self.code_page, favoured_languages=languages)
        )
        self.problems: list[Problem] = []
        self.games_found = 0

    @classmethod
    def of_text(cls, name: str, text: str, options: Options) -> Source:
        return cls(name, io.BytesIO(text.encode("utf-8", "replace")), options._replace(encoding="utf-8"))

    @property
    def encoding(self) -> str:
        return self.content.transcoded_from or self.content.encoding or self.code_page or "utf-8"

    @property
    def is_blank(self) -> bool:
        return not self.content.head.strip() or (len(self.content.head) < _SURVEYED and not self._sample.strip())

    @cached_property
    def is_book(self) -> bool:
        from viewer.reading.prose.survey import is_book

        return not self.tagged and not self.is_blank and is_book(unquoted(self._sample))

    def blocks(self, count_lines: bool = True) -> Iterator[Block]:
        """The games of a tagged source, still as bytes."""
        block = Block(0, 1, 1, b"", [0])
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
        if foreign := re.search(FOREIGN_DESCRIPTIVE, self._sample):
            self.problems.append(Excerpt(self.name, self._sample).problem(foreign.start(1), foreign[1], NOT_READ_YET))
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
        from viewer.reading.prose.book import read_book
        from viewer.reading.prose.line_kinds import is_move_line
        from viewer.reading.prose.move_lists import read_list

        if not self.is_book:
            yield from read_list(self.name, self._lines(), self.reader.options)
            return
        data = self.content.read(limits.BOOK_BYTES + 1)
        if len(data) > limits.BOOK_BYTES:
            raise ReadError(
                f"{self.name} has no tags, and is larger than the limit of {limits.BOOK_BYTES >> 20} MB for a book."
            )
        text = unquoted(self.reader.text(data))
        games = read_book(self.name, text, self.reader.options)
        if first := next(games, None):
            yield from chain([first], games)
        elif is_move_line(text.lstrip().partition("\n")[0]):  # too few moves for a book's game, with a remark
            yield from read_list(self.name, text.split("\n"), self.reader.options)

    def _lines(self) -> Iterator[str]:
        rest = b""
        while more := self.content.read(max(_SURVEYED, len(rest))):
            rest += more
            end = max(rest.rfind(b"\n"), rest.rfind(b"\r", 0, -1)) + 1
            if end:
                yield from unquoted(self.reader.text(rest[:end])).split("\n")[:-1]
                rest = rest[end:]
            elif len(rest) > limits.GAME_BYTES:
                raise ReadError(f"{self.name} has a line longer than the limit of {limits.GAME_BYTES >> 20} MB.")
        yield from unquoted(self.reader.text(rest)).split("\n")


def _favoured_languages(sample: str) -> tuple[str, ...]:
    """The languages that have every piece letter of a file, if English does not: they settle games that use few."""
    moves = re.sub(r"\{[^{}]*\}|\[[^\[\]\n]*\]", " ", sample)
    counts = Counter(re.findall(r"[ .\n](Кр|[A-ZŞА-ЯΑ-Ω])[a-h]?x?[a-h][1-8]", moves))
    letters = {letter for letter, count in counts.items() if count * 200 > counts.total()}
    if letters <= languages()[ENGLISH].read.keys() | {"P"}:
        return ()
    return tuple(code for code in distinct_languages() if letters <= languages()[code].read.keys())
