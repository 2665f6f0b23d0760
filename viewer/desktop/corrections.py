"""What the user has corrected in a book. It is kept by the book's text, so it follows the book and never touches it."""

import json
from pathlib import Path

from viewer.atomic import write_atomically
from viewer.desktop.folders import FOLDERS
from viewer.reading.options import Correction, Options

VERSION = 1


def with_corrections(options: Options) -> Options:
    return options._replace(corrections=corrections_of)


def _file_of(text: str) -> Path:
    import hashlib

    name = hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:32]
    return FOLDERS.user_data_path / "corrections" / f"{name}.json"


def corrections_of(text: str) -> tuple[Correction, ...]:
    return read_corrections(_file_of(text))


def read_corrections(file: Path) -> tuple[Correction, ...]:
    try:
        stored = json.loads(file.read_bytes())["corrections"]
        return tuple(Correction(int(each["start"]), int(each["end"]), str(each["text"])) for each in stored)
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return ()


def correct(text: str, correction: Correction) -> None:
    """It takes the place of any other there; one without text only takes that back. Raises OSError."""
    file = _file_of(text)
    others = [each for each in read_corrections(file) if each[:2] != correction[:2]]
    stored = [each._asdict() for each in sorted([*others, correction]) if each.text]
    file.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(file, json.dumps({"version": VERSION, "corrections": stored}, indent=1).encode())
