"""One tab: a collection and a place in it. Panes talk to it, never to one another."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import chess
from PySide6.QtCore import QObject, Signal

from viewer.desktop.bookmarks import START, Bookmark, bookmark_at, bookmark_text, parse_bookmark
from viewer.desktop.pasted_pictures import is_pasted_picture
from viewer.desktop.settings import parse_reading_place
from viewer.formats.kinds import Format
from viewer.game.changes import Edit
from viewer.game.cursor import Cursor
from viewer.game.edits import add_move
from viewer.game.navigation import moves_between
from viewer.game.problems import Problem, ReadError
from viewer.game.record import Game, Node, address_of, end_of_line, follow, loose_moves_to
from viewer.gui.state.listing import Listing
from viewer.gui.state.loader import Loader
from viewer.library.collection import Collection, Place
from viewer.library.history import GameStep, Step
from viewer.library.index.file_version import FileVersion
from viewer.library.index.stored_games import StoredGames, games_of_text, open_games
from viewer.library.order import Order
from viewer.notation.core.position import Position
from viewer.reading.options import Options

if TYPE_CHECKING:
    from viewer.analysis.coach.coach import Coach
    from viewer.reading.prose.book import Book, Diagram

NO_GAME = -1


class Document(QObject):
    games_changed = Signal()  # the list, or the search for more games
    game_edited = Signal(list)  # the moves that were touched; game_changed follows
    game_changed = Signal()
    node_changed = Signal()
    state_changed = Signal()  # the name, whether all is saved, or the board's orientation
    altered = Signal(object)  # the collection, by this step; None if by the disk
    loaded = Signal()  # all its games have been found
    failed = Signal(Exception)

    def __init__(self, collection: Collection, text: str | None = None, bookmark: Bookmark = START) -> None:
        super().__init__()
        self.collection = collection
        self.text = text  # what was pasted, if there is no file
        self.listing = Listing(collection, self.games_changed.emit, self.failed.emit)
        self.loader = Loader(self, bookmark)
        self.id, self.game, self.node = _nowhere()
        self.cursor = Cursor(self.game)
        self._coach: Coach | None = None
        self.anchor: Node | None = None  # where a selection began
        self.flipped = False
        self.saved_copy: FileVersion | None = None  # the PGN file that a book's games were last saved in
        self.reading_at = 0  # the letter of a book at the top of its pane
        self.is_users_place = False  # as against one that loading has led to

    @property
    def path(self) -> Path | None:
        return self.collection.stored.path

    @property
    def users_file(self) -> Path | None:
        """The file, unless it is only ours, as that of a pasted picture is."""
        return None if self.path and is_pasted_picture(self.path) else self.path

    @property
    def title(self) -> str:
        return self.collection.stored.source.name

    @property
    def has_game(self) -> bool:
        return self.id != NO_GAME

    @property
    def position(self) -> Position:
        return self.cursor.at(self.node)

    @property
    def way_back(self) -> Node | None:
        """Where the game was left for moves that are only tried or named. A book's pane shows its own."""
        loose = loose_moves_to(self.node)
        return loose[0].parent if loose and not (self.book and self.book.mention_of(self.node)) else None

    @property
    def coach(self) -> Coach:
        from viewer.analysis.coach.coach import Coach

        self._coach = self._coach or Coach(self.game, self.cursor)
        return self._coach

    @property
    def problems(self) -> list[Problem]:
        stored = self.collection.stored
        if self.book and self._is_in_a_books_game:
            return self.game.problems + stored.problems[: len(self.book.text.faults)]  # its missing pages come first
        return self.game.problems + ([] if stored.source.is_blank else stored.problems)

    @property
    def _is_in_a_books_game(self) -> bool:
        """The moves that fit nowhere in the rest of a book are marked where they stand, and are not this game's."""
        return self.has_game and self.book is not None and not self.collection.stored.source.content.damage

    @property
    def bookmark(self) -> Bookmark:
        position = self.collection.contents.stored_ids.place_of(self.id)
        return self.loader.bookmark or (START if position is None else bookmark_at(position, self.game, self.node))

    @property
    def place_text(self) -> str:
        return bookmark_text(self.bookmark, self.reading_at)

    def return_to(self, place: str) -> None:
        """Before loading has begun."""
        self.loader.bookmark, self.reading_at = parse_bookmark(place), parse_reading_place(place)

    @property
    def book(self) -> Book | None:
        return self.collection.stored.source.book

    @property
    def printed_file(self) -> Path | None:
        """The PDF whose pages can be shown."""
        source = self.collection.stored.source
        return source.document.path if source.document and self.book and source.content.format is Format.PDF else None

    @property
    def pictured(self) -> Diagram | None:
        """The picture of a book that the position on the board, or else its game, was read from."""
        return (self.book.diagram_at(self.node) or self.book.diagram_at(self.game.root)) if self.book else None

    @property
    def chosen_ids(self) -> Order:
        """The games that are selected in the list, or else the one on the board."""
        return self.listing.selected.among(self.collection.order) or Order.of([self.id] * self.has_game)

    def open_again(self, options: Options) -> StoredGames:
        """Return the games of the same file or pasted text, still to be found. Raises ReadError."""
        options = options._replace(code_page=None)
        return open_games(self.path, options) if self.path else games_of_text(self.title, self.text or "", options)

    def close(self) -> None:
        self.listing.cancel()
        self.loader.cancel()

    # Moving about

    def here(self) -> Place:
        """For an edit that is made later, as after a dialog."""
        self.loader.stay()
        return Place(self.id, self.game, self.node)

    def show(self, place: Place, touched: list[Node] | None = None, by_user: bool = True) -> None:
        is_same_game, self.is_users_place = place.game is self.game, by_user
        self.id, self.game, self.node = place
        self.cursor, self.anchor, self._coach = Cursor(self.game), None, None
        if self.id not in self.listing.selected:
            self.listing.selected = Order.of([self.id] * self.has_game)
        if is_same_game and touched is not None:
            self.game_edited.emit(touched)
        self.game_changed.emit()
        self.node_changed.emit()

    def show_printed(self, game: Game, node: Node) -> None:
        """A move of the book. One that it only mentions may be in no game of the list."""
        self.loader.stay()
        self.loader.bookmark = None
        if game is self.game:
            self.go_to(node)
        else:
            stored, ids = self.collection.stored, self.collection.contents.stored_ids
            id = next((id for position, id in enumerate(ids) if stored.game(position) is game), NO_GAME)
            self.show(Place(id if id in self.collection.order else NO_GAME, game, node))

    def step_game(self, step: int) -> None:
        """Show the next or the previous game of the list."""
        if (id := self.listing.neighbour(self.id, step)) is not None:
            self.listing.selected = Order.of([id])
            self.loader.show_game(id)

    def go_to(self, node: Node | None, extend: bool = False) -> None:
        """With `extend`, the selection grows or shrinks to `node`."""
        if self.has_game:
            self.loader.bookmark = None
        self.anchor = (self.anchor or self.node) if extend else None
        self.node, self.is_users_place = node or self.node, True
        self.node_changed.emit()

    def try_move(self, move: chess.Move) -> None:
        """Play it on the board without changing the game."""
        self.go_to(follow(self.node, move))

    def back(self, extend: bool = False) -> None:
        self.go_to(self.node.parent, extend)

    def forward(self, extend: bool = False) -> None:
        self.go_to(next(iter(self.node.children), None), extend)

    def to_end(self, extend: bool = False) -> None:
        self.go_to(end_of_line(self.node), extend)

    def flip(self) -> None:
        self.flipped = not self.flipped
        self.state_changed.emit()

    def selection(self) -> list[Node]:
        return moves_between(self.anchor, self.node) if self.anchor else []

    # Following the collection

    def edit(self, name: str, place: Place, edit: Edit) -> None:
        if place.id in self.collection.order:
            self.follow(self.collection.edit(name, place, edit))
        elif self.book:
            self.failed.emit(ReadError("The book only mentions this position, so there is no game to edit."))

    def play(self, place: Place, move: chess.Move) -> None:
        """Follow the move if the game has it there; else add it."""
        known = next((child for child in place.node.children if child.move == move), None)
        if not known:
            self.edit("Move", place, add_move(move))
        elif place.game is self.game:
            self.go_to(known)

    def follow(self, step: Step) -> None:
        """Show what a step that was done or undone has led to."""
        self.altered.emit(step)
        self.loader.stay()
        if isinstance(step, GameStep):
            self.show(Place(step.id, step.change.game, step.node), step.change.touched)
            if step.change.changed_tags or any(self.listing.wanted.beyond_tags):
                self.listing.refresh()
        else:
            self._follow_order(step.ids.among(self.collection.order), step.other_order)
        self.state_changed.emit()

    def _follow_order(self, arrived: Order, former: Order) -> None:
        order, shown = self.collection.order, self.id
        if arrived and shown not in arrived:
            shown = arrived[0]
        elif shown not in order:  # the next that the list has, or else the last
            listed = self.listing.ids_in(range(len(self.listing.ids)))
            listed = listed if shown in listed else former
            later = listed.part(listed.place_of(shown) or 0).among(order)
            rest = listed.among(order) or order
            shown = later[0] if later else rest[len(rest) - 1] if rest else NO_GAME
        if self.has_game and self.id not in order:
            self.show(_nowhere())
        self.listing.selected = arrived or Order.of([shown] * (shown != NO_GAME))
        self.listing.refresh()
        if shown != self.id:
            self.loader.show_game(shown)

    def grow(self, stored: StoredGames) -> None:
        """Take in what `StoredGames.up_to_date` gave."""
        collection, before = self.collection, self.collection.contents
        collection.grow(stored)
        if (stored, collection.order) != (before.stored, before.order):
            self.altered.emit(None)
            self.listing.refresh()
            if not self.has_game and collection.order:
                self.loader.show_game(collection.order[0])
            elif self.has_game and not collection.has_object(self.id, self.game):
                self.loader.show_game(self.id, address_of(self.node))
            self.state_changed.emit()

    def take_saved(self, stored: StoredGames, ids: Order) -> None:
        former, self.text = self.collection.order, None
        self.collection.take_saved(stored, ids)
        self.altered.emit(None)
        if ids == former:
            self.listing.refresh()
        else:
            self._follow_order(Order(), former)
        self.game_changed.emit()
        self.state_changed.emit()

    def take_saved_copy(self, copy: FileVersion | None) -> None:
        """The book stays in its tab, and its edits count as saved."""
        self.saved_copy = copy
        self.collection.take_as_saved()
        self.altered.emit(None)
        self.state_changed.emit()

    def replace(self, collection: Collection) -> None:
        """After a reload the games may be others, so nothing is kept but the place."""
        bookmark = self.bookmark
        self.close()
        self.collection, self.loader = collection, Loader(self, bookmark)
        self.listing.use(collection)
        self.altered.emit(None)
        self.show(_nowhere(), by_user=False)
        self.loader.start()
        self.state_changed.emit()


def _nowhere() -> Place:
    game = Game()
    return Place(NO_GAME, game, game.root)
