"""A document of any format as a `Text`. Each format's library is loaded only for it."""

from __future__ import annotations

import hashlib
import os
import tempfile
import weakref
from collections.abc import Generator, Iterator
from pathlib import Path

from viewer.base import limits
from viewer.formats.assembly import TooLong, assemble, stands_for_a_picture
from viewer.formats.containers import Content
from viewer.formats.decoding import decode, stated_encoding
from viewer.formats.kinds import Format
from viewer.formats.passages import Passage
from viewer.formats.resource_loaders import ArchiveLoader, FolderLoader, ResourceLoader
from viewer.formats.text import Progress, Text
from viewer.game.problems import ReadError, Unreadable

_PIECE = 1 << 20


class DocumentFile:
    def __init__(self, content: Content, file: Path | None) -> None:
        """`file` is where the content comes from, if that is a file."""
        self._content, self._folder = content, file and file.parent
        self.path = None if content.packing else file  # of its bytes, once they are read

    def read(self, drafts: bool) -> Iterator[Progress]:
        """Raises ReadError."""
        try:
            text = yield from self._text(drafts)
            if not text.pictures and all(stands_for_a_picture(text.string, *block[:2]) for block in text.blocks):
                raise Unreadable("has no text, and its pictures are missing" if text.blocks else "has no text in it")
        except Unreadable as error:
            raise ReadError(f"{self._content.name} {error}.") from None
        except TooLong:
            raise ReadError(
                f"{self._content.name} has more text than the limit of {limits.BOOK_BYTES >> 20} MB."
            ) from None
        except OSError as error:
            raise ReadError(f"{self._content.name} cannot be read: {error.strerror}.") from None
        yield Progress(1, text, is_whole=True)

    def guessed_encoding(self) -> str | None:
        """Return the guess for Markdown, or for a web page that does not declare its encoding."""
        content = self._content
        is_undeclared_page = content.format is Format.HTML and not stated_encoding(content.head)
        return content.guessed_encoding() if is_undeclared_page or content.format is Format.MARKDOWN else None

    def _text(self, drafts: bool) -> Generator[Progress, None, Text]:
        if self._content.format not in (Format.PDF, Format.ARCHIVED):
            data = self._content.read(limits.MARKUP_BYTES + 1)
            _check_size(len(data), limits.MARKUP_BYTES)
            if self._content.format is Format.PICTURE:
                from viewer.formats.picture import picture_text

                text = yield from picture_text(data)
            else:
                text = assemble(self._marked_up(data))
            return text._replace(identity=hashlib.sha256(data).hexdigest()[:32])
        path, identity = self._as_a_file()
        if self._content.format is Format.ARCHIVED:
            with path.open("rb") as stream:
                return assemble((yield from _archived(ArchiveLoader(stream))))._replace(identity=identity)
        from viewer.formats.pdf.reader import pdf_text
        from viewer.formats.text_cache import cached_text, keep_text

        if not (known := cached_text(identity)):
            text = (yield from pdf_text(path, drafts))._replace(identity=identity)
            if not text.faults:  # the machine may only have been busy, or have lacked Tesseract
                keep_text(text)
        return known or text

    def _marked_up(self, data: bytes) -> list[Passage]:
        from viewer.formats.html import PageReader
        from viewer.formats.trees import page_text

        enclosure = FolderLoader(self._folder) if self._folder else ResourceLoader()
        if self._content.format is Format.WEB_ARCHIVE:
            from viewer.formats.web_archive import web_archive_passages

            return web_archive_passages(data)
        if self._content.format is Format.MARKDOWN:
            from viewer.formats.markdown import markdown_passages

            return markdown_passages(decode(data, self._content.encoding, self.guessed_encoding()), enclosure)
        return PageReader(enclosure).read(page_text(data, self._content.encoding, self.guessed_encoding()))

    def _as_a_file(self) -> tuple[Path, str]:
        """The libraries want to move about in it. Also gives a hash of its bytes."""
        _check_size(self.path.stat().st_size if self.path else 0, limits.DOCUMENT_BYTES)
        digest, size = hashlib.sha256(), 0
        with open(os.devnull, "wb") if self.path else tempfile.NamedTemporaryFile(delete=False) as copy:  # noqa: PTH123
            if not self.path:
                self.path = Path(copy.name)
                weakref.finalize(self, self.path.unlink, missing_ok=True)
            while piece := self._content.read(_PIECE):
                _check_size(size := size + len(piece), limits.DOCUMENT_BYTES)
                digest.update(piece)
                copy.write(piece)
        return self.path, digest.hexdigest()[:32]


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Unreadable(f"is larger than the limit of {limit >> 20:,} MB for a document of its kind")


def _archived(archive: ArchiveLoader) -> Generator[Progress, None, list[Passage]]:
    from viewer.formats.epub import CONTAINER, epub_passages
    from viewer.formats.word import RELATIONS, word_passages

    if RELATIONS in archive:
        return word_passages(archive)
    if CONTAINER not in archive:
        is_open_document = archive.read("mimetype", 100).startswith(b"application/vnd.oasis")
        raise Unreadable("is an OpenDocument file; save it as .docx or PDF first" if is_open_document else "is damaged")
    passages: list[Passage] = []
    for share, chapter in epub_passages(archive):
        passages += chapter
        yield Progress(share)
    return passages
