"""Replays scanned moves, and gives each a key: a number that holds all the facts from which a notation spells it.

Two moves with the same key are spelt alike, so a notation is asked once for each key.
"""

from __future__ import annotations

import chess
import numpy as np
from chess import BISHOP, KING, KNIGHT, PAWN, ROOK

from viewer.notation.core.definition import Needs
from viewer.notation.core.position import Position
from viewer.reading.compiled import rules
from viewer.reading.compiled.jit import count, entry, inner, lowest
from viewer.reading.compiled.rules import A_FILE, FIRST_RANK, Board
from viewer.reading.compiled.scanner import Numbers

# A position as a row: the fields of a Board, and the rooks and knights that began on each wing.
_QUEEN_WING, _KING_WING = len(Board._fields), len(Board._fields) + 1
_PLAIN, _DISCOVERED, _DOUBLE, _MATE = range(1, 5)
_PIECE_SHIFT, _VICTIM_SHIFT, _TURN_SHIFT, _PASSING_SHIFT, _CHECK_SHIFT, _ORIGIN_SHIFT = 15, 18, 21, 22, 23, 26
_RIVALS_SHIFT = 28
_MIXER = -7046029254386353131
_start = Position(chess.Board())
_HOMES = np.array([_start.from_queen_wing, _start.from_king_wing], np.uint64).view(np.int64)


@inner
def _check(after: Board, landing: int) -> int:
    """Return the kind of check that a move to `landing` has given, or 0."""
    checkers = rules.attackers(after, lowest(after.kings & rules.own(after)), after.turn ^ 1)
    if not checkers:
        return 0
    if not rules.has_a_move(after):
        return _MATE
    if count(checkers) > 1:
        return _DOUBLE
    return _PLAIN if checkers >> landing & 1 else _DISCOVERED


@inner
def _able(board: Board, kind: int, target: int) -> int:
    """Return the pieces of one kind that may go to a square."""
    return rules.legal_among(board, rules.origins(board, target) & rules.of_kind(board, kind), target)


@inner
def _origin_needed(board: Board, kind: int, origin: int, target: int) -> int:
    """Return a bit for whether algebraic notation must give the origin's file, and one for its rank."""
    rivals = 0 if kind == PAWN else _able(board, kind, target) & ~(1 << origin)
    shares_file = rivals & A_FILE << (origin & 7) != 0
    shares_rank = rivals & FIRST_RANK << (origin & 56) != 0
    needs_file = rivals != 0 and (shares_rank or not shares_file)
    return (1 if needs_file else 0) | (2 if shares_file else 0)


@inner
def _wings(board: Board, row: Numbers, square: int) -> int:
    """Return four bits by which a piece may be named: the wing where it began, and where its twins stand."""
    kind = rules.kind_among(board, 1 << square)
    if kind != KNIGHT and kind != BISHOP and kind != ROOK:
        return 0
    twins = rules.of_kind(board, kind) & (board.white if board.white >> square & 1 else board.black) & ~(1 << square)
    wings = row[_QUEEN_WING] >> square & 1 | (row[_KING_WING] >> square & 1) << 1
    while twins:
        file = lowest(twins) & 7
        wings |= (4 if file <= square & 7 else 0) | (8 if file >= square & 7 else 0)
        twins &= twins - 1
    return int(wings)


@inner
def _rivals(board: Board, row: Numbers, origin: int, target: int, kind: int, victim: int) -> int:
    """Return a hash of the moves that descriptive or minimal notation must tell this one from, or 0 if it has none."""
    if kind == KING and abs(target - origin) == 2:
        return 1 if rules.castling_move(board, target > origin) else 0
    theirs = board.black if board.turn else board.white
    passed = 1 << board.passed if board.passed and kind == PAWN else 0
    if victim:
        targets = theirs & (rules.of_kind(board, victim) | (A_FILE << (target & 7) if kind == PAWN else 0)) | passed
    else:
        targets = (1 << target | 1 << (target ^ 7)) & ~(board.white | board.black) & ~passed
    found = moves = 0
    while targets:
        square = lowest(targets)
        targets &= targets - 1
        pieces = _able(board, kind, square)
        if not victim and square != target and pieces and count(_able(board, kind, target)) == 1:
            return 1  # only the file must be named in full, whichever piece goes to its mirror image
        while pieces:
            piece = lowest(pieces)
            pieces &= pieces - 1
            taken = rules.kind_among(board, 1 << square)
            facts = (
                piece | square << 6 | _wings(board, row, piece) << 12 | _wings(board, row, square) << 16 | taken << 20
            )
            found = (found ^ found >> 29 ^ facts) * _MIXER
            moves += 1
    if moves < 2:
        return 0
    return int((found ^ (board.passed if victim == PAWN else 0)) * _MIXER >> _RIVALS_SHIFT)


@inner
def _moved_wing(pieces: int, origin: int, target: int) -> int:
    """Return a set of pieces after a move, which may be by one of them or capture one."""
    return pieces & ~(1 << origin) | 1 << target if pieces >> origin & 1 else pieces & ~(1 << target)


@entry
def _replay(written: Numbers, with_origin: bool, with_rivals: bool, positions: Numbers, keys: Numbers) -> None:
    """Fill in each move's key, and the position after it in the next row of `positions`. Row 0 gets the start."""
    for field, value in enumerate(rules.start()):
        positions[0, field] = value
    positions[0, _QUEEN_WING], positions[0, _KING_WING] = _HOMES[0], _HOMES[1]
    for index in range(len(written)):
        move, row = written[index, 0], positions[written[index, 1] + 1]
        board = rules.board_of(row)
        origin, target = move & 63, move >> 6 & 63
        kind = rules.kind_among(board, 1 << origin)
        victim = rules.kind_among(board, 1 << target)
        in_passing = 1 if kind == PAWN and (origin ^ target) & 7 and not victim else 0
        victim = PAWN if in_passing else victim
        after = rules.play(board, move)
        leaves, lands = origin, target
        if kind == KING and abs(target - origin) == 2:  # then these are the rook's squares
            leaves, lands = origin + 3 if target > origin else origin - 4, (origin + target) >> 1
        origin_needed = _origin_needed(board, kind, origin, target)
        if with_origin or origin_needed or kind == PAWN or leaves != origin:
            key = move | victim << _VICTIM_SHIFT | board.turn << _TURN_SHIFT
        else:
            key = target << 6 | min(victim, 1) << _VICTIM_SHIFT
        key |= kind << _PIECE_SHIFT | in_passing << _PASSING_SHIFT | _check(after, lands) << _CHECK_SHIFT
        key |= origin_needed << _ORIGIN_SHIFT
        if with_rivals:
            key |= _rivals(board, row, origin, target, kind, victim) << _RIVALS_SHIFT
        keys[index] = key
        for field, value in enumerate(after):
            positions[index + 1, field] = value
        for wing in (_QUEEN_WING, _KING_WING):
            positions[index + 1, wing] = _moved_wing(row[wing], leaves, lands)


class Replay:
    """The keys of some scanned moves, with the position before each."""

    def __init__(self, written: Numbers, needs: Needs) -> None:
        self._written = written
        self._positions = np.empty((len(written) + 1, _KING_WING + 1), np.int64)
        self.keys = np.empty(len(written), np.int64)
        self._position = Position(chess.Board())
        _replay(written, needs is not Needs.TARGET, needs is Needs.RIVALS, self._positions, self.keys)

    def position_before(self, index: int) -> Position:
        """Return the position before a move, which is valid until the next call. It knows no earlier moves."""
        row = self._positions[self._written[index, 1] + 1].view(np.uint64).tolist()
        position = self._position
        board = position.board
        board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = row[:6]
        white, black, board.castling_rights, passed, turn, position.from_queen_wing, position.from_king_wing = row[6:]
        board.occupied_co[chess.WHITE] = white
        board.occupied_co[chess.BLACK] = black
        board.occupied = white | black
        board.ep_square = passed or None
        board.turn = turn == 1
        return position


def move_of(code: int) -> chess.Move:
    """Return the move that compiled code holds as a number."""
    return chess.Move(code & 63, code >> 6 & 63, code >> 12 & 7 or None)
