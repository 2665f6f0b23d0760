"""Which games of a collection are listed, in what order, and which of them are selected."""

from __future__ import annotations

import threading
import time
from array import array
from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, NamedTuple

from viewer.game.problems import ReadError
from viewer.gui.state.tasks import Task, gui_at_work
from viewer.library.collection import Collection
from viewer.library.contents import Contents
from viewer.library.order import Order
from viewer.library.search.filters import Filter

if TYPE_CHECKING:
    from viewer.library.search.tag_index import TagIndex

_FEW_GAMES = 10_000  # searched so quickly that a progress bar would only flicker
_AT_ONCE = 0.015
_BETWEEN_LISTS = 1.0  # seconds, while the position index grows


class _Chosen(NamedTuple):
    contents: Contents
    question: tuple[Filter, str | None, bool]
    ids: array[int]


class _News(NamedTuple):
    progress: float
    chosen: _Chosen | None = None
    ids: array[int] | None = None


class Listing:
    def __init__(
        self, collection: Collection, changed: Callable[[], None], failed: Callable[[Exception], None]
    ) -> None:
        self.wanted, self.descending = Filter(), False
        self.sort: str | None = None
        self.progress = 0.0
        self._changed, self._failed = changed, failed
        self._task: Task[_News, _News] | None = None
        self._catalogue: TagIndex | None = None
        self._choosing_catalogue = threading.Lock()
        self.position_name = ""  # of the position that is wanted
        self.use(collection)

    def use(self, collection: Collection) -> None:
        self._collection = collection
        self.ids: Order | array[int] = Order()
        self.selected = Order()
        self._chosen: _Chosen | None = None

    @property
    def busy(self) -> bool:
        return bool(self._task and self._task.active)

    @property
    def is_sorted(self) -> bool:
        return bool(self.sort or self.descending)

    def ask(self, wanted: Filter, sort: str | None, descending: bool) -> None:
        self.wanted, self.sort, self.descending = wanted, sort, descending
        self.refresh()

    def refresh(self, search: bool = True) -> None:
        """List the collection as it is now. While games keep coming, a `search` would be outdated at once."""
        if not any(self.wanted) and not self.is_sorted:
            self.cancel()
            self._show(self._collection.order)
        elif search:
            self.cancel(wait=5)  # two searches must not fill the same column
            self.progress = 0
            work = self._select(self._collection.contents, self.wanted, self.sort, self.descending)
            self._task = Task(work, self._advance, self._advance, self._fail, (ReadError,))
            with gui_at_work():
                self._task.start(_AT_ONCE if len(self._collection) < _FEW_GAMES else 0)
                self._changed()
        else:
            self._changed()

    def _select(
        self, contents: Contents, wanted: Filter, sort: str | None, descending: bool
    ) -> Generator[_News, None, _News]:
        """First by all but the position, which seldom changes while the user explores. Then, bit by bit, by that."""
        catalogue, question = self.catalogue(contents), (wanted._replace(position=None), sort, descending)
        known = self._chosen
        work = catalogue.select(contents, *question)
        while not (known and known.contents is contents and known.question == question):
            try:
                yield _News(next(work))
            except StopIteration as stop:
                known = _Chosen(contents, question, stop.value)
        if not wanted.position:
            return _News(1, known, known.ids)
        so_far, due = array("I"), time.monotonic() + _BETWEEN_LISTS
        for progress in catalogue.positions.build(contents):
            if time.monotonic() > due:
                so_far, due = (
                    catalogue.reaching(contents, known.ids, wanted.position),
                    time.monotonic() + _BETWEEN_LISTS,
                )
            yield _News(progress, known, so_far)
        return _News(1, known, catalogue.reaching(contents, known.ids, wanted.position))

    @property
    def explored(self) -> Order | array[int] | None:
        """The games that fit all but the wanted position; None while they are being chosen."""
        wanted, known = self.wanted._replace(position=None), self._chosen
        if not any(wanted):
            return self._collection.order
        return (
            known.ids if known and known.contents is self._collection.contents and known.question[0] == wanted else None
        )

    def catalogue(self, contents: Contents) -> TagIndex:
        """Not for the GUI thread, since it loads NumPy."""
        from viewer.library.search.tag_index import TagIndex

        with self._choosing_catalogue:
            if not self._catalogue or self._catalogue.stored is not contents.stored:
                self._catalogue = TagIndex(contents.stored)
            return self._catalogue

    def cancel(self, wait: float = 0) -> None:
        if self._task:
            self._task.cancel(wait)

    def stop(self) -> None:
        self.cancel()
        self._changed()

    def rows_of(self, ids: Order) -> Order:
        if isinstance(self.ids, Order):
            found = (stretch for run in ids.runs for stretch in self.ids.places(run))
            rows = (range(row, row + len(stretch)) for stretch, row in found if row is not None)
            return Order(*sorted(rows, key=lambda run: run.start))
        from viewer.library.search.tag_index import rows_of  # loaded by the search that made the array

        return rows_of(self.ids, ids)

    def ids_in(self, rows: range) -> Order:
        ids = self.ids
        return ids.part(rows.start, rows.stop) if isinstance(ids, Order) else Order.of(ids[rows.start : rows.stop])

    def neighbour(self, id: int, step: int) -> int | None:
        """The game `step` rows on; the first in the list if `id` is not in it."""
        rows = self.rows_of(Order.of([id]))
        row = rows[0] + step if rows else 0
        return self.ids[row] if 0 <= row < len(self.ids) else None

    def _show(self, ids: Order | array[int]) -> None:
        self.ids = ids
        self._changed()

    def _advance(self, news: _News) -> None:
        self.progress, self._chosen = news.progress, news.chosen or self._chosen
        self._show(self.ids if news.ids is None else news.ids)

    def _fail(self, error: Exception) -> None:
        self._changed()
        self._failed(error)
