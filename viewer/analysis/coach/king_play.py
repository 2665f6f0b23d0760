"""Finds remarks on a king's move, and on the checks that force one."""

from __future__ import annotations

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, Square, scan_forward, square_distance

from viewer.analysis.coach.names import piece_name, side_name, square_name
from viewer.analysis.coach.played_move import PlayedMove
from viewer.analysis.coach.remark import Remark, Topic, arrow, arrows, circles, positional
from viewer.analysis.coach.structure import forward, is_an_ending, king_of, passers, pawns_of, rank_for
from viewer.analysis.coach.wording import sentence
from viewer.game.record import follow

_WITHIN_REACH = 3  # steps of a king
_CORNER_FILES = chess.BB_FILE_A | chess.BB_FILE_B | chess.BB_FILE_G | chess.BB_FILE_H


def forced_play(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks if the move answers a check, leaves the opponent no choice, or ends the right to castle."""
    after = played.after
    if played.before.is_check() and played.before.legal_moves.count() == 1:
        yield Remark(Topic.POSITION, sentence("only_move"))
    if played.before.is_check() and played.piece != chess.KING and not played.victim:
        checker = chess.lsb(played.before.checkers_mask())
        yield positional("blocks_check", arrows("R", checker, [played.landing]), attacker=piece_name(after, checker))
    answers = list(after.legal_moves) if played.gives_check else []
    if len(answers) == 1 and not after.is_capture(answers[0]):
        yield positional("one_answer", [arrow("R", answers[0])], move=follow(played.node, answers[0]))
    if played.piece == chess.KING and not played.castling and played.before.has_castling_rights(played.mover):
        yield positional("loses_castling", circles("Y", [played.landing]), side=side_name(played.mover))


def king_play(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks on where the king is going."""
    if played.piece == chess.KING and not played.castling and played.after.pawns:
        yield from _in_the_ending(played) if is_an_ending(played.after) else _in_the_middlegame(played)


def _in_the_middlegame(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks if the king leaves the back rank or finds shelter."""
    after = played.after
    landing = played.landing
    shapes = [arrow("G", played.move)]
    if rank_for(played.mover, landing) > 2:
        return
    if not after.queens and _from_the_centre(landing) < _from_the_centre(played.origin):
        yield positional("king_forward", shapes)
    if rank_for(played.mover, played.origin) < rank_for(played.mover, landing) and not played.before.is_check():
        yield positional("king_off_back_rank", shapes)
    pawn = landing + forward(played.mover)
    is_outwards = _from_the_centre(landing) > _from_the_centre(played.origin)
    if is_outwards and _CORNER_FILES & pawns_of(after, played.mover) & BB_SQUARES[pawn]:
        yield positional("king_to_shelter", shapes, piece=piece_name(after, pawn))


def _from_the_centre(square: Square) -> int:
    """Return how many files and ranks lie between a square and the centre."""
    return min(chess.square_manhattan_distance(square, centre) for centre in scan_forward(chess.BB_CENTER))


def _in_the_ending(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks if the king takes the opposition, or nears a passed pawn, a weak pawn or the centre."""
    after = played.after
    landing = played.landing
    other = king_of(after, not played.mover)

    def nears(square: Square) -> bool:
        return square_distance(landing, square) < square_distance(played.origin, square)

    faces = abs(other - landing) == 16 and not after.occupied & chess.between(other, landing)
    if faces and after.occupied == after.pawns | after.kings:
        yield positional("opposition", circles("G", [landing, other]))
    for pawn in (*passers(after, not played.mover), *passers(after, played.mover)):
        if nears(pawn) and square_distance(landing, pawn) <= _WITHIN_REACH:
            yield positional("king_to_passer", arrows("G", landing, [pawn]), square=square_name(pawn))
    for pawn in scan_forward(pawns_of(after, not played.mover)):
        is_weak = not after.attackers_mask(not played.mover, pawn) & (after.pawns | after.kings)
        if is_weak and nears(pawn) and square_distance(landing, pawn) < _WITHIN_REACH:
            yield positional("king_to_pawn", arrows("G", landing, [pawn]), piece=piece_name(after, pawn))
    if _from_the_centre(landing) < _from_the_centre(played.origin):
        yield positional("king_forward", [arrow("G", played.move)])
