"""Finds remarks on development, castling and the centre."""

from __future__ import annotations

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, Board, scan_forward

from viewer.analysis.coach.names import file_letter, file_name, kind_name, piece_name, side_name, square_name, wing_name
from viewer.analysis.coach.played_move import PlayedMove
from viewer.analysis.coach.remark import Remark, arrows, circles, positional
from viewer.analysis.coach.structure import file_of, is_an_ending, king_of, pawns_of, rank_for
from viewer.analysis.coach.wording import listed

_LAST_MOVE_OF_THE_OPENING = 20
_HOME = (chess.BB_RANK_8, chess.BB_RANK_1)  # by colour
_BISHOPS_AT_HOME = chess.BB_FILE_C | chess.BB_FILE_F
_KNIGHTS_AT_HOME = chess.BB_FILE_B | chess.BB_FILE_G
_CENTRE_FILES = chess.BB_FILE_D | chess.BB_FILE_E
_LONG_DIAGONALS = chess.BB_RAYS[chess.A1][chess.H8] | chess.BB_RAYS[chess.H1][chess.A8]
_FILES_BETWEEN_WINGS = 4


def opening_play(played: PlayedMove) -> Iterator[Remark]:
    """Yield the remarks on castling and, early in a game, on development and the centre."""
    if played.castling:
        yield from _castling(played)
    elif played.before.fullmove_number <= _LAST_MOVE_OF_THE_OPENING and not is_an_ending(played.after):
        yield from _pawn_move(played) if played.piece == chess.PAWN else _development(played)


def _castling(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks on what castling achieves."""
    after = played.after
    if after.chess960:
        return
    rook = played.landing
    king = king_of(after, played.mover)
    other = king_of(after, not played.mover)
    other_rooks = played.reach & after.rooks & played.own
    if abs(chess.square_file(king) - chess.square_file(other)) >= _FILES_BETWEEN_WINGS:
        yield positional("opposite_wings", circles("G", [king]) + circles("R", [other]))
    if not file_of(rook) & pawns_of(after, played.mover):
        yield positional("castles_to_file", circles("G", [king, rook]), file=file_name(after, rook))
    if other_rooks:
        yield positional("castles_and_connects", arrows("G", rook, [chess.lsb(other_rooks)]))
    yield positional("castles", circles("G", [king]), side=side_name(played.mover))


def _at_home(board: Board, colour: chess.Color) -> chess.Bitboard:
    """Return a side's knights and bishops that stand on their starting squares."""
    minor_pieces = board.bishops & _BISHOPS_AT_HOME | board.knights & _KNIGHTS_AT_HOME
    return minor_pieces & board.occupied_co[colour] & _HOME[colour]


def _development(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks if the move develops a knight or a bishop, or lets the king castle."""
    after = played.after
    landing = played.landing
    here = circles("G", [landing])
    if not _at_home(played.before, played.mover) & BB_SQUARES[played.origin]:
        if _clears_the_way(played):
            yield positional("clears_for_castling", here, wing=wing_name(played.origin))
        return
    piece = kind_name(played.piece)
    weakest = chess.F7 if played.mover else chess.F2
    centre = list(scan_forward(played.reach & chess.BB_CENTER))
    if played.piece == chess.BISHOP:
        if played.reach & pawns_of(after, not played.mover) & BB_SQUARES[weakest]:
            yield positional("develops_and_aims", arrows("G", landing, [weakest]), square=square_name(weakest))
        if rank_for(played.mover, landing) == 2 and _LONG_DIAGONALS & BB_SQUARES[landing]:
            yield positional("long_diagonal", arrows("G", landing, [landing ^ 63]))
    if _clears_the_way(played):
        yield positional("develops_for_castling", here, piece=piece)
    if not _at_home(after, played.mover):
        yield positional("last_minor", here, side=side_name(played.mover))
    targets = played.reach & played.theirs & (after.knights | chess.BB_FILE_H & after.pawns)
    if played.piece == chess.BISHOP and targets:
        target = chess.lsb(targets)
        yield positional("develops_and_aims", arrows("G", landing, [target]), square=square_name(target))
    if centre:
        squares = listed(list(map(square_name, centre)))
        yield positional("develops_and_covers", arrows("G", landing, centre), piece=piece, squares=squares)
    if played.piece == chess.KNIGHT and chess.square_file(landing) in (0, 7):
        yield positional("develops_to_the_edge", circles("Y", scan_forward(played.reach)))
    elif played.piece == chess.KNIGHT and rank_for(played.mover, landing) == 2:
        pawn = landing + (-1 if chess.square_file(landing) < 4 else 1)
        if pawns_of(after, played.mover) & BB_SQUARES[pawn]:
            yield positional("develops_behind_pawn", circles("G", [pawn]), file=file_letter(pawn))


def _clears_the_way(played: PlayedMove) -> bool:
    """Tell whether the move empties the last square between the king and a rook that may castle."""
    king = king_of(played.after, played.mover)
    paths = (chess.between(king, rook) for rook in scan_forward(played.after.clean_castling_rights() & played.own))
    return any(path & BB_SQUARES[played.origin] and not path & played.after.occupied for path in paths)


def _pawn_move(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks if a pawn takes up the fight for the centre, or lets a bishop out."""
    after = played.after
    landing = played.landing
    centre = after.pawns & chess.BB_CENTER
    met = played.reach & centre & played.theirs
    if met:
        shapes = arrows("G", landing, scan_forward(met))
        yield positional("challenges_centre", shapes, piece=piece_name(after, chess.lsb(met)))
    elif chess.BB_CENTER & BB_SQUARES[landing] and not chess.BB_CENTER & BB_SQUARES[played.origin]:
        own = circles("G", scan_forward(centre & played.own))
        if len(own) == 2:
            yield positional("two_centre_pawns", own)
        else:
            yield positional("centre_pawn", own, side=side_name(played.mover))
    elif rank_for(played.mover, landing) == 4 and played.reach & chess.BB_CENTER & ~after.occupied:
        square = chess.lsb(played.reach & chess.BB_CENTER)
        yield positional("fights_for", arrows("G", landing, [square]), square=square_name(square))
    for bishop in scan_forward(_at_home(after, played.mover) & after.bishops):
        if not after.attacks_mask(bishop) & BB_SQUARES[played.origin]:
            continue
        shapes = arrows("G", bishop, [played.origin])
        if _CENTRE_FILES & BB_SQUARES[played.origin]:
            yield positional("opens_the_way", shapes, piece=piece_name(after, bishop))
        elif (
            not played.before.attacks_mask(bishop) & _CENTRE_FILES & ~played.before.pawns
            or rank_for(played.mover, landing) == 3
        ):
            yield positional("fianchetto", shapes, square=square_name(played.origin))
