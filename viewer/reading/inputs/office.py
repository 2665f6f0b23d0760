"""EPUB books and Word files, which are both zip archives and are told apart by what they hold."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from viewer.formats.faults import FileFault
from viewer.formats.text import Progress
from viewer.game.problems import Unreadable
from viewer.reading.inputs.definition import InputFormat, Sample, as_document

if TYPE_CHECKING:
    from viewer.formats.document import DocumentFile, TextReading

_MEDIA_TYPES = {
    "application/epub+zip": (".epub",),
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": (".docx",),
}
_FIRST_MEMBER = (
    rb"(?s)PK\x03\x04.{26}(?:mimetype|META-INF/|OEBPS/|OPS/|EPUB/|\[Content_Types]|_rels/|word/|docProps/|customXml/)"
)
_GAMES_AS_FIRST_MEMBER = rb"(?is).{30}[\w/ .-]{1,200}\.(?:pgn|txt|fen|epd)"


def _recognises(sample: Sample) -> bool:
    """Tell whether a file is an EPUB or office document."""
    if not sample.head.startswith(b"PK") or re.match(_GAMES_AS_FIRST_MEMBER, sample.head):
        return False
    return bool(re.match(_FIRST_MEMBER, sample.head)) or sample.name.endswith(EPUB_OR_WORD.suffixes)


def _read_text(document: DocumentFile) -> TextReading:
    """Read the text of an EPUB or Word document."""
    from viewer.formats.assembly import assemble
    from viewer.formats.epub import CONTAINER, epub_passages
    from viewer.formats.resource_loaders import ArchiveLoader
    from viewer.formats.word import RELATIONS, word_passages

    with document.as_file().open("rb") as stream:
        archive = ArchiveLoader(stream)
        if RELATIONS in archive:
            return assemble(word_passages(archive))
        if CONTAINER not in archive:
            is_open_document = archive.read("mimetype", 100).startswith(b"application/vnd.oasis")
            raise Unreadable(FileFault.OPEN_DOCUMENT() if is_open_document else FileFault.DAMAGED())
        passages = []
        for share, chapter in epub_passages(archive):
            passages += chapter
            yield Progress(share)
        return assemble(passages)


EPUB_OR_WORD = InputFormat(
    "epub-or-word", _recognises, as_document(_read_text), is_binary=True, media_types=_MEDIA_TYPES
)
