"""The Explorer: it follows the board, and looks in this file or in another."""

from __future__ import annotations

from array import array
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QComboBox, QFileDialog, QProgressBar, QPushButton, QSizePolicy, QTreeWidgetItem, QWidget

from viewer.base.translation import tr, trn
from viewer.game.fingerprint import fingerprint
from viewer.game.problems import ReadError
from viewer.game.record import loose_moves_to
from viewer.gui.actions.commands import Commands
from viewer.gui.explorer.table import BranchTable
from viewer.gui.parts.choices import choice
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import LIST_KEYS, ElidedLabel, KeepKeys, build, label
from viewer.gui.state.document import Document
from viewer.gui.state.exploring import ExplorerResult, explore
from viewer.gui.state.tasks import Task
from viewer.notation.core.facts import MoveFacts

_PLIES_SHOWN = 20
_AT_ONCE = 0.004  # seconds; a small file answers within the step's own frame


class Explorer(QWidget):
    """The pane that lists the moves played in the board's position, in the games of this file or another."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self._workspace = workspace = commands.workspace
        self._elsewhere: Document | None = None
        self._task: Task[ExplorerResult, ExplorerResult] | None = None
        self._asked: tuple[object, ...] = ()
        self._is_stopped = False
        self._offered = list[Document]()
        self.tried = label(role=FAINT, wrap=True)
        self.files = choice(tr("Look in"), {})
        self.table = BranchTable()
        self.state = ElidedLabel(FAINT)
        self.files.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.files.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.games = build(QPushButton, tr("List the Games"), toolTip=tr("Games with this position"))
        self.progress = build(
            QProgressBar, textVisible=False, maximum=1000, maximumHeight=8, accessibleName=tr("Progress")
        )
        self.stop = build(QPushButton, tr("Stop"), accessibleName=tr("Stop or go on indexing"))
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
        """The document whose games are explored."""
        return self._elsewhere or self._workspace.document

    @property
    def busy(self) -> bool:
        """Tells whether a background task is running or awaited."""
        return bool(self._task and self._task.active) or self._is_waiting

    @property
    def _is_waiting(self) -> bool:
        """Whether the games to be explored are still being loaded or filtered."""
        return self.source.explored_ids is None

    def showEvent(self, _: QEvent) -> None:
        self._ask()

    def hideEvent(self, _: QEvent) -> None:
        self._asked = ()
        if self._task:
            self._task.cancel()
            self._task = None

    def _list_files(self) -> None:
        """Offer the open documents in the list of files to look in."""
        documents = self._workspace.documents
        if self._elsewhere not in documents:
            self._elsewhere = None
        self._offered = [document for document in documents if document is not self._workspace.document]
        self.files.clear()
        self.files.addItems(
            [
                tr("In this file"),
                *(tr("In {title}", title=document.title) for document in self._offered),
                tr("In another file…"),
            ]
        )
        self.files.setCurrentIndex(self._offered.index(self._elsewhere) + 1 if self._elsewhere in self._offered else 0)
        self._ask()

    def _choose_file(self, index: int) -> None:
        """Look in the document at this index of the list, or ask for a file if it is the last entry."""
        workspace = self._workspace
        chosen = [None, *self._offered, self._elsewhere][index]
        if index > len(self._offered):
            path = workspace.document.users_file
            folder = str(path.parent) if path else ""
            name = QFileDialog.getOpenFileName(self, tr("Explore the games of"), folder)[0]
            chosen = (workspace.add_path(Path(name)) if name else None) or chosen
        self._elsewhere = chosen
        self._is_stopped = False
        if chosen:
            chosen.games_changed.connect(self._ask, Qt.ConnectionType.UniqueConnection)
            chosen.start_loading()
        workspace.documents_changed.emit()

    def _ask(self) -> None:
        """Begin to count the moves in the current position, unless nothing that matters has changed."""
        if not self.isVisible():
            return
        source = self.source
        board = self._workspace.document.position.board.copy(stack=False)
        contents = source.contents
        is_ready = not self._is_waiting
        games = source.explored_ids
        # By identity: these are replaced, never changed.
        asked = (fingerprint(board), id(contents), id(games), is_ready, self._is_stopped, self._workspace.style())
        if asked == self._asked[:-1]:
            self._show_state()
            return
        if asked[0] not in self._asked[:1] or not is_ready:
            self.table.show_branches([], [])
        self._asked = (*asked, (contents, games))
        if self._task:
            self._task.cancel()
        if is_ready:
            work = explore(source, board, may_build=not self._is_stopped)
            self._task = Task(work, done=self._show, progress=self._show, failed=self._fail, expected=(ReadError,))
            self._task.start(_AT_ONCE)
        if not is_ready or self.busy:
            self._show_state()

    def _show(self, answer: ExplorerResult) -> None:
        """Show the moves that have been counted so far."""
        if answer.branches is not None and answer.branches is not self.table.branches:
            style = self._workspace.style()
            position = self._workspace.document.position
            names = [style.writer.write(MoveFacts(position, branch.move), style.language) for branch in answer.branches]
            self.table.show_branches(answer.branches, names)
        self._show_state(answer.progress if self.busy else None)

    def _state_in_words(self, progress: float | None) -> str:
        """Return how many games go on from the position, or why that is not known yet."""
        count = sum(branch.games for branch in self.table.branches)
        if self._is_waiting:
            return tr("Waiting for the list of games…")
        if progress == 0:
            return tr("Preparing the search…")
        if progress is not None:
            return trn("{count:,} game so far", "{count:,} games so far", count) if count else tr("No games so far")
        if self._is_stopped:
            if not count:
                return tr("Stopped at no games")
            return trn("Stopped at {count:,} game", "Stopped at {count:,} games", count)
        if self.busy:
            return ""
        is_filtered = isinstance(self.source.explored_ids, array)
        if not count:
            return tr("No games go on from here, with these filters") if is_filtered else tr("No games go on from here")
        if is_filtered:
            return trn(
                "{count:,} game goes on from here, with these filters",
                "{count:,} games go on from here, with these filters",
                count,
            )
        return trn("{count:,} game goes on from here", "{count:,} games go on from here", count)

    def _show_state(self, progress: float | None = None) -> None:
        """Show the moves being tried, the count of games and the progress of indexing."""
        document = self._workspace.document
        tried = (
            self._workspace.speller().line(loose_moves_to(document.node)[-_PLIES_SHOWN:]) if document.way_back else ""
        )
        self.tried.setText(tr("Trying {moves} · Esc goes back", moves=tried))
        self.tried.setVisible(bool(tried))
        self.state.show_text(self._state_in_words(progress))
        self.progress.setValue(round(1000 * (progress or 0)))
        self.progress.setVisible(progress is not None)
        self.stop.setText(tr("Go On") if self._is_stopped else tr("Stop"))
        self.stop.setVisible(progress is not None or self._is_stopped)

    def _toggle_indexing(self) -> None:
        self._is_stopped = not self._is_stopped
        self._ask()

    def _play(self, item: QTreeWidgetItem) -> None:
        """Show the move of a row on the board."""
        if not self.table.hasFocus():
            self.setFocus()  # out of any filter's field, so that the arrow keys step
        row = self.table.indexOfTopLevelItem(item)
        if row >= 0:
            self._workspace.document.browse_move(self.table.branches[row].move)

    def _fail(self, error: Exception) -> None:
        """Reports an error through the source, and updates the pane."""
        self.source.failed.emit(error)
        self._show_state()
