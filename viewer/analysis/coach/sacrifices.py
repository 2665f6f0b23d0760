"""Finds remarks on material that is given up on purpose."""

from __future__ import annotations

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, Board, Move

from viewer.analysis import forcing
from viewer.analysis.coach.material import taken_in
from viewer.analysis.coach.names import THE_EXCHANGE, counted, gain_name, kind_name, piece_name
from viewer.analysis.coach.played_move import PlayedMove
from viewer.analysis.coach.remark import Remark, Topic, arrow
from viewer.analysis.coach.wording import Value, clause, frame
from viewer.analysis.forcing import board_after, value_on
from viewer.game.record import follow
from viewer.notation.core.position import VALUES

MATE_AFTER_AN_OFFER = 3  # moves
A_REAL_OFFER = 2  # pawns


def sacrifices(played: PlayedMove, is_sound: bool) -> Iterator[Remark]:
    """Yield a remark if material is offered. A move `is_sound` if it is theory or an evaluation approves of it."""
    if played.is_blamed:
        return
    offer = _offer(played)
    remark = _sacrifice(played, offer, is_sound) if offer else _gambit(played) or _bait(played)
    if remark:
        yield remark


def _offer(played: PlayedMove) -> Move | None:
    """Return the opponent's capture of a piece that the move offers, if there is one."""
    after = played.after
    moved = BB_SQUARES[played.landing]
    targets = (moved if played.before.is_check() else played.own) & ~after.pawns
    if played.move.promotion:
        targets &= ~moved
    moves = after.generate_legal_captures(chess.BB_ALL, targets) if targets else iter(())
    best = max(
        moves, key=lambda move: (forcing.exchange(after, move), -value_on(after, move.from_square)), default=None
    )
    if not best:
        return None
    price = forcing.exchange(after, best) - played.taken
    if best.to_square != played.landing:
        return best if price >= A_REAL_OFFER else None
    is_greater = value_on(after, played.landing) - played.taken >= A_REAL_OFFER
    return best if is_greater and (price > 0 or (price == 0 and played.victim and played.is_praised)) else None


def _sacrifice(played: PlayedMove, offer: Move, is_sound: bool) -> Remark | None:
    """Return a remark if the offer of a piece has a reason: a mate, a tactic, an attack, a mark or an evaluation."""
    after = played.after
    square = offer.to_square
    accepted = board_after(after, offer)
    taking = follow(played.node, offer)
    shapes = [arrow("R", offer)]
    piece = kind_name(after.piece_type_at(square)) if square == played.landing else piece_name(after, square)
    mate = forcing.forced_mate(accepted, MATE_AFTER_AN_OFFER)
    if mate:
        proof = frame(
            "move_follows" if len(mate) == 1 else "mate_is_forced", taking=taking, move=follow(taking, mate[0])
        )
        covers = (Topic.FORCED_MATE, Topic.MATE_THREAT)
        shapes.append(arrow("G", mate[0]))
        return Remark(Topic.SACRIFICE, clause("sacrifices", material=piece), shapes, covers, proof, mates=True)
    if not played.is_praised:
        price = value_on(after, square) - played.taken
        gain = forcing.best_gain(accepted)
        is_straight_back = bool(gain and gain.pawns >= price and _takes_safely(accepted, gain.line[0]))
        if is_straight_back or (square != played.landing and not (is_sound and gain and gain.pawns < price)):
            return None  # the tactic that wins it back gets the remark
        follow_up = forcing.winning_move(accepted, price)
        if follow_up and accepted.gives_check(follow_up):
            claim = follow(taking, follow_up)
            proof = frame("comes_back", taking=taking, move=claim)
            wording = clause("sacrifices_for_now", material=piece)
            return Remark(Topic.SACRIFICE, wording, [*shapes, arrow("G", follow_up)], proof=proof, claim=claim)
        if played.before.is_check():
            return None
        if not is_sound and not _is_aimed_at_the_king(played, offer, accepted):
            return _exchange_offer(played, offer)
    return Remark(Topic.SACRIFICE, clause("sacrifices", material=_price_name(played, offer, piece)), shapes)


def _takes_safely(board: Board, move: Move) -> bool:
    """Tell whether a move is a capture or a promotion that gives up nothing."""
    return bool(forcing.material_taken(board, move)) and forcing.exchange(board, move) >= 0


def _exchange_offer(played: PlayedMove, offer: Move) -> Remark | None:
    """Return a remark if a guarded rook stands where a knight or a bishop can take it. Players often mean that."""
    after = played.after
    is_guarded = after.is_attacked_by(played.mover, played.landing)
    if played.piece != chess.ROOK or not is_guarded or value_on(after, offer.from_square) != VALUES[chess.KNIGHT]:
        return None
    return Remark(Topic.HANGING, clause("offers", material=THE_EXCHANGE), [arrow("R", offer)])


def _price_name(played: PlayedMove, offer: Move, piece: Value) -> Value:
    """Name the offered piece together with what it has taken, as in "the knight for two pawns"."""
    if offer.to_square != played.landing or not played.victim:
        return piece
    accepted = board_after(played.after, offer)
    back = forcing.captures_on(accepted, played.landing)[:1] if value_on(accepted, played.landing) == 1 else []
    won, lost = taken_in(played.before, (played.move, offer, *back), played.mover)
    return THE_EXCHANGE if gain_name(lost, won) == THE_EXCHANGE else frame("for", won=piece, lost=counted(won))


def _is_aimed_at_the_king(played: PlayedMove, offer: Move, accepted: Board) -> bool:
    """Tell whether a sacrifice checks where a pawn can take, breaks up the king's shelter, or has a check to follow."""
    is_taken_by_a_pawn = played.after.pawns & BB_SQUARES[offer.from_square] and played.piece != chess.QUEEN
    king = played.after.king(not played.mover)
    assert king is not None
    opens_the_shelter = played.victim and played.after.queens and chess.square_distance(king, offer.from_square) == 1
    if is_taken_by_a_pawn and (played.gives_check or opens_the_shelter):
        return True
    has_a_check = (forcing.exchange(accepted, check) >= 0 for check in forcing.checks(accepted))
    return bool(played.taken or played.gives_check) and any(has_a_check)


def _gambit(played: PlayedMove) -> Remark | None:
    """Return a remark if a pawn advances to where an enemy pawn can take it for nothing."""
    reply = played.reply
    if played.piece != chess.PAWN or played.victim or played.debt or not reply or reply.pawns != 1:
        return None
    taking = reply.line[0]
    if taking.to_square != played.landing or not played.after.pawns & BB_SQUARES[taking.from_square]:
        return None
    wording = clause("offers", material=frame("one", piece=kind_name(chess.PAWN)))
    return Remark(Topic.CAPTURE, wording, [arrow("R", taking)], covers=(Topic.HANGING,))


def _bait(played: PlayedMove) -> Remark | None:
    """Return a remark if the move leaves a pawn to be taken, and taking it would cost a piece."""
    reply = played.reply
    after = played.after
    if played.victim or played.gives_check or not reply or reply.pawns != 1 or len(reply.line) != 1:
        return None
    taking = reply.line[0]
    answer = forcing.winning_move(board_after(after, taking), 1 + A_REAL_OFFER) if after.is_capture(taking) else None
    if not answer or after.is_en_passant(taking):
        return None
    claim = follow(played.node, taking, answer)
    assert claim.parent
    proof = frame("move_follows", taking=claim.parent, move=claim)
    wording = clause("leaves_as_bait", piece=piece_name(after, taking.to_square))
    return Remark(Topic.CAPTURE, wording, [arrow("R", taking), arrow("G", answer)], proof=proof, claim=claim)
