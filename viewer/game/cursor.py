"""One board that travels through a game's tree, so that no step replays the game."""

from __future__ import annotations

import chess

from viewer.game.record import Game, Node, end_of_line
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.position import Position


class Cursor:
    """One board that gives the position at any move of a game, by taking back and playing the moves in between."""

    def __init__(self, game: Game, start: chess.Board | None = None) -> None:
        """`start` spares reading the game's FEN."""
        self._position = Position(start.copy(stack=False) if start else game.board())
        self._node = game.root
        self.first_ply = self._position.board.ply()

    def at(self, node: Node) -> Position:
        """Return the position after `node`, which is valid until the next call."""
        here, position = self._node, self._position
        if node.parent is here:
            position.push(node.move)
        elif node is not here:
            descent, there = [], node
            while here is not there:
                if here.depth >= there.depth:
                    assert here.parent
                    position.pop()
                    here = here.parent
                else:
                    assert there.parent
                    descent.append(there.move)
                    there = there.parent
            for move in reversed(descent):
                position.push(move)
        self._node = node
        return position

    def facts(self, node: Node) -> MoveFacts:
        """Return what a notation needs to know in order to write this move."""
        assert node.parent
        return MoveFacts(self.at(node.parent), node.move, quiet=node.san is not None and node.san[-1] not in "+#")

    def ply(self, node: Node) -> int:
        """Return 0 for White's first move, 1 for Black's, and so on, counting as the move numbers do."""
        return self.first_ply + node.depth - 1


def move_number(ply: int) -> str:
    """Return "7." for White's seventh move, and "7..." for Black's."""
    return f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"


def result_on_the_board(game: Game) -> str:
    """Return the result if the main line ends in mate or stalemate, and else "*"."""
    return result_of_position(Cursor(game).at(end_of_line(game.root)).board) if game.root.children else "*"


def result_of_position(board: chess.Board) -> str:
    """Return the result if there is no legal move, and else "*"."""
    return "*" if any(board.legal_moves) else board.result()
