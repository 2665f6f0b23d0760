"""Writes a collection to a file, and sees that it reads back as the same games before the old file is given up."""

from __future__ import annotations

import codecs
from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from viewer.base.work import Work, finish
from viewer.formats.packing import is_packed, writing
from viewer.library.contents import Contents
from viewer.library.index.cache import Index, save_index
from viewer.library.index.file_version import Checksums, FileChanged, Stamp, is_same_file
from viewer.library.index.private_copy import IN_MEMORY_BYTES
from viewer.library.index.stored_games import IndexedGames, StoredGames, open_games
from viewer.library.raw_games import RawGame
from viewer.library.splicing import EncodingTooNarrow, SaveError, SplicingWriter
from viewer.reading.options import Options
from viewer.reading.pgn.boundaries import GameTooLarge, find_games


def why_not_overwritten(contents: Contents) -> str | None:
    """Why saving over the source would lose some of it. Raises ReadError."""
    source = contents.stored.source
    if contents.stored.failure or source.content.damage:
        return f"{source.name} could be read only in part"
    if source.content.packing == "zip":
        return f"{source.name} is an archive that may hold other files"
    return None if source.is_blank or contents.is_standard_pgn() else f"{source.name} is not standard PGN"


def save(contents: Contents, path: Path, as_utf8: bool = False) -> Work[StoredGames]:
    """Return the games of the new file. `contents` must be up to date with its source.

    Raises SaveError, ReadError or OSError.
    """
    stored = contents.stored
    overwritten = stored.version if is_same_file(stored.path, path) and path.exists() else None
    if overwritten and (cause := why_not_overwritten(contents)):
        raise SaveError(f"{cause}, and is never overwritten. Choose another name.")
    if overwritten and (not stored.complete or (yield from overwritten.has_grown())):
        raise FileChanged(path)
    yield from _keep_deleted_games(contents)
    splicer = SplicingWriter(contents, as_utf8, spares_source=bool(overwritten))
    wide = stored.source.content.transcoded_from if splicer.keeps_encoding else None
    offsets = array("Q", [0])
    with writing(path) as stream:
        output = _Output(stream, splicer.chunks(), wide)
        try:
            for block in find_games(output.write_more, count_lines=False):
                offsets.extend(block.offset + start for start in block.starts[1:])
                yield splicer.games_done / len(contents.order)
        except GameTooLarge as error:
            raise SaveError(f"The file could not be opened again: {error}.") from None
        if len(offsets) - 1 != len(contents.order):
            raise SaveError("A brace or a tag that is never closed would run two games together. Export them instead.")
        if overwritten and overwritten.looks_touched and (yield from overwritten.has_grown()):
            raise FileChanged(path)
    # The file is replaced, so nothing yields from here on: this can no longer be cancelled.
    old = stored.source
    options = Options(encoding=old.options.encoding, code_page=old.code_page) if splicer.keeps_encoding else Options()
    if not wide and not is_packed(path) and (stamp := Stamp.at(path)) and stamp.size > IN_MEMORY_BYTES:
        save_index(path, stamp, Index(offsets, output.checksums, options.code_page))
    saved = open_games(path, options)
    finish(saved.fill())
    return saved


def _keep_deleted_games(contents: Contents) -> Work[None]:
    """The new file will not have them, but undo may want them back."""
    deleted = contents.stored_ids.without(contents.order)
    for id, clipping in zip(deleted, contents._replace(edited={}).clippings(deleted), strict=True):
        contents.annex.keep([id], [clipping])
        yield 0
    if (
        deleted
        and not contents.order
        and isinstance(stored := contents.stored, IndexedGames)
        and contents.is_standard_pgn()
    ):
        contents.annex.keep([deleted[0]], [RawGame(stored.raw(0), stored.source.reader)])  # with the file's title


class _Output:
    """Lets the boundary finder read along with what is written."""

    def __init__(self, stream: BinaryIO, chunks: Iterator[bytes], wide_encoding: str | None) -> None:
        self._stream, self._chunks, self._wide_encoding = stream, chunks, wide_encoding
        self._widen = codecs.getincrementalencoder(wide_encoding)().encode if wide_encoding else None
        self.checksums = Checksums()

    def write_more(self, size: int) -> bytes:
        chunks, length = [], 0
        while length < size and (chunk := next(self._chunks, None)) is not None:
            chunks.append(chunk)
            length += len(chunk)
        data = b"".join(chunks)
        try:
            self._stream.write(self._widen(data.decode()) if self._widen else data)
        except UnicodeEncodeError as error:
            raise EncodingTooNarrow(error, self._wide_encoding or "") from None
        self.checksums.add(data)
        return data
