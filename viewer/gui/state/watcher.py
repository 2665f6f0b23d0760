"""Looks now and then at the file of the active tab: takes in games that were added, and tells of any other change."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from viewer.game.problems import ReadError
from viewer.gui.state.tasks import Task
from viewer.gui.state.workspace import Workspace
from viewer.library.index.file_version import Stamp
from viewer.library.index.stored_games import StoredGames

_MILLISECONDS = 1500


class FileWatcher(QTimer):
    """A timer that checks the active document's file, takes in appended games and reports any other change."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, interval=_MILLISECONDS)
        self._workspace = workspace
        self._task: Task[float, StoredGames] | None = None
        self._reported: tuple[int, Stamp | None] | None = None  # the change that the user has been told of
        self.timeout.connect(self.look)
        workspace.closed.connect(self._drop_the_task)
        self.start()

    def _drop_the_task(self) -> None:
        """Let go of the last check, since even one that has ended keeps its document alive."""
        if self._task:
            self._task.cancel()
            self._task = None

    @property
    def busy(self) -> bool:
        """Tells whether the file is being checked in the background."""
        return bool(self._task and self._task.active)

    def look(self) -> None:
        """Check in the background whether the active document's file has changed."""
        document = self._workspace.document
        stored = document.collection.stored
        version = stored.version
        if self.busy or not version or not stored.ended or not version.looks_touched:
            return
        seen = (id(stored), Stamp.at(version.path))

        def still_matters() -> bool:
            """Return whether the file is still open, and no dialog may be saving it."""
            is_open = document in self._workspace.documents and document.collection.stored is stored
            return is_open and not QApplication.activeModalWidget()

        def take(grown: StoredGames) -> None:
            """Adds the games appended to the file to the document, if that still matters."""
            if still_matters():
                try:
                    document.grow(grown)
                except ReadError as error:
                    report(error)

        def report(error: Exception) -> None:
            """Reports an error for this state of the file, if that still matters."""
            if still_matters():
                self._reported = seen
                document.failed.emit(error)

        if seen != self._reported and still_matters():
            self._task = Task(stored.up_to_date(), take, failed=report, expected=(ReadError,)).start()
