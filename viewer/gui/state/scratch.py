"""The scratch lines of one tab: trying a move, keeping a line, and what is stored of them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import chess

from viewer.base.translation import tr_noop
from viewer.desktop.open_tabs import StoredLine
from viewer.game.changes import Change
from viewer.game.problems import ReadError
from viewer.game.record import Game, Node, loose_moves_to
from viewer.game.scratch import ScratchLine, ScratchTree, lines_from, moves_to, with_line, without_move
from viewer.library.collection import Place
from viewer.library.contents import Contents
from viewer.library.index.file_version import FileChanged

if TYPE_CHECKING:
    from viewer.gui.state.document import Document

_KEEPING = tr_noop("Kept Line")
_GAMES_NEARBY = 200  # on each side, among which a line's game is looked for in a file that has changed


def _heading(tags: Mapping[str, str]) -> str:
    """Return what tells a game from its neighbours, in the letters that stay the same in any encoding."""
    values = (tags.get(name, "") for name in ("White", "Black", "Event", "Date", "Round"))
    return re.sub("[^A-Za-z0-9]", "", "".join(values))


def _attach(tree: ScratchTree, change: Change) -> None:
    """Add the first move of each scratch line to the move that it follows."""
    for parent, firsts in tree.branches.items():
        change.touch(parent).children.extend(firsts)


class Scratch:
    """The moves that were tried in a document's games. They are no edits until they are kept."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._lines: dict[int, list[ScratchLine]] = {}  # by the id of their game
        self._headings: dict[int, str] = {}  # as the file has them, by id
        self._waiting: list[StoredLine] = []  # for their games to be found in the file
        self.tree = ScratchTree(document.game)  # of the game on the board

    @property
    def is_on_the_board(self) -> bool:
        """Whether the current move is one of a scratch line."""
        return self._document.node in self.tree

    @property
    def has_lines(self) -> bool:
        """Whether any game has a scratch line."""
        return bool(self._waiting) or any(self._lines.values())

    def stored(self) -> list[StoredLine]:
        """Return the lines as the tab stores them."""
        ids = self._document.contents.stored_ids
        stored = list(self._waiting)
        for id, lines in self._lines.items():
            position = ids.place_of(id)
            if position is not None:
                stored += [StoredLine(position, self._headings.get(id, ""), line) for line in lines]
            elif id in self._document.contents.order:
                stored += [StoredLine(id, self._added_heading(id), line, is_added=True) for line in lines]
        return stored

    def _added_heading(self, id: int) -> str:
        """Return the heading that a game had when it was added, whatever has been edited since."""
        added = self._document.contents.added_games
        return _heading(added.tags(id)) if id in added else ""

    def restore(self, stored: list[StoredLine]) -> None:
        """Take these lines in the place of all others. Each appears when its game is next shown."""
        self._lines = {}
        self._headings = {}
        self._waiting = list(stored)

    def _take_waiting(self) -> None:
        """Give the stored lines to those of their games that have been found."""
        waiting, self._waiting = self._waiting, []
        for stored in waiting:
            id = self._game_of(stored)
            if id is not None:
                self._lines.setdefault(id, []).append(stored.line)
                self._headings[id] = stored.heading
            elif not self._has_all_games:
                self._waiting.append(stored)

    @property
    def _has_all_games(self) -> bool:
        """Whether every game of the file has been found."""
        document = self._document
        return document.loader.started and not document.is_loading and document.is_read_to_end

    def _game_of(self, stored: StoredLine) -> int | None:
        """Return the id of a line's game, which another program may have moved, or None if it is not there."""
        contents = self._document.contents
        if stored.is_added:
            id = stored.position
            return id if id in contents.added_ids and self._added_heading(id) == stored.heading else None
        reach = _GAMES_NEARBY if self._has_all_games else 0
        positions = range(max(0, stored.position - reach), min(len(contents.stored_ids), stored.position + reach + 1))
        with suppress(ReadError):  # the file has changed once more
            for position in sorted(positions, key=lambda other: abs(other - stored.position)):
                if _heading(contents.stored.tags(position)) == stored.heading:
                    return contents.stored_ids[position]
        return None

    def _note_heading(self, id: int) -> None:
        """Remember a game's heading now, since the file may have changed by the time that its lines are stored."""
        contents = self._document.contents
        position = contents.stored_ids.place_of(id)
        if position is not None:
            with suppress(ReadError):
                self._headings[id] = _heading(contents.stored.tags(position))

    def find_games(self) -> None:
        """Show the lines whose games could be found only in the whole file."""
        if self._waiting:
            self._document.game_edited.emit(self.rebuild())

    def rebuild(self) -> list[Node]:
        """Hang the lines on the current game anew, and return the game's moves at which they left or now leave it."""
        document = self._document
        former = self.tree
        self._take_waiting()
        self.tree = ScratchTree(document.game, self._lines.pop(document.id, ()))
        if self.tree.lines:
            self._lines[document.id] = self.tree.lines
        same_move = self.tree.find(moves_to(document.node))
        if document.node in former or (same_move in self.tree and same_move.depth == document.node.depth):
            document.node = same_move
        return [node for node in former.branches | self.tree.branches if not loose_moves_to(node)]

    def add_move(self, node: Node, move: chess.Move) -> None:
        """Play a move after `node` in a scratch line, and go to it."""
        loose = loose_moves_to(node)
        shared = loose[0].depth - 1 if loose else node.depth
        line = ScratchLine(shared, (*moves_to(node), move))
        self._replace_lines(with_line(self.tree.lines, line))
        self._document.go_to(self.tree.find(line.moves))

    def delete_from(self, node: Node) -> None:
        """Remove a scratch move and all after it."""
        self._replace_lines(without_move(self.tree.lines, node))
        self._document.go_to(None)

    def discard(self) -> None:
        """Remove the whole scratch line that holds the current move."""
        self.delete_from(loose_moves_to(self._document.node)[0])

    def _replace_lines(self, lines: list[ScratchLine]) -> None:
        """Give the current game these lines, and tell the panes."""
        document = self._document
        self._lines[document.id] = lines
        self._note_heading(document.id)
        document.game_edited.emit(self.rebuild())
        document.scratch_changed.emit()

    def take_back(self, place: Place) -> None:
        """Make a scratch line again of the moves that an undo has taken out of the game."""
        loose = loose_moves_to(place.node)
        book = self._document.book
        if loose and not (book and book.mention_of(loose[0])):
            self._note_heading(place.id)
            self._lines.setdefault(place.id, []).extend(lines_from(loose[0]))

    def keep(self) -> None:
        """Make the scratch line that holds the current move a part of the game."""
        document = self._document
        document.edit(_KEEPING, document.here(), lambda _, node: node)  # any edit takes in the moves that lead to it

    def games_with_lines(self) -> dict[int, Game]:
        """Return the games that have scratch lines, by id, except those that a changed file no longer gives."""
        collection = self._document.collection
        self._take_waiting()
        games = {}
        for id, lines in self._lines.items():
            if id in collection.order:
                with suppress(FileChanged):
                    game = collection.game(id)
                    if ScratchTree(game, lines).branches:
                        games[id] = game
        return games

    def count(self) -> int:
        """Return how many scratch lines saving would write, in all games."""
        trees = [ScratchTree(game, self._lines[id]) for id, game in self.games_with_lines().items()]
        firsts = [first for tree in trees for branch in tree.branches.values() for first in branch]
        return len(self._waiting) + sum(len(lines_from(first)) for first in firsts)

    @contextmanager
    def attached_to(self, games: Mapping[int, Game]) -> Iterator[Contents]:
        """Give the contents with the lines in these games, for writing only. No edit is recorded, and none remains."""
        contents = self._document.contents
        changes = {id: Change(game) for id, game in games.items()}
        try:
            for id, change in changes.items():
                _attach(ScratchTree(change.game, self._lines[id]), change)
            yield contents._replace(edited={**contents.edited, **games})
        finally:
            for change in changes.values():
                change.swap()

    def keep_in(self, games: Mapping[int, Game]) -> None:
        """Make the scratch lines of these games a part of them, and stay at the current move."""
        for id, game in games.items():
            self._keep_lines_of(id, game)

    def _keep_lines_of(self, id: int, game: Game) -> None:
        """Make one game's scratch lines a part of it, in one step that can be undone."""
        document = self._document
        tree = ScratchTree(game, self._lines.pop(id))

        def attach(change: Change, node: Node) -> Node:
            """Add the lines, and stay at the same move."""
            _attach(tree, change)
            return node

        step = document.collection.edit(_KEEPING, Place(id, game, game.root), attach)
        document.altered.emit(step)
        if id == document.id:
            document.show(document.here(), step.change.touched)
        document.state_changed.emit()
