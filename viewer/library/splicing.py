"""Turns a collection into the bytes of a PGN file. Games that were not edited keep theirs."""

from __future__ import annotations

import codecs
import io
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from viewer.base.messages import MessageError, MessageKind
from viewer.base.translation import tr_noop
from viewer.formats.decoding import is_utf8, loses_letters
from viewer.game.record import Game, game_result
from viewer.library.contents import Contents, top_of_file
from viewer.library.raw_games import RawGame
from viewer.reading.pgn.boundaries import find_games
from viewer.reading.pgn.reader import PgnReader
from viewer.reading.pgn.tags import read_header
from viewer.writing.pgn import write_pgn

_QUOTED_LETTERS = 20
_line_end = re.compile(rb"\r\n|\n|\r").search


class SaveFault(MessageKind):
    """The reasons why a collection is not saved."""

    ENCODING_TOO_NARROW = tr_noop('The file\'s encoding, {encoding}, cannot hold "{letters}".')
    LETTERS_LOST = tr_noop("Some letters could not be read in this encoding, and saving over the file would lose them.")
    PARTLY_READ = tr_noop("{name} could be read only in part, and is never overwritten. Choose another name.")
    ARCHIVE = tr_noop("{name} is an archive that may hold other files, and is never overwritten. Choose another name.")
    DATABASE = tr_noop("{name} is the name of a database, which is never written to. Choose a name that ends in .pgn.")
    NOT_STANDARD = tr_noop("{name} is not standard PGN, and is never overwritten. Choose another name.")
    GAME_TOO_LARGE = tr_noop("The file could not be opened again: {cause}.")
    GAMES_RUN_TOGETHER = tr_noop(
        "A brace or a tag that is never closed would run two games together. Export them instead."
    )


class SaveError(MessageError):
    """A collection was not saved, and nothing was written."""


class EncodingTooNarrow(SaveError):
    """The games have letters that the file's encoding cannot hold."""

    def __init__(self, error: UnicodeEncodeError, encoding: str) -> None:
        letters = error.object[error.start : error.end][:_QUOTED_LETTERS]
        super().__init__(SaveFault.ENCODING_TOO_NARROW(encoding=encoding, letters=letters))


class LettersLost(SaveError):
    """Saving over the file would lose letters that could not be decoded."""

    def __init__(self) -> None:
        super().__init__(SaveFault.LETTERS_LOST())


class _Splice(NamedTuple):
    """The bytes of one game, or of a run of unchanged games, as they will be written."""

    data: bytes
    ids: range
    position: int | None  # in the file
    as_it_was: bool = True


class SplicingWriter:
    """A writer that splices edited and added games between the unchanged bytes of a PGN file.

    `spares_source` is for a file that is written over, and so must lose nothing that could not be read.
    """

    def __init__(self, contents: Contents, as_utf8: bool, spares_source: bool) -> None:
        self._contents = contents
        self._as_utf8 = as_utf8
        self._spares_source = spares_source
        stored = contents.stored
        self._file = stored.pgn if contents.is_standard_pgn() else None
        self._edited = sorted(contents.edited)
        found = _line_end(stored.source.content.head) if self._file else None
        self._line_end = found[0] if found else b"\n"
        self.games_done = 0

    @property
    def keeps_encoding(self) -> bool:
        return self._file is not None and not self._as_utf8

    def chunks(self) -> Iterator[bytes]:
        """Yield the new file's bytes. Those of a UTF-16 file are still UTF-8 here."""
        held = None
        for piece in self._pieces():
            if held:
                data, piece = self._separated(held, piece)
                yield data
            else:
                yield self._kept(self._old_top)
            held = piece
            self.games_done += len(piece.ids)
        if held:
            yield held.data

    @cached_property
    def _old_top(self) -> bytes:
        """Return what stands above the first game in the old file."""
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
        """Return a game as PGN without the file's title, which stays at the top of the file."""
        if self._title and game.root.comments[: len(self._title)] == self._title:
            game = game.copy()
            game.root.comments = game.root.comments[len(self._title) :]
        return write_pgn(game)

    def _pieces(self) -> Iterator[_Splice]:
        """Yield the pieces of the new file in order, copied where the games are unchanged."""
        contents = self._contents
        for run in contents.order.runs:
            for ids, position in contents.stored_ids.places(run):
                if position is None or not self._file:
                    yield from (self._splice_of_one_game(id, is_stored=position is not None) for id in ids)
                    continue
                start = ids.start
                shift = position - ids.start
                for id in self._edited[bisect_left(self._edited, ids.start) : bisect_left(self._edited, ids.stop)]:
                    yield from self._unchanged_pieces(range(start, id), shift)
                    yield self._replacement(id, id + shift)
                    start = id + 1
                yield from self._unchanged_pieces(range(start, ids.stop), shift)

    def _unchanged_pieces(self, ids: range, shift: int) -> Iterator[_Splice]:
        assert self._file
        for part in (ids[:1], ids[1:-1], ids[1:][-1:]):
            for positions, data in self._file.blocks(range(part.start + shift, part.stop + shift)):
                data = self._kept(data if positions.start else data[len(self._old_top) :])
                piece = _Splice(data, range(positions.start - shift, positions.stop - shift), positions.start)
                is_moved = part.start == ids.start and self._contents.order != self._contents.stored_ids
                yield self._with_tags(piece) if is_moved else piece

    def _splice_of_one_game(self, id: int, is_stored: bool) -> _Splice:
        """Return the bytes to save for a game that is not copied from the old file: written anew, or as it came."""
        if is_stored or id in self._contents.edited:
            return _Splice(self._written(self._contents.game(id)), range(id, id + 1), None)
        return self._with_tags(_Splice(self._adapted(self._contents.added_games.raw_game(id)), range(id, id + 1), None))

    def _with_tags(self, piece: _Splice) -> _Splice:
        """Return the piece, rewritten if it has no tags, since it could then merge with the game before it."""
        return piece if read_header(piece.data.decode("latin-1")).tags else self._rewritten(piece)

    def _rewritten(self, piece: _Splice) -> _Splice:
        """Return the piece with its game written afresh."""
        return piece._replace(data=self._written(self._contents.game(piece.ids.start)), as_it_was=False)

    def _replacement(self, id: int, position: int) -> _Splice:
        """Return an edited game with the line ends, the encoding and the gap of the bytes that it replaces."""
        assert self._file
        old = self._file.raw(position)
        self._text(old, self._file.source.reader)
        line_end = self._line_end_in(old)
        text = self._pgn(self._contents.edited[id]).rstrip("\n")
        gap = old[len(old.removesuffix(codecs.BOM_UTF8).rstrip()) :]
        data = self._encoded(text, old).replace(b"\n", line_end) + (gap if gap[:1].isspace() else line_end + gap)
        return _Splice(data, range(id, id + 1), position, as_it_was=False)

    def _line_end_in(self, data: bytes) -> bytes:
        found = _line_end(data)
        return found[0] if found else self._line_end

    def _written(self, game: Game) -> bytes:
        """Return a game as PGN in the file's encoding and line ends."""
        return self._encoded(self._pgn(game) + "\n").replace(b"\n", self._line_end)

    # Keeping games apart

    def _separated(self, first: _Splice, second: _Splice) -> tuple[bytes, _Splice]:
        """Return two adjacent splices, kept apart as games by the least change: a gap, a result, or writing anew."""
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
        """Return the bytes ending in a blank line."""
        line_end = self._line_end_in(data)
        return data + line_end * max(0, 2 - data[len(data.rstrip()) :].count(line_end))

    # Encodings

    def _kept(self, data: bytes) -> bytes:
        """Return the old file's bytes as they are, or recoded if it is saved as UTF-8."""
        return self._recoded(data, self._contents.stored.source.reader) if self._as_utf8 else data

    def _adapted(self, raw_game: RawGame) -> bytes:
        """Return an added game in the file's encoding. Bytes that cannot be decoded are kept as they are."""
        ours = self._contents.stored.source.reader
        theirs = raw_game.reader
        is_ours = self.keeps_encoding and (theirs.name, theirs.options) == (ours.name, ours.options)
        return raw_game.data if is_ours or loses_letters(raw_game.data, raw_game.text()) else self._recoded(*raw_game)

    def _recoded(self, data: bytes, reader: PgnReader) -> bytes:
        """Convert bytes to the encoding being written, keeping their line ends."""
        if data.isascii():
            return data
        lines = []
        for line in data.splitlines(keepends=True):
            body = line.rstrip(b"\r\n")
            lines.append(self._encoded(self._text(body, reader)) + line[len(body) :])
        return b"".join(lines)

    def _text(self, data: bytes, reader: PgnReader) -> str:
        """Decode bytes, or raise LettersLost if a source to be spared would lose letters."""
        text = reader.text(data)
        if self._spares_source and reader is self._contents.stored.source.reader and loses_letters(data, text):
            raise LettersLost
        return text

    def _encoded(self, text: str, old: bytes = b"") -> bytes:
        """Encode text for the file, or raise EncodingTooNarrow if it does not fit."""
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
        if data.isascii():
            return None
        return "utf-8" if is_utf8(data) else source.code_page

    @cached_property
    def _encoding(self) -> str:
        """The file's encoding, judged by its first games that are not ASCII."""
        assert self._file
        encodings = (self._encoding_of(data) for _, data in self._file.blocks(range(len(self._file))))
        return self._file.source.code_page or next(filter(None, encodings), "utf-8")


def _are_two(first: bytes, second: bytes) -> bool:
    """Return whether the two games, written one after the other, read back as the same two."""
    blocks = find_games(io.BytesIO(first + second).read, count_lines=False)
    ends = [block.offset + end for block in blocks for end in block.starts[1:]]
    return (
        len(ends) == 2 and ends[0] <= len(first) + len(second) - len(second.lstrip()) and ends[0] >= len(first.rstrip())
    )
