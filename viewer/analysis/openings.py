"""Opening names and ECO codes by position.

The positions are those of Open Chess Naming (Club d'Escacs Figueres, CC BY 4.0). Its cross-reference gives each the
code and the full name that Lichess uses, which its own columns do not. `resources/openings.toml` fills its gaps.
"""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import chess

from viewer.base.resources import data_text
from viewer.game.record import Game, known_tag

DEEPEST_PLY = 40
_is_a_full_name = re.compile(r"(?:[A-Z][^\W\d]{2,}[ -])+(?:Variation|Attack|Gambit|System)").fullmatch


class Opening(NamedTuple):
    """A named opening with its ECO code."""

    eco: str
    name: str
    plies: int  # after which it has this name

    @property
    def family(self) -> str:
        """The name without its variation, as in "Sicilian Defense"."""
        return self.name.partition(":")[0]


def _table(name: str, *columns: str) -> Iterator[tuple[str, ...]]:
    """Yield the named columns of each row in a data file of Open Chess Naming."""
    package = find_spec("ocn")  # only its data is needed, and the self-contained programs have no more of it
    assert package and package.submodule_search_locations
    with Path(*package.submodule_search_locations, "data", name).open(encoding="utf-8", newline="") as file:
        rows = (line.rstrip("\r\n").split("\t") for line in file) if name.endswith(".tsv") else csv.reader(file)
        yield from map(itemgetter(*map(next(rows).index, columns)), rows)


def _beyond(opening: Opening, plies: int, codes: str, aliases: str) -> Opening | None:
    """Return the name of a line of which Lichess names only the first moves, if it has one of its own.

    The first moves' code and name are no guide, since in another order they may be another opening's.
    """
    alias = aliases.partition("|")[0]
    if opening.eco in codes and _is_a_full_name(alias) and alias.rpartition(" ")[0] not in opening.name:
        return Opening(opening.eco, f"{opening.family}: {alias}", plies)
    return None


@cache
def _positions() -> dict[str, str]:
    """Return each line's EPD, by the line's id."""
    return {row[0]: row[1] for row in _table("ocn-1.positions.tsv", "ocn1", "epd")}


@cache
def known_positions() -> frozenset[str]:
    """Return the EPD of every position of opening theory, with a name or without."""
    return frozenset(_positions().values()).union(catalogue())


def _lines_in_other_orders() -> Iterator[tuple[str, Opening]]:
    """Yield the EPD and the opening of each main line that the cross-reference lacks."""
    import tomllib  # slow to import, and only the first look-up needs it

    for eco, name, moves in tomllib.loads(data_text("resources/openings.toml"))["lines"]:
        board = chess.Board()
        for move in moves.split():
            board.push_san(move)
        yield board.epd(), Opening(eco, name, board.ply())


@cache
def catalogue() -> dict[str, Opening]:
    """Return the named openings by EPD.

    Of the move orders that reach a position, an exactly named one counts, and then the one named latest.
    """
    own = {id: rest for id, *rest in _table("ocn-1.csv", "ocn1", "eco_legacy", "aliases")}
    positions = _positions()
    found = []
    columns = ("ocn1", "lichess_eco", "lichess_name", "matched_plies", "total_plies")
    for id, eco, name, matched, total in _table("ocn-1.lichess-xref.tsv", *columns):
        named = Opening(eco, name, int(matched))
        opening = named if matched == total else _beyond(named, int(total), *own[id])
        if opening and opening.eco and opening.name and id in positions:
            found.append((matched == total, opening.plies, positions[id], opening))
    return {epd: opening for _, _, epd, opening in sorted(found)} | dict(_lines_in_other_orders())


def has_opening_names(start: chess.Board) -> bool:
    """Tell whether a board is one of standard chess, the only game that the catalogue covers."""
    return type(start) is chess.Board and not start.chess960


def opening_at(board: chess.Board, so_far: Opening | None) -> Opening | None:
    """Return the opening of a position, or keep the name `so_far` if the position has no more exact one."""
    found = catalogue().get(board.epd())
    if found and so_far and found.plies <= so_far.plies:
        return so_far._replace(eco=found.eco)
    return found or so_far


def opening_after(start: chess.Board, moves: Iterable[chess.Move]) -> Opening | None:
    """Return the opening that these moves reach."""
    if not has_opening_names(start):
        return None
    board = start.copy(stack=False)
    found = opening_at(board, None)
    for move, _ in zip(moves, range(DEEPEST_PLY), strict=False):
        board.push(move)
        found = opening_at(board, found)
    return found


def add_opening_tags(game: Game) -> None:
    """Fill in a game's ECO and Opening tags where they are missing."""
    missing = [name for name in ("ECO", "Opening") if not known_tag(game, name)]
    opening = opening_after(game.board(), game.moves()) if missing else None
    if opening:
        game.tags |= {name: opening.eco if name == "ECO" else opening.name for name in missing}
