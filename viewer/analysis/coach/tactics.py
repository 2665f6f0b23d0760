"""Remarks on forks, pins, skewers, discovered attacks and lost defenders. One that wins nothing gets none."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import chess
from chess import BB_SQUARES, Board, Square, scan_forward

from viewer.analysis import forcing
from viewer.analysis.coach.remark import Remark, Topic, Words, arrows, circles, kind_on, man_on, men_on
from viewer.analysis.coach.turn import PlayedMove, played
from viewer.analysis.forcing import worth
from viewer.game.record import follow

_SAID_BY_A_TACTIC = (Topic.THREAT, Topic.DEFENCE)


class Alignment(NamedTuple):
    """A long-range piece, the enemy man that it attacks, and the next one behind that."""

    attacker: Square
    front: Square
    back: Square


def _line_ups(board: Board, colour: chess.Color) -> Iterator[Alignment]:
    theirs = board.occupied_co[not colour]
    for attacker in scan_forward((board.bishops | board.rooks | board.queens) & board.occupied_co[colour]):
        for front in scan_forward(board.attacks_mask(attacker) & theirs):
            for back in scan_forward(chess.BB_RAYS[attacker][front] & theirs):
                if chess.between(attacker, back) & board.occupied == BB_SQUARES[front]:
                    yield Alignment(attacker, front, back)


def _is_exposed(board: Board, line: Alignment) -> bool:
    """Whether the man at the back is lost if the one in front leaves."""
    rest = board.occupied & ~BB_SQUARES[line.front] & ~BB_SQUARES[line.attacker]
    owner = bool(board.color_at(line.back))
    return worth(board, line.back) > forcing.loss_on(board, line.back, owner, worth(board, line.attacker), rest)


def _pins(board: Board, colour: chess.Color) -> list[Alignment]:
    return [
        line
        for line in _line_ups(board, colour)
        if worth(board, line.back) > worth(board, line.front) and _is_exposed(board, line)
    ]


def tactics(turn: PlayedMove) -> Iterator[Remark]:
    yield from _discovery(turn)
    yield from _skewer(turn)
    yield from _fork(turn)
    yield from _lost_defender(turn)
    pins = _pins(turn.after, turn.mover)
    yield from _new_pin(turn, pins)
    yield from helpless_defender(turn)
    yield from _attack_on_the_pinned(turn, pins)


def _fork(turn: PlayedMove) -> Iterator[Remark]:
    after, attacker = turn.after, turn.landing
    prey = [
        square for square in scan_forward(after.attacks_mask(attacker) & turn.theirs) if turn.is_prey(attacker, square)
    ]
    pieces = [square for square in prey if not after.pawns & BB_SQUARES[square]]
    mate = turn.mate_threat[0] if len(pieces) == 1 and turn.mate_threat else None
    if len(pieces) > 1 and turn.wins_more:
        yield Remark(
            Topic.TACTIC, (f"forks {men_on(after, pieces)}",), arrows("G", attacker, pieces), _SAID_BY_A_TACTIC
        )
    elif mate and turn.wins_more:
        threat = follow(turn.node, chess.Move.null(), mate)
        words: Words = ("makes a double attack, threatening both ", threat, f" and {man_on(after, pieces[0])}")
        shapes = [*arrows("G", attacker, pieces), *arrows("G", mate.from_square, [mate.to_square])]
        yield Remark(Topic.TACTIC, words, shapes, (Topic.MATE_THREAT, *_SAID_BY_A_TACTIC))
    elif not turn.gives_check and len(prey := _new_prey(turn)) > 1 and turn.wins_more:
        words = (f"makes a double attack on {men_on(after, prey)}",)
        yield Remark(Topic.TACTIC, words, arrows("G", attacker, prey), _SAID_BY_A_TACTIC)


def _new_prey(turn: PlayedMove) -> list[Square]:
    """The men that the moved piece has put in danger, also from behind a piece of its own."""
    before, after = turn.before, turn.after
    seen_through = after.occupied & ~(turn.own & ~after.pawns) | BB_SQUARES[turn.landing]
    return [
        square
        for square in scan_forward(turn.theirs & ~after.kings)
        if after.attackers_mask(turn.mover, square, seen_through) & BB_SQUARES[turn.landing]
        and turn.loss_on(square)
        and not forcing.loss_on(before, square, turn.mover, worth(before, square), before.occupied)
    ]


def _skewer(turn: PlayedMove) -> Iterator[Remark]:
    after = turn.after
    for line in _line_ups(after, turn.mover):
        if (
            line.attacker == turn.landing
            and worth(after, line.front) > worth(after, line.back) > 1
            and turn.is_prey(line.attacker, line.front)
            and _is_exposed(after, line)
            and turn.wins_more
        ):
            words = (f"skewers {man_on(after, line.front)} and {man_on(after, line.back)} behind it",)
            shapes = [*arrows("G", line.attacker, [line.back]), *circles("R", [line.front])]
            yield Remark(Topic.TACTIC, words, shapes, _SAID_BY_A_TACTIC)


def _discovery(turn: PlayedMove) -> Iterator[Remark]:
    after = turn.after
    for piece in scan_forward((after.bishops | after.rooks | after.queens) & turn.own & ~BB_SQUARES[turn.landing]):
        uncovered = after.attacks_mask(piece) & turn.theirs & ~turn.before.attacks_mask(piece)
        for square in scan_forward(uncovered & ~after.pawns):
            shapes = arrows("G", piece, [square])
            if after.kings & BB_SQUARES[square]:
                if turn.taken or turn.wins_more or forcing.longest_defence(after, 2):
                    words = f"discovers a check from {man_on(after, piece)}"
                    words += " too, so only the king can move" * (len(after.checkers()) > 1)
                    yield Remark(Topic.TACTIC, (words,), shapes, _SAID_BY_A_TACTIC)
            elif turn.is_prey(piece, square) and (turn.wins_more or _pays_for_itself(turn, square)):
                words = f"discovers an attack by {man_on(after, piece)} on {man_on(after, square)}"
                yield Remark(Topic.TACTIC, (words,), shapes, _SAID_BY_A_TACTIC)


def _pays_for_itself(turn: PlayedMove, prey: Square) -> bool:
    """A capture that only the uncovered attack makes safe."""
    is_bold = turn.taken and turn.loss_on(turn.landing)
    return bool(is_bold) and forcing.must_lose(turn.after, 1 - turn.taken, BB_SQUARES[prey])


def _lost_defender(turn: PlayedMove) -> Iterator[Remark]:
    if not turn.victim or turn.run[1] or not turn.loss_on(turn.landing):
        return
    before, after = turn.before, turn.after
    for ward in scan_forward(before.attacks_mask(turn.move.to_square) & turn.theirs & ~after.kings):
        was_safe = not forcing.loss_on(before, ward, turn.mover, worth(before, ward), before.occupied)
        rest = after.occupied & ~BB_SQUARES[turn.landing]
        if was_safe and forcing.loss_on(after, ward, turn.mover, worth(after, ward), rest):
            takes_back = after.generate_legal_moves(chess.BB_ALL, BB_SQUARES[turn.landing])
            gains = [forcing.best_gain(played(after, move)) for move in takes_back]
            price = worth(after, turn.landing) - turn.taken
            if gains and all(gain and gain.pawns > max(0, price) for gain in gains):
                words = (f"removes the defender of {man_on(after, ward)}",)
                yield Remark(Topic.TACTIC, words, arrows("R", turn.landing, [ward]), _SAID_BY_A_TACTIC)


def _new_pin(turn: PlayedMove, pins: list[Alignment]) -> Iterator[Remark]:
    after = turn.after
    known = {(line.front, line.back) for line in _pins(turn.before, turn.mover)} if pins else ()
    for line in sorted(pins, key=lambda line: -worth(after, line.front)):
        if (line.front, line.back) in known or after.pawns & BB_SQUARES[line.front]:
            continue
        is_at_stake = turn.is_prey(line.attacker, line.front) or turn.loss_on(line.front)
        if (_binds(turn, line) and not turn.loss_on(line.attacker)) or (is_at_stake and turn.wins_more):
            words = (f"pins {man_on(after, line.front)} to {man_on(after, line.back)}",)
            shapes = [*arrows("G", line.attacker, [line.back]), *circles("R", [line.front])]
            yield Remark(Topic.PIN, words, shapes, (Topic.THREAT,))


def _binds(turn: PlayedMove, line: Alignment) -> bool:
    """Whether the pin keeps a piece from work that it has: an attack, or the guard of a man that is attacked."""
    after = turn.after
    if after.attacks_mask(line.front) & BB_SQUARES[line.attacker] or worth(after, line.back) < worth(
        after, line.attacker
    ):
        return False
    reach = after.attacks_mask(line.front) & ~chess.BB_RAYS[line.attacker][line.back] & ~after.kings
    return bool(reach & turn.own) or any(
        after.is_attacked_by(turn.mover, ward) for ward in scan_forward(reach & turn.theirs)
    )


def helpless_defender(turn: PlayedMove) -> Iterator[Remark]:
    """The moved piece is safe only because the man that would take it is pinned to its king."""
    after, landing = turn.after, turn.landing
    if not (turn.taken or turn.gives_check or turn.threat.pawns or turn.mate_threat):
        return
    for defender in after.attackers(not turn.mover, landing):
        ray = after.pin_mask(not turn.mover, defender)
        if not ray & BB_SQUARES[landing] and turn.loss_on(landing, pins=False) > turn.loss_on(landing):
            man = man_on(after, defender).capitalize()
            pinner = next(
                line
                for line in _line_ups(after, turn.mover)
                if line.front == defender and after.kings & BB_SQUARES[line.back]
            )
            words = (f"{man} is pinned, so it cannot take the {kind_on(after, landing)}",)
            yield Remark(Topic.PIN, words, [*arrows("G", pinner.attacker, [pinner.back]), *circles("R", [defender])])


def _attack_on_the_pinned(turn: PlayedMove, pins: list[Alignment]) -> Iterator[Remark]:
    after = turn.after
    for line in pins:
        front = BB_SQUARES[line.front]
        is_new = after.attacks_mask(turn.landing) & front & ~turn.before.attacks_mask(turn.origin)
        is_target = any(move.to_square == line.front for move in turn.threat.line[:1])
        if (
            is_new
            and line.attacker != turn.landing
            and is_target
            and not after.pawns & front
            and not turn.loss_on(turn.landing)
        ):
            words = (f"attacks {man_on(after, line.front)}, which is pinned to {man_on(after, line.back)}",)
            shapes = [*arrows("G", turn.landing, [line.front]), *arrows("G", line.attacker, [line.back])]
            yield Remark(Topic.PIN, words, shapes, (Topic.THREAT,))
