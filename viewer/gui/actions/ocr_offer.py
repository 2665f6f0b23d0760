"""Offers the text recogniser when a scan is opened without it, and reads the scan again once it is there."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from weakref import WeakSet

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from viewer.base.translation import tr
from viewer.formats.faults import FileFault, PartFault
from viewer.game.problems import ReadError
from viewer.gui.actions.commands import Commands
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Notice
from viewer.ocr.models import VARIABLE, ModelsError, fetched_models, installed_models, models_in


class OcrOffer(QObject):
    """A watcher of documents that shows the offer, once for each. Only its button fetches anything."""

    def __init__(self, commands: Commands) -> None:
        super().__init__(commands.workspace)
        self._commands = commands
        self._workspace = commands.workspace
        self._checked: WeakSet[Document] = WeakSet()
        self._workspace.added.connect(self._watch)

    def _watch(self, document: Document) -> None:
        document.games_changed.connect(lambda: self._check_text(document))
        document.failed.connect(lambda error: self._check_failure(document, error))

    def _check_text(self, document: Document) -> None:
        """Make the offer if a document's text has come from pictures, or lacks pages that are pictures."""
        book = document.book
        if not book or document in self._checked:
            return
        has_print = any(origin.box[2] and not origin.cell for _, origin in book.text.origins)
        may_be_sheets = document.is_score_sheet or (book.is_draft and not has_print)
        lacks_pages = any(fault.kind is PartFault.PAGE_NEEDS_OCR for _, fault in book.text.faults)
        if lacks_pages or (book.text.is_scanned and not may_be_sheets):
            if document in self._workspace.documents:  # one in which nothing was found is closed, and says so
                self._checked.add(document)
            self._offer_if_missing(document, tr("{title} is a scan, and can be read better.", title=document.title))

    def _check_failure(self, document: Document, error: Exception) -> None:
        if isinstance(error, ModelsError):
            self._offer(document, str(error))
        elif isinstance(error, ReadError) and error.kind is FileFault.NEEDS_OCR:
            lead = tr("{title} shows no chessboard, and any text in it is only a picture.", title=document.title)
            self._offer_if_missing(document, lead)

    def _offer_if_missing(self, document: Document, lead: str) -> None:
        try:
            if not installed_models():
                self._offer(document, lead)
        except ModelsError as error:
            self._offer(document, str(error))

    def _offer(self, document: Document, lead: str) -> None:
        """Show the notice, which begins with `lead` and has a button for each source of the models."""
        from viewer.ocr.fetching import description  # spares the start its threads and hashes

        if os.environ.get(VARIABLE):  # it goes before whatever could be chosen here
            self._workspace.notify(lead)
            return
        title = document.title
        path = document.users_file
        text = tr(
            "{lead} Scoresheet can fetch {recogniser}. No page leaves this computer.",
            lead=lead,
            recogniser=description(),
        )

        def read_again_after(get_models: Callable[[], bool]) -> None:
            if get_models():
                self._read_again(document, path, title)

        notice = Notice(
            text,
            tr("Fetch"),
            lambda: read_again_after(self._fetch),
            other_button=tr("Choose a Folder…"),
            other_action=lambda: read_again_after(self._choose_folder),
        )
        self._workspace.noticed.emit(notice)

    def _fetch(self) -> bool:
        """Fetch the models behind a progress bar, and return whether they are now in use."""
        from viewer.gui.dialogs.progress import Cancelled, run_with_progress
        from viewer.ocr.fetching import fetch_models

        try:
            if not fetched_models():
                run_with_progress(self._commands.window, tr("Fetching the text recogniser…"), fetch_models())
        except Cancelled:
            return False
        except ModelsError as error:
            self._report(error)
            return False
        return self._use("")

    def _choose_folder(self) -> bool:
        """Ask for a folder that holds the models, and return whether they are now in use."""
        name = QFileDialog.getExistingDirectory(self._commands.window, tr("Choose the folder of the text recogniser"))
        if not name:
            return False
        try:
            models_in(Path(name))
        except ModelsError as error:
            self._report(error)
            return False
        return self._use(name)

    def _report(self, error: ModelsError) -> None:
        """Put an error in the place of the offer's words, and leave its buttons for another try."""
        self._workspace.noticed.emit(self._workspace.notice._replace(text=str(error)))

    def _use(self, folder: str) -> bool:
        """Store the folder as the setting, and return whether the reader will now find the models."""
        self._workspace.preferences.change(replace(self._workspace.settings, ocr_models=folder))
        try:
            if installed_models():
                return True
            self._workspace.notify(
                tr("The folder cannot be saved in the settings. Name it in {variable} instead.", variable=VARIABLE)
            )
        except ModelsError as error:
            self._report(error)
        return False

    def _read_again(self, document: Document, path: Path | None, title: str) -> None:
        """Read the scan again, in its tab if that is still there."""
        workspace = self._workspace
        if document in workspace.documents:
            workspace.activate(document)
            self._commands.run("file.reload")
        elif path:
            workspace.open_path(path)
        else:
            text = tr("The text recogniser is ready. Paste {title} again to read it.", title=title)
            workspace.noticed.emit(Notice(text, is_answer=True))
