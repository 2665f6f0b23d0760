"""Finds the files of a database beside one of them, and reads them without holding them open."""

from __future__ import annotations

import os
from pathlib import Path

from viewer.base.messages import MessageKind
from viewer.base.translation import tr_noop
from viewer.formats.faults import FileFault
from viewer.game.problems import ReadError


class DatabaseFault(MessageKind):
    """The reasons why a database of any kind gives nothing, or nothing more."""

    NOT_A_FILE = tr_noop("{name} is part of a database, which is read only from its folder; open the file itself.")
    MISSING_COMPANION = tr_noop(
        "{name} is part of a database that also needs {missing}. Put all of its files in one folder, and open it again."
    )
    CHANGED = tr_noop("{name} has changed on disk since it was opened. Open the database again.")


class DatabaseChanged(ReadError):
    """A file of the database is no longer as it was when the database was opened."""

    def __init__(self, path: Path) -> None:
        super().__init__(DatabaseFault.CHANGED(name=path.name))
        self.path = path


def find_companion(path: Path, suffix: str) -> Path | None:
    """Return the file with the same stem and this suffix beside `path`, or beside the file that it links to."""
    return _beside(path, suffix) or (_beside(path.resolve(), suffix) if path.is_symlink() else None)


def _beside(path: Path, suffix: str) -> Path | None:
    """Return the file beside `path` with the same stem and this suffix, in any letter case, or None."""
    for spelling in (suffix, suffix.upper()):
        if path.with_suffix(spelling).is_file():
            return path.with_suffix(spelling)
    wanted = path.with_suffix(suffix).name.casefold()
    try:
        return next(
            (other for other in path.parent.iterdir() if other.name.casefold() == wanted and other.is_file()), None
        )
    except OSError:
        return None


def companion(path: Path, suffix: str) -> Path:
    """Return what `find_companion` finds, or raise ReadError with what to do."""
    found = find_companion(path, suffix)
    if not found:
        raise ReadError(DatabaseFault.MISSING_COMPANION(name=path.name, missing=path.with_suffix(suffix).name))
    return found


class DatabaseFile:
    """A file as it was when the database was opened. It is not mapped: one that shrinks would kill the process."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with path.open("rb") as stream:
                status = os.fstat(stream.fileno())
        except OSError as error:
            raise ReadError(FileFault.NOT_OPENED(name=path.name, reason=error.strerror)) from None
        self.size = status.st_size
        self._modified = status.st_mtime_ns

    def read(self, start: int = 0, end: int | None = None) -> bytes:
        """Return a range of the bytes, cut at the file's end. Raise DatabaseChanged if it was written to since."""
        start = min(start, self.size)
        end = self.size if end is None else min(end, self.size)
        try:
            with self.path.open("rb") as stream:
                stream.seek(start)
                data = stream.read(max(0, end - start))
                status = os.fstat(stream.fileno())
        except OSError:
            raise DatabaseChanged(self.path) from None
        if (status.st_size, status.st_mtime_ns) != (self.size, self._modified):
            raise DatabaseChanged(self.path)
        return data
