"""Which games of a document are listed, and in what order."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Generator, Sequence
from typing import TYPE_CHECKING

from viewer.game.problems import ReadError
from viewer.gui.state.tasks import Task, gui_at_work
from viewer.library.index.stored_games import StoredGames
from viewer.library.search.filters import Filter

if TYPE_CHECKING:
    from viewer.library.search.catalogue import Catalogue

_FEW_GAMES = 10_000  # searched so quickly that a progress bar would only flicker


class Listing:
    def __init__(self, library: StoredGames, changed: Callable[[], None], failed: Callable[[Exception], None]) -> None:
        self.wanted, self.descending = Filter(), False
        self.sort: str | None = None
        self.progress = 0.0
        self._changed, self._failed = changed, failed
        self._task: Task | None = None
        self.use(library)

    def use(self, library: StoredGames) -> None:
        self._library = library
        self._catalogue: Catalogue | None = None
        self.numbers: Sequence[int] = range(0)

    @property
    def busy(self) -> bool:
        return bool(self._task and self._task.active)

    def ask(self, wanted: Filter, sort: str | None, descending: bool) -> None:
        self.wanted, self.sort, self.descending = wanted, sort, descending
        self.cancel(wait=5)  # two searches must not fill the same column
        self.progress = 0
        self._task = Task(self._select(wanted, sort, descending), self._show, self._advance, self._fail, (ReadError,))
        with gui_at_work():
            self._task.start(0.015 if len(self._library) < _FEW_GAMES else 0)
            self._changed()

    def _select(self, wanted: Filter, sort: str | None, descending: bool) -> Generator[float, None, Sequence[int]]:
        from viewer.library.search.catalogue import Catalogue  # here, so that NumPy loads off the GUI thread

        if not self._catalogue or self._catalogue.library is not self._library:
            self._catalogue = Catalogue(self._library)
        return (yield from self._catalogue.select(wanted, sort, descending))

    def catch_up(self, finished: bool) -> None:
        """The library has grown. A search is run again only when it has stopped growing."""
        if (self.wanted, self.sort, self.descending) == (Filter(), None, False):
            self._show(range(len(self._library)))
        elif finished:
            self.ask(self.wanted, self.sort, self.descending)
        else:
            self._changed()

    def cancel(self, wait: float = 0) -> None:
        if self._task:
            self._task.cancel(wait)

    def stop(self) -> None:
        self.cancel()
        self._changed()

    def row_of(self, number: int) -> int | None:
        if not isinstance(self.numbers, array):
            return self.numbers.index(number) if number in self.numbers else None
        from viewer.library.search.catalogue import row_in  # loaded by the search that made the array

        return row_in(self.numbers, number)

    def neighbour(self, number: int, step: int) -> int | None:
        """The game `step` rows on; the first in the list if `number` is not in it."""
        place = self.row_of(number)
        place = 0 if place is None else place + step
        return self.numbers[place] if 0 <= place < len(self.numbers) else None

    def _show(self, numbers: Sequence[int]) -> None:
        self.numbers = numbers
        self._changed()

    def _advance(self, progress: float) -> None:
        self.progress = progress
        self._changed()

    def _fail(self, error: Exception) -> None:
        self._changed()
        self._failed(error)
