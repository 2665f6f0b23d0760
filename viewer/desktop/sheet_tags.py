"""The tags that the user has typed for score sheets. Like corrections, they are kept by the picture's content."""

import json
from pathlib import Path

from viewer.base.atomic import write_atomically
from viewer.base.folders import corrections_folder, make_folder

VERSION = 1


def _file_of(identity: str, page: int) -> Path:
    return corrections_folder() / "tags" / f"{identity}-{page}.json"


def typed_tags(identity: str, page: int) -> dict[str, str]:
    """Return the tags of the game that begins on this page of a document, or none if they cannot be read."""
    try:
        tags = json.loads(_file_of(identity, page).read_bytes())["tags"]
        return {name: value for name, value in tags.items() if isinstance(value, str)}
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}


def keep_tags(identity: str, page: int, tags: dict[str, str]) -> None:
    """Store the tags of the game that begins on this page of a document. Raises OSError."""
    file = _file_of(identity, page)
    make_folder(corrections_folder())
    make_folder(file.parent)
    write_atomically(file, json.dumps({"version": VERSION, "tags": tags}, indent=1).encode())
