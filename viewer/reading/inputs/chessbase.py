"""ChessBase's databases, which lie in many files, and its archives, which hold those files."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from viewer.formats.containers import ZIPPED_DATABASE, Content
from viewer.game.problems import ReadError
from viewer.reading.databases.chessbase.faults import ChessBaseFault
from viewer.reading.inputs.definition import InputFormat, Sample, database_format

if TYPE_CHECKING:
    from viewer.reading.databases.definition import Database

_MAIN_FILES = (".cbh", ".cbg", ".cba", ".cbp", ".cbt", ".cbc", ".cbs", ".cbe", ".cbj")
# These open their database too, but are not offered, since other programs use such names.
_LESSER_FILES = (".cbtt", ".cbl", ".cbm", ".cbb", ".cbgi", ".cit", ".cib", ".cit2", ".cib2", ".flags")
_NEWER_FILES = (".2cbh", ".2cbg", ".2cba", ".2lid", ".2lgd", ".2lcd", ".2cbv", ".2cbz")
_OTHER_FORMATS = (".cbf", ".cbone")
_FILES = (*_MAIN_FILES, *_LESSER_FILES, *_NEWER_FILES, *_OTHER_FORMATS)
_COMIC_BOOK_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"Rar!", b"7z\xbc\xaf")


def _open(name: str, path: Path, encoding: str | None) -> Database:
    suffix = path.suffix.lower()
    if suffix in _NEWER_FILES:
        raise ReadError(ChessBaseFault.NEWER_FORMAT(name=path.name))
    if suffix in _OTHER_FORMATS:
        raise ReadError(ChessBaseFault.OTHER_FORMAT(name=path.name))
    from viewer.reading.databases.chessbase import parts
    from viewer.reading.databases.chessbase.database import ChessBaseDatabase  # loads NumPy

    gather = parts.parts_in_cbv if suffix == ".cbv" else parts.parts_in_zip
    return ChessBaseDatabase(name, parts.parts_in_folder(path) if suffix in _FILES else gather(path), encoding)


def _recognises(sample: Sample) -> bool:
    return sample.name.endswith((*_FILES, ".cbv")) or sample.head.startswith(ZIPPED_DATABASE)


def _is_encrypted(sample: Sample) -> bool:
    """Return whether a .cbz is ChessBase's. A comic book has that suffix too, but is an ordinary archive."""
    if not sample.name.endswith(".cbz") or sample.head.startswith(_COMIC_BOOK_SIGNATURES):
        return False
    return not sample.starts_as_pgn() and re.search(rb"[\x01-\x08]", sample.head[:2000]) is not None


def _refuse_encrypted(content: Content) -> NoReturn:
    raise ReadError(ChessBaseFault.ENCRYPTED(name=content.name))


_MEDIA_TYPES = {"application/x-chessbase-database": _MAIN_FILES, "application/x-chessbase-archive": (".cbv",)}
CHESSBASE = database_format("chessbase", _open, _MEDIA_TYPES)._replace(recognises=_recognises)
ENCRYPTED_ARCHIVE = InputFormat("chessbase-encrypted", _is_encrypted, _refuse_encrypted, is_binary=True)
