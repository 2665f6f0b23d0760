"""The names of the sides and the pieces, in the window's language."""

import chess

from viewer.base.translation import tr, tr_noop

_PIECE_TYPES = {
    chess.PAWN: tr_noop("pawn"),
    chess.KNIGHT: tr_noop("knight"),
    chess.BISHOP: tr_noop("bishop"),
    chess.ROOK: tr_noop("rook"),
    chess.QUEEN: tr_noop("queen"),
    chess.KING: tr_noop("king"),
}
_PIECES = {
    "P": tr_noop("white pawn"),
    "N": tr_noop("white knight"),
    "B": tr_noop("white bishop"),
    "R": tr_noop("white rook"),
    "Q": tr_noop("white queen"),
    "K": tr_noop("white king"),
    "p": tr_noop("black pawn"),
    "n": tr_noop("black knight"),
    "b": tr_noop("black bishop"),
    "r": tr_noop("black rook"),
    "q": tr_noop("black queen"),
    "k": tr_noop("black king"),
}


def side_name(colour: chess.Color) -> str:
    """Return "White" or "Black", translated."""
    return tr("White") if colour == chess.WHITE else tr("Black")


def piece_type_name(piece_type: chess.PieceType) -> str:
    """Return a name such as "knight", translated."""
    return tr(_PIECE_TYPES[piece_type])


def piece_name(piece: chess.Piece) -> str:
    """Return a name such as "white knight", translated."""
    return tr(_PIECES[piece.symbol()])
