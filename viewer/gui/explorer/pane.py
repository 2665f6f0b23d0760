"""The Explorer: it follows the board, and looks in this file or in another."""

from __future__ import annotations

from array import array
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QComboBox, QFileDialog, QProgressBar, QPushButton, QSizePolicy, QTreeWidgetItem, QWidget

from viewer.game.fingerprint import fingerprint
from viewer.game.problems import ReadError
from viewer.game.record import loose_moves_to
from viewer.gui.actions.commands import Commands
from viewer.gui.explorer.inquiry import ExplorerResult, inquire
from viewer.gui.explorer.table import BranchTable
from viewer.gui.parts.choices import choice
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import LIST_KEYS, ElidedLabel, KeepKeys, build, label
from viewer.gui.state.document import Document
from viewer.gui.state.tasks import Task
from viewer.notation.core.facts import MoveFacts

_PLIES_SHOWN = 20
_AT_ONCE = 0.004  # seconds; a small file answers within the step's own frame


class Explorer(QWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self._workspace = workspace = commands.workspace
        self._elsewhere: Document | None = None
        self._task: Task[ExplorerResult, ExplorerResult] | None = None
        self._asked: tuple[object, ...] = ()
        self._is_stopped, self._offered = False, list[Document]()
        self.tried = label(role=FAINT, wrap=True)
        self.files, self.table, self.state = choice("Look in", {}), BranchTable(), ElidedLabel(FAINT)
        self.files.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.files.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.games = build(QPushButton, "List the Games", toolTip="Games with this position")
        self.progress = build(QProgressBar, textVisible=False, maximum=1000, maximumHeight=8, accessibleName="Progress")
        self.stop = build(QPushButton, "Stop", accessibleName="Stop or go on indexing")
        for part in (self.files, self.games, self.stop):
            part.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        footer = row(self.state, self.stop)
        footer.setStretch(0, 1)
        KeepKeys(self.files, *LIST_KEYS, Qt.Key.Key_Space)
        self.setLayout(
            column(row(self.files, self.games), self.tried, self.table, self.progress, footer, spacing=4, margin=4)
        )
        self.files.activated.connect(self._choose_file)
        self.games.clicked.connect(commands["games.with_position"].trigger)
        self.stop.clicked.connect(self._toggle_indexing)
        self.table.itemClicked.connect(self._play)
        self.table.itemActivated.connect(lambda item: self._play(item) if self.table.hasFocus() else None)
        workspace.documents_changed.connect(self._list_files)
        for signal in (workspace.node_changed, workspace.games_changed, workspace.settings_changed):
            signal.connect(self._ask)
        self._list_files()

    @property
    def source(self) -> Document:
        return self._elsewhere or self._workspace.document

    @property
    def busy(self) -> bool:
        return bool(self._task and self._task.active) or self._is_waiting

    @property
    def _is_waiting(self) -> bool:
        return self.source.loader.filling or self.source.listing.explored is None

    def showEvent(self, _: QEvent) -> None:
        self._ask()

    def hideEvent(self, _: QEvent) -> None:
        self._asked = ()
        if self._task:
            self._task.cancel()
            self._task = None

    def _list_files(self) -> None:
        documents = self._workspace.documents
        if self._elsewhere not in documents:
            self._elsewhere = None
        self._offered = [each for each in documents if each is not self._workspace.document]
        self.files.clear()
        self.files.addItems(
            ["In this file", *(f"In {document.title}" for document in self._offered), "In another file…"]
        )
        self.files.setCurrentIndex(self._offered.index(self._elsewhere) + 1 if self._elsewhere in self._offered else 0)
        self._ask()

    def _choose_file(self, index: int) -> None:
        workspace = self._workspace
        chosen = [None, *self._offered, self._elsewhere][index]
        if index > len(self._offered):
            folder = str(path.parent) if (path := workspace.document.users_file) else ""
            name = QFileDialog.getOpenFileName(self, "Explore the games of", folder)[0]
            chosen = (workspace.add_path(Path(name)) if name else None) or chosen
        self._elsewhere, self._is_stopped = chosen, False
        if chosen:
            chosen.games_changed.connect(self._ask, Qt.ConnectionType.UniqueConnection)
            if not chosen.loader.started:
                chosen.loader.start()
        workspace.documents_changed.emit()

    def _ask(self) -> None:
        if not self.isVisible():
            return
        source, board = self.source, self._workspace.document.position.board.copy(stack=False)
        listing, contents = source.listing, source.collection.contents
        is_ready, games = not self._is_waiting, listing.explored
        # By identity: these are replaced, never changed.
        asked = (fingerprint(board), id(contents), id(games), is_ready, self._is_stopped, self._workspace.style())
        if asked == self._asked[:-1]:
            self._say_state()
            return
        if asked[0] not in self._asked[:1] or not is_ready:
            self.table.show_branches([], [])
        self._asked = (*asked, (contents, games))
        if self._task:
            self._task.cancel()
        if is_ready:
            ids = games if isinstance(games, array) else None
            work = inquire(listing, contents, ids, board, may_build=not self._is_stopped)
            self._task = Task(work, self._show, self._show, self._fail, (ReadError,))
            self._task.start(_AT_ONCE)
        if not is_ready or self.busy:
            self._say_state()

    def _show(self, answer: ExplorerResult) -> None:
        if answer.branches is not None and answer.branches is not self.table.branches:
            style, position = self._workspace.style(), self._workspace.document.position
            names = [style.writer.write(MoveFacts(position, each.move), style.language) for each in answer.branches]
            self.table.show_branches(answer.branches, names)
        self._say_state(answer.progress if self.busy else None)

    def _say_state(self, progress: float | None = None) -> None:
        source, document = self.source, self._workspace.document
        count = sum(branch.games for branch in self.table.branches)
        games = f"{count:,} {'game' if count == 1 else 'games'}" if count else "No games"
        if self._is_waiting:
            text = "Waiting for the list of games…"
        elif progress is not None:
            text = f"{games} so far" if progress else "Preparing the search…"
        elif self._is_stopped:
            text = f"Stopped at {games.lower()}"
        else:
            among = ", with these filters" * isinstance(source.listing.explored, array)
            text = "" if self.busy else f"{games} {'goes' if count == 1 else 'go'} on from here{among}"
        tried = (
            self._workspace.speller().line(loose_moves_to(document.node)[-_PLIES_SHOWN:]) if document.way_back else ""
        )
        self.tried.setText(f"Trying {tried} · Esc goes back")
        self.tried.setVisible(bool(tried))
        self.state.show_text(text)
        self.progress.setValue(round(1000 * (progress or 0)))
        self.progress.setVisible(progress is not None)
        self.stop.setText("Go On" if self._is_stopped else "Stop")
        self.stop.setVisible(progress is not None or self._is_stopped)

    def _toggle_indexing(self) -> None:
        self._is_stopped = not self._is_stopped
        self._ask()

    def _play(self, item: QTreeWidgetItem) -> None:
        if not self.table.hasFocus():
            self.setFocus()  # out of any filter's field, so that the arrow keys step
        if (row := self.table.indexOfTopLevelItem(item)) >= 0:
            self._workspace.document.try_move(self.table.branches[row].move)

    def _fail(self, error: Exception) -> None:
        self.source.failed.emit(error)
        self._say_state()
