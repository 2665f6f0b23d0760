"""The files that a document may read: those in its own folder or archive, and no others."""

from __future__ import annotations

import posixpath
import unicodedata
import zipfile
from base64 import b64decode
from contextlib import suppress
from pathlib import Path
from typing import IO
from urllib.parse import unquote, unquote_to_bytes

from viewer.base import limits
from viewer.formats.faults import FileFault, PartFault
from viewer.formats.images import Image, Presentation, image_of, presented
from viewer.game.problems import Unreadable

_NAME_IS_UTF8 = 1 << 11  # among the flags of a zip archive's member


class ResourceLoader:
    """A source of a document's pictures and style sheets. This base class has none, as a pasted page has none."""

    def __init__(self) -> None:
        self._images: dict[str, Image] = {}
        self._presented: dict[tuple[str, Presentation], Image] = {}
        self._room = limits.PICTURES_BYTES

    def read(self, name: str, most: int = limits.BOOK_BYTES) -> bytes:
        """Return a file's bytes: none if there is no such file, and more than `most` if it is too large."""
        return b""

    def resolve(self, link: str, base: str) -> str:
        """Return the file that a link in the file `base` means."""
        path = unquote(link.partition("#")[0].partition("?")[0]).replace("\\", "/")
        return posixpath.normpath(posixpath.join(posixpath.dirname(base), path)) if path else base

    def image(self, link: str, base: str) -> Image:
        """Return the image that a link names, within the limit on all pictures together."""
        name = link if link.startswith("data:") else self.resolve(link, base)
        if name not in self._images:
            data = _inline_data(link) if link.startswith("data:") else self.read(name, max(0, self._room))
            self._room -= len(data)
            image = _too_many() if data and self._room < 0 else image_of(data)
            self._room -= max(0, len(image.data) - len(data))  # it may have become a larger PNG
            self._images[name] = image
        return self._images[name]

    def presented_image(self, name: str, presentation: Presentation) -> Image:
        """Return what a document shows of the image with this name."""
        image = self.image(name, "")
        if not image.data or image.kind == "svg" or not presentation.changes(image):
            return image
        if (name, presentation) not in self._presented:
            self._presented[name, presentation] = presented(image, presentation) if self._room > 0 else _too_many()
            self._room -= len(self._presented[name, presentation].data)
        return self._presented[name, presentation]


def _too_many() -> Image:
    return Image(fault=PartFault.PICTURES_TOO_LARGE(megabytes=limits.PICTURES_BYTES >> 20))


def _inline_data(link: str) -> bytes:
    """Return the bytes of a `data:` link, or none if it is malformed."""
    kind, _, data = link.partition(",")
    try:
        return b64decode(data + "==") if kind.endswith("base64") else unquote_to_bytes(data)
    except ValueError:
        return b""


class FolderLoader(ResourceLoader):
    """A loader of the files in a document's folder and below it."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder.resolve()

    def read(self, name: str, most: int = limits.BOOK_BYTES) -> bytes:
        # On Windows, merely looking at //host/file would call that host.
        if ":" in name or name.startswith(("/", "..")):
            return b""
        try:
            path = (self._folder / name).resolve()
            if not path.is_relative_to(self._folder) or not path.is_file():
                return b""
            with path.open("rb") as file:
                return file.read(min(most, path.stat().st_size) + 1)
        except (OSError, ValueError, RuntimeError):
            return b""


class ArchiveLoader(ResourceLoader):
    """A loader of the files in a zip archive, such as an EPUB or a Word file."""

    def __init__(self, stream: IO[bytes]) -> None:
        super().__init__()
        try:
            self._archive = zipfile.ZipFile(stream)
        except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
            raise Unreadable(FileFault.CUT_OFF()) from None
        self._members = {_key(name): member for member in self._archive.infolist() for name in _names_of(member)}
        self._text_room = limits.MARKUP_BYTES
        if any(member.flag_bits & 1 for member in self._members.values()):
            raise Unreadable(FileFault.PASSWORD())

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._members

    def read(self, name: str, most: int = limits.BOOK_BYTES) -> bytes:
        try:
            with self._archive.open(self._members[_key(name)]) as member:
                return member.read(most + 1)
        except Exception:  # each way of packing has its own errors
            return b""

    def markup(self, name: str) -> bytes:
        """Return an HTML or XML file's bytes, or raise Unreadable past the limit for all of a document's markup."""
        self._text_room -= self._members[_key(name)].file_size if name in self else 0
        if self._text_room < 0:
            raise Unreadable(FileFault.TOO_MUCH_MARKUP(megabytes=limits.MARKUP_BYTES >> 20))
        return self.read(name, limits.MARKUP_BYTES)


def _names_of(member: zipfile.ZipInfo) -> set[str]:
    """Return the names that a member may be meant to have. Many programs write UTF-8 without saying so."""
    name = member.filename
    if not member.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return {member.filename, name, unquote(name)}


def _key(name: str) -> str:
    """Return a name without what differs between systems: case, the form of accents, and the slashes."""
    return unicodedata.normalize("NFC", name).lower().replace("\\", "/").lstrip("/")
