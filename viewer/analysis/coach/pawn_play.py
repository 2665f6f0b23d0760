"""Finds remarks on pawns: passed ones, breaks, chains, and the advances that a move prepares or holds back."""

from __future__ import annotations

from collections.abc import Iterator

import chess
from chess import BB_PAWN_ATTACKS, BB_SQUARES, Board, Move, scan_forward

from viewer.analysis import forcing
from viewer.analysis.coach import structure
from viewer.analysis.coach.names import file_letter, number_name, piece_name, square_name, wing_name
from viewer.analysis.coach.played_move import PlayedMove
from viewer.analysis.coach.remark import Remark, arrow, arrows, circles, positional
from viewer.analysis.coach.structure import file_of, forward, king_of, passers, pawns_of, rank_for
from viewer.game.record import follow

_WINGS = (chess.BB_FILE_A | chess.BB_FILE_B | chess.BB_FILE_C, chess.BB_FILE_F | chess.BB_FILE_G | chess.BB_FILE_H)
_CENTRE_FILES = chess.BB_FILE_D | chess.BB_FILE_E
_MIDDLE_FILES = _CENTRE_FILES | chess.BB_FILE_C | chess.BB_FILE_F
_KNIGHT_FILES = chess.BB_FILE_B | chess.BB_FILE_G
_FIRST_MOVE_FOR_BREAKS = 4  # before it, nearly every move prepares something


def passed_pawns(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks if the move creates or advances a passed pawn."""
    mover = played.mover
    landing = played.landing
    before = passers(played.before, mover)
    now = passers(played.after, mover)
    is_pushed = played.origin in before and landing in now
    for pawn in now - before - ({landing} if is_pushed else set()):
        if rank_for(mover, pawn) >= 4 or structure.is_an_ending(played.after):
            yield positional("makes_passer", circles("G", [pawn]), square=square_name(pawn))
    if is_pushed:
        steps = 8 - rank_for(mover, landing)
        shapes = arrows("G", landing, [landing + steps * forward(mover)])
        if steps == 1:
            yield positional("passer_on_seventh", shapes)
        elif steps <= 3:
            yield positional("passer_near", shapes, steps=number_name(steps))
        else:
            yield positional("starts_passer", shapes, file=file_letter(landing))


def pawn_break(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if a pawn advances to attack an enemy pawn."""
    if played.piece == chess.PAWN and not played.victim:
        for pawn in scan_forward(played.reach & pawns_of(played.after, not played.mover)):
            yield positional("pawn_break", arrows("G", played.landing, [pawn]), piece=piece_name(played.after, pawn))


def pawn_move(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks on what a quiet pawn move does to the squares and the men around it."""
    if played.piece != chess.PAWN or played.move.promotion:
        return
    after = played.after
    landing = played.landing
    their_pawns = pawns_of(after, not played.mover)
    blocked = landing + forward(played.mover)
    is_blocking = their_pawns & BB_SQUARES[blocked]
    if is_blocking and played.before.attacks_mask(played.origin) & their_pawns and _CENTRE_FILES & BB_SQUARES[landing]:
        yield positional("closes_centre", circles("G", [landing]))
    yield from _keeping_out(played)
    for square in scan_forward(played.reach & played.own & ~after.kings):
        if rank_for(played.mover, square) >= 4 and not played.before.attackers_mask(played.mover, square) & after.pawns:
            yield positional("pawn_supports", arrows("G", landing, [square]), piece=piece_name(after, square))
    yield from _flight_square(played)
    if is_blocking and not played.reach & their_pawns and not _CENTRE_FILES & BB_SQUARES[landing]:
        yield positional("fixes_pawn", circles("R", [blocked]), piece=piece_name(after, blocked))


def _keeping_out(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if the pawn takes a safe square in the mover's half from an enemy knight or bishop."""
    after = played.after
    for piece in scan_forward((after.knights | after.bishops) & played.theirs):
        squares = played.reach & after.attacks_mask(piece)
        if after.bishops & BB_SQUARES[piece]:
            squares &= _KNIGHT_FILES  # where it would pin a knight
        for square in scan_forward(squares and squares & structure.safe_squares(played.before, piece)):
            if rank_for(played.mover, square) <= 5:
                shapes = [*arrows("R", piece, [square]), *arrows("G", played.landing, [square])]
                yield positional("keeps_out", shapes, piece=piece_name(after, piece), square=square_name(square))


def _flight_square(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if the pawn opens the first way off the back rank for a king that a rook could check there."""
    after = played.after
    king = king_of(after, played.mover)
    above = chess.BB_KING_ATTACKS[king] & structure.ahead(played.mover, king)
    was_shut_in = rank_for(played.mover, king) == 1 and not above & ~played.before.occupied
    is_castled = not _CENTRE_FILES & BB_SQUARES[king]
    if (
        was_shut_in
        and is_castled
        and above & BB_SQUARES[played.origin]
        and (after.rooks | after.queens) & played.theirs
    ):
        yield positional("flight_square", arrows("G", king, [played.origin]), square=square_name(played.origin))


def wing_advance(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks if a pawn on a wing goes forward against the king, as one of a majority, or for space."""
    wing = next((wing for wing in _WINGS if wing & BB_SQUARES[played.landing]), 0)
    if played.piece != chess.PAWN or played.move.promotion or not wing or rank_for(played.mover, played.landing) < 4:
        return
    after = played.after
    shapes = [arrow("G", played.move)]
    theirs = wing & pawns_of(after, not played.mover)
    is_from_own_shelter = wing & after.kings & played.own and rank_for(played.mover, played.origin) == 2
    if after.queens & played.own and theirs and wing & after.kings & played.theirs and not is_from_own_shelter:
        yield positional("pawn_storm", shapes, file=file_letter(played.landing))
    if (wing & pawns_of(after, played.mover)).bit_count() > theirs.bit_count() > 0:
        yield positional("majority", shapes, wing=wing_name(played.landing))
    if theirs:
        yield positional("gains_space", shapes, wing=wing_name(played.landing))


def _breaks(board: Board, colour: chess.Color) -> dict[Move, bool]:
    """Return a side's pawn moves that attack a pawn or enter the centre, each with whether the pawn is safe there.

    The pawns that shelter its king are left out.
    """
    board = board.copy(stack=False)
    board.turn = colour
    board.ep_square = None
    their_pawns = pawns_of(board, not colour)
    king = king_of(board, colour)
    shelter = chess.BB_KING_ATTACKS[king] & ~_MIDDLE_FILES if board.queens else 0
    return {
        move: forcing.exchange(board, move) >= 0
        for move in board.generate_legal_moves(
            board.pawns & ~shelter, ~board.occupied & ~chess.BB_BACKRANKS & chess.BB_ALL
        )
        if BB_PAWN_ATTACKS[colour][move.to_square] & their_pawns & ~(chess.BB_FILE_A | chess.BB_FILE_H)
        or (chess.BB_CENTER & BB_SQUARES[move.to_square] and not chess.BB_CENTER & BB_SQUARES[move.from_square])
    }


def advances(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks if the move makes a pawn break possible for the mover, or costly for the opponent."""
    if played.gives_check or played.before.is_check():
        return
    own_before = _breaks(played.before, played.mover)
    for move, is_safe in _breaks(played.after, played.mover).items():
        if not is_safe or move.from_square == played.landing:
            continue
        if own_before.get(move) is False:
            yield positional("prepares", [arrow("G", move)], move=played.next_move(move))
        elif (
            move not in own_before and played.piece != chess.PAWN and file_of(played.origin) == file_of(move.to_square)
        ):
            yield positional("frees_pawn", [arrow("G", move)], move=played.next_move(move))
    theirs_before = _breaks(played.before, not played.mover)
    for move, is_safe in _breaks(played.after, not played.mover).items():
        if not is_safe and theirs_before.get(move):
            yield positional("holds_back", [arrow("R", move)], move=follow(played.node, move))


def supported_advance(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if the moved piece now bears on the square of a pawn break that the opponent contests."""
    after = played.after
    if played.gives_check or after.fullmove_number < _FIRST_MOVE_FOR_BREAKS or played.piece == chess.KING:
        return
    for move, is_safe in _breaks(after, played.mover).items():
        square = move.to_square
        is_behind = (
            played.piece == chess.ROOK and played.new_reach & file_of(played.landing) & BB_SQUARES[move.from_square]
        )
        bears = is_behind or played.new_reach & BB_SQUARES[square]
        if is_safe and bears and after.is_attacked_by(not played.mover, square):
            yield positional("supports_advance", [arrow("G", move)], move=played.next_move(move))
