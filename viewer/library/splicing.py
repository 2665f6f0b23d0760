"""Turns a collection into the bytes of a PGN file. Games that were not edited keep theirs."""

from __future__ import annotations

import codecs
import io
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from viewer.formats.decoding import is_utf8, loses_letters
from viewer.game.record import Game, game_result
from viewer.library.contents import Contents, top_of_file
from viewer.library.index.stored_games import IndexedGames
from viewer.library.raw_games import RawGame
from viewer.reading.pgn.boundaries import find_games
from viewer.reading.pgn.reader import PgnReader
from viewer.reading.pgn.tags import read_header
from viewer.writing.pgn import write_pgn

_line_end = re.compile(rb"\r\n|\n|\r").search


class SaveError(Exception):
    """Nothing was written. The message says why."""


class EncodingTooNarrow(SaveError):
    def __init__(self, error: UnicodeEncodeError, encoding: str) -> None:
        super().__init__(
            f'The file\'s encoding, {encoding}, cannot hold "{error.object[error.start : error.end][:20]}".'
        )


class LettersLost(SaveError):
    def __init__(self) -> None:
        super().__init__("Some letters could not be read in this encoding, and saving over the file would lose them.")


class _Piece(NamedTuple):
    """One game, or many that were neighbours in the file and stand between two more of them."""

    data: bytes
    ids: range
    position: int | None  # in the file
    as_it_was: bool = True


class SplicingWriter:
    """`spares_source` is for a file that is written over, and so must lose nothing that could not be read."""

    def __init__(self, contents: Contents, as_utf8: bool, spares_source: bool) -> None:
        self._contents, self._as_utf8, self._spares_source = contents, as_utf8, spares_source
        stored = contents.stored
        self._file = stored if isinstance(stored, IndexedGames) and contents.is_standard_pgn() else None
        self._edited = sorted(contents.edited)
        found = _line_end(stored.source.content.head) if self._file else None
        self._line_end = found[0] if found else b"\n"
        self.games_done = 0

    @property
    def keeps_encoding(self) -> bool:
        return self._file is not None and not self._as_utf8

    def chunks(self) -> Iterator[bytes]:
        """In an encoding that keeps ASCII; a UTF-16 file's are still UTF-8."""
        held = None
        for piece in self._pieces():
            if held:
                data, piece = self._parted(held, piece)
                yield data
            else:
                yield self._kept(self._old_top)
            held, self.games_done = piece, self.games_done + len(piece.ids)
        if held:
            yield held.data

    @cached_property
    def _old_top(self) -> bytes:
        return top_of_file(self._file.raw(0)) if self._file else b""

    @cached_property
    def _title(self) -> tuple[str, ...]:
        """The top of the file as the comments that it gives a first game."""
        return (
            self._contents.stored.source.reader.game(self._old_top + b'[Event "?"]').root.comments
            if self._old_top
            else ()
        )

    def _pgn(self, game: Game) -> str:
        """Without the file's title, which stays at its top."""
        if self._title and game.root.comments[: len(self._title)] == self._title:
            game = game.copy()
            game.root.comments = game.root.comments[len(self._title) :]
        return write_pgn(game)

    def _pieces(self) -> Iterator[_Piece]:
        contents = self._contents
        for run in contents.order.runs:
            for ids, position in contents.stored_ids.places(run):
                if position is None or not self._file:
                    yield from (self._newcomer(id, is_stored=position is not None) for id in ids)
                    continue
                start, shift = ids.start, position - ids.start
                for id in self._edited[bisect_left(self._edited, ids.start) : bisect_left(self._edited, ids.stop)]:
                    yield from self._neighbours(range(start, id), shift)
                    yield self._replacement(id, id + shift)
                    start = id + 1
                yield from self._neighbours(range(start, ids.stop), shift)

    def _neighbours(self, ids: range, shift: int) -> Iterator[_Piece]:
        assert self._file
        for part in (ids[:1], ids[1:-1], ids[1:][-1:]):
            for positions, data in self._file.blocks(range(part.start + shift, part.stop + shift)):
                data = self._kept(data if positions.start else data[len(self._old_top) :])
                piece = _Piece(data, range(positions.start - shift, positions.stop - shift), positions.start)
                is_moved = part.start == ids.start and self._contents.order != self._contents.stored_ids
                yield self._with_tags(piece) if is_moved else piece

    def _newcomer(self, id: int, is_stored: bool) -> _Piece:
        if is_stored or id in self._contents.edited:
            return _Piece(self._written(self._contents.game(id)), range(id, id + 1), None)
        return self._with_tags(_Piece(self._adapted(self._contents.annex.clipping(id)), range(id, id + 1), None))

    def _with_tags(self, piece: _Piece) -> _Piece:
        """A game without tags is one only after the result that it followed."""
        return piece if read_header(piece.data.decode("latin-1")).tags else self._rewritten(piece)

    def _rewritten(self, piece: _Piece) -> _Piece:
        return piece._replace(data=self._written(self._contents.game(piece.ids.start)), as_it_was=False)

    def _replacement(self, id: int, position: int) -> _Piece:
        """In the line ends and the encoding of the bytes that it replaces, with the same gap after it."""
        assert self._file
        old = self._file.raw(position)
        self._text(old, self._file.source.reader)
        line_end = found[0] if (found := _line_end(old)) else self._line_end
        text = self._pgn(self._contents.edited[id]).rstrip("\n")
        gap = old[len(old.removesuffix(codecs.BOM_UTF8).rstrip()) :]
        data = self._encoded(text, old).replace(b"\n", line_end) + (gap if gap[:1].isspace() else line_end + gap)
        return _Piece(data, range(id, id + 1), position, as_it_was=False)

    def _written(self, game: Game) -> bytes:
        return self._encoded(self._pgn(game) + "\n").replace(b"\n", self._line_end)

    # Keeping games apart

    def _parted(self, first: _Piece, second: _Piece) -> tuple[bytes, _Piece]:
        """The least change with which the two read back as two: none, a gap, a closing result, or writing anew."""
        were_neighbours = first.position is not None and first.position + len(first.ids) == second.position
        if were_neighbours and first.as_it_was and second.as_it_was:
            return first.data, second
        data = first.data if were_neighbours else self._with_gap(first.data)
        if _are_two(data, second.data):
            return data, second
        result = game_result(self._contents.game(first.ids.start)).pgn.encode()
        for closed in (self._with_gap(self._with_gap(data) + result), self._rewritten(first).data):
            if _are_two(closed, second.data):
                return closed, second
        return closed, self._rewritten(second)

    def _with_gap(self, data: bytes) -> bytes:
        line_end = found[0] if (found := _line_end(data)) else self._line_end
        return data + line_end * max(0, 2 - data[len(data.rstrip()) :].count(line_end))

    # Encodings

    def _kept(self, data: bytes) -> bytes:
        return self._recoded(data, self._contents.stored.source.reader) if self._as_utf8 else data

    def _adapted(self, clipping: RawGame) -> bytes:
        """Bytes that could not be read are better kept than replaced."""
        ours, theirs = self._contents.stored.source.reader, clipping.reader
        is_ours = self.keeps_encoding and (theirs.name, theirs.options) == (ours.name, ours.options)
        return clipping.data if is_ours or loses_letters(clipping.data, clipping.text()) else self._recoded(*clipping)

    def _recoded(self, data: bytes, reader: PgnReader) -> bytes:
        if data.isascii():
            return data
        return b"".join(
            self._encoded(self._text(body := line.rstrip(b"\r\n"), reader)) + line[len(body) :]
            for line in data.splitlines(keepends=True)
        )

    def _text(self, data: bytes, reader: PgnReader) -> str:
        text = reader.text(data)
        if self._spares_source and reader is self._contents.stored.source.reader and loses_letters(data, text):
            raise LettersLost
        return text

    def _encoded(self, text: str, old: bytes = b"") -> bytes:
        if text.isascii() or not self.keeps_encoding:
            return text.encode("utf-8", "replace")
        encoding = self._encoding_of(old) or self._encoding
        try:
            return text.encode(encoding, "replace" if encoding == "utf-8" else "strict")
        except UnicodeEncodeError as error:
            raise EncodingTooNarrow(error, encoding) from None

    def _encoding_of(self, data: bytes) -> str | None:
        source = self._contents.stored.source
        if source.content.encoding or source.content.transcoded_from:
            return source.content.encoding or "utf-8"
        return None if data.isascii() else "utf-8" if is_utf8(data) else source.code_page

    @cached_property
    def _encoding(self) -> str:
        """The first games that are not ASCII tell."""
        assert self._file
        encodings = (self._encoding_of(data) for _, data in self._file.blocks(range(len(self._file))))
        return self._file.source.code_page or next(filter(None, encodings), "utf-8")


def _are_two(first: bytes, second: bytes) -> bool:
    blocks = find_games(io.BytesIO(first + second).read, count_lines=False)
    ends = [block.offset + end for block in blocks for end in block.starts[1:]]
    return (
        len(ends) == 2 and ends[0] <= len(first) + len(second) - len(second.lstrip()) and ends[0] >= len(first.rstrip())
    )
