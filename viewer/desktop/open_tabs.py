"""The tabs that were open, for the next start."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import chess

from viewer.base.atomic import write_atomically
from viewer.base.folders import FOLDERS, make_folder
from viewer.game.scratch import ScratchLine
from viewer.library.raw_games import options_as_json, options_from_json
from viewer.reading.options import Options

VERSION = 1


class StoredLine(NamedTuple):
    """A scratch line, with the position of its game in the file, and the heading that tells that game from others."""

    position: int
    heading: str
    line: ScratchLine
    is_added: bool = False  # the game is not in the file yet, and `position` is its id in the unsaved work


class Tab(NamedTuple):
    """An open tab as it is stored for the next start."""

    title: str
    path: str  # empty for pasted text
    text: str
    options: Options
    place: str  # as in the settings
    flipped: bool
    active: bool
    scratch: tuple[StoredLine, ...] = ()  # releases before 3.0 stored none


def tabs_file() -> Path:
    """Returns the path of the file that remembers the open tabs."""
    return FOLDERS.user_state_path / "tabs.json"


def _line_as_json(stored: StoredLine) -> dict[str, Any]:
    """Return a scratch line in the form that the file has."""
    moves = " ".join(move.uci() for move in stored.line.moves)
    key = "added" if stored.is_added else "game"
    return {key: stored.position, "heading": stored.heading, "shared": stored.line.shared, "moves": moves}


def _lines_from_json(entries: object) -> tuple[StoredLine, ...]:
    """Return a tab's scratch lines. One that is damaged is left out, so that it does not cost the tabs."""
    lines = []
    for entry in entries if isinstance(entries, list) else ():
        with suppress(ValueError, LookupError, TypeError, AttributeError, OverflowError):
            moves = tuple(map(chess.Move.from_uci, entry["moves"].split()))
            line = ScratchLine(int(entry["shared"]), moves)
            is_added = "added" in entry
            position = max(0, int(entry["added" if is_added else "game"]))
            lines.append(StoredLine(position, str(entry["heading"]), line, is_added))
    return tuple(lines)


def write_tabs(tabs: list[Tab]) -> None:
    """Store the open tabs. This may raise OSError."""
    stored = [
        tab._asdict() | {"options": options_as_json(tab.options), "scratch": list(map(_line_as_json, tab.scratch))}
        for tab in tabs
    ]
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
                scratch=_lines_from_json(tab.get("scratch")),
            )
            for tab in (stored["tabs"] if stored["version"] == VERSION else ())
        ]
    except (OSError, ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        return []
