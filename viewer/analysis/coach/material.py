"""Finds remarks on pieces that are won, traded, offered, left hanging, threatened or defended."""

from __future__ import annotations

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, Board, Move

from viewer.analysis import forcing
from viewer.analysis.coach.played_move import PlayedMove, board_after, line_gain_in_words, taken_in
from viewer.analysis.coach.remark import (
    Remark,
    Topic,
    Words,
    arrow,
    arrows,
    circles,
    count_in_words,
    gain_in_words,
    kind_on,
    piece_in_words,
    side_name,
)
from viewer.analysis.forcing import value_on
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
    """Return a side's lead in material, in pawns."""
    return sum(
        VALUES[kind] * (board.pieces_mask(kind, colour).bit_count() - board.pieces_mask(kind, not colour).bit_count())
        for kind in chess.PIECE_TYPES
    )


def material(played: PlayedMove, is_sound: bool) -> Iterator[Remark]:
    """Yield the remarks on material. A move `is_sound` if it is theory or an evaluation approves of it."""
    sacrifice = _sacrifice(played, is_sound)
    remarks = (
        sacrifice or _loss(played, is_sound),
        _missed(played, is_sound),
        _capture(played),
        _threat(played),
        _defence(played),
    )
    yield from filter(None, remarks)


def _is_praised(played: PlayedMove) -> bool:
    """Tell whether the annotator gave the move !, !! or !?."""
    return bool(_PRAISE.intersection(played.node.nags))


def _offer(played: PlayedMove) -> Move | None:
    """Return the opponent's capture of a piece that the move offers, if there is one."""
    after = played.after
    moved = BB_SQUARES[played.landing]
    targets = (
        (moved if played.before.is_check() else played.own) & ~after.pawns & ~(moved if played.move.promotion else 0)
    )
    moves = after.generate_legal_captures(chess.BB_ALL, targets) if targets else iter(())
    best = max(
        moves, key=lambda move: (forcing.exchange(after, move), -value_on(after, move.from_square)), default=None
    )
    if not best:
        return None
    price = forcing.exchange(after, best) - played.taken
    if best.to_square != played.landing:
        return best if price >= _A_REAL_OFFER else None
    is_greater = value_on(after, played.landing) - max(played.taken, played.net_gain_on_square) >= _A_REAL_OFFER
    return best if is_greater and (price > 0 or (price == 0 and played.victim and _is_praised(played))) else None


def _sacrifice(played: PlayedMove, is_sound: bool) -> Remark | None:
    """Return a remark if the move gives up material on purpose."""
    if _BLAME.intersection(played.node.nags):
        return None
    offer = _offer(played)
    if not offer:
        return None
    after = played.after
    square = offer.to_square
    accepted = board_after(after, offer)
    taking = follow(played.node, offer)
    shapes = [arrow("R", offer)]
    what = f"the {kind_on(after, square)}" if square == played.landing else piece_in_words(after, square)
    mate = forcing.forced_mate(accepted, _MATE_AFTER_AN_OFFER)
    if mate:
        first = follow(taking, mate[0])
        ending: Words = (" comes ", first) if len(mate) == 1 else (", ", first, " forces mate")
        covers = (Topic.FORCED_MATE, Topic.MATE_THREAT, *_SAID_BY_A_SACRIFICE)
        shapes.append(arrow("G", mate[0]))
        return Remark(
            Topic.SACRIFICE,
            (f"sacrifices {what}",),
            shapes,
            covers=covers,
            proof=(": after ", taking, *ending),
            mates=True,
        )
    if not _is_praised(played):
        price = value_on(after, square) - played.taken
        gain = forcing.best_gain(accepted)
        if square != played.landing or (gain and gain.pawns >= price):
            return None  # if it comes straight back, the tactic that does it gets the remark
        check = forcing.winning_check(accepted, price)
        if check:
            proof = (": after ", taking, ", ", follow(taking, check), " wins as much back")
            shapes.append(arrow("G", check))
            return Remark(
                Topic.SACRIFICE,
                (f"sacrifices {what} for the moment",),
                shapes,
                covers=_SAID_BY_A_SACRIFICE,
                proof=proof,
            )
        if played.before.is_check() or not (is_sound or _is_aimed_at_the_king(played, offer, accepted)):
            return None
    if square == played.landing and played.victim:
        back = [move for move in forcing.captures_on(accepted, square)[:1] if value_on(accepted, square) == 1]
        won, lost = taken_in(played.before, (played.move, offer, *back))
        what = "the exchange" if gain_in_words(lost, won) == "the exchange" else f"{what} for {count_in_words(won)}"
    return Remark(Topic.SACRIFICE, (f"sacrifices {what}",), shapes, covers=_SAID_BY_A_SACRIFICE)


def _is_aimed_at_the_king(played: PlayedMove, offer: Move, accepted: Board) -> bool:
    """Tell whether a sacrifice is a check that a pawn can take, or is forcing and has a safe check to follow."""
    if played.gives_check and played.after.pawns & BB_SQUARES[offer.from_square] and played.piece != chess.QUEEN:
        return True
    has_a_check = (forcing.exchange(accepted, check) >= 0 for check in forcing.checks(accepted))
    return bool(played.taken or played.gives_check) and any(has_a_check)


def _loss(played: PlayedMove, is_sound: bool) -> Remark | None:
    """Return a remark if the move lets the opponent win material."""
    reply = played.reply
    if (
        is_sound
        or _is_praised(played)
        or not reply
        or not reply.line
        or not played.taken < reply.pawns < forcing.MATE // 2
    ):
        return None
    taking = reply.line[0]
    after = played.after
    if not after.is_capture(taking):
        return None
    square = victim_square(after, taking)
    was_lost = played.danger.pawns >= reply.pawns or played.before.is_check()
    if (
        was_lost
        and square != played.landing
        and (played.before.is_check() or forcing.must_lose(played.before, 1, BB_SQUARES[square]))
    ):
        return None
    accepted = board_after(after, taking)
    price = forcing.material_taken(after, taking) - played.taken
    if forcing.forced_mate(accepted, 2) or (price > 0 and forcing.winning_check(accepted, price)):
        return None
    node = follow(played.node, taking)
    if square == played.landing and played.victim and played.loss_on(square) > played.taken:
        lost, won = taken_in(played.before, (played.move, *forcing.captures_on(after, square)))
        words: Words = (f"gives up {gain_in_words(won, lost)} if {side_name(after.turn)} plays ", node)
    elif after.gives_check(taking) and reply.pawns - forcing.exchange(after, taking) >= _A_REAL_OFFER:
        words = ("allows ", node, f", which wins {line_gain_in_words(after, reply.line)}")
    elif forcing.exchange(after, taking) <= (played.taken if square == played.landing else 0):
        if len(reply.line) > _A_PLAIN_LINE or played.victim:
            return None
        words = ("allows ", node, f", which wins {line_gain_in_words(after, reply.line)}")
    elif square == played.landing:
        words = (f"puts the {kind_on(after, square)} where it can be taken, by ", node)
    elif was_lost and _was_hanging_already(played, square):
        return None
    else:
        words = (f"leaves {piece_in_words(after, square)} hanging to ", node)
    is_grave = reply.pawns - played.taken >= _A_REAL_OFFER
    covers: tuple[Topic, ...] = (Topic.CAPTURE, Topic.DEFENCE)
    if is_grave:
        covers += (Topic.THREAT, Topic.PIN, Topic.POSITION)
    return Remark(Topic.HANGING, words, [arrow("R", taking)], covers=covers)


def _was_hanging_already(played: PlayedMove, square: chess.Square) -> bool:
    """Tell whether the piece on `square` was hanging after the mover's previous move too."""
    if not played.before.move_stack:
        return False
    earlier = played.before.copy()
    earlier.pop()
    return forcing.loss_on(earlier, square, not played.mover, value_on(earlier, square), earlier.occupied) > 0


def _missed(played: PlayedMove, is_sound: bool) -> Remark | None:
    """Return a remark if the move passes up a piece that could have been taken for nothing."""
    before = played.before
    if is_sound or _is_praised(played) or played.gives_check or played.victim or before.is_check():
        return None
    moves = before.generate_legal_captures(chess.BB_ALL, ~before.pawns & chess.BB_ALL)
    best = max(moves, key=lambda move: forcing.exchange(before, move), default=None)
    if not best:
        return None
    winnings = forcing.exchange(before, best)
    if winnings < VALUES[chess.KNIGHT] or played.threat.pawns >= winnings + 1:
        return None
    taken = board_after(before, best)
    answer = forcing.best_gain(taken)
    if not _is_new_chance(played, best) or not answer or forcing.material_taken(before, best) - answer.pawns < winnings:
        return None
    if played.mate_threat or forcing.forced_mate(taken, _MATE_AFTER_AN_OFFER) or forcing.winning_check(taken, winnings):
        return None
    gain = line_gain_in_words(before, (best, *forcing.captures_on(taken, best.to_square)))
    words = ("passes up ", follow(played.parent, best), f", which wins {gain}")
    return Remark(Topic.MISSED, words, [arrow("B", best)], covers=(Topic.POSITION,))


def _is_new_chance(played: PlayedMove, capture: Move) -> bool:
    """Tell whether a winning capture was not yet there on the mover's previous turn."""
    earlier = played.before.copy()
    if len(earlier.move_stack) < 2:
        return True
    earlier.pop()
    earlier.pop()
    return not earlier.is_legal(capture) or forcing.exchange(earlier, capture) < VALUES[chess.KNIGHT]


def _capture(played: PlayedMove) -> Remark | None:
    """Return a remark if the move wins or trades material. A recapture gets none."""
    reply = played.reply
    if not played.victim or not reply or played.move.promotion or played.earlier_captures or reply.pawns > played.taken:
        return None
    net = played.taken - played.loss_on(played.landing)
    shapes = circles("G", [played.landing])
    if net > 0 and reply.pawns < played.taken:
        winnings = line_gain_in_words(played.before, (played.move, *forcing.captures_on(played.after, played.landing)))
        behind = -balance(played.before, played.mover)
        if behind >= net and _has_just_lost(played):
            winnings = f"back {winnings}, so material is level" if behind == net else f"back {winnings}"
        return Remark(Topic.CAPTURE, (f"wins {winnings}",), shapes, covers=(Topic.DEFENCE,))
    if net == 0 and VALUES[played.piece] == VALUES[played.victim]:
        own = chess.piece_name(played.piece)
        other = chess.piece_name(played.victim)
        words = f"trades {own}s" if own == other else f"trades {own} for {other}"
        return Remark(Topic.CAPTURE, (words,), shapes, covers=(Topic.THREAT, Topic.DEFENCE))
    return None


def _has_just_lost(played: PlayedMove) -> bool:
    """Tell whether the mover has lost material within the last few moves."""
    return balance(played.before.root(), played.mover) > balance(played.before, played.mover)


def _threat(played: PlayedMove) -> Remark | None:
    """Return a remark if the move makes a new threat to win material or to promote."""
    threat = played.threat
    if threat.pawns <= 0 or not played.is_new(threat.line[0]) or played.loss_on(played.landing):
        return None
    move = threat.line[0]
    square = threat.line[0].to_square
    node = follow(played.node, Move.null(), move)
    shapes = [arrow("G", move)]
    if move.promotion:
        return Remark(Topic.THREAT, ("threatens to promote with ", node), shapes)
    if threat.pawns > forcing.MATE // 2:
        return Remark(Topic.THREAT, ("threatens ", node, ", with mate to follow"), shapes)
    if forcing.exchange(played.after_with_pass, move) > 0 and played.theirs & BB_SQUARES[square]:
        if move.from_square == played.landing and not played.after.pawns & BB_SQUARES[square]:
            return Remark(Topic.THREAT, (f"threatens {piece_in_words(played.after, square)} with ", node), shapes)
        if forcing.winning_check(
            board_after(played.after_with_pass, move), forcing.material_taken(played.after_with_pass, move)
        ):
            return None  # the pawn is poisoned
        winnings = line_gain_in_words(
            played.after_with_pass, (move, *forcing.captures_on(board_after(played.after_with_pass, move), square))
        )
        return Remark(Topic.THREAT, ("threatens ", node, f", winning {winnings}"), shapes)
    if len(threat.line) > _A_PLAIN_LINE:
        return None
    earlier = forcing.best_gain(played.before)
    if earlier is None or move in earlier.line[:1]:
        return None
    return Remark(
        Topic.THREAT,
        ("threatens ", node, f", winning {line_gain_in_words(played.after_with_pass, threat.line)}"),
        shapes,
    )


def _defence(played: PlayedMove) -> Remark | None:
    """Return a remark if the move saves, defends or shields a threatened piece."""
    danger = played.danger
    after = played.after
    if danger.pawns <= 0 or played.gives_check or played.victim or not played.reply or played.reply.pawns > 0:
        return None
    attacker = danger.line[0].from_square
    square = danger.line[0].to_square
    if square == played.origin:
        is_away = not after.attacks_mask(attacker) & BB_SQUARES[played.landing]
        if not is_away or played.piece in (chess.PAWN, chess.QUEEN) or played.threat.pawns > 0:
            return None  # too plain for a word
        words = f"saves the {chess.piece_name(played.piece)} from {piece_in_words(after, attacker)}"
        return Remark(Topic.DEFENCE, (words,), arrows("R", attacker, [square]))
    if not played.own & BB_SQUARES[square]:
        return None
    guards = after.attackers_mask(played.mover, square) & ~played.before.attackers_mask(played.mover, square)
    if guards:
        return Remark(
            Topic.DEFENCE, (f"defends {piece_in_words(after, square)}",), arrows("G", chess.lsb(guards), [square])
        )
    if chess.between(attacker, square) & BB_SQUARES[played.landing]:
        words = f"shields {piece_in_words(after, square)} from {piece_in_words(after, attacker)}"
        return Remark(Topic.DEFENCE, (words,), arrows("R", attacker, [square]))
    return None
