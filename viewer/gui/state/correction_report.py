"""Tells the user of a book's corrections that could not be used."""

from __future__ import annotations

from PySide6.QtCore import QObject

from viewer.desktop.correction_places import StoredCorrection
from viewer.desktop.corrections import CorrectionsError, forget_unplaced, unplaced_corrections
from viewer.formats.text import Text
from viewer.gui.state.document import Document
from viewer.gui.state.tasks import Task, in_one_step
from viewer.gui.state.workspace import Workspace

_AT_ONCE = 0.05  # seconds
_LISTED, _LETTERS_QUOTED = 3, 24


class CorrectionReport(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        workspace.added.connect(lambda document: document.loaded.connect(lambda: self._check(document)))

    def _check(self, document: Document) -> None:
        if not document.book or document.book.is_draft:
            return
        text, title = document.book.text, document.title

        def report(unplaced: list[StoredCorrection]) -> None:
            if unplaced and document in self._workspace.documents:
                button = "Forget It" if len(unplaced) == 1 else "Forget Them"
                self._workspace.notify(_in_words(unplaced, title), button, lambda: self._forget(text))

        work = in_one_step(lambda: unplaced_corrections(text))
        Task(work, report, failed=self._say_why_not, expected=(CorrectionsError,)).start(_AT_ONCE)

    def _say_why_not(self, error: Exception) -> None:
        self._workspace.notify(str(error))

    def _forget(self, text: Text) -> None:
        try:
            forget_unplaced(text)
        except CorrectionsError as error:
            self._say_why_not(error)


def _in_words(unplaced: list[StoredCorrection], title: str) -> str:
    listed = "; ".join(map(_quoted, unplaced[:_LISTED])) + ("; …" if len(unplaced) > _LISTED else "")
    if len(unplaced) == 1:
        return f"The place of a correction is not found in {title}: {listed}. It is kept, but not used."
    return f"The places of {len(unplaced)} corrections are not found in {title}: {listed}. They are kept, but not used."


def _quoted(stored: StoredCorrection) -> str:
    if stored["start"] == stored["end"]:
        return f'the position "{stored["text"].strip()}"'
    before = " ".join(stored.get("before", "")[-_LETTERS_QUOTED:].split())
    return f'"{stored["text"]}" after "{before}"'
