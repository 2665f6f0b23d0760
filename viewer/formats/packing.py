"""Writes a file as its name says: plain, or packed for a name such as games.pgn.gz."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from viewer.base.atomic import replacing

PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zip")


def is_packed(path: Path) -> bool:
    return path.suffix.lower() in PACKED_SUFFIXES


def inner_name(path: Path) -> Path:
    """Return the path without its archive suffix: games.pgn for games.pgn.gz."""
    return path.with_suffix("") if is_packed(path) else path


@contextmanager
def writing(path: Path, replace: Callable[[Path], AbstractContextManager[BinaryIO]] = replacing) -> Iterator[BinaryIO]:
    """Yield a stream that packs its bytes into the draft that `replace` gives."""
    with replace(path) as stream, _packing(stream, path) as packed:
        yield cast(BinaryIO, packed)


@contextmanager
def _packing(stream: BinaryIO, path: Path) -> Iterator[object]:
    """Yield a stream that compresses as the path's suffix asks."""
    suffix = path.suffix.lower()
    name = inner_name(path)
    # Each library is loaded only for its own archives, so that plain PGN is written sooner.
    if suffix == ".gz":
        import gzip

        with gzip.GzipFile(name.name, "wb", compresslevel=6, fileobj=stream) as packed:
            yield packed
    elif suffix == ".bz2":
        import bz2

        with bz2.BZ2File(stream, "wb") as packed:
            yield packed
    elif suffix == ".xz":
        import lzma

        with lzma.LZMAFile(stream, "wb") as packed:
            yield packed
    elif suffix == ".zst":
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd

        with zstd.ZstdFile(stream, "wb") as packed:
            yield packed
    elif suffix == ".zip":
        import zipfile

        member = name.name if name.suffix else f"{name.name}.pgn"
        with (
            zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive,
            archive.open(member, "w", force_zip64=True) as packed,
        ):
            yield packed
    else:
        yield stream
