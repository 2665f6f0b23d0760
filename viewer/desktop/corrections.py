"""What the user has corrected in a book. It is kept by the book's content, so it follows it and never touches it.

A book's file of corrections is named by the hash of the book. Once a word has changed, it is found by its `phrases`.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, permutations
from pathlib import Path
from typing import NamedTuple

from viewer.base.atomic import write_atomically
from viewer.base.folders import corrections_folder, make_folder
from viewer.base.messages import MessageError, MessageKind
from viewer.base.translation import tr_noop
from viewer.desktop.correction_places import PlaceFinder, described, without_accents
from viewer.desktop.former_readings import FORMER_CODE_PAGES
from viewer.desktop.stored_correction import StoredCorrection
from viewer.formats.markup import blanked
from viewer.formats.text import Picture, Text
from viewer.reading.options import Correction, Options

VERSION = 1
_PHRASES = 24
_WORDS_A_PHRASE = 5
_SHARE_OF_THE_SAME_BOOK = 0.6  # of the phrases
_FEW_PHRASES = 8  # so few do not tell one text from another
_DEEP_IN_A_TEXT = 500  # letters; two texts may well begin with the same moves
_FIELDS = {
    **dict.fromkeys(("start", "end", "page"), int),
    **dict.fromkeys(("text", "before", "printed", "after", "picture"), str),
    "box": list,
}


class CorrectionsFault(MessageKind):
    """The reasons why corrections cannot be read or kept."""

    TOO_NEW = tr_noop("The corrections in {file} are from a newer Scoresheet. They are neither used nor changed.")
    UNREADABLE = tr_noop("The corrections in {file} cannot be read: {cause}.")
    DAMAGED = tr_noop("The corrections in {file} are damaged, and are not used. A copy is kept if you make new ones.")
    NOT_WRITTEN = tr_noop("The correction cannot be kept: {cause}.")


class CorrectionsError(MessageError):
    """The corrections of a book cannot be read or kept."""


class _DamagedCorrections(CorrectionsError):
    """A file of corrections makes no sense."""


class _CorrectionsFile(NamedTuple):
    """The content of one book's file of corrections."""

    file: Path
    corrections: Sequence[StoredCorrection] = ()
    phrases: Sequence[str] | None = None  # version 2.0 stored none


class _PlacedCorrections(NamedTuple):
    """A book's stored corrections, divided into those that have a place in its text and the rest."""

    stored: _CorrectionsFile
    found: list[Correction]
    unplaced: list[StoredCorrection]  # they wait for a text that has their place again


def with_corrections(options: Options) -> Options:
    """Return reading options that apply the user's stored corrections to books."""
    return options._replace(corrections=corrections_of)


def corrections_of(text: Text) -> tuple[Correction, ...]:
    """Return the corrections that have a place in the text. `unplaced_corrections` tells of any trouble."""
    try:
        placed = _placed_in(text)
    except CorrectionsError:
        return ()
    if placed.found and placed.stored.phrases is None:
        with suppress(CorrectionsError):  # from now on they outlast a change to the book
            _write(placed, text)
    return tuple(placed.found)


def unplaced_corrections(text: Text) -> list[StoredCorrection]:
    """Return the corrections that are kept, but have no place in the text. Raises CorrectionsError."""
    return _placed_in(text).unplaced


def forget_unplaced(text: Text) -> None:
    """Delete the stored corrections that have no place in the text. This may raise CorrectionsError."""
    own = _CorrectionsFile(_file_of(text))  # they may come from a similar book, in which they still have a place
    _write(_PlacedCorrections(own, _placed_in(text).found, []), text)


def read_corrections(file: Path, string: str = "", pictures: Sequence[Picture] = ()) -> tuple[Correction, ...]:
    """Return the corrections in `file` that have a place in `string`. This may raise CorrectionsError."""
    return tuple(_place(_read(file), PlaceFinder(Text(string, [], [], [], [], pictures))).found)


def with_correction(corrections: Sequence[Correction], new: Correction) -> tuple[Correction, ...]:
    """Return the corrections with `new` in the place of any other there. One without text only takes that back."""
    others = [old for old in corrections if old[:2] != new[:2]]
    return tuple(correction for correction in sorted([*others, new]) if correction.text)


def correct(text: Text, correction: Correction) -> None:
    """Store the correction. Raises CorrectionsError."""
    try:
        placed = _placed_in(text)
    except _DamagedCorrections:
        placed = _PlacedCorrections(_CorrectionsFile(_file_of(text)), [], [])
        _set_aside(placed.stored.file)
    _write(placed._replace(found=list(with_correction(placed.found, correction))), text)


def _hash_of(string: str) -> str:
    """Returns the first 32 hexadecimal digits of a string's SHA-256."""
    import hashlib  # spares the start OpenSSL

    return hashlib.sha256(string.encode("utf-8", "replace")).hexdigest()[:32]


def _file_of(text: Text) -> Path:
    """Returns the path at which a text's corrections are stored."""
    return corrections_folder() / f"{text.identity or _hash_of(text.string)}.json"


def _placed_in(text: Text) -> _PlacedCorrections:
    """Loads the corrections of a text, or of an earlier version of it, and finds their places."""
    own = _read(_file_of(text))
    if own.corrections or own.phrases is not None or text.has_score_sheets:  # sheets of other games look alike
        return _place(own, PlaceFinder(text))
    return _of_an_earlier_text(text) or _PlacedCorrections(own, [], [])


def _place(stored: _CorrectionsFile, finder: PlaceFinder) -> _PlacedCorrections:
    """Sorts stored corrections into those whose place is found and the rest."""
    placed = _PlacedCorrections(stored, [], [])
    for entry in stored.corrections:
        correction = finder.place(entry)
        if correction and not any(_overlap(correction, other) for other in placed.found):
            placed.found.append(correction)
        else:
            placed.unplaced.append(entry)
    return placed


def _overlap(one: Correction, other: Correction) -> bool:
    """Return whether two corrections claim the same letters, as two that were made on another reading may."""
    return one.start < other.end and other.start < one.end


def _of_an_earlier_text(text: Text) -> _PlacedCorrections | None:
    """Return the corrections that were made before the book was changed, or read in another encoding."""
    candidates = list(_readable_files())
    if not candidates:
        return None
    words = " ".join(_words_of(text))
    finder = PlaceFinder(text, is_same_file=False)
    for stored in candidates:
        if stored.phrases is None:
            placed = _place(stored, finder)
            if placed.found and _is_same_book_without_phrases(placed, text):
                return placed
        elif sum(phrase in words for phrase in stored.phrases) >= _SHARE_OF_THE_SAME_BOOK * len(stored.phrases):
            placed = _place(stored, finder)
            if placed.found or len(stored.phrases) > _FEW_PHRASES:
                return placed
    return None


def _readable_files() -> Iterator[_CorrectionsFile]:
    """Yield the corrections of all books, the latest first."""
    with suppress(OSError):
        for file in sorted(corrections_folder().glob("*.json"), key=lambda path: -path.stat().st_mtime):
            with suppress(CorrectionsError):
                yield _read(file)


def _is_same_book_without_phrases(placed: _PlacedCorrections, text: Text) -> bool:
    """Tells whether corrections stored without identifying phrases belong to this text."""
    if (
        len(placed.found) > len(placed.unplaced)
        and max(correction.start for correction in placed.found) >= _DEEP_IN_A_TEXT
    ):
        return True
    if text.identity or text.string.isascii():
        return False
    for ours, former in permutations(FORMER_CODE_PAGES, 2):
        with suppress(UnicodeEncodeError):
            if _hash_of(text.string.encode(ours).decode(former, "replace")) == placed.stored.file.stem:
                return True
    return False


def _words_of(text: Text) -> list[str]:
    """Returns a text's words, without accents and pictures."""
    return without_accents(blanked(text.string, [(picture.start, picture.end) for picture in text.pictures])).split()


def _phrases_of(text: Text) -> list[str]:
    """Return a few words from each part of the text. No word is in two phrases."""
    words = _words_of(text)
    step = max(1, len(words) // _PHRASES)
    length = min(step, _WORDS_A_PHRASE)
    return list(dict.fromkeys(" ".join(words[start : start + length]) for start in range(0, len(words), step)))


def _read(file: Path) -> _CorrectionsFile:
    """Reads and validates a corrections file; a missing one counts as empty."""
    try:
        stored = json.loads(file.read_bytes())
        if stored["version"] > VERSION:
            raise CorrectionsError(CorrectionsFault.TOO_NEW(file=file))
        corrections = list(stored["corrections"])
        phrases = stored.get("phrases")
        if not all(map(_is_a_correction, corrections)) or not all(isinstance(phrase, str) for phrase in phrases or ()):
            raise ValueError
    except (FileNotFoundError, NotADirectoryError):
        return _CorrectionsFile(file)
    except OSError as error:
        raise CorrectionsError(CorrectionsFault.UNREADABLE(file=file, cause=error.strerror)) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise _DamagedCorrections(CorrectionsFault.DAMAGED(file=file)) from None
    return _CorrectionsFile(file, corrections, phrases)


def _is_a_correction(stored: dict[str, object]) -> bool:
    """Tells whether a stored entry has a correction's fields, each of the right type."""
    needed = {"start", "end", "text"} | ({"before", "after"} if "printed" in stored else set())
    if not needed <= stored.keys():
        return False
    if not all(isinstance(stored.get(name, kind()), kind) for name, kind in _FIELDS.items()):
        return False
    match stored.get("box"):
        case None | [int() | float(), int() | float(), int() | float(), int() | float()]:
            return True
    return False


def _set_aside(file: Path) -> None:
    """Rename a damaged file, so that it is kept when a new one is written."""
    copies = (file.with_suffix(f".damaged-{number}") for number in count(1))
    try:
        file.rename(next(copy for copy in copies if not copy.exists()))
    except OSError as error:
        raise CorrectionsError(CorrectionsFault.NOT_WRITTEN(cause=error.strerror)) from None


def _write(placed: _PlacedCorrections, text: Text) -> None:
    """Stores a text's corrections, placed or not, with the phrases that identify it."""
    corrections = [*(described(correction, text) for correction in placed.found), *placed.unplaced]
    stored = {"version": VERSION, "corrections": corrections, "phrases": _phrases_of(text)}
    try:
        make_folder(corrections_folder())
        write_atomically(placed.stored.file, json.dumps(stored, indent=1).encode())
    except OSError as error:
        raise CorrectionsError(CorrectionsFault.NOT_WRITTEN(cause=error.strerror)) from None
