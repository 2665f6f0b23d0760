"""Holds one tab: its games, and the user's place in them."""

from __future__ import annotations

from array import array
from pathlib import Path
from typing import TYPE_CHECKING

import chess
from PySide6.QtCore import QObject, Signal

from viewer.base.messages import MessageKind
from viewer.base.translation import tr_noop
from viewer.base.work import Work
from viewer.desktop.bookmarks import START, Bookmark, bookmark_at, bookmark_text, parse_bookmark, parse_page_place
from viewer.desktop.journal import Journal
from viewer.desktop.pasted_pictures import is_pasted_picture
from viewer.desktop.settings import parse_reading_place
from viewer.formats.page_places import PagePlace, offset_of, place_at
from viewer.game.changes import Edit
from viewer.game.cursor import Cursor
from viewer.game.edits import add_move
from viewer.game.exercises import stated_orientation
from viewer.game.navigation import moves_between
from viewer.game.players import my_colour
from viewer.game.problems import Problem, ReadError
from viewer.game.record import Game, Node, address_of, end_of_line, follow, loose_moves_to
from viewer.gui.state.listing import Listing
from viewer.gui.state.loader import Loader
from viewer.gui.state.scratch import Scratch
from viewer.library.collection import Collection, Place
from viewer.library.contents import Contents
from viewer.library.history import GameStep, OrderStep, Step
from viewer.library.index.file_version import FileVersion
from viewer.library.index.stored_games import ListedGames, StoredGames, games_of_text, open_games
from viewer.library.order import Order
from viewer.library.raw_games import RawGame
from viewer.notation.core.position import Position
from viewer.reading.options import Options
from viewer.reading.source import Source

if TYPE_CHECKING:
    from viewer.analysis.coach.coach import Coach
    from viewer.formats.document import DocumentFile
    from viewer.reading.prose.book import Book, Diagram

NO_GAME = -1


class EditFault(MessageKind):
    """The reasons why the window cannot edit a position."""

    ONLY_MENTIONED = tr_noop("The book only mentions this position, so there is no game to edit.")


class Document(QObject):
    """One open file or pasted text, with the game and the move that are shown. Its signals tell of each change."""

    games_changed = Signal()  # the list, or the search for more games
    game_edited = Signal(list)  # the moves that were touched; game_changed follows
    game_changed = Signal()
    node_changed = Signal()
    state_changed = Signal()  # the name, whether all is saved, or the board's orientation
    scratch_changed = Signal()  # a move was tried or discarded
    altered = Signal(object)  # the collection, by this step; None if by the disk
    loaded = Signal()  # all its games have been found
    failed = Signal(Exception)

    def __init__(self, collection: Collection, text: str | None = None, bookmark: Bookmark = START) -> None:
        super().__init__()
        self.collection = collection
        self.text = text  # what was pasted, if there is no file
        self.listing = Listing(collection, self.games_changed.emit, self.failed.emit)
        self.loader = Loader(self, bookmark)
        self.id, self.game, self.node = _no_game()
        self.cursor = Cursor(self.game)
        self._coach: Coach | None = None
        self.anchor: Node | None = None  # where a selection began
        self.is_turned = False  # whether Black is at the bottom, in games without a side of their own
        self._defies_orientation = False  # whether the user has flipped a game that has one
        self.my_names: list[str] = []
        self.scratch = Scratch(self)
        self._entered: set[int] = set()  # the ids of the games whose first move the user has played
        self.saved_copy: FileVersion | None = None  # the PGN file that a book's games were last saved in
        self._reading_at = 0  # the letter of a book at the top of its pane
        self._on_page: PagePlace | None = None  # the same in a scan, whose offsets change as its pages arrive
        self.is_users_place = False  # as against one that loading has led to

    @property
    def path(self) -> Path | None:
        return self.collection.stored.path

    @property
    def users_file(self) -> Path | None:
        """The document's file, or None if it has none or only a temporary one, as a pasted picture has."""
        return None if self.path and is_pasted_picture(self.path) else self.path

    @property
    def title(self) -> str:
        return self.collection.stored.source.name

    @property
    def has_game(self) -> bool:
        return self.id != NO_GAME

    @property
    def position(self) -> Position:
        """Returns the position at the current move."""
        return self.cursor.at(self.node)

    @property
    def _own_side(self) -> chess.Color | None:
        """The side that the game is shown from: that of its Orientation tag, or else the one that the user played."""
        stated = stated_orientation(self.game)
        return my_colour(self.game.tags, self.my_names) if stated is None else stated

    def know_me_as(self, names: list[str]) -> None:
        """Take the user's names, and turn the board to the user's side."""
        if names != self.my_names:
            self.my_names = names
            self._defies_orientation = False
            self.state_changed.emit()

    @property
    def flipped(self) -> bool:
        """Whether Black is at the bottom of the board."""
        side = self._own_side
        if side is None:
            return self.is_turned
        return (side == chess.BLACK) != self._defies_orientation

    @property
    def way_back(self) -> Node | None:
        """The move at which the game was left to try other moves, or None if the board is on a move of the game."""
        loose = loose_moves_to(self.node)
        return loose[0].parent if loose and not (self.book and self.book.mention_of(self.node)) else None

    @property
    def coach(self) -> Coach:
        """The coach that comments on the current game, created when it is first needed."""
        from viewer.analysis.coach.coach import Coach  # spares the start the whole coach

        self._coach = self._coach or Coach(self.game, self.cursor)
        return self._coach

    @property
    def problems(self) -> list[Problem]:
        """The problems of the current game, followed by those of the whole file."""
        stored = self.collection.stored
        if self.book and self._is_in_a_books_game:
            return self.game.problems + stored.problems[: len(self.book.text.faults)]  # its missing pages come first
        return self.game.problems + ([] if stored.source.is_blank else stored.problems)

    @property
    def _is_in_a_books_game(self) -> bool:
        """Whether a game of an undamaged book is shown, so that the rest of the book's problems are left out."""
        return self.has_game and self.book is not None and not self.collection.stored.source.content.damage

    @property
    def bookmark(self) -> Bookmark:
        """The current game and move, in a form that can be found again after the file is reread."""
        position = self.collection.contents.stored_ids.place_of(self.id)
        return self.loader.bookmark or (START if position is None else bookmark_at(position, self.game, self.node))

    @property
    def place_text(self) -> str:
        """The current game, move and reading place, as the text that the settings store."""
        return bookmark_text(self.bookmark, self.reading_at, self._on_page)

    def return_to(self, place: str) -> None:
        """Have loading go to the place that an earlier `place_text` names. Call it before loading begins."""
        self.loader.bookmark = parse_bookmark(place)
        self._reading_at = parse_reading_place(place)
        self._on_page = parse_page_place(place)
        self._name_the_page_in_view()

    @property
    def reading_at(self) -> int:
        """The letter of the book at the top of its pane."""
        book = self.book
        if book and book.text.is_scanned and self._on_page:
            return offset_of(book.text, self._on_page)
        return self._reading_at

    @reading_at.setter
    def reading_at(self, offset: int) -> None:
        book = self.book
        if offset != self.reading_at or not self._on_page:  # a page that is still missing keeps the place within it
            self._on_page = place_at(book.text, offset) if book and book.text.is_scanned else None
        self._reading_at = offset
        self._name_the_page_in_view()

    def _name_the_page_in_view(self) -> None:
        """Have the pages near the reading place recognised first."""
        if self.source.document and self._on_page:
            self.source.document.page_in_view = self._on_page.page

    @property
    def book(self) -> Book | None:
        return self.collection.stored.source.book

    @property
    def printed_file(self) -> DocumentFile | None:
        """The PDF or the pictures whose pages can be shown, or None for any other kind of document."""
        origins = self.book.text.origins if self.book else ()
        return self.source.document if origins and origins[-1][1].page else None

    @property
    def is_scan(self) -> bool:
        """Whether the text has been recognised in pictures of pages."""
        return self.book is not None and self.book.text.is_scanned

    @property
    def is_score_sheet(self) -> bool:
        """Whether all that was read is handwritten score sheets."""
        book = self.book
        if not book or not book.text.is_scanned or book.text.pictures:
            return False
        return all(origin.cell for _, origin in book.text.origins if origin.box[2]) and book.text.has_score_sheets

    @property
    def source_diagram(self) -> Diagram | None:
        """The book's diagram that the position on the board, or else its game, was read from."""
        return (self.book.diagram_at(self.node) or self.book.diagram_at(self.game.root)) if self.book else None

    @property
    def chosen_ids(self) -> Order:
        """The ids of the games that are selected in the list, or else of the one on the board."""
        return self.listing.selected.among(self.collection.order) or _only(self.id)

    # The games

    @property
    def source(self) -> Source:
        """The file or text that the games are read from, with its encoding and the options in use."""
        return self.collection.stored.source

    @property
    def contents(self) -> Contents:
        """The games as they are now. Edits replace this object, so a background task may read it."""
        return self.collection.contents

    @property
    def game_count(self) -> int:
        return len(self.collection)

    @property
    def is_modified(self) -> bool:
        """Whether there are changes that have not been saved."""
        return self.collection.is_modified

    @property
    def was_rearranged(self) -> bool:
        """Whether games have been added, deleted or moved since the file was opened."""
        return any(isinstance(step, OrderStep) for step in self.collection.history.done)

    @property
    def can_undo(self) -> bool:
        return bool(self.collection.history.done)

    @property
    def can_redo(self) -> bool:
        return bool(self.collection.history.undone)

    def number_of(self, id: int) -> int | None:
        """Return the number of a game in the file, counted from 1, or None if the game is not there."""
        place = self.collection.order.place_of(id)
        return None if place is None else place + 1

    def undo(self) -> Step:
        """Take the last change back, and return it."""
        return self._followed(self.collection.undo())

    def redo(self) -> Step:
        """Make the last undone change again, and return it."""
        return self._followed(self.collection.redo())

    def add_games(self, name: str, games: list[RawGame], before: int | None = None) -> None:
        """Add games before the game with this id, or at the end. `name` is what Undo calls the change."""
        self.follow(self.collection.add(name, games, before=before))

    def delete_games(self, name: str, ids: Order) -> int:
        """Delete these games, and return how many they were. `name` is what Undo calls the change."""
        step = self.collection.delete(name, ids)
        self.follow(step)
        return len(step.ids)

    def move_games(self, ids: Order, before: int | None) -> int:
        """Put these games before the game with this id, or at the end, and return how many they were."""
        step = self.collection.move(ids, before)
        self.follow(step)
        return len(step.ids)

    def _followed(self, step: Step) -> Step:
        """Show what a step has led to, and return the step."""
        self.follow(step)
        return step

    def record_in(self, journal: Journal, step: Step | None) -> None:
        """Write the unsaved changes, of which `step` is the latest, to the journal for crash recovery."""
        journal.record(self.collection, step)

    # Loading

    @property
    def is_loading(self) -> bool:
        """Whether more games are still being looked for in the file."""
        return self.loader.filling

    @property
    def is_busy(self) -> bool:
        """Whether games are being looked for, or one is being read for the board."""
        return self.loader.busy

    @property
    def loading_progress(self) -> float:
        return self.loader.progress

    @property
    def is_read_to_end(self) -> bool:
        """Whether the search for games has reached the end of the file."""
        return self.collection.stored.ended

    @property
    def is_read_in_part(self) -> bool:
        """Whether damage to the file, or Cancel, has kept some of its games from being read."""
        if self.book and self.book.is_draft and self.is_read_to_end:
            return True
        return bool(self.collection.stored.failure or self.source.content.damage)

    @property
    def explored_ids(self) -> Order | array[int] | None:
        """The games that the Explorer counts, which fit all filters but the position; None until they are known."""
        return None if self.is_loading else self.listing.explored

    def start_loading(self) -> None:
        """Begin to look for the games, unless that has begun already."""
        if not self.loader.started:
            self.loader.start()

    def stop_loading(self) -> None:
        """Stop reading. Of a scan, the games are then read from the pages that have been recognised."""
        if self.book and self.book.is_draft and self.is_scan:
            self.replace(Collection(self.read_again(self.source.options)))
        else:
            self.loader.stop()

    def read_to_end(self) -> Work[None]:
        """Return the work of finding all games. Call `take_found_games` once it is done."""
        return self.collection.stored.fill()

    def take_found_games(self) -> None:
        """Add the games that have been found so far to the collection."""
        self.collection.catch_up()

    def read_appended(self) -> Work[StoredGames]:
        """Return the work of finding all games, with any that were appended to the file. `grow` takes its result."""
        return self.collection.stored.up_to_date()

    def show_game(self, id: int) -> None:
        """Read a game in the background, and then put it on the board."""
        self.loader.show_game(id)

    def show_move_of(self, id: int, address: list[int]) -> None:
        """Show a game at the move with this address."""
        self.loader.show_game(id, address)

    def show_game_at_once(self, id: int) -> None:
        """Put a short game on the board, for a command that follows."""
        self.loader.stay()
        game = self.collection.game(id)
        self.show(Place(id, game, game.root))

    def stay(self) -> None:
        """Keep the game on the board from being replaced by one that is still being loaded."""
        self.loader.stay()

    def open_again(self, options: Options) -> StoredGames:
        """Open the same file or pasted text with these options, and return its games, which are still to be found."""
        options = options._replace(code_page=None)
        return open_games(self.path, options) if self.path else games_of_text(self.title, self.text or "", options)

    def read_again(self, options: Options) -> StoredGames:
        """Return the book's games, still to be found, under other corrections. A scan keeps the text that it has."""
        if self.is_scan and self.source.document:
            return ListedGames(self.source.with_the_same_text(options), self.collection.stored.version)
        return self.open_again(options)

    def close(self) -> None:
        """Cancel the loading and searching that are under way."""
        self.listing.cancel()
        self.loader.cancel()

    # Moving about

    def here(self) -> Place:
        """Return the current game and move for an edit, and keep loading from replacing them."""
        self.loader.stay()
        return Place(self.id, self.game, self.node)

    def here_in_the_game(self) -> Place:
        """Return the place for an edit of the whole game, which must not keep a line that is only being tried."""
        return self.here()._replace(node=self.way_back or self.node)

    def show(self, place: Place, touched: list[Node] | None = None, by_user: bool = True) -> None:
        """Put a game on the board at a move. `touched` lists the moves that an edit has just changed."""
        is_same_game = place.game is self.game
        self.is_users_place = by_user
        if place.id != self.id:
            self._defies_orientation = False
        self.id, self.game, self.node = place
        branches = self.scratch.rebuild()
        self.cursor = Cursor(self.game)
        self.anchor = None
        self._coach = None
        if self.id not in self.listing.selected:
            self.listing.selected = _only(self.id)
        if is_same_game and (touched is not None or branches):
            self.game_edited.emit([*(touched or ()), *branches])
        self.game_changed.emit()
        self.node_changed.emit()

    def show_printed(self, game: Game, node: Node) -> None:
        """Show a move of the book, which may be in no game of the list if the book only mentions it."""
        self.loader.stay()
        self.loader.bookmark = None
        if game is self.game:
            self.go_to(node)
        else:
            stored = self.collection.stored
            ids = self.collection.contents.stored_ids
            id = next((id for position, id in enumerate(ids) if stored.game(position) is game), NO_GAME)
            self.show(Place(id if id in self.collection.order else NO_GAME, game, node))

    def step_game(self, step: int) -> None:
        """Show the next or the previous game of the list."""
        id = self.listing.neighbour(self.id, step)
        if id is not None:
            self.listing.selected = Order.of([id])
            self.loader.show_game(id)

    def go_to(self, node: Node | None, extend: bool = False) -> None:
        """Make `node` the current move; None stays at the current one. With `extend`, the selection reaches to it."""
        if self.has_game:
            self.loader.bookmark = None
        self.anchor = (self.anchor or self.node) if extend else None
        self.node = node or self.node
        self.is_users_place = True
        self.node_changed.emit()

    def browse_move(self, move: chess.Move) -> None:
        """Show a move on the board only. It is neither an edit nor a scratch line, so it is not saved."""
        self.go_to(self.scratch.tree.child(self.node, move) or follow(self.node, move))

    def back(self, extend: bool = False) -> None:
        """Go to the previous move."""
        self.go_to(self.node.parent, extend)

    def forward(self, extend: bool = False) -> None:
        """Go to the next move of the current line."""
        self.go_to(next(iter(self.node.children or self.scratch.tree.after(self.node)), None), extend)

    def to_end(self, extend: bool = False) -> None:
        """Go to the last move of the current line."""
        self.go_to(end_of_line(self.node), extend)

    def flip(self) -> None:
        """Turn the board round."""
        if self._own_side is None:
            self.is_turned = not self.is_turned
        else:
            self._defies_orientation = not self._defies_orientation
        self.state_changed.emit()

    def orient(self, is_turned: bool) -> None:
        """Show the board from the game's own side, if it has one, or else from Black's if `is_turned`."""
        self.is_turned = is_turned
        self._defies_orientation = False
        self.state_changed.emit()

    def selection(self) -> list[Node]:
        """Return the moves that the user has selected."""
        return moves_between(self.anchor, self.node) if self.anchor else []

    # Following the collection

    def edit(self, name: str, place: Place, edit: Edit) -> None:
        """Apply an edit to the game at `place`. `name` is what Undo calls it."""
        if place.id in self.collection.order:
            self.follow(self.collection.edit(name, place, edit))
        elif self.book:
            self.failed.emit(ReadError(EditFault.ONLY_MENTIONED()))

    def edit_in_passing(self, name: str, id: int, edit: Edit) -> None:
        """Apply an edit to a whole game, and leave the user's place and selection as they are."""
        game = self.collection.game(id)
        step = self.collection.edit(name, Place(id, game, game.root), edit)
        self.altered.emit(step)
        if game is self.game:
            self.show(Place(id, game, self.node), step.change.touched, by_user=self.is_users_place)
        if any(self.listing.wanted):
            self.listing.refresh()
        self.state_changed.emit()

    def play(self, place: Place, move: chess.Move) -> None:
        """Follow the move if it is there. Else add it to a game that is being entered, or to a scratch line."""
        known = self.scratch.tree.child(place.node, move)
        if known:
            if place.game is self.game:
                self.go_to(known)
        elif self._is_entering(place) or place.id not in self.collection.order:
            if not place.game.root.children:
                self._entered.add(place.id)
            self.edit(tr_noop("Move"), place, add_move(move))
        elif place.game is self.game:
            self.scratch.add_move(place.node, move)

    def _is_entering(self, place: Place) -> bool:
        """Return whether a move at this place belongs to a new game, or to the end of an unfinished one."""
        if place.id in self._entered or not place.game.root.children:
            return True
        return place.game.tags.get("Result", "*") == "*" and place.node is end_of_line(place.game.root)

    def follow(self, step: Step) -> None:
        """Show what a step that was done or undone has led to."""
        self.altered.emit(step)
        self.loader.stay()
        if isinstance(step, GameStep):
            place = Place(step.id, step.change.game, step.node)
            self.scratch.take_back(place)
            self.show(place, step.change.touched)
            if step.change.changed_tags or any(self.listing.wanted.beyond_tags):
                self.listing.refresh()
        else:
            self._follow_order(step.ids.among(self.collection.order), step.other_order)
        self.state_changed.emit()

    def _follow_order(self, arrived: Order, former: Order) -> None:
        """Select and show the right game after games were added, moved or deleted."""
        order = self.collection.order
        shown = self.id
        if arrived and shown not in arrived:
            shown = arrived[0]
        elif shown not in order:  # the next that the list has, or else the last
            listed = self.listing.ids_in(range(len(self.listing.ids)))
            listed = listed if shown in listed else former
            later = listed.part(listed.place_of(shown) or 0).among(order)
            rest = listed.among(order) or order
            if later:
                shown = later[0]
            elif rest:
                shown = rest[len(rest) - 1]
            else:
                shown = NO_GAME
        if self.has_game and self.id not in order:
            self.show(_no_game())
        self.listing.selected = arrived or _only(shown)
        self.listing.refresh()
        if shown != self.id:
            self.loader.show_game(shown)

    def grow(self, stored: StoredGames) -> None:
        """Take in the games that were appended to the file, as `StoredGames.up_to_date` gave them."""
        collection = self.collection
        before = self.collection.contents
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
        """Go on with the file that has just been saved, which holds the games with these ids."""
        former = self.collection.order
        self.text = None
        self.collection.take_saved(stored, ids)
        self.altered.emit(None)
        if ids == former:
            self.listing.refresh()
        else:
            self._follow_order(Order(), former)
        self.game_changed.emit()
        self.state_changed.emit()

    def take_saved_copy(self, copy: FileVersion | None) -> None:
        """Count a book's edits as saved, in the PGN file `copy`, while the book stays in its tab."""
        self.saved_copy = copy
        self.collection.take_as_saved()
        self.altered.emit(None)
        self.state_changed.emit()

    def replace(self, collection: Collection) -> None:
        """Show a collection that was read anew, at the same place as before."""
        bookmark = self.bookmark
        meanwhile = _no_game()
        if self.is_score_sheet:  # it is decoded anew after every answer, so its board must not flash to the start
            meanwhile.game.tags = {"FEN": self.position.board.fen()}
        self.close()
        self.scratch.restore(self.scratch.stored())
        self._entered.clear()
        self.collection = collection
        self.loader = Loader(self, bookmark)
        self._name_the_page_in_view()
        self.listing.use(collection)
        self.altered.emit(None)
        self.show(meanwhile, by_user=False)
        self.loader.start()
        self.state_changed.emit()


def _only(id: int) -> Order:
    """Return the selection of this one game, which is empty for NO_GAME."""
    return Order() if id == NO_GAME else Order.of([id])


def _no_game() -> Place:
    """Return the place of a document that shows no game."""
    game = Game()
    return Place(NO_GAME, game, game.root)
