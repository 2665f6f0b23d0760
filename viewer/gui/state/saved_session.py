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
    """A timer that writes the open tabs and the settings to disk soon after they change, and restores the tabs."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, singleShot=True, interval=_REST_MILLISECONDS)
        self._workspace = workspace
        self.timeout.connect(self._keep_when_idle)
        workspace.documents_changed.connect(self.start)
        workspace.added.connect(lambda document: document.altered.connect(lambda step: step or self.start()))
        workspace.added.connect(lambda document: document.scratch_changed.connect(self.start))

    def _keep_when_idle(self) -> None:
        """Write the tabs now, or later if a large file is keeping the disk busy."""
        if any(document.loader.filling or document.listing.busy for document in self._workspace.documents):
            self.start()
        else:
            self.keep()

    def keep(self) -> None:
        """Write the open tabs and the settings to disk."""
        self.stop()
        workspace = self._workspace
        tabs = [
            _tab_of(document, is_active=document is workspace.document)
            for document in workspace.documents
            if document.path or document.text
        ]
        with suppress(OSError):  # only a convenience is lost
            write_tabs(tabs)
        workspace.preferences.save()

    def restore(self) -> Document | None:
        """Add the tabs in their order, among any that were recovered, and return the one that was active."""
        workspace = self._workspace
        recovered = list(self._workspace.documents)
        active = None
        for tab in read_tabs(tabs_file()):
            document = next((document for document in recovered if _is_shown_by(document, tab)), None)
            if document:
                recovered.remove(document)
                workspace.documents.remove(document)
                workspace.documents.append(document)
            else:
                document = self._reopen(tab)
                if not document:
                    continue
                document.return_to(tab.place)
            document.is_turned = tab.flipped
            document.scratch.restore(list(tab.scratch))
            if tab.active or not active:
                active = document
        return active

    def _reopen(self, tab: Tab) -> Document | None:
        """Open a stored tab's file or text, and return its document, or None if it cannot be opened."""
        path = Path(tab.path)
        if tab.path and path.exists() and not (path.is_file() or path.is_dir()):  # a pipe would wait for ever
            return None
        if tab.path:
            return self._workspace.add_path(path, tab.options._replace(code_page=None))
        try:
            return self._workspace.add(
                Document(Collection(games_of_text(tab.title, tab.text, with_corrections(tab.options))), tab.text)
            )
        except ReadError:
            return None


def _tab_of(document: Document, is_active: bool) -> Tab:
    """Return what is stored of an open document, so that the next run can show it again."""
    return Tab(
        title=document.title,
        path=str(document.path or ""),
        text=document.text or "",
        options=document.source.options,
        place=document.place_text,
        flipped=document.is_turned,
        active=is_active,
        scratch=tuple(document.scratch.stored()),
    )


def _is_shown_by(document: Document, tab: Tab) -> bool:
    """Return whether a document holds the same file or pasted text as a stored tab."""
    return (str(document.path or ""), document.text or "") == (tab.path, tab.text)
