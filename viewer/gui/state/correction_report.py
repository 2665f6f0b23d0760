"""Tells the user of a book's corrections that could not be used."""

from __future__ import annotations

from PySide6.QtCore import QObject

from viewer.base.translation import tr, trn
from viewer.desktop.corrections import CorrectionsError, forget_unplaced, unplaced_corrections
from viewer.desktop.stored_correction import StoredCorrection
from viewer.formats.text import Text
from viewer.gui.state.document import Document
from viewer.gui.state.tasks import Task, in_one_step
from viewer.gui.state.workspace import Workspace

_AT_ONCE = 0.05  # seconds
_LISTED = 3
_LETTERS_QUOTED = 24


class CorrectionReport(QObject):
    """A watcher of loaded books that shows a notice if stored corrections no longer fit their text."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        workspace.added.connect(lambda document: document.loaded.connect(lambda: self._check(document)))

    def _check(self, document: Document) -> None:
        """Look in the background for the corrections of a book whose place is not found."""
        if not document.book or document.book.is_draft:
            return
        text = document.book.text
        title = document.title

        def report(unplaced: list[StoredCorrection]) -> None:
            """Tells the user of corrections whose place was not found, and offers to forget them."""
            if unplaced and document in self._workspace.documents:
                button = trn("Forget It", "Forget Them", len(unplaced))
                self._workspace.notify(_in_words(unplaced, title), button, lambda: self._forget(text))

        work = in_one_step(lambda: unplaced_corrections(text))
        Task(work, report, failed=self._show_error, expected=(CorrectionsError,)).start(_AT_ONCE)

    def _show_error(self, error: Exception) -> None:
        self._workspace.notify(str(error))

    def _forget(self, text: Text) -> None:
        """Delete the stored corrections whose place is not found in this text."""
        try:
            forget_unplaced(text)
        except CorrectionsError as error:
            self._show_error(error)


def _in_words(unplaced: list[StoredCorrection], title: str) -> str:
    """Return the notice about corrections whose place is not found, which quotes the first few."""
    listed = "; ".join(map(_quoted, unplaced[:_LISTED])) + ("; …" if len(unplaced) > _LISTED else "")
    return trn(
        "The place of a correction is not found in {title}: {listed}. It is kept, but not used.",
        "The places of {count} corrections are not found in {title}: {listed}. They are kept, but not used.",
        len(unplaced),
        title=title,
        listed=listed,
    )


def _quoted(stored: StoredCorrection) -> str:
    """Return a few words by which the user can recognise a stored correction."""
    if stored["start"] == stored["end"]:
        return tr('the position "{position}"', position=stored["text"].strip())
    before = " ".join(stored.get("before", "")[-_LETTERS_QUOTED:].split())
    return tr('"{text}" after "{before}"', text=stored["text"], before=before)
