"""Finds remarks on where a piece now stands: on an outpost, before a pawn, in a battery, or with more room."""

from __future__ import annotations

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, scan_forward

from viewer.analysis.coach import structure
from viewer.analysis.coach.names import file_letter, kind_name, piece_name, square_name
from viewer.analysis.coach.played_move import PlayedMove
from viewer.analysis.coach.remark import Remark, arrows, circles, positional
from viewer.analysis.coach.structure import file_of, forward, is_outpost, passers, pawns_of, rank_for, safe_squares

_MINOR_PIECES = (chess.KNIGHT, chess.BISHOP)
_EDGE_FILES = chess.BB_FILE_A | chess.BB_FILE_H
_MORE_ROOM = 3  # squares
_MORE_ROOM_FACTOR = 1.5
_FEWEST_PAWNS = 6  # with fewer on the board, every piece has room


def posts(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks if a piece takes an outpost or stops a pawn."""
    after = played.after
    landing = played.landing
    if played.piece in (chess.PAWN, chess.QUEEN):
        return
    if played.piece in _MINOR_PIECES and is_outpost(after, played.mover, landing):
        yield positional("outpost", circles("G", [landing]), piece=kind_name(played.piece))
    stopped = landing + forward(played.mover)
    if stopped in passers(after, not played.mover):
        yield positional("blocks_passer", circles("R", [stopped]), square=square_name(stopped))
    elif played.piece in _MINOR_PIECES and stopped in structure.isolated(after, not played.mover):
        yield positional("blocks_isolated", circles("R", [stopped]), square=square_name(stopped))


def manoeuvres(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks if a piece heads for an outpost, joins another on a line, or clears the back rank."""
    after = played.after
    landing = played.landing
    if played.piece == chess.KNIGHT:
        for square in scan_forward(played.new_reach & ~after.occupied):
            if is_outpost(after, played.mover, square):
                yield positional("eyes_outpost", arrows("G", landing, [square]), square=square_name(square))
    yield from _battery(played)
    rooks = list(after.pieces(chess.ROOK, played.mover))
    if len(rooks) == 2 and played.piece != chess.ROOK and rank_for(played.mover, played.origin) == 1:
        between = chess.between(*rooks)
        if between & BB_SQUARES[played.origin] and not between & after.occupied:
            yield positional("connects_rooks", arrows("G", rooks[0], rooks[1:]))


def _battery(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if the queen now stands on one line with a bishop or a rook, and the line leads somewhere."""
    after = played.after
    landing = played.landing
    partners = {chess.QUEEN: after.rooks | after.bishops, chess.ROOK: after.queens, chess.BISHOP: after.queens}
    for partner in scan_forward(played.new_reach & played.own & partners.get(played.piece, 0)):
        if not after.attacks_mask(partner) & BB_SQUARES[landing]:
            continue
        line = chess.BB_RAYS[landing][partner]
        targets = line & (played.reach | after.attacks_mask(partner)) & played.theirs
        if line == file_of(landing):
            if not line & pawns_of(after, played.mover):
                yield positional("battery_on_file", arrows("G", landing, [partner]), file=file_letter(landing))
        elif targets and chess.square_rank(partner) != chess.square_rank(landing):
            target = chess.lsb(targets)
            yield positional("battery_on_diagonal", arrows("G", landing, [target]), square=square_name(target))


def activity(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks if the moved piece, or one behind it, has more to do than before."""
    before = played.before
    after = played.after
    landing = played.landing
    if played.piece in (chess.KNIGHT, chess.BISHOP, chess.QUEEN):
        if chess.BB_CENTER & BB_SQUARES[landing] and not chess.BB_CENTER & BB_SQUARES[played.origin]:
            yield positional("centralises", circles("G", [landing]), piece=kind_name(played.piece))
        if played.piece == chess.KNIGHT and _EDGE_FILES & BB_SQUARES[played.origin]:
            yield positional("leaves_edge", arrows("G", played.origin, [landing]))
    if after.pawns.bit_count() < _FEWEST_PAWNS:
        return
    for piece in scan_forward((after.bishops | after.rooks) & played.own & ~BB_SQUARES[landing]):
        opened = after.attacks_mask(piece) & ~before.attacks_mask(piece) & structure.ahead(played.mover, piece)
        if opened.bit_count() >= _MORE_ROOM and not played.castling:
            farthest = (chess.msb if played.mover else chess.lsb)(opened)
            yield positional("uncovers", arrows("G", piece, [farthest]), piece=piece_name(after, piece))
    if played.piece not in (chess.PAWN, chess.KING):
        was = safe_squares(before, played.origin).bit_count()
        now = safe_squares(after, landing)
        if now.bit_count() >= max(was + _MORE_ROOM, was * _MORE_ROOM_FACTOR):
            shapes = circles("G", scan_forward(now))
            yield positional("more_squares", shapes, piece=kind_name(played.piece), now=now.bit_count(), before=was)
