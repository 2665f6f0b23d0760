"""Finds remarks on a capture: what it wins over the whole run of captures and checks, or what the trade changes."""

from __future__ import annotations

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, Board, scan_forward

from viewer.analysis import forcing
from viewer.analysis.coach import structure
from viewer.analysis.coach.material import balance, lead_name, line_gain_name, men_of, taken_in, worth
from viewer.analysis.coach.names import (
    file_letter,
    gain_name,
    is_imbalance,
    kind_name,
    piece_name,
    side_name,
    square_name,
    trade_name,
)
from viewer.analysis.coach.played_move import PlayedMove
from viewer.analysis.coach.remark import Remark, Topic, circles, positional
from viewer.analysis.coach.structure import file_of, pawns_of
from viewer.analysis.coach.wording import Wording, clause, word
from viewer.analysis.forcing import Gain, board_after
from viewer.notation.core.position import VALUES

_CENTRE_FILES = chess.BB_FILE_D | chess.BB_FILE_E


def captures(played: PlayedMove) -> Iterator[Remark]:
    """Yield the remarks on a capture, the most telling first."""
    reply = played.reply
    if not played.victim or not reply or played.move.promotion or abs(reply.pawns) > forcing.MATE // 2:
        return
    on_the_square = played.taken - played.loss_on(played.landing)
    own_gain = played.taken - reply.pawns
    if played.debt and (played.is_recapture or own_gain > 0):
        yield from _taking_back(played, reply)
    elif own_gain > 0 and (on_the_square > 0 or played.gives_check):
        if forcing.is_sure_gain(played.before, played.move):
            yield _winning(played, reply)
    elif own_gain >= 0 and VALUES[played.piece] == VALUES[played.victim]:
        if played.after.is_attacked_by(not played.mover, played.landing):
            yield from _trade(played)
    elif own_gain == on_the_square == 0:
        yield _remark(played, clause("starts_captures", square=square_name(played.landing)))


def _remark(played: PlayedMove, wording: Wording) -> Remark:
    """Return a remark on the capture, with a circle on its square."""
    return Remark(Topic.CAPTURE, wording, circles("G", [played.landing]))


def _winning(played: PlayedMove, reply: Gain) -> Remark:
    """Return the remark on a capture that gains material for good."""
    gain = line_gain_name(played.before, (played.move, *reply.line))
    behind = -balance(played.before, played.mover)
    own_gain = played.taken - reply.pawns
    if behind == own_gain:
        return _remark(played, clause("levels", gain=gain))
    has_just_lost = balance(played.before.root(), played.mover) > -behind
    return _remark(played, clause("wins_back" if behind > own_gain and has_just_lost else "wins", gain=gain))


def _taking_back(played: PlayedMove, reply: Gain) -> Iterator[Remark]:
    """Yield what the whole run of captures wins for the mover or, if it wins nothing, what it has changed."""
    start, moves = played.forcing_run
    rest = () if played.is_recapture and played.is_safe and reply.pawns <= 0 else reply.line
    won, lost = taken_in(start, (*moves, played.move, *rest), played.mover)
    settled = board_after(played.after, *rest)
    if worth(won) > worth(lost):
        if balance(settled, played.mover) <= 0:
            key = "wins_back" if balance(settled, played.mover) else "levels"
        else:
            key = "checks_first" if played.gives_check and rest and not played.is_recapture else "wins_in_all"
        yield _remark(played, clause(key, gain=gain_name(won, lost)))
    if not played.is_safe:
        if played.victim and VALUES[played.piece] == VALUES[played.victim] == reply.pawns:
            yield _remark(played, clause("trades", trade=trade_name(played.piece, played.victim)))
        return
    if worth(won) == worth(lost) or reply.pawns:
        yield from _changes(played, start)
    if played.is_recapture and reply.pawns <= 1:
        yield Remark(Topic.POSITION, _state_of_material(played), circles("G", [played.landing]))


def _state_of_material(played: PlayedMove) -> Wording:
    """Say who has what, now that a trade is over."""
    square = square_name(played.landing)
    lead = balance(played.after, played.mover)
    leader = played.mover if lead >= 0 else not played.mover
    gain = lead_name(played.after, leader)
    if is_imbalance(gain):
        return clause("ends_trade_with_imbalance", square=square, side=side_name(leader), gain=gain)
    if lead:
        return clause("ends_trade_unevenly", square=square, side=side_name(leader), gain=gain)
    return clause("ends_trade", square=square)


def _changes(played: PlayedMove, start: Board) -> Iterator[Remark]:
    """Yield what a finished trade has changed for good: the kind of ending, the pawns, a file or the bishops."""
    after = played.after
    ending = _kind_of_ending(after)
    if ending and ending != _kind_of_ending(start):
        yield _remark(played, clause("enters_ending", ending=word(ending)))
    own_pawns = pawns_of(after, played.mover)
    on_the_file = file_of(played.landing) & own_pawns
    if on_the_file.bit_count() == 2 > (file_of(played.landing) & pawns_of(start, played.mover)).bit_count():
        shapes = circles("Y", scan_forward(on_the_file))
        yield positional("doubled_pawns", shapes, side=side_name(played.mover), file=file_letter(played.landing))
    for side in (played.mover, not played.mover):
        was_isolated = sum(set(map(file_of, structure.isolated(start, side))))
        for pawn in structure.isolated(after, side):
            if not was_isolated & BB_SQUARES[pawn] and not structure.is_an_ending(after):
                yield positional("isolated_pawn", circles("Y", [pawn]), side=side_name(side), square=square_name(pawn))
        if _has_the_pair(after, side) and not _has_the_pair(start, side):
            yield positional("bishop_pair", circles("G", after.pieces(chess.BISHOP, side)), side=side_name(side))
    for rook in after.pieces(chess.ROOK, played.mover):
        if file_of(rook) & pawns_of(start, played.mover) and not file_of(rook) & own_pawns and rook != played.landing:
            yield positional("opens_file", circles("G", [rook]), file=file_letter(rook), piece=piece_name(after, rook))


def _has_the_pair(board: Board, side: chess.Color) -> bool:
    """Tell whether only this side has both its bishops."""
    return men_of(board, side)[chess.BISHOP] >= 2 > men_of(board, not side)[chess.BISHOP]


def _kind_of_ending(board: Board) -> str | None:
    """Return the key of the word for the pieces that are left, if players have one."""
    white, black = (set(+men_of(board, side)) - {chess.PAWN, chess.KING} for side in chess.COLORS)
    if not white and not black:
        return "pawn_ending" if board.pawns else None
    if white == black == {chess.BISHOP} and board.bishops.bit_count() == 2:
        return (
            "opposite_bishops_ending" if (board.bishops & chess.BB_DARK_SQUARES).bit_count() == 1 else "bishop_ending"
        )
    if white == black and len(white) == 1:
        return f"{chess.piece_name(white.pop())}_ending"
    if len(white) == len(black) == 1 and white | black == {chess.KNIGHT, chess.BISHOP}:
        return "minor_piece_ending"
    return None if board.queens else "queenless"


def _trade(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark on a capture that the opponent will answer in kind, with its reason if the board shows one."""
    assert played.victim
    square = played.move.to_square
    trade = trade_name(played.piece, played.victim)
    if played.piece == chess.PAWN:
        if _CENTRE_FILES & BB_SQUARES[square] and not _CENTRE_FILES & BB_SQUARES[played.origin]:
            yield _remark(played, clause("trades_wing_pawn", file=file_letter(played.origin)))
        else:
            yield _remark(played, clause("releases_tension", square=square_name(square)))
    elif balance(played.before, played.mover) > 0:
        yield _remark(played, clause("trades_when_ahead", trade=trade, side=side_name(played.mover)))
    elif played.victim <= chess.BISHOP and structure.is_outpost(played.before, not played.mover, square):
        yield _remark(played, clause("trades_strong_piece", piece=kind_name(played.victim), square=square_name(square)))
    else:
        yield _remark(played, clause("trades", trade=trade))
