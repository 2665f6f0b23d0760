"""Writes unsaved edits aside as they are made, and brings them back after a crash."""

from __future__ import annotations

import os
from pathlib import Path

from PySide6.QtCore import QLockFile

from viewer.desktop.recovery import Unsaved, read_unsaved, recovery_folder, write_unsaved
from viewer.game.record import Game
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Workspace
from viewer.library.index.byte_stores import Stamp
from viewer.reading.options import Options
from viewer.reading.source import Source


def _lock_of(file: Path) -> QLockFile:
    """Held while the window that wrote `file` lives."""
    lock = QLockFile(str(file.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock


class Rescue:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._files: dict[Document, tuple[Path, QLockFile]] = {}
        self._failed = False
        workspace.edited.connect(self._keep)
        workspace.closed.connect(self._forget)

    def _keep(self, document: Document) -> None:
        if not document.unsaved:
            self._forget(document)
            return
        try:
            if document not in self._files:
                recovery_folder().mkdir(parents=True, exist_ok=True)
                file = recovery_folder() / f"{os.urandom(8).hex()}.json"
                self._files[document] = (file, lock := _lock_of(file))
                lock.tryLock(0)
            write_unsaved(
                self._files[document][0], document.title, document.path, document.library.stamp, document.unsaved
            )
        except OSError as error:
            if not self._failed:
                self._workspace.notify(
                    f"Unsaved changes cannot be kept safe from a crash ({error.strerror}). Save soon."
                )
            self._failed = True

    def _forget(self, document: Document) -> None:
        if document in self._files:
            file, lock = self._files.pop(document)
            file.unlink(missing_ok=True)
            lock.unlock()

    def forget_all(self) -> None:
        for document in list(self._files):
            self._forget(document)

    def restore(self) -> None:
        for file in sorted(recovery_folder().glob("*.json")):
            lock = _lock_of(file)
            if lock.tryLock(0) and (unsaved := read_unsaved(file)) and self._reopen(unsaved):
                self._workspace.notify(f"Your unsaved changes to {unsaved.title} are back. Save them to keep them.")
                file.unlink()
            lock.unlock()

    def _reopen(self, unsaved: Unsaved) -> bool:
        games: dict[int, Game] = {
            number: game
            for number, text in unsaved.games.items()
            for game in Source.of_text(unsaved.title, text, Options()).games()
        }
        document = None
        if unsaved.path and list(Stamp.at(Path(unsaved.path)) or ()) == unsaved.stamp:
            document = self._workspace.open_path(Path(unsaved.path))
        if not document or document.unsaved:  # the file is not what was edited, so the games come back on their own
            document = self._workspace.open_text(f"{unsaved.title} (recovered)", "\n".join(unsaved.games.values()))
            games = dict(enumerate(games.values()))
        if document and games:
            document.restore(games)
        return document in self._files
