"""The games of one file as the user has them: lasting ids, their order, edits and undo."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple
from weakref import WeakValueDictionary

from viewer.base.translation import tr
from viewer.game.changes import Change, Edit
from viewer.game.record import Game, Node, address_of, loose_moves_to, node_at
from viewer.library.contents import Contents
from viewer.library.history import GameStep, History, OrderStep, Step
from viewer.library.index.stored_games import StoredGames
from viewer.library.order import Order
from viewer.library.raw_games import AddedGames, RawGame

_UNTOUCHED = 0
_NEVER_SAVED = -1


class Place(NamedTuple):
    """One move of one game. It stays that move, whatever is shown, loaded or reordered meanwhile."""

    id: int
    game: Game
    node: Node


class Collection:
    """The games of one file, with the user's edits, order and undo history.

    Only one thread may change it. A game keeps its id through every move, deletion, undo and save.
    """

    def __init__(self, stored: StoredGames) -> None:
        self.contents = Contents(order=Order(), stored=stored, stored_ids=Order(), added_games=AddedGames(), edited={})
        self.history = History()
        self._next_id = 0
        self._arrivals = Order()  # every game that came from the disk, in the order of coming
        self._in_use: WeakValueDictionary[int, Game] = WeakValueDictionary()  # so that an id gives one object
        self._new_revisions = count(1)
        self._revisions: dict[int, int] = {}
        self._saved_revisions: dict[int, int] = {}  # those that the games' bytes have
        self._saved_elsewhere: tuple[Order, dict[int, int]] | None = None

    def __len__(self) -> int:
        return len(self.contents.order)

    @property
    def order(self) -> Order:
        """Return the ids of the games in their present order."""
        return self.contents.order

    @property
    def stored(self) -> StoredGames:
        """Return the games as they were read from the source."""
        return self.contents.stored

    @property
    def is_modified(self) -> bool:
        if self._saved_elsewhere:
            return self._state != self._saved_elsewhere
        return self.order != self.contents.stored_ids or any(id in self.order for id in self.contents.edited)

    @property
    def _state(self) -> tuple[Order, dict[int, int]]:
        """Return the order and the edited games' revisions, to compare with a saved state."""
        return self.order, {id: self._revisions[id] for id in self.contents.edited if id in self.order}

    def game(self, id: int) -> Game:
        """Return the game with this id, in any thread. Raise ReadError if the file has changed."""
        return self._in_use.get(id) or self._in_use.setdefault(id, self.contents.game(id))

    def has_object(self, id: int, game: Game) -> bool:
        """Return whether `game` is still the object for this id; a file that grows may replace it."""
        return self._in_use.get(id) is game

    # What the user does

    def edit(self, name: str, place: Place, edit: Edit) -> GameStep:
        """Apply an edit at a place, and record it for undo under `name`."""
        game = self.game(place.id)
        # The file may have brought a longer version of the game since the place was taken.
        node = place.node if game is place.game else node_at(game.root, address_of(place.node))
        change = Change(game)
        try:
            for loose in loose_moves_to(node):
                assert loose.parent
                change.touch(loose.parent).children.append(loose)
            shown = edit(change, node)
        except BaseException:
            change.swap()
            raise
        step = GameStep(name, place.id, change, other_revision=next(self._new_revisions), other_node=node, node=shown)
        self._swap_revision(step)
        self.history.add(step)
        return step

    def add(self, name: str, raw_games: Sequence[RawGame], before: int | None = None) -> OrderStep:
        """Put games before the one with the id `before`, or at the end."""
        ids = self._new_ids(len(raw_games))
        self.contents.added_games.keep(ids, raw_games)
        return self._reorder(name, ids, self.order.inserted(self._place_before(before), ids))

    def move(self, ids: Order, before: int | None = None) -> OrderStep:
        """Move games in front of another, or to the end, as a step that can be undone."""
        ids = self.order.among(ids)
        place = self._place_before(before)
        above = self.order.part(0, place).without(ids)
        below = self.order.part(place).without(ids)
        return self._reorder(tr("Reordering"), ids, above + ids + below)

    def delete(self, name: str, ids: Order) -> OrderStep:
        """Remove games as a named step that can be undone."""
        return self._reorder(name, self.order.among(ids), self.order.without(ids))

    def undo(self) -> Step:
        return self._swap(self.history.undo())

    def redo(self) -> Step:
        return self._swap(self.history.redo())

    def _place_before(self, id: int | None) -> int:
        """Return a game's place in the order, or the end if there is no such game."""
        place = None if id is None else self.order.place_of(id)
        return len(self) if place is None else place

    def _new_ids(self, how_many: int) -> Order:
        self._next_id += how_many
        return Order(range(self._next_id - how_many, self._next_id))

    def _reorder(self, name: str, ids: Order, order: Order) -> OrderStep:
        """Put a new order in force, and record the step if it changes anything."""
        step = OrderStep(name, ids, order, len(self._arrivals))
        if order != self.order:
            self.history.add(self._swap(step))
        return step

    def _swap(self, step: Step) -> Step:
        """Exchange the present state for the one that the step holds, which undoes or redoes it."""
        if isinstance(step, GameStep):
            step.change.swap()
            step.node, step.other_node = step.other_node, step.node
            self._swap_revision(step)
        else:
            order = self._with_arrivals(step.other_order, self._arrivals.part(step.arrivals))
            step.other_order = self.order
            step.arrivals = len(self._arrivals)
            self.contents = self.contents._replace(order=order)
        return step

    def _swap_revision(self, step: GameStep) -> None:
        """Exchange a game's revision with the step's, and update which games count as edited."""
        id = step.id
        self._revisions[id], step.other_revision = step.other_revision, self._revisions.get(id, _UNTOUCHED)
        step.starts_from_bytes = id not in self.contents.edited and id not in self._saved_revisions
        edited = {**self.contents.edited, id: step.change.game}
        if self._revisions[id] == self._saved_revisions.get(id, _UNTOUCHED):
            del edited[id]
        self.contents = self.contents._replace(edited=edited, revisions=dict(self._revisions))

    # What the disk does

    def catch_up(self) -> None:
        """Take in the games that have been found since."""
        contents = self.contents
        ids = self._new_ids(len(contents.stored) - len(contents.stored_ids))
        if ids:
            order = self._with_arrivals(contents.order, ids)
            self._arrivals += ids
            self.contents = contents._replace(order=order, stored_ids=contents.stored_ids + ids)

    def _with_arrivals(self, order: Order, ids: Order) -> Order:
        """Return the order with newly found games after the file's last game, so added games stay at the end."""
        if not ids:
            return order
        of_the_file = order.among(self.contents.stored_ids)
        last = order.place_of(of_the_file[len(of_the_file) - 1]) if of_the_file else None
        return order.inserted(0 if last is None else last + 1, ids)

    def grow(self, stored: StoredGames, last_extent: int | None = None) -> None:
        """Take what `StoredGames.up_to_date` gave. If the last game grew and is edited too, both versions stay."""
        contents = self.contents
        last = len(self.contents.stored_ids) - 1
        self.contents = contents._replace(stored=stored)
        if last >= 0 and last_extent is None and stored is not contents.stored:
            last_extent = contents.stored.extent(last)
        if last_extent is not None and stored.extent(last) != last_extent:
            id = contents.stored_ids[last]
            if id in contents.edited:
                self._saved_revisions[id] = _NEVER_SAVED
                self.contents = self.contents._replace(stored_ids=contents.stored_ids.part(0, last))
            else:
                self.history.forget_game(id)
                self._in_use.pop(id, None)
        self.catch_up()

    def take_saved(self, stored: StoredGames, ids: Order) -> None:
        """Record that the games `ids` were saved as `stored`. If that is not all of them, undo is cleared."""
        if ids != self.order:
            self.history = History()
        edited = self.contents.edited
        self._saved_revisions |= {id: self._revisions[id] for id in edited if id in ids}
        still_edited = {id: game for id, game in edited.items() if id not in ids}
        if not self.stored.is_read_on_demand:  # its games were edited where they lay, and have no bytes
            self._saved_revisions |= dict.fromkeys(still_edited, _NEVER_SAVED)
        self.contents = Contents(
            order=ids, stored=stored, stored_ids=ids, added_games=self.contents.added_games, edited=still_edited
        )

    def take_as_saved(self) -> None:
        """Record that the games as they are now were written to another file than the source."""
        self._saved_elsewhere = self._state

    def restore(
        self, stored_ids: Order, order: Order, added: Mapping[int, RawGame], edited: Mapping[int, Game]
    ) -> None:
        """Bring a new collection to where an earlier one was."""
        self.contents.added_games.keep(added, added.values())
        self.contents = self.contents._replace(order=order, stored_ids=stored_ids, edited=edited)
        self._next_id = max(
            [run.stop for run in (*order.runs, *stored_ids.runs)] + [id + 1 for id in edited], default=0
        )
        self._revisions = dict.fromkeys(edited, _UNTOUCHED)
        self._saved_revisions = dict.fromkeys(edited, _NEVER_SAVED)
