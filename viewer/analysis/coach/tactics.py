"""Finds remarks on forks, pins, skewers, discovered attacks and removed defenders that win something."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import chess
from chess import BB_SQUARES, Board, Square, scan_forward

from viewer.analysis import forcing
from viewer.analysis.coach.names import kind_name, piece_name, piece_names
from viewer.analysis.coach.played_move import PlayedMove
from viewer.analysis.coach.remark import Remark, Topic, arrows, circles
from viewer.analysis.coach.wording import clause
from viewer.analysis.forcing import board_after, value_on

_A_PIECE = 3  # pawns


class Alignment(NamedTuple):
    """A long-range piece, the enemy piece that it attacks, and the next one behind that."""

    attacker: Square
    front: Square
    back: Square


def _alignments(board: Board, colour: chess.Color) -> Iterator[Alignment]:
    """Yield each line on which a side's bishop, rook or queen faces two enemy pieces in a row."""
    theirs = board.occupied_co[not colour]
    for attacker in scan_forward((board.bishops | board.rooks | board.queens) & board.occupied_co[colour]):
        for front in scan_forward(board.attacks_mask(attacker) & theirs):
            for back in scan_forward(chess.BB_RAYS[attacker][front] & theirs):
                if chess.between(attacker, back) & board.occupied == BB_SQUARES[front]:
                    yield Alignment(attacker, front, back)


def _is_exposed(board: Board, line: Alignment) -> bool:
    """Tell whether the piece at the back is lost if the one in front leaves."""
    rest = board.occupied & ~BB_SQUARES[line.front] & ~BB_SQUARES[line.attacker]
    owner = bool(board.color_at(line.back))
    return value_on(board, line.back) > forcing.loss_on(board, line.back, owner, value_on(board, line.attacker), rest)


def pins_by(board: Board, colour: chess.Color) -> list[Alignment]:
    """Return the pins that a side's pieces hold."""
    return [
        line
        for line in _alignments(board, colour)
        if value_on(board, line.back) > value_on(board, line.front) and _is_exposed(board, line)
    ]


def tactics(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark for each tactical motif of a move."""
    yield from _discovery(played)
    yield from _skewer(played)
    yield from _fork(played)
    yield from _removed_defender(played)
    pins = pins_by(played.after, played.mover)
    yield from _new_pin(played, pins)
    yield from pinned_defender(played)
    yield from _attack_on_the_pinned(played, pins)


def _fork(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if the move is a fork or a double attack."""
    after = played.after
    attacker = played.landing
    targets = [
        square
        for square in scan_forward(after.attacks_mask(attacker) & played.theirs)
        if played.is_threatened_by(attacker, square)
    ]
    pieces = [square for square in targets if not after.pawns & BB_SQUARES[square]]
    mate = played.mate_threat[0] if len(pieces) == 1 and played.mate_threat else None
    if len(pieces) > 1 and played.wins_more:
        if not _is_a_mating_check(played, pieces):
            wording = clause("forks", pieces=piece_names(after, pieces))
            yield Remark(Topic.TACTIC, wording, arrows("G", attacker, pieces))
    elif mate and played.wins_more:
        wording = clause("double_attack_with_mate", move=played.next_move(mate), piece=piece_name(after, pieces[0]))
        shapes = [*arrows("G", attacker, pieces), *arrows("G", mate.from_square, [mate.to_square])]
        yield Remark(Topic.TACTIC, wording, shapes, covers=(Topic.MATE_THREAT,))
    elif not played.gives_check:
        targets = _newly_threatened(played)
        if len(targets) > 1 and played.wins_more:
            wording = clause("double_attack", pieces=piece_names(after, targets))
            yield Remark(Topic.TACTIC, wording, arrows("G", attacker, targets))
        elif len(pieces) > 1 and played.is_safe and played.reply and played.reply.pawns < _A_PIECE:
            wording = clause("attacks_both", pieces=piece_names(after, pieces))  # there is a defence, so it is no fork
            yield Remark(Topic.THREAT, wording, arrows("G", attacker, pieces), covers=(Topic.HANGING,))


def _is_a_mating_check(played: PlayedMove, targets: list[Square]) -> bool:
    """Tell whether a check only looks like a fork: it takes nothing, and mate follows if a target takes it."""
    if played.victim or not played.gives_check:
        return False
    takes = played.after.generate_legal_moves(chess.SquareSet(targets).mask, BB_SQUARES[played.landing])
    return any(forcing.forced_mate(board_after(played.after, move), 1) for move in takes)


def _newly_threatened(played: PlayedMove) -> list[Square]:
    """Return the enemy pieces that the moved piece has put in danger, also from behind a piece of its own."""
    before = played.before
    after = played.after
    seen_through = after.occupied & ~(played.own & ~after.pawns) | BB_SQUARES[played.landing]
    return [
        square
        for square in scan_forward(played.theirs & ~after.kings)
        if after.attackers_mask(played.mover, square, seen_through) & BB_SQUARES[played.landing]
        and played.loss_on(square)
        and not forcing.loss_on(before, square, played.mover, value_on(before, square), before.occupied)
    ]


def _skewer(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if the moved piece wins material by a skewer."""
    after = played.after
    for line in _alignments(after, played.mover):
        if (
            line.attacker == played.landing
            and value_on(after, line.front) > value_on(after, line.back) > 1
            and played.is_threatened_by(line.attacker, line.front)
            and _is_exposed(after, line)
            and played.wins_more
        ):
            wording = clause("skewers", front=piece_name(after, line.front), back=piece_name(after, line.back))
            shapes = [*arrows("G", line.attacker, [line.back]), *circles("R", [line.front])]
            yield Remark(Topic.TACTIC, wording, shapes)


def _discovery(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks if the move gives a discovered check or makes a discovered attack."""
    after = played.after
    for piece in scan_forward((after.bishops | after.rooks | after.queens) & played.own & ~BB_SQUARES[played.landing]):
        uncovered = after.attacks_mask(piece) & played.theirs & ~played.before.attacks_mask(piece)
        for square in scan_forward(uncovered & ~after.pawns):
            shapes = arrows("G", piece, [square])
            if after.kings & BB_SQUARES[square]:
                if played.taken or played.wins_more or forcing.longest_defence(after, 2):
                    key = "discovers_double_check" if len(after.checkers()) > 1 else "discovers_check"
                    yield Remark(Topic.TACTIC, clause(key, piece=piece_name(after, piece)), shapes)
            elif played.is_threatened_by(piece, square) and (played.wins_more or _pays_for_itself(played, square)):
                wording = clause("discovers_attack", piece=piece_name(after, piece), target=piece_name(after, square))
                yield Remark(Topic.TACTIC, wording, shapes)


def _pays_for_itself(played: PlayedMove, target: Square) -> bool:
    """Tell whether the move is a capture that only the discovered attack makes safe."""
    is_bold = played.taken and played.loss_on(played.landing)
    return bool(is_bold) and forcing.must_lose(played.after, 1 - played.taken, BB_SQUARES[target])


def _removed_defender(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if the move captures a defender and so wins what it defended."""
    if not played.victim or played.is_recapture or not played.loss_on(played.landing):
        return
    before = played.before
    after = played.after
    for defended in scan_forward(before.attacks_mask(played.move.to_square) & played.theirs & ~after.kings):
        was_safe = not forcing.loss_on(before, defended, played.mover, value_on(before, defended), before.occupied)
        rest = after.occupied & ~BB_SQUARES[played.landing]
        if was_safe and forcing.loss_on(after, defended, played.mover, value_on(after, defended), rest):
            takes_back = after.generate_legal_moves(chess.BB_ALL, BB_SQUARES[played.landing])
            gains = [forcing.best_gain(board_after(after, move)) for move in takes_back]
            price = value_on(after, played.landing) - played.taken
            if gains and all(gain and gain.pawns > max(0, price) for gain in gains):
                wording = clause("removes_defender", piece=piece_name(after, defended))
                yield Remark(Topic.TACTIC, wording, arrows("R", played.landing, [defended]))


def _new_pin(played: PlayedMove, pins: list[Alignment]) -> Iterator[Remark]:
    """Yield a remark for each new pin that restricts a piece or wins material."""
    after = played.after
    known = {(line.front, line.back) for line in pins_by(played.before, played.mover)} if pins else ()
    for line in sorted(pins, key=lambda line: -value_on(after, line.front)):
        if (line.front, line.back) in known or after.pawns & BB_SQUARES[line.front]:
            continue
        is_at_stake = played.is_threatened_by(line.attacker, line.front) or played.loss_on(line.front)
        if (_binds(played, line) and not played.loss_on(line.attacker)) or (is_at_stake and played.wins_more):
            wording = clause("pins", front=piece_name(after, line.front), back=piece_name(after, line.back))
            shapes = [*arrows("G", line.attacker, [line.back]), *circles("R", [line.front])]
            yield Remark(Topic.PIN, wording, shapes)


def _binds(played: PlayedMove, line: Alignment) -> bool:
    """Tell whether a pin keeps a piece from attacking, or from guarding a piece that is attacked."""
    after = played.after
    attacks_the_pinner = after.attacks_mask(line.front) & BB_SQUARES[line.attacker]
    if attacks_the_pinner or value_on(after, line.back) < value_on(after, line.attacker):
        return False
    reach = after.attacks_mask(line.front) & ~chess.BB_RAYS[line.attacker][line.back] & ~after.kings
    return bool(reach & played.own) or any(
        after.is_attacked_by(played.mover, defended) for defended in scan_forward(reach & played.theirs)
    )


def pinned_defender(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if the moved piece is safe only because its attacker is pinned to the king."""
    after = played.after
    landing = played.landing
    if not (played.taken or played.gives_check or played.threat.pawns or played.mate_threat):
        return
    for defender in after.attackers(not played.mover, landing):
        ray = after.pin_mask(not played.mover, defender)
        if not ray & BB_SQUARES[landing] and played.loss_on(landing, pins=False) > played.loss_on(landing):
            pinner = next(
                line
                for line in _alignments(after, played.mover)
                if line.front == defender and after.kings & BB_SQUARES[line.back]
            )
            wording = clause(
                "uses_pin", front=piece_name(after, defender), piece=kind_name(after.piece_type_at(landing))
            )
            yield Remark(Topic.PIN, wording, [*arrows("G", pinner.attacker, [pinner.back]), *circles("R", [defender])])


def _attack_on_the_pinned(played: PlayedMove, pins: list[Alignment]) -> Iterator[Remark]:
    """Yield a remark if the move attacks a piece that is already pinned."""
    after = played.after
    for line in pins:
        front = BB_SQUARES[line.front]
        is_new = after.attacks_mask(played.landing) & front & ~played.before.attacks_mask(played.origin)
        is_target = any(move.to_square == line.front for move in played.threat.line[:1])
        if (
            is_new
            and line.attacker != played.landing
            and is_target
            and not after.pawns & front
            and not played.loss_on(played.landing)
        ):
            wording = clause("attacks_pinned", front=piece_name(after, line.front), back=piece_name(after, line.back))
            shapes = [*arrows("G", played.landing, [line.front]), *arrows("G", line.attacker, [line.back])]
            yield Remark(Topic.PIN, wording, shapes)
