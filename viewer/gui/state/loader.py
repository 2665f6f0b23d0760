"""Finds a document's games and reads the one to be shown, without making the window wait."""

from __future__ import annotations

from typing import TYPE_CHECKING

from viewer.desktop.bookmarks import START, Bookmark, marked_node, nearest_node
from viewer.game.fingerprint import first_node_at
from viewer.game.problems import ReadError
from viewer.game.record import node_at
from viewer.gui.state.tasks import Task, in_one_step
from viewer.library.collection import Place

if TYPE_CHECKING:
    from viewer.gui.state.document import Document

_GAMES_NEARBY = 200  # on each side, among which a marked game is looked for
_AT_ONCE = 0.07  # seconds that the window waits for a game before it goes on without it


class Loader:
    """The background work of one document: finding its games in the file, and reading the one to be shown."""

    def __init__(self, document: Document, bookmark: Bookmark) -> None:
        self.progress = 0.0
        self.bookmark: Bookmark | None = bookmark  # to be shown as soon as it is there
        self._document = document
        self._filling: Task[float, None] | None = None
        self._reading: Task[None, Place] | None = None

    @property
    def filling(self) -> bool:
        """Whether games are still being looked for in the file."""
        return bool(self._filling and self._filling.active)

    @property
    def busy(self) -> bool:
        """Whether games are being looked for, or one is being read."""
        return self.filling or bool(self._reading and self._reading.active)

    @property
    def started(self) -> bool:
        return self._filling is not None

    def start(self) -> None:
        """Begin to look for the games in the file."""
        self._filling = Task(self._document.collection.stored.fill(), self._filled, self._found_more)
        self._filling.start(_AT_ONCE, for_first_step=True)

    def stop(self) -> None:
        """Stop looking for more games. A save finds the rest."""
        if self._filling:
            self._filling.cancel()
            self._filled(None)

    def cancel(self) -> None:
        """Give up all loading, because the document is being closed."""
        self.stay()
        if self._reading:  # `stay` lets the first game come
            self._reading.cancel()
        if self._filling:
            self._filling.cancel()
        stored = self._document.collection.stored
        if stored.source.document and not stored.ended:
            Task(in_one_step(stored.give_up)).start()

    def stay(self) -> None:
        """Keep the game on the board from being replaced by one that is still being loaded."""
        if self._document.has_game:
            self.bookmark = None
            if self._reading:
                self._reading.cancel()

    def show_game(self, id: int, address: list[int] | Bookmark | None = None, by_user: bool = True) -> None:
        """Read a game in the background, and show it at `address`, or else at the position that the list is filtered
        by.
        """
        document = self._document
        collection = document.collection

        sought = document.listing.wanted.position if address is None else None

        def read() -> Place:
            """Reads the game, and finds the move at which to show it."""
            game = collection.game(id)
            if isinstance(address, Bookmark):
                is_guessed = collection.stored.source.code_page is not None
                return Place(id, game, nearest_node(game, address, is_encoding_guessed=is_guessed))
            return Place(id, game, (sought and first_node_at(game, sought)) or node_at(game.root, address or []))

        def show(place: Place) -> None:
            """Shows the game that was read, if the document still holds it."""
            if document.collection is collection and id in collection.order:
                document.show(place, by_user=by_user)

        self.bookmark = None
        if self._reading:
            self._reading.cancel()
        if id in collection.order:
            self._reading = Task(in_one_step(read), show, failed=document.failed.emit, expected=(ReadError,))
            self._reading.start(_AT_ONCE)

    def _found_more(self, progress: float) -> None:
        """Add the games found so far to the list, and show the bookmarked one if it is among them."""
        self.progress = progress
        self._document.collection.catch_up()
        if self.bookmark:
            self._show_bookmark(self.bookmark)
        self._document.listing.refresh(search=not self.filling)

    def _show_bookmark(self, bookmark: Bookmark) -> None:
        """Show the bookmarked game if it has been found, and the first game until then."""
        contents = self._document.collection.contents
        if bookmark == START:  # a book opens on its first game that has a board to show
            playable = (id for id in contents.order if not contents.needs_position(id))
            first = next(playable, None)
            if first is None and not self.filling:
                first = next(iter(contents.order), None)
            if first is not None:
                self.show_game(first, by_user=False)
            return
        position = self._position_of(bookmark)
        if position is not None:
            self.show_game(contents.stored_ids[position], bookmark, by_user=False)
        elif contents.order and not self._reading and not self._document.book:
            self.show_game(contents.order[0], by_user=False)
            self.bookmark = bookmark

    def _position_of(self, bookmark: Bookmark) -> int | None:
        """Return where the marked game is, or None while that is not known. Text without tags may be numbered anew."""
        contents = self._document.collection.contents
        count = len(contents.stored_ids)
        if bookmark.is_stored and bookmark.checksum is not None and not contents.stored.is_read_on_demand:
            positions = range(max(0, bookmark.position - _GAMES_NEARBY), min(count, bookmark.position + _GAMES_NEARBY))
            for position in sorted(positions, key=lambda candidate: abs(candidate - bookmark.position)):
                is_marked = marked_node(contents.stored.game(position), bookmark) is not None
                if self.filling and position != bookmark.position:
                    return None
                if is_marked:
                    return position
            if self.filling:
                return None
        return bookmark.position if bookmark.position < count else None

    def _filled(self, _: None) -> None:
        """Finish loading, and report any failure that ended it."""
        self._found_more(1)
        self.bookmark = None
        self._document.scratch.find_games()
        self._document.loaded.emit()
        failure = self._document.collection.stored.failure
        if failure:
            self._document.failed.emit(failure)
