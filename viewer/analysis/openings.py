"""Opening names and ECO codes by position, from the Open Chess Naming catalogue (Club d'Escacs Figueres, CC BY 4.0)."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import chess

from viewer.game.record import Game, known_tag

if TYPE_CHECKING:
    from ocn import Catalog

_DEEPEST_PLY = 40


class Opening(NamedTuple):
    eco: str
    name: str


@cache
def catalogue() -> Catalog:
    from ocn import Catalog

    loaded = Catalog.load()
    loaded.by_fen(chess.STARTING_FEN)  # builds its index now, off the caller's time
    return loaded


def openings_along(start: chess.Board, moves: Iterable[chess.Move]) -> list[Opening | None]:
    """The last named position so far, before the first move and after each, for as long as names can change."""
    if type(start) is not chess.Board or start.chess960:
        return [None]
    board = start.copy(stack=False)
    found = [_named(board)]
    for move, _ in zip(moves, range(_DEEPEST_PLY), strict=False):
        board.push(move)
        found.append(_named(board) or found[-1])
    return found


def _named(board: chess.Board) -> Opening | None:
    rows = [row for row in catalogue().by_fen(board.fen()) if row.eco]
    # Where several names share a position, the catalogue marks all but the usual one as transposing to it.
    row = min(rows, key=lambda row: bool(row.transposes_to), default=None)
    if not row:
        return None
    # An alias with a colon is the name in full, as players know it: "Queen's Gambit Declined: Lasker Defense".
    return Opening(min(row.eco), next((alias for alias in row.aliases if ": " in alias), row.canonical_name))


def add_opening_tags(game: Game) -> None:
    missing = [name for name in ("ECO", "Opening") if not known_tag(game, name)]
    if missing and (opening := openings_along(game.board(), game.moves())[-1]):
        game.tags |= {name: opening.eco if name == "ECO" else opening.name for name in missing}
