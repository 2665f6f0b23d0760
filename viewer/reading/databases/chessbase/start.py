"""The beginning of a game's record in the move file: its size, the encoding of its moves, and a set-up position."""

from __future__ import annotations

from typing import NamedTuple

import chess

from viewer.reading.databases.chessbase.codes import SQUARES

HEADER_BYTES = 4
_POSITION_BYTES = 28
_CHESS960_BYTES = 8
LONGEST_START = HEADER_BYTES + _POSITION_BYTES + _CHESS960_BYTES
_IS_SET_UP, _MODE = 0x40, 0x3F
_CHESS960_MODES = (10, 11)
_BLACK_MOVES = 0x10
_PIECE_KINDS = dict(enumerate((chess.KING, chess.QUEEN, chess.KNIGHT, chess.BISHOP, chess.ROOK, chess.PAWN), 1))
# For each bit of the castling rights: its letter in a FEN, and where Chess960's bytes name its rook.
_CASTLINGS = (("Q", 3), ("K", 2), ("q", 5), ("k", 4))
_UNPLAYABLE = (
    chess.Status.MISSING_KING
    | chess.Status.TOO_MANY_KINGS
    | chess.Status.OPPOSITE_CHECK
    | chess.Status.PAWNS_ON_BACKRANK
)


class GameStart(NamedTuple):
    """What comes before a game's moves. `tags` are those of a set-up position."""

    size: int  # of the whole record
    mode: int
    moves_start: int
    tags: dict[str, str]
    is_playable: bool = True


def read_start(data: bytes) -> GameStart | None:
    """Return the start of the record that begins with these bytes, or None if it is cut off."""
    if len(data) < HEADER_BYTES:
        return None
    size, mode = int.from_bytes(data[1:HEADER_BYTES]), data[0] & _MODE
    if not data[0] & _IS_SET_UP:
        return GameStart(size, mode, HEADER_BYTES, {}) if size >= HEADER_BYTES else None
    is_chess960 = mode in _CHESS960_MODES
    end = LONGEST_START if is_chess960 else LONGEST_START - _CHESS960_BYTES
    if min(size, len(data)) < end:
        return None
    board = _board(data[HEADER_BYTES:end], is_chess960)
    if board is None:
        return GameStart(size, mode, end, {}, is_playable=False)
    tags = ({"Variant": "Chess960"} if is_chess960 else {}) | {"SetUp": "1", "FEN": board.fen()}
    return GameStart(size, mode, end, tags, is_playable=not board.status() & _UNPLAYABLE)


def _board(data: bytes, is_chess960: bool) -> chess.Board | None:
    """Return a set-up position, or None if its bits name no pieces. An empty square is one bit, and a piece five."""
    board = chess.Board(None, chess960=is_chess960)
    bits = "".join(f"{byte:08b}" for byte in data[4:_POSITION_BYTES]).ljust(5 * len(SQUARES), "0")
    at = 0
    for square in SQUARES:
        if bits[at] == "1":
            kind = _PIECE_KINDS.get(int(bits[at + 2 : at + 5], 2))
            if not kind:
                return None
            board.set_piece_at(square, chess.Piece(kind, bits[at + 1] == "0"))
            at += 4
        at += 1
    board.turn = not data[1] & _BLACK_MOVES
    board.fullmove_number = max(1, data[3])
    _allow_castling(board, data[2], data[_POSITION_BYTES:])
    passed_file = (data[1] & 15) - 1
    if 0 <= passed_file < 8:
        board.ep_square = chess.square(passed_file, 5 if board.turn else 2)
        if board.status() & chess.Status.INVALID_EP_SQUARE:
            board.ep_square = None
    return board


def _allow_castling(board: chess.Board, rights: int, first_squares: bytes) -> None:
    """Give the rights that the position bears out. In Chess960 they go to the rooks named, or else to the outermost."""
    allowed = 0
    for bit, (letter, place) in enumerate(_CASTLINGS):
        if rights >> bit & 1:
            board.set_castling_fen(letter)
            is_named = first_squares and first_squares[place] < len(SQUARES)
            named = chess.BB_SQUARES[SQUARES[first_squares[place]]] if is_named else 0
            first_rank = chess.BB_RANK_1 if letter.isupper() else chess.BB_RANK_8
            allowed |= named & first_rank & board.pieces_mask(chess.ROOK, letter.isupper()) or board.castling_rights
    board.castling_rights = allowed
    board.castling_rights = board.clean_castling_rights()
