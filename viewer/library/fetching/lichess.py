"""A player's games, one game or a study, from Lichess's API."""

from __future__ import annotations

import hashlib
import re
import time
from collections.abc import AsyncIterator

from viewer.base.work import finish
from viewer.library.fetching.client import ServiceClient
from viewer.library.fetching.faults import FetchError, FetchFault
from viewer.library.fetching.identity import FetchedGame, fetched_game, keys_in
from viewer.library.fetching.progress import FetchProgress
from viewer.library.fetching.requests import LICHESS, FetchRequest, Subject
from viewer.library.index.stored_games import games_of_text
from viewer.reading.options import Options

_EARLIEST = 1356998400070  # the API takes no earlier `since`
_UNFINISHED = ("created", "started")
_NEVER_PLAYED = ("aborted", "noStart")
_WITH_EVERYTHING = {"pgnInJson": "true", "clocks": "true", "evals": "true", "opening": "true"}


def lichess_games(
    client: ServiceClient, request: FetchRequest, start: int, progress: FetchProgress
) -> AsyncIterator[FetchedGame]:
    """Return the games that were asked for. Of a player, they are those begun at the time `start` or later."""
    if request.subject is Subject.PLAYER:
        return _games_of_player(client, request.player, start, progress)
    return _one_game(client, request.id) if request.subject is Subject.GAME else _chapters(client, request.id)


async def _games_of_player(
    client: ServiceClient, name: str, start: int, progress: FetchProgress
) -> AsyncIterator[FetchedGame]:
    """Yield a player's finished games, the oldest first, so that what has come never has a gap."""
    query = _WITH_EVERYTHING | {"sort": "dateAsc", "ongoing": "true"}
    if start > _EARLIEST:
        query["since"] = str(start)
    absent = FetchFault.NO_PLAYER(service=LICHESS.name, name=name)
    now = time.time() * 1000
    first = 0
    first_unfinished = 0  # games are listed by their beginning, so the next fetch must look this far back
    async for game in client.json_lines(f"/api/games/user/{name}", absent, **query):
        begun = int(game["createdAt"])
        first = first or begun
        progress.share = min(1, (begun - first) / max(1, now - first))
        if game["status"] in _UNFINISHED:
            first_unfinished = first_unfinished or begun
        elif game["status"] not in _NEVER_PLAYED:
            yield fetched_game(f"lichess.org/{game['id']}", game["pgn"], first_unfinished or begun)


async def _one_game(client: ServiceClient, id: str) -> AsyncIterator[FetchedGame]:
    """Yield a game, unless it is unfinished: the file would keep its first moves for ever."""
    game = await client.json(f"/game/export/{id}", FetchFault.NO_GAME(service=LICHESS.name), **_WITH_EVERYTHING)
    if game["status"] in _UNFINISHED:
        raise FetchError(FetchFault.UNFINISHED())
    yield fetched_game(f"lichess.org/{id}", game["pgn"])


async def _chapters(client: ServiceClient, id: str) -> AsyncIterator[FetchedGame]:
    """Yield the chapters of a study, or its one chapter that `id` names."""
    accept = "application/x-chess-pgn"
    text = await client.text(f"/api/study/{id}.pgn", FetchFault.NO_STUDY(), accept, orientation="true")
    if not re.match(r"\s*\[", text):
        raise ValueError(id)
    chapters = games_of_text(id, text, Options())
    finish(chapters.fill())
    if chapters.failure:
        raise chapters.failure
    study = f"lichess.org/study/{id.partition('/')[0]}/"
    for position in range(len(chapters)):
        raw = chapters.raw(position) or b""
        links = [key for key in keys_in(raw) if key.startswith(study)]
        link = links[-1] if links else f"{study}#{hashlib.sha256(raw.strip()).hexdigest()[:16]}"
        yield fetched_game(link, raw.decode())
