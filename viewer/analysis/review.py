"""Has an engine judge every move of a game's main line, and check what the coach would claim about it."""

from __future__ import annotations

from collections.abc import Generator
from typing import NamedTuple

import chess

from viewer.analysis.chances import winning_chances
from viewer.analysis.coach.coach import Coach
from viewer.analysis.engine import HASH_MB, Engine, can_analyse
from viewer.analysis.judgement import EvaluationChange
from viewer.game.changes import Change, Edit
from viewer.game.comments import Evaluation, evaluation_depth, with_evaluation, with_refuted_moves
from viewer.game.evaluations import evaluation_after
from viewer.game.record import Game, Node, line_from
from viewer.notation.core.marks import MOVE_MARKS

SECONDS_A_POSITION = 0.25
_DEPTH_FOR_A_QUICK_LOOK = 18  # which ends the search early in simple positions
_BETTER_LINE_PLIES = 6
_TOLERANCE = 0.06  # of winning chances; a claimed move that costs its side more is refuted


class Verdict(NamedTuple):
    """An engine's best line in a position, and those of the coach's claims there that it has refuted."""

    evaluation: Evaluation
    moves: list[chess.Move]
    depth: int
    refuted: tuple[chess.Move, ...] = ()


def review(
    command: str, game: Game, seconds: float = SECONDS_A_POSITION, threads: int = 0, hash_mb: int = HASH_MB
) -> Generator[float, None, list[Verdict | None]]:
    """Review one game with an engine of its own, as `review_with` does."""
    with Engine(command, threads, hash_mb) as engine:
        return (yield from review_with(engine, game, seconds))


def review_with(engine: Engine, game: Game, seconds: float) -> Generator[float, None, list[Verdict | None]]:
    """Analyse a game's main line, yielding progress, and return the verdict at the start and after each move."""
    nodes = [game.root, *line_from(game.root)]
    coach = Coach(game)
    verdicts: list[Verdict | None] = []
    yield from (0.0 for _ in engine.start())
    engine.begin_game()
    for node in nodes:
        progress = len(verdicts) / len(nodes)
        verdict = yield from _verdict(engine, coach.cursor.at(node).board.copy(), seconds, progress)
        for claim in coach.claims(node):
            board = coach.cursor.at(claim).board.copy()
            outcome = yield from _verdict(engine, board, seconds / 2, progress)
            if verdict and outcome and _loss(verdict, outcome, not board.turn) > _TOLERANCE:
                verdict = verdict._replace(refuted=(*verdict.refuted, claim.move))
        verdicts.append(verdict)
    return verdicts


def _verdict(
    engine: Engine, board: chess.Board, seconds: float, progress: float
) -> Generator[float, None, Verdict | None]:
    """Analyse one position, yielding the same progress meanwhile, and return its best line."""
    best = _verdict_of_rules(board)
    depth = _DEPTH_FOR_A_QUICK_LOOK if seconds <= SECONDS_A_POSITION else None
    for lines in engine.analyse(board, seconds, depth=depth) if can_analyse(board) else ():
        best = Verdict(*lines[0]) if lines else best
        yield progress
    return best


def _loss(before: Verdict, after: Verdict, side: chess.Color) -> float:
    """Return the winning chances that a side has less after a move than before."""
    return (winning_chances(before.evaluation) - winning_chances(after.evaluation)) * (1 if side else -1)


def _verdict_of_rules(board: chess.Board) -> Verdict | None:
    """Return the evaluation of a checkmate or a stalemate, which needs no engine."""
    if board.is_checkmate():
        return Verdict(Evaluation.checkmated(board.turn), [], 0)
    return Verdict(Evaluation(0), [], 0) if board.is_stalemate() else None


def with_review(verdicts: list[Verdict | None]) -> Edit:
    """Return an edit that adds evaluations, and for each mistake a mark and the better line.

    The author's marks and deeper evaluations stay.
    """

    def edit(change: Change, shown: Node) -> Node:
        """Add the evaluations to the main line and mark its faulty moves."""
        game = change.game
        change.touch(game.root)
        white_moves = game.board().turn
        before = verdicts[0]
        for node, verdict in zip(list(line_from(game.root)), verdicts[1:], strict=True):
            change.touch(node)
            after = _evaluate(node, white_moves, verdict) if verdict else None
            node.comments = with_refuted_moves(node.comments, verdict.refuted if verdict else ())
            fault = before and after and EvaluationChange(node, white_moves, before.evaluation, after.evaluation).fault
            if fault and before and before.moves and before.moves[0] != node.move and node.move:
                _mark(change, node, mover=white_moves, mark=fault.mark, better=before)
            before = after
            white_moves = not white_moves
        return shown

    return edit


def _evaluate(node: Node, mover: chess.Color, verdict: Verdict) -> Verdict:
    """Store the engine's value unless the move has one from as deep a search. Return the verdict that holds."""
    own = evaluation_after(node, mover, {})
    depth = evaluation_depth(node.comments)
    if own and depth is not None and depth >= verdict.depth:
        return verdict._replace(evaluation=own, depth=depth)
    node.comments = with_evaluation(node.comments, verdict.evaluation)
    return verdict


def _mark(change: Change, node: Node, mover: chess.Color, mark: int, better: Verdict) -> None:
    """Give a mistake its mark unless it has one, and add the better line as a variation."""
    if not any(nag in MOVE_MARKS for nag in node.nags):
        node.nags = (mark, *node.nags)
    assert node.parent
    first = next((other for other in node.parent.children if other.move == better.moves[0]), None)
    if not first:
        last = first = Node(node.parent, better.moves[0])
        for move in better.moves[1:_BETTER_LINE_PLIES]:
            last = Node(last, move)
    _evaluate(change.touch(first), mover, better)  # by which the coach knows it for better
