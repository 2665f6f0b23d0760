"""Tells which side of a game the user played, and how it ended for that side.

>>> tags = {"White": "North, Ann", "Black": "south_77", "Result": "0-1"}
>>> my_colour(tags, ["South_77"]) == chess.BLACK
True
>>> my_outcome(tags, ["Ann North"])
<Outcome.LOSS: 2>
"""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import lru_cache

import chess

from viewer.notation.core.results import UNKNOWN, result_of


class Outcome(IntEnum):
    """How a game ended for one player."""

    WIN = 0
    DRAW = 1
    LOSS = 2


_FOR_WHITE = {"1-0": Outcome.WIN, "1/2-1/2": Outcome.DRAW, "0-1": Outcome.LOSS}


@lru_cache(maxsize=1024)
def name_key(name: str) -> tuple[str, ...]:
    """Return what two spellings of one name share: its words, in any order and any letter case."""
    words = unicodedata.normalize("NFC", name).casefold().replace(",", " ").split()
    return tuple(sorted(word for word in words if word != "?"))


def is_me(name: str, names: Iterable[str]) -> bool:
    """Tell whether a player's name is one of the user's. A part of a name is not enough."""
    key = name_key(name)
    return bool(key) and any(key == name_key(mine) for mine in names)


def my_colour(tags: Mapping[str, str], names: Iterable[str]) -> chess.Color | None:
    """Return the side that the user played, or None if the user played neither or both."""
    names = tuple(names)
    is_white = is_me(tags.get("White", ""), names)
    is_black = is_me(tags.get("Black", ""), names)
    return None if is_white == is_black else is_white


def outcome_for(colour: chess.Color, result: str) -> Outcome | None:
    """Return what a Result tag means for one side, or None for a game without a result."""
    outcome = _FOR_WHITE.get((result_of(result) or UNKNOWN).pgn)
    return outcome if outcome is None or colour == chess.WHITE else Outcome(Outcome.LOSS - outcome)


def my_outcome(tags: Mapping[str, str], names: Iterable[str]) -> Outcome | None:
    """Return how a game ended for the user, or None if it is not the user's or has no result."""
    colour = my_colour(tags, names)
    return None if colour is None else outcome_for(colour, tags.get("Result", ""))


def with_name(names: list[str], name: str, is_mine: bool) -> list[str]:
    """Return the user's names with this one among them, or without it."""
    if is_mine:
        return names if is_me(name, names) else [*names, name]
    return [mine for mine in names if not is_me(name, [mine])]
