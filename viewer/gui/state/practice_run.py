"""What every kind of practice shares: it takes the user's moves in the place of the game, until it is ended."""

from __future__ import annotations

import chess
from PySide6.QtCore import QObject, Signal

from viewer.game.guesses import Guess
from viewer.game.record import Node
from viewer.gui.state.workspace import Workspace


class PracticeRun(QObject):
    """One run of practice in the active document, with the user's side at the bottom of the board."""

    changed = Signal()
    asked = Signal()  # a new question, or a new game

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.document = workspace.document
        self._game = self.document.game
        self._node = self.document.node  # the move that the practice has come to
        self._was_turned = self.document.is_turned
        self.solver = chess.WHITE
        self.is_done = False
        self.verdict = ""
        self.guess_was: Guess | None = None
        self.document.game_changed.connect(self._take_new_game)
        self.document.state_changed.connect(self._follow_the_board)
        workspace.practice = self

    @property
    def is_asking(self) -> bool:
        """Whether it is the user's turn to move."""
        raise NotImplementedError

    def guess(self, move: chess.Move) -> None:
        """Take a move of the user's."""
        raise NotImplementedError

    def play_the_reply(self) -> None:
        """Play the other side's reply at once, if it is known and only waits for the eye."""

    def end(self) -> None:
        """Stop, and turn the board back as it was."""
        self.document.game_changed.disconnect(self._take_new_game)
        self.document.state_changed.disconnect(self._follow_the_board)
        self._workspace.practice = None
        self.document.orient(self._was_turned)
        self.document.go_to(None)
        self.deleteLater()

    def _take_new_game(self) -> None:
        """Go on in the game that has just come on the board."""
        raise NotImplementedError

    def _change_sides(self) -> None:
        """Let the user play the other side."""
        raise NotImplementedError

    @property
    def _solver_is_on_top(self) -> bool:
        return self.document.flipped == (self.solver == chess.WHITE)

    def _take_side(self, side: chess.Color) -> None:
        """Give the user this side in the game on the board, and put it at the bottom."""
        self._game = self.document.game
        self.solver = side
        if self._solver_is_on_top:
            self.document.flip()

    def _go_to(self, node: Node) -> None:
        """Put a move on the board, as the one that the practice has come to."""
        self._node = node
        self.document.go_to(node)

    def _keep_the_place(self) -> None:
        """Return to the practice's move, after a click in the list or an edit has shown its game at another."""
        if not self.is_done and self.document.node is not self._node:
            self.document.go_to(self._node)

    def _follow_the_board(self) -> None:
        """Change sides if the user has flipped the board."""
        if self.document.game is self._game and self._solver_is_on_top:
            self._change_sides()

    def _turn_at(self, node: Node) -> chess.Color:
        """Return the side to move after this move."""
        return self.document.cursor.at(node).board.turn
