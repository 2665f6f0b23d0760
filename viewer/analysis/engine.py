"""Drives a UCI engine in short steps, so that its caller can always stop and a hang is noticed."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import chess
import chess.engine

from viewer.analysis.strengths import Strength
from viewer.base.messages import MessageError, MessageKind
from viewer.base.programs import find_program, start_options
from viewer.base.translation import tr_noop
from viewer.base.work import cores
from viewer.game.comments import Evaluation

PATIENCE = 8.0  # seconds that an engine may take beyond what it was asked for
LOADING_PATIENCE = 30.0  # the same until its first line, since it may load a large network at any step before
HASH_MB = 256
_POLL_SECONDS = 0.05
_SECONDS_TO_END = 5
HOW_TO_GET_ONE = tr_noop(
    "No chess engine was found. Install Stockfish (sudo apt install stockfish, brew install stockfish, "
    "or from stockfishchess.org), or choose any UCI engine in Preferences."
)
# Without a handler, each line of an engine that is not UCI would be reported on standard error.
logging.getLogger("chess.engine").addHandler(logging.NullHandler())


class EngineFault(MessageKind):
    """Why an engine gave no analysis."""

    CANNOT_START = tr_noop("The engine {name} cannot be started: {cause}.")
    CANNOT_ANALYSE = tr_noop("The engine {name} cannot analyse this: {cause}.")
    NO_ANSWER = tr_noop("The engine {name} does not answer, so it was stopped.")
    NO_MOVE = tr_noop("The engine {name} has found no move in this position.")
    QUIT = tr_noop("The engine {name} has quit unexpectedly.")


class EngineFailure(MessageError):
    """The error for an engine that cannot be started, refuses a position, hangs or quits."""


class EngineLine(NamedTuple):
    """One line of an engine's analysis, with its evaluation and its search depth."""

    evaluation: Evaluation
    moves: list[chess.Move]
    depth: int


def find_engine(chosen: str = "") -> str | None:
    """Return the command of the chosen engine or of Stockfish. A bare name is looked for, and a path is kept."""
    if Path(chosen).name != chosen:
        return chosen
    return find_program(chosen or "stockfish")


class Engine:
    """A UCI engine's process. Use it from one thread, in a `with` block: leaving that kills the process."""

    def __init__(self, command: str, threads: int = 0, hash_mb: int = HASH_MB) -> None:
        """Prepare an engine without starting it. With no number of `threads`, one core is left for the window."""
        self.name = Path(command).name
        self._wanted = {"Threads": threads or max(1, cores() - 1), "Hash": hash_mb}
        self._patience = LOADING_PATIENCE
        self._game = 0
        self._command = command
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(lambda *_: None)  # failures reach the caller as EngineFailure
        self._transport: asyncio.SubprocessTransport | None = None

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *_: object) -> None:
        if self._transport:
            if self._transport.get_returncode() is None:
                self._kill(self._transport)
            # Closing it sooner would collect the exit status that asyncio waits for, which then complains.
            self._loop.run_until_complete(asyncio.wait([self._protocol.returncode], timeout=_SECONDS_TO_END))
            self._transport.close()
        for task in asyncio.all_tasks(self._loop):
            task.cancel()
        self._loop.run_until_complete(asyncio.sleep(0))
        self._loop.close()

    @staticmethod
    def _kill(transport: asyncio.SubprocessTransport) -> None:
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                transport.kill()
            else:
                os.killpg(transport.get_pid(), signal.SIGKILL)  # the whole group, in case it is a wrapper script

    def start(self) -> Iterator[None]:
        """Start the process and set its options, unless that has been done."""
        if self._transport:
            return
        options = start_options() | {"stderr": subprocess.DEVNULL}
        try:
            launch = chess.engine.UciProtocol.popen([self._command], setpgrp=True, **options)
            self._transport, self._protocol = self._loop.run_until_complete(launch)
        except OSError as error:
            raise EngineFailure(EngineFault.CANNOT_START(name=self._command, cause=error.strerror)) from None
        yield from self._wait_for(self._loop.create_task(self._protocol.initialize()), self._patience)
        self.name = self._protocol.id.get("name", self.name)
        yield from self._wait_for(self._loop.create_task(self._configure()), self._patience)

    async def _configure(self) -> None:
        """Set the threads and the hash size, within the limits that the engine states."""
        for name, value in self._wanted.items():
            allowed = self._nearest_allowed(name, value)
            if allowed is not None:
                await self._protocol.configure({name: allowed})

    def _nearest_allowed(self, name: str, value: int) -> int | None:
        """Return the value within an option's limits, or None if the engine has no such number to set."""
        option = self._protocol.options.get(name)
        if option and option.type == "spin":
            return max(option.min or 0, min(value, option.max or value))
        return None

    def begin_game(self) -> None:
        """Have the engine forget the last game, so that a verdict does not depend on the games before it."""
        self._game += 1

    def analyse(
        self, board: chess.Board, seconds: float, lines: int = 1, depth: int | None = None,
        outdated: Callable[[], bool] = lambda: False,
    ) -> Iterator[list[EngineLine]]:  # fmt: skip
        """Yield the best lines so far, until the time is up or the question is `outdated`."""
        several = lines if lines > 1 and "MultiPV" in self._protocol.options else None
        limit = chess.engine.Limit(time=seconds, depth=depth)
        request = self._protocol.analysis(_as_engines_take_it(board), limit, multipv=several, game=self._game)
        starting = self._loop.create_task(request)
        yield from ([] for _ in self._wait_for(starting, self._patience))
        analysis = starting.result()
        waiting_since = time.monotonic()
        stopped = False
        exact: dict[int, chess.engine.InfoDict] = {}
        for _ in self._wait_for(self._loop.create_task(_gather(analysis, exact)), seconds + self._patience):
            if exact:
                self._patience = PATIENCE
            yield _lines(exact)
            if not stopped and outdated():
                analysis.stop()
                waiting_since = time.monotonic()
                stopped = True
            if (stopped or "score" not in analysis.info) and time.monotonic() - waiting_since > self._patience:
                raise self._hung()
        self._patience = PATIENCE
        yield _lines(exact)

    def best_line(self, board: chess.Board, seconds: float, depth: int) -> Generator[None, None, EngineLine]:
        """Search a position that has a legal move, and return the best line."""
        found: list[EngineLine] = []
        for lines in self.analyse(board, seconds, depth=depth):
            found = lines or found
            yield
        if not found:
            raise EngineFailure(EngineFault.NO_MOVE(name=self.name))
        return found[0]

    def play(self, board: chess.Board, seconds: float, strength: Strength) -> Generator[None, None, chess.Move]:
        """Return the engine's move at this strength: by UCI's own rating option, or else by a shallow search."""
        options: dict[str, int | bool] = {}
        depth = strength.depth
        rating = self._nearest_allowed("UCI_Elo", strength.rating) if strength.rating else None
        if rating and strength.rating and "UCI_LimitStrength" in self._protocol.options:
            options = {"UCI_LimitStrength": True, "UCI_Elo": rating}
            if rating <= strength.rating:
                depth = None
        limit = chess.engine.Limit(time=seconds, depth=depth)
        request = self._protocol.play(_as_engines_take_it(board), limit, game=self._game, options=options)
        playing = self._loop.create_task(request)
        yield from self._wait_for(playing, seconds + self._patience)
        self._patience = PATIENCE
        move = playing.result().move
        if not move:
            raise EngineFailure(EngineFault.NO_MOVE(name=self.name))
        return move

    def _wait_for(self, task: asyncio.Task[Any], seconds: float) -> Iterator[None]:
        """Yield until a task is done. Raise EngineFailure if the engine quits, fails or runs out of time."""
        deadline = time.monotonic() + seconds
        while True:
            self._loop.run_until_complete(asyncio.wait([task], timeout=_POLL_SECONDS))
            if task.done():
                break
            if self._protocol.returncode.done():
                raise self._died()
            if time.monotonic() > deadline:
                raise self._hung()
            yield None
        try:
            task.result()
        except (chess.engine.EngineTerminatedError, asyncio.CancelledError):
            raise self._died() from None
        except chess.engine.EngineError as error:
            raise EngineFailure(EngineFault.CANNOT_ANALYSE(name=self.name, cause=str(error))) from None

    def _hung(self) -> EngineFailure:
        """Return the failure for an engine that does not answer."""
        return EngineFailure(EngineFault.NO_ANSWER(name=self.name))

    def _died(self) -> EngineFailure:
        """Return the failure for an engine that has quit."""
        return EngineFailure(EngineFault.QUIT(name=self.name))


def _as_engines_take_it(board: chess.Board) -> chess.Board:
    """Copy a board, without its history if that has a null move, which UCI lacks."""
    return board.copy(stack=all(board.move_stack))


async def _gather(analysis: chess.engine.AnalysisResult, exact: dict[int, chess.engine.InfoDict]) -> None:
    """Keep the latest of each line, by its rank. A bound only says that the search is unfinished, so it is no score."""
    async for info in analysis:
        is_a_bound = info.get("lowerbound") or info.get("upperbound")
        if ("score" in info or "pv" in info) and not is_a_bound:
            exact.setdefault(info.get("multipv", 1), {}).update(info)


def _lines(exact: dict[int, chess.engine.InfoDict]) -> list[EngineLine]:
    """Turn python-chess's reports into engine lines, the best first."""
    lines = []
    for _, info in sorted(exact.items()):
        if "score" in info and info.get("pv"):
            score = info["score"].white()
            mate = score.mate()
            if mate is None:
                evaluation = Evaluation((score.score() or 0) / 100)
            else:
                evaluation = Evaluation(1 if mate > 0 else -1, abs(mate))
            lines.append(EngineLine(evaluation, list(info["pv"]), info.get("depth", 0)))
    return lines


def can_analyse(board: chess.Board) -> bool:
    """Tell whether a position is valid and has a legal move. Engines crash on impossible ones."""
    return not board.status() & ~chess.Status.INVALID_CASTLING_RIGHTS and any(board.legal_moves)
