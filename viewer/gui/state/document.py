"""One open file: its games, the current game and move, and its edits. Panes talk to it, never to one another."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import chess
from PySide6.QtCore import QObject, Signal

from viewer.game import edits
from viewer.game.cursor import Cursor
from viewer.game.problems import Problem, ReadError
from viewer.game.provenance import needs_position
from viewer.game.record import (
    Game,
    Node,
    address_of,
    end_of_line,
    node_at,
    path_to,
    variation_start,
)
from viewer.gui.state.listing import Listing
from viewer.gui.state.tasks import Task, in_one_step
from viewer.library.index.stored_games import StoredGames
from viewer.notation.core.position import Position
from viewer.reading.options import Options

_AT_ONCE = 0.07  # seconds that the window waits for a game before it goes on without it


class Document(QObject):
    games_changed = Signal()  # more games were found, or the search for them ended
    game_changed = Signal()
    node_changed = Signal()
    state_changed = Signal()  # the name, the unsaved edits or the board's orientation
    failed = Signal(Exception)

    def __init__(self, library: StoredGames, options: Options, text: str | None = None) -> None:
        super().__init__()
        self.library, self.options = library, options
        self.text = text  # what was pasted, if there is no file
        self.listing = Listing(library, self.games_changed.emit, self.failed.emit)
        self.number = -1  # of the current game; -1 until there is one
        self.game = Game()
        self.cursor, self.node = Cursor(self.game), self.game.root
        self.anchor: Node | None = None  # where a selection began
        self.flipped = False
        self.progress = 0.0
        self.history = edits.History()
        self._changed: dict[int, Game] = {}  # every game that the history has touched, as it is now
        self._saved: dict[int, Game] = {}  # the same games as the file has them
        self._wanted: tuple[int, list[int]] | None = None
        self._filling: Task | None = None
        self._loading: Task | None = None

    @property
    def path(self) -> Path | None:
        return self.library.path

    @property
    def title(self) -> str:
        return self.library.source.name

    @property
    def filling(self) -> bool:
        return bool(self._filling and self._filling.active)

    @property
    def unsaved(self) -> dict[int, Game]:
        return {number: game for number, game in self._changed.items() if game is not self._saved.get(number)}

    @property
    def position(self) -> Position:
        return self.cursor.at(self.node)

    @property
    def problems(self) -> list[Problem]:
        return self.game.problems + self.library.problems

    def tags(self, number: int) -> dict[str, str]:
        return self._changed[number].tags if number in self._changed else self.library.tags(number)

    def needs_position(self, number: int) -> bool:
        return needs_position(self._changed[number]) if number in self._changed else self.library.needs_position(number)

    def game_reader(self) -> Callable[[int], Game]:
        """Gives any game as it is now, in any thread."""
        changed, library = dict(self._changed), self.library
        return lambda number: changed.get(number) or library.game(number)

    # Finding the games

    def start(self, number: int = 0, address: list[int] | None = None) -> None:
        """Find the games, and show game `number` as soon as it is there."""
        self._wanted = (number, address or []) if self.number < 0 else None
        self._filling = Task(self.library.fill(), self._filled, self._found_more, self._fill_failed, (ReadError,))
        self._filling.start(_AT_ONCE, for_first_step=True)

    def stop_work(self) -> None:
        """Stop looking for more games or, if that is done, stop filtering them."""
        if self._filling and self.filling:
            self._filling.cancel()
            self._filled(None)
        else:
            self.listing.stop()

    def _found_more(self, progress: float) -> None:
        self.progress = progress or 0
        if self._wanted == (0, []):  # a book opens on its first game that has a board to show
            playable = (number for number in range(len(self.library)) if not self.needs_position(number))
            if (first := next(playable, None if self.filling else 0)) is not None:
                self.show_game(first)
        elif self._wanted and self._wanted[0] < len(self.library):
            self.show_game(*self._wanted)
        elif self._wanted and self.number < 0 and len(self.library):
            wanted = self._wanted
            self.show_game(0)
            self._wanted = wanted
        self.listing.catch_up(finished=not self.filling)

    def _filled(self, _: object) -> None:
        self._found_more(1)
        self._wanted = None

    def _fill_failed(self, error: Exception) -> None:
        self._filled(None)
        self.failed.emit(error)

    def replace_library(self, library: StoredGames, keep_games: bool) -> None:
        """After a save the games are the same ones; after a reload they may not be."""
        place = (max(0, self.number), address_of(self.node))
        self.close()
        self.library = library
        self.listing.use(library)
        if keep_games:
            self._saved, self.text = dict(self._changed), None
        else:
            self._changed, self._saved, self.history, self.number = {}, {}, edits.History(), -1
            self._show(-1, Game(), [])
        self.start(*place)
        self.state_changed.emit()

    def close(self) -> None:
        self.listing.cancel()
        for task in (self._filling, self._loading):
            if task:
                task.cancel()

    # Moving about

    def show_game(self, number: int, address: list[int] | None = None) -> None:
        if not 0 <= number < len(self.library):
            return
        self._wanted = None
        if self._loading:
            self._loading.cancel()
        read = self.game_reader()
        self._loading = Task(
            in_one_step(lambda: read(number)),
            lambda game: self._show(number, game, address or []),
            failed=self.failed.emit,
            expected=(ReadError,),
        )
        self._loading.start(_AT_ONCE)

    def step_game(self, step: int) -> None:
        """Show the next or the previous game of the list."""
        if (number := self.listing.neighbour(self.number, step)) is not None:
            self.show_game(number)

    def _show(self, number: int, game: Game, address: list[int]) -> None:
        self.number, self.game, self.cursor = number, game, Cursor(game)
        self.node, self.anchor = node_at(game.root, address), None
        self.game_changed.emit()
        self.node_changed.emit()

    def go_to(self, node: Node, extend: bool = False) -> None:
        """With `extend`, the selection grows or shrinks to `node`."""
        self._wanted = None
        self.anchor = (self.anchor or self.node) if extend else None
        self.node = node
        self.node_changed.emit()

    def back(self, extend: bool = False) -> None:
        self.go_to(self.node.parent or self.node, extend)

    def forward(self, extend: bool = False) -> None:
        self.go_to(self.node.children[0] if self.node.children else self.node, extend)

    def to_end(self, extend: bool = False) -> None:
        self.go_to(end_of_line(self.node), extend)

    def next_variation(self) -> Node | None:
        """The next alternative to this move or, if there is none, the first alternative to the next."""
        siblings = self.node.parent.children if self.node.parent else [self.node]
        choices = siblings[siblings.index(self.node) + 1 :] or self.node.children[1:]
        return choices[0] if choices else None

    def enter_variation(self) -> None:
        self.go_to(self.next_variation() or self.node)

    def leave_variation(self) -> None:
        start = variation_start(self.node)
        self.go_to(start.parent.children[0] if start and start.parent else self.node)

    def flip(self) -> None:
        self.flipped = not self.flipped
        self.state_changed.emit()

    def selection(self) -> list[Node]:
        """The moves from the anchor to the current move or, if they are on different lines, from where those part."""
        if not self.anchor:
            return []
        first, second = path_to(self.anchor), path_to(self.node)
        shared = sum(one is other for one, other in zip(first, second, strict=False))
        if shared == min(len(first), len(second)):
            return max(first, second, key=len)[max(0, shared - 1) :]
        return second[shared:]

    # Editing

    def edit(self, name: str, edit: edits.Edit) -> None:
        if self.number < 0:
            return
        if self.number not in self._changed:
            self._saved[self.number] = self.game
        step = self.history.apply(name, self.number, self.game, self.node, edit)
        self._put(step.number, step.after, step.address_after)

    def play(self, move: chess.Move) -> None:
        """Follow the move if the game has it here; else add it."""
        if known := next((child for child in self.node.children if child.move == move), None):
            self.go_to(known)
        else:
            self.edit("Move", edits.add_move(move))

    def undo(self) -> None:
        step = self.history.undo()
        self._put(step.number, step.before, step.address_before)

    def redo(self) -> None:
        step = self.history.redo()
        self._put(step.number, step.after, step.address_after)

    def restore(self, games: dict[int, Game]) -> None:
        """Take games that were never saved as edits."""
        self._changed |= games
        self._put(min(games), games[min(games)], [])

    def _put(self, number: int, game: Game, address: list[int]) -> None:
        if self._loading:
            self._loading.cancel()
        self._changed[number], self._wanted = game, None
        self._show(number, game, address)
        self.state_changed.emit()
