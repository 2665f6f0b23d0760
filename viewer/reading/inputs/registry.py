"""The one list of input formats. The readers, the Open dialog and "Open with" all take it from here."""

import os
from pathlib import Path

from viewer.formats.containers import SAMPLE_BYTES, Content
from viewer.reading.inputs import chessbase, markdown, office, pdf, picture, scid, table, web_archive, web_page, wrapped
from viewer.reading.inputs.definition import InputFormat, Sample

PGN_OR_TEXT = InputFormat("pgn-or-text", recognises=lambda _: True, open=lambda content: content)

# The first that recognises a file opens it.
INPUT_FORMATS = [
    scid.SCID,
    chessbase.CHESSBASE,
    office.EPUB_OR_WORD,
    picture.PICTURE,
    picture.PICTURE_SET,
    pdf.PDF,
    chessbase.ENCRYPTED_ARCHIVE,
    web_archive.WEB_ARCHIVE,
    web_page.WEB_PAGE,
    markdown.MARKDOWN,
    table.TABLE,
    wrapped.WRAPPED,
    PGN_OR_TEXT,
]

# Scoresheet offers itself for these. Pictures are left to their own viewers.
DOCUMENT_TYPES = {
    media_type: suffixes
    for input_format in INPUT_FORMATS
    if input_format not in (picture.PICTURE, picture.PICTURE_SET)
    for media_type, suffixes in input_format.media_types.items()
}
DOCUMENT_SUFFIXES = tuple(suffix for suffixes in DOCUMENT_TYPES.values() for suffix in suffixes)
DATABASE_SUFFIXES = tuple(suffix for each in INPUT_FORMATS if each.is_database for suffix in each.suffixes)
PICTURE_SUFFIXES = picture.PICTURE.suffixes + picture.PICTURE_SET.suffixes


def names_a_database(path: Path) -> bool:
    """Return whether the path, or the file that it links to, is named as a file of a database."""
    return any(name.lower().endswith(DATABASE_SUFFIXES) for name in (path.name, os.path.realpath(path)))


def is_binary(name: str, head: bytes) -> bool:
    """Return whether a format that is not text recognises a file that begins so."""
    sample = Sample(name.lower(), head)
    return any(each.is_binary and each.recognises(sample) for each in INPUT_FORMATS)


def format_of(content: Content) -> InputFormat:
    """Return the first format that recognises the content."""
    if not content.name and not content.head:  # the window starts with this, and should load no reader for it
        return PGN_OR_TEXT
    text = "" if content.is_binary else content.sample
    sample = Sample(content.name.lower(), content.head[:SAMPLE_BYTES], text)
    candidates = (each for each in INPUT_FORMATS if each.is_binary == content.is_binary and each.recognises(sample))
    return next(candidates, PGN_OR_TEXT)
