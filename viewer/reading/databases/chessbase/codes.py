"""The fixed tables of the move file: how its bytes are scrambled, and which move each code stands for.

A code names a piece by its kind and its number among its kind. A list of slots holds the square of each numbered piece.
"""

from typing import NamedTuple

import chess

NULL_MOVE, SHORT_CASTLING, LONG_CASTLING = 0, 9, 10
TWO_BYTES, BRANCH, END_OF_LINE = 235, 254, 255  # the codes between the first two are padding
PROMOTIONS = (chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT)
SLOTS_OF_A_KIND = 8
SLOTS_OF_A_SIDE = SLOTS_OF_A_KIND * len(chess.PIECE_TYPES)
NUMBERED_PIECES = 3  # of a kind, pawns aside; a fourth piece's moves name their squares
EMPTY = -1
SQUARES = tuple(chess.square(number >> 3, number & 7) for number in range(64))  # ChessBase counts a1, a2, a3…


class MoveEncoding(NamedTuple):
    """How the bytes of one game's moves are read."""

    table: bytes
    counts_first: bool = False  # the count of moves is subtracted before the table is looked up, not after
    names_squares: bool = False  # every move takes two bytes

    def value(self, byte: int, moves_before: int) -> int:
        """Return what a stored byte stands for after so many moves, variations included."""
        if self.counts_first:
            return self.table[(byte - moves_before) & 255]
        return (self.table[byte] - moves_before) & 255


class PieceStep(NamedTuple):
    """The move of one code, as White makes it. Files and ranks wrap around the board's edge."""

    kind: chess.PieceType
    number: int
    files: int
    ranks: int


def first_slot(colour: chess.Color, kind: chess.PieceType) -> int:
    """Return the slot of the first piece of this colour and kind."""
    return (SLOTS_OF_A_SIDE if colour == chess.WHITE else 0) + (kind - 1) * SLOTS_OF_A_KIND


def slots_of(board: chess.Board) -> list[int]:
    """Return the squares of the pieces, numbered in the order in which ChessBase meets them at a game's start."""
    slots = [EMPTY] * (2 * SLOTS_OF_A_SIDE)
    for square in SQUARES:
        piece = board.piece_at(square)
        if piece:
            take_slot(slots, piece, square)
    return slots


def take_slot(slots: list[int], piece: chess.Piece, square: chess.Square) -> None:
    """Give a piece the first number that is free among its kind, if there is one."""
    first = first_slot(piece.color, piece.piece_type)
    end = first + (SLOTS_OF_A_KIND if piece.piece_type == chess.PAWN else NUMBERED_PIECES)
    if EMPTY in slots[first:end]:
        slots[slots.index(EMPTY, first)] = square


def _steps() -> dict[int, PieceStep]:
    """Return the step of each code that has one."""
    lines = [(0, far) for far in range(1, 8)] + [(far, 0) for far in range(1, 8)]
    diagonals = [(far, far) for far in range(1, 8)] + [(far, -far) for far in range(1, 8)]
    ways = {
        chess.KING: [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)],
        chess.QUEEN: lines + diagonals,
        chess.ROOK: lines,
        chess.BISHOP: diagonals,
        chess.KNIGHT: [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)],
        chess.PAWN: [(0, 1), (0, 2), (1, 1), (-1, 1)],
    }
    first_codes = {
        chess.KING: [1],
        chess.QUEEN: [11, 143, 171],
        chess.ROOK: [39, 53, 199],
        chess.BISHOP: [67, 81, 213],
        chess.KNIGHT: [95, 103, 227],
        chess.PAWN: list(range(111, 143, 4)),
    }
    return {
        code: PieceStep(kind, number, *way)
        for kind, firsts in first_codes.items()
        for number, first in enumerate(firsts)
        for code, way in enumerate(ways[kind], first)
    }


STEPS = _steps()

_MODE_0 = bytes.fromhex("""
    a29543f5c13d4a6c5383cc7cffae68ad d1928b8d35815e74268eabcafd9af3a0 a515fcb11eed30ea22eba7cd4e6f2e24
    3294418c6e588250bb028ad8fa60de52 ba46ac299dd7df08210166a3f11927b5 91d5420eb44cd9185fbc25a69604566a
    aa331c2b73f0dda437d3c510bf5a2334 755bb855d26b093a5712b37748859b0f 9ec7c8a17f7ac0bd316df63ec31171ce
    7ddaa85490971f444016c9e32ccb84ec 9f3f5ce6760b3c20b73600dce7f94ff7 af0607e01a0aa94b0cd66387891d131b
    e4700547677b2feee2e8980defcfc4f4 fbb0179964f2d42a034d78c6fe658688 79453be5498f2db9be629314e9d0389c
    b2c2595db67251f8287e6139e1db6980
""")
_MODE_4 = bytes.fromhex("""
    58a3ee7247b91fa026fddc6df1e3cbc5 e2d029e789e1ae7b3441354ba57cf6e5 db8c5f3705bb32544cef5d2a7fd38186
    df18c34416f7850f4d30791445aaa26c 1592a6624819e93c389428a866090363 207d36d72e98ecda01132473cd9ecfd9
    d5688bd2ab5b69b027fc311b537e6576 5575af0accc7c4b2b522e8a7bef5005a 21d1748ede9ce4422bb19b93c17870d6
    b6ad4e6a647a5749119d12c03a2fe684 c607ce08820490b887ca6e1e401a50b4 10bc438a710b8d5c3b3f88baf4f3611d
    f9fe25510debc8591746a4f256b7022d 339fd883fbbfeaedac606739dd966ba9 c2770c0e91fa999ae0a1f05ec9064fbd
    5280d4f897233e1c2c954a8f3d6fffb3
""")
_MODE_5 = bytes.fromhex("""
    e01b9786a248f0230137faeb50765dcd 801a315cffbc78dae5a375b371e1a10e 56413fe30dc425e6888970dc99a60b9a
    142c579e697adf55ad737cc50372f545 628eaf5fccc05ef31813b53809283cbd 108be9dd8c940881a7fe2479442bc136
    327f67e4fd494b21a95b771f1cf64065 3df95af8472653d420d2d84f27aefbb6 9b74b842fc166fd79fb97b60dec24606
    9cd32ac705853eb10015d196ce909511 338fc68284b739a0e8341e7da8d0eae2 ef4cc3584e021db27e982d07d5ca68cb
    30b4ac8363ec87ee2ebecf6d4d8ad604 b035c8c91217618d640fa554293a4a6b bb2fd93b936aaaa422f419436ef1f7db
    92ed66590abf6c519152f20c9dabbae7
""")
_MODE_10 = bytes.fromhex("""
    385064cc9f566f734d4166a2c6b99647 eecfb16d484f442015be82093499eb1a 337cab59002224b0b4fa85dd57f3d9d2
    8a8d70b56e43a70b2708eab3941c631b 2bc50cd43f37e8dea623ef06fd3ec140 32df2dc8d00ff1e27a95ec3cca4911e0
    25d830fe2ebadcaa534cd15e678b0d9e a9bf057835c4b6a44bd60452a8762cbd ae39b2e30381179a3d68c06592c9f777
    16fff5e11e36bb868ef99dd56bf47480 2f7b149729e54a02935ccba15879f85f 26288f7ea5edd389c7889b548760daf0
    453ac2849021f6f25a2a55186101fbe6 8c6a12b862839810715be4addb420acd 46d77207ce19b73b319c51c369a391e9
    0e1ffc756c1d7de7af5da0bc137fac4e
""")

# The other modes are rare, and their tables are not published.
ENCODINGS = {
    0: MoveEncoding(_MODE_0, counts_first=True),
    4: MoveEncoding(_MODE_4),
    5: MoveEncoding(_MODE_5, names_squares=True),
    10: MoveEncoding(_MODE_10),  # Chess960
}
