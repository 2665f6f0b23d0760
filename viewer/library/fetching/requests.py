"""What the user asks to fetch, from a name or a link. It needs no network.

>>> parse_request("https://lichess.org/study/abcdEFGH/ijklMNOP#3").id
'abcdEFGH/ijklMNOP'
>>> str(parse_request("www.chess.com/member/North_77"))
'chesscom:North_77'
"""

from __future__ import annotations

import re
from enum import Enum, auto
from typing import NamedTuple

from viewer.library.fetching.faults import FetchError, FetchFault


class Service(NamedTuple):
    """A site that games are fetched from."""

    id: str
    name: str
    origin: str  # of its API, and the only one that is ever asked


LICHESS = Service("lichess", "Lichess", "https://lichess.org")
CHESSCOM = Service("chesscom", "chess.com", "https://api.chess.com")
SERVICES = {service.id: service for service in (LICHESS, CHESSCOM)}


class Subject(Enum):
    """The kinds of thing that can be fetched."""

    PLAYER = auto()
    GAME = auto()
    STUDY = auto()


class FetchRequest(NamedTuple):
    """A player's games, one game, or a study."""

    service: Service
    subject: Subject
    player: str = ""
    id: str = ""  # of a game, a study, or "study/chapter"

    def __str__(self) -> str:
        return f"{self.service.id}:{self.id or self.player}"


_NAME = r"[A-Za-z0-9_-]{2,50}"
_ID = r"[A-Za-z0-9]{8}"
_LONGEST_QUOTE = 80
_LINK = re.compile(r"(?i)(?:https?://)?(?:www\.)?(lichess\.org|chess\.com)(/[^?#\s]*)(?:\?([^#\s]*))?(?:#\S*)?")
_PAGES_THAT_LOOK_LIKE_GAMES = "analysis|training|practice|streamer|features|insights"
_CHESSCOM_LANGUAGE = r"(?:/[a-z]{2}(?:-[A-Za-z]{2})?)?"
_CHESSCOM_GAME = r"(?:/analysis)?/(?:game/(live|daily)|(live|daily)/game|game)/(\d{1,20})(?:/\w+)?"


def parse_request(text: str, service: Service | None = None) -> FetchRequest:
    """Return what a text asks for. A bare name is a player of `service`. Raise FetchError for anything else."""
    text = text.strip()
    link = _LINK.fullmatch(text)
    prefix, _, name = text.partition(":")
    named_service = SERVICES.get(prefix.lower().replace(".", ""))
    request = None
    if link and link[1].lower() == "lichess.org":
        request = _from_lichess_path(link[2].rstrip("/"))
    elif link:
        request = _from_chesscom_path(link[2].rstrip("/"), link[3] or "")
    elif named_service and name:
        request = _player(named_service, name.strip())
    elif service and "/" not in text:
        request = _player(service, text)
    if not request:
        raise FetchError(FetchFault.NOT_UNDERSTOOD(text=text[:_LONGEST_QUOTE]))
    return request


def _player(service: Service, name: str) -> FetchRequest:
    """Return the request for all games of a player."""
    name = name.removeprefix("@")
    if not re.fullmatch(_NAME, name):
        raise FetchError(FetchFault.BAD_NAME(text=name[:_LONGEST_QUOTE]))
    return FetchRequest(service, Subject.PLAYER, name)


def _from_lichess_path(path: str) -> FetchRequest | None:
    """Return the request for a page of Lichess, or None if it has no games."""
    profile = re.fullmatch(rf"/@/({_NAME})(?:/.*)?", path)
    if profile:
        return _player(LICHESS, profile[1])
    study = re.fullmatch(rf"/study/({_ID}(?:/{_ID})?)(?:\.pgn)?", path)
    if study:
        return FetchRequest(LICHESS, Subject.STUDY, id=study[1])
    # A player's own link to a game has four more letters.
    game = re.fullmatch(rf"/(?!{_PAGES_THAT_LOOK_LIKE_GAMES})({_ID})(?:[\w-]{{4}})?(?:/white|/black)?", path)
    return FetchRequest(LICHESS, Subject.GAME, id=game[1]) if game else None


def _from_chesscom_path(path: str, query: str) -> FetchRequest | None:
    """Return the request for a page of chess.com, or None if it has no games."""
    profile = re.fullmatch(rf"{_CHESSCOM_LANGUAGE}/(?:member|games/archive)/({_NAME})(?:/.*)?", path)
    if profile:
        return _player(CHESSCOM, profile[1])
    game = re.fullmatch(_CHESSCOM_LANGUAGE + _CHESSCOM_GAME, path)
    if not game:
        return None
    player = re.search(rf"(?:^|&)username=({_NAME})(?:&|$)", query)
    if not player:
        raise FetchError(FetchFault.GAME_WITHOUT_PLAYER())
    return FetchRequest(CHESSCOM, Subject.GAME, player[1], id=f"{game[1] or game[2] or 'live'}/{game[3]}")
