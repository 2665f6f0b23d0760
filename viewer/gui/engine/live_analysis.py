"""Keeps an engine thinking about the current position, while the user wants that."""

from __future__ import annotations

import time
from collections.abc import Generator
from functools import partial
from typing import TYPE_CHECKING

import chess
from PySide6.QtCore import QObject, Signal

from viewer.base.translation import tr
from viewer.game.comments import Evaluation
from viewer.gui.state.tasks import Task
from viewer.gui.state.workspace import Workspace

if TYPE_CHECKING:  # python-chess's engine client is slow to import, and most runs never use it
    from viewer.analysis.engine import EngineLine

    EngineReport = tuple[str, chess.Board, list[EngineLine]] | None  # the engine's name, and its lines for a position

_LINES = 3
_SECONDS = 30  # for one position
_IDLE_SECONDS = 0.03


class LiveAnalysis(QObject):
    """An engine that analyses the position on the board in the background, with its latest lines and evaluation."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.lines: list[EngineLine] = []
        self.evaluation: Evaluation | None = None
        self.name = ""
        self._workspace = workspace
        self._board = chess.Board()
        self._task: Task[EngineReport, None] | None = None
        self._chosen = self._wanted()
        workspace.node_changed.connect(self._follow)
        workspace.practice_changed.connect(lambda: self.stop() if workspace.practice else None)
        workspace.settings_changed.connect(
            lambda: self.start() if self.running and self._chosen != self._wanted() else None
        )

    @property
    def running(self) -> bool:
        return bool(self._task and self._task.active)

    def _wanted(self) -> tuple[str, int, int]:
        """Return the engine's command, threads and memory as the settings have them."""
        settings = self._workspace.settings
        return settings.engine, settings.engine_threads, settings.engine_hash_mb

    def command(self) -> str | None:
        """Return the engine's command, or None after a notice of how to get an engine."""
        from viewer.analysis.engine import HOW_TO_GET_ONE, find_engine  # loads chess.engine

        command = find_engine(self._workspace.settings.engine)
        if not command:
            self._workspace.notify(tr(HOW_TO_GET_ONE))
        return command

    def start(self) -> None:
        """Starts the engine afresh on the current position, in the background."""
        from viewer.analysis.engine import EngineFailure  # loads chess.engine

        self.stop()
        command = self.command()
        if command:
            self._chosen = self._wanted()
            self._board = self._workspace.document.position.board.copy()
            self._task = Task(
                self._analyse(command), progress=self._take_lines, failed=self._on_failure, expected=(EngineFailure,)
            ).start()
            self.changed.emit()

    def toggle(self) -> None:
        """Start the engine, or stop it if it is running."""
        if self.running:
            self.stop()
        else:
            self.start()

    def stop(self) -> None:
        """Cancels the analysis and clears its results."""
        if self._task:
            self._task.cancel()
        self.lines = []
        self.evaluation = None
        self.name = ""
        self.changed.emit()

    def _follow(self) -> None:
        """Have the running engine turn to the position that is now on the board."""
        if self.running and not (self._workspace.has_game or self._workspace.document.book):
            self.stop()
        elif self.running:
            self._board = self._workspace.document.position.board.copy()
            self.lines = []
            if self._board.is_checkmate():
                self.evaluation = Evaluation.checkmated(self._board.turn)
            self.changed.emit()

    def _analyse(self, command: str) -> Generator[EngineReport, None, None]:
        """Run the engine, and yield its name and its lines for whichever position is the current one."""
        from viewer.analysis.engine import Engine, can_analyse  # loads chess.engine

        _, threads, hash_mb = self._chosen
        with Engine(command, threads, hash_mb) as engine:
            yield from engine.start()
            while True:
                board = self._board
                lines = list["EngineLine"]()
                if can_analyse(board.copy(stack=False)):
                    for lines in engine.analyse(
                        board.copy(), _SECONDS, _LINES, outdated=partial(self._has_left, board)
                    ):
                        yield engine.name, board, lines
                while self._board is board:
                    yield engine.name, board, lines
                    time.sleep(_IDLE_SECONDS)

    def _has_left(self, board: chess.Board) -> bool:
        """Return whether the user has gone on from this position."""
        return self._board is not board

    def _take_lines(self, report: EngineReport) -> None:
        """Take the engine's latest lines, if they are for the current position."""
        if not report:
            return
        name, board, lines = report
        if board is self._board and (name, lines) != (self.name, self.lines):
            self.name = name
            self.lines = lines
            self.evaluation = self.lines[0].evaluation if self.lines else self.evaluation
            self.changed.emit()

    def _on_failure(self, error: Exception) -> None:
        """Stop the analysis, and tell the user why the engine failed."""
        self.stop()
        self._workspace.notify(str(error))
