"""The moves of some games, in arrays that are searched at once.

A usual game is kept as twelve bits a move and played again by compiled code. Any other has been through the reader, and
is kept as a key for each position, so a small file needs no compiled code at all.
"""

from __future__ import annotations

import mmap
import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from viewer.base.work import Work
from viewer.game.cursor import Cursor
from viewer.game.dates import date_of, year_in
from viewer.game.fingerprint import NO_MOVE, Fingerprint, code_of, fingerprint, is_repertoire
from viewer.game.record import Game, Node, game_result, is_all_unread, line_from, walk
from viewer.library.search.filters import rating_in
from viewer.notation.core.results import PGN_RESULTS
from viewer.reading.compiled import can_scan
from viewer.reading.options import Options

Keys = NDArray[np.int64]
IN_VARIATION = 0x8000  # added to a move's code
RESULT, WHITE_ELO, BLACK_ELO, YEAR = range(4)  # a game's facts; 0 is unknown, and a result counts along PGN_RESULTS
_MIXER = 0x2545F4914F6CDD1D
_NODES_A_STEP = 500
_LONGEST_COUNT = 255  # of plies; only the opening's are asked for
_ROWS = tuple(
    map(np.dtype, ("(4,)u2", "u1", "i4", "(2,)i8", "i4", "i8", "u2", "u1"))
)  # of each array of an IndexSegment
_LEFT_TO_THE_READER = -1  # an outline that no position fits


def keys_of(fingerprints: Keys) -> Keys:
    """Hash fingerprints, whose fields are on the first axis, to 64 bits.

    Among a hundred million positions, one search in 10¹¹ meets a collision.
    """
    keys = np.zeros(fingerprints.shape[1:], np.int64)
    for field in fingerprints:
        keys ^= field
        keys *= _MIXER
        keys ^= keys >> 29
    return keys


class ReadGame(NamedTuple):
    """The index rows of one parsed game: one for each move, and one for each end of a line."""

    facts: tuple[int, int, int, int]
    keys: Keys
    codes: NDArray[np.uint16]
    plies: NDArray[np.uint8]


def read_game(game: Game, is_in_a_book: bool = False) -> Work[ReadGame]:
    """Return the index rows of a game. Variations count only in books and repertoires."""
    cursor = Cursor(game)
    main_line = {game.root, *line_from(game.root)}
    has_variations = is_in_a_book or is_repertoire(game)
    nodes = walk(game.root) if has_variations else (game.root, *line_from(game.root))
    rows: list[tuple[int, ...]] = []
    for number, node in enumerate(() if is_all_unread(game) else nodes, 1):
        position = fingerprint(cursor.at(node).board)
        ply = min(node.depth, _LONGEST_COUNT)
        children: list[Node | None] = [*node.children[: None if has_variations else 1]]
        for child in children or [None]:
            aside = 0 if (child or node) in main_line else IN_VARIATION
            rows.append((*position, (code_of(child.move) if child else NO_MOVE) | aside, ply))
        if number % _NODES_A_STEP == 0:
            yield 0
    table = np.array(rows, np.int64).reshape(-1, len(Fingerprint._fields) + 2).T
    white, black = (rating_in(game.tags.get(name, "")) for name in ("WhiteElo", "BlackElo"))
    facts = (PGN_RESULTS.index(game_result(game).pgn), white, black, year_in(date_of(game.tags)))
    return ReadGame(facts, keys_of(table[:-2]), table[-2].astype(np.uint16), table[-1].astype(np.uint8))


class IndexSegment(NamedTuple):
    """The position index of a run of games, as arrays."""

    facts: NDArray[np.uint16]
    # The scanned games; empty if there are none.
    moves: NDArray[np.uint8]
    starts: NDArray[np.int32]
    outlines: NDArray[np.int64]
    # The rows of the games that were read.
    games: NDArray[np.int32]
    keys: Keys
    codes: NDArray[np.uint16]
    plies: NDArray[np.uint8]

    @staticmethod
    def empty(count: int) -> IndexSegment:
        return IndexSegment._make(np.zeros(0 if field else count, row) for field, row in enumerate(_ROWS))

    @staticmethod
    def scanned(data: bytes, starts: NDArray[np.int64]) -> tuple[IndexSegment, list[int]]:
        """Index PGN bytes with the compiled scanner, and also return the games that are left for `with_read`."""
        from viewer.reading.compiled import scanner  # loads Numba

        found, codes = scanner.scan(data, starts)
        ends = np.concatenate(([0], found[:, scanner.END])).astype(np.int32)
        is_left = (found[:, scanner.VERDICT] == scanner.UNUSUAL) | (found[:, scanner.IS_REPERTOIRE] != 0)
        return IndexSegment.of_main_lines(codes, ends, found[:, scanner.RESULT : scanner.YEAR + 1], is_left)

    @staticmethod
    def of_main_lines(
        codes: NDArray[np.uint16], starts: NDArray[np.int32], facts: NDArray[Any], is_left: NDArray[np.bool_]
    ) -> tuple[IndexSegment, list[int]]:
        """Index legal main lines from the usual start, and also return the games that are left for `with_read`."""
        from viewer.reading.compiled import replay  # loads Numba

        moves = replay.packed(codes)
        outlines = replay.outlines(moves, starts)
        outlines[is_left] = _LEFT_TO_THE_READER
        part = IndexSegment.empty(0)._replace(
            facts=np.array(facts, np.uint16, order="C"), moves=moves, starts=starts, outlines=outlines
        )
        return part, np.flatnonzero(is_left).tolist()

    def with_read(self, read: Mapping[int, ReadGame]) -> IndexSegment:
        """Return the segment with the rows of these parsed games added."""
        if not read:
            return self
        facts, keys, codes, plies = zip(*read.values(), strict=True)
        self.facts[list(read)] = facts
        games = np.repeat(np.array(list(read), np.int32), list(map(len, keys)))
        return self._replace(
            games=games, keys=np.concatenate(keys), codes=np.concatenate(codes), plies=np.concatenate(plies)
        )

    def find(self, sought: Fingerprint) -> tuple[NDArray[np.int32], NDArray[np.uint16]]:
        """Return each game that reaches the position, with the move that it plays there."""
        games = self.games
        codes = self.codes
        if len(games):
            rows = np.flatnonzero(self.keys == keys_of(np.array(sought, np.int64)[:, None]))
            pairs = np.unique(games[rows].astype(np.int64) << 16 | codes[rows])
            games = (pairs >> 16).astype(np.int32)
            codes = pairs.astype(np.uint16)
        if not len(self.outlines):
            return games, codes
        from viewer.reading.compiled.replay import find  # loads Numba

        room = len(self.facts)
        count = -1
        while count < 0:
            room *= 2
            scanned = np.empty(room, np.int32)
            following = np.empty(room, np.uint16)
            count = find(self.moves, self.starts, self.outlines, tuple(sought), scanned, following)
        return np.concatenate((scanned[:count], games)), np.concatenate((following[:count], codes))

    def as_bytes(self) -> bytes:
        """Return a checksum, each array's length, and the arrays, each aligned to eight bytes."""
        arrays: list[NDArray[Any]] = list(self)
        arrays.insert(0, np.array([len(array) for array in arrays], np.int64))
        body = b"".join(array.tobytes() + bytes(-array.nbytes % 8) for array in arrays)
        return zlib.crc32(body).to_bytes(8, "little") + body

    @staticmethod
    def from_bytes(data: bytes) -> IndexSegment | None:
        """Return the stored segment, in memory of its own, or None if it is damaged."""
        if len(data) <= 8 or zlib.crc32(memoryview(data)[8:]) != int.from_bytes(data[:8], "little"):
            return None
        memory = mmap.mmap(-1, len(data))
        start = 8 + 8 * len(_ROWS)
        arrays = []
        memory.write(data)
        for row, length in zip(_ROWS, np.frombuffer(data, np.int64, len(_ROWS), 8).tolist(), strict=True):
            arrays.append(np.ndarray(length, row, memory, start))
            start += arrays[-1].nbytes + -arrays[-1].nbytes % 8
        return IndexSegment._make(arrays)


def compile_ahead() -> None:
    """Compile the scanner and the search now, so that the first search does not wait for that."""
    if can_scan(Options()):
        game = b'[Result "*"]\n\n1. e4 *'
        part, _ = IndexSegment.scanned(game, np.array([0, len(game)], np.int64))
        part.find(fingerprint(Game().board()))
        from viewer.reading.compiled.scid_moves import scid_main_lines  # loads Numba

        scid_main_lines(b"", np.zeros(1, np.int64), np.zeros(1, np.int64))
        from viewer.reading.compiled.chessbase_moves import chessbase_main_lines

        chessbase_main_lines(b"", np.zeros((2, 1), np.int64))
