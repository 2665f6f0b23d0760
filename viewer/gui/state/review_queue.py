"""Has the engine review many games, one after another, while the window stays in use."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication

from viewer.base import limits
from viewer.base.translation import tr, tr_noop, trn
from viewer.base.work import Work
from viewer.desktop.settings import Settings
from viewer.desktop.waiting_reviews import (
    WaitingGame,
    find_games,
    read_reviews,
    reviews_file,
    source_key,
    tags_checksum,
    write_reviews,
)
from viewer.game.changes import Edit
from viewer.game.problems import ReadError
from viewer.game.record import Game
from viewer.gui.engine.live_analysis import LiveAnalysis
from viewer.gui.state.document import Document
from viewer.gui.state.tasks import Task
from viewer.gui.state.workspace import Notice, Workspace
from viewer.library.collection import Collection
from viewer.library.raw_games import RawGame

_RETRY_MILLISECONDS = 300
_SECONDS_TO_STOP = 5


class _Job(NamedTuple):
    """One game of an open document."""

    document: Document
    id: int


class _Reviewed(NamedTuple):
    """A finished review, with the start and the moves that it is about."""

    main_line: object
    edit: Edit


def _main_line(game: Game) -> object:
    return game.board().fen(), game.moves()


def _review_copy(command: str, copy: RawGame, settings: Settings) -> Work[_Reviewed]:
    """Review a copy of a game, since the user may edit the game itself meanwhile."""
    from viewer.analysis.engine import Engine  # loads chess.engine
    from viewer.analysis.review import review_with, with_review

    game = copy.game()
    with Engine(command, settings.engine_threads, settings.engine_hash_mb) as engine:
        verdicts = yield from review_with(engine, game, settings.review_milliseconds / 1000)
    return _Reviewed(_main_line(game), with_review(verdicts))


class ReviewQueue(QObject):
    """The games that wait for a review. Each review is an ordinary edit, and those still to come are kept on disk."""

    changed = Signal()

    def __init__(self, workspace: Workspace, analysis: LiveAnalysis) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._analysis = analysis
        self._jobs: dict[_Job, str] = {}  # each with the checksum of its game's tags
        self._finished: dict[_Job, _Reviewed] = {}  # those that cannot be put into their games just now
        self._stored = read_reviews(reviews_file())  # of the files whose games have not been found yet
        self._task: Task[float, _Reviewed] | None = None
        self._searches: dict[Document, Task[float, list[int]]] = {}
        self._collections: dict[Document, Collection] = {}  # in which the queued ids hold; a reload makes another
        self._is_closed = False
        self.is_paused = False
        self.done = 0
        self.share = 0.0  # of the game in hand
        self._timer = QTimer(self, singleShot=True, interval=_RETRY_MILLISECONDS)
        self._timer.timeout.connect(self._go_on)
        workspace.added.connect(self._watch)
        workspace.closed.connect(self._forget)

    @property
    def waiting(self) -> int:
        """The number of games that do not have their review yet."""
        return len(self._jobs)

    @property
    def analysed(self) -> int:
        """The number of games that the engine has finished, whether or not they have their reviews yet."""
        return self.done + len(self._finished)

    @property
    def is_held_up(self) -> bool:
        """Whether all that is left is to put a review into a game which the user is busy with."""
        return bool(self._jobs) and len(self._finished) == len(self._jobs)

    def add_selected(self) -> None:
        """Have the selected games reviewed, after those that wait already."""
        document = self._workspace.document
        ids = document.chosen_ids
        if self.waiting + len(ids) > limits.REVIEWED_GAMES:
            self._workspace.notify(tr("At most {limit:,} games can wait for a review.", limit=limits.REVIEWED_GAMES))
        elif self._analysis.command():
            self._workspace.notify("")
            self._enqueue(document, ids)

    def resume(self) -> None:
        """Go on after a failure of the engine."""
        self.is_paused = False
        self._workspace.notify("")
        self._go_on()

    def stop(self) -> None:
        """Drop the games that wait. The finished reviews stay in their games."""
        self._cancel()
        self._apply_finished()
        self._drop(list(self._jobs))
        self._go_on()

    def close(self) -> None:
        """Stop the engine as the window closes. The games that wait stay on disk for the next start."""
        self._is_closed = True
        self._timer.stop()
        self._cancel(wait=_SECONDS_TO_STOP)

    def _cancel(self, wait: float = 0) -> None:
        if self._task:
            self._task.cancel(wait)
            self._task = None

    def _enqueue(self, document: Document, ids: Iterable[int]) -> None:
        """Add games to the queue, and begin."""
        try:
            self._jobs |= {_Job(document, id): tags_checksum(document.contents.tags(id)) for id in ids}
        except ReadError as error:
            document.failed.emit(error)
            return
        self._collections[document] = document.collection
        self._store()
        self.is_paused = False
        self._go_on()

    def _drop(self, jobs: list[_Job]) -> None:
        for job in jobs:
            del self._jobs[job]
            self._finished.pop(job, None)
        self._store()

    def _go_on(self) -> None:
        """Put finished reviews into their games, and start on the next game."""
        if self._is_closed:
            return
        self._apply_finished()
        job = next((job for job in self._jobs if job not in self._finished), None)
        if job and not self.is_paused and not (self._task and self._task.active):
            self._begin(job)
        if self._finished:
            self._timer.start()
        if not self._jobs:
            self._report()
        self.changed.emit()

    def _begin(self, job: _Job) -> None:
        """Start the engine on a game, or drop one that was deleted or has no moves."""
        from viewer.analysis.engine import EngineFailure  # loads chess.engine

        collection = job.document.collection
        try:
            game = collection.game(job.id) if job.id in collection.order else None
        except ReadError as error:
            self.is_paused = True
            job.document.failed.emit(error)
            return
        if not game or not game.root.children:
            self._drop([job])
            QTimer.singleShot(0, self, self._go_on)
            return
        command = self._analysis.command()
        if not command:
            self.is_paused = True
            return
        self.share = 0
        self._task = Task(
            _review_copy(command, RawGame.of(game), self._workspace.settings),
            done=partial(self._take, job, _main_line(game)),
            progress=self._advance,
            failed=self._fail,
            expected=(EngineFailure,),
        ).start()

    def _advance(self, share: float) -> None:
        self.share = share
        self.changed.emit()

    def _take(self, job: _Job, main_line: object, reviewed: _Reviewed) -> None:
        """Keep a finished review until it can be put into its game."""
        self.share = 0
        self._task = None
        if job in self._jobs and reviewed.main_line == main_line:
            self._finished[job] = reviewed
        elif job in self._jobs:  # the copy has other moves, as it would every time
            self._drop([job])
        self._go_on()

    def _fail(self, error: Exception) -> None:
        self.is_paused = True
        self._workspace.notify(str(error))
        self.changed.emit()

    def _apply_finished(self) -> None:
        """Edit the games whose reviews are finished. One whose moves have changed since is reviewed again."""
        for job in [job for job in self._finished if self._may_edit(job)]:
            reviewed = self._finished.pop(job)
            collection = job.document.collection
            try:
                game = collection.game(job.id) if job.id in collection.order else None
            except ReadError:  # the file has changed, which the next beginning reports
                continue
            if game and _main_line(game) == reviewed.main_line:
                job.document.edit_in_passing(tr_noop("Review"), job.id, reviewed.edit)
                self.done += 1
                self._drop([job])

    def _may_edit(self, job: _Job) -> bool:
        """Tell whether an edit would disturb nothing. Behind a modal dialog, a thread may be reading the game."""
        if QApplication.activeModalWidget():
            return False
        if job.id != job.document.id:
            return True
        is_dragging = QApplication.mouseButtons() != Qt.MouseButton.NoButton
        return not (self._workspace.practice or job.document.way_back or is_dragging)

    def _report(self) -> None:
        """Say how many games were reviewed, once the queue is empty."""
        workspace = self._workspace
        if self.done:
            text = trn(
                "{count:,} game was reviewed. Save to keep the review.",
                "{count:,} games were reviewed. Save to keep the reviews.",
                self.done,
            )
            if workspace.notice.text and not workspace.notice.is_answer:  # a warning matters more
                workspace.show_status(text)
            else:
                workspace.noticed.emit(Notice(text, tr("Practise"), command="study.practise", is_answer=True))
        self.done = 0
        self.is_paused = False
        self._collections.clear()

    # Across a reload and a restart

    def _waiting_games(self, document: Document) -> list[WaitingGame]:
        """Return a document's games that wait, in the form that outlasts its ids."""
        order = self._collections[document].order
        return [
            WaitingGame(order.place_of(job.id) or 0, checksum)
            for job, checksum in self._jobs.items()
            if job.document is document and job.id in order
        ]

    def _store(self) -> None:
        """Write down which games wait."""
        documents = {job.document for job in self._jobs}
        open_ones = {source_key(each.path, each.text): self._waiting_games(each) for each in documents}
        try:
            write_reviews(self._stored | open_ones)
        except OSError as error:
            self._workspace.show_status(tr("The review will not go on after a restart: {cause}.", cause=error.strerror))

    def _watch(self, document: Document) -> None:
        """Follow a new tab, and have it read if some of its games were waiting when the window last closed."""
        document.loaded.connect(partial(self._find_stored, document))
        document.altered.connect(lambda _: self._follow_edit(document))
        if self._stored and source_key(document.path, document.text) in self._stored:
            QTimer.singleShot(0, document, partial(self._find_stored, document))

    def _follow_edit(self, document: Document) -> None:
        """Keep the stored queue true after a save, a reload or a change of tags."""
        jobs = [job for job in self._jobs if job.document is document]
        if not jobs:
            return
        if document.collection is not self._collections[document]:
            self._stored[source_key(document.path, document.text)] = self._waiting_games(document)
            self._cancel()
            self._drop(jobs)
            self._timer.start()
            return
        edited = document.contents.edited
        self._jobs |= {job: tags_checksum(edited[job.id].tags) for job in jobs if job.id in edited}
        self._store()

    def _find_stored(self, document: Document) -> None:
        """Look for a document's games that were waiting, once it is read to its end, and queue them."""
        waiting = self._stored.get(source_key(document.path, document.text)) if self._stored else None
        if not waiting or self._is_closed or document not in self._workspace.documents:
            return
        if not document.is_read_to_end or document.is_loading:
            document.start_loading()
        elif not (document in self._searches and self._searches[document].active):
            work = find_games(document.contents, waiting)
            found = partial(self._take_found, document, len(waiting))
            self._searches[document] = Task(work, found, failed=document.failed.emit, expected=(ReadError,)).start()

    def _take_found(self, document: Document, wanted: int, ids: list[int]) -> None:
        """Queue the games that were found again, and tell of those that were not."""
        self._stored.pop(source_key(document.path, document.text), None)
        self._enqueue(document, ids)
        if len(ids) < wanted:
            self._workspace.notify(
                trn(
                    "{count:,} game that waited for a review is no longer in {title}.",
                    "{count:,} games that waited for a review are no longer in {title}.",
                    wanted - len(ids),
                    title=document.title,
                )
            )

    def _forget(self, document: Document) -> None:
        """Drop the games of a tab that the user has closed."""
        search = self._searches.pop(document, None)
        if search:
            search.cancel()
        jobs = [job for job in self._jobs if job.document is document]
        if jobs:
            self._cancel()
            self._drop(jobs)
            self._timer.start()
