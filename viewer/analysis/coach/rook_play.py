"""Finds remarks on where a rook goes: open files, the seventh rank, and behind a passed pawn."""

from __future__ import annotations

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, scan_forward

from viewer.analysis.coach import structure
from viewer.analysis.coach.names import file_letter, file_name, piece_name, square_name
from viewer.analysis.coach.played_move import PlayedMove
from viewer.analysis.coach.remark import Remark, arrows, positional
from viewer.analysis.coach.structure import file_of, king_of, passers, pawns_of, rank_for

_SHORTEST_FILE = 3  # squares that a rook must reach along a file
_SHORTEST_SWING = 2  # files


def rook_play(played: PlayedMove) -> Iterator[Remark]:
    """Yield the remarks on a rook's move, the most telling first."""
    if played.piece != chess.ROOK or played.gives_check:
        return
    after = played.after
    landing = played.landing
    rank = chess.BB_RANKS[chess.square_rank(landing)]
    if (
        rank_for(played.mover, landing) == 7 != rank_for(played.mover, played.origin)
        and rank & after.pawns & played.theirs
    ):
        yield positional("seventh_rank", arrows("G", landing, scan_forward(played.reach & rank & played.theirs)))
    if file_of(landing) != file_of(played.origin):
        yield from _new_file(played)
    elif rank_for(played.mover, landing) in (3, 4) and rank_for(played.mover, played.origin) <= 2 and after.queens:
        king_file = file_of(king_of(after, not played.mover))
        for square in scan_forward(structure.safe_squares(after, landing) & rank & king_file):
            if chess.square_distance(landing, square) >= _SHORTEST_SWING:
                yield positional("rook_lift", arrows("G", landing, [square]), square=square_name(square))


def _new_file(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks on the file that a rook has come to."""
    after = played.after
    landing = played.landing
    file = file_of(landing)
    reach = played.reach & file
    letter = file_letter(landing)
    along = arrows("G", landing, [(chess.msb if played.mover else chess.lsb)(reach)])
    own_pawns = file & pawns_of(after, played.mover)
    for side in chess.COLORS:
        for pawn in passers(after, side):
            if reach & BB_SQUARES[pawn] and structure.ahead(side, landing) & BB_SQUARES[pawn]:
                yield positional("behind_passer", arrows("G", landing, [pawn]), square=square_name(pawn))
    if reach & after.rooks & played.own:
        yield positional("doubles_rooks", along, file=letter)
    if structure.is_an_ending(after):
        yield from _cutting_off(played)
    if not own_pawns and reach.bit_count() >= _SHORTEST_FILE and after.pawns and rank_for(played.mover, landing) <= 3:
        key = "contests_file" if reach & after.rooks & played.theirs else "takes_file"
        yield positional(key, along, file=file_name(after, landing))
    for square in scan_forward(file & (after.queens | after.kings) & played.theirs):
        if after.queens and (chess.between(landing, square) & after.pawns).bit_count() <= 1:
            shapes = arrows("G", landing, [square])
            yield positional("rook_opposite", shapes, piece=piece_name(after, square), file=letter)
    if any(after.attacks_mask(pawn) & pawns_of(after, not played.mover) for pawn in scan_forward(own_pawns)):
        yield positional("rook_before_opening", along, file=letter)


def _cutting_off(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if the rook's file lies between the enemy king and a passed pawn of the mover."""
    after = played.after
    king = king_of(after, not played.mover)
    crossing = chess.square(chess.square_file(played.landing), chess.square_rank(king))
    for pawn in passers(after, played.mover):
        first, last = sorted(map(chess.square_file, (king, pawn)))
        if first < chess.square_file(played.landing) < last and played.reach & BB_SQUARES[crossing]:
            yield positional("cuts_off", arrows("G", played.landing, [crossing]), piece=piece_name(after, pawn))
