"""Writes a collection to a file, and sees that it reads back as the same games before the old file is given up."""

from __future__ import annotations

import codecs
from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from viewer.base.translation import tr
from viewer.base.work import Work, finish
from viewer.formats.packing import is_packed, writing
from viewer.library.contents import Contents
from viewer.library.index.cache import Index, save_index
from viewer.library.index.file_version import Checksums, FileChanged, Stamp, is_same_file
from viewer.library.index.private_copy import IN_MEMORY_BYTES
from viewer.library.index.stored_games import StoredGames, open_games
from viewer.library.raw_games import RawGame
from viewer.library.splicing import EncodingTooNarrow, SaveError, SaveFault, SplicingWriter
from viewer.reading.inputs.registry import names_a_database
from viewer.reading.options import Options
from viewer.reading.pgn.boundaries import GameTooLarge, find_games


def why_not_overwritten(contents: Contents) -> str | None:
    """Return why saving over the source would lose some of it, or None. This may raise ReadError."""
    fault = _overwriting_fault(contents)
    name = contents.stored.source.name
    if fault is SaveFault.PARTLY_READ:
        return tr("{name} could be read only in part", name=name)
    if fault is SaveFault.DATABASE:
        return tr("{name} is a database, which is only read", name=name)
    if fault is SaveFault.ARCHIVE:
        return tr("{name} is an archive that may hold other files", name=name)
    return tr("{name} is not standard PGN", name=name) if fault else None


def _overwriting_fault(contents: Contents) -> SaveFault | None:
    """Return why the source file must not be overwritten, or None if it may be."""
    source = contents.stored.source
    if source.database is not None:
        return SaveFault.DATABASE
    if contents.stored.failure or source.content.damage:
        return SaveFault.PARTLY_READ
    if source.content.packing == "zip":
        return SaveFault.ARCHIVE
    return None if source.is_blank or contents.is_standard_pgn() else SaveFault.NOT_STANDARD


def save(contents: Contents, path: Path, as_utf8: bool = False) -> Work[StoredGames]:
    """Write the collection to `path`, and return the games of the new file.

    `contents` must be up to date with its source. A failure raises SaveError, ReadError or OSError.
    """
    stored = contents.stored
    if names_a_database(path) or (stored.file_stamps and stored.holds_file(path)):
        raise SaveError(SaveFault.DATABASE(name=path.name))
    overwritten = stored.version if is_same_file(stored.path, path) and path.exists() else None
    fault = _overwriting_fault(contents) if overwritten else None
    if fault:
        raise SaveError(fault(name=stored.source.name))
    if overwritten and (not stored.complete or (yield from overwritten.has_grown())):
        raise FileChanged(path)
    yield from _keep_deleted_games(contents)
    splicer = SplicingWriter(contents, as_utf8, spares_source=bool(overwritten))
    wide = stored.source.content.transcoded_from if splicer.keeps_encoding else None
    offsets = array("Q", [0])
    with writing(path) as stream:
        output = _ChunkWriter(stream, splicer.chunks(), wide)
        try:
            for block in find_games(output.write_more, count_lines=False):
                offsets.extend(block.offset + start for start in block.starts[1:])
                yield splicer.games_done / len(contents.order)
        except GameTooLarge as error:
            raise SaveError(SaveFault.GAME_TOO_LARGE(cause=error)) from None
        if len(offsets) - 1 != len(contents.order):
            raise SaveError(SaveFault.GAMES_RUN_TOGETHER())
        if overwritten and overwritten.looks_touched and (yield from overwritten.has_grown()):
            raise FileChanged(path)
    # The file is replaced, so nothing yields from here on: this can no longer be cancelled.
    old = stored.source
    options = Options(encoding=old.options.encoding, code_page=old.code_page) if splicer.keeps_encoding else Options()
    stamp = Stamp.at(path)
    if not wide and not is_packed(path) and stamp and stamp.size > IN_MEMORY_BYTES:
        save_index(path, stamp, Index(offsets, output.checksums, options.code_page))
    saved = open_games(path, options)
    finish(saved.fill())
    return saved


def _keep_deleted_games(contents: Contents) -> Work[None]:
    """Copy the deleted games out of the old file, since undo may want them back."""
    deleted = contents.stored_ids.without(contents.order)
    for id, raw_game in zip(deleted, contents._replace(edited={}).raw_games(deleted), strict=True):
        contents.added_games.keep([id], [raw_game])
        yield 0
    stored = contents.stored
    if deleted and not contents.order and stored.pgn is not None and contents.is_standard_pgn():
        contents.added_games.keep(
            [deleted[0]], [RawGame(stored.pgn.raw(0), stored.source.reader)]
        )  # with the file's title


class _ChunkWriter:
    """A writer that also returns what it writes, so that the boundary finder can read along."""

    def __init__(self, stream: BinaryIO, chunks: Iterator[bytes], wide_encoding: str | None) -> None:
        self._stream = stream
        self._chunks = chunks
        self._wide_encoding = wide_encoding
        self._widen = codecs.getincrementalencoder(wide_encoding)().encode if wide_encoding else None
        self.checksums = Checksums()

    def write_more(self, size: int) -> bytes:
        """Write chunks until `size` bytes are reached or none is left, and return them."""
        chunks = []
        length = 0
        while length < size:
            chunk = next(self._chunks, None)
            if chunk is None:
                break
            chunks.append(chunk)
            length += len(chunk)
        data = b"".join(chunks)
        try:
            self._stream.write(self._widen(data.decode()) if self._widen else data)
        except UnicodeEncodeError as error:
            raise EncodingTooNarrow(error, self._wide_encoding or "") from None
        self.checksums.add(data)
        return data
