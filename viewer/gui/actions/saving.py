"""Save, Save As, and the questions before unsaved work would be lost."""

from __future__ import annotations

import re
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from viewer.base.atomic import HalfWritten
from viewer.game.problems import ReadError
from viewer.gui.dialogs.base import ask
from viewer.gui.dialogs.progress import Cancelled, run_with_progress
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Workspace
from viewer.library.contents import Contents
from viewer.library.index.file_version import FileChanged, is_same_file
from viewer.reading.options import Options
from viewer.writing.words import title_of

Button = QMessageBox.StandardButton
PGN_KINDS = "PGN (*.pgn);;Packed PGN (*.pgn.gz *.pgn.bz2 *.pgn.xz *.pgn.zst)"


def file_stem(document: Document) -> str:
    stem = document.path.name.split(".")[0] if document.path else title_of(document.game) or "game"
    return re.sub(r'[\\/:*?"<>|\0]', "", stem)[:100]


def choose_target(parent: QWidget, title: str, document: Document, suffix: str, kinds: str) -> Path | None:
    """Ask for a file to write, suggesting a name that is not the source's."""
    folder = document.users_file.parent if document.users_file else Path.home()
    suggestion = folder / (file_stem(document) + suffix)
    if suggestion == document.path:
        suggestion = suggestion.with_stem(suggestion.stem + " copy")
    name = QFileDialog.getSaveFileName(parent, title, str(suggestion), kinds)[0]
    if not name:
        return None
    path = Path(name)
    # The dialog has asked about replacing the name as typed, not about another.
    return path if path.suffix or path.with_suffix(suffix).exists() else path.with_suffix(suffix)


def is_open_elsewhere(workspace: Workspace, path: Path, own: Document | None = None) -> bool:
    """If so, the user is told."""
    is_open = workspace.document_of(path) not in (None, own)
    if is_open:
        workspace.notify(f"{path.name} is open in a tab, so it is not overwritten. Choose another name.")
    return is_open


def cause_against_overwriting(document: Document) -> str | None:
    from viewer.library.saving import why_not_overwritten

    try:
        return why_not_overwritten(document.collection.contents)
    except ReadError:  # the file has changed, which saving will say
        return None


class Saver:
    """Each method that returns a truth says whether it was carried out."""

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window, self._workspace = window, workspace
        workspace.reload_wanted.connect(self.reload)

    def save(self, document: Document) -> bool:
        copy = document.saved_copy
        if copy and not copy.looks_touched and not self._workspace.document_of(copy.path):
            return not document.collection.is_modified or self.write(document, copy.path)
        if not document.path or cause_against_overwriting(document):
            return self.save_as(document)
        return not document.collection.is_modified or self.write(document, document.path)

    def save_as(self, document: Document) -> bool:
        path = choose_target(self._window, "Save as PGN", document, ".pgn", PGN_KINDS)
        return bool(path and not is_open_elsewhere(self._workspace, path, document) and self.write(document, path))

    def write(self, document: Document, path: Path) -> bool:
        from viewer.library.splicing import SaveError

        notify = self._workspace.notify
        try:
            remark = self._write_what_there_is(document, path)
        except FileChanged as error:
            cause = str(error)
            if document.path and not document.path.exists():
                cause = f"{document.title} was renamed, moved or deleted. Put it back to save all of its games."
            notify(f"{cause} Nothing was saved.", "Save My Edits Elsewhere…", lambda: self._save_elsewhere(document))
        except (SaveError, ReadError) as error:
            notify(str(error))
        except OSError as error:
            rest = "" if isinstance(error, HalfWritten) else " Nothing on disk was changed."
            notify(f"{path} could not be saved: {error.strerror}.{rest}")
        except Cancelled:
            pass
        else:
            self._workspace.preferences.remember_file(path)
            notify(remark)
            self._workspace.said.emit(f"Saved {path.name}")
            return True
        return False

    def _save_elsewhere(self, document: Document) -> None:
        if document in self._workspace.documents:
            self.save_as(document)

    def _write_what_there_is(self, document: Document, path: Path) -> str:
        """Return what the user must know about the new file."""
        collection, title = document.collection, document.title
        is_source = is_same_file(document.path, path) and path.exists()
        try:
            document.grow(run_with_progress(self._window, f"Reading {title}…", collection.stored.up_to_date()))
        except FileChanged:
            if is_source:
                raise
            document.grow(collection.stored)  # a small file's games are still there, in our copy
        is_part = collection.stored.failure or collection.stored.source.content.damage
        try:
            self._write_contents(document, collection.contents, path)
        except FileChanged:
            # A part of the games must not pass for the whole under the name of a file that was renamed.
            if is_same_file(document.path, path) or not (ours := collection.contents.without_the_file()).order:
                raise
            self._write_contents(document, ours, path)
            return f"{title} has changed on disk, so {path.name} has only the games that you edited or added."
        return f"{title} could be read only in part, so {path.name} has only the games in the list." if is_part else ""

    def _write_contents(self, document: Document, contents: Contents, path: Path, as_utf8: bool = False) -> None:
        from viewer.library.saving import save
        from viewer.library.splicing import EncodingTooNarrow

        try:
            stored = run_with_progress(self._window, f"Saving {path.name}…", save(contents, path, as_utf8))
        except EncodingTooNarrow as error:
            answer = ask(self._window, str(error), "Save the whole file as UTF-8 instead?", Button.Yes | Button.Cancel)
            if answer != Button.Yes:
                raise Cancelled from None
            self._write_contents(document, contents, path, as_utf8=True)
        else:
            if document.book and contents.order == document.collection.order:
                document.take_saved_copy(stored.version)
            else:
                document.take_saved(stored, contents.order)

    def may_drop_edits(self, document: Document) -> bool:
        if not document.collection.is_modified:
            return True
        self._workspace.activate(document)
        answer = ask(
            self._window,
            f"Save the changes to {document.title}?",
            "They are lost otherwise.",
            Button.Save | Button.Discard | Button.Cancel,
        )
        return answer == Button.Discard or (answer == Button.Save and self.save(document))

    def close(self, document: Document) -> bool:
        agreed = self.may_drop_edits(document)
        if agreed:
            self._workspace.close(document)
        return agreed

    def reload(self, options: Options | None = None) -> None:
        if self.may_drop_edits(self._workspace.document):
            self._workspace.reload(options)
