"""The scratch lines of one tab: trying a move, keeping a line, and what is stored of them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

import chess

from viewer.base.translation import tr_noop
from viewer.desktop.open_tabs import StoredLine
from viewer.game.changes import Change
from viewer.game.problems import ReadError
from viewer.game.record import Node, loose_moves_to
from viewer.game.scratch import ScratchLine, ScratchTree, lines_from, moves_to, with_line, without_move
from viewer.library.collection import Place

if TYPE_CHECKING:
    from viewer.gui.state.document import Document

_KEEPING = tr_noop("Kept Line")
_GAMES_NEARBY = 200  # on each side, among which a line's game is looked for in a file that has changed


def _heading(tags: Mapping[str, str]) -> str:
    """Return what tells a game from its neighbours, in the letters that stay the same in any encoding."""
    values = (tags.get(name, "") for name in ("White", "Black", "Event", "Date", "Round"))
    return re.sub("[^A-Za-z0-9]", "", "".join(values))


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
        return stored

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

    def try_move(self, node: Node, move: chess.Move) -> None:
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

    def keep_all(self) -> None:
        """Make every scratch line a part of its game, and stay at the current move."""
        document = self._document
        self._take_waiting()
        for id in [id for id in self._lines if id in document.collection.order]:
            self._keep_lines_of(id)

    def _keep_lines_of(self, id: int) -> None:
        """Make one game's scratch lines a part of it, in one step that can be undone."""
        document = self._document
        game = document.collection.game(id)
        tree = ScratchTree(game, self._lines.pop(id))
        if not tree.branches:
            return

        def attach(change: Change, node: Node) -> Node:
            """Add the first move of each line to the move that it follows."""
            for parent, firsts in tree.branches.items():
                change.touch(parent).children.extend(firsts)
            return node

        step = document.collection.edit(_KEEPING, Place(id, game, game.root), attach)
        document.altered.emit(step)
        if id == document.id:
            document.show(document.here(), step.change.touched)
        document.state_changed.emit()
