"""The games that still wait for the engine's review, for the next start."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from viewer.base.atomic import write_atomically
from viewer.base.folders import FOLDERS, make_folder
from viewer.base.work import Work
from viewer.game.record import known_part
from viewer.library.contents import Contents

VERSION = 1
_NAMING_TAGS = ("Event", "Site", "Date", "Round", "White", "Black", "Link", "UTCTime")  # part of the format


class WaitingGame(NamedTuple):
    """A game's place in its file, and a checksum by which it is found if it has moved."""

    place: int
    checksum: str


def reviews_file() -> Path:
    return FOLDERS.user_state_path / "reviews.json"


def _checksum(text: str) -> str:
    import hashlib  # spares the start OpenSSL

    return hashlib.sha256(text.encode("utf-8", "backslashreplace")).hexdigest()[:16]


def source_key(path: Path | None, text: str | None) -> str:
    """Return the name under which the waiting games of a file or of a pasted text are stored."""
    return str(path) if path else f"text:{_checksum(text or '')}"


def tags_checksum(tags: Mapping[str, str]) -> str:
    """Return a checksum of the tags that name a game. A save that adds unknown ones, as "?", does not change it."""
    return _checksum("\n".join(known_part(tags.get(name, "")) for name in _NAMING_TAGS))


def find_games(contents: Contents, waiting: Sequence[WaitingGame]) -> Work[list[int]]:
    """Return the ids of the waiting games that are still there, at their places or elsewhere."""
    order = contents.order
    found: dict[int, None] = {}
    moved = Counter[str]()
    for place, checksum in waiting:
        if place < len(order) and tags_checksum(contents.tags(order[place])) == checksum:
            found[order[place]] = None
        else:
            moved[checksum] += 1
        yield 0
    missing = moved.total()
    for place, id in enumerate(order):
        if not missing:
            break
        checksum = tags_checksum(contents.tags(id))
        if moved[checksum] and id not in found:
            moved[checksum] -= 1
            missing -= 1
            found[id] = None
        yield place / len(order)
    return list(found)


def read_reviews(file: Path) -> dict[str, list[WaitingGame]]:
    """Return the waiting games by their source, or none if the file makes no sense; it holds no finished review."""
    try:
        stored = json.loads(file.read_bytes())
        sources = stored["sources"] if stored["version"] == VERSION else {}
        return {
            source: [WaitingGame(max(0, int(place)), str(checksum)) for place, checksum in games]
            for source, games in sources.items()
        }
    except (OSError, ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        return {}


def write_reviews(sources: Mapping[str, Sequence[WaitingGame]]) -> None:
    """Store the waiting games. This may raise OSError."""
    make_folder(reviews_file().parent)
    write_atomically(reviews_file(), json.dumps({"version": VERSION, "sources": sources}).encode())
