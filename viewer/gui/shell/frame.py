"""The window as it starts: its files, its title and its first board."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSize
from PySide6.QtWidgets import QApplication, QMainWindow

from viewer.base.folders import protect_folders
from viewer.desktop.pasted_pictures import delete_pictures_in_the_cache
from viewer.desktop.settings import SettingsFile
from viewer.gui.parts.theme import Theme
from viewer.gui.shell.crash_recovery import CrashRecovery
from viewer.gui.shell.first_sight import FirstSight, is_foreseeable
from viewer.gui.state.correction_report import CorrectionReport
from viewer.gui.state.puzzle_offer import PuzzleOffer
from viewer.gui.state.saved_session import SavedSession
from viewer.gui.state.tasks import gui_at_work
from viewer.gui.state.workspace import Workspace


class Frame(QMainWindow):
    """Until it is filled, nothing may name `Qt` or a pane: PySide is slow to build a class when it is first named."""

    def __init__(self, application: QApplication) -> None:
        self._first_sight: FirstSight | None = None
        super().__init__()
        self.workspace = workspace = Workspace(SettingsFile(), self)
        self._theme = Theme.of(application)
        self._theme.apply(workspace.settings)
        self.rescue, self._last_sitting = CrashRecovery(self, workspace), SavedSession(workspace)
        self.is_filled = False
        if not self.restoreGeometry(QByteArray.fromBase64(workspace.settings.geometry.encode("ascii", "ignore"))):
            self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize()))
        workspace.state_changed.connect(self._show_title)
        PuzzleOffer(workspace)
        CorrectionReport(workspace)

    def begin(self, paths: Sequence[Path] = ()) -> None:
        """Open the last sitting's tabs and these files, show the board, and then all that lies around it."""
        workspace = self.workspace
        protect_folders()
        self.rescue.restore()
        recovered = workspace.documents[-1:]
        last_active = self._last_sitting.restore()
        if not workspace.open_paths(paths):
            workspace.activate(next(iter(recovered), last_active or workspace.document))
        if workspace.preferences.file.notice and not workspace.notice.text:
            workspace.notify(workspace.preferences.file.notice)
        if is_foreseeable(workspace):
            self._first_sight = FirstSight(self, workspace)
            self._first_sight.take_its_place()
            self.show()
            self._first_sight.wait_until_seen()
        self._fill()
        self.is_filled = True
        workspace.activate(workspace.document)
        if self._first_sight:
            self._first_sight.hide()
            self._first_sight.deleteLater()
            self._first_sight = None
        self.show()
        delete_pictures_in_the_cache(still_open=[document.path for document in workspace.documents])

    def _fill(self) -> None:
        raise NotImplementedError

    def _show_title(self) -> None:
        document = self.workspace.document
        self.setWindowTitle(
            f"{document.title.replace('[*]', '[*][*]')}[*] – Scoresheet" if document.title else "Scoresheet[*]"
        )
        self.setWindowModified(document.collection.is_modified)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self._first_sight:
            self._first_sight.take_its_place()
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        with gui_at_work():
            return super().event(event)
