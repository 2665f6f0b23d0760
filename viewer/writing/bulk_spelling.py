"""Spells the moves of many games at once: compiled code gives each move's key, and the notation is asked once a key."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import chess
import numpy as np

from viewer.game.record import Node
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.results import PGN_RESULTS
from viewer.reading.compiled import scanner
from viewer.reading.compiled.move_facts import Replay, move_of
from viewer.reading.databases.definition import MainLines
from viewer.reading.pgn.boundaries import GameBatch
from viewer.writing.style import Style

_MOST_SPELLINGS = 300_000  # that are remembered, so that memory stays level
_move_of = lru_cache(maxsize=None)(move_of)


class SpeltGame(NamedTuple):
    """The moves of one game in the order of its text, variations included, with their spellings."""

    spellings: list[str]
    codes: np.ndarray  # of the moves
    tags_end: int  # in the batch's bytes
    result: str
    has_notes: bool  # anything but moves, numbers and a result

    def moves(self) -> Iterator[tuple[chess.Move, str]]:
        """Yield each move with its spelling."""
        return zip(map(_move_of, self.codes.tolist()), self.spellings, strict=True)


@lru_cache(maxsize=1)
def _known_spellings(_: Style) -> dict[int, str]:
    return {}


def spelt_games(batch: GameBatch, style: Style) -> list[SpeltGame | None]:
    """Return each game's moves in a style whose notation needs no position, or None for a game that is unusual."""
    facts, written = scanner.scan_with_variations(batch.data, np.array(batch.starts, np.int64))
    codes = written[:, 0]
    spellings = _spelt_moves(written, style)
    games: list[SpeltGame | None] = []
    start = 0
    for row in facts.tolist():
        own = slice(start, row[scanner.WRITTEN_END])
        start = own.stop
        if row[scanner.VERDICT] == scanner.UNUSUAL:
            games.append(None)
            continue
        result = PGN_RESULTS[row[scanner.RESULT]]
        games.append(SpeltGame(spellings[own], codes[own], row[scanner.MOVES_START], result, row[scanner.HAS_NOTES]))
    return games


def spelt_main_lines(lines: MainLines, style: Style) -> list[tuple[list[int], list[str]] | None]:
    """Return the moves and the spellings of each main line of a database, or None for a game that is unusual."""
    moves_before = np.arange(-1, len(lines.moves) - 1)
    moves_before[lines.starts[lines.starts < len(lines.moves)]] = -1
    spellings = _spelt_moves(np.column_stack((lines.moves, moves_before)).astype(np.int64), style)
    moves = lines.moves.tolist()
    return [
        None if is_left else (moves[start:end], spellings[start:end])
        for (start, end), is_left in zip(pairwise(lines.starts.tolist()), lines.is_left, strict=True)
    ]


def add_spelt_line(root: Node, moves: list[int], spellings: list[str]) -> None:
    """Hang a line from `spelt_main_lines` under the root of a game that is only to be written."""
    node = root
    for move, spelling in zip(moves, spellings, strict=True):
        node = Node(node, _move_of(move))
        node.spelt = spelling


def _spelt_moves(written: np.ndarray, style: Style) -> list[str]:
    """Return the spelling of each move. A row has a move, and the index of the one before it or -1."""
    notation = style.writer
    replay = Replay(written, notation.needs)
    known = _known_spellings(style)
    if len(known) > _MOST_SPELLINGS:
        known.clear()
    keys, firsts, places = np.unique(replay.keys, return_index=True, return_inverse=True)
    distinct = list(map(known.get, keys.tolist()))
    for place in [place for place, spelling in enumerate(distinct) if spelling is None]:
        first = firsts[place]
        move_facts = MoveFacts(replay.position_before(first), _move_of(int(written[first, 0])))
        distinct[place] = known[int(keys[place])] = notation.write(move_facts, style.language)
    spellings: list[str] = np.array(distinct, object)[places].tolist()
    return spellings


def compile_ahead() -> None:
    """Compile the replay now, or load it, so that worker processes need not each do that."""
    game = b'[Result "*"]\n\n1. e4 *'
    spelt_games(GameBatch(0, 1, 1, game, [0, len(game)]), Style())
