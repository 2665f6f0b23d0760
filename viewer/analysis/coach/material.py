"""Remarks on men that are won, traded, offered, left hanging, threatened or defended."""

from __future__ import annotations

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, Board, Move

from viewer.analysis import forcing
from viewer.analysis.coach.remark import (
    Remark,
    Topic,
    Words,
    arrow,
    arrows,
    circles,
    counted,
    kind_on,
    man_on,
    side_name,
    spoils,
)
from viewer.analysis.coach.turn import PlayedMove, played, spoils_of, taken_in
from viewer.analysis.forcing import worth
from viewer.game.record import follow
from viewer.notation.core.facts import victim_square
from viewer.notation.core.position import VALUES

_PRAISE = {1, 3, 5}  # !, !! and !?
_BLAME = {2, 4}  # ? and ??
_MATE_AFTER_AN_OFFER = 3  # moves
_A_REAL_OFFER = 2  # pawns
_A_PLAIN_LINE = 3  # plies; in a longer row of captures, a quiet move may change all
_SAID_BY_A_SACRIFICE = (Topic.HANGING, Topic.MISSED, Topic.CAPTURE, Topic.THREAT, Topic.DEFENCE)


def balance(board: Board, colour: chess.Color) -> int:
    return sum(
        VALUES[kind] * (board.pieces_mask(kind, colour).bit_count() - board.pieces_mask(kind, not colour).bit_count())
        for kind in chess.PIECE_TYPES
    )


def material(turn: PlayedMove, is_sound: bool) -> Iterator[Remark]:
    """A move `is_sound` if theory or an evaluation vouches for it."""
    sacrifice = _sacrifice(turn, is_sound)
    yield from filter(
        None,
        (sacrifice or _loss(turn, is_sound), _missed(turn, is_sound), _capture(turn), _threat(turn), _defence(turn)),
    )


def _is_praised(turn: PlayedMove) -> bool:
    return bool(_PRAISE.intersection(turn.node.nags))


def _offer(turn: PlayedMove) -> Move | None:
    """The capture of a piece that the move invites."""
    after, moved = turn.after, BB_SQUARES[turn.landing]
    targets = (moved if turn.before.is_check() else turn.own) & ~after.pawns & ~(moved if turn.move.promotion else 0)
    moves = after.generate_legal_captures(chess.BB_ALL, targets) if targets else iter(())
    best = max(moves, key=lambda move: (forcing.exchange(after, move), -worth(after, move.from_square)), default=None)
    if not best:
        return None
    price = forcing.exchange(after, best) - turn.taken
    if best.to_square != turn.landing:
        return best if price >= _A_REAL_OFFER else None
    is_greater = worth(after, turn.landing) - max(turn.taken, turn.banked) >= _A_REAL_OFFER
    return best if is_greater and (price > 0 or (price == 0 and turn.victim and _is_praised(turn))) else None


def _sacrifice(turn: PlayedMove, is_sound: bool) -> Remark | None:
    if _BLAME.intersection(turn.node.nags) or not (offer := _offer(turn)):
        return None
    after, square = turn.after, offer.to_square
    accepted, taking, shapes = played(after, offer), follow(turn.node, offer), [arrow("R", offer)]
    what = f"the {kind_on(after, square)}" if square == turn.landing else man_on(after, square)
    if mate := forcing.forced_mate(accepted, _MATE_AFTER_AN_OFFER):
        first = follow(taking, mate[0])
        ending: Words = (" comes ", first) if len(mate) == 1 else (", ", first, " forces mate")
        covers = (Topic.FORCED_MATE, Topic.MATE_THREAT, *_SAID_BY_A_SACRIFICE)
        shapes.append(arrow("G", mate[0]))
        return Remark(
            Topic.SACRIFICE, (f"sacrifices {what}",), shapes, covers, (": after ", taking, *ending), mates=True
        )
    if not _is_praised(turn):
        price, gain = worth(after, square) - turn.taken, forcing.best_gain(accepted)
        if square != turn.landing or (gain and gain.pawns >= price):
            return None  # if it comes straight back, the tactic that does it gets the remark
        if check := forcing.winning_check(accepted, price):
            proof = (": after ", taking, ", ", follow(taking, check), " wins as much back")
            shapes.append(arrow("G", check))
            return Remark(Topic.SACRIFICE, (f"sacrifices {what} for the moment",), shapes, _SAID_BY_A_SACRIFICE, proof)
        if turn.before.is_check() or not (is_sound or _is_aimed_at_the_king(turn, offer, accepted)):
            return None
    if square == turn.landing and turn.victim:
        back = [move for move in forcing.captures_on(accepted, square)[:1] if worth(accepted, square) == 1]
        won, lost = taken_in(turn.before, (turn.move, offer, *back))
        what = "the exchange" if spoils(lost, won) == "the exchange" else f"{what} for {counted(won)}"
    return Remark(Topic.SACRIFICE, (f"sacrifices {what}",), shapes, _SAID_BY_A_SACRIFICE)


def _is_aimed_at_the_king(turn: PlayedMove, offer: Move, accepted: Board) -> bool:
    """A check that invites the plainest of captures, or a forcing move after which a safe check follows."""
    if turn.gives_check and turn.after.pawns & BB_SQUARES[offer.from_square] and turn.piece != chess.QUEEN:
        return True
    has_a_check = (forcing.exchange(accepted, check) >= 0 for check in forcing.checks(accepted))
    return bool(turn.taken or turn.gives_check) and any(has_a_check)


def _loss(turn: PlayedMove, is_sound: bool) -> Remark | None:
    reply = turn.reply
    if is_sound or _is_praised(turn) or not reply or not reply.line or not turn.taken < reply.pawns < forcing.MATE // 2:
        return None
    taking, after = reply.line[0], turn.after
    if not after.is_capture(taking):
        return None
    square = victim_square(after, taking)
    was_lost = turn.danger.pawns >= reply.pawns or turn.before.is_check()
    if (
        was_lost
        and square != turn.landing
        and (turn.before.is_check() or forcing.must_lose(turn.before, 1, BB_SQUARES[square]))
    ):
        return None
    accepted, price = played(after, taking), forcing.yield_of(after, taking) - turn.taken
    if forcing.forced_mate(accepted, 2) or (price > 0 and forcing.winning_check(accepted, price)):
        return None
    node = follow(turn.node, taking)
    if square == turn.landing and turn.victim and turn.loss_on(square) > turn.taken:
        lost, won = taken_in(turn.before, (turn.move, *forcing.captures_on(after, square)))
        words: Words = (f"gives up {spoils(won, lost)} if {side_name(after.turn)} plays ", node)
    elif after.gives_check(taking) and reply.pawns - forcing.exchange(after, taking) >= _A_REAL_OFFER:
        words = ("allows ", node, f", which wins {spoils_of(after, reply.line)}")
    elif forcing.exchange(after, taking) <= (turn.taken if square == turn.landing else 0):
        if len(reply.line) > _A_PLAIN_LINE or turn.victim:
            return None
        words = ("allows ", node, f", which wins {spoils_of(after, reply.line)}")
    elif square == turn.landing:
        words = (f"puts the {kind_on(after, square)} where it can be taken, by ", node)
    elif was_lost and _was_hanging_already(turn, square):
        return None
    else:
        words = (f"leaves {man_on(after, square)} hanging to ", node)
    is_grave = reply.pawns - turn.taken >= _A_REAL_OFFER
    covers = (Topic.CAPTURE, Topic.DEFENCE, *(Topic.THREAT, Topic.PIN, Topic.POSITION) * is_grave)
    return Remark(Topic.HANGING, words, [arrow("R", taking)], covers)


def _was_hanging_already(turn: PlayedMove, square: chess.Square) -> bool:
    """After the mover's previous move too, where it was said."""
    if not turn.before.move_stack:
        return False
    earlier = turn.before.copy()
    earlier.pop()
    return forcing.loss_on(earlier, square, not turn.mover, worth(earlier, square), earlier.occupied) > 0


def _missed(turn: PlayedMove, is_sound: bool) -> Remark | None:
    """A piece that could have been taken for nothing."""
    before = turn.before
    if is_sound or _is_praised(turn) or turn.gives_check or turn.victim or before.is_check():
        return None
    moves = before.generate_legal_captures(chess.BB_ALL, ~before.pawns & chess.BB_ALL)
    best = max(moves, key=lambda move: forcing.exchange(before, move), default=None)
    if not best or (prize := forcing.exchange(before, best)) < VALUES[chess.KNIGHT] or turn.threat.pawns >= prize + 1:
        return None
    taken = played(before, best)
    answer = forcing.best_gain(taken)
    if not _is_new_chance(turn, best) or not answer or forcing.yield_of(before, best) - answer.pawns < prize:
        return None
    if turn.mate_threat or forcing.forced_mate(taken, _MATE_AFTER_AN_OFFER) or forcing.winning_check(taken, prize):
        return None
    gain = spoils_of(before, (best, *forcing.captures_on(taken, best.to_square)))
    words = ("passes up ", follow(turn.parent, best), f", which wins {gain}")
    return Remark(Topic.MISSED, words, [arrow("B", best)], (Topic.POSITION,))


def _is_new_chance(turn: PlayedMove, capture: Move) -> bool:
    """Else the mover has passed it up before, and that was said."""
    earlier = turn.before.copy()
    if len(earlier.move_stack) < 2:
        return True
    earlier.pop()
    earlier.pop()
    return not earlier.is_legal(capture) or forcing.exchange(earlier, capture) < VALUES[chess.KNIGHT]


def _capture(turn: PlayedMove) -> Remark | None:
    """Taking back gets no remark: the capture before it has had one."""
    reply = turn.reply
    if not turn.victim or not reply or turn.move.promotion or turn.run[1] or reply.pawns > turn.taken:
        return None
    net, shapes = turn.taken - turn.loss_on(turn.landing), circles("G", [turn.landing])
    if net > 0 and reply.pawns < turn.taken:
        prize = spoils_of(turn.before, (turn.move, *forcing.captures_on(turn.after, turn.landing)))
        behind = -balance(turn.before, turn.mover)
        if behind >= net and _has_just_lost(turn):
            prize = f"back {prize}" + ", so material is level" * (behind == net)
        return Remark(Topic.CAPTURE, (f"wins {prize}",), shapes, (Topic.DEFENCE,))
    if net == 0 and VALUES[turn.piece] == VALUES[turn.victim]:
        own, other = chess.piece_name(turn.piece), chess.piece_name(turn.victim)
        words = f"trades {own}s" if own == other else f"trades {own} for {other}"
        return Remark(Topic.CAPTURE, (words,), shapes, (Topic.THREAT, Topic.DEFENCE))
    return None


def _has_just_lost(turn: PlayedMove) -> bool:
    return balance(turn.before.root(), turn.mover) > balance(turn.before, turn.mover)


def _threat(turn: PlayedMove) -> Remark | None:
    threat = turn.threat
    if threat.pawns <= 0 or not turn.is_new(threat.line[0]) or turn.loss_on(turn.landing):
        return None
    move, square = threat.line[0], threat.line[0].to_square
    node, shapes = follow(turn.node, Move.null(), move), [arrow("G", move)]
    if move.promotion:
        return Remark(Topic.THREAT, ("threatens to promote with ", node), shapes)
    if threat.pawns > forcing.MATE // 2:
        return Remark(Topic.THREAT, ("threatens ", node, ", with mate to follow"), shapes)
    if forcing.exchange(turn.again, move) > 0 and turn.theirs & BB_SQUARES[square]:
        if move.from_square == turn.landing and not turn.after.pawns & BB_SQUARES[square]:
            return Remark(Topic.THREAT, (f"threatens {man_on(turn.after, square)} with ", node), shapes)
        if forcing.winning_check(played(turn.again, move), forcing.yield_of(turn.again, move)):
            return None  # the pawn is poisoned
        prize = spoils_of(turn.again, (move, *forcing.captures_on(played(turn.again, move), square)))
        return Remark(Topic.THREAT, ("threatens ", node, f", winning {prize}"), shapes)
    if (
        len(threat.line) > _A_PLAIN_LINE
        or (earlier := forcing.best_gain(turn.before)) is None
        or move in earlier.line[:1]
    ):
        return None
    return Remark(Topic.THREAT, ("threatens ", node, f", winning {spoils_of(turn.again, threat.line)}"), shapes)


def _defence(turn: PlayedMove) -> Remark | None:
    danger, after = turn.danger, turn.after
    if danger.pawns <= 0 or turn.gives_check or turn.victim or not turn.reply or turn.reply.pawns > 0:
        return None
    attacker, square = danger.line[0].from_square, danger.line[0].to_square
    if square == turn.origin:
        is_away = not after.attacks_mask(attacker) & BB_SQUARES[turn.landing]
        if not is_away or turn.piece in (chess.PAWN, chess.QUEEN) or turn.threat.pawns > 0:
            return None  # too plain for a word
        words = f"saves the {chess.piece_name(turn.piece)} from {man_on(after, attacker)}"
        return Remark(Topic.DEFENCE, (words,), arrows("R", attacker, [square]))
    if not turn.own & BB_SQUARES[square]:
        return None
    guards = after.attackers_mask(turn.mover, square) & ~turn.before.attackers_mask(turn.mover, square)
    if guards:
        return Remark(Topic.DEFENCE, (f"defends {man_on(after, square)}",), arrows("G", chess.lsb(guards), [square]))
    if chess.between(attacker, square) & BB_SQUARES[turn.landing]:
        words = f"shields {man_on(after, square)} from {man_on(after, attacker)}"
        return Remark(Topic.DEFENCE, (words,), arrows("R", attacker, [square]))
    return None
