"""The bookmarks that the user sets in books. Each is kept with its words, by which it is found if the text shifts."""

from __future__ import annotations

import hashlib
import json
import re
from pathlib import Path
from typing import NamedTuple

from viewer.base.atomic import write_atomically
from viewer.base.folders import FOLDERS, make_folder
from viewer.base.messages import MessageError, MessageKind
from viewer.base.translation import tr_noop

VERSION = 1
_LETTERS_KEPT = 80


class PassagesFault(MessageKind):
    """The reasons why bookmarks cannot be read or kept."""

    UNREADABLE = tr_noop("The bookmarks in {file} cannot be read, and are left as they are: {cause}.")
    OTHER_VERSION = tr_noop("The bookmarks in {file} are from a newer Scoresheet. They are neither used nor changed.")
    NOT_WRITTEN = tr_noop("The bookmark cannot be kept: {cause}.")


class PassagesError(MessageError):
    """The bookmarks cannot be read or kept."""


class MarkedPassage(NamedTuple):
    """A bookmark. Its book is known by its path or by the hash of its text, so that either may change."""

    path: str  # empty for pasted text
    text_hash: str
    offset: int
    words: str


def passages_file() -> Path:
    """Return the path of the file that holds the bookmarks of all books."""
    return FOLDERS.user_data_path / "bookmarks.json"


def marked_passages(path: Path | None, text: str) -> dict[int, MarkedPassage]:
    """Return a book's bookmarks by the offset that each has now. This may raise PassagesError."""
    text_hash = _hash_of(text)
    found = {}
    for passage in _read():
        if passage.text_hash == text_hash and 0 <= passage.offset <= len(text):
            found[passage.offset] = passage
        elif path and passage.path == str(path) and passage.words.strip():
            pattern = r"\s+".join(map(re.escape, passage.words.split()))
            distances = [(abs(match.start() - passage.offset), match.start()) for match in re.finditer(pattern, text)]
            if distances:
                found[min(distances)[1]] = passage
    return found


def mark_passage(path: Path | None, text: str, offset: int) -> None:
    """Store a bookmark at an offset of a book's text. This may raise PassagesError."""
    words = " ".join(text[offset : offset + _LETTERS_KEPT].split())
    _write([*_read(), MarkedPassage(str(path or ""), _hash_of(text), offset, words)])


def unmark_passage(passage: MarkedPassage) -> None:
    """Delete a stored bookmark. This may raise PassagesError."""
    _write([other for other in _read() if other != passage])


def _hash_of(text: str) -> str:
    """Return the hash by which a book's text is known."""
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()


def _read() -> list[MarkedPassage]:
    """Return all stored bookmarks. A file that makes no sense raises PassagesError, and so is never written over."""
    file = passages_file()
    try:
        stored = json.loads(file.read_bytes())
        if stored["version"] > VERSION:
            raise PassagesError(PassagesFault.OTHER_VERSION(file=file))
        return [
            MarkedPassage(str(entry["path"]), str(entry["text_hash"]), int(entry["offset"]), str(entry["words"]))
            for entry in stored["bookmarks"]
        ]
    except FileNotFoundError:
        return []
    except PassagesError:
        raise
    except (OSError, ValueError, LookupError, TypeError, OverflowError, RecursionError) as error:
        raise PassagesError(PassagesFault.UNREADABLE(file=file, cause=error)) from None


def _write(passages: list[MarkedPassage]) -> None:
    """Replace the stored bookmarks in one step."""
    stored = {"version": VERSION, "bookmarks": [passage._asdict() for passage in passages]}
    try:
        make_folder(passages_file().parent)
        write_atomically(passages_file(), json.dumps(stored, indent=1).encode())
    except OSError as error:
        raise PassagesError(PassagesFault.NOT_WRITTEN(cause=error.strerror)) from None
