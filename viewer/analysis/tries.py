"""Judges a move that the user tries in the place of a game's move, by the file's notes or by an engine."""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING, NamedTuple

import chess

from viewer.analysis.judgement import FAULTS, EvaluationChange, Judgement, swing_of
from viewer.game.comments import Evaluation
from viewer.game.evaluations import Profile, evaluation_after, profile_of
from viewer.game.mistakes import BLUNDER, MISTAKE, count_mistakes
from viewer.game.record import Game, Node, line_from
from viewer.notation.core.marks import BLAME_MARKS, MOVE_MARKS

if TYPE_CHECKING:  # python-chess's engine client is slow to import
    from viewer.analysis.engine import Engine, EngineLine

_SECONDS_A_POSITION = 0.5
_ENOUGH_DEPTH = 18


def fault_of(game: Game, node: Node, mover: chess.Color, profile: Profile) -> Judgement | None:
    """Return how bad the file says that a move is: by its mark or, in a game without such marks, its evaluations.

    A review leaves the engine's own choice unmarked, even if the evaluation falls after it.
    """
    if any(nag in MOVE_MARKS for nag in node.nags):
        return next((fault for fault in FAULTS if fault.mark in node.nags), None)
    swing = swing_of(node, mover, profile)
    return swing.fault if swing and swing.fault and not count_mistakes(game) else None


def is_grave(fault: Judgement | None) -> bool:
    """Return whether a fault is a mistake or a blunder."""
    return fault is not None and fault.mark in (MISTAKE, BLUNDER)


def grave_mistakes(game: Game) -> list[tuple[Node, chess.Color]]:
    """Return the main line's mistakes and blunders, each with the side that made it."""
    profile = profile_of(game)
    mover = game.board().turn
    found = []
    for node in line_from(game.root):
        if node.move and is_grave(fault_of(game, node, mover, profile)):
            found.append((node, mover))
        mover = not mover
    return found


def better_moves(played: Node, mover: chess.Color, profile: Profile) -> list[Node]:
    """Return the file's alternatives to a bad move against which neither a mark nor an evaluation speaks."""
    assert played.parent
    after_played = evaluation_after(played, mover, profile)
    better = []
    for other in played.parent.children:
        if other.move == played.move or not other.move or BLAME_MARKS.intersection(other.nags):
            continue
        value = evaluation_after(other, mover, profile)
        is_no_gain = value and after_played and not EvaluationChange(played, mover, value, after_played).fault
        swing = swing_of(other, mover, profile)
        if not is_no_gain and not (swing and is_grave(swing.fault)):
            better.append(other)
    return better


class Weighing(NamedTuple):
    """An engine's best line in a position, and its lines that begin with the moves that it was asked about."""

    mover: chess.Color
    best: EngineLine
    lines: dict[chess.Move, EngineLine]

    def fault(self, node: Node) -> Judgement | None:
        """Return how much worse than the best one this move is."""
        return EvaluationChange(node, self.mover, self.best.evaluation, self.lines[node.move].evaluation).fault


def weigh(board: chess.Board, moves: list[chess.Move], engine: Engine) -> Generator[None, None, Weighing]:
    """Have an engine find the best move of a position, and what each of `moves` leads to."""
    from viewer.analysis.engine import EngineLine  # loads chess.engine

    best = yield from engine.best_line(board, _SECONDS_A_POSITION, _ENOUGH_DEPTH)
    lines = {best.moves[0]: best}
    for move in moves:
        if move in lines:
            continue
        after = board.copy()
        after.push(move)
        if after.is_checkmate():
            lines[move] = EngineLine(Evaluation.checkmated(after.turn), [move], 0)
        elif after.is_stalemate():
            lines[move] = EngineLine(Evaluation(0), [move], 0)
        else:
            reply = yield from engine.best_line(after, _SECONDS_A_POSITION, _ENOUGH_DEPTH)
            lines[move] = reply._replace(moves=[move, *reply.moves])
    return Weighing(board.turn, best, lines)
