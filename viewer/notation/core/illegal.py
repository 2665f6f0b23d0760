"""Says why no legal move fits a written one."""

import chess

from viewer.base.messages import Message, MessageKind
from viewer.base.translation import tr_noop
from viewer.notation.core.pattern import MovePattern
from viewer.notation.core.position import Position
from viewer.notation.core.resolver import resolve


class Side(MessageKind):
    """The name of a player, as an argument of a message."""

    WHITE = tr_noop("White")
    BLACK = tr_noop("Black")


class PieceName(MessageKind):
    """The name of a kind of piece, as an argument of a message."""

    ANY = tr_noop("piece")
    PAWN = tr_noop("pawn")
    KNIGHT = tr_noop("knight")
    BISHOP = tr_noop("bishop")
    ROOK = tr_noop("rook")
    QUEEN = tr_noop("queen")
    KING = tr_noop("king")


class Illegal(MessageKind):
    """Why a written move cannot be played."""

    AFTER_MATE = tr_noop("{side} is already checkmated")
    OUT_OF_TURN = tr_noop("it is {side}'s turn")
    CASTLING_IN_CHECK = tr_noop("{side} cannot castle out of check")
    CASTLING = tr_noop("{side} cannot castle that way here")
    NO_SUCH_PIECE = tr_noop("{side} has no {piece}")
    NOTHING_TO_CAPTURE = tr_noop("there is nothing to capture on {square}")
    OTHER_VICTIM = tr_noop("there is a {piece} to capture on {square}")
    STAYS_IN_CHECK = tr_noop("{side} is in check, and no {piece} move like it gets out")
    WHITE_CANNOT = tr_noop("no white {piece} can make that move")
    BLACK_CANNOT = tr_noop("no black {piece} can make that move")


def _name_of(piece: chess.PieceType | None) -> Message:
    """Return a piece's name for a message, or the word for any piece."""
    return PieceName[chess.piece_name(piece).upper()]() if piece else PieceName.ANY()


def why_illegal(pattern: MovePattern, position: Position) -> Message:
    """Return the plainest reason why no legal move fits the pattern."""
    board = position.board
    side = Side.WHITE() if board.turn == chess.WHITE else Side.BLACK()
    piece = _name_of(pattern.piece)
    if board.is_checkmate():
        return Illegal.AFTER_MATE(side=side)
    if pattern.colour is not None and pattern.colour != board.turn:
        return Illegal.OUT_OF_TURN(side=side)
    if pattern.castling:
        return Illegal.CASTLING_IN_CHECK(side=side) if board.is_check() else Illegal.CASTLING(side=side)
    if pattern.piece and not board.pieces_mask(pattern.piece, board.turn):
        return Illegal.NO_SUCH_PIECE(side=side, piece=piece)
    if pattern.capture and pattern.targets.bit_count() == 1:
        for move in resolve(pattern._replace(capture=None, victim=None, en_passant=False), position):
            square = chess.square_name(move.to_square)
            victim = board.piece_type_at(move.to_square)
            if victim:
                return Illegal.OTHER_VICTIM(piece=_name_of(victim), square=square)
            return Illegal.NOTHING_TO_CAPTURE(square=square)
    if board.is_check():
        return Illegal.STAYS_IN_CHECK(side=side, piece=piece)
    return Illegal.WHITE_CANNOT(piece=piece) if board.turn == chess.WHITE else Illegal.BLACK_CANNOT(piece=piece)
