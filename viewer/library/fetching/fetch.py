"""Carries out a request: takes games from a service as they come, and adds the new ones to a file in batches."""

from __future__ import annotations

import asyncio
import time
from contextlib import aclosing
from datetime import date
from pathlib import Path

from filelock import FileLock, Timeout

from viewer.base.folders import make_folder
from viewer.base.work import Work
from viewer.library.fetching.chesscom import chesscom_games
from viewer.library.fetching.client import ServiceClient, user_agent
from viewer.library.fetching.faults import FetchError, FetchFault
from viewer.library.fetching.growing_file import GrowingFile
from viewer.library.fetching.identity import FetchedGame
from viewer.library.fetching.lichess import lichess_games
from viewer.library.fetching.progress import FetchProgress
from viewer.library.fetching.requests import LICHESS, FetchRequest, Subject
from viewer.library.fetching.resume_points import ResumePoints, fetched_folder, points_file, read_points, write_points

_STEP_SECONDS = 0.1  # how soon Cancel is obeyed, even while the service is silent
_SECONDS_BETWEEN_BATCHES = 2
_FETCHING_PER_WRITING = 10  # each batch copies the file, so a large file gets fewer batches
_DAY = 24 * 3600 * 1000  # milliseconds


def fetch(
    request: FetchRequest, path: Path, progress: FetchProgress, since: date | None = None, contact: str = ""
) -> Work[None]:
    """Add the games that a file lacks, and raise ReadError if that cannot be finished.

    However it ends, what has come is in the file, and `progress` has the counts.
    """
    agent = user_agent(request, contact)
    first_time = max(0, (since - date(1970, 1, 1)).days * _DAY) if since else 0
    try:
        make_folder(fetched_folder())
        with FileLock(fetched_folder() / "lock", timeout=0, thread_local=False):
            yield from _Transfer(request, path, progress).run(first_time, agent)
    except Timeout:
        raise FetchError(FetchFault.BUSY()) from None
    except OSError as error:
        name = error.filename if error.filename and not str(error.filename).endswith(".tmp") else path
        raise FetchError(FetchFault.CANNOT_WRITE(name=name, cause=error.strerror)) from None


class _Transfer:
    """One run of a request. The network is asynchronous only so that a wait can be given up at once."""

    def __init__(self, request: FetchRequest, path: Path, progress: FetchProgress) -> None:
        self._request = request
        self._progress = progress
        self._file = GrowingFile(path)
        self._points_file = points_file(request, path) if request.subject is Subject.PLAYER else None
        self._points = ResumePoints()
        self._arrived: list[FetchedGame] = []
        self._earlier: set[str] = set()  # games that came before; those that the file lacks were deleted on purpose

    def run(self, since: int, agent: str) -> Work[None]:
        """Receive the games from the time `since` on, and write them now and then and at the end."""
        yield from self._file.read()
        if self._points_file:
            self._points = read_points(self._points_file).within(self._file.keys, since)
            self._earlier = set(self._points.points)
        due = time.monotonic() + _SECONDS_BETWEEN_BATCHES
        try:
            with asyncio.Runner() as runner:
                receiving = runner.get_loop().create_task(self._receive(agent))
                while not receiving.done():
                    runner.run(asyncio.wait([receiving], timeout=_STEP_SECONDS))
                    if time.monotonic() > due:
                        began = time.monotonic()
                        self._write()
                        took = time.monotonic() - began
                        due = time.monotonic() + max(_SECONDS_BETWEEN_BATCHES, _FETCHING_PER_WRITING * took)
                    if not receiving.done():
                        yield self._progress.share
                receiving.result()
        finally:
            self._write()

    async def _receive(self, agent: str) -> None:
        """Collect the service's games in `_arrived`."""
        service = self._request.service
        games_of = lichess_games if service is LICHESS else chesscom_games
        async with aclosing(ServiceClient(service, agent, self._progress)) as client:
            try:
                async for game in games_of(client, self._request, self._points.start, self._progress):
                    self._arrived.append(game)
                    if game.key not in self._file.keys and game.key not in self._earlier:
                        self._progress.waiting += 1
            except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
                raise FetchError(FetchFault.BAD_ANSWER(service=service.name)) from None

    def _write(self) -> None:
        """Add the games that have arrived to the file, and only then move the resume points past them."""
        if not self._arrived:
            return
        self._progress.added += self._file.add([game for game in self._arrived if game.key not in self._earlier])
        self._progress.waiting = 0
        self._points.note(self._arrived)
        self._arrived.clear()
        if self._points_file:
            write_points(self._points_file, self._points)
