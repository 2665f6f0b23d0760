"""Searches the user's own games for their mistakes, and for the places where they left a repertoire."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import chess

from viewer.analysis.tries import better_moves, grave_mistakes
from viewer.base.work import Work
from viewer.game.cursor import Cursor
from viewer.game.evaluations import profile_of
from viewer.game.exercises import position_key, stated_orientation
from viewer.game.players import my_colour, name_key
from viewer.game.record import address_of, loose_move
from viewer.game.repertoire import Departure, KnownMoves, Lines, departure_of
from viewer.library.contents import Contents
from viewer.library.order import Order
from viewer.writing.style import Speller, Style

_GAMES_FOR_A_NAME = 200  # the first of a file, in which its owner's name is looked for
_SHARE_OF_AN_OWNER = 0.8  # of those games


class Owner(NamedTuple):
    """The names whose games count as the user's. With none, both sides of every game do."""

    names: tuple[str, ...]
    is_guessed: bool = False

    def sides_in(self, tags: dict[str, str]) -> tuple[chess.Color, ...]:
        """Return the sides of a game that count as the user's."""
        colour = my_colour(tags, self.names)
        if colour is None:
            return () if self.names else (chess.WHITE, chess.BLACK)
        return (colour,)


def owner_of(contents: Contents, ids: Order, my_names: Sequence[str]) -> Work[Owner]:
    """Return the user, if one of these games is theirs; or else the one player who is in nearly all of the file."""
    for id in ids if my_names else ():
        yield 0
        if my_colour(contents.tags(id), my_names) is not None:
            return Owner(tuple(my_names))
    sample = [contents.tags(id) for id in contents.order.part(0, _GAMES_FOR_A_NAME)]
    counts = Counter(name for tags in sample for name in {tags.get("White", ""), tags.get("Black", "")})
    frequent = [name for name, count in counts.items() if name_key(name) and count >= _SHARE_OF_AN_OWNER * len(sample)]
    return Owner(tuple(frequent), is_guessed=True) if len(frequent) == 1 and len(sample) > 1 else Owner(())


class OwnMistake(NamedTuple):
    """The position before a mistake, and whether the file gives a better move there."""

    id: int
    address: tuple[int, ...]
    side: chess.Color
    has_better_line: bool


def find_mistakes(contents: Contents, ids: Order, owner: Owner) -> Work[list[OwnMistake]]:
    """Return the owner's mistakes and blunders in these games, each position once."""
    found: dict[str, OwnMistake] = {}
    for done, id in enumerate(ids):
        yield done / len(ids)
        sides = owner.sides_in(contents.tags(id))
        if not sides:
            continue
        game = contents.game(id)
        cursor = Cursor(game)
        profile = profile_of(game)
        for node, side in grave_mistakes(game):
            if side in sides and node.parent:
                mistake = OwnMistake(id, tuple(address_of(node.parent)), side, bool(better_moves(node, side, profile)))
                found.setdefault(position_key(cursor.at(node.parent).board), mistake)
    return list(found.values())


def read_repertoire(contents: Contents, side: chess.Color) -> Work[KnownMoves]:
    """Return the positions and moves of all games of a file, but for those that are stated to be for the other side."""
    known: KnownMoves = {}
    for done, id in enumerate(contents.order):
        yield done / len(contents.order)
        game = contents.game(id)
        if stated_orientation(game) in (None, side):
            Lines(game, side).add_to(known)
    return known


class Leaver(Enum):
    """Who left a repertoire, or why nobody did."""

    USER = auto()
    OPPONENT = auto()
    END_OF_LINE = auto()  # the repertoire has no more moves there
    NOBODY = auto()  # the game ended within it
    NOT_REACHED = auto()  # they share no position


class GameDeparture(NamedTuple):
    """Where one game left a repertoire, with its moves spelt out."""

    id: int
    tags: dict[str, str]
    address: tuple[int, ...]  # of the last position that the two share
    leaver: Leaver
    played: str = ""
    expected: str = ""


def find_departures(
    contents: Contents, ids: Order, owner: Owner, side: chess.Color, known: KnownMoves, style: Style
) -> Work[list[GameDeparture]]:
    """Return where each game that the owner played with this side left a repertoire."""
    found = []
    for done, id in enumerate(ids):
        yield done / len(ids)
        if side not in owner.sides_in(contents.tags(id)):
            continue
        game = contents.game(id)
        departure = departure_of(game, known)
        if not departure:
            found.append(GameDeparture(id, game.tags, (), Leaver.NOT_REACHED))
            continue
        node = departure.node
        speller = Speller(game, style)
        played = speller.line(node.children[:1])
        expected = ", ".join(speller.line([loose_move(node, move)]) for move in departure.expected)
        found.append(GameDeparture(id, game.tags, tuple(address_of(node)), _leaver(departure, side), played, expected))
    return found


def _leaver(departure: Departure, side: chess.Color) -> Leaver:
    """Return who played the first move that the repertoire for `side` does not have."""
    if not departure.node.children:
        return Leaver.NOBODY
    if not departure.expected:
        return Leaver.END_OF_LINE
    return Leaver.USER if departure.turn == side else Leaver.OPPONENT
