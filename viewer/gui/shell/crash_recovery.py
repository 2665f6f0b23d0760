"""Writes unsaved edits aside as they are made, and brings them back after a crash."""

from __future__ import annotations

import os
import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile
from PySide6.QtWidgets import QWidget

from viewer.base.folders import make_folder, recovery_folder
from viewer.desktop.journal import Journal
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Workspace
from viewer.library.history import Step
from viewer.library.order import Order


def _lock_of(file: Path) -> QLockFile:
    """Held while the window that wrote `file` lives."""
    lock = QLockFile(str(file.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock


class CrashRecovery:
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window, self._workspace = window, workspace
        self._journals: dict[Document, tuple[Journal, QLockFile]] = {}
        self._failed = False
        workspace.added.connect(lambda document: document.altered.connect(partial(self._keep, document)))
        workspace.closed.connect(self._forget)

    def _keep(self, document: Document, step: Step | None) -> bool:
        # A journal outlasts an undo to the saved state, or the next edit would have to copy the game again.
        if not document.collection.is_modified and not (step and document in self._journals):
            self._forget(document)
            return True
        try:
            if document not in self._journals:
                make_folder(recovery_folder())
                file = recovery_folder() / f"{time.time_ns():x}-{os.urandom(4).hex()}.json"
                self._journals[document] = (Journal(file, document.text), lock := _lock_of(file))
                lock.tryLock(0)
            self._journals[document][0].record(document.collection, step)
        except OSError as error:
            if not self._failed:
                self._workspace.notify(
                    f"Unsaved changes cannot be kept safe from a crash ({error.strerror}). Save soon."
                )
            self._failed = True
            return False
        return True

    def _forget(self, document: Document) -> None:
        if document in self._journals:
            journal, lock = self._journals.pop(document)
            journal.file.unlink(missing_ok=True)
            lock.unlock()

    def forget_all(self) -> None:
        for document in list(self._journals):
            self._forget(document)

    def restore(self) -> None:
        for file in sorted(recovery_folder().glob("*.json")):
            lock = _lock_of(file)
            if lock.tryLock(0) and self._reopen(file):
                file.unlink()
            lock.unlock()

    def _reopen(self, file: Path) -> bool:
        """Whether the file is no longer needed."""
        from viewer.desktop.recovery import DamagedJournal, read_unsaved, recover
        from viewer.gui.dialogs.progress import Cancelled, run_with_progress

        workspace = self._workspace
        try:
            unsaved = read_unsaved(file)
            if unsaved.is_empty:
                return True
            if (
                unsaved.path
                and not unsaved.path.exists()
                and unsaved.order not in (None, unsaved.stored_ids)
                and not unsaved.edited
                and not unsaved.added
            ):
                workspace.notify(f"{unsaved.path} is missing. Your unsaved changes to it will come back with it.")
                return False
            is_taken = bool(unsaved.path and workspace.document_of(unsaved.path))
            work = recover(unsaved, on_their_own=is_taken)
            collection, text = run_with_progress(self._window, f"Recovering {unsaved.title}…", work)
        except DamagedJournal:
            workspace.notify(f"The unsaved work in {file} is damaged or from a newer Scoresheet. It is left there.")
            return False
        except Cancelled:
            return False
        change = f"{unsaved.title} has changed" + ("" if unsaved.is_of_this_reader else " or is read differently now")
        if not collection.order and not collection.stored.path:
            workspace.notify(f"{change}, so your unsaved moving or deleting of its games was dropped.")
            return True
        document = workspace.add(Document(collection, text))
        if edited := collection.order.among(Order.of(collection.contents.edited)):
            document.loader.show_game(edited[0])
        remarks = f" {change}, so they stand on their own." if unsaved.path and not document.path else ""
        if unsaved.has_unplaced_edits:
            remarks += " An edit whose move is read differently now is a comment at the start of its game."
        titles = ", ".join(each.title for each in workspace.documents)
        workspace.notify(f"Your unsaved changes to {titles} are back.{remarks} Save them to keep them.")
        return self._keep(document, None)
