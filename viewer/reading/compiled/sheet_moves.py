"""Weighs every legal move of many positions against one cell of a score sheet, and by how sensible it is."""

from __future__ import annotations

import numpy as np
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN
from numpy.typing import NDArray

from viewer.reading.compiled import rules
from viewer.reading.compiled.jit import entry, inner, lowest
from viewer.reading.compiled.rules import Board

Numbers = NDArray[np.int64]
Floats = NDArray[np.float32]
FIELDS = 12  # of a position as a row: those of a Board, and then the square that was last moved to
MOST_MOVES = 256
_VALUES = np.array([0, 1, 3, 3, 5, 9, 20])
_TO_THE_CENTRE = np.array([3.5 - max(abs(square % 8 - 3.5), abs(square // 8 - 3.5)) for square in range(64)])
# How much likelier a move is, as a logarithm.
_A_PAWN_WON, _MOST_PAWNS = 0.55, 4
_SAVING = 0.6  # of a piece's worth, when it leaves a threat
_CAPTURE, _RECAPTURE, _CHECK = 1.0, 1.5, 0.8
_CASTLING, _DEVELOPING, _A_STEP_TO_THE_CENTRE = 2.5, 0.8, 0.25
_EARLY_KING_MOVE, _RETREAT, _PROMOTION = -1.0, -0.4, 2.5
_HASH_MULTIPLIER = -7046029254386353131  # 2**64 divided by the golden ratio, as a signed number
_HAS_A_RIVAL = 1 << 15  # the bit above a move's code
_MOVE_BITS = _HAS_A_RIVAL - 1
_TINY = 1e-300  # keeps a logarithm finite


@inner
def _at_stake(board: Board, square: int, kind: int, colour: int) -> int:
    """Return how many pawns a side loses if its piece on this square is taken."""
    attackers = rules.attackers(board, square, colour ^ 1)
    if not attackers or kind == KING:
        return 0
    if rules.attackers(board, square, colour):
        return max(0, _VALUES[kind] - _VALUES[rules.kind_among(board, attackers)])
    return int(_VALUES[kind])


@inner
def _sense(board: Board, after: Board, move: int, kind: int, victim: int, last_target: int) -> float:
    """Return the logarithm of how likely a club player is to choose a move, but for a constant."""
    origin, target = move & 63, move >> 6 & 63
    won = _VALUES[victim] - _at_stake(after, target, kind, board.turn)
    won += _SAVING * _at_stake(board, origin, kind, board.turn)
    score = _A_PAWN_WON * min(_MOST_PAWNS, max(-_MOST_PAWNS, won))
    score += _A_STEP_TO_THE_CENTRE * (_TO_THE_CENTRE[target] - _TO_THE_CENTRE[origin])
    if victim:
        score += _CAPTURE + (_RECAPTURE if target == last_target else 0)
    elif (target >> 3 < origin >> 3) == (board.turn == 1) and target >> 3 != origin >> 3:
        score += _RETREAT
    if kind == KING and abs(target - origin) == 2:
        score += _CASTLING
    elif kind == KING and board.queens:
        score += _EARLY_KING_MOVE
    elif (kind == KNIGHT or kind == BISHOP) and origin >> 3 == (0 if board.turn else 7):
        score += _DEVELOPING
    return float(score + (_PROMOTION if move >> 12 == QUEEN else 0))


@inner
def _legal_moves(board: Board, moves: Numbers) -> int:
    """Write the legal moves into `moves` and return their number. Those that a like piece has too are flagged."""
    count = 0
    for target in range(64):
        pieces = rules.legal_among(board, rules.origins(board, target), target)
        rest = pieces
        while rest:
            origin = lowest(rest)
            rest &= rest - 1
            kind = rules.kind_among(board, 1 << origin)
            has_a_rival = pieces & rules.of_kind(board, kind) != 1 << origin
            move = origin | target << 6 | (_HAS_A_RIVAL if has_a_rival else 0)
            promotes = kind == PAWN and (target < 8 or target >= 56)
            for promotion in range(KNIGHT, QUEEN + 1) if promotes else range(1):
                moves[count] = move | promotion << 12
                count += 1
    for side in range(2):
        moves[count] = rules.castling_move(board, side == 1)
        count += 1 if moves[count] else 0
    return count


@entry
def weigh_moves(
    positions: Numbers,
    costs: NDArray[np.float64],
    span: float,
    tables: tuple[Floats, Floats, Floats, Floats, Floats, Floats],
    found: Numbers,
    found_costs: NDArray[np.float64],
) -> int:
    """List the moves whose readings cost at most `span` more than the best so far, and return how many there are.

    A row of `found` gets the position's index and the move. One of `found_costs` gets the cost of the step, and that
    of its spelling alone. `tables` are the first six of an `Evidence`.
    """
    alone, told_apart, by_victim, slips, promotions, signs = tables
    moves = np.zeros(MOST_MOVES, np.int64)
    steps = np.zeros((MOST_MOVES, 2))
    count = 0
    best = np.inf
    for index in range(len(positions)):
        board = rules.board_of(positions[index])
        legal = _legal_moves(board, moves)
        total = 0.0
        for place in range(legal):
            move = moves[place] & _MOVE_BITS
            origin, target = move & 63, move >> 6 & 63
            kind = rules.kind_among(board, 1 << origin)
            victim = rules.kind_among(board, 1 << target)
            victim = PAWN if kind == PAWN and (origin ^ target) & 7 and not victim else victim
            after = rules.play(board, move)
            is_check = rules.is_checked(after, after.turn)
            sense = _sense(board, after, move, kind, victim, positions[index, FIELDS - 1]) + (_CHECK if is_check else 0)
            total += np.exp(sense)
            spelt = (told_apart if moves[place] & _HAS_A_RIVAL else alone)[kind - 1, origin, target]
            spelt += by_victim[kind - 1, victim - 1, target] if victim else 0
            factor = signs[1 if victim else 0] * signs[3 if is_check else 2]
            factor *= promotions[(move >> 12) - 1] if move >> 12 else 1
            steps[place, 0] = -sense - np.log((spelt + slips[kind - 1, target]) * factor + _TINY)
            steps[place, 1] = spelt
        for place in range(legal):
            step = steps[place, 0] + np.log(total)
            best = min(best, costs[index] + step)
            if costs[index] + step <= best + span and count < len(found):
                found[count, 0] = index
                found[count, 1] = moves[place] & _MOVE_BITS
                found_costs[count, 0] = step
                found_costs[count, 1] = -np.log(steps[place, 1] + _TINY)
                count += 1
    return count


@entry
def play_moves(positions: Numbers, moves: Numbers, keys: Numbers) -> None:
    """Play each position's move in its place, unless that is 0, and put a hash of the result into `keys`."""
    for index in range(len(positions)):
        row = positions[index]
        if moves[index]:
            after = rules.play(rules.board_of(row), moves[index])
            for field, value in enumerate(after):
                row[field] = value
            row[FIELDS - 1] = moves[index] >> 6 & 63
        key = 0
        for field in range(FIELDS - 1):
            key = (key ^ key >> 29 ^ row[field]) * _HASH_MULTIPLIER
        keys[index] = key
