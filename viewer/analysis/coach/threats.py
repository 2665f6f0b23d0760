"""Finds remarks on threats to win material, and on the ways of meeting them."""

from __future__ import annotations

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, Move

from viewer.analysis import forcing
from viewer.analysis.coach.losses import A_PLAIN_LINE
from viewer.analysis.coach.material import line_gain_name
from viewer.analysis.coach.names import kind_name, piece_name, square_name
from viewer.analysis.coach.played_move import PlayedMove
from viewer.analysis.coach.remark import Remark, Topic, arrow, arrows
from viewer.analysis.coach.wording import Wording, clause
from viewer.analysis.forcing import board_after, value_on
from viewer.game.record import follow


def threats(played: PlayedMove) -> Iterator[Remark]:
    """Yield the remarks on what the move threatens, and on the threat that it meets."""
    defences = list(_defence(played))
    is_mainly_a_defence = (
        any(each.wording.key != "saves" for each in defences) and played.danger.pawns >= played.threat.pawns
    )
    if not is_mainly_a_defence:
        yield from _threat(played)
    yield from defences


def _threat(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if the move makes a new threat to win material or to promote."""
    threat = played.threat
    if threat.pawns <= 0 or not played.is_new(threat.line[0]) or not played.is_safe:
        return
    move = threat.line[0]
    is_mutual = (
        move.from_square == played.landing and played.after.attacks_mask(move.to_square) & BB_SQUARES[played.landing]
    )
    if is_mutual and played.after.piece_type_at(move.to_square) == played.piece != chess.PAWN:
        return  # it offers a trade
    if threat.pawns == 1 and not _is_a_safe_pawn(played, move):
        yield from _attack_on_a_pawn(played, move)
        return
    wording = _threat_wording(played, move)
    if wording:
        yield Remark(Topic.THREAT, wording, [arrow("G", move)], claim=played.next_move(move))


def _is_a_safe_pawn(played: PlayedMove, move: Move) -> bool:
    """Tell whether a pawn is simply there to be taken. A piece that goes out for one is too often trapped or missed."""
    if len(played.threat.line) > 1 or not played.reply or played.reply.pawns > 0:
        return False
    taker = played.after.piece_type_at(move.from_square)
    taken = board_after(played.after_with_pass, move)
    if taker in (chess.PAWN, chess.KING):
        return True
    is_undefended = not taken.is_attacked_by(taken.turn, move.to_square)
    return taker == chess.KNIGHT and is_undefended and not any(forcing.checks(taken))


def _attack_on_a_pawn(played: PlayedMove, move: Move) -> Iterator[Remark]:
    """Yield a remark if the pawn has no defender, without saying that it could be won."""
    square = move.to_square
    if played.taken > 1:
        return  # beside the piece that it has taken, the pawn is not worth a word
    if played.after.pawns & BB_SQUARES[square] and not played.after.is_attacked_by(not played.mover, square):
        yield Remark(Topic.THREAT, clause("attacks_loose_pawn", square=square_name(square)), [arrow("G", move)])


def _threat_wording(played: PlayedMove, move: Move) -> Wording | None:
    """Say what a move would win, if the search is sure of that."""
    board = played.after_with_pass
    threat = played.threat
    node = played.next_move(move)
    square = move.to_square
    if move.promotion:
        return clause("threatens_promotion", move=node)
    if threat.pawns > forcing.MATE // 2:
        return clause("threatens_attack", move=node)
    if played.theirs & BB_SQUARES[square] and forcing.exchange(board, move) > 0:
        is_by_a_lesser = move.from_square == played.landing and value_on(board, square) > value_on(
            board, played.landing
        )
        if is_by_a_lesser and board.queens & BB_SQUARES[square]:
            return clause("attacks", piece=piece_name(board, square))
        if is_by_a_lesser and played.piece == chess.PAWN and not played.victim:
            return clause("drives_off", piece=piece_name(board, square))
        line = (move, *forcing.captures_on(board_after(board, move), square))
    else:
        earlier = forcing.best_gain(played.before)
        if len(threat.line) > A_PLAIN_LINE or earlier is None or earlier.pawns >= threat.pawns:
            return None
        line = threat.line
    if board.is_capture(move) and not forcing.is_sure_gain(board, move):
        return None
    return clause("threatens_gain", move=node, gain=line_gain_name(board, line))


def _defence(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if the move saves, defends or shields what was threatened, or else meets the threat."""
    danger = played.danger
    after = played.after
    if danger.pawns <= 0 or played.gives_check or played.victim or not played.reply:
        return
    threat = danger.line[0]
    attacker, square = threat.from_square, threat.to_square
    if played.reply.pawns >= danger.pawns or threat in played.reply.line[:1]:
        return
    shapes = [arrow("R", threat)]
    guards = after.attackers_mask(played.mover, square) & ~played.before.attackers_mask(played.mover, square)
    if square == played.origin and not after.attacks_mask(attacker) & BB_SQUARES[played.landing]:
        wording = clause("saves", piece=kind_name(played.piece), attacker=piece_name(after, attacker))
    elif not played.before.occupied & BB_SQUARES[square]:
        wording = clause("parries", move=follow(played.parent, Move.null(), threat))
    elif square == played.origin:
        return
    elif guards:
        wording = clause("defends", piece=piece_name(after, square))
        shapes = arrows("G", chess.lsb(guards), [square])
    elif chess.between(attacker, square) & BB_SQUARES[played.landing]:
        wording = clause("shields", piece=piece_name(after, square), attacker=piece_name(after, attacker))
    else:
        wording = clause("parries", move=follow(played.parent, Move.null(), threat))
    is_a_mere_pawn = square == played.origin and played.piece == chess.PAWN  # its advance has a better reason
    yield Remark(Topic.POSITION if is_a_mere_pawn else Topic.DEFENCE, wording, shapes)
