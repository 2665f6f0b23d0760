"""Reads a document of any format, from its bytes to a `Text`."""

from __future__ import annotations

import hashlib
import os
import tempfile
import weakref
from collections.abc import Callable, Generator, Iterator, Sequence
from pathlib import Path

from viewer.base import limits
from viewer.formats.assembly import stands_for_a_picture
from viewer.formats.containers import Content
from viewer.formats.faults import FileFault
from viewer.formats.passwords import give_password, password_in_environment, password_of
from viewer.formats.resource_loaders import FolderLoader, ResourceLoader
from viewer.formats.text import Progress, Text
from viewer.game.problems import ReadError, Unreadable

TextReading = Generator[Progress, None, Text]
_PIECE = 1 << 20
_IDENTITY_DIGITS = 32


class DocumentFile:
    """A document that is being read. Its format gives `read_text`, which takes the bytes from here."""

    def __init__(
        self, content: Content, read_text: Callable[[DocumentFile], TextReading], *, guesses_encoding: bool = False
    ) -> None:
        self.content = content
        self.path = None if content.packing else content.path  # of its bytes, once they are read
        self.identity = ""  # a hash of its bytes, once they are read
        self.wants_drafts = False
        self.page_in_view = 1  # of a scan; the pages near it are recognised first
        self.takes_password = False  # its format says so
        self.ask_for_password: Callable[[str], str] | None = None  # is told why, and gives "" for none
        self.draw_page: Callable[[int, int], bytes] | None = None  # a format with printed pages sets it
        self._read_text = read_text
        self._guesses_encoding = guesses_encoding

    @property
    def password(self) -> str:
        """The password that was given for a locked document, or ""."""
        return password_of(self.identity)

    @property
    def has_pages(self) -> bool:
        """Whether `page_picture` can show anything. That is known once reading has begun."""
        return self.draw_page is not None

    def page_picture(self, page: int, pixels: int) -> bytes:
        """Return a page, counted from 1, as a PNG that is about `pixels` wide. Raises Unreadable."""
        if not self.draw_page:
            raise Unreadable(FileFault.DAMAGED_AT_PAGE(page=page))
        return self.draw_page(page, pixels)

    def read(self, drafts: bool) -> Iterator[Progress]:
        """Yield the progress, with drafts of the text if asked, and last the whole text. Raises ReadError."""
        self.wants_drafts = drafts
        try:
            text = yield from self._read_unlocked()
            if not text.pictures and all(stands_for_a_picture(text.string, *block[:2]) for block in text.blocks):
                raise Unreadable(FileFault.ONLY_MISSING_PICTURES() if text.blocks else FileFault.NO_TEXT())
        except Unreadable as error:
            raise error.naming(self.content.name) from None
        except OSError as error:
            raise ReadError(FileFault.NOT_READ(name=self.content.name, reason=error.strerror)) from None
        yield Progress(1, text._replace(identity=self.identity), is_whole=True)

    def _read_unlocked(self) -> TextReading:
        """Read the text. If it is locked, try the environment's password, and then ask for one."""
        untried = password_in_environment()
        while True:
            try:
                return (yield from self._read_text(self))
            except Unreadable as error:
                if error.kind is not FileFault.PASSWORD or not self.takes_password:
                    raise
            refusal = Unreadable(FileFault.WRONG_PASSWORD() if self.password else FileFault.PASSWORD())
            password = untried
            untried = ""
            if not password and self.ask_for_password:
                password = self.ask_for_password(str(refusal.naming(self.content.name)))
            if not password:
                raise refusal
            give_password(self.identity, password)

    def identify_by(self, parts: Sequence[Callable[[], bytes]]) -> Iterator[Progress]:
        """Set the identity of a document that consists of several files, whatever they are named and wherever."""
        digest = hashlib.sha256()
        for read in parts:
            digest.update(hashlib.sha256(read()).digest())
            yield Progress(0)
        self.identity = digest.hexdigest()[:_IDENTITY_DIGITS]

    def guessed_encoding(self) -> str | None:
        """Return the guess for a document that does not declare its encoding."""
        return self.content.guessed_encoding() if self._guesses_encoding else None

    def resources(self) -> ResourceLoader:
        """Return the loader of the pictures and style sheets that lie beside the document."""
        return FolderLoader(self.content.path.parent) if self.content.path else ResourceLoader()

    def as_bytes(self) -> bytes:
        """Return all of a document that is read in memory."""
        data = self.content.read(limits.MARKUP_BYTES + 1)
        _check_size(len(data), limits.MARKUP_BYTES)
        self.identity = hashlib.sha256(data).hexdigest()[:_IDENTITY_DIGITS]
        return data

    def as_file(self) -> Path:
        """Return a file with the document's bytes, for a library that wants to move about in them."""
        if self.path and self.identity:
            return self.path
        _check_size(self.path.stat().st_size if self.path else 0, limits.DOCUMENT_BYTES)
        digest = hashlib.sha256()
        size = 0
        with Path(os.devnull).open("wb") if self.path else tempfile.NamedTemporaryFile(delete=False) as copy:
            if not self.path:
                self.path = Path(copy.name)
                weakref.finalize(self, self.path.unlink, missing_ok=True)
            while piece := self.content.read(_PIECE):
                size += len(piece)
                _check_size(size, limits.DOCUMENT_BYTES)
                digest.update(piece)
                copy.write(piece)
        self.identity = digest.hexdigest()[:_IDENTITY_DIGITS]
        return self.path


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Unreadable(FileFault.DOCUMENT_TOO_LARGE(megabytes=limit >> 20))
