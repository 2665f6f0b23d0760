"""Gathers the files of a database: from its folder, from a `.cbv` archive, or from a zip archive with either."""

from __future__ import annotations

import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from viewer.base import limits
from viewer.base.messages import Message
from viewer.formats.faults import FileFault
from viewer.game.problems import ReadError
from viewer.reading.databases.chessbase.archive import cbv_members
from viewer.reading.databases.chessbase.faults import ChessBaseFault
from viewer.reading.databases.chessbase.unpacked import ArchiveMember, ReadableFile, UnpackedFile
from viewer.reading.databases.files import DatabaseFile, companion, find_companion

_NEEDED = (".cbh", ".cbg")  # the index and the moves
_EXPECTED = (".cba", ".cbp", ".cbt", ".cbc", ".cbs")  # every database has them, but its moves can be read without
_OPTIONAL = (".cbj", ".cbe", ".cbl")
_ZIP_IS_ENCRYPTED = 1  # among a member's flags
_ZIP_PIECE_BYTES = limits.MEGABYTE


class DatabaseParts(NamedTuple):
    """The files of a database by their suffix, those on disk that they come from, and what is wrong with them."""

    stem: str
    by_suffix: dict[str, ReadableFile]
    on_disk: list[Path]
    faults: list[Message]

    def missing(self) -> list[Message]:
        """Return a message for each file that should be there and is not."""
        suffixes = (suffix for suffix in _EXPECTED if suffix not in self.by_suffix)
        return [ChessBaseFault.PART_MISSING(missing=self.stem + suffix) for suffix in suffixes]


def parts_in_folder(path: Path) -> DatabaseParts:
    """Return the database that this file belongs to."""
    paths = {suffix: companion(path, suffix) for suffix in _NEEDED}
    paths |= {suffix: found for suffix in _EXPECTED + _OPTIONAL if (found := find_companion(path, suffix))}
    return DatabaseParts(path.stem, {suffix: DatabaseFile(own) for suffix, own in paths.items()}, [*paths.values()], [])


def parts_in_cbv(path: Path) -> DatabaseParts:
    """Return the first database of a ChessBase archive."""
    return _parts_among(cbv_members(DatabaseFile(path), path.name), path)


def parts_in_zip(path: Path) -> DatabaseParts:
    """Return the first database of a zip archive, which may itself be packed as a `.cbv`."""
    try:
        archive = zipfile.ZipFile(path)
    except (OSError, zipfile.BadZipFile):
        raise ReadError(FileFault.CUT_OFF(name=path.name)) from None
    with archive:
        entries = [entry for entry in archive.infolist() if not entry.filename.startswith("__MACOSX/")]
        if any(entry.flag_bits & _ZIP_IS_ENCRYPTED for entry in entries):
            raise ReadError(FileFault.PASSWORD(name=path.name))
        members = [ArchiveMember(each.filename, each.file_size, partial(_unzipped, archive, each)) for each in entries]
        archives = _with_suffix(members, ".cbv")
        if _with_suffix(members, ".cbh") or not archives:
            return _parts_among(members, path)
        (inner,) = _unpack(archives[:1], path)
        return _parts_among(cbv_members(inner, _file_name(archives[0])), path, len(archives) - 1)


def _unzipped(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Iterator[tuple[bytes, bool]]:
    try:
        with archive.open(entry) as member:
            while piece := member.read(_ZIP_PIECE_BYTES):
                yield piece, True
    except Exception:  # each kind of compression has its own errors
        yield b"", False


def _with_suffix(members: list[ArchiveMember], suffix: str) -> list[ArchiveMember]:
    return [member for member in members if member.name.lower().endswith(suffix)]


def _file_name(member: ArchiveMember) -> str:
    return PurePosixPath(member.name).name


def _parts_among(members: list[ArchiveMember], path: Path, other_archives: int = 0) -> DatabaseParts:
    """Unpack those files of the first database that are read."""
    indexes = _with_suffix(members, ".cbh")
    if not indexes:
        fault = ChessBaseFault.NEWER_FORMAT if _with_suffix(members, ".2cbh") else ChessBaseFault.NO_DATABASE
        raise ReadError(fault(name=path.name))
    by_name = {member.name.lower(): member for member in members}
    base = indexes[0].name.lower().removesuffix(".cbh")
    stem = _file_name(indexes[0])[: -len(".cbh")]
    wanted = {suffix: by_name[base + suffix] for suffix in _NEEDED + _EXPECTED + _OPTIONAL if base + suffix in by_name}
    if ".cbg" not in wanted:
        raise ReadError(ChessBaseFault.ARCHIVE_LACKS(name=path.name, missing=f"{stem}.cbg"))
    files = dict(zip(wanted, _unpack([*wanted.values()], path), strict=True))
    is_damaged = any(file.is_damaged for file in files.values())
    faults = [ChessBaseFault.ARCHIVE_DAMAGED(name=path.name)] if is_damaged else []
    others = len(indexes) - 1 + other_archives
    if others:
        faults.append(ChessBaseFault.OTHER_DATABASES(name=f"{stem}.cbh", count=others))
    return DatabaseParts(stem, {**files}, [path], faults)


def _unpack(members: list[ArchiveMember], path: Path) -> list[UnpackedFile]:
    """Unpack members of the archive at `path`, unless their sizes are past the limits."""
    size = sum(member.size for member in members)
    if size > limits.UNPACKED_BYTES:
        raise ReadError(FileFault.UNPACKS_TOO_LARGE(name=path.name, gigabytes=limits.UNPACKED_BYTES >> 30))
    if size > max(limits.UNPACK_RATIO_FROM, DatabaseFile(path).size * limits.UNPACK_RATIO):
        raise ReadError(FileFault.UNPACKS_TOO_MUCH(name=path.name, ratio=limits.UNPACK_RATIO))
    try:
        return list(map(UnpackedFile, members))
    except OSError as error:
        raise ReadError(ChessBaseFault.NO_ROOM(name=path.name, reason=error.strerror)) from None
