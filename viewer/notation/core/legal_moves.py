"""The legal moves between two sets of squares. Readers ask this of every move, so the plain cases take a shortcut."""

import chess
from chess import BB_BACKRANKS, BB_PAWN_ATTACKS, Board, Move

_SECOND_RANKS = (chess.BB_RANK_7, chess.BB_RANK_2)  # by colour


def legal_moves(board: Board, origins: chess.Bitboard, targets: chess.Bitboard) -> list[Move]:
    """Return the same moves as `board.generate_legal_moves`, but faster in the plain cases."""
    turn = board.turn
    occupied = board.occupied
    own = board.occupied_co[turn]
    king = board.kings & own
    left = origins & own
    moves = []
    if type(board) is not Board or king.bit_count() != 1 or (left & king and board.castling_rights):
        return list(board.generate_legal_moves(origins, targets))
    pawns = board.pawns
    free = targets & ~own
    if left & pawns and board.ep_square and targets >> board.ep_square & 1:
        return list(board.generate_legal_moves(origins, targets))
    if left & pawns and left.bit_count() > 2:  # most pawns are nowhere near
        near = (
            free >> 8 | free >> 16 | free >> 7 | free >> 9 if turn else free << 8 | free << 16 | free << 7 | free << 9
        )
        left &= near | ~pawns
    while left:
        origin = left.bit_length() - 1
        origin_mask = 1 << origin
        left ^= origin_mask
        if origin_mask & pawns:
            step = (origin_mask << 8 if turn else origin_mask >> 8) & ~occupied
            if origin_mask & _SECOND_RANKS[turn]:
                step |= (step << 8 if turn else step >> 8) & ~occupied
            reach = (BB_PAWN_ATTACKS[turn][origin] & occupied | step) & free
            if reach and (reach | origin_mask) & BB_BACKRANKS:
                return list(board.generate_legal_moves(origins, targets))
        else:
            reach = board.attacks_mask(origin) & free
        while reach:
            target = reach.bit_length() - 1
            square = 1 << target
            reach ^= square
            kings_square = target if origin_mask == king else king.bit_length() - 1
            if not board.attackers_mask(not turn, kings_square, occupied ^ origin_mask | square) & ~square:
                moves.append(Move(origin, target))
    # Which of several comes first decides how an ambiguous move is read, and that order is the library's.
    return moves if len(moves) < 2 or not origins & own & pawns else list(board.generate_legal_moves(origins, targets))
