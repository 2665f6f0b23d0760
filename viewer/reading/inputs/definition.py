"""What an input format consists of."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from viewer.formats.containers import Content
from viewer.game.problems import ReadError
from viewer.reading.databases.definition import Database
from viewer.reading.databases.files import DatabaseFault

if TYPE_CHECKING:
    from viewer.formats.document import DocumentFile, TextReading

_TAG = rb"[ \t]*\[\w+ +\""


class Sample(NamedTuple):
    """What a format is shown of a file."""

    name: str  # in lower case
    head: bytes  # unpacked
    text: str = ""  # the same, decoded; a binary format is not given it

    def starts_as_pgn(self) -> bool:
        return bool(re.match(rb"(?:\xef\xbb\xbf)?(?>\s|[;%][^\n]*+)*+" + _TAG, self.head))

    def holds_pgn(self) -> bool:
        """Return whether a later line is a tag, outside a block of code. That outweighs weak signs of a format."""
        return bool(re.search(b"\n" + _TAG, self.head)) and b"\n```" not in self.head


class InputFormat(NamedTuple):
    """A kind of file that can be read.

    `open` returns a database, or a document, in whose text the moves are then looked for, or content that is PGN or
    plain text: the same, or `content.converted(...)`. A format of several files finds the others beside `content.path`.
    """

    id: str
    recognises: Callable[[Sample], bool]
    open: Callable[[Content], Content | DocumentFile | Database]
    is_binary: bool = False
    media_types: Mapping[str, tuple[str, ...]] = {}  # each with its suffixes, for the Open dialog and "Open with"
    is_database: bool = False

    @property
    def suffixes(self) -> tuple[str, ...]:
        return tuple(suffix for suffixes in self.media_types.values() for suffix in suffixes)


def as_document(
    read_text: Callable[[DocumentFile], TextReading],
    guesses_encoding: Callable[[Content], bool] = lambda _: False,
) -> Callable[[Content], DocumentFile]:
    """Return the `open` of a format whose files are documents."""

    def open_document(content: Content) -> DocumentFile:
        from viewer.formats.document import DocumentFile  # spares PGN the loading of Pillow and more

        return DocumentFile(content, read_text, guesses_encoding=guesses_encoding(content))

    return open_document


def database_format(
    id: str, open_database: Callable[[str, Path, str | None], Database], media_types: Mapping[str, tuple[str, ...]]
) -> InputFormat:
    """Return the format of a database, whose files are known by their suffixes.

    `open_database` is given the name to show, the path of any one of the files, and the encoding if the user gave one.
    """
    suffixes = tuple(suffix for own in media_types.values() for suffix in own)

    def open_content(content: Content) -> Database:
        if not content.path:
            raise ReadError(DatabaseFault.NOT_A_FILE(name=content.name))
        return open_database(content.name, content.path, content.encoding)

    return InputFormat(
        id,
        recognises=lambda sample: sample.name.endswith(suffixes),
        open=open_content,
        is_binary=True,
        media_types=media_types,
        is_database=True,
    )
