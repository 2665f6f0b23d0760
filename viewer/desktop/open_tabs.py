"""The tabs that were open, for the next start."""

import json
from pathlib import Path
from typing import NamedTuple

from viewer.base.atomic import write_atomically
from viewer.base.folders import FOLDERS, make_folder
from viewer.library.raw_games import options_as_json, options_from_json
from viewer.reading.options import Options

VERSION = 1


class Tab(NamedTuple):
    """An open tab as it is stored for the next start."""

    title: str
    path: str  # empty for pasted text
    text: str
    options: Options
    place: str  # as in the settings
    flipped: bool
    active: bool


def tabs_file() -> Path:
    """Returns the path of the file that remembers the open tabs."""
    return FOLDERS.user_state_path / "tabs.json"


def write_tabs(tabs: list[Tab]) -> None:
    """Store the open tabs. This may raise OSError."""
    stored = [tab._asdict() | {"options": options_as_json(tab.options)} for tab in tabs]
    make_folder(tabs_file().parent)
    write_atomically(tabs_file(), json.dumps({"version": VERSION, "tabs": stored}, indent=1).encode())


def read_tabs(file: Path) -> list[Tab]:
    """Return the stored tabs, or none if the file makes no sense; it holds no unsaved work."""
    try:
        stored = json.loads(file.read_bytes())
        return [
            Tab(
                title=str(tab["title"]),
                path=str(tab["path"]),
                text=str(tab["text"]),
                options=options_from_json(tab["options"]),
                place=str(tab["place"]),
                flipped=bool(tab["flipped"]),
                active=bool(tab["active"]),
            )
            for tab in (stored["tabs"] if stored["version"] == VERSION else ())
        ]
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return []
