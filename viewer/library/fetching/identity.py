r"""Knows a fetched game again by the link in its tags, whatever has been done to its moves and comments.

>>> keys_in(b'[Site "https://lichess.org/abcdEFGH"]\n[Link "https://www.chess.com/live/game/12"]')
['lichess.org/abcdEFGH', 'chess.com/game/live/12']
"""

from __future__ import annotations

import re
from typing import NamedTuple

_TAG = re.compile(rb'\[\s*(Site|Link|ChapterURL|GameId)\s*"(?:https?://)?(?:www\.)?([!#-~]{8,200})"')


class FetchedGame(NamedTuple):
    """One game as a service gave it."""

    key: str  # its link, without the scheme
    pgn: str
    resume_at: int = 0  # in milliseconds since 1970: every game before this time has come, once this one has


def key_of(link: str) -> str:
    """Return the one spelling of a link by which its game is known."""
    key = re.sub(r"^(https?://)?(www\.)?", "", link)
    key = re.sub(r"^chess\.com/(live|daily)/game/", r"chess.com/game/\1/", key)
    return re.sub(r"/(white|black)$", "", key)


def keys_in(pgn: bytes) -> list[str]:
    """Return the keys of the games that the tags in these bytes name."""
    values = ((name, value.decode()) for name, value in _TAG.findall(pgn))
    links = (f"lichess.org/{value}" if name == b"GameId" else value for name, value in values)
    return [key_of(link) for link in links if link.startswith(("lichess.org/", "chess.com/"))]


def fetched_game(link: str, pgn: str, resume_at: int = 0) -> FetchedGame:
    """Return a game whose tags are sure to name its link. Raise ValueError if it is no PGN or the link is foreign."""
    key = key_of(link)
    tag = f'[Link "https://{key}"]'
    pgn = pgn.replace("\r\n", "\n").strip()
    if not pgn.startswith("[") or keys_in(tag.encode()) != [key]:
        raise ValueError(link)
    if key not in keys_in(pgn.encode("utf-8", "replace")):
        tags, _, moves = pgn.partition("\n\n")
        pgn = f"{tags}\n{tag}\n\n{moves}"
    return FetchedGame(key, pgn, resume_at)
