"""Finds remarks on how a quiet move changes who attacks and who guards what, where nothing is won yet."""

from __future__ import annotations

from collections.abc import Iterator

import chess
from chess import BB_KING_ATTACKS, BB_SQUARES, Bitboard, Board, Square, scan_forward

from viewer.analysis.coach import structure
from viewer.analysis.coach.material import balance
from viewer.analysis.coach.names import kind_name, piece_name, side_name, square_name, trade_name
from viewer.analysis.coach.played_move import PlayedMove
from viewer.analysis.coach.remark import Remark, arrows, circles, positional
from viewer.analysis.coach.structure import file_of, king_of, passers, rank_for
from viewer.analysis.coach.tactics import pins_by
from viewer.analysis.forcing import value_on

_HOLES_THAT_MATTER = chess.BB_FILE_C | chess.BB_FILE_D | chess.BB_FILE_E | chess.BB_FILE_F
_FEWEST_PAWNS = 10  # with fewer on the board, most squares are holes


def unpinning(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if a piece that was pinned is free to move now."""
    after = played.after
    were_pinned = {line.front for line in pins_by(played.before, not played.mover)}
    still_pinned = {line.front for line in pins_by(after, not played.mover)} if were_pinned else set()
    for square in were_pinned - still_pinned:
        if played.own & ~after.pawns & BB_SQUARES[square]:
            yield positional("unpins", circles("G", [square]), piece=piece_name(after, square))


def _rivals(board: Board, square: Square) -> list[Square]:
    """Return the enemy pieces that could be traded for the piece on a square."""
    attackers = board.attackers(not board.color_at(square), square)
    return [other for other in attackers if value_on(board, other) == value_on(board, square)]


def trade_offers(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if the move offers a trade of pieces, or steps away from one."""
    if played.piece in (chess.PAWN, chess.KING):
        return
    after = played.after
    rivals_before = _rivals(played.before, played.origin)
    rivals = _rivals(after, played.landing)
    for other in rivals:
        if other not in rivals_before and played.reach & BB_SQUARES[other]:
            trade = trade_name(played.piece, after.piece_type_at(other) or played.piece)
            shapes = arrows("Y", played.landing, [other])
            if balance(after, played.mover) > 0:
                yield positional("offers_trade_when_ahead", shapes, trade=trade, side=side_name(played.mover))
            else:
                yield positional("offers_trade", shapes, trade=trade)
    last = played.before.peek() if played.before.move_stack else None
    if last and last.to_square in rivals_before and not rivals:
        trade = trade_name(played.piece, after.piece_type_at(last.to_square) or played.piece)
        yield positional("avoids_trade", arrows("Y", last.to_square, [played.origin]), trade=trade)


def pressure(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks if a piece now bears on an enemy man that must be looked after."""
    after = played.after
    if played.piece == chess.PAWN or (played.piece == chess.KING and played.before.is_check()):
        return
    for square in scan_forward(played.new_reach & played.theirs & ~after.kings):
        if value_on(after, square) > value_on(after, played.landing):
            continue  # no defender helps it, so this is a threat
        attackers = after.attackers_mask(played.mover, square)
        guards = after.attackers_mask(not played.mover, square)
        shapes = arrows("G", played.landing, [square])
        piece = piece_name(after, square)
        first_attacker = chess.lsb(attackers & after.pawns or attackers)
        if guards & after.pawns and value_on(after, first_attacker) > value_on(after, square):
            continue
        if attackers.bit_count() > 1:
            yield positional("adds_pressure", shapes, piece=piece)
        elif square in structure.isolated(after, not played.mover):
            yield positional("presses_isolated", shapes, square=square_name(square))
        elif (
            guards.bit_count() == 1
            and not guards & after.pawns
            and not after.attacks_mask(square) & BB_SQUARES[played.landing]
        ):
            yield positional("ties_down", shapes, defender=piece_name(after, chess.lsb(guards)), piece=piece)


def protection(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if the moved piece now guards a man that is under attack."""
    after = played.after
    for square in scan_forward(played.new_reach & played.own & ~after.kings & ~after.queens):
        guards = played.before.attackers_mask(played.mover, square).bit_count()
        attackers = after.attackers_mask(not played.mover, square).bit_count()
        if attackers >= guards > 0:
            yield positional("adds_defender", arrows("G", played.landing, [square]), piece=piece_name(after, square))


def king_safety(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks if a piece turns towards a castled king: the enemy's to attack it, or its own to guard it."""
    after = played.after
    if played.piece in (chess.PAWN, chess.KING):
        return
    piece = kind_name(played.piece)
    was_near = played.before.attacks_mask(played.origin)
    theirs = _shelter(after, not played.mover)
    if after.queens & played.own and played.new_reach & theirs and not was_near & theirs:
        square = chess.lsb(played.new_reach & theirs)
        yield positional("aims_at_king", arrows("G", played.landing, [square]), piece=piece, square=square_name(square))
    is_close = chess.square_distance(played.landing, king_of(after, played.mover)) <= 2
    for square in scan_forward(played.new_reach & _shelter(after, played.mover) if is_close else 0):
        if after.queens & played.theirs and after.is_attacked_by(not played.mover, square):
            yield positional(
                "guards_king", arrows("G", played.landing, [square]), piece=piece, square=square_name(square)
            )


def _shelter(board: Board, colour: chess.Color) -> Bitboard:
    """Return the squares in front of a king that has left the centre files."""
    king = king_of(board, colour)
    is_castled = chess.square_file(king) not in (3, 4) and rank_for(colour, king) <= 2
    return BB_KING_ATTACKS[king] & structure.ahead(colour, king) if is_castled else 0


def precautions(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks if the move leaves a dangerous line, or covers a loose piece or a square that matters."""
    yield from _leaving_a_line(played)
    after = played.after
    if played.piece == chess.PAWN:
        return
    for pawn in (*passers(after, not played.mover), *passers(after, played.mover)):
        owner = bool(after.color_at(pawn))
        square = pawn + structure.forward(owner)
        if rank_for(owner, pawn) >= 4 and played.new_reach & BB_SQUARES[square] & ~after.occupied:
            yield positional("watches_passer", arrows("G", played.landing, [square]), square=square_name(square))
    for square in scan_forward(played.new_reach & played.own & (after.knights | after.bishops)):
        if not played.before.is_attacked_by(played.mover, square) and rank_for(played.mover, square) > 1:
            yield positional("covers_loose", arrows("G", played.landing, [square]), piece=piece_name(after, square))
    if after.pawns.bit_count() >= _FEWEST_PAWNS:
        for square in scan_forward(played.new_reach & _HOLES_THAT_MATTER & ~after.occupied):
            if rank_for(played.mover, square) == 5 and structure.is_hole(after, played.mover, square):
                yield positional("watches_hole", arrows("G", played.landing, [square]), square=square_name(square))


def _leaving_a_line(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if the king or the queen had only one man between itself and an enemy rook or bishop."""
    if played.piece not in (chess.QUEEN, chess.KING) or played.castling:
        return
    after = played.after
    origin = played.origin
    diagonals = chess.BB_DIAG_ATTACKS[origin][0]
    for attacker in scan_forward((after.rooks & file_of(origin) | after.bishops & diagonals) & played.theirs):
        screens = chess.between(attacker, origin) & played.before.occupied
        if screens.bit_count() == 1 and not chess.BB_RAYS[attacker][origin] & BB_SQUARES[played.landing]:
            shapes = arrows("R", attacker, [origin])
            yield positional("leaves_line", shapes, piece=kind_name(played.piece), attacker=piece_name(after, attacker))
