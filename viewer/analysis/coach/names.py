"""Names sides, pieces, squares, lines and amounts of material, for the coach's remarks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

import chess
from chess import Board, Move, Square

from viewer.analysis.coach.wording import Value, Wording, frame, in_a_row, listed, word
from viewer.game.record import Node, follow
from viewer.notation.core.position import VALUES

PieceCounts = Counter[chess.PieceType]
THE_EXCHANGE = word("exchange")
_NUMBERS_IN_WORDS = range(2, 9)


def side_name(colour: chess.Color) -> Wording:
    """Name a side."""
    return word(chess.COLOR_NAMES[colour])


def square_name(square: Square) -> str:
    """Name a square, which is the same in every language."""
    return chess.SQUARE_NAMES[square]


def file_letter(square: Square) -> str:
    """Return the letter of a square's file."""
    return chess.FILE_NAMES[chess.square_file(square)]


def file_name(board: Board, square: Square) -> Wording:
    """Name the open or half-open file of a square."""
    has_a_pawn = chess.BB_FILES[chess.square_file(square)] & board.pawns
    return frame("half_open_file" if has_a_pawn else "open_file", file=file_letter(square))


def wing_name(square: Square) -> Wording:
    """Name the half of the board on which a square lies."""
    return word("queenside" if chess.square_file(square) < 4 else "kingside")


def number_name(number: int) -> Value:
    """Return a small number as a word, and any other as it is."""
    return word(str(number)) if number in _NUMBERS_IN_WORDS else number


def kind_name(kind: chess.PieceType | None, is_plural: bool = False) -> Wording:
    """Name a kind of piece, as in "the rook"."""
    return word(chess.piece_name(kind or chess.PAWN) + ("s" if is_plural else ""))


def piece_name(board: Board, square: Square) -> Wording:
    """Name a piece, as in "the rook on a1". A side's only king or queen needs no square."""
    kind = board.piece_type_at(square)
    own = board.occupied_co[bool(board.color_at(square))]
    is_alone = kind == chess.KING or (kind == chess.QUEEN and (board.queens & own).bit_count() == 1)
    return kind_name(kind) if is_alone else frame("piece_on", piece=kind_name(kind), square=square_name(square))


def piece_names(board: Board, squares: Iterable[Square]) -> Value:
    """Name several pieces with their squares, the most valuable first."""
    squares = sorted(squares, key=lambda square: -VALUES[board.piece_type_at(square)])
    kinds = set(map(board.piece_type_at, squares))
    if len(squares) > 1 and len(kinds) == 1:
        names = listed(list(map(square_name, squares)))
        return frame("piece_on", piece=kind_name(kinds.pop(), is_plural=True), square=names)
    return listed([piece_name(board, square) for square in squares])


def trade_name(own: chess.PieceType, other: chess.PieceType) -> Wording:
    """Name a trade, as in "queens" or "bishop for knight"."""
    if own == other:
        return frame("like_pieces", pieces=kind_name(own, is_plural=True))
    return frame("unlike_pieces", own=kind_name(own), other=kind_name(other))


def line_name(node: Node, moves: Iterable[Move]) -> Value:
    """Name a line of moves after `node`."""
    nodes = []
    for move in moves:
        node = follow(node, move)
        nodes.append(node)
    return in_a_row(nodes)


def counted(pieces: PieceCounts) -> Value:
    """Name a set of pieces, the most valuable first, as in "a rook and two pawns"."""
    return listed([_with_number(kind, count) for kind, count in sorted(pieces.items(), reverse=True)])


def _with_number(kind: chess.PieceType, count: int) -> Wording:
    """Name so many pieces of one kind, as in "two pawns"."""
    if count == 1:
        return frame("one", piece=kind_name(kind))
    return frame("several", number=number_name(count), pieces=kind_name(kind, is_plural=True))


def gain_name(won: PieceCounts, lost: PieceCounts) -> Value:
    """Name a net gain of material, as in "a pawn", "the exchange" or "the queen for a rook"."""
    won, lost = won - lost, lost - won
    for one, other in ((chess.KNIGHT, chess.BISHOP), (chess.BISHOP, chess.KNIGHT)):
        pairs = min(won[one], lost[other])
        won = won - Counter({one: pairs})
        lost = lost - Counter({other: pairs})
    if won == {chess.ROOK: 1} and lost in ({chess.KNIGHT: 1}, {chess.BISHOP: 1}):
        return THE_EXCHANGE
    if not won:
        return word("material")
    return frame("for", won=counted(won), lost=counted(lost)) if lost else counted(won)


def is_imbalance(gain: Value) -> bool:
    """Tell whether a gain is named as some pieces for others."""
    return isinstance(gain, Wording) and gain.key == "for"
