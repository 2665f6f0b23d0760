"""A player's games or one game, from chess.com's public API, which has an archive for each player and month."""

from __future__ import annotations

import re
import time
from collections.abc import AsyncIterator
from typing import Any

from viewer.library.fetching.client import ServiceClient
from viewer.library.fetching.faults import FetchError, FetchFault
from viewer.library.fetching.identity import FetchedGame, fetched_game, key_of
from viewer.library.fetching.progress import FetchProgress
from viewer.library.fetching.requests import CHESSCOM, FetchRequest, Subject

_DAY = 24 * 3600 * 1000  # milliseconds
_CACHED_FOR = _DAY  # an archive may be this old, so games may turn up after later ones of the next month


def chesscom_games(
    client: ServiceClient, request: FetchRequest, start: int, progress: FetchProgress
) -> AsyncIterator[FetchedGame]:
    """Return the games that were asked for. Of a player, they are those that ended at the time `start` or later."""
    if request.subject is Subject.PLAYER:
        return _games_of_player(client, request.player, start, progress)
    return _one_game(client, request, progress)


async def _games_of_player(
    client: ServiceClient, name: str, start: int, progress: FetchProgress
) -> AsyncIterator[FetchedGame]:
    """Yield a player's games, the oldest first."""
    first_month = time.strftime("%Y/%m", time.gmtime(max(0, start - _DAY) / 1000))  # whatever its time zone is
    months = [month for month in await _months(client, name) if month >= first_month]
    resume_at = start
    for done, month in enumerate(months):
        progress.share = done / len(months)
        games = await _archive(client, name, month, progress)
        for game in sorted(games, key=lambda game: game["end_time"]):
            ended = 1000 * int(game["end_time"])
            if not progress.missing_months:
                resume_at = max(start, ended - _CACHED_FOR)
            if ended >= start and game.get("pgn"):
                yield fetched_game(game["url"], game["pgn"], resume_at)
            elif ended >= start:
                progress.without_moves += 1


async def _one_game(
    client: ServiceClient, request: FetchRequest, progress: FetchProgress
) -> AsyncIterator[FetchedGame]:
    """Yield one game, which can be found only by looking through a player's months, the latest first."""
    months = await _months(client, request.player)
    for done, month in enumerate(reversed(months)):
        progress.share = done / len(months)
        for game in await _archive(client, request.player, month, progress):
            if key_of(game["url"]) == f"chess.com/game/{request.id}" and game.get("pgn"):
                yield fetched_game(game["url"], game["pgn"])
                return
    raise FetchError(FetchFault.NO_GAME(service=CHESSCOM.name))


async def _months(client: ServiceClient, name: str) -> list[str]:
    """Return the months in which a player has games, as YYYY/MM. The rest of each address is not trusted."""
    absent = FetchFault.NO_PLAYER(service=CHESSCOM.name, name=name)
    answer = await client.json(f"/pub/player/{name.lower()}/games/archives", absent)
    return sorted({re.findall(r"[0-9]{4}/[0-9]{2}$", address)[0] for address in answer["archives"]})


async def _archive(client: ServiceClient, name: str, month: str, progress: FetchProgress) -> list[Any]:
    """Return the games of a month. A month that is listed but missing is noted, so that it holds up no other."""
    absent = FetchFault.NO_GAME(service=CHESSCOM.name)
    try:
        answer = await client.json(f"/pub/player/{name.lower()}/games/{month}", absent)
    except FetchError as error:
        if error.message is not absent:
            raise
        progress.missing_months.append(month)
        return []
    return list(answer["games"])
