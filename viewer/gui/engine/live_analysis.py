"""Keeps an engine thinking about the current position, while the user wants that."""

from __future__ import annotations

import time
from collections.abc import Generator
from functools import partial
from typing import TYPE_CHECKING

import chess
from PySide6.QtCore import QObject, Signal

from viewer.game.comments import Evaluation
from viewer.gui.state.tasks import Task
from viewer.gui.state.workspace import Workspace

if TYPE_CHECKING:  # python-chess's engine client is slow to import, and most sittings never use it
    from viewer.analysis.engine import EngineLine

    News = tuple[str, chess.Board, list[EngineLine]] | None  # the engine's name, and its lines for a position

_LINES = 3
_SECONDS = 30


class LiveAnalysis(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.lines: list[EngineLine] = []
        self.evaluation: Evaluation | None = None
        self.name = ""
        self._workspace, self._board = workspace, chess.Board()
        self._task: Task[News, None] | None = None
        self._chosen = self._wanted()
        workspace.node_changed.connect(self._follow)
        workspace.settings_changed.connect(
            lambda: self.start() if self.running and self._chosen != self._wanted() else None
        )

    @property
    def running(self) -> bool:
        return bool(self._task and self._task.active)

    def _wanted(self) -> tuple[str, int, int]:
        settings = self._workspace.settings
        return settings.engine, settings.engine_threads, settings.engine_hash_mb

    def command(self) -> str | None:
        """The engine to run; without one, the user is told how to get it."""
        from viewer.analysis.engine import HOW_TO_GET_ONE, find_engine

        command = find_engine(self._workspace.settings.engine)
        if not command:
            self._workspace.notify(HOW_TO_GET_ONE)
        return command

    def start(self) -> None:
        from viewer.analysis.engine import EngineFailure

        self.stop()
        if command := self.command():
            self._chosen = self._wanted()
            self._board = self._workspace.document.position.board.copy()
            self._task = Task(
                self._think(command), progress=self._heard, failed=self._failed, expected=(EngineFailure,)
            ).start()
            self.changed.emit()

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self.lines, self.evaluation, self.name = [], None, ""
        self.changed.emit()

    def _follow(self) -> None:
        if self.running and not (self._workspace.has_game or self._workspace.document.book):
            self.stop()
        elif self.running:
            self._board, self.lines = self._workspace.document.position.board.copy(), []
            if self._board.is_checkmate():
                self.evaluation = Evaluation.checkmated(self._board.turn)
            self.changed.emit()

    def _think(self, command: str) -> Generator[News, None, None]:
        from viewer.analysis.engine import Engine, can_analyse

        _, threads, hash_mb = self._chosen
        with Engine(command, threads, hash_mb) as engine:
            yield from engine.start()
            while True:
                board, lines = self._board, list["EngineLine"]()
                if can_analyse(board.copy(stack=False)):
                    for lines in engine.analyse(
                        board.copy(), _SECONDS, _LINES, outdated=partial(self._has_left, board)
                    ):
                        yield engine.name, board, lines
                while self._board is board:
                    yield engine.name, board, lines
                    time.sleep(0.03)

    def _has_left(self, board: chess.Board) -> bool:
        return self._board is not board

    def _heard(self, news: News) -> None:
        if news and news[1] is self._board and (news[0], news[2]) != (self.name, self.lines):
            self.name, _, self.lines = news
            self.evaluation = self.lines[0].evaluation if self.lines else self.evaluation
            self.changed.emit()

    def _failed(self, error: Exception) -> None:
        self.stop()
        self._workspace.notify(str(error))
