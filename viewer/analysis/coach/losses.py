"""Finds remarks on material that a move leaves to be taken, or fails to take."""

from __future__ import annotations

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, Move

from viewer.analysis import forcing
from viewer.analysis.coach.material import line_gain_name, taken_in
from viewer.analysis.coach.names import gain_name, kind_name, piece_name
from viewer.analysis.coach.played_move import PlayedMove
from viewer.analysis.coach.remark import Remark, Topic, arrow
from viewer.analysis.coach.sacrifices import A_REAL_OFFER
from viewer.analysis.coach.structure import king_of, rank_for
from viewer.analysis.coach.wording import Wording, clause
from viewer.analysis.forcing import Gain, board_after, value_on
from viewer.game.record import Node, follow
from viewer.notation.core.facts import victim_square
from viewer.notation.core.position import VALUES

A_PLAIN_LINE = 3  # plies; in a longer row of captures, a quiet move may change all
_FAR_RANK = 6
_LAST_MOVE_FOR_PAWNS = 8  # later, a pawn that can be taken is more often poisoned or given for play than overlooked


def losses(played: PlayedMove) -> Iterator[Remark]:
    """Yield the remarks that find fault with a move which nothing else approves of."""
    if not played.is_praised:
        yield from filter(None, (_loss(played), _missed(played)))


def _loss(played: PlayedMove) -> Remark | None:
    """Return a remark if the move lets the opponent win material, and no forcing answer wins it back."""
    reply = played.reply
    if not reply or not played.taken < reply.pawns < forcing.MATE // 2 or _could_not_be_helped(played, reply):
        return None
    taking = reply.line[0]
    if reply.pawns - played.taken < A_REAL_OFFER and not _is_a_plain_pawn(played, reply):
        return None
    if played.threat.pawns >= A_REAL_OFFER and taking.to_square != played.landing and not played.is_blamed:
        return None  # with men hanging on both sides, the search misses too much
    claim = follow(played.node, taking)
    wording = _loss_wording(played, reply, claim)
    if not wording or (played.after.is_capture(taking) and not forcing.is_sure_gain(played.after, taking)):
        return None
    shapes = [arrow("R", taking)]
    if not played.is_blamed and _may_have_compensation(played, reply):
        if wording.key not in ("leaves_hanging", "puts_en_prise"):
            return None
        return Remark(Topic.HANGING, clause("offers", material=piece_name(played.after, taking.to_square)), shapes)
    is_grave = reply.pawns - played.taken >= A_REAL_OFFER
    return Remark(Topic.HANGING, wording, shapes, covers=(Topic.PIN,) if is_grave else (), claim=claim)


def _may_have_compensation(played: PlayedMove, reply: Gain) -> bool:
    """Tell whether the mover has an attack or a far pawn, whose worth a search of captures cannot judge."""
    taken = board_after(played.after, reply.line[0])
    if any(rank_for(played.mover, pawn) >= _FAR_RANK for pawn in taken.pieces(chess.PAWN, played.mover)):
        return True
    if reply.pawns - played.taken >= VALUES[chess.ROOK]:
        return False
    around_the_king = chess.BB_KING_ATTACKS[king_of(taken, not played.mover)]
    men = chess.scan_forward(taken.occupied_co[played.mover])
    attackers = sum(1 for square in men if taken.attacks_mask(square) & around_the_king)
    can_take_back = taken.is_attacked_by(played.mover, reply.line[0].to_square)
    return attackers > (0 if can_take_back else 1)


def _is_a_plain_pawn(played: PlayedMove, reply: Gain) -> bool:
    """Tell whether the loss of one pawn is worth a word: the move is marked as bad, or it is a beginner's slip."""
    taking = reply.line[0]
    is_free = len(reply.line) == 1 and not played.threat.pawns and not played.victim
    is_early = played.before.fullmove_number <= _LAST_MOVE_FOR_PAWNS
    was_threatened = taking in played.danger.line[:1] and not played.after.queens & BB_SQUARES[taking.from_square]
    return played.is_blamed or (is_free and is_early and was_threatened)


def _could_not_be_helped(played: PlayedMove, reply: Gain) -> bool:
    """Tell whether the material was lost before this move, or was the mover's only for the length of a trade."""
    square = reply.line[0].to_square
    if square == played.landing:
        return False
    if played.before.is_check():
        return True
    return played.danger.pawns >= reply.pawns and (
        _was_hanging_already(played, square) or forcing.must_lose(played.before, 1, BB_SQUARES[square])
    )


def _loss_wording(played: PlayedMove, reply: Gain, claim: Node) -> Wording | None:
    """Say how the material is lost, unless that takes too long a line to be sure of."""
    after = played.after
    taking = reply.line[0]
    square = victim_square(after, taking)
    on_the_square = forcing.exchange(after, taking) if after.is_capture(taking) else 0
    if square == played.landing and played.victim and played.loss_on(square) > played.taken:
        won, lost = taken_in(played.before, (played.move, *forcing.captures_on(after, square)), played.mover)
        return clause("gives_up", material=gain_name(lost, won), move=claim)
    if taking.promotion or (played.victim and (played.debt or reply.pawns - played.taken < A_REAL_OFFER)):
        return None
    if on_the_square <= 0 or reply.pawns - on_the_square >= A_REAL_OFFER:
        is_plain = len(reply.line) <= A_PLAIN_LINE
        return clause("allows_gain", move=claim, gain=line_gain_name(after, reply.line)) if is_plain else None
    if square == played.landing:
        return clause("puts_en_prise", piece=kind_name(played.piece), move=claim)
    return clause("leaves_hanging", piece=piece_name(after, square), move=claim)


def _was_hanging_already(played: PlayedMove, square: chess.Square) -> bool:
    """Tell whether the piece on `square` was hanging after the mover's previous move too."""
    if not played.before.move_stack:
        return False
    earlier = played.before.copy()
    earlier.pop()
    return forcing.loss_on(earlier, square, not played.mover, value_on(earlier, square), earlier.occupied) > 0


def _missed(played: PlayedMove) -> Remark | None:
    """Return a remark if the move passes up a piece that could have been taken for nothing."""
    before = played.before
    if played.gives_check or played.victim or before.is_check() or played.mate_threat:
        return None
    moves = before.generate_legal_captures(chess.BB_ALL, ~before.pawns & chess.BB_ALL)
    best = max(moves, key=lambda move: forcing.exchange(before, move), default=None)
    winnings = forcing.exchange(before, best) if best else 0
    if (
        not best
        or winnings < VALUES[chess.KNIGHT]
        or played.threat.pawns > winnings
        or not _is_new_chance(played, best)
    ):
        return None
    taken = board_after(before, best)
    answer = forcing.best_gain(taken)
    is_free = answer and forcing.material_taken(before, best) - answer.pawns >= winnings
    is_still_there = forcing.must_lose(played.after, winnings, BB_SQUARES[best.to_square])
    if not is_free or is_still_there or not forcing.is_sure_gain(before, best):
        return None
    claim = follow(played.parent, best)
    gain = line_gain_name(before, (best, *forcing.captures_on(taken, best.to_square)))
    return Remark(Topic.MISSED, clause("passes_up", move=claim, gain=gain), [arrow("B", best)], claim=claim)


def _is_new_chance(played: PlayedMove, capture: Move) -> bool:
    """Tell whether a winning capture was not yet there on the mover's previous turn."""
    earlier = played.before.copy()
    if len(earlier.move_stack) < 2:
        return True
    earlier.pop()
    earlier.pop()
    return not earlier.is_legal(capture) or forcing.exchange(earlier, capture) < VALUES[chess.KNIGHT]
