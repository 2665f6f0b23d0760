"""Writes edited games back as standard PGN, leaving every other byte as it was."""

from __future__ import annotations

import codecs
import re
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from viewer.atomic import replacing
from viewer.formats.decoding import guess_code_page, is_utf8
from viewer.game.record import Game
from viewer.library.index.byte_stores import FileChanged
from viewer.library.index.stored_games import IndexedGames, Progress, StoredGames
from viewer.reading.moves.found_notation import found_notation
from viewer.writing.pgn import write_pgn

_BLOCK_BYTES = 1 << 20
_SAMPLED_GAMES = 5


class SaveError(Exception):
    """Nothing was written. The message says why."""


class EncodingTooNarrow(SaveError):
    """The file's encoding has no form for a character in an edited game."""


def is_standard_pgn(library: StoredGames, edits: Mapping[int, Game]) -> bool:
    """Whether saving may keep the source's bytes. A book, an archive or another notation is written anew elsewhere."""
    if not isinstance(library, IndexedGames) or library.source.content.packing:
        return False
    sample = {*range(_SAMPLED_GAMES), *edits}
    return all(
        found_notation(library.game(number)) in (("san", "en"), ("fide", "en"))
        for number in sample
        if number < len(library)
    )


def save(
    library: StoredGames,
    edits: Mapping[int, Game],
    path: Path,
    as_utf8: bool = False,
    filling: Callable[[], bool] = lambda: False,
) -> Progress:
    """Write the library with `edits` to `path` in one step, once it has stopped `filling`.

    Raises SaveError, ReadError or OSError.
    """
    while filling():
        time.sleep(0.02)
        yield 0
    over_source = library.path is not None and path.exists() and library.path.exists() and path.samefile(library.path)
    if over_source and library.changed_on_disk():
        raise FileChanged(path)
    if not library.complete:
        raise SaveError("The file has not been read to its end, so saving it would lose games.")
    keeps_bytes = is_standard_pgn(library, edits)
    if over_source and not keeps_bytes:
        raise SaveError(f"{path.name} is not standard PGN and is never overwritten. Choose another name.")
    with replacing(path) as stream:
        pieces = (
            _spliced(library, edits, as_utf8)
            if keeps_bytes and isinstance(library, IndexedGames)
            else _rewritten(library, edits)
        )
        for done, piece in pieces:
            stream.write(piece)
            yield done
        if over_source and library.changed_on_disk():
            raise FileChanged(path)


def _rewritten(library: StoredGames, edits: Mapping[int, Game]) -> Iterator[tuple[float, bytes]]:
    for number in range(len(library)):
        text = write_pgn(edits.get(number) or library.game(number))
        yield number / len(library), (text + "\n").encode("utf-8", "replace")


def _spliced(library: IndexedGames, edits: Mapping[int, Game], as_utf8: bool) -> Iterator[tuple[float, bytes]]:
    offsets, wide = library.offsets, None if as_utf8 else library.source.content.transcoded_from
    recode = codecs.getincrementalencoder(wide)() if wide else None
    number = 0
    while number < len(library):
        stop = number + 1
        if number in edits:
            piece = _replacement(library, library.raw(number), edits[number], as_utf8)
        else:
            while stop < len(library) and stop not in edits and offsets[stop] - offsets[number] < _BLOCK_BYTES:
                stop += 1
            piece = library.store.read(offsets[number], offsets[stop])
            if as_utf8:
                reader = library.source.reader
                piece = b"".join(
                    reader.text(body := line.rstrip(b"\r\n")).encode() + line[len(body) :]
                    for line in piece.splitlines(True)
                )
        try:
            yield number / len(library), recode.encode(piece.decode()) if recode else piece
        except UnicodeEncodeError as error:
            raise _too_narrow(error, wide or "") from None
        number = stop


def _replacement(library: IndexedGames, old: bytes, game: Game, as_utf8: bool) -> bytes:
    """An edited game in the line ends and the encoding of the bytes that it replaces, with the same gap after it."""
    line_end = (
        found[0]
        if (found := re.search(rb"\r\n|\n|\r", old) or re.search(rb"\r\n|\n|\r", library.source.content.head))
        else b"\n"
    )
    text = write_pgn(game).rstrip("\n")
    encoding = "utf-8" if as_utf8 or text.isascii() else _encoding(library, old)
    try:
        new = text.encode(encoding).replace(b"\n", line_end)
    except UnicodeEncodeError as error:
        raise _too_narrow(error, encoding) from None
    mark = codecs.BOM_UTF8 if old.startswith(codecs.BOM_UTF8) else b""
    gap = old[len(old.removesuffix(codecs.BOM_UTF8).rstrip()) :]
    return mark + new + (gap if gap[:1].isspace() else line_end + gap)


def _encoding(library: IndexedGames, old: bytes) -> str:
    source = library.source
    if source.content.encoding or source.content.transcoded_from:
        return source.content.encoding or "utf-8"
    if not old.isascii():
        return "utf-8" if is_utf8(old) else source.code_page or guess_code_page(old)
    if source.code_page or not source.content.head.isascii():
        return source.encoding
    offsets = library.offsets
    for first in range(0, len(library), 1000):  # the first game that is not ASCII tells
        data = library.store.read(offsets[first], offsets[min(first + 1000, len(library))])
        if not data.isascii():
            return "utf-8" if is_utf8(data) else guess_code_page(data)
    return "utf-8"


def _too_narrow(error: UnicodeEncodeError, encoding: str) -> EncodingTooNarrow:
    return EncodingTooNarrow(
        f'The file\'s encoding, {encoding}, cannot hold "{error.object[error.start : error.end][:20]}".'
    )
