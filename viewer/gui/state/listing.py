"""Which games of a collection are listed, in what order, and which of them are selected."""

from __future__ import annotations

import threading
import time
from array import array
from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, NamedTuple

from viewer.game.fingerprint import Fingerprint
from viewer.game.problems import ReadError
from viewer.gui.state.tasks import Task, gui_at_work
from viewer.library.collection import Collection
from viewer.library.contents import Contents
from viewer.library.order import Order
from viewer.library.search.filters import Filter

if TYPE_CHECKING:
    from viewer.library.search.tag_index import TagIndex

_FEW_GAMES = 10_000  # searched so quickly that a progress bar would only flicker
_AT_ONCE = 0.015  # seconds that the window waits for a search
_CANCEL_SECONDS = 5
_BETWEEN_LISTS = 1.0  # seconds, while the position index grows


class _FilteredGames(NamedTuple):
    """The ids of the games that fit a filter without its position, kept with the question that they answer."""

    contents: Contents
    question: tuple[Filter, str | None, bool]
    ids: array[int]


class _SearchProgress(NamedTuple):
    """The progress of a search, with the games that it has found so far."""

    progress: float
    chosen: _FilteredGames | None = None
    ids: array[int] | None = None


class Listing:
    """The filter, the sort order and the selection of a document's game list, and the search that fills it."""

    def __init__(
        self, collection: Collection, changed: Callable[[], None], failed: Callable[[Exception], None]
    ) -> None:
        self.wanted = Filter()
        self.descending = False
        self.sort: str | None = None
        self.progress = 0.0
        self._changed = changed
        self._failed = failed
        self._task: Task[_SearchProgress, _SearchProgress] | None = None
        self._tag_index: TagIndex | None = None
        self._tag_index_lock = threading.Lock()
        self.position_name = ""  # of the position that is wanted
        self.use(collection)

    def use(self, collection: Collection) -> None:
        """Start with an empty list and no selection, for this collection."""
        self._collection = collection
        self.ids: Order | array[int] = Order()
        self.selected = Order()
        self._chosen: _FilteredGames | None = None

    @property
    def busy(self) -> bool:
        """Whether a search or a sort is under way."""
        return bool(self._task and self._task.active)

    @property
    def is_sorted(self) -> bool:
        return bool(self.sort or self.descending)

    def ask(self, wanted: Filter, sort: str | None, descending: bool) -> None:
        """Set the filter and the tag to sort by, and list the games anew."""
        self.wanted = wanted
        self.sort = sort
        self.descending = descending
        self.refresh()

    def ask_for_position(self, position: Fingerprint, name: str) -> None:
        """List only the games that reach this position, among those that fit the rest of the filter."""
        self.position_name = name
        self.ask(self.wanted._replace(position=position), self.sort, self.descending)

    def refresh(self, search: bool = True) -> None:
        """List the collection as it is now. While games keep coming, a `search` would be outdated at once."""
        if not any(self.wanted) and not self.is_sorted:
            self.cancel()
            self._show(self._collection.order)
        elif search:
            self.cancel(wait=_CANCEL_SECONDS)  # two searches must not fill the same column
            self.progress = 0
            work = self._select(self._collection.contents, self.wanted, self.sort, self.descending)
            self._task = Task(
                work, done=self._advance, progress=self._advance, failed=self._fail, expected=(ReadError,)
            )
            with gui_at_work():
                self._task.start(_AT_ONCE if len(self._collection) < _FEW_GAMES else 0)
                self._changed()
        else:
            self._changed()

    def _select(
        self, contents: Contents, wanted: Filter, sort: str | None, descending: bool
    ) -> Generator[_SearchProgress, None, _SearchProgress]:
        """Search by all of the filter but its position, which is remembered, and then bit by bit by the position."""
        tag_index = self.tag_index(contents)
        question = (wanted._replace(position=None), sort, descending)
        known = self._chosen
        work = tag_index.select(contents, *question)
        while not (known and known.contents is contents and known.question == question):
            try:
                yield _SearchProgress(next(work))
            except StopIteration as stop:
                known = _FilteredGames(contents, question, stop.value)
        if not wanted.position:
            return _SearchProgress(1, known, known.ids)
        so_far = array("I")
        due = time.monotonic() + _BETWEEN_LISTS
        for progress in tag_index.positions.build(contents):
            if time.monotonic() > due:
                so_far = tag_index.reaching(contents, known.ids, wanted.position)
                due = time.monotonic() + _BETWEEN_LISTS
            yield _SearchProgress(progress, known, so_far)
        return _SearchProgress(1, known, tag_index.reaching(contents, known.ids, wanted.position))

    @property
    def explored(self) -> Order | array[int] | None:
        """The games that fit all but the wanted position; None while they are being chosen."""
        wanted = self.wanted._replace(position=None)
        known = self._chosen
        if not any(wanted):
            return self._collection.order
        return (
            known.ids if known and known.contents is self._collection.contents and known.question[0] == wanted else None
        )

    def tag_index(self, contents: Contents) -> TagIndex:
        """Return the index of these games' tags. Call it off the GUI thread, since it loads NumPy."""
        from viewer.library.search.tag_index import TagIndex  # loads NumPy

        with self._tag_index_lock:
            if not self._tag_index or self._tag_index.stored is not contents.stored:
                self._tag_index = TagIndex(contents.stored)
            return self._tag_index

    def cancel(self, wait: float = 0) -> None:
        """Cancel the search, and wait up to `wait` seconds for it to end."""
        if self._task:
            self._task.cancel(wait)

    def stop(self) -> None:
        """Cancel the search, and tell the panes."""
        self.cancel()
        self._changed()

    def rows_of(self, ids: Order) -> Order:
        """Return the rows of the list that show these games."""
        if isinstance(self.ids, Order):
            found = (stretch for run in ids.runs for stretch in self.ids.places(run))
            rows = (range(row, row + len(stretch)) for stretch, row in found if row is not None)
            return Order(*sorted(rows, key=lambda run: run.start))
        from viewer.library.search.tag_index import rows_of  # loaded by the search that made the array

        return rows_of(self.ids, ids)

    def ids_in(self, rows: range) -> Order:
        """Return the ids of the games in these rows of the list."""
        ids = self.ids
        return ids.part(rows.start, rows.stop) if isinstance(ids, Order) else Order.of(ids[rows.start : rows.stop])

    def neighbour(self, id: int, step: int) -> int | None:
        """Return the game `step` rows on from `id`, or the first in the list if `id` is not in it."""
        rows = self.rows_of(Order.of([id]))
        row = rows[0] + step if rows else 0
        return self.ids[row] if 0 <= row < len(self.ids) else None

    def _show(self, ids: Order | array[int]) -> None:
        """Makes these ids the listed games, and signals the change."""
        self.ids = ids
        self._changed()

    def _advance(self, search: _SearchProgress) -> None:
        """Show the progress of the search and the games that it has found."""
        self.progress = search.progress
        self._chosen = search.chosen or self._chosen
        self._show(self.ids if search.ids is None else search.ids)

    def _fail(self, error: Exception) -> None:
        """Signals that the listing's state has changed, and passes the error on."""
        self._changed()
        self._failed(error)
