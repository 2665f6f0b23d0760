"""Remembers, for a player and a file, where the next fetch goes on.

A point counts only while its game is in the file. So a file that was deleted, or put back from a backup, gets all that
it lacks, and a record that is lost costs only time.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from viewer.base.atomic import write_atomically
from viewer.base.folders import FOLDERS, make_folder
from viewer.library.fetching.identity import FetchedGame
from viewer.library.fetching.requests import FetchRequest

VERSION = 1
_MOST_POINTS = 500


@dataclass
class ResumePoints:
    """The latest games that were fetched, each with the time from which to go on after it."""

    since: int = 0  # from when games were asked for; all times are milliseconds since 1970
    points: dict[str, int] = field(default_factory=dict)  # by a game's key, in the order of coming

    @property
    def start(self) -> int:
        """The time from which the service is to be asked."""
        return next(reversed(self.points.values()), self.since)

    def within(self, keys: Container[str], since: int) -> ResumePoints:
        """Return the points that hold for a file with these games, when games are wanted from `since` on."""
        points = list(self.points.items()) if since >= self.since else []
        while points and points[-1][0] not in keys:
            points.pop()
        return ResumePoints(self.since if points else since, dict(points))

    def note(self, games: Iterable[FetchedGame]) -> None:
        """Add the points of games that have been dealt with."""
        for game in games:
            self.points.pop(game.key, None)
            self.points[game.key] = game.resume_at
        self.points = dict(list(self.points.items())[-_MOST_POINTS:])


def fetched_folder() -> Path:
    return FOLDERS.user_data_path / "fetched"


def points_file(request: FetchRequest, target: Path) -> Path:
    """Return the file with the points of this player's games in the file `target`."""
    name = f"{str(request).lower()} {target.resolve()}".encode("utf-8", "backslashreplace")
    return fetched_folder() / f"{hashlib.sha256(name).hexdigest()[:32]}-{VERSION}.json"


def read_points(file: Path) -> ResumePoints:
    """Return the stored points, or none if the file is missing or makes no sense."""
    try:
        stored = json.loads(file.read_bytes())
        if stored["version"] == VERSION:
            return ResumePoints(int(stored["since"]), {str(key): int(time) for key, time in stored["points"]})
    except (OSError, ValueError, LookupError, TypeError, OverflowError, RecursionError):
        pass
    return ResumePoints()


def write_points(file: Path, points: ResumePoints) -> None:
    """Store the points. This may raise OSError."""
    make_folder(file.parent)
    stored = {"version": VERSION, "since": points.since, "points": list(points.points.items())}
    write_atomically(file, json.dumps(stored).encode())
