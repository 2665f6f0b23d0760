"""Several pictures that are one book: those of a folder or a zip archive, or those that were opened together.

Such a book's own bytes are only a listing, which begins with `SIGNATURE`.
"""

from __future__ import annotations

import io
import json
import os
import re
import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from viewer.base import limits
from viewer.base.folders import pasted_folder
from viewer.formats.faults import FileFault
from viewer.game.problems import Unreadable

PictureSet = dict[str, Callable[[], bytes]]  # what reads each picture, by its name, in the order of the pages

SIGNATURE = b"Scoresheet pictures 1\n"
MEDIA_TYPES = {
    "image/png": (".png",),
    "image/jpeg": (".jpg", ".jpeg"),
    "image/gif": (".gif",),
    "image/webp": (".webp",),
    "image/bmp": (".bmp",),
    "image/tiff": (".tif", ".tiff"),
    "image/heif": (".heic", ".heif"),
    "image/avif": (".avif",),
}
_SUFFIXES = tuple(suffix for suffixes in MEDIA_TYPES.values() for suffix in suffixes)


def names_a_picture(name: str) -> bool:
    """Tell whether a file is named as a picture. Hidden ones are thumbnails, or the attributes that macOS keeps."""
    return name.lower().endswith(_SUFFIXES) and not PurePosixPath(name).name.startswith(".")


def in_natural_order(names: Iterable[str]) -> list[str]:
    """Return the names sorted as people count.

    >>> in_natural_order(["page10.png", "Page9.png", "page9b.png", "cover.jpg"])
    ['cover.jpg', 'Page9.png', 'page9b.png', 'page10.png']
    """

    def key(name: str) -> tuple[list[str | int], str]:
        parts = re.split(r"([0-9]{1,99})", name.casefold().rpartition(".")[0])
        return [int(part) if index % 2 else part for index, part in enumerate(parts)], name

    return sorted(names, key=key)


def pictures_in(folder: Path) -> list[Path]:
    """Return the pictures that lie in a folder itself, in their order. Raises OSError."""
    names = (path.name for path in folder.iterdir() if names_a_picture(path.name) and path.is_file())
    return [folder / name for name in in_natural_order(names)]


def listing_of(paths: Iterable[Path]) -> bytes:
    """Return the contents of the file that stands for pictures which were opened together."""
    return SIGNATURE + json.dumps(list(map(str, paths))).encode()


class PictureListing(io.BytesIO):
    """The bytes that stand for some pictures."""

    def __init__(self, paths: list[Path], state: bytes = b"") -> None:
        self.paths = paths
        super().__init__(SIGNATURE + state)


class FolderListing(PictureListing):
    """The bytes that stand for a folder of pictures. They change when a picture comes, goes or changes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        paths = pictures_in(folder.absolute())
        states = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
        super().__init__(paths, b"%08x" % zlib.crc32(json.dumps(states).encode()))


def pictures_on_disk(stream: IO[bytes], path: Path | None) -> PictureSet:
    """Return the pictures that a stream lists, if it does."""
    paths = listed_pictures(path) if path else []
    if isinstance(stream, PictureListing):
        paths = stream.paths
    is_one_folder = len({each.parent for each in paths}) == 1
    return {each.name if is_one_folder else str(each): partial(_read_file, each) for each in paths}


def listed_pictures(path: Path) -> list[Path]:
    """Return the pictures that a file lists, or none if it is no listing.

    A listing counts only where Scoresheet keeps its own, since a file from elsewhere must not name other files.
    """
    if path.parent != pasted_folder():
        return []
    try:
        with path.open("rb") as file:
            return list(map(Path, json.loads(file.read()))) if file.read(len(SIGNATURE)) == SIGNATURE else []
    except (OSError, ValueError, TypeError):
        return []


def title_of_pictures(paths: Sequence[Path]) -> str:
    """Return a name for pictures that are opened together.

    >>> title_of_pictures([Path("a.jpg"), Path("b.jpg")]), title_of_pictures([Path(f"{n}.jpg") for n in range(5)])
    ('a.jpg + b.jpg', '0.jpg … 4.jpg')
    """
    names = [path.name for path in paths]
    return " + ".join(names) if len(names) <= 2 else f"{names[0]} … {names[-1]}"


def pictures_in_zip(archive: Path | IO[bytes], names: Iterable[str]) -> PictureSet:
    """Return the pictures among the members of a zip archive."""
    return {name: partial(_read_member, archive, name) for name in in_natural_order(filter(names_a_picture, names))}


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            _check_size(path.name, os.fstat(file.fileno()).st_size)
            return file.read()
    except OSError as error:
        raise Unreadable(FileFault.PICTURE_NOT_READ(picture=path.name, reason=error.strerror)) from None


def _read_member(archive: Path | IO[bytes], name: str) -> bytes:
    import zipfile

    try:
        with zipfile.ZipFile(archive) as opened:
            if opened.getinfo(name).flag_bits & 1:
                raise Unreadable(FileFault.PASSWORD())
            _check_size(name, opened.getinfo(name).file_size)
            with opened.open(name) as member:
                return member.read(limits.PICTURES_BYTES)
    except Unreadable:
        raise
    except Exception as error:  # each way of packing has its own errors
        raise Unreadable(FileFault.PICTURE_NOT_READ(picture=name, reason=str(error))) from None


def _check_size(name: str, size: int) -> None:
    if size > limits.PICTURES_BYTES:
        raise Unreadable(FileFault.PICTURE_FILE_TOO_LARGE(picture=name, megabytes=limits.PICTURES_BYTES >> 20))
