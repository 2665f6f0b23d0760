"""Holds a game that the user plays against the engine, from any position."""

from __future__ import annotations

from dataclasses import replace

import chess

from viewer.analysis.engine import can_analyse
from viewer.analysis.strengths import STRENGTHS
from viewer.base.translation import tr, tr_noop
from viewer.game.exercises import is_a_puzzle, solver_of
from viewer.game.guesses import Guess
from viewer.game.record import Node, follow, loose_moves_to, path_to
from viewer.gui.state.engine_requests import EngineRequests
from viewer.gui.state.practice_run import PracticeRun
from viewer.gui.state.workspace import Workspace

_SECONDS_A_MOVE = 0.7


def _ending(board: chess.Board, user: chess.Color) -> str:
    """Return a sentence on how the game has ended, or "" if it goes on."""
    if board.is_checkmate():
        return tr("Checkmate. The engine has won.") if board.turn == user else tr("Checkmate. You have won.")
    if board.is_stalemate():
        return tr("It is a draw by stalemate.")
    if board.is_insufficient_material():
        return tr("It is a draw, since neither side can mate.")
    if board.is_repetition():
        return tr("It is a draw by repetition.")
    if board.is_fifty_moves():
        return tr("It is a draw by the fifty-move rule.")
    return tr("The game is over: {result}.", result=board.result()) if board.is_variant_end() else ""


class PlayOut(PracticeRun):
    """A game against the engine. Its moves hang loose on the document's game, until the user keeps them."""

    def __init__(self, workspace: Workspace, command: str) -> None:
        super().__init__(workspace)
        self._engine = EngineRequests(command, workspace.settings)
        self._engine.failed.connect(self._stop_for)
        self._start = self.document.node
        self._begin()

    @property
    def is_asking(self) -> bool:
        return not (self.is_done or self._engine.is_busy)

    @property
    def can_keep(self) -> bool:
        """Whether moves were played that the game does not have."""
        return bool(loose_moves_to(self.document.node))

    @property
    def before_last_own_move(self) -> Node | None:
        """The position in which the user moved last, or None if the user has not moved."""
        moves = path_to(self.document.node)[self._start.depth :]
        return next((node.parent for node in reversed(moves) if self._turn_at(node) != self.solver), None)

    def end(self) -> None:
        self._engine.close()
        super().end()

    def guess(self, move: chess.Move) -> None:
        if self.is_asking:
            self._play(move)

    def take_back(self) -> None:
        """Take back the user's last move, and the engine's answer to it."""
        node = self.before_last_own_move
        if node:
            self._go_on_from(node)

    def keep(self) -> None:
        """Make the moves so far a line of the game, by an edit that can be undone."""
        if self.can_keep:
            # Any edit takes in the moves that lead to it.
            self.document.edit(tr_noop("Kept Line"), self.document.here(), lambda _, node: node)
            self.changed.emit()

    def choose_strength(self, key: str) -> None:
        """Have the engine play at this strength from its next move on, and in later games."""
        self._workspace.preferences.change(replace(self._workspace.settings, engine_strength=key))

    def _take_new_game(self) -> None:
        if self.document.game is self._game:
            self._keep_the_place()
        else:
            self._begin()

    def _change_sides(self) -> None:
        self.solver = not self.solver
        self._go_on_from(self.document.node)

    def _begin(self) -> None:
        """Begin at the position on the board, as the side to move or, before a game, as the side at the bottom."""
        self._start = self.document.node
        game = self.document.game
        if self._start.parent:
            self._take_side(self._turn_at(self._start))
        else:
            self._take_side(solver_of(game) if is_a_puzzle(game) else not self.document.flipped)
        self.asked.emit()
        self._go_on_from(self._start)

    def _play(self, move: chess.Move) -> None:
        self._go_on_from(follow(self.document.node, move))

    def _go_on_from(self, node: Node) -> None:
        """Show this position, and end the game there, or wait for the user, or have the engine answer."""
        self._engine.cancel()
        board = self.document.cursor.at(node).board.copy()
        self.verdict = _ending(board, self.solver)
        if not self.verdict and (self.document.game.needs_position or not can_analyse(board)):
            self.verdict = tr("An engine cannot play from this position, which no game can reach.")
        self.is_done = bool(self.verdict)
        self.guess_was = Guess.RIGHT if board.is_checkmate() and board.turn != self.solver else None
        if not self.is_done and board.turn != self.solver:
            strength = STRENGTHS[self._workspace.settings.engine_strength]
            self._engine.ask(lambda engine: engine.play(board, _SECONDS_A_MOVE, strength), self._play)
        self._go_to(node)
        self.changed.emit()

    def _stop_for(self, cause: str) -> None:
        """Say why the engine has failed. Taking a move back starts it anew."""
        self.verdict = cause
        self.guess_was = Guess.WRONG
        self.is_done = True
        self.document.go_to(None)
        self.changed.emit()
