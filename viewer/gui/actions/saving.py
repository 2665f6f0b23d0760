"""Save, Save As, and the questions before unsaved work would be lost."""

from __future__ import annotations

import re
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from viewer.base.atomic import HalfWritten
from viewer.base.translation import tr, trn
from viewer.game.problems import ReadError
from viewer.gui.dialogs.base import ask
from viewer.gui.dialogs.progress import Cancelled, run_with_progress
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Workspace
from viewer.library.index.file_version import FileChanged, is_same_file
from viewer.library.saving import save, why_not_overwritten
from viewer.library.splicing import EncodingTooNarrow, SaveError, SaveFault
from viewer.reading.inputs.registry import names_a_database
from viewer.reading.options import Options
from viewer.writing.words import title_of

Button = QMessageBox.StandardButton
_LONGEST_STEM = 100
_LARGE_DATABASE = 1000  # games; writing more takes long enough to ask first


def pgn_name_filters() -> str:
    """Return the kinds of file that a dialog offers for saving PGN."""
    plain = name_filter(tr("PGN"), "*.pgn")
    packed = name_filter(tr("Packed PGN"), "*.pgn.gz *.pgn.bz2 *.pgn.xz *.pgn.zst")
    return f"{plain};;{packed}"


def name_filter(name: str, patterns: str) -> str:
    """Return one kind of file in the form that Qt's file dialogs take, such as "Pictures (*.png *.svg)"."""
    return f"{name} ({patterns})"


def file_stem(document: Document) -> str:
    """Return a file name without suffix for a document, from its own name or its game's title."""
    stem = document.path.name.split(".")[0] if document.path else title_of(document.game) or "game"
    return re.sub(r'[\\/:*?"<>|\0]', "", stem)[:_LONGEST_STEM]


def choose_target(parent: QWidget, title: str, document: Document, suffix: str, kinds: str) -> Path | None:
    """Ask for a file to write, suggesting a name that is not the source's."""
    folder = document.users_file.parent if document.users_file else Path.home()
    suggestion = folder / (file_stem(document) + suffix)
    if suggestion == document.path:
        suggestion = suggestion.with_stem(tr("{name} copy", name=suggestion.stem))
    name = QFileDialog.getSaveFileName(parent, title, str(suggestion), kinds)[0]
    if not name:
        return None
    path = Path(name)
    # The dialog has asked about replacing the name as typed, not about another.
    return path if path.suffix or path.with_suffix(suffix).exists() else path.with_suffix(suffix)


def is_open_elsewhere(workspace: Workspace, path: Path, own: Document | None = None) -> bool:
    """Return whether a file is a database's, or is open in a tab other than `own`. If so, tell the user."""
    if names_a_database(path):
        workspace.notify(str(SaveFault.DATABASE(name=path.name)))
        return True
    is_open = workspace.document_of(path) not in (None, own)
    if is_open:
        workspace.notify(tr("{name} is open in a tab, so it is not overwritten. Choose another name.", name=path.name))
    return is_open


def cause_against_overwriting(document: Document) -> str | None:
    """Return why a document cannot be saved over its own file, or None if it can."""

    try:
        return why_not_overwritten(document.contents)
    except ReadError:  # the file has changed, which saving will say
        return None


def _saved_in_words(path: Path, lines: int) -> str:
    """Return the message that a file was saved, with the number of scratch lines that went into it."""
    if not lines:
        return tr("Saved {name}", name=path.name)
    return trn(
        "Saved {name}, with {count:,} scratch line", "Saved {name}, with {count:,} scratch lines", lines, name=path.name
    )


def _closing_warning(document: Document) -> str:
    """Return what the question about unsaved changes says of discarding and of saving them."""
    warning = tr("They are lost otherwise.")
    lines = document.scratch.count()
    if not lines:
        return warning
    addition = trn(
        "Saving also writes {count:,} scratch line, even if its game is not on screen.",
        "Saving also writes {count:,} scratch lines, including any in games that are not on screen.",
        lines,
    )
    return f"{warning} {addition}"


class Saver:
    """The commands that save, close and reload a document.

    Those that return a bool say whether they were carried out.
    """

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window = window
        self._workspace = workspace

    def save(self, document: Document) -> bool:
        """Save a document in its own file, or ask for another if that cannot be done."""
        copy = document.saved_copy
        is_saved = not document.is_modified and not document.scratch.has_lines
        if copy and not copy.looks_touched and not self._workspace.document_of(copy.path):
            return is_saved or self.write(document, copy.path)
        if not document.path or cause_against_overwriting(document):
            return self.save_as(document)
        return is_saved or self.write(document, document.path)

    def save_as(self, document: Document) -> bool:
        """Ask for a file, and save a document in it."""
        path = choose_target(self._window, tr("Save as PGN"), document, suffix=".pgn", kinds=pgn_name_filters())
        return bool(path and not is_open_elsewhere(self._workspace, path, document) and self.write(document, path))

    def write(self, document: Document, path: Path) -> bool:
        """Save a document in this file, and tell the user how it went."""

        notify = self._workspace.notify
        try:
            remark, lines = self._write_what_there_is(document, path)
        except FileChanged as error:
            cause = str(error)
            if document.path and not document.path.exists():
                cause = tr(
                    "{title} was renamed, moved or deleted. Put it back to save all of its games.", title=document.title
                )
            notify(
                " ".join([cause, tr("Nothing was saved.")]),
                tr("Save My Edits Elsewhere…"),
                lambda: self._save_elsewhere(document),
            )
        except (SaveError, ReadError) as error:
            notify(str(error))
        except OSError as error:
            if isinstance(error, HalfWritten):
                notify(tr("{path} could not be saved: {cause}.", path=path, cause=error.strerror))
            else:
                notify(
                    tr(
                        "{path} could not be saved: {cause}. Nothing on disk was changed.",
                        path=path,
                        cause=error.strerror,
                    )
                )
        except Cancelled:
            pass
        else:
            self._workspace.preferences.remember_file(path)
            notify(remark)
            self._workspace.show_status(_saved_in_words(path, lines))
            return True
        return False

    def _save_elsewhere(self, document: Document) -> None:
        """Ask for another file for a document whose own has changed, if it is still open."""
        if document in self._workspace.documents:
            self.save_as(document)

    def _write_what_there_is(self, document: Document, path: Path) -> tuple[str, int]:
        """Write the games that can still be read. Return a notice of any missing, and the count of scratch lines."""
        title = document.title
        is_source = is_same_file(document.path, path) and path.exists()
        try:
            document.grow(
                run_with_progress(self._window, tr("Reading {title}…", title=title), document.read_appended())
            )
        except FileChanged:
            if is_source:
                raise
            document.grow(document.contents.stored)  # a small file's games are still there, in our copy
        is_part = document.is_read_in_part
        lines = document.scratch.count()
        remark = ""
        try:
            if self._wants_only_edits(document):
                self._write_contents(document, path, only_ours=True, as_copy=True)
            else:
                self._write_contents(document, path)
        except FileChanged:
            # A part of the games must not pass for the whole under the name of a file that was renamed.
            has_ours = document.contents.without_the_file().order or document.scratch.games_with_lines()
            if is_same_file(document.path, path) or not has_ours:
                raise
            self._write_contents(document, path, only_ours=True)
            remark = tr(
                "{title} has changed on disk, so {name} has only the games that you edited or added.",
                title=title,
                name=path.name,
            )
        if is_part and not remark:
            remark = tr(
                "{title} could be read only in part, so {name} has only the games in the list.",
                title=title,
                name=path.name,
            )
        return remark, lines

    def _wants_only_edits(self, document: Document) -> bool:
        """Ask whether to save just the user's own games of a large database. Raise Cancelled for neither answer."""
        contents = document.contents
        has_ours = contents.without_the_file().order or document.scratch.games_with_lines()
        if document.source.database is None or len(contents.order) <= _LARGE_DATABASE or not has_ours:
            return False
        answer = ask(
            self._window,
            tr("Save only the games that you edited or added?"),
            trn(
                "{title} stays as it is. No writes its {count:,} game as PGN.",
                "{title} stays as it is. No writes all {count:,} games as PGN, which takes longer.",
                len(contents.order),
                title=document.title,
            ),
            Button.Yes | Button.No | Button.Cancel,
        )
        if answer not in (Button.Yes, Button.No):
            raise Cancelled
        return answer == Button.Yes

    def _write_contents(
        self, document: Document, path: Path, only_ours: bool = False, as_utf8: bool = False, as_copy: bool = False
    ) -> None:
        """Write all games, or only the edited and added ones, and offer UTF-8 if the encoding cannot hold them."""
        tried_games = document.scratch.games_with_lines()
        try:
            with document.scratch.attached_to(tried_games) as whole:
                contents = whole.without_the_file() if only_ours else whole
                stored = run_with_progress(
                    self._window, tr("Saving {name}…", name=path.name), save(contents, path, as_utf8)
                )
        except EncodingTooNarrow as error:
            answer = ask(
                self._window, str(error), tr("Save the whole file as UTF-8 instead?"), Button.Yes | Button.Cancel
            )
            if answer != Button.Yes:
                raise Cancelled from None
            self._write_contents(document, path, only_ours=only_ours, as_utf8=True, as_copy=as_copy)
        else:
            document.scratch.keep_in(tried_games)
            if as_copy or (document.book and contents.order == document.contents.order):
                document.take_saved_copy(stored.version)
            else:
                document.take_saved(stored, contents.order)

    def may_drop_edits(self, document: Document) -> bool:
        """Ask whether to save a document's changes, if it has any, and return whether it may now be closed."""
        if not document.is_modified:
            return True
        self._workspace.activate(document)
        answer = ask(
            self._window,
            tr("Save the changes to {title}?", title=document.title),
            _closing_warning(document),
            Button.Save | Button.Discard | Button.Cancel,
        )
        return answer == Button.Discard or (answer == Button.Save and self.save(document))

    def close(self, document: Document) -> bool:
        """Close a document, after asking about its unsaved changes."""
        agreed = self.may_drop_edits(document)
        if agreed:
            self._workspace.close(document)
        return agreed

    def reload(self, options: Options | None = None) -> None:
        """Read the active document again, after asking about its unsaved changes."""
        if self.may_drop_edits(self._workspace.document):
            self._workspace.reload(options)
