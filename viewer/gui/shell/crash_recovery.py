"""Writes unsaved edits aside as they are made, and brings them back after a crash."""

from __future__ import annotations

import os
import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile
from PySide6.QtWidgets import QWidget

from viewer.base.folders import make_folder, recovery_folder
from viewer.base.translation import tr
from viewer.desktop.journal import Journal
from viewer.desktop.recovery import DamagedJournal, read_unsaved, recover
from viewer.gui.dialogs.progress import Cancelled, run_with_progress
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Workspace
from viewer.library.history import Step
from viewer.library.order import Order


def _lock_of(file: Path) -> QLockFile:
    """Return the lock that a window holds for as long as it writes to this journal."""
    lock = QLockFile(str(file.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock


class CrashRecovery:
    """A keeper of one journal for each document with unsaved changes, which reopens those that a crash has left."""

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window = window
        self._workspace = workspace
        self._journals: dict[Document, tuple[Journal, QLockFile]] = {}
        self._failed = False
        workspace.added.connect(lambda document: document.altered.connect(partial(self._keep, document)))
        workspace.closed.connect(self._forget)

    def _keep(self, document: Document, step: Step | None) -> bool:
        """Write a document's latest change to its journal, and return whether its changes are safe."""
        # A journal outlasts an undo to the saved state, or the next edit would have to copy the game again.
        if not document.is_modified and not (step and document in self._journals):
            self._forget(document)
            return True
        try:
            if document not in self._journals:
                make_folder(recovery_folder())
                file = recovery_folder() / f"{time.time_ns():x}-{os.urandom(4).hex()}.json"
                lock = _lock_of(file)
                self._journals[document] = (Journal(file, document.text), lock)
                lock.tryLock(0)
            journal, _ = self._journals[document]
            document.record_in(journal, step)
        except OSError as error:
            if not self._failed:
                self._workspace.notify(
                    tr("Unsaved changes cannot be kept safe from a crash ({cause}). Save soon.", cause=error.strerror)
                )
            self._failed = True
            return False
        return True

    def _forget(self, document: Document) -> None:
        """Delete a document's journal, if it has one."""
        if document in self._journals:
            journal, lock = self._journals.pop(document)
            journal.file.unlink(missing_ok=True)
            lock.unlock()

    def forget_all(self) -> None:
        """Delete the journals of all open documents."""
        for document in list(self._journals):
            self._forget(document)

    def restore(self) -> None:
        """Open the unsaved work of every journal that no running window holds."""
        for file in sorted(recovery_folder().glob("*.json")):
            lock = _lock_of(file)
            if lock.tryLock(0) and self._reopen(file):
                file.unlink()
            lock.unlock()

    def _reopen(self, file: Path) -> bool:
        """Open the unsaved work of a journal in a tab, and return whether the journal may be deleted."""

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
                workspace.notify(
                    tr("{path} is missing. Your unsaved changes to it will come back with it.", path=unsaved.path)
                )
                return False
            is_taken = bool(unsaved.path and workspace.document_of(unsaved.path))
            work = recover(unsaved, on_their_own=is_taken)
            collection, text = run_with_progress(self._window, tr("Recovering {title}…", title=unsaved.title), work)
        except DamagedJournal:
            workspace.notify(
                tr("The unsaved work in {file} is damaged or from a newer Scoresheet. It is left there.", file=file)
            )
            return False
        except Cancelled:
            return False
        if not collection.order and not collection.stored.path:
            if unsaved.is_of_this_reader:
                notice = tr(
                    "{title} has changed, so your unsaved moving or deleting of its games was dropped.",
                    title=unsaved.title,
                )
            else:
                notice = tr(
                    "{title} has changed or is read differently now, "
                    "so your unsaved moving or deleting of its games was dropped.",
                    title=unsaved.title,
                )
            workspace.notify(notice)
            return True
        document = workspace.add(Document(collection, text))
        edited = collection.order.among(Order.of(collection.contents.edited))
        if edited:
            document.show_game(edited[0])
        titles = ", ".join(document.title for document in workspace.documents)
        sentences = [tr("Your unsaved changes to {titles} are back.", titles=titles)]
        if unsaved.path and not document.path:
            if unsaved.is_of_this_reader:
                sentences.append(tr("{title} has changed, so they stand on their own.", title=unsaved.title))
            else:
                sentences.append(
                    tr(
                        "{title} has changed or is read differently now, so they stand on their own.",
                        title=unsaved.title,
                    )
                )
        if unsaved.has_unplaced_edits:
            sentences.append(tr("An edit whose move is read differently now is a comment at the start of its game."))
        sentences.append(tr("Save them to keep them."))
        workspace.notify(" ".join(sentences))
        return self._keep(document, None)
