"""Keeps the open tabs and the settings on disk, and brings the tabs back at the next start."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QTimer

from viewer.desktop.corrections import with_corrections
from viewer.desktop.open_tabs import Tab, read_tabs, tabs_file, write_tabs
from viewer.game.problems import ReadError
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Workspace
from viewer.library.collection import Collection
from viewer.library.index.stored_games import games_of_text

_REST_MILLISECONDS = 1500


class SavedSession(QTimer):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, singleShot=True, interval=_REST_MILLISECONDS)
        self._workspace = workspace
        self.timeout.connect(self._keep_when_idle)
        workspace.documents_changed.connect(self.start)
        workspace.added.connect(lambda document: document.altered.connect(lambda step: step or self.start()))

    def _keep_when_idle(self) -> None:
        """Writing waits for the disk, which may be busy with a large file."""
        if any(document.loader.filling or document.listing.busy for document in self._workspace.documents):
            self.start()
        else:
            self.keep()

    def keep(self) -> None:
        self.stop()
        workspace = self._workspace
        tabs = [
            Tab(
                each.title, str(each.path or ""), each.text or "", each.collection.stored.source.options,
                each.place_text, each.flipped, each is workspace.document,
            )
            for each in workspace.documents
            if each.path or each.text
        ]  # fmt: skip
        with suppress(OSError):  # only a convenience is lost
            write_tabs(tabs)
        workspace.preferences.save()

    def restore(self) -> Document | None:
        """Add the tabs in their order, among any that were recovered, and return the one that was active."""
        workspace, recovered, active = self._workspace, list(self._workspace.documents), None
        for tab in read_tabs(tabs_file()):
            document = next((each for each in recovered if _is_shown_by(each, tab)), None)
            if document:
                recovered.remove(document)
                workspace.documents.remove(document)
                workspace.documents.append(document)
            elif document := self._reopen(tab):
                document.return_to(tab.place)
            if document:
                document.flipped, active = tab.flipped, document if tab.active or not active else active
        return active

    def _reopen(self, tab: Tab) -> Document | None:
        if tab.path and Path(tab.path).exists() and not Path(tab.path).is_file():  # a pipe would wait for ever
            return None
        if tab.path:
            return self._workspace.add_path(Path(tab.path), tab.options._replace(code_page=None))
        try:
            return self._workspace.add(
                Document(Collection(games_of_text(tab.title, tab.text, with_corrections(tab.options))), tab.text)
            )
        except ReadError:
            return None


def _is_shown_by(document: Document, tab: Tab) -> bool:
    return (str(document.path or ""), document.text or "") == (tab.path, tab.text)
