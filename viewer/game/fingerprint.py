"""What makes two positions the same, as plain numbers that NumPy and compiled code can share."""

from __future__ import annotations

import zlib
from typing import NamedTuple

import chess

from viewer.game.cursor import Cursor
from viewer.game.record import Game, Node, known_tag, line_from, walk

NO_MOVE = 0x7FFF  # the code for "the game ends here"


class Fingerprint(NamedTuple):
    """A position as nine integers, which are equal for equal positions.

    The sets of squares are signed 64-bit numbers. `state` holds the turn, a legal en passant square, and the variant.
    """

    pawns: int
    knights: int
    bishops: int
    rooks: int
    queens: int
    kings: int
    white: int
    castling: int
    state: int


def fingerprint(board: chess.Board) -> Fingerprint:
    """Return the numbers by which this position is searched for."""
    castling = board.clean_castling_rights() if board.castling_rights else 0
    state = board.turn | (board.ep_square << 1 if board.ep_square and board.has_legal_en_passant() else 0)
    if type(board) is not chess.Board:  # pockets and counted checks are in its EPD
        state |= zlib.crc32(f"{board.uci_variant} {board.epd()}".encode()) << 8
    elif board.chess960 and castling:
        state |= 1 << 8
    sets = (
        board.pawns,
        board.knights,
        board.bishops,
        board.rooks,
        board.queens,
        board.kings,
        board.occupied_co[True],
        castling,
    )
    return Fingerprint._make([*(squares - (squares >> 63 << 64) for squares in sets), state])


def code_of(move: chess.Move) -> int:
    """Return a move as a 15-bit number."""
    return move.from_square | move.to_square << 6 | (move.promotion or move.drop or 0) << 12


def move_of(code: int) -> chess.Move:
    """Return the move that `code_of` gave this number."""
    origin, target, piece = code & 63, code >> 6 & 63, code >> 12 or None
    return chess.Move(origin, target, drop=piece) if origin == target else chess.Move(origin, target, piece)


def is_repertoire(game: Game) -> bool:
    """Return whether the game is lines to be learnt, whose variations count as much as its main line."""
    return game.tags.get("Result", "*") == "*" or not (known_tag(game, "White") or known_tag(game, "Black"))


def first_node_at(game: Game, sought: Fingerprint) -> Node | None:
    """Return the first move that leads to the position, on the main line if it is there."""
    cursor = Cursor(game)
    lines = ([game.root], line_from(game.root), walk(game.root))
    return next((node for nodes in lines for node in nodes if fingerprint(cursor.at(node).board) == sought), None)
