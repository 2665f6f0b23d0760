"""Save, Save As, and the questions before unsaved work would be lost."""

from __future__ import annotations

import re
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from viewer.game.problems import ReadError
from viewer.gui.dialogs.base import ask
from viewer.gui.dialogs.progress import Cancelled, run_with_progress
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Workspace
from viewer.library.index.byte_stores import FileChanged
from viewer.library.index.stored_games import StoredGames, games_of_text, open_games
from viewer.reading.options import Options
from viewer.writing.pgn import write_pgn
from viewer.writing.words import title_of

Button = QMessageBox.StandardButton


def file_stem(document: Document) -> str:
    stem = document.path.name.split(".")[0] if document.path else title_of(document.game) or "game"
    return re.sub(r'[\\/:*?"<>|\0]', "", stem)[:100]


def choose_target(parent: QWidget, title: str, document: Document, suffix: str, kinds: str) -> Path | None:
    """Ask for a file to write, suggesting a name that is not the source's."""
    suggestion = (document.path.parent if document.path else Path.home()) / (file_stem(document) + suffix)
    if suggestion == document.path:
        suggestion = suggestion.with_stem(suggestion.stem + " copy")
    name = QFileDialog.getSaveFileName(parent, title, str(suggestion), kinds)[0]
    if not name:
        return None
    path = Path(name)
    # The dialog has asked about replacing the name as typed, not about another.
    return path if path.suffix or path.with_suffix(suffix).exists() else path.with_suffix(suffix)


class Saver:
    """Each method that returns a truth says whether it was carried out."""

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window, self._workspace = window, workspace
        workspace.reload_wanted.connect(self.reload)

    def save(self, document: Document) -> bool:
        from viewer.library.saving import is_standard_pgn

        try:
            in_place = document.path and is_standard_pgn(document.library, document.unsaved)
        except ReadError:
            in_place = document.path
        if not in_place or not document.path:
            return self.save_as(document)
        return not document.unsaved or self._write(document, document.library, document.path)

    def save_as(self, document: Document) -> bool:
        path = choose_target(self._window, "Save as PGN", document, ".pgn", "PGN (*.pgn)")
        return bool(path and self._write(document, document.library, path))

    def _write(self, document: Document, library: StoredGames, path: Path, as_utf8: bool = False) -> bool:
        from viewer.library.saving import EncodingTooNarrow, SaveError, save

        edits = document.unsaved if library is document.library else {}
        try:
            run_with_progress(
                self._window, f"Saving {path.name}…", save(library, edits, path, as_utf8, lambda: document.filling)
            )
            keeps_encoding = document.options.encoding and not as_utf8 and path == document.path
            document.options = Options(encoding=document.options.encoding if keeps_encoding else None)
            saved = open_games(path, document.options)
        except EncodingTooNarrow as error:
            agreed = ask(self._window, str(error), "Save the whole file as UTF-8 instead?", Button.Yes | Button.Cancel)
            return agreed == Button.Yes and self._write(document, library, path, as_utf8=True)
        except FileChanged as error:
            self._workspace.notify(
                f"{error} Nothing was saved.", "Save My Edits Elsewhere…", lambda: self._rescue(document)
            )
        except (SaveError, ReadError) as error:
            self._workspace.notify(str(error))
        except OSError as error:
            self._workspace.notify(f"{path} could not be saved: {error.strerror}. Nothing on disk was changed.")
        except Cancelled:
            pass
        else:
            document.replace_library(saved, keep_games=library is document.library)
            self._workspace.remember_file(path)
            self._workspace.notify("")
            self._workspace.said.emit(f"Saved {path.name}")
            return True
        return False

    def _rescue(self, document: Document) -> None:
        """The rest of the file is no longer the one that was read, so only the edited games can be saved."""
        path = choose_target(self._window, "Save the edited games", document, ".pgn", "PGN (*.pgn)")
        if path and path == document.path:
            self._workspace.notify(
                "Choose another name, or the changes that are on disk would be lost.",
                "Choose…",
                lambda: self._rescue(document),
            )
        elif path:
            edited = games_of_text(
                path.name, "\n".join(map(write_pgn, document.unsaved.values() or [document.game])), Options()
            )
            list(edited.fill())
            self._write(document, edited, path)

    def may_drop_edits(self, document: Document) -> bool:
        if not document.unsaved:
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
