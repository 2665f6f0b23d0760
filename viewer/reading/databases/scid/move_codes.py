"""What the bytes of a game's moves mean in Scid's databases.

The high four bits of a move are the piece's place in its side's list, and the low four say where it goes. A captured
piece's place is taken by the last of the list. The king is always first, and the codes that it does not need are marks.
"""

from __future__ import annotations

import chess
import numpy as np
from numpy.typing import NDArray

NULL_MOVE, LONG_CASTLING, SHORT_CASTLING, NAG, COMMENT, VARIATION_START, VARIATION_END, GAME_END = 0, *range(9, 16)
LONGEST_TAG_NAME = 240  # a greater length stands for a usual name
PACKED_DATE = 255  # a tag of early versions, with three bytes and no length
HAS_FEN = 1  # in the byte after the tags
NOWHERE, IN_NEXT_BYTE = -1, -2  # targets that are no squares; the next byte is then the square plus 64

_WHITE_START = bytes([chess.E1, chess.A1, chess.B1, chess.C1, chess.D1, chess.F1, chess.G1, chess.H1, *range(8, 16)])
START_LISTS = (bytes(map(chess.square_mirror, _WHITE_START)), _WHITE_START)  # Black's, then White's
PROMOTIONS = (*(piece for piece in (0, chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT) for _ in range(3)), 0)
_PAWN_STEPS = (*(7, 8, 9) * 5, 16)
_STEPS = {chess.KING: (-9, -8, -7, -1, 1, 7, 8, 9), chess.KNIGHT: (-17, -15, -10, -6, 6, 10, 15, 17)}


def _target(colour: int, piece: int, origin: int, code: int) -> int:
    """Return where a code takes a piece, whether or not the rules allow it."""
    file = chess.square_file(origin)
    if piece == chess.QUEEN and code == file:
        return IN_NEXT_BYTE
    if piece == chess.PAWN:
        target = origin + _PAWN_STEPS[code] if colour else origin - _PAWN_STEPS[code]
    elif piece == chess.BISHOP:
        target = origin + (code % 8 - file) * (9 if code < 8 else -7)
    elif piece in (chess.ROOK, chess.QUEEN):
        target = origin - file + code if code < 8 else chess.square(file, code - 8)
    else:
        target = origin + _STEPS[piece][code - 1] if piece and 1 <= code <= 8 else NOWHERE
    return target if 0 <= target < 64 else NOWHERE


# By colour, kind of piece, origin and code.
TARGETS: NDArray[np.int8] = np.array(
    [
        [[[_target(colour, piece, origin, code) for code in range(16)] for origin in range(64)] for piece in range(7)]
        for colour in range(2)
    ],
    np.int8,
)
