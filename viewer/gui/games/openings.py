"""Names the openings of the listed games that have no Opening tag."""

from __future__ import annotations

from PySide6.QtCore import QObject, QTimer, Signal

from viewer.analysis.openings import Opening, catalogue, opening_after
from viewer.game.problems import ReadError
from viewer.gui.state.tasks import Task, in_one_step
from viewer.gui.state.workspace import Workspace
from viewer.library.contents import Contents

_LONGEST_GAME = 30_000  # bytes; reading a longer one for its opening would hold the window up
_MOST_WAITING = 60  # about a screen of rows; those that were scrolled past are dropped
_PAUSE_MILLISECONDS = 5


class OpeningNames(QObject):
    """The openings of the rows in view. They are found one at a time, so that painting never waits for a game."""

    found = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._names: dict[tuple[int, int | None], str] = {}  # by a game's id and revision
        self._waiting: list[int] = []
        self._loading: Task[None, dict[str, Opening]] | None = None
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._timer.timeout.connect(self._name_next)

    def forget(self) -> None:
        """Drop all names, since the ids now stand for other games."""
        self._names.clear()
        self._waiting.clear()

    def name_of(self, id: int) -> str:
        """Return the name of a game's opening, or "" while that is not known."""
        key = (id, self._workspace.document.contents.revision(id))
        if key not in self._names and id not in self._waiting:
            self._waiting = [*self._waiting[-_MOST_WAITING:], id]
            self._timer.start()
        return self._names.get(key, "")

    def _name_next(self) -> None:
        """Name the opening of the game that was asked for first, once the catalogue is loaded."""
        if not self._loading:
            self._loading = Task(in_one_step(catalogue), lambda _: self._timer.start()).start()
        if self._loading.active or not self._waiting:
            return
        id = self._waiting.pop(0)
        contents = self._workspace.document.contents
        self._names[id, contents.revision(id)] = _opening_of(contents, id)
        self._timer.start()
        if not self._waiting:
            self.found.emit()


def _opening_of(contents: Contents, id: int) -> str:
    """Return the name of the opening that a game's moves reach, or "" if it has none or is too long to read."""
    if id not in contents.order:
        return ""
    pgn = contents.stored.pgn
    place = contents.stored_ids.place_of(id)
    if pgn is not None and place is not None:
        size = pgn.offsets[place + 1] - pgn.offsets[place]
        if size > _LONGEST_GAME:
            return ""
    try:
        game = contents.game(id)
    except ReadError:  # the file has changed, and the user is being told
        return ""
    opening = opening_after(game.board(), game.moves())
    return opening.name if opening else ""
