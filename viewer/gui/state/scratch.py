"""The scratch lines of one tab: trying a move, keeping a line, and what is stored of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import chess

from viewer.base.translation import tr_noop
from viewer.desktop.open_tabs import StoredLine
from viewer.game.changes import Change
from viewer.game.record import Node, loose_moves_to
from viewer.game.scratch import ScratchLine, ScratchTree, lines_from, moves_to, with_line, without_move
from viewer.library.collection import Place

if TYPE_CHECKING:
    from viewer.gui.state.document import Document

_KEEPING = tr_noop("Kept Line")


class Scratch:
    """The moves that were tried in a document's games. They are no edits until they are kept."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._lines: dict[int, list[ScratchLine]] = {}  # by the id of their game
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
                stored += [StoredLine(position, line) for line in lines]
        return stored

    def restore(self, stored: list[StoredLine]) -> None:
        """Take these lines in the place of all others. Each appears when its game is next shown."""
        self._lines = {}
        self._waiting = list(stored)

    def _take_waiting(self) -> None:
        """Give the stored lines to those of their games that have been found."""
        ids = self._document.contents.stored_ids
        for position, line in self._waiting:
            if position < len(ids):
                self._lines.setdefault(ids[position], []).append(line)
        self._waiting = [stored for stored in self._waiting if stored.position >= len(ids)]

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
        document.game_edited.emit(self.rebuild())
        document.scratch_changed.emit()

    def take_back(self, place: Place) -> None:
        """Make a scratch line again of the moves that an undo has taken out of the game."""
        loose = loose_moves_to(place.node)
        if loose and not self._document.book:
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
